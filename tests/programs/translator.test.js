// Whole training runs, with the optimised program.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';

function train(params) {
  const input = JSON.stringify({ format: 1, lab: 'translator', params });
  return JSON.parse(execFileSync('build/bin/dikkat', ['run', '-'], { input })).values;
}

test('400 steps translate and align for at least 9 of seeds 0 to 9, and 0 steps do not', () => {
  const runs = Array.from({ length: 10 }, (_, seed) => train({ seed, steps: 400 }));
  const good = runs.filter((run) => run.held_out_accuracy >= 0.98 && run.alignment_accuracy >= 0.9);
  assert.ok(good.length >= 9, JSON.stringify(runs.map((run) => [run.held_out_accuracy, run.alignment_accuracy])));
  assert.deepEqual(good[0].translation, ['the', 'cat', 'climbed', 'the', 'table']);
  assert.equal(train({}).held_out_accuracy, 0);
});

test('Chinese is learned too', () => {
  assert.ok(train({ task: 'chinese', steps: 400 }).held_out_accuracy >= 0.98);
});

test('without the causal mask the loss falls and decoding fails', () => {
  const { loss, held_out_accuracy: accuracy } = train({ causal: false, steps: 400 });
  assert.ok(loss < 0.1 && accuracy < 0.8, `${loss}, ${accuracy}`);
});

test('without positions, two orders of the same words get one translation', () => {
  const [first, second] = ['büyük kedi masaya çıktı', 'kedi büyük masaya çıktı'].map((source) =>
    train({ positions: false, steps: 400, source }),
  );
  assert.deepEqual(first.translation, second.translation);
  assert.notDeepEqual(first.reference, second.reference);
});

test('the RNN learns, and is measured on the same lengths', () => {
  const values = train({ rnn: true, steps: 400 });
  assert.ok(values.rnn_loss < values.rnn_loss_curve[0] / 4);
  assert.equal(values.rnn_accuracy_by_length.length, values.accuracy_by_length.length);
});

test('as the lesson says, the RNN cannot copy twelve letters, and the Transformer can', () => {
  const values = train({ task: 'copy', rnn: true, steps: 800 });
  assert.ok(
    values.rnn_accuracy_by_length[0] > 0.7 && values.rnn_accuracy_by_length[9] < 0.1,
    String(values.rnn_accuracy_by_length),
  );
  assert.ok(values.accuracy_by_length[9] > 0.8, String(values.accuracy_by_length));
});

test('the largest batches train within 300 MB', () => {
  // 32 words to a sentence, or one fewer, so that batches are padded and masked.
  const sentence = (i, words) => Array.from({ length: 32 - (i % 2) }, (_, j) => `w${(i * 32 + j) % words}`).join(' ');
  const pairs = (words) =>
    Array.from({ length: 200 }, (_, i) => `s${i} ${sentence(i, 50).replace(/^\S+ /, '')}\t${sentence(i, words)}`);
  for (const params of [
    { pairs: pairs(18), width: 10, heads: 10, depth: 6 },
    { pairs: pairs(6000), width: 2, rnn: true },
  ]) {
    const input = JSON.stringify({ format: 1, lab: 'translator', params: { ...params, batch: 256, steps: 1 } });
    const output = execFileSync('sh', ['-c', 'ulimit -d 300000 && exec build/bin/dikkat run -'], {
      input,
      maxBuffer: 1 << 26,
    });
    assert.ok(JSON.parse(output).values.loss > 0);
  }
});
