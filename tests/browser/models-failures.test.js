// What may go wrong while the page gets, keeps and loads a model. Each ends in a result or a plain message.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SIGN_IN_PAGE } from '../models/hub.js';
import { cached, fastSeconds, hubTests, hurryWorker, inWorker, makeGarbage } from '../models/page.js';
import { fileList, keepInCache } from '../models/released.js';
import { ModelPanel } from '../models/model-panel.js';
import { tinyModels } from '../models/tiny.js';
import { heard, host, Learner } from './harness.js';

const root = tinyModels();
const test = hubTests(root);
const [SMALL, LARGE] = ['tiny/gpt2', 'tiny/llama-10mb'];
const START = '#lab=attention&interface=text';

const isWeights = ({ method, pathname }) => method === 'GET' && pathname.endsWith('.safetensors');
const weightsKept = async (page) => Object.keys(await cached(page)).filter((key) => key.includes('.safetensors/'));
const workerEnds = (page) =>
  Promise.all(page.workers().map((worker) => new Promise((resolve) => worker.once('close', resolve))));

/** A page whose site has its own copies, with checksums. `answer` may give another answer for the weights. */
async function onSite({ page, hub }, answer = () => undefined) {
  hub.instead = (request) =>
    request.pathname.endsWith(`${LARGE}/dikkat.json`)
      ? { body: fileList(join(root, LARGE)) }
      : isWeights(request) && answer(request);
  const learner = new Learner(page, `${hub.address}/index.html`);
  await learner.open(START);
  return new ModelPanel(learner);
}

test('a busy server is asked again, and one that stays busy is named', async ({ learner, page, hub, modelPanel }) => {
  await hurryWorker(page, 10);
  await learner.open(START);
  const refusals = { HEAD: 1, GET: 2 };
  hub.instead = ({ method, pathname }) =>
    pathname.endsWith('.safetensors') && refusals[method]-- > 0 && { status: 503 };
  await modelPanel.get({ model: SMALL });
  assert.equal(hub.requests.filter(isWeights).length, 3);
  hub.instead = (request) => isWeights(request) && { status: 503 };
  await modelPanel.start({ model: 'tiny/llama' });
  await modelPanel.says(/refused tiny\/llama\/model\.safetensors \(status 503\).*try again later/);
});

test('a server that stalls is said to, and asked again from where it stopped', async ({
  learner,
  page,
  hub,
  modelPanel,
}) => {
  await hurryWorker(page, 5);
  await learner.open(START);
  hub.stallAfter = 6e6;
  await modelPanel.start({ model: LARGE });
  await modelPanel.says(/Nothing is coming from 127/);
  assert.equal((await modelPanel.settled()).source, 'live');
  assert.equal(hub.requests.findLast(isWeights).range, 'bytes=6000000-');
});

test('a server that stays silent ends the download with a message, which a learner who has moved on sees too', async ({
  learner,
  page,
  hub,
  modelPanel,
}) => {
  await hurryWorker(page, 40);
  await learner.open(START);
  await modelPanel.show({ model: SMALL });
  await modelPanel.press('measure');
  await modelPanel.says(/It needs about/);
  hub.stallAfter = 0;
  await modelPanel.press('download');
  await learner.load('attention', {}, { interface: 'text' });
  await modelPanel.says(/tiny\/gpt2 was not downloaded\. Nothing more of tiny\/gpt2\/model\.safetensors came from 127/);
  await modelPanel.show({ model: 'tiny/llama' });
  await modelPanel.show({ model: SMALL });
  await page.locator('[data-path="model-problem"]').getByText('Nothing more').waitFor({ state: 'attached' });
});

test('a sign-in page or other short answer to a resumed download loses nothing, and the offer states what is left', async (given) => {
  const { page, hub } = given;
  await hurryWorker(page, 10);
  let other = SIGN_IN_PAGE;
  const modelPanel = await onSite(given, ({ range }) => (range || hub.stallAfter === undefined) && other);
  hub.stallAfter = 9e6;
  await modelPanel.start({ model: LARGE });
  await modelPanel.says(
    /A web page came in the place of model\.safetensors.*sign in.*Resume: 1\.7 MB more from this site/,
  );
  [other, hub.stallAfter] = [{ body: '{"error": "blocked"}' }, undefined];
  await modelPanel.press('download');
  await modelPanel.says(/sent only a part of .* or something else.*Resume: 1\.7 MB more/);
  other = undefined;
  await modelPanel.get({ model: LARGE });
  assert.equal(hub.requests.findLast(isWeights).range, `bytes=${8 << 20}-`);
});

