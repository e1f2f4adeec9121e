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
    [['run', 'tests'], /tests.*directory/],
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

test('--help and --version work, and a window without a display says why', () => {
  assert.match(dikkat(['--help']).stdout, /run/);
  assert.match(dikkat(['--version']).stdout, /^dikkat \d+\.\d+\.\d+/);
  assert.match(dikkat([]).stderr, /Cannot open a window/);
});
