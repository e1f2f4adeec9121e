// Has the core read and mark files, a slice at a time.
import { nextTask } from '../tasks.js';

/** One byte past a scene's limit, so that the core refuses a larger file by name. */
const MOST_BYTES = 2 ** 24 + 1;
const FILES_AT_ONCE = 50;
const SLICE_MS = 25;

/** @typedef {{ name: string, text: string }} TextFile */

/** A folder cannot be read, and is then named as a damaged file is. @param {File[]} files @returns {Promise<TextFile[]>} */
export async function readTexts(files) {
  const read = [];
  for (let i = 0; i < files.length; i += FILES_AT_ONCE) {
    const some = files.slice(i, i + FILES_AT_ONCE).map(async (file) => ({
      name: file.name,
      text: await file
        .slice(0, MOST_BYTES)
        .text()
        .catch(() => ''),
    }));
    read.push(...(await Promise.all(some)));
  }
  return read;
}

/** The core holds one marking, so a later one ends the one before. */
let latest = 0;

/**
 * @param {Page} page @param {string} homework its scene's JSON @param {TextFile[]} files
 * @param {(progress: MarkingProgress) => boolean} goOn is told after each slice, and may stop the work
 * @returns {Promise<boolean>} whether it came to its end
 */
export async function mark({ core, packs }, homework, files, goOn) {
  const own = ++latest;
  /** @param {MarkingProgress} progress */
  const pause = async (progress) => goOn(progress) && (await nextTask(), own === latest);
  core.call('homework-marking', homework);
  let sliceBegun = performance.now();
  for (const { name, text } of files) {
    core.call('homework-add', `${name.replaceAll('\n', ' ')}\n${text}`);
    if (performance.now() - sliceBegun < SLICE_MS) continue;
    if (!(await pause({ share: 0 }))) return false;
    sliceBegun = performance.now();
  }
  await packs.bring(JSON.parse(core.call('homework-packs')));
  while (own === latest) {
    /** @type {MarkingProgress} */
    const progress = JSON.parse(core.call('homework-mark'));
    if (progress.done) return true;
    if (!(await pause(progress))) break;
  }
  return false;
}
