// Getting and running a model in the page, against a stand-in hub.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { cached, hubTests, inWorker } from '../models/page.js';
import { cacheEntries, fileList, keepInCache, KEPT } from '../models/released.js';
import { PYTHIA_14M } from '../models/published.js';
import { ModelPanel } from '../models/model-panel.js';
import {
  PICTURE_SCENES,
  TINY_DETECTIONS,
  TINY_READINGS,
  TINY_SCENES,
  TINY_SEARCHES,
  tinyModels,
} from '../models/tiny.js';
import { assertAsTransformers, assertSame, withTransformers } from '../programs/scripts.js';
import { heard, host, Learner } from './harness.js';

const root = tinyModels();
const FILES = ['config.json', 'tokenizer.json', 'model.safetensors'];
const test = hubTests(root);

let answers;
const tinyAnswers = () => (answers ??= withTransformers(TINY_SCENES, root));

test('a link starts no download; once got, each architecture gives what transformers gives, and is kept', async ({
  learner,
  page,
  hub,
  modelPanel,
}) => {
  await learner.open('#lab=gpt&model=tiny/gpt2');
  await modelPanel.says(/needs a download: tiny\/gpt2/);
  assert.deepEqual(hub.requests, []);
  const got = new Set();
  for (const scene of tinyAnswers()) {
    if (!got.has(scene.params.model)) await modelPanel.get(scene.params);
    got.add(scene.params.model);
    await learner.load('gpt', scene.params);
    const values = await learner.values();
    assertAsTransformers(values, scene);
    // The backward pass comes last, and `load` waits for it. A long text has no such value.
    assertSame(values.matters ?? [], scene.native.matters ?? [], 'matters');
  }
  assert.ok(hub.requests.every(({ referrer }) => !referrer));

  hub.status = 500;
  await page.reload();
  await learner.load('gpt', TINY_SCENES[0]);
  await modelPanel.delete('tiny/gpt2');
  await modelPanel.says(/needs a download: tiny\/gpt2/);
  await learner.load('gpt', TINY_SCENES[3]);
  assert.equal(await learner.asksForFrames(), false);
});

test('so does a browser without relaxed SIMD, or readers that bring their own buffer', async ({
  learner,
  page,
  modelPanel,
}) => {
  await inWorker(
    page,
    '{ const plain = ReadableStream.prototype.getReader; ReadableStream.prototype.getReader = function (mode) { if (mode) throw new TypeError(); return plain.call(this); }; }',
  );
  await learner.open('#lab=gpt');
  await page.evaluate(() => {
    window.tried = 0;
    WebAssembly.validate = () => window.tried++ > 0;
  });
  for (const scene of tinyAnswers().slice(1)) {
    await modelPanel.get(scene.params);
    assertAsTransformers(await learner.values(), scene);
  }
  assert.equal(await page.evaluate(() => window.tried), 2);
});

test('on a learner’s own text: typing, a head switched off, Undo, and a number inside a layer', async ({
  learner,
  page,
  modelPanel,
}) => {
  await learner.open('#lab=gpt');
  await modelPanel.get({ model: 'tiny/llama' });
  await learner.load('gpt', { model: 'tiny/llama' }, { interface: 'canvas' });
  const computed = async (is) => {
    await page.waitForFunction(() => window.dikkat.trace().notices.every(({ code }) => code !== 'still-computing'));
    is(await learner.values());
  };
  await learner.click('prompt');
  await page.keyboard.press('Control+a');
  await page.keyboard.type('the cat sat');
  await page.keyboard.press('Enter');
  await computed(({ tokens }) => assert.deepEqual(tokens, ['the', 'cat', 'sat']));
  const intact = (await learner.values()).next_probabilities;
  await learner.click('switch-head');
  await computed((values) => assert.notDeepEqual(values.next_probabilities, intact));
  await learner.click('undo');
  await computed((values) => assert.deepEqual(values.next_probabilities, intact));
  await learner.click('q', 1, 2);
  await learner.locate('inspector');
  await modelPanel.says(/Weights for the logits/);
  assert.doesNotMatch(await page.locator('main').textContent(), /_(w|b|gamma|beta)\b|learned-for/);
});