test('for a model with no checksum, what is not its weights is refused by name and not kept', async ({
  learner,
  page,
  hub,
  modelPanel,
}) => {
  await learner.open(START);
  for (const [model, answer, cause] of [
    [SMALL, SIGN_IN_PAGE, /A web page came in the place of model\.safetensors/],
    ['tiny/pointer', undefined, /model\.safetensors is only a Git LFS pointer/],
    ['tiny/llama', { body: '{"error": "no such file"}' }, /model\.safetensors is damaged.*Get it again/],
    ['tiny/cut', undefined, /model\.safetensors is cut short/],
  ]) {
    hub.instead = (request) => isWeights(request) && answer;
    await modelPanel.start({ model });
    await modelPanel.says(cause);
    assert.deepEqual(await weightsKept(page), []);
  }
  hub.instead = undefined;
  await modelPanel.get({ model: SMALL });
});

test('a pointer that was kept as weights is named, and the model can be got again', async ({
  learner,
  page,
  hub,
  modelPanel,
}) => {
  await learner.open(START);
  await keepInCache(page, hub, root, 'tiny/pointer');
  await modelPanel.show({ model: 'tiny/pointer' });
  await modelPanel.says(/only a Git LFS pointer/);
  hub.alias = SMALL;
  for (const button of ['find-model', 'measure', 'download']) await modelPanel.press(button);
  assert.equal((await modelPanel.settled()).source, 'live');
});

test('a tokenizer that cannot be run is refused before any weights move', async ({ learner, hub, modelPanel }) => {
  await learner.open(START);
  await modelPanel.start({ model: 'tiny/nmt' });
  await modelPanel.says(/tokenizer\.json asks for something that Dikkat cannot run \(normalizer: Nmt\)/);
  assert.deepEqual(hub.requests.filter(isWeights), []);
});

test('a listed model is asked for at its pinned revision, and at main only where that is missing', async ({
  learner,
  hub,
  modelPanel,
}) => {
  const model = 'openai-community/gpt2';
  const { revision } = JSON.parse(readFileSync('core/library/catalogue.json'))[model];
  hub.alias = SMALL;
  for (const [revisions, asked] of [
    [[revision, 'main'], [revision]],
    [['main'], [revision, 'main']],
  ]) {
    Object.assign(hub, { revisions, revisionsAsked: [] });
    await learner.open(START);
    await modelPanel.start({ model, prompt: 'Mine' });
    await modelPanel.says(/SHA-256 differs/);
    assert.deepEqual(hub.revisionsAsked, asked);
  }
});

test('a stored model loads while the Worker collects garbage', async ({ learner, page, hub, modelPanel }) => {
  await makeGarbage(page);
  await learner.open(START);
  await keepInCache(page, hub, root, LARGE);
  for (let visit = 0; visit < 3; visit++) {
    await learner.open(START);
    await learner.load('gpt', { model: LARGE }, { interface: 'text' });
    assert.equal((await modelPanel.settled()).source, 'live');
  }
});

test('a load that hangs shows only Cancel, which ends it; left alone it ends with a message', async ({
  learner,
  page,
  hub,
  modelPanel,
}) => {
  const pass = await fastSeconds(page);
  await inWorker(
    page,
    `{
    const match = Cache.prototype.match;
    Cache.prototype.match = async function (key) { return (await match.call(this, 'https://models.invalid/mended')) ? match.call(this, key) : new Promise(() => {}); };
  }`,
  );
  await learner.open(START);
  await keepInCache(page, hub, root, SMALL);
  await modelPanel.show({ model: 'tiny/llama' });
  void modelPanel.show({ model: SMALL });
  await modelPanel.says(/Reading tiny\/gpt2 into memory/);
  assert.deepEqual(await modelPanel.buttons(), ['cancel-loading', 'recorded-example']);
  await modelPanel.press('cancel-loading');
  await modelPanel.says(/You cancelled the loading of tiny\/gpt2/);
  await modelPanel.press('retry-model');
  await modelPanel.says(/Reading tiny\/gpt2 into memory/);
  assert.deepEqual(await modelPanel.buttons(), ['cancel-loading', 'recorded-example']);
  await pass(60);
  await modelPanel.says(/The program that runs tiny\/gpt2 could not start, or has stopped\. Try again/);
  await page.evaluate(async () =>
    (await caches.open('dikkat-models')).put('https://models.invalid/mended', new Response()),
  );
  await modelPanel.press('retry-model');
  assert.equal((await modelPanel.settled()).source, 'live');
});

