// Published models on the command line: tiny ones beside transformers, and `dikkat fetch` against a stand-in hub.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { SIGN_IN_PAGE, standInHub } from '../models/hub.js';
import { keepInFolder, KEPT } from '../models/released.js';
import {
  CHANGED_SCENES,
  PICTURE_SCENES,
  TIED_SCENES,
  TINY_DETECTIONS,
  TINY_READINGS,
  TINY_SCENES,
  TINY_SEARCHES,
  tinyModels,
} from '../models/tiny.js';
import { assertAsTransformers, assertSame, runScripts, withTransformers } from './scripts.js';

const root = tinyModels();
const scratch = mkdtempSync(join(tmpdir(), 'dikkat '));
after(() => rmSync(scratch, { recursive: true }));

const dikkat = (args, env) =>
  new Promise((resolve) =>
    execFile('build/bin/dikkat', args, { env, maxBuffer: 1 << 28 }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    ),
  );

async function assertRefused(running, cause) {
  const { status, stderr } = await running;
  assert.match(stderr, cause);
  assert.equal(status, 2);
}

/** A hub, and a user who has no model yet. */
async function setUp(context) {
  const hub = await standInHub(root);
  context.after(hub.close);
  const home = mkdtempSync(join(scratch, 'home'));
  return {
    hub,
    home,
    own: join(home, '.cache/dikkat/models'),
    run: (...args) => dikkat(args, { HOME: home, HF_ENDPOINT: hub.address }),
  };
}

test('each architecture, precision and kind of change gives what transformers gives', () => {
  for (const [lab, scenes] of Object.entries({
    gpt: [...TINY_SCENES, ...CHANGED_SCENES],
    model: TINY_READINGS,
    detr: TINY_DETECTIONS,
  })) {
    for (const scene of withTransformers(scenes, root, lab)) assertAsTransformers(scene.native, scene);
  }
});

test('run waits for the backward pass', async () => {
  const { stdout } = await dikkat(['run', '#lab=gpt&model=tiny/neox&prompt=the+cat'], { DIKKAT_MODELS: root });
  const { layers, ids, matters } = JSON.parse(stdout).values;
  // In the last layer only the lines into the last token can matter.
  const lines = ((layers - 1) * ids.length * (ids.length + 1)) / 2 + ids.length;
  assert.equal(matters.flat(2).filter(Boolean).length, lines);
});

test('a stored output table is used as transformers uses it, whatever the config says of tying', () => {
  for (const [lab, scenes] of Object.entries(TIED_SCENES)) {
    for (const scene of withTransformers(scenes, root, lab)) assertAsTransformers(scene.native, scene);
  }
});

test('writing stops at an end token, and says so', async () => {
  const [scene] = withTransformers([{ model: 'tiny/llama-ending', prompt: 'the cat', generate: 5 }], root);
  assertAsTransformers(scene.native, scene);
  assert.deepEqual([scene.native.generated_ids.length, scene.native.generated], [1, '']);
  const { notices } = JSON.parse(
    (await dikkat(['run', '#lab=gpt&model=tiny/llama-ending&generate=5'], { DIKKAT_MODELS: root })).stdout,
  );
  assert.deepEqual(
    notices.map(({ code }) => code),
    ['end-token'],
  );
});

test('a word is found whole, in Chinese too, in a table and in sentences', async () => {
  for (const [model, word, sentences] of [
    ['tiny/bert-unigram', '国王', ['王后的国王', '国王的女人']],
    ['tiny/bert-unigram', 'bank', ['the bankroll the bank', 'the bank', 'the bankroll']],
    ['tiny/bert-plain', 'cat', ['the cats sat on the cat', 'the cat', 'the cats']],
  ]) {
    const scene = `#${new URLSearchParams({ lab: 'embeddings', source: 'model', model, analogy: '国王 男人 女人', context_word: word, sentences: sentences.join('\n') })}`;
    const [run, script] = await Promise.all(
      [
        ['run', scene],
        ['export', scene, '--as', 'pytorch'],
      ].map((args) => dikkat(args, { DIKKAT_MODELS: root })),
    );
    const { values } = JSON.parse(run.stdout);
    const [theirs] = runScripts([script.stdout], root);
    assert.equal(values.likeness.length, 2);
    assertSame(values.likeness, theirs.values.likeness, word);
    if (model === 'tiny/bert-unigram') assert.deepEqual(values.vocabulary.slice(0, 3), ['国王', '男人', '女人']);
  }
});

