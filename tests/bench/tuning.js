// What each hand-tuned piece saves in one frame of a drag, against the standard library.
import assert from 'node:assert/strict';
import createKernels from '../../build/web/tests/bench_kernels.cjs';

const PIECES = [
  ['random draws: signal, a new width of 100', 'randn', 1000, 100],
  ['random draws: signal, a new width of 256', 'randn', 2560, 256],
  ['tanh: signal, three networks', 'tanh', 960, 100],
  ['softmax: 128 tokens, 4 heads', 'softmax', 512, 128],
];
const ROUNDS = 51;

const kernels = await createKernels();
const table = {};
for (const [name, piece, rows, columns] of PIECES) {
  const run = (tuned) => kernels[`_bench_${piece}`](rows, columns, tuned);
  assert.ok(Math.abs(run(true) - run(false)) < 1e-5, name);
  const times = [[], []];
  for (let turn = 0; turn < 2 * ROUNDS; turn++) {
    const start = performance.now();
    run(turn % 2 === 0);
    times[turn % 2].push(performance.now() - start);
  }
  const [tuned, standard] = times.map((list) => Number(list.sort((a, b) => a - b)[ROUNDS >> 1].toFixed(2)));
  table[name] = { 'tuned ms': tuned, 'standard library ms': standard };
}
console.table(table);
