// Files that a dialog saves.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after } from 'node:test';

const scratch = await mkdtemp(join(tmpdir(), 'dikkat '));
after(() => rm(scratch, { recursive: true }));

/** Returns the path of the file that `press` saves. */
export async function saveBy(page, press) {
  const downloading = page.waitForEvent('download');
  await press();
  const download = await downloading;
  const path = join(scratch, download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

/** The same for a button of the dialog in `frame`. */
export const save = ({ page }, kind, frame = page) => saveBy(page, () => frame.click(`dialog [data-path=${kind}]`));
