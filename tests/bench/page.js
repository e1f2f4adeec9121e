// In Chromium: our CPU time per frame, start-up, the longest task at the limits, training, word vectors and memory.
// An argument keeps only the rows whose names hold it.
import { readFile } from 'node:fs/promises';
import { serve } from '../../web/tools/serve.js';
import { launch, Learner } from '../browser/harness.js';
import { firstVisitBytes, LANGUAGES } from '../programs/first-visit.js';
import { documents, words } from './scenes.js';

const SLIDER = ['init_std', 'knob'];
const DRAGS = [
  ['words', 'words', {}, ['counts', 0, 5]],
  ['embeddings', 'embeddings', {}, ['plane', 'vectors', 0]],
  ['attention', 'attention', {}, ['plane', 'query', 0]],
  ['self-attention', 'self-attention', {}, ['embeddings', 2, 0]],
  ['cross-attention', 'cross-attention', {}, ['source', 0, 0]],
  ['decoder', 'decoder', {}, ['states', 0, 0]],
  ['translator', 'translator', {}, ['learning_rate', 'knob']],
  ['model', 'model', {}, ['lines']],
  ['signal', 'signal', {}, SLIDER],
  ['signal, widths around 100', 'signal', { width: 133 }, ['width', 'knob']],
  ['batchnorm', 'batchnorm', {}, ['input', 0, 0]],
  ['128 tokens, width 64, 4 heads', 'self-attention', { tokens: words(128), width: 64, heads: 4 }, SLIDER],
  ['512 tokens', 'self-attention', { tokens: words(512) }, SLIDER],
];
const LARGE = [
  ['limit: words', 'words', { documents: documents(2000, 12, 7000) }],
  ['limit: embeddings', 'embeddings', { tokens: words(512), width: 512 }],
  ['limit: self-attention', 'self-attention', { tokens: words(512), width: 512, heads: 16 }],
  ['limit: cross-attention', 'cross-attention', { source_tokens: words(512), target_tokens: words(512), width: 512 }],
  ['limit: decoder', 'decoder', { steps: 100000 }],
  [
    'limit: decoder, 20,000 words',
    'decoder',
    { vocabulary: words(20_000), targets: words(25), width: 25, steps: 10, top_p: 0.9 },
  ],
  ['limit: translator', 'translator', { width: 128, batch: 40, steps: 10 }],
  ['limit: signal, deep', 'signal', { batch: 50, width: 256, layers: 100 }],
  ['limit: signal, wide', 'signal', { batch: 256, width: 512, layers: 15 }],
  ['limit: batchnorm', 'batchnorm', { batch: 256, features: 512, steps: 100 }],
  ['training: translator, 400 steps', 'translator', { steps: 400 }],
  ['training: tiny GPT, 600 steps', 'tiny-gpt', { steps: 600 }],
  ['training: tiny GPT copying, 600 steps', 'tiny-gpt', { steps: 600, task: 'copy' }],
  ['training: deep networks, 500 steps', 'depth', { steps: 500 }],
  ['training: skip-gram, 1,000 steps', 'embeddings', { source: 'learned', steps: 1000 }],
];

/** Times every frame and timer: input, computing, layout and the WebGL calls, but not the GPU's work. */
function instrument() {
  const request = window.requestAnimationFrame;
  window.tasks = [];
  // Calls that follow each other without a break are one task.
  let open = false;
  window.timed =
    (work) =>
    (...args) => {
      const start = performance.now();
      const result = work(...args);
      window.tasks.push(performance.now() - start + (open ? (window.tasks.pop() ?? 0) : 0));
      if (!open) queueMicrotask(() => (open = false));
      open = true;
      return result;
    };
  if (!window.timeCalls) window.requestAnimationFrame = (callback) => request(window.timed(callback));
  // Headless Chromium rasterises in software, on the same cores. Reading a pixel back waits until it has finished.
  window.drawn = async () => {
    await new Promise((resolve) => request(resolve));
    const gl = document.querySelector('canvas').getContext('webgl2');
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  };
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...args) => {
    const instance = await instantiate(...args);
    // The panels' part of the core has no exports of its own.
    if (!instance.exports) return instance;
    const memory = Object.values(instance.exports).find((entry) => entry instanceof WebAssembly.Memory);
    window.megabytes = () => Math.round(memory.buffer.byteLength / 2 ** 20);
    const exports = Object.fromEntries(
      Object.entries(instance.exports).map(([name, entry]) => [
        name,
        /^(dikkat_|malloc|free)/.test(name) && window.timeCalls ? window.timed(entry) : entry,
      ]),
    );
    return { exports };
  };
}

const round = (value) => Number(value.toFixed(1));
const { browser, address, close } = await launch();

/** Each figure is the median of `runs`, each in a new page, so that its code starts unoptimised. */
async function section(rows, measure, { timeCalls = false, runs = 3 } = {}) {
  const table = {};
  for (const [name, ...rest] of rows.filter(([label]) => label.includes(process.argv[2] ?? ''))) {
    const results = [];
    while (results.length < runs) {
      const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
      await page.addInitScript(`window.timeCalls = ${timeCalls}; (${instrument})()`);
      results.push(await measure(new Learner(page, address), page, ...rest));
      await page.close();
    }
    const median = (column) => results.map((result) => result[column]).sort((a, b) => a - b)[runs >> 1];
    table[name] = Object.fromEntries(Object.keys(results[0]).map((column) => [column, median(column)]));
  }
  if (Object.keys(table).length) console.table(table);
}

