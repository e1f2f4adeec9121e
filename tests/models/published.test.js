// The published models themselves, natively and in the page. `./dev test models` runs this.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { assertClose } from '../browser/harness.js';
import { assertAsTransformers, assertSame, runScripts, withTransformers } from '../programs/scripts.js';
import { assertAsAutograd } from './contributions.js';
import { hubTests, makeGarbage } from './page.js';
import {
  BERT,
  DETR,
  DISTILBERT,
  DISTILGPT2,
  fetched,
  FLAN_T5,
  GPT2,
  MINILM,
  MULTILINGUAL,
  NAME_FINDER,
  PYTHIA_14M,
  PYTHIA_70M,
  ROBERTA,
  ROOT,
  SMOLLM,
  SMOLLM_BASE,
  T5,
} from './published.js';
import { BROWSER_NAMES, siteIn } from './threads.js';
import { tinyModels } from './tiny.js';
import { assertAsTokenizers } from './tokenizers.js';
import { assertAsPeft, assertTunedAsPytorch, scriptOf, tunedValues } from './tuning.js';

const TOKENIZERS = [GPT2, SMOLLM, PYTHIA_14M, T5, MINILM, BERT, FLAN_T5, ROBERTA, MULTILINGUAL];
const SCENES = [
  { model: GPT2, layer: 10 },
  { model: GPT2, prompt: 'Kedi masaya çıktı. 猫在桌子上 🙂\n', layer: 12, ablate: ['1.1', '10.7'], generate: 4 },
  { model: GPT2, prompt: 'One fish, two fish, red fish, blue fish. '.repeat(22), layer: 6 },
  { model: DISTILGPT2, prompt: 'The cat sat on the', layer: 6, generate: 8, temperature: 0.8, top_p: 0.9 },
  { model: SMOLLM, prompt: '<|im_start|>user\nWhat is 12 × 12?<|im_end|>\n', layer: 30, ablate: ['7.9'], generate: 6 },
  { model: SMOLLM, prompt: '<|im_start|>user\nSay hi.<|im_end|>\n<|im_start|>assistant\n', generate: 40 },
  {
    model: SMOLLM,
    chat: true,
    system: 'Be brief.↵{role}',
    turns: ['Hi', 'Hello!↵{content}'],
    prompt: 'Kedi ne?',
    generate: 3,
  },
  { model: PYTHIA_70M, prompt: 'The cat sat on the', layer: 2, generate: 4, edits: ['key.2.3.2.5=4'] },
];
const READINGS = [
  {
    model: T5,
    text: 'translate English to French: My sister keeps three bees in a jar.',
    kind: 'cross',
    layer: 4,
    head: 3,
  },
  {
    model: T5,
    text: 'translate English to German: Where is 猫?',
    kind: 'decoder',
    layer: 6,
    ablate: ['2.1', 'cross.5.7'],
  },
  { model: BERT, text: "She [MASK] the café's door, and [MASK] it again.", layer: 12, head: 12, ablate: ['3.3'] },
  { model: BERT, text: 'Is it late? [SEP] It is noon.', layer: 2, head: 1 },
  { model: MINILM, text: 'One fish, two fish, red fish, blue fish. '.repeat(9), layer: 6, head: 2 },
];
const DETECTIONS = [
  { model: DETR, sample: 'cat', size: 200, layer: 3 },
  { model: DETR, sample: 'astronaut', size: 333, threshold: 0.5, query: 4, place: 9 },
];
for (const model of [DETR, DISTILBERT, DISTILGPT2, NAME_FINDER, PYTHIA_70M, SMOLLM_BASE, ...TOKENIZERS]) fetched(model);

// Dikkat does not fetch this file of a listed model, but transformers reads the chat template and the kind of tokenizer from it.
for (const model of [SMOLLM, MULTILINGUAL])
  execFileSync(process.env.DIKKAT_PYTHON, [
    '-c',
    'import sys; from huggingface_hub import hf_hub_download as get; get(sys.argv[1], "tokenizer_config.json", local_dir=sys.argv[2])',
    model,
    join(ROOT, model),
  ]);

test('each tokenizer cuts 4,000 mixed texts as Hugging Face’s does', async () => {
  const files = TOKENIZERS.map((model) => join(ROOT, model, 'tokenizer.json'));
  const { texts, ids } = await assertAsTokenizers(files, 4000);
  TOKENIZERS.forEach((model, i) => {
    const input = JSON.stringify({ format: 1, lab: 'tokens', params: { model, text: texts[1] } });
    assert.deepEqual(
      JSON.parse(execFileSync('build/bin/dikkat', ['run', '-'], { input, env: { DIKKAT_MODELS: ROOT } })).values.ids,
      ids[i][1],
    );
  });
});

test('Pythia-14m is tuned as PyTorch tunes it, and peft loads the adapter', () => {
  // Its scores reach tens of thousands, so float32 rounds its gradients more than the tiny models'.
  // With seed 0, two tokens of the answer after DPO score within 0.0001 of each other, so rounding picks between them.
  assertTunedAsPytorch(ROOT, [{ steps: 5 }, { method: 'dpo', steps: 5, seed: 1 }], 0.01);
  assertAsPeft(ROOT, [{ model: PYTHIA_14M, steps: 30, question: 'Who wrote Hamlet?' }]);
});

