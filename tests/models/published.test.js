// The published models themselves, natively and in the page. `./dev test models` runs this.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { assertClose, browserTests } from '../browser/harness.js';
import { assertAsTransformers, withTransformers } from '../programs/scripts.js';
import { ask, startEngine, TOKENS } from './engine.js';
import { standInHub, useHub } from './hub.js';
import { DISTILGPT2, fetched, GPT2, ROOT, SMOLLM } from './published.js';
import { Shelf } from './shelf.js';

const TOKENIZERS = [GPT2, SMOLLM, 'google-t5/t5-small', 'sentence-transformers/all-MiniLM-L6-v2', 'google-bert/bert-base-uncased'];
const SCENES = [
  { model: GPT2, layer: 10 },
  { model: GPT2, prompt: 'Kedi masaya çıktı. 猫在桌子上 🙂\n', layer: 12, ablate: ['1.1', '10.7'], generate: 4 },
  { model: GPT2, prompt: 'One fish, two fish, red fish, blue fish. '.repeat(22), layer: 6 },
  { model: DISTILGPT2, prompt: 'The cat sat on the', layer: 6, generate: 8, temperature: 0.8, top_p: 0.9 },
  { model: SMOLLM, prompt: '<|im_start|>user\nWhat is 12 × 12?<|im_end|>\n', layer: 30, ablate: ['7.9'], generate: 6 },
];
for (const model of [DISTILGPT2, ...TOKENIZERS]) fetched(model);

test('each tokenizer cuts 4,000 mixed texts as Hugging Face’s does', async () => {
  const files = TOKENIZERS.map((model) => join(ROOT, model, 'tokenizer.json'));
  const { texts, ids } = JSON.parse(execFileSync(process.env.DIKKAT_PYTHON, ['-B', 'tests/models/mixed_texts.py', '4000', ...files], { maxBuffer: 1 << 28 }));
  const engine = await startEngine();
  TOKENIZERS.forEach((model, i) => {
    engine.call('tokenizer', model, readFileSync(files[i]));
    const wrong = texts.filter((text, j) => ask(engine, TOKENS, model, text)('ids').join() !== ids[i][j].join());
    assert.deepEqual(wrong.sort((a, b) => a.length - b.length).slice(0, 5), [], `${model}: ${wrong.length}`);
    const input = JSON.stringify({ format: 1, lab: 'tokens', params: { model, text: texts[1] } });
    assert.deepEqual(JSON.parse(execFileSync('build/bin/dikkat', ['run', '-'], { input, env: { DIKKAT_MODELS: ROOT } })).values.ids, ids[i][1]);
  });
});

test('the recordings are what the models give', () => {
  execFileSync('build/native/recorder/record', ['--check'], { env: { DIKKAT_MODELS: ROOT }, stdio: 'pipe' });
});

browserTests()('each model gives what transformers gives, natively and in the page', async (learner, page) => {
  const scenes = withTransformers(SCENES, ROOT);
  for (const scene of scenes) assertAsTransformers(scene.native, scene);
  const hub = await standInHub(ROOT);
  try {
    await useHub(page, hub);
    await learner.open('#lab=gpt');
    const shelf = new Shelf(learner);
    for (const model of [GPT2, DISTILGPT2, SMOLLM]) {
      await shelf.get({ model, prompt: 'Mine' });
      for (const scene of scenes.filter(({ params }) => params.model === model)) {
        await learner.load('gpt', scene.params, { interface: 'canvas' });
        const values = await learner.values();
        assert.equal(values.source, 'live');
        assertAsTransformers(values, scene);
      }
    }
    assertClose(scenes[0].native.next_probabilities[0], 0.446);
  } finally {
    hub.close();
  }
}, { expected: /^http:\/\/127\.0\.0\.1|404/ });