/** Each failure says why and what to do, keeps the learner's text, and leaves the way open. */
async function failsAndRecovers(modelPanel, hub) {
  const prompt = 'my own words';
  for (const [model, settings, cause] of [
    ['tiny/none', {}, /does not give out tiny\/none.*Check the model's name/],
    ['openai-community/gpt2', { status: 429 }, /refused.*429.*try again later/],
    ['openai-community/gpt2', { alias: 'tiny/gpt2' }, /SHA-256 differs.*Try again/],
    ['tiny/gpt2', { cutAfter: 5e4, ranges: false }, /connection broke.*Try again/],
    ['tiny/mamba', {}, /architecture is “mamba”.*Choose a model/],
    ['tiny/wider', {}, /does not match model\.safetensors.*Take both files/],
    ['tiny/cut', {}, /cut short.*Get it again/],
  ]) {
    Object.assign(hub, settings);
    await modelPanel.start({ model, prompt });
    await modelPanel.says(cause);
    assert.equal((await modelPanel.learner.params()).prompt, prompt);
    Object.assign(hub, { status: undefined, alias: undefined, cutAfter: undefined, ranges: true });
  }
  hub.cutAfter = 5e6;
  await modelPanel.get({ model: 'tiny/llama-10mb', prompt });
  assert.ok(hub.requests.some(({ range }) => range === 'bytes=5000000-'));
}

test('failed downloads and unusable models, on the site', async ({ learner, hub, modelPanel }) => {
  await learner.open('#lab=gpt');
  await failsAndRecovers(modelPanel, hub);
});

test('the same in a sandboxed frame, which has no store', async ({ learner, page, hub }) => {
  await host(learner, '<iframe src="index.html#lab=gpt" sandbox="allow-scripts" width="1200" height="700"></iframe>');
  await heard(page, 'ready');
  const modelPanel = new ModelPanel(new Learner(page.frames()[1]));
  await failsAndRecovers(modelPanel, hub);
  await modelPanel.says(/would not keep it/);
});

test('the same from the single file on disk', async ({ page, hub }) => {
  const learner = new Learner(page, pathToFileURL(resolve('build/dist/dikkat.html')).href);
  await learner.open('#lab=gpt');
  await failsAndRecovers(new ModelPanel(learner), hub);
});

test('a full store still lets the model run, and says that it is not kept', async ({ learner, page, modelPanel }) => {
  await learner.open('#lab=gpt');
  const browser = await page.context().newCDPSession(page);
  await browser.send('Storage.overrideQuotaForOrigin', { origin: new URL(learner.address).origin, quotaSize: 6e6 });
  await modelPanel.get({ model: 'tiny/llama-10mb' });
  await modelPanel.says(/would not keep it/);
});

test('too little memory offers a smaller model, which then runs', async ({ learner, page, modelPanel }) => {
  // A helper grows the memory by nothing, which needs none.
  await inWorker(
    page,
    `{
      const { grow } = WebAssembly.Memory.prototype;
      WebAssembly.Memory.prototype.grow = function (pages) { if (pages > 0) throw new RangeError(); return grow.call(this, 0); };
    }`,
  );
  await learner.open('#lab=gpt');
  await modelPanel.start({ model: 'tiny/llama-10mb', prompt: '7'.repeat(300) });
  await modelPanel.says(/not enough memory.*smaller model/);
  await modelPanel.get({ model: 'tiny/gpt2', prompt: 'the cat' });
});

test('a download shows its progress and can be cancelled, and half a file is no model', async ({
  learner,
  page,
  hub,
  modelPanel,
}) => {
  await learner.open('#lab=gpt');
  hub.stallAfter = 6e6;
  await modelPanel.start({ model: 'tiny/llama-10mb' });
  await modelPanel.says(/Downloading tiny\/llama-10mb: [\d.]+ of 10/);
  await modelPanel.press('cancel-download');
  await modelPanel.says(/Download 10 MB from 127/);
  await page.reload();
  await modelPanel.says(/needs a download: tiny\/llama-10mb/);
});

test('a copy beside the page comes before the hub, and is checked against its list', async ({
  learner,
  page,
  hub,
  modelPanel,
}) => {
  const bytes = (file) => readFileSync(join(root, 'tiny/gpt2', file));
  let spoilt = true;
  await page.context().route('**/models/tiny/gpt2/*', (route) => {
    const file = route.request().url().split('/').at(-1);
    const body = file === KEPT.program.list ? fileList(join(root, 'tiny/gpt2')) : bytes(file);
    return route.fulfill({ body: spoilt && file === 'model.safetensors' ? body.fill(0, 9000, 9004) : body });
  });
  await learner.open('#lab=gpt&model=tiny/gpt2');
  await modelPanel.says(/MB from this site/);
  await modelPanel.press('download');
  await modelPanel.says(/SHA-256 differs/);
  spoilt = false;
  await modelPanel.get({ model: 'tiny/gpt2' });
  assert.deepEqual(hub.requests, []);
});

test('one press chooses and downloads the smallest model, from its own source, and later just switches to it', async ({
  learner,
  page,
  hub,
  modelPanel,
}) => {
  await learner.open('#lab=gpt&prompt=the+cat');
  await modelPanel.says(/Download 549 MB from 127.*It is tiny.*Get Pythia-14m: 30 MB from 127/);
  const folder = join(root, 'tiny/neox');
  await page.context().route(`**/models/${PYTHIA_14M}/*`, (route) => {
    const file = route.request().url().split('/').at(-1);
    return route.fulfill({ body: file === KEPT.program.list ? fileList(folder) : readFileSync(join(folder, file)) });
  });
  await page.reload();
  await modelPanel.says(/Download 549 MB from 127.*Get Pythia-14m: 0\.\d MB from this site/);
  for (const label of [/Get Pythia-14m/, /Switch to Pythia-14m/]) {
    await modelPanel.show({ prompt: 'the cat' });
    await modelPanel.says(label);
    await modelPanel.press('download-quick');
    await page.waitForFunction(() => window.dikkat.scene().params.model?.includes('pythia'));
    assert.equal((await modelPanel.settled()).architecture, 'gpt_neox');
    assert.equal((await learner.params()).prompt, 'the cat');
  }
  assert.deepEqual(hub.requests, []);
});

test('a text is cut into tokens while the weights are still coming', async ({ learner, hub, modelPanel }) => {
  await learner.open('#lab=gpt');
  hub.stallAfter = 6e6;
  await modelPanel.start({ model: 'tiny/llama-10mb' });
  await modelPanel.says(/Downloading tiny\/llama-10mb: [1-9]/);
  await learner.load('tokens', { model: 'tiny/llama-10mb', text: TINY_SCENES[3].prompt }, { interface: 'text' });
  assert.deepEqual((await learner.values()).ids, tinyAnswers()[3].want.ids);
  await modelPanel.says(/Downloading tiny\/llama-10mb/);
});

test('a learner’s own files are opened, and a missing one is named', async ({ learner, page, hub, modelPanel }) => {
  await learner.open('#lab=gpt&prompt=the+cat&interface=text');
  for (const [files, result] of [
    [FILES.slice(0, 2), /model\.safetensors is not among the files/],
    [FILES, /is on this device/],
  ]) {
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.click('[data-path="open-model"]')]);
    await chooser.setFiles(files.map((file) => join(root, 'tiny/llama', file)));
    await modelPanel.says(result);
  }
  assert.equal((await modelPanel.settled()).architecture, 'llama');
  assert.deepEqual(hub.requests, []);
});

