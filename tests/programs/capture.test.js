// tools/capture_attention.py on tiny models, with its files read by the model lab.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { after, before, test } from 'node:test';

const folder = mkdtempSync(join(tmpdir(), 'dikkat-'));
before(
  () =>
    void execFileSync(process.env.DIKKAT_PYTHON, ['-B', resolve('tests/programs/capture_tiny_models.py')], {
      cwd: folder,
      stdio: 'pipe',
    }),
);
after(() => rmSync(folder, { recursive: true }));

const answers = () => JSON.parse(readFileSync(join(folder, 'answers.json'), 'utf8'));
const read = (name, kind) =>
  JSON.parse(
    execFileSync('build/bin/dikkat', [
      'run',
      `#lab=model&kind=${kind}`,
      '--set',
      `capture=@${join(folder, name)}.safetensors`,
    ]),
  ).values;

test('a character that takes several tokens names each of them', () => {
  const { queries, shown_kind: kind } = read('gpt2', 'decoder');
  assert.deepEqual(queries, ['a', '_', '猫 1/3', '猫 2/3', '猫 3/3', '在 1/3', '在 2/3', '在 3/3']);
  assert.equal(kind, 'decoder');
});

test('M2M100 reads a given target as it does in training', () => {
  const { queries, keys, weights } = read('m2m', 'cross');
  assert.deepEqual(queries, ['</s>', '__tr__', 'kedi', 'uyuyor']);
  assert.deepEqual(keys, ['__en__', 'the', 'cat', 'sleeps', '</s>']);
  answers().cross.forEach((row, i) =>
    row.forEach((weight, j) => assert.ok(Math.abs(weights[i][j] - weight) < 2e-4, `${i}, ${j}`)),
  );
});

test('M2M100 writes in the language that it is asked for, and asks for one', () => {
  const { queries, keys } = read('written', 'cross');
  assert.deepEqual([keys[0], queries[1]], ['__tr__', '__de__']);
  assert.match(answers().without_language, /--target-language/);
});
