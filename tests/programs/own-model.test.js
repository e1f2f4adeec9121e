// A model of one's own on the command line: its variants, its tokenizer, its folder, and what is refused.
import assert from 'node:assert/strict';
import { execFile, execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { standInHub } from '../models/hub.js';
import { tinyModels, VARIANT_SCENES } from '../models/tiny.js';
import { assertAsTokenizers } from '../models/tokenizers.js';
import { assertAsTransformers, withTransformers } from './scripts.js';

const root = tinyModels();
const scratch = mkdtempSync(join(tmpdir(), 'dikkat '));
after(() => rmSync(scratch, { recursive: true }));

const dikkat = (args, env = {}) =>
  new Promise((resolve) =>
    execFile('build/bin/dikkat', args, { env, maxBuffer: 1 << 28 }, (_, stdout, stderr) => resolve({ stdout, stderr })),
  );
const traceOf = async (...given) => {
  const { stdout, stderr } = await dikkat(...given);
  assert.ok(stdout, stderr);
  return JSON.parse(stdout);
};

/** A copy of a tiny model, after `change` has been called with a function that gives its files' paths. */
function changed(name, change) {
  const folder = join(mkdtempSync(join(scratch, 'copy')), 'my model');
  cpSync(join(root, 'tiny', name), folder, { recursive: true });
  change((file) => join(folder, file));
  return folder;
}
const setting = (file, values) => (path) =>
  writeFileSync(path(file), JSON.stringify({ ...JSON.parse(readFileSync(path(file))), ...values }));

test('each variant, scaling of RoPE and way of saving gives what transformers gives', () => {
  for (const [lab, scenes] of Object.entries(VARIANT_SCENES)) {
    for (const scene of withTransformers(scenes, root, lab)) assertAsTransformers(scene.native, scene);
  }
});

test('each component of a tokenizer cuts mixed texts as Hugging Face’s does', async () => {
  const paths = execFileSync(process.env.DIKKAT_PYTHON, ['-B', 'tests/models/tiny_tokenizers.py', scratch], {
    encoding: 'utf8',
  });
  await assertAsTokenizers(paths.trim().split('\n'), 600);
});

test('a folder opens in the lab that is for it, on a text that its tokenizer can read', async () => {
  for (const [name, lab, tokens] of [
    ['characters', 'gpt', [...'the␣cat␣sat␣on␣the']],
    ['words', 'gpt', ['masaya', 'çıktı']],
    ['distilbert', 'model'],
    ['t5', 'model'],
    ['detr', 'detr'],
  ]) {
    const trace = await traceOf(['run', `${changed(name, () => {})}/`]);
    assert.deepEqual([trace.lab, trace.values.model_name], [lab, 'local/my-model']);
    if (tokens) assert.deepEqual(trace.values.tokens, tokens);
  }
  const written = async (name, prompt, count) =>
    (await traceOf(['run', join(root, 'tiny', name), '--set', `prompt=${prompt}`, '--set', `generate=${count}`])).values
      .generated;
  assert.equal(await written('characters', 'the cat s', 9), 'at on the');
  assert.equal(await written('words', 'kedi', 2), ' masaya çıktı');
});

test('a folder that cannot be run is refused by its cause', async () => {
  const config = (values) => setting('config.json', values);
  const index = 'model.safetensors.index.json';
  const shard = readdirSync(join(root, 'tiny/llama-split')).find((name) => name.includes('00002-'));
  const splitting = (Regex) =>
    setting('tokenizer.json', { pre_tokenizer: { type: 'Split', pattern: { Regex }, behavior: 'Isolated' } });
  for (const [name, change, cause, ...more] of [
    ['gpt2', (path) => renameSync(path('model.safetensors'), path('pytorch_model.bin')), /pickle.*never reads/],
    ['gpt2', (path) => rmSync(path('tokenizer.json')), /neither tokenizer\.json nor vocab\.txt/],
    ['gpt2', (path) => renameSync(path('config.json'), path('adapter_config.json')), /only an adapter/],
    ['gpt2', config({ activation_function: 'quick_gelu' }), /activation_function: quick_gelu/],
    ['gpt2', splitting('(a'), /Regex: \(a/],
    ['gpt2', splitting('(a|aa)+\\1b'), /Regex: \(a\|aa/, '--set', `prompt=${'a'.repeat(200)}cb`],
    ['qwen2', config({ use_sliding_window: true }), /use_sliding_window/],
    ['qwen2', config({ model_type: 'llama' }), /no place for .*_proj\.bias/],
    ['llama', config({ rope_parameters: { rope_type: 'longrope' } }), /rope_type: longrope/],
    ['llama', config({ partial_rotary_factor: 0.5 }), /partial_rotary_factor/],
    ['llama', config({ num_hidden_layers: 4 }), /has no layers\.3\./],
    ['llama-split', (path) => rmSync(path(shard)), new RegExp(`${shard} is not among the files`)],
    ['llama-split', setting(index, { weight_map: { a: '../gpt2/model.safetensors' } }), /index\.json is damaged/],
    [
      'bert-vocabulary',
      setting('tokenizer_config.json', { tokenizer_class: 'BertJapaneseTokenizer' }),
      /tokenizer_class/,
    ],
    ['characters', () => {}, /no token for “Z”/, '--set', 'prompt=the Zat'],
  ]) {
    assert.match((await dikkat(['run', changed(name, change), ...more])).stderr, cause);
  }
});

test('fetch says what a model needs, and brings weights in several files and a bare vocabulary', async (t) => {
  const hub = await standInHub(root);
  t.after(hub.close);
  const to = join(scratch, 'models');
  for (const [lab, model] of [
    ['gpt', 'tiny/llama-split'],
    ['model', 'tiny/bert-vocabulary'],
  ]) {
    const { stderr } = await dikkat(['fetch', model, '--to', to], { HF_ENDPOINT: hub.address });
    assert.match(stderr, /^Dikkat can run its config and tokenizer\. It needs about \d+ MB/);
    const link = `#lab=${lab}&model=${model}`;
    assert.deepEqual(
      await traceOf(['run', link], { DIKKAT_MODELS: to }),
      await traceOf(['run', link], { DIKKAT_MODELS: root }),
    );
  }
  assert.ok(existsSync(join(to, 'tiny/bert-vocabulary/tokenizer.json')));
});