test('a model that cannot be run, or a prompt that it cannot take, is refused by its cause', async () => {
  for (const [link, cause] of [
    ['model=tiny/mamba', /architecture is “mamba”.*gpt2, llama, gpt_neox/],
    ['model=tiny/wider', /config\.json does not match model\.safetensors.*48/],
    ['model=tiny/shallow', /no place for .*h\.1\./],
    ['model=tiny/cut', /cut short/],
    ['model=tiny/pointer', /model\.safetensors is only a Git LFS pointer/],
    ['model=../tiny/gpt2', /not an address or a folder/],
    ['model=https://example.org/a/b', /not an address or a folder/],
    ['model=tiny/gpt2&ablate=3.1', /“3\.1” in ablate names a layer that this model lacks: it has 2/],
    ['model=tiny/gpt2&prompt=', /empty/],
    [`model=tiny/gpt2&prompt=${'7'.repeat(321)}`, /321 tokens, and the most is 320/],
  ]) {
    await assertRefused(dikkat(['run', `#lab=gpt&${link}`], { DIKKAT_MODELS: root }), cause);
  }
});

test('a picture is turned, put on white and resized as Pillow does it, and a bad one is refused by its cause', async () => {
  for (const scene of withTransformers(PICTURE_SCENES, root, 'detr')) assertAsTransformers(scene.native, scene);
  for (const [file, cause] of [
    ['huge.png', /9000 × 9000 pixels/],
    ['cut.png', /cut\.png is damaged/],
    ['tiny/detr/config.json', /not a picture/],
  ]) {
    await assertRefused(
      dikkat(['run', '#lab=detr&model=tiny/detr', '--set', `image=@${join(root, file)}`], { DIKKAT_MODELS: root }),
      cause,
    );
  }
});

test('a model is refused in a lab that it is not for, and so is a text or a head that it cannot take', async () => {
  for (const [link, cause] of [
    ['gpt&model=tiny/bert', /architecture is “bert”/],
    ['model&model=tiny/gpt2', /architecture is “gpt2”/],
    ['detr&model=tiny/t5', /architecture is “t5”/],
    ['model&model=tiny/bert&ablate=cross.1.1', /“cross\.1\.1” in ablate names a layer that this model lacks/],
    [`model&model=tiny/bert&text=${'cat+'.repeat(127)}`, /129 tokens, and the most is 128/],
    ['detr&sample=own', /--set image=@FILE/],
  ]) {
    await assertRefused(dikkat(['run', `#lab=${link}`], { DIKKAT_MODELS: root }), cause);
  }
});

test('run never downloads: it has the recordings, and otherwise names the command that does', async (context) => {
  const { hub, run } = await setUp(context);
  assert.deepEqual(JSON.parse((await run('run', '#lab=gpt')).stdout).values.source, 'recorded');
  await assertRefused(run('run', '#lab=gpt&prompt=Mine'), /dikkat fetch openai-community\/gpt2/);
  await assertRefused(
    run('export', '#lab=tokens&model=tiny/gpt2', '--as', 'csv'),
    /dikkat fetch tiny\/gpt2 --tokenizer/,
  );
  assert.deepEqual(hub.requests, []);
});

test('a download goes on through cuts, with or without ranges, and can then be run', async (context) => {
  const { hub, own, run } = await setUp(context);
  hub.cutAfter = 4e6;
  assert.equal((await run('fetch', 'tiny/llama-10mb')).status, 0);
  const file = 'tiny/llama-10mb/model.safetensors';
  assert.ok(readFileSync(join(own, file)).equals(readFileSync(join(root, file))));
  assert.deepEqual(hub.requests.map(({ range }) => range).filter(Boolean), ['bytes=4000000-', 'bytes=8000000-']);
  assert.equal(JSON.parse((await run('run', '#lab=gpt&model=tiny/llama-10mb')).stdout).values.source, 'live');

  Object.assign(hub, { cutAfter: 5e4, ranges: false });
  await assertRefused(run('fetch', 'tiny/gpt2'), /connection broke.*Try again/);
  await assertRefused(run('run', '#lab=gpt&model=tiny/gpt2'), /dikkat fetch/);
});