test('a sentence’s vector is made as the model’s own files say, and they are deleted with it', async ({
  learner,
  page,
  modelPanel,
}) => {
  await learner.open('#lab=words');
  const [scene] = withTransformers([TINY_SEARCHES[1]], root, 'words');
  await modelPanel.get(scene.params, 'words');
  await page.reload();
  await learner.load('words', scene.params, { interface: 'text' });
  assertAsTransformers(await learner.values(), scene);
  await modelPanel.says(/reads only the first 6 tokens/);
  await modelPanel.delete('tiny/pool-cls');
  await modelPanel.says(/needs a download: tiny\/pool-cls/);
  assert.deepEqual(await cached(page), {});
});

test('release 1.1: the models that it kept open whole, with nothing downloaded', async ({
  learner,
  page,
  hub,
  modelPanel,
}) => {
  const { model, sizes, entries } = KEPT.page.sample;
  assert.deepEqual(Object.fromEntries(cacheEntries(model, sizes).map(({ key, size }) => [key, size])), entries);
  await learner.open('#lab=attention');
  for (const kept of [model, 'tiny/pool-cls']) await keepInCache(page, hub, root, kept);
  hub.requests.length = 0;
  const scene = tinyAnswers().find(({ params }) => params.model === model);
  await learner.load('gpt', scene.params, { interface: 'text' });
  assertAsTransformers(await learner.values(), scene);
  await modelPanel.says(/Delete tiny\/llama-10mb \(10 MB\)/);
  await learner.load('words', TINY_SEARCHES[1], { interface: 'text' });
  assert.ok((await learner.notices()).includes('pooling-unstated'));
  const withoutItsFiles = (await learner.values()).meaning_scores;
  assert.deepEqual(hub.requests, []);
  await modelPanel.get(TINY_SEARCHES[0], 'words');
  assert.deepEqual((await learner.values()).meaning_scores, withoutItsFiles);
});

