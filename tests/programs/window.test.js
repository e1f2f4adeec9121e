// The desktop window, on a virtual X server.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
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

/** Opens the window in `folder`, whose programs come first on its path, and waits for its first picture. */
async function openWindow(t, folder = '.') {
  const server = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1366x800x24', '-nolisten', 'tcp']);
  t.after(() => server.kill());
  const env = { ...process.env, DISPLAY: `:${String(await once(server.stdout, 'data')).trim()}` };
  const program = spawn(resolve('build/bin/dikkat'), ['#lab=self-attention&theme=light&lang=en'], {
    env: { ...env, PATH: `${resolve(folder)}:${env.PATH}` },
    cwd: folder,
    stdio: 'inherit',
  });
  t.after(() => program.kill());

  const FULL_WEIGHT = 0x4a2fc0;
  await eventually('no cell with a weight of 1 was drawn', () => pixelsOf(env, FULL_WEIGHT) > 800);
  return env;
}

test('the window draws a lab and answers the mouse', async (t) => {
  const env = await openWindow(t);
  const DARK_CARD = 0x191c27;
  assert.ok(pixelsOf(env, DARK_CARD) < 100);
  execFileSync('xdotool', ['mousemove', '1173', '26', 'sleep', '0.2', 'click', '1'], { env });
  await eventually('the theme button did nothing', () => pixelsOf(env, DARK_CARD) > 100_000);
});

test('a file dialog that fails is not taken for Cancel', async (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'dikkat-'));
  t.after(() => rmSync(folder, { recursive: true }));
  const cancelThenFail = `#!/bin/sh
if [ -e cancelled ]; then echo 'This option is not available.' >&2; else echo 'Gtk-WARNING: no theme' >&2; touch cancelled; fi
exit 1`;
  writeFileSync(join(folder, 'zenity'), cancelThenFail, { mode: 0o755 });
  const env = await openWindow(t, folder);
  const click = (x, y) =>
    execFileSync('xdotool', ['mousemove', x, y, 'sleep', '0.3', 'click', '1', 'sleep', '0.3'], { env });
  const saveScene = () => {
    click('1251', '26');
    click('1220', '144');
  };
  saveScene();
  await eventually('the dialog was not asked for', () => existsSync(join(folder, 'cancelled')));
  await setTimeout(500);
  assert.deepEqual(readdirSync(folder).sort(), ['cancelled', 'zenity']);
  saveScene();
  await eventually('the scene was not saved', () => existsSync(join(folder, 'dikkat-self-attention.json')));
});
