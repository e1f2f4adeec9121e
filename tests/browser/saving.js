// Files that a dialog saves.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after } from 'node:test';

const scratch = await mkdtemp(join(tmpdir(), 'dikkat '));
after(() => rm(scratch, { recursive: true }));

/** Presses a button of the dialog in `frame`, and returns the saved file's path. */
export async function save({ page }, kind, frame = page) {
  const downloading = page.waitForEvent('download');
  await frame.click(`dialog [data-path=${kind}]`);
  const download = await downloading;
  const path = join(scratch, download.suggestedFilename());
  await download.saveAs(path);
  return path;
}
