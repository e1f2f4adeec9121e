// Our CPU time per frame during a drag, in Chromium, and the size of a first visit.
import { readFile } from 'node:fs/promises';
import { gzipSync } from 'node:zlib';
import { launch, Learner } from '../browser/harness.js';

const words = (count) => Array.from({ length: count }, (_, i) => `w${i}`);
const DRAGS = [
  ['attention', 'attention', {}, ['plane', 'query', 0]],
  ['self-attention', 'self-attention', {}, ['embeddings', 2, 0]],
  ['cross-attention', 'cross-attention', {}, ['source', 0, 0]],
  ['signal', 'signal', {}, ['init_std', 'knob']],
  ['128 tokens, width 64, 4 heads', 'self-attention', { tokens: words(128), width: 64, heads: 4 }, ['init_std', 'knob']],
  ['512 tokens', 'self-attention', { tokens: words(512) }, ['init_std', 'knob']],
];
const MOVES = 80;

/** Times each animation frame's callback: input, computing, layout and the WebGL calls, but not the GPU's work. */
function timeFrames() {
  const request = window.requestAnimationFrame;
  window.frameTimes = [];
  window.nextFrame = () => new Promise((resolve) => request(resolve));
  window.requestAnimationFrame = (callback) =>
    request((time) => {
      const start = performance.now();
      callback(time);
      window.frameTimes.push(performance.now() - start);
    });
}

async function timeDrag(learner, path) {
  const { page } = learner;
  const [x, y] = await learner.middle(...path);
  await page.mouse.move(x, y);
  await page.mouse.down();
  for (let move = 0; move < MOVES; move++) {
    if (move === 20) await page.evaluate(() => (window.frameTimes = []));
    await page.mouse.move(x - 10 - 4 * (move % 10), y);
    await page.evaluate(() => window.nextFrame());
    // Headless Chromium rasterises in software, on the same cores. Reading a pixel back waits until it has finished.
    await page.evaluate(() => document.querySelector('canvas').getContext('webgl2').readPixels(0, 0, 1, 1, 0x1908, 0x1401, new Uint8Array(4)));
    await page.waitForTimeout(40);
  }
  const times = (await page.evaluate(() => window.frameTimes)).sort((a, b) => a - b);
  await page.mouse.up();
  const at = (share) => Number(times[Math.floor(share * times.length)].toFixed(1));
  return { 'median ms': at(0.5), '95th percentile ms': at(0.95) };
}

const { browser, address, close } = await launch();
const rows = {};
for (const [name, lab, params, path] of DRAGS.filter(([label]) => label.includes(process.argv[2] ?? ''))) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  await page.addInitScript(timeFrames);
  const learner = new Learner(page, address);
  await learner.open();
  await learner.load(lab, params);
  rows[name] = await timeDrag(learner, path);
  await page.close();
}
await close();
console.table(rows);

const files = await Promise.all(['index.html', 'dikkat.js', 'dikkat.wasm'].map((name) => readFile(`build/dist/${name}`)));
console.log(`First visit: ${Math.round(files.reduce((total, file) => total + gzipSync(file, { level: 9 }).length, 0) / 1000)} kB gzipped`);
console.log(`dikkat.html: ${Math.round((await readFile('build/dist/dikkat.html')).length / 1000)} kB`);
