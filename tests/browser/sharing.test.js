// Links, the Share dialog and saved pages.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import { browserTests, heard, host, Learner } from './harness.js';
import { save } from './saving.js';

const test = browserTests();

const EDITS = {
  words: { documents: ['a & b = c', '猫 #1 100%'], formula: 'sklearn' },
  embeddings: { language: 'zh', exclude_inputs: false },
  attention: { query: [0.1, -2, 3] },
  'self-attention': { tokens: ['a b', '</script>', 'ç'], mask: 'window', padding: [1] },
  'cross-attention': { decoder_seed: 7 },
  decoder: { steps: 3, top_p: 0.5 },
  translator: { steps: 2, source: 'kuş ağaca baktı' },
  model: { kind: 'cross', layer: 5 },
  signal: { init_std: 0.03, activation: 'relu' },
  batchnorm: { mode: 'eval', gamma: [1, 2, 3, 4] },
};

test("each lab's link brings its scene back, and neither reload nor Back loses an edit", async (learner, page) => {
  await learner.open();
  for (const [lab, params] of Object.entries(EDITS)) {
    await learner.load(lab, params);
    const values = await learner.values();
    await page.waitForURL(new RegExp(`#lab=${lab}&`));
    await page.reload();
    await page.evaluate(() => window.dikkat.ready);
    assert.deepEqual(await learner.params(), params);
    assert.deepEqual(await learner.values(), values);
  }
  await page.goBack();
  await page.waitForFunction(() => window.dikkat?.scene().lab === 'signal');
  assert.deepEqual(await learner.params(), EDITS.signal);
  await learner.click('lab', 'attention');
  assert.deepEqual(await learner.params(), EDITS.attention);
});

test('the ticked snippet works in a sandbox: one matrix and one slider in 600 × 400, with the host in charge', async (learner, page) => {
  await learner.open();
  await learner.click('share');
  for (const part of ['everything', 'figure.weights', 'control.init_std'])
    await page.click(`dialog input[value="${part}"]`);
  const snippet = await page.inputValue('#snippet');
  assert.match(snippet, /sandbox="allow-scripts allow-downloads"/);

  await host(
    learner,
    `<input autofocus><div style="width: 600px">${snippet}</div><button>after</button><div style="height: 3000px"></div>`,
  );
  await heard(page, 'lti.frameResize');
  const embed = new Learner(page.frames()[1]);
  const [x, y] = await embed.middle('init_std', 'knob');
  assert.ok((await page.evaluate(() => window.heard.findLast((message) => message.dikkat === 'height').height)) <= 400);
  await assert.rejects(embed.locate('scores'));
  assert.equal(await page.evaluate(() => document.activeElement.tagName), 'INPUT');

  const frame = await page.locator('iframe').boundingBox();
  await page.mouse.click(frame.x + x + 150, frame.y + y);
  await page.evaluate(() => frames[0].postMessage({ dikkat: 'scene', id: 7 }, '*'));
  await heard(page, 'result');
  assert.ok((await page.evaluate(() => window.heard.find(({ id }) => id === 7).value.params.init_std)) > 0.9);

  for (let stop = 0; stop < 2; stop++) await page.keyboard.press('Tab');
  assert.equal(await page.evaluate(() => document.activeElement.tagName), 'BUTTON');
  await page.mouse.wheel(0, 300);
  await page.waitForFunction(() => scrollY > 0);
});

test('a scene too large for a link is offered as a file', async (learner, page) => {
  await learner.open();
  const documents = Array.from({ length: 900 }, (_, i) => `document number ${i}`);
  await learner.load('words', { documents });
  await learner.click('share');
  assert.equal(await page.locator('#link').count(), 0);
  assert.deepEqual(JSON.parse(await readFile(await save(learner, 'save-scene'), 'utf8')).params, { documents });
});

test('a lost WebGL context comes back with the same picture', async (learner, page) => {
  await learner.open('#lab=signal&seed=3');
  const before = await learner.pixels('panel', 'layer');
  await page.evaluate(() => {
    const canvas = document.querySelector('canvas');
    canvas.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext();
    return new Promise((resolve) => canvas.addEventListener('webglcontextrestored', () => resolve()));
  });
  assert.equal(await learner.pixels('panel', 'layer'), before);
  assert.deepEqual(await learner.params(), { seed: 3 });
});

test(
  'the single file opens from disk with no network, and saves a page that opens on its scene',
  async (learner, page) => {
    const openFile = async (path) => {
      await page.goto(pathToFileURL(path).href);
      await page.evaluate(() => window.dikkat.ready);
    };
    await openFile('build/dist/dikkat.html');
    await learner.load('self-attention', EDITS['self-attention']);
    await learner.click('share');
    await openFile(await save(learner, 'save-page'));
    assert.deepEqual(await learner.params(), EDITS['self-attention']);

    await learner.load('decoder', EDITS.decoder);
    await learner.click('share');
    await openFile(await save(learner, 'save-page'));
    assert.deepEqual(await learner.params(), EDITS.decoder);
  },
  { offline: true },
);

test('Share previews at once, keeps the controls that apply only later, and says what would go wrong', async (learner, page) => {
  await learner.open('#lab=embeddings');
  await learner.click('share');
  const preview = await (await page.waitForSelector('dialog iframe')).contentFrame();
  await preview.waitForFunction(() => window.dikkat);
  await page.click('dialog input[value=header]');
  assert.match(await page.inputValue('#link'), /control\.steps/);
  await page.click('dialog input[value="control.steps"]');
  assert.match(await page.innerText('dialog .notice'), /step 8/);
  for (let click = 0; click < 2; click++) await page.click('dialog input[value=everything]');
  assert.match(await page.innerText('dialog .notice'), /Nothing is ticked/);
  assert.equal(await page.locator('#link').count(), 0);
});

test('a mistyped part in a link is named', async (learner, page) => {
  await learner.open('#show=figure.wieghts&interface=text');
  await page.waitForFunction(() => document.body.innerText.includes('figure.wieghts'));
});

test('a sandboxed frame saves a page', async (learner, page) => {
  await host(
    learner,
    '<iframe src="index.html#seed=5" sandbox="allow-scripts allow-downloads" width="1300" height="700" style="position: fixed; inset: 0; border: 0"></iframe>',
  );
  await heard(page, 'ready');
  const frame = page.frames()[1];
  await page.mouse.click(...(await new Learner(frame).middle('share')));
  await page.goto(pathToFileURL(await save(learner, 'save-page', frame)).href);
  await page.evaluate(() => window.dikkat.ready);
  assert.deepEqual(await learner.params(), { seed: 5 });
});
