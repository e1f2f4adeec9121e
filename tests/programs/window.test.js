// The desktop window, on a virtual X server.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';

/** How many pixels of the screen have exactly this colour. */
function pixelsOf(env, color) {
  const dump = execFileSync('xwd', ['-root', '-silent'], { env, maxBuffer: 1 << 26 });
  const start = dump.readUInt32BE(0) + 12 * dump.readUInt32BE(76);
  let count = 0;
  for (let at = start; at + 4 <= dump.length; at += 4) count += Number(dump.readUIntLE(at, 3) === color);
  return count;
}

async function eventually(what, holds) {
  for (let attempt = 0; attempt < 240; attempt++) {
    if (holds()) return;
    await setTimeout(250);
  }
  assert.fail(what);
}

test('the window draws a lab and answers the mouse', async (t) => {
  const server = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1366x800x24', '-nolisten', 'tcp']);
  t.after(() => server.kill());
  const env = { ...process.env, DISPLAY: `:${String(await once(server.stdout, 'data')).trim()}` };
  const program = spawn('build/bin/dikkat', ['#lab=self-attention&theme=light&lang=en'], { env, stdio: 'inherit' });
  t.after(() => program.kill());

  const FULL_WEIGHT = 0x4a2fc0;
  const DARK_CARD = 0x191c27;
  await eventually('no cell with a weight of 1 was drawn', () => pixelsOf(env, FULL_WEIGHT) > 800);
  assert.ok(pixelsOf(env, DARK_CARD) < 100);
  execFileSync('xdotool', ['mousemove', '1252', '26', 'sleep', '0.2', 'click', '1'], { env });
  await eventually('the theme button did nothing', () => pixelsOf(env, DARK_CARD) > 100_000);
});
