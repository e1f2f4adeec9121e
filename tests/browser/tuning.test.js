// Tuning in the page, on a tiny random model.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { unzipSync } from 'fflate';
import { hubTests } from '../models/page.js';
import { tinyModels } from '../models/tiny.js';
import { tunedValues } from '../models/tuning.js';
import { assertAsTransformers, assertSame, withTransformers } from '../programs/scripts.js';
import { saveBy } from './saving.js';

const root = tinyModels();
const test = hubTests(root);

test('the page tunes as the desktop does, leaves the base as it was, and saves the adapter', async ({
  learner,
  page,
  modelPanel,
}) => {
  const scene = { model: 'tiny/neox', pairs: ['the cat = sat', 'kedi = <b>çıktı</b>'], learning_rate: 0.01 };
  const plain = { model: scene.model, prompt: 'the cat' };
  await learner.open('#lab=finetune');
  await modelPanel.get(scene, 'finetune');
  for (const steps of [4, 9, 2]) {
    await learner.load('finetune', { ...scene, steps });
    const [got, want] = [await learner.values(), tunedValues(root, { ...scene, steps })];
    for (const name of ['loss_curve', 'prose_loss', 'answers']) assertSame(got[name], want[name], `${steps}: ${name}`);
  }
  const zip = await saveBy(page, () => learner.click('save-adapter'));
  const files = unzipSync(await readFile(zip));
  assert.equal(
    JSON.parse(Buffer.from(files['dikkat-adapter/adapter_config.json'])).base_model_name_or_path,
    scene.model,
  );
  assert.ok(Buffer.from(files['dikkat-adapter/adapter_model.safetensors']).includes('query_key_value.lora_B.weight'));

  // This text is in no cache.
  await learner.load('gpt', plain);
  const [untuned] = withTransformers([plain], root);
  assertAsTransformers(await learner.values(), untuned);
});

test('a line that is no pair is named, and the typed lines are kept', async ({ learner, page }) => {
  const pairs = ['the cat = sat', 'no answer'];
  await learner.open('#lab=finetune&interface=text');
  await page.getByLabel('Questions and answers').fill(pairs.join('\n'));
  await page.getByLabel('Questions and answers').blur();
  await page.getByText('“no answer” is not such a line').first().waitFor();
  await page.waitForFunction(() => location.hash.includes('pairs'));
  await page.reload();
  await page.evaluate(() => window.dikkat.ready);
  assert.deepEqual(await learner.params(), { pairs });
});

test('the picture’s menu opens the recorded chat', async ({ learner, hub }) => {
  await learner.open('#lab=gpt');
  await learner.click('changes');
  await learner.click('changes', 'begin-chat');
  const { tokens } = await learner.values();
  assert.deepEqual(
    [tokens[0], tokens[1], tokens.includes('brief') || tokens.includes(' brief')],
    ['<|im_start|>', 'system', true],
  );
  assert.ok(await learner.locate('system'));
  assert.deepEqual(hub.requests, []);
});
