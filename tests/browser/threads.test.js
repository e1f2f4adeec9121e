// The engine on one thread and on several.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { fetchTensors, GENERATION, loadModel, startEngine } from '../models/engine.js';
import { hubTests } from '../models/page.js';
import { BROWSER_NAMES, runScenes, siteIn } from '../models/threads.js';
import { TINY_DETECTIONS, TINY_READINGS, TINY_SCENES, tinyModels } from '../models/tiny.js';
import { assertAsTransformers, withTransformers } from '../programs/scripts.js';

const root = tinyModels();
const scenes = Object.entries({ gpt: TINY_SCENES, model: TINY_READINGS, detr: TINY_DETECTIONS }).flatMap(
  ([lab, list]) => withTransformers(list, root, lab),
);

for (const browser of BROWSER_NAMES) {
  test(`in ${browser}, one thread and three give the same numbers, which are transformers’`, async (t) => {
    const run = await siteIn(t, browser, root);
    const alone = await run(scenes, { cores: 3, isolated: false });
    const shared = await run(scenes, { cores: 3, isolated: true });
    assert.deepEqual([alone.threads, shared.threads], [1, 3]);
    assert.deepEqual(shared.values, alone.values);
    scenes.forEach((scene, i) => assertAsTransformers(shared.values[i], scene));
  });
}

hubTests(root)('a sandboxed embed has threads if its server sends the header', async ({ page, hub }) => {
  const given = scenes.slice(0, TINY_SCENES.length).map(({ lab, params }) => ({ lab, params }));
  const body = '<iframe sandbox="allow-scripts" src="index.html#lab=attention&interface=text"></iframe>';
  hub.instead = ({ pathname }) => pathname === '/course.html' && { type: 'text/html', body };
  for (const [pageHeaders, wanted] of [
    [{}, 1],
    [{ 'Document-Isolation-Policy': 'isolate-and-credentialless' }, 2],
  ]) {
    hub.pageHeaders = pageHeaders;
    await page.goto(`${hub.address}/course.html`);
    const { values, threads } = await page.frames()[1].evaluate(`(${runScenes})(${JSON.stringify(given)}, 2)`);
    assert.equal(threads, wanted);
    values.forEach((got, i) => assertAsTransformers(got, scenes[i]));
  }
});

test('helpers sleep between requests', async () => {
  const model = 'tiny/llama';
  const engine = await startEngine({ threads: 3 });
  loadModel(engine, model, `${root}/${model}`);
  fetchTensors(engine, { model, use: GENERATION, text: 'the cat', fetch: ['logits'] });
  // Waking them says how many were asleep.
  for (let tries = 0; Atomics.notify(engine.threads.control, 0) < 2; tries++) {
    assert.ok(tries < 100);
    await setTimeout(100);
  }
});

test('a job that fails on any thread fails its product, and nothing waits for it', async () => {
  const { threads } = await startEngine({ threads: 2 });
  const outsideMemory = 2 ** 31 - 1024;
  assert.throws(() => threads.run(outsideMemory, 64), WebAssembly.RuntimeError);
});
