// A model of one's own in the page: dropped, chosen, or named.
import assert from 'node:assert/strict';
import { cpSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after } from 'node:test';
import { cached, hubTests } from '../models/page.js';
import { tinyModels } from '../models/tiny.js';
import { assertAsTransformers, withTransformers } from '../programs/scripts.js';

const root = tinyModels();
const test = hubTests(root);
const scratch = mkdtempSync(join(tmpdir(), 'dikkat-'));
after(() => rmSync(scratch, { recursive: true }));

const folderOf = (name) => join(root, 'tiny', name);
const filesOf = (name) => readdirSync(folderOf(name)).map((file) => join(folderOf(name), file));
const movesWeights = ({ method, pathname }) => method === 'GET' && pathname.endsWith('.safetensors');

/** As from the file manager. */
async function drop(page, files) {
  const browser = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await browser.send('Input.dispatchDragEvent', {
      type,
      x: 300,
      y: 300,
      data: { items: [], files, dragOperationsMask: 1 },
    });
}

/** Resolves to the trace, once it is this model's own. */
async function shown(page, model) {
  await page.waitForFunction(
    (name) => {
      try {
        const { values, notices } = window.dikkat.trace();
        return (
          values.model_name === name &&
          values.source === 'live' &&
          notices.every(({ code }) => code !== 'still-computing')
        );
      } catch {
        return false;
      }
    },
    model,
    { polling: 100 },
  );
  return page.evaluate(() => window.dikkat.trace());
}

test('a GPT-2 with a character tokenizer opens by a drop of its folder, and outlasts a reload', async ({
  learner,
  page,
  hub,
}) => {
  await learner.open('');
  await drop(page, [folderOf('characters')]);
  const { lab, values } = await shown(page, 'local/characters');
  const [scene] = withTransformers([{ model: 'tiny/characters', prompt: 'the cat sat on the' }], root);
  assert.equal(lab, 'gpt');
  assertAsTransformers(values, scene);
  assert.ok(await page.evaluate(() => window.dikkat.visible('stream', 'next')));
  await page.waitForURL(/model=local/);
  await page.reload();
  assert.deepEqual((await shown(page, 'local/characters')).values.next_ids, values.next_ids);
  assert.deepEqual(hub.requests, []);
});

test('loose files, several files of weights and a bare vocabulary each open in their lab', async ({
  learner,
  page,
}) => {
  await learner.open('#lab=batchnorm&lang=tr');
  await drop(page, filesOf('bert-vocabulary'));
  const reader = await shown(page, 'local/files');
  assert.deepEqual([reader.lab, reader.values.architecture], ['model', 'bert']);

  await learner.load('gpt', { prompt: 'the mat sat' }).catch(() => {});
  await drop(page, [folderOf('llama-split')]);
  const [scene] = withTransformers([{ model: 'tiny/llama-split', prompt: 'the mat sat' }], root);
  assertAsTransformers((await shown(page, 'local/llama-split')).values, scene);
  await learner.click('undo');
  assert.deepEqual(await learner.params(), { prompt: 'the mat sat' });
});

test('the menu takes an address, and says what the model needs before any weights move', async ({
  learner,
  page,
  hub,
  modelPanel,
}) => {
  await learner.open('#lab=gpt');
  await learner.click('models');
  await learner.click('models', 'own');
  await page.fill('[data-path="own-name"]', ' https://huggingface.co/tiny/distilbert/tree/main?x=1 ');
  await page.keyboard.press('Enter');
  await page.waitForFunction(() => window.dikkat.scene().lab === 'model');
  await learner.locate('verdict');
  assert.deepEqual(hub.requests.filter(movesWeights), []);
  await learner.click('download');
  assert.equal((await shown(page, 'tiny/distilbert')).values.architecture, 'distilbert');

  // The same from a link that names a model for another lab.
  await modelPanel.show({ model: 'tiny/llama-split' }, 'model');
  await modelPanel.press('measure');
  await modelPanel.says(/It needs about \d+ MB of memory/);
  await modelPanel.press('download');
  assert.equal((await shown(page, 'tiny/llama-split')).lab, 'gpt');
});

test('a model that cannot be run is refused by its cause, and nothing is kept or changed', async ({
  learner,
  page,
}) => {
  const pickled = join(scratch, 'pickled');
  cpSync(folderOf('gpt2'), pickled, { recursive: true });
  renameSync(join(pickled, 'model.safetensors'), join(pickled, 'pytorch_model.bin'));
  await learner.open('#lab=attention');
  await drop(page, [pickled]);
  await page
    .getByRole('alert')
    .getByText(/pytorch_model\.bin, a pickle/)
    .waitFor();
  await page.setInputFiles('[data-path="own-folder"]', folderOf('mamba'));
  await page
    .getByRole('alert')
    .getByText(/architecture is “mamba”/)
    .waitFor();
  await page.setInputFiles(
    '[data-path="own-files"]',
    filesOf('gpt2').filter((file) => !file.includes('tokenizer')),
  );
  await page
    .getByRole('alert')
    .getByText(/neither tokenizer\.json nor vocab\.txt/)
    .waitFor();
  assert.deepEqual([await page.evaluate(() => window.dikkat.scene().lab), await cached(page)], ['attention', {}]);
});

test('a link to a model from a folder asks for that folder, and not the hub', async ({ learner, modelPanel, hub }) => {
  await learner.open('#lab=gpt&model=local/mine');
  await modelPanel.says(/Drop that folder here/);
  assert.deepEqual([await modelPanel.buttons(), hub.requests], [['open-model', 'recorded-example'], []]);
});

test('a site’s own copy may be in several files', async ({ page, hub, modelPanel }) => {
  await page.goto(`${hub.address}/index.html#lab=gpt`);
  await modelPanel.get({ model: 'tiny/llama-split' });
  assert.deepEqual([(await modelPanel.settled()).architecture, hub.revisionsAsked], ['llama', []]);
});
