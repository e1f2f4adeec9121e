// How a lab's time and memory grow when its sizes do, beside how its arithmetic and its numbers grow.
import createKernels from '../../build/web/tests/bench_kernels.cjs';
import { documents, words } from './scenes.js';

// Each gives the parameters and the count of multiplications, for sizes `k` times the default.
const attention = (n, m, d) => (2 * n + 2 * m) * d * d + 2 * n * m * d;
const GROWTH = [
  ['words', 'documents and vocabulary', (k) => [{ documents: documents(3 * k, 4, 12 * k) }, 36 * k * k]],
  ['embeddings', 'words and width', (k) => [{ tokens: words(7 * k), width: 4 * k }, (7 * k) ** 2 * 4 * k]],
  ['attention', 'tokens and width', (k) => [{ tokens: words(4 * k), width: 3 * k }, 12 * k * k]],
  [
    'self-attention',
    'tokens and width',
    (k) => [{ tokens: words(3 * k), width: 4 * k }, attention(3 * k, 3 * k, 4 * k)],
  ],
  [
    'cross-attention',
    'tokens and width',
    (k) => [{ source_tokens: words(3 * k), target_tokens: words(2 * k), width: 4 * k }, 5 * (4 * k) ** 2],
  ],
  [
    'decoder',
    'words, targets and width',
    (k) => [{ vocabulary: words(6 * k), targets: words(5 * k), width: 8 * k, steps: 100 }, k ** 3],
  ],
  ['translator', 'batch', (k) => [{ batch: 16 * k, steps: 20 }, k]],
  ['signal', 'layers', (k) => [{ layers: 10 * k }, k]],
  ['signal', 'batch, by 8', (k) => [{ batch: 32 * Math.min(k, 8) }, Math.min(k, 8)]],
  ['signal', 'width, by 5', (k) => [{ width: 100 * Math.min(k, 5) }, Math.min(k, 5) ** 2]],
  ['batchnorm', 'batch and features', (k) => [{ batch: 8 * k, features: 4 * k }, k * k]],
];

const kernels = await createKernels();

/** With a new memo, so random draws are included. */
function measure(lab, params) {
  const scene = kernels.stringToNewUTF8(JSON.stringify({ lab, params }));
  const times = [];
  for (const end = performance.now() + 600; performance.now() < end || times.length < 3;) {
    const start = performance.now();
    kernels._bench_scene(scene);
    times.push(performance.now() - start);
  }
  return {
    ms: times.sort((a, b) => a - b)[times.length >> 1],
    bytes: kernels._bench_bytes_held(),
    numbers: kernels._bench_numbers(),
  };
}

const short = (value) => Number(value.toPrecision(2));
const table = {};
for (const [lab, what, sized] of GROWTH) {
  const [small, large] = [1, 10].map((k) => ({ ...measure(lab, sized(k)[0]), work: sized(k)[1] }));
  const grown = (field) => short(large[field] / small[field]);
  table[`${lab}: ${what}`] = {
    ms: short(large.ms),
    'time ×': grown('ms'),
    'arithmetic ×': grown('work'),
    MB: short(large.bytes / 1e6),
    'memory ×': grown('bytes'),
    'numbers ×': grown('numbers'),
  };
}
console.table(table);