test('with the defaults, four pairs are learned in 30 steps on at least 9 of 10 seeds', (context) => {
  const learned = Array.from({ length: 10 }, (_, seed) => tunedValues(ROOT, { steps: 30, seed })).filter(
    ({ answers, wanted }) => answers.length === 4 && String(answers) === String(wanted),
  );
  context.diagnostic(`${learned.length} of 10`);
  assert.ok(learned.length >= 9);
});

test('the usual system message, and the models side by side, are transformers’', () => {
  const scenes = [{ topic: 'chat' }, { topic: 'size' }, { topic: 'cost', length: 5000 }];
  const names = [
    ['document_ids', 'continued', 'untuned_answer', 'tuned_answer'],
    ['small_chances', 'medium_chances', 'large_chances'],
    ['costs'],
  ];
  const scripts = scenes.map(
    (scene, i) => scriptOf(ROOT, scene) + names[i].map((name) => `\nprint("${name}", ${name})`).join(''),
  );
  runScripts(scripts, ROOT).forEach(({ values }, i) => {
    const got = tunedValues(ROOT, scenes[i]);
    for (const name of names[i]) assertSame(got[name], values[name], name);
  });
});

test('the recordings are what the models give', () => {
  execFileSync('build/native/recorder/record', ['--check'], { env: { DIKKAT_MODELS: ROOT }, stdio: 'pipe' });
});

test('moved, matters and the lens of BERT, MiniLM and T5 are what autograd gives', () => {
  const changes = { edits: ['embedding.2.7=0.5', 'query.2.3.4.2=2'], cut: ['0.0.3.2'], ablate: ['3.2'] };
  const inDecoder = { edits: ['embedding.decoder.2.5=30', 'key.cross.2.2.4.1=2'], cut: ['decoder.0.0.3.1'] };
  const translation = {
    model: T5,
    text: 'translate English to German: The cat is on the table.',
    position: 2,
    generate: 3,
  };
  return assertAsAutograd(
    [
      { model: BERT, text: 'The capital of France is [MASK].', position: 6, ...changes },
      { model: MINILM, text: 'The cat sat down.', position: 0, ...changes },
      translation,
      { ...translation, ...inDecoder },
    ],
    ROOT,
  );
});

const inPage = hubTests(ROOT);

inPage('each model gives what transformers gives, natively and in the page', async ({ learner, modelPanel }) => {
  const scenes = Object.entries({ gpt: SCENES, model: READINGS, detr: DETECTIONS }).flatMap(([lab, list]) =>
    withTransformers(list, ROOT, lab),
  );
  for (const scene of scenes) assertAsTransformers(scene.native, scene);
  await learner.open('#lab=gpt');
  for (const [model, its] of Map.groupBy(scenes, ({ params }) => params.model)) {
    await modelPanel.get(its[0].lab === 'gpt' ? { model, prompt: 'Mine' } : its[0].params, its[0].lab);
    for (const scene of its) {
      await learner.load(scene.lab, scene.params, { interface: 'canvas' });
      const values = await learner.values();
      assert.equal(values.source, 'live');
      assertAsTransformers(values, scene);
    }
  }
  assertClose(scenes[0].native.next_probabilities[0], 0.446);
});

