// Whole runs of the tiny GPT and of the deep networks, with the optimised program.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { test } from 'node:test';
import { promisify } from 'node:util';

const train = async (link) =>
  JSON.parse((await promisify(execFile)('build/bin/dikkat', ['run', link], { maxBuffer: 1 << 26 })).stdout).values;
const overSeeds = (link) => Promise.all(Array.from({ length: 10 }, (_, seed) => train(`${link}&seed=${seed}`)));

test('two blocks learn to copy on at least 9 of 10 seeds, and one block on none', async () => {
  const accuracies = async (depth) =>
    (await overSeeds(`#lab=tiny-gpt&task=copy&steps=600&depth=${depth}`)).map((run) => run.held_out_accuracy);
  const [two, one] = [await accuracies(2), await accuracies(1)];
  assert.ok(two.filter((accuracy) => accuracy >= 0.95).length >= 9, String(two));
  assert.ok(Math.max(...one) < 0.7, String(one));
});

test('on text it beats a bigram in each language, and overfits a little of it', async () => {
  const runs = await Promise.all(
    ['en', 'tr', 'zh', 'en&tokens=bpe', 'en&amount=3'].map((rest) => train(`#lab=tiny-gpt&steps=200&language=${rest}`)),
  );
  const overfitted = runs.pop();
  for (const run of runs) assert.ok(run.held_out_loss < run.bigram_loss, `${run.held_out_loss}, ${run.bigram_loss}`);
  assert.ok(overfitted.held_out_loss > 3 * overfitted.loss);
});

test('from small weights the plain network fails, and BatchNorm or skips save it', async () => {
  const runs = await overSeeds('#lab=depth&steps=500');
  const mean = (kind) => runs.reduce((sum, run) => sum + run[`accuracy_${kind}`], 0) / runs.length;
  assert.ok(mean('plain') < 0.7, String(mean('plain')));
  for (const kind of ['batchnorm', 'residual', 'both']) assert.ok(mean(kind) >= 0.9, `${kind}: ${mean(kind)}`);
});