async function frameTimes(page) {
  const times = (await page.evaluate(() => window.tasks)).sort((a, b) => a - b);
  const at = (share) => round(times[Math.floor(share * times.length)]);
  return { 'frame ms, median': at(0.5), '95th percentile': at(0.95) };
}

await section(DRAGS, async (learner, page, lab, params, path) => {
  await page.goto(`${address}#lab=${lab}`, { waitUntil: 'commit' });
  await page.waitForFunction(() => window.dikkat, null, { polling: 5 });
  const start = await page.evaluate((name) => window.dikkat.load({ lab: name }).then(() => performance.now()), lab);
  await learner.load(lab, params);
  const [x, y] = await learner.middle(...path);
  await page.mouse.move(x, y);
  await page.mouse.down();
  for (let move = 0; move < 50; move++) {
    if (move === 20) await page.evaluate(() => (window.tasks = []));
    await page.mouse.move(x - 10 - 4 * (move % 10), y);
    await page.evaluate(() => window.drawn());
  }
  return {
    ...(await frameTimes(page)),
    'first live frame ms': Math.round(start),
    'memory MB': await page.evaluate(() => window.megabytes()),
  };
});

// The picture of bands.cpp, at between one and two times its size.
const bands = await serve('build/bands', 0);
await section([['pan and zoom 2,000 bands']], async (_, page) => {
  const learner = new Learner(page, bands.address);
  await learner.open('#lab=attention');
  const [x, y] = await learner.middle('bands');
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.keyboard.down('Control');
  for (let move = 0; move < 50; move++) {
    if (move === 20) await page.evaluate(() => (window.tasks = []));
    await (move % 2 ? page.mouse.move(x - 4 * (move % 10), y) : page.mouse.wheel(0, move % 20 < 10 ? -14 : 14));
    await page.evaluate(() => window.drawn());
  }
  return frameTimes(page);
});
bands.server.close();

await section(
  LARGE,
  async (learner, page, lab, params) => {
    await learner.open();
    await page.evaluate(() => (window.tasks = []));
    await learner.load(lab, params);
    const [tasks, memory] = await page.evaluate(() => [window.tasks, window.megabytes()]);
    return {
      'all calls ms': Math.round(tasks.reduce((a, b) => a + b)),
      'longest ms': Math.round(tasks.reduce((a, b) => Math.max(a, b))),
      'memory MB': memory,
    };
  },
  { timeCalls: true },
);

await section(
  [['50,000 × 300 word vectors']],
  async (learner, page) => {
    await learner.open('#lab=embeddings&interface=text');
    const files = await page.evaluateHandle(() => {
      const rows = Array.from({ length: 101 }, () =>
        Array.from({ length: 299 }, () => (Math.random() - 0.5).toFixed(5)).join(' '),
      );
      const lines = Array.from(
        { length: 50_000 },
        (_, i) => `${['king', 'man', 'woman'][i] ?? `w${i}`} ${Math.random().toFixed(5)} ${rows[i % 101]}\n`,
      );
      window.tasks = [];
      return [new File(lines, 'glove.txt')];
    });
    const before = await page.evaluate(() => window.megabytes());
    await learner.drop([0, 0], files);
    await page.waitForSelector('caption:has-text("glove.txt")', { timeout: 120_000 });
    const [tasks, memory] = await page.evaluate(() => [window.tasks.splice(0), window.megabytes()]);
    await page.fill('[data-path=analogy]', 'w7 w8 w9');
    await page.keyboard.press('Enter');
    const query = await page.evaluate(() => window.tasks.reduce((a, b) => Math.max(a, b)));
    return {
      'load ms': Math.round(tasks.reduce((a, b) => a + b)),
      'longest ms': Math.round(Math.max(...tasks)),
      'added MB': memory - before,
      'query ms': round(query),
    };
  },
  { timeCalls: true },
);

await section(
  [['memory over 10,000 edits']],
  async (learner, page) => {
    await learner.open('#lab=self-attention&interface=text&show=figure.weights');
    return page.evaluate(async () => {
      const sizes = {};
      for (let seed = 1; seed <= 10_000; seed++) {
        await window.dikkat.load({
          lab: 'self-attention',
          params: { seed },
          view: { interface: 'text', show: ['figure.weights'] },
        });
        if (seed === 200 || seed === 10_000) sizes[`MB after ${seed}`] = window.megabytes();
      }
      return sizes;
    });
  },
  { runs: 1 },
);
await close();

console.log(`First visit: ${Math.round(Math.max(...LANGUAGES.map(firstVisitBytes)) / 1000)} kB gzipped`);
console.log(`dikkat.html: ${Math.round((await readFile('build/dist/dikkat.html')).length / 1000)} kB`);