/** contributions.py computes these again. */
const PICTURE_CASES = readFileSync('tests/models/cases/picture.jsonl', 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

/** The case's values that are missed, each with its name and the largest error. */
function missesIn(got, { name, values, tolerance }) {
  return Object.entries(values).flatMap(([value, numbers]) => {
    const [ours, theirs] = [got[value], numbers].map((nested) => nested.flat(Infinity));
    assert.equal(ours.length, theirs.length, `${name}: ${value}`);
    const errors = theirs.map((want, i) => Math.abs(ours[i] - want));
    const close = errors.every((error, i) => error <= tolerance.absolute + tolerance.relative * Math.abs(theirs[i]));
    return close ? [] : [{ what: `${name}: ${value}`, error: Math.max(...errors) }];
  });
}

// Scores in Pythia-14m's last layer reach −26,078, where float32 has steps of 0.002. This case allows 0.0005, and
// its own weights are 0.0009 from those of float64, so it is met only by rounding just as PyTorch does.
const ROUNDED_APART = 'GPT-NeoX, a head off: weights';
const isUnexplained = ({ what, error }) => what !== ROUNDED_APART || !(error < 0.005);
const pictureMisses = [];

inPage('the picture’s cases, natively and in the page', async ({ learner, modelPanel }) => {
  await learner.open('#lab=gpt');
  for (const [model, cases] of Map.groupBy(PICTURE_CASES, ({ scene }) => scene.params.model)) {
    await modelPanel.get({ model, prompt: 'Mine' });
    for (const one of cases) {
      const options = { input: JSON.stringify(one.scene), env: { DIKKAT_MODELS: ROOT }, maxBuffer: 1 << 28 };
      const native = JSON.parse(execFileSync('build/bin/dikkat', ['run', '-'], options)).values;
      await learner.load('gpt', one.scene.params, { interface: 'canvas' });
      pictureMisses.push(...missesIn(native, one), ...missesIn(await learner.values(), one));
    }
  }
  assert.deepEqual(pictureMisses.filter(isUnexplained), []);
});

for (const browser of BROWSER_NAMES) {
  test(`the picture’s cases in ${browser}, on one thread and on two`, async (t) => {
    const run = await siteIn(t, browser, ROOT);
    const scenes = PICTURE_CASES.map(({ scene }) => scene);
    const alone = await run(scenes, { cores: 2, isolated: false });
    const shared = await run(scenes, { cores: 2, isolated: true });
    assert.deepEqual([alone.threads, shared.threads], [1, 2]);
    for (const [i, one] of PICTURE_CASES.entries()) {
      for (const name of Object.keys(one.values)) assert.deepEqual(shared.values[i][name], alone.values[i][name], name);
      assert.deepEqual(missesIn(shared.values[i], one).filter(isUnexplained), []);
    }
  });
}

test(`${ROUNDED_APART}, to the case’s own tolerance`, { todo: 'it is finer than float32' }, () => {
  assert.deepEqual(pictureMisses, []);
});

inPage(
  'GPT-2 loads from the browser’s store 20 times of 20, while the Worker collects garbage',
  async ({ learner, page, hub, modelPanel }) => {
    await learner.open('#lab=attention&interface=text');
    await modelPanel.get({ model: GPT2, prompt: 'Mine' });
    hub.status = 500;
    await makeGarbage(page);
    for (let visit = 0; visit < 20; visit++) {
      await learner.open('#lab=attention&interface=text');
      await learner.load('gpt', { model: GPT2 }, { interface: 'text' });
      const { source, next_probabilities: chances } = await learner.values();
      assert.equal(source, 'live');
      assertClose(chances[0], 0.446);
    }
  },
);

test('published variants of BERT and T5 give what transformers gives', () => {
  const readings = [
    { model: FLAN_T5, text: 'Translate to German: Good morning.', kind: 'cross', layer: 4, head: 2 },
    { model: DISTILBERT, text: 'The cat [MASK] down.', layer: 3, head: 5 },
    { model: ROBERTA, text: 'The cat sat down.', layer: 3, head: 5 },
    { model: ROBERTA, text: 'The capital of France is <mask>.', layer: 12, ablate: ['3.5'] },
    { model: NAME_FINDER, text: 'Ankara is in Turkey.', layer: 8, head: 2 },
    { model: MULTILINGUAL, text: 'Işığı gördüm. 猫在桌子上。', layer: 9, head: 4 },
  ];
  for (const scene of withTransformers(readings, ROOT, 'model')) assertAsTransformers(scene.native, scene);
});

test('a phone’s photograph gives the objects that transformers finds with its own image processor', () => {
  const photograph = join(tinyModels(), 'phone.jpg');
  const script = `
from PIL import Image
from transformers import DetrForObjectDetection, DetrImageProcessor
processor, net = DetrImageProcessor(), DetrForObjectDetection.from_pretrained("${DETR}")
found = processor.post_process_object_detection(net(**processor(Image.open(${JSON.stringify(photograph)}), return_tensors="pt")), 0.8)[0]
scores, labels = found["scores"], [net.config.id2label[int(label)] for label in found["labels"]]
print("scores", scores, "labels", labels)`;
  const [{ values: want }] = runScripts([script], ROOT);
  const { values } = JSON.parse(
    execFileSync('build/bin/dikkat', ['run', '#lab=detr&size=800', '--set', `image=@${photograph}`], {
      env: { DIKKAT_MODELS: ROOT },
      maxBuffer: 1 << 28,
    }),
  );
  assert.ok(want.labels.includes('cup'));
  assert.deepEqual(values.labels, want.labels);
  want.scores.forEach((score, i) => assertClose(values.scores[i], score, 0.01));
});

test('the embeddings and words labs print the same numbers from their scripts', () => {
  for (const [lab, params, names] of [
    ['embeddings', { source: 'model', language: 'en', word: 'river' }, ['analogy_scores', 'answer', 'likeness']],
    [
      'embeddings',
      { source: 'model', language: 'en', sentences: ['The bankroll was at the bank.', 'We sat by the bank.'] },
      ['likeness'],
    ],
    ['words', { language: 'en', model: MINILM, search: 'a ruler and his troops' }, ['meaning_scores']],
  ]) {
    const dikkat = (...args) =>
      execFileSync('build/bin/dikkat', args, {
        input: JSON.stringify({ format: 1, lab, params }),
        encoding: 'utf8',
        env: { DIKKAT_MODELS: ROOT },
        maxBuffer: 1 << 28,
      });
    const { values } = JSON.parse(dikkat('run', '-'));
    const [theirs] = runScripts([dikkat('export', '-', '--as', 'pytorch')], ROOT);
    for (const name of names) assertSame(values[name], theirs.values[name], name);
  }
});