test(
  'a Worker that dies during a download, loudly or in silence, leaves a message or a Cancel that works',
  async ({ learner, page, hub, modelPanel }) => {
    const pass = await fastSeconds(page);
    await learner.open(START);
    hub.stallAfter = 5e6;
    const stopped = /The program that runs tiny\/llama-10mb could not start, or has stopped/;
    for (const [death, then, outcome] of [
      ['setTimeout(() => { throw new Error("on purpose"); })', () => {}, stopped],
      [
        'setTimeout(close)',
        () => modelPanel.press('cancel-download'),
        /needs a download: tiny\/llama-10mb(?!.*has stopped).*Download 10 MB/,
      ],
      ['setTimeout(close)', () => pass(60), stopped],
    ]) {
      await modelPanel.start({ model: LARGE });
      await modelPanel.says(/Downloading tiny\/llama-10mb: (?!0\.0)/);
      // Any later Worker is a helper of the first.
      const [allEnded, [engine]] = [workerEnds(page), page.workers()];
      await Promise.all([engine.waitForEvent('close'), engine.evaluate(death)]);
      await then();
      await modelPanel.says(outcome);
      await allEnded;
    }
    hub.stallAfter = undefined;
    await modelPanel.get({ model: LARGE });
  },
  /^http:\/\/127\.0\.0\.1|Failed to load resource|on purpose/,
);

test('deleting asks first, and a tab that still lists the model says that it has gone', async ({
  learner,
  page,
  modelPanel,
}) => {
  await page.addInitScript(
    () => navigator.storage && (navigator.storage.persist = async () => (window.askedToPersist = true)),
  );
  await learner.open(START);
  await modelPanel.get({ model: SMALL });
  assert.equal(await page.evaluate(() => window.askedToPersist), true);

  const second = new Learner(await page.context().newPage(), learner.address);
  const other = new ModelPanel(second);
  await second.open('#lab=gpt&interface=text');
  await other.says(/Delete tiny\/gpt2/);

  for (const button of [`delete-${SMALL}`, `delete-${SMALL}`, 'keep-model']) await modelPanel.press(button);
  await page.locator('[data-path="confirm-delete"]').waitFor({ state: 'detached' });
  assert.equal((await weightsKept(page)).length, 2);
  await modelPanel.delete(SMALL);
  await modelPanel.says(/needs a download: tiny\/gpt2/);
  assert.deepEqual(await cached(page), {});

  await other.show({ model: SMALL });
  await other.says(/tiny\/gpt2 is no longer on this device: another tab/);
  await other.get({ model: SMALL });
});

test('the Worker ends once the learner has left its lab, and the model loads again on their return', async ({
  learner,
  page,
  hub,
  modelPanel,
}) => {
  const pass = await fastSeconds(page);
  await learner.open(START);
  await modelPanel.get({ model: SMALL });
  await pass(100);
  await learner.frame();
  assert.notEqual(page.workers().length, 0);
  await learner.load('attention', {}, { interface: 'text' });
  await Promise.all([workerEnds(page), pass(10)]);
  hub.status = 500;
  await learner.load('gpt', { model: SMALL, prompt: 'the mat' }, { interface: 'text' });
  assert.deepEqual((await learner.values()).tokens, ['the', 'mat']);
});

test('a sandboxed embed says that it may not see the site’s copy, and holds on to a model that it cannot store', async ({
  page,
  hub,
}) => {
  const pass = await fastSeconds(page);
  await host(
    { page, address: `${hub.address}/` },
    `<iframe src="index.html${START}" sandbox="allow-scripts" width="1200" height="700"></iframe>`,
  );
  await heard(page, 'ready');
  const embed = new Learner(page.frames()[1]);
  const modelPanel = new ModelPanel(embed);
  hub.cors = false;
  await modelPanel.show({ model: 'tiny/llama' });
  await modelPanel.says(/If this site has its own copy, this embed may not read it/);
  hub.cors = true;
  await modelPanel.show({ model: SMALL });
  await modelPanel.says(/^(?![^]*may not read)[^]*MB from this site/);
  await modelPanel.get({ model: SMALL });
  await embed.load('attention', {}, { interface: 'text' });
  await pass(100, embed.page);
  await embed.load('gpt', { model: SMALL, prompt: 'the mat' }, { interface: 'text' });
  assert.equal((await embed.values()).source, 'live');
});

test('Share names the download that a scene needs, and its preview loads no model', async ({
  learner,
  page,
  modelPanel,
}) => {
  const cautions = async () => {
    await page.locator('[data-path="share"]').click();
    return page.locator('dialog').innerText();
  };
  await learner.open('#lab=gpt&interface=text');
  assert.doesNotMatch(await cautions(), /must first/);
  await learner.open('#lab=gpt&prompt=Mine&interface=text');
  assert.match(await cautions(), /must first download GPT-2: 549 MB/);
  await learner.open(START);
  await modelPanel.get({ model: SMALL });
  const workers = page.workers().length;
  assert.match(await cautions(), /must first get tiny\/gpt2/);
  const preview = page.frames()[1];
  await preview.waitForFunction(() => window.dikkat);
  await new ModelPanel(new Learner(preview)).says(/needs a download: tiny\/gpt2/);
  assert.equal(page.workers().length, workers);
});
