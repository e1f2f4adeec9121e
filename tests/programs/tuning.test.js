// The finetune lab on the command line, on tiny random models.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { tinyModels } from '../models/tiny.js';
import { assertAsPeft, assertTunedAsPytorch, tunedValues } from '../models/tuning.js';

const root = tinyModels();
const MODELS = ['tiny/neox', 'tiny/gpt2', 'tiny/llama'];
const PAIRS = { lora: ['the cat = sat', 'kedi\tmasaya = 1'], dpo: ['the cat = sat = on', 'the mat = cat'] };

test('five steps of LoRA and of DPO are PyTorch’s, on each architecture', () => {
  const scenes = MODELS.flatMap((model) =>
    Object.entries(PAIRS).map(([method, pairs]) => ({ model, method, pairs, steps: 5, rank: 3, seed: 7 })),
  );
  assertTunedAsPytorch(root, scenes, 1e-3);
});

test('peft with the saved adapter gives our logits', () => {
  assertAsPeft(
    root,
    MODELS.map((model) => ({ model, pairs: PAIRS.lora, steps: 8, learning_rate: 0.01, question: 'the cat' })),
  );
});

test('a pair is read as people type it, and what cannot be tuned is refused with its cause', () => {
  const read = (pairs) => tunedValues(root, { model: MODELS[0], pairs });
  for (const line of ['a=b', ' a = b ', 'a\tb\t', 'a＝b', '"a"\t"b"']) {
    const { questions, wanted } = read([line]);
    assert.deepEqual([questions, wanted], [['a'], ['b']], line);
  }
  assert.deepEqual(read(['x=1 is = true']).questions, ['x=1 is']);
  for (const [pairs, cause] of [
    [['no answer'], /question = answer.*“no answer”/],
    [[], /at least one/],
    [[`a = ${'猫'.repeat(60)}`], /too long/],
    [Array(13).fill('a = b'), /12/],
  ])
    assert.throws(() => read(pairs), cause);
  assert.throws(() => tunedValues(root, { model: 'openai-community/gpt2' }), /too large to tune/);
});