test('a refused, missing, corrupt, unsupported or unwritable download says so, and leaves no model', async (context) => {
  const { hub, home, own, run } = await setUp(context);
  await assertRefused(run('fetch', 'tiny/none'), /does not give out tiny\/none.*404/);
  await assertRefused(run('fetch', 'tiny/mamba'), /architecture is “mamba”/);
  assert.ok(!hub.requests.some(({ method, pathname }) => method === 'GET' && pathname.endsWith('.safetensors')));
  writeFileSync(join(home, 'file'), '');
  await assertRefused(run('fetch', 'tiny/gpt2', '--to', join(home, 'file')), /cannot be written/);
  hub.alias = 'tiny/gpt2';
  await assertRefused(run('fetch', 'openai-community/gpt2'), /SHA-256 differs/);
  assert.ok(!existsSync(join(own, 'openai-community/gpt2/config.json')));
  hub.status = 429;
  await assertRefused(run('fetch', 'openai-community/gpt2'), /refused.*429.*try again later/);
});

const isWeights = ({ method, pathname }) => method === 'GET' && pathname.endsWith('.safetensors');

test('a busy hub is asked again, and so is one that stalls, from where it stopped', async (context) => {
  const { hub, own, run } = await setUp(context);
  let refusals = 2;
  hub.instead = ({ pathname }) => pathname.endsWith('tokenizer.json') && refusals-- > 0 && { status: 503 };
  hub.stallAfter = 6e6;
  const { status, stderr } = await run('fetch', 'tiny/llama-10mb');
  assert.equal(status, 0);
  assert.ok(refusals < 0);
  assert.match(stderr, /[56]\.\d of 10\.1 MB\nNothing is coming from 127/);
  assert.deepEqual(
    hub.requests.filter(isWeights).map(({ range }) => range),
    [undefined, 'bytes=6000000-'],
  );
  assert.ok(
    readFileSync(join(own, 'tiny/llama-10mb/model.safetensors')).equals(
      readFileSync(join(root, 'tiny/llama-10mb/model.safetensors')),
    ),
  );
});

test('a listed model is asked for at its pinned revision first, and a sign-in page costs nothing of what has come', async (context) => {
  const { hub, own, run } = await setUp(context);
  const model = 'openai-community/gpt2';
  const { revision } = JSON.parse(readFileSync('core/library/catalogue.json'))[model];
  const part = join(own, model, 'tokenizer.json.part');
  mkdirSync(join(own, model), { recursive: true });
  writeFileSync(part, '{"version"');
  hub.instead = () => SIGN_IN_PAGE;
  await assertRefused(run('fetch', model, '--tokenizer'), /A web page came.*sign in/);
  assert.equal(readFileSync(part, 'utf8'), '{"version"');
  assert.deepEqual(hub.revisionsAsked, [revision, 'main']);
  Object.assign(hub, { revisions: [revision], revisionsAsked: [], instead: undefined, alias: 'tiny/gpt2' });
  await assertRefused(run('fetch', model, '--tokenizer'), /sent only a part/);
  assert.deepEqual(new Set(hub.revisionsAsked), new Set([revision]));
  assert.equal(hub.requests.find(({ range }) => range).range, 'bytes=10-');
});

test('what is not a model’s weights is not kept, and none are asked for if its tokenizer cannot be run', async (context) => {
  const { hub, own, run } = await setUp(context);
  await assertRefused(run('fetch', 'tiny/nmt'), /tokenizer\.json asks for something that Dikkat cannot run/);
  assert.deepEqual(hub.requests.filter(isWeights), []);
  for (const [model, answer, cause] of [
    ['tiny/gpt2', SIGN_IN_PAGE, /A web page came/],
    ['tiny/pointer', undefined, /Git LFS pointer/],
    ['tiny/llama', { body: '{"error": "no such file"}' }, /model\.safetensors is damaged/],
    ['tiny/cut', undefined, /cut short/],
  ]) {
    hub.instead = (request) => isWeights(request) && answer;
    await assertRefused(run('fetch', model), cause);
    assert.ok(!existsSync(join(own, model, 'model.safetensors')));
  }
});

const search = (params) => `#lab=words&${new URLSearchParams({ model: params.model, search: params.search })}`;