test('BERT and T5 give what transformers gives', async ({ learner, modelPanel }) => {
  await learner.open('#lab=model');
  const got = new Set();
  for (const scene of withTransformers(TINY_READINGS, root, 'model')) {
    if (!got.has(scene.params.model)) await modelPanel.get(scene.params, 'model');
    got.add(scene.params.model);
    await learner.load('model', scene.params);
    assertAsTransformers(await learner.values(), scene);
  }
});

test('a dropped or pasted picture gives what transformers gives, goes nowhere, and is still there after a reload', async ({
  learner,
  page,
  hub,
  modelPanel,
}) => {
  const fileOf = (name) =>
    page.evaluateHandle(
      ([bytes, called]) => [
        new File([Uint8Array.from(atob(bytes), (byte) => byte.charCodeAt(0))], called, {
          type: `image/${called.split('.').at(-1)}`,
        }),
      ],
      [readFileSync(join(root, name), 'base64'), name],
    );
  await learner.open('#lab=detr');
  await modelPanel.get(TINY_DETECTIONS[0], 'detr');
  hub.requests.length = 0;
  for (const [i, scene] of withTransformers(PICTURE_SCENES, root, 'detr').entries()) {
    await learner.load('detr', TINY_DETECTIONS[0], { interface: 'canvas' });
    const [before] = (await learner.values()).scores;
    const files = await fileOf(scene.params.image);
    if (i % 2) await learner.drop([600, 400], files);
    else {
      await files.evaluate(([file]) => {
        const clipboardData = new DataTransfer();
        clipboardData.items.add(file);
        document
          .querySelector('canvas')
          .dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
      });
    }
    await page.waitForFunction(
      (old) => {
        try {
          return window.dikkat.trace().values.scores[0] !== old;
        } catch {
          return false;
        }
      },
      before,
      { polling: 100 },
    );
    assertAsTransformers(await learner.values(), scene);
  }
  assert.deepEqual(hub.requests, []);

  await learner.drop([600, 400], await fileOf('huge.png'));
  await page.getByText('9000 × 9000 pixels').first().waitFor({ state: 'attached' });
  await page.waitForFunction(() => location.hash.includes('sample=own'));
  const { scores } = await learner.values();
  await page.reload();
  await learner.locate('found');
  assert.deepEqual((await learner.values()).scores, scores);
  await learner.open('#lab=detr&sample=own');
  await modelPanel.says(/Choose, drop or paste a picture/);
});

test('a large picture shows its progress, and can be paused and taken back', async ({ learner, page, modelPanel }) => {
  await learner.open('#lab=detr');
  await modelPanel.get(TINY_DETECTIONS[0], 'detr');
  await learner.load('detr', TINY_DETECTIONS[0], { interface: 'canvas' });
  const { boxes } = await learner.values();
  await learner.click('size', '800');
  await page.waitForFunction(() => window.dikkat.locate('progress', 'pause').catch(() => false), null, { polling: 50 });
  await learner.click('progress', 'pause');
  assert.equal(await learner.asksForFrames(), false);
  await learner.click('undo');
  assert.deepEqual((await modelPanel.settled()).boxes, boxes);
});
