import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { fromBase85, toBase85 } from '../../web/base85.js';

test('bytes of any length come back from base85, whose digits are those that the build writes', () => {
  const every = Array.from({ length: 1024 }, (_, i) => (i * 37 + (i >> 8)) % 256);
  for (const numbers of [[], [0], [255], [255, 255], [255, 255, 255], [255, 255, 255, 255], [1, 2, 3, 4, 5], every]) {
    const bytes = Uint8Array.from(numbers);
    assert.deepEqual(fromBase85(toBase85(bytes)), bytes);
    assert.doesNotMatch(toBase85(bytes), /[<>&"'\\/$`]/);
  }
  const script = 'import embed, sys; print(embed.base85(sys.stdin.buffer.read()), end="")';
  const input = Uint8Array.from(every.slice(1));
  assert.equal(
    toBase85(input),
    execFileSync('python3', ['-B', '-c', script], { cwd: 'cmake', input, encoding: 'utf8' }),
  );
});