test('a sentence’s vector is made as the model’s own files say, or the setting is refused by name', async (context) => {
  const scenes = withTransformers(TINY_SEARCHES, root, 'words');
  for (const scene of scenes) assertAsTransformers(scene.native, scene);
  const { own, run } = await setUp(context);
  for (const [params, pooling, most] of [
    [TINY_SEARCHES[0], 'mean(1)', 256],
    [TINY_SEARCHES[1], '[:, 0]', 6],
    [TINY_SEARCHES[2], 'amax(1)', 300],
  ]) {
    assert.equal((await run('fetch', params.model)).status, 0);
    const { stdout } = await run('export', search(params), '--as', 'pytorch');
    assert.ok(stdout.includes(pooling));
    assert.match(stdout, new RegExp(`most = \\D*${most}\\b`));
  }
  assert.ok('1_Pooling/config.json' in JSON.parse(readFileSync(join(own, 'tiny/pool-cls/dikkat.json'))));
  for (const [model, cause] of [
    ['tiny/pool-two', /1_Pooling\/config\.json .*pooling_mode: cls, mean/],
    ['tiny/pool-dense', /modules\.json .*Dense/],
  ]) {
    await assertRefused(dikkat(['run', search({ model, search: 'cat' })], { DIKKAT_MODELS: root }), cause);
    assert.equal((await dikkat(['run', `#lab=model&model=${model}`], { DIKKAT_MODELS: root })).status, 0);
  }
});

test('release 1.1: the folders that its fetch wrote open whole, and today’s fetch writes the same', async (context) => {
  const { hub, home, run } = await setUp(context);
  const folder = keepInFolder(home, KEPT.program.inHome, root, 'tiny/gpt2');
  keepInFolder(home, KEPT.program.inHome, root, 'tiny/pool-cls');
  const traced = async (running) => JSON.parse((await running).stdout);
  const link = '#lab=gpt&model=tiny/gpt2&generate=3';
  assert.deepEqual(await traced(run('run', link)), await traced(dikkat(['run', link], { DIKKAT_MODELS: root })));
  const kept = await traced(run('run', search(TINY_SEARCHES[1])));
  assert.deepEqual(
    kept.values.meaning_scores,
    (await traced(dikkat(['run', search(TINY_SEARCHES[0])], { DIKKAT_MODELS: root }))).values.meaning_scores,
  );
  assert.ok(kept.notices.some(({ code }) => code === 'pooling-unstated'));
  assert.deepEqual(hub.requests, []);

  await run('fetch', 'tiny/gpt2', '--to', join(home, 'models'));
  const today = join(home, KEPT.program.besidePage.replace('{model}', 'tiny/gpt2'));
  for (const file of [...KEPT.program.files, KEPT.program.list])
    assert.ok(readFileSync(join(today, file)).equals(readFileSync(join(folder, file))), file);
});

test('--half writes nearly the same model in half the room, into the folder for a page', async (context) => {
  const { home, run } = await setUp(context);
  const folder = join(home, 'models');
  assert.equal((await run('fetch', 'tiny/gpt2', '--half', '--to', folder)).status, 0);
  const { size } = statSync(join(folder, 'tiny/gpt2/model.safetensors'));
  assert.ok(size < 0.52 * statSync(join(root, 'tiny/gpt2/model.safetensors')).size);
  assert.equal(JSON.parse(readFileSync(join(folder, 'tiny/gpt2/dikkat.json')))['model.safetensors'][0], size);
  const chances = async (models) =>
    JSON.parse((await dikkat(['run', '#lab=gpt&model=tiny/gpt2'], { DIKKAT_MODELS: models })).stdout).values
      .next_probabilities;
  const [half, whole] = [await chances(folder), await chances(root)];
  half.forEach((chance, i) => assert.ok(chance !== whole[i] && Math.abs(chance - whole[i]) < 1e-3));
});

test('a model is found in the cache of Hugging Face’s own tools', async (context) => {
  const { home, run } = await setUp(context);
  const repository = join(home, '.cache/huggingface/hub/models--some--name');
  cpSync(join(root, 'tiny/llama'), join(repository, 'snapshots/abc'), { recursive: true });
  cpSync(join(root, 'tiny/llama/config.json'), join(repository, 'refs/main'));
  writeFileSync(join(repository, 'refs/main'), 'abc');
  assert.equal(JSON.parse((await run('run', '#lab=gpt&model=some/name')).stdout).values.architecture, 'llama');
});
