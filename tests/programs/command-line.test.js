import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';

const dikkat = (args, input) => spawnSync('build/bin/dikkat', args, { input, encoding: 'utf8', env: {} });
const values = (args, input) => JSON.parse(dikkat(args, input).stdout).values;

test('a scene can be standard input, a link or settings, with no display', () => {
  const { weights } = values(['run', '-'], '{"format": 1, "lab": "attention", "params": {"query": [0, 0, 2]}}');
  assert.ok(weights[2] > 0.8);
  assert.deepEqual(values(['run', 'https://example.org/#lab=attention&query=0,0,2']).weights, weights);
  assert.deepEqual(values(['run', '--set', 'query=[0, 0, 2]', '#lab=attention']).weights, weights);
  assert.deepEqual(values(['run', '#lab=attention', '--set', 'query=@-'], '0 0 2\n').weights, weights);
});

test('a refusal goes to standard error with status 2', () => {
  for (const [args, cause] of [
    [['run', 'missing.json'], /missing\.json.*No such file/],
    [['run', 'tests'], /config\.json is not among the files/],
    [['run', '/dev/zero'], /16 MB/],
    [['run', '#lab=signal', '--set', 'layers=0'], /layers must be/],
    [['run', '#lab=signal', '--set', 'layers'], /NAME=VALUE/],
    [['run'], /scene/],
  ]) {
    const { status, stdout, stderr } = dikkat(args);
    assert.deepEqual([status, stdout], [2, '']);
    assert.match(stderr, cause);
  }
});

test('what was taken from a file is told on standard error, and flags overrule it', () => {
  const read = (input, ...flags) => {
    const { stdout, stderr } = dikkat(['run', '#lab=self-attention', '--set', 'embeddings=@-', ...flags], input);
    return [stdout && JSON.parse(stdout).values.embeddings, stderr];
  };
  const table = 'word,0,1\nay,0.5,1\nsu,2,3\nTotal,2.5,4\n';
  assert.deepEqual(read(table), [
    [
      [0.5, 1],
      [2, 3],
    ],
    'Read -: 2 words × 2 numbers; line 1 was a header (“word 0 1”); line 4 (“Total 2.5 4”) was left out as a total.\n',
  ]);
  assert.equal(read(table, '--header', 'no', '--total', 'no')[0].length, 4);
  assert.deepEqual(read('7,1\n9,2', '--words-column', '1')[0], [[1], [2]]);
  const turkish = Buffer.from('da\xf0;1.500\r\n', 'latin1');
  assert.match(read(turkish)[1], /Line 1 .*--encoding/);
  assert.deepEqual(read(turkish, '--encoding', 'windows-1254', '--decimal', 'comma')[0], [[1500]]);
});

test('--help and --version work, and a window without a display says why', () => {
  assert.match(dikkat(['--help']).stdout, /run/);
  assert.match(dikkat(['--version']).stdout, /^dikkat \d+\.\d+\.\d+/);
  assert.match(dikkat([]).stderr, /Cannot open a window/);
});
