// Files into the core, a piece at a time. The commands are those of web/native/transfers.cpp.
import { pictureSize, pixmapOf } from '../pictures.js';

const PIECE_BYTES = 1 << 20;
/** One more than a scene may have, so that the core refuses a larger one. */
const SCENE_BYTES = (16 << 20) + 1;

/** @typedef {{ file: number, lab?: string, target: string }} Step without a target, the file is a scene */
/** @typedef {{ label: string, steps: Step[] }} Route */
/** @typedef {Record<string, string>} ReadOptions an empty one leaves the choice to the reader */

/**
 * Runs a command on bytes that are copied into the core for it.
 * @param {Page['core']} core @param {string} command @param {Blob} blob @param {object} [more]
 */
async function send(core, command, blob, more) {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  return core.lend(bytes, (address) => core.call(command, JSON.stringify({ address, size: bytes.length, ...more })));
}

/**
 * Every way that the files fit, judged from the first `start` bytes of each.
 * @param {Page['core']} core @param {File[]} files @param {number} start @param {boolean} pasted
 * @returns {Promise<Route[]>}
 */
export async function routesOf(core, files, start, pasted) {
  const summaries = files.map(({ name, size }) => ({ file: name, bytes: size, start: Math.min(size, start) }));
  return JSON.parse(
    await send(core, 'routes', new Blob(files.map((file) => file.slice(0, start))), { files: summaries, pasted }),
  );
}

/** What the browser cannot decode stays as it is, and the core says why it is refused. @param {Page['core']} core @param {File} file */
async function decoded(core, file) {
  const size = await pictureSize(file);
  if (!size) return file;
  core.call('check-picture', JSON.stringify({ name: file.name, ...size }));
  return pixmapOf(file).then(
    (pixmap) => new File([pixmap], file.name),
    () => file,
  );
}

/**
 * `again` takes the place of the last import. `goOn` is told the progress, and stops the reading by returning false.
 * @param {Page['core']} core @param {File} file @param {Step} step
 * @param {{ options: ReadOptions, again: boolean, atSelection: boolean, goOn: (progress?: number) => boolean }} how
 * @returns {Promise<string>} what was taken; nothing for a scene
 */
export async function readFile(core, file, { lab, target }, { options, again, atSelection, goOn }) {
  if (!lab && !target) return send(core, 'open-scene', file.slice(0, SCENE_BYTES));
  const begin = () =>
    core.call('import-begin', JSON.stringify({ lab, target, file: file.name, bytes: file.size, options, again }));
  try {
    if (begin() === 'picture') {
      file = await decoded(core, file);
      begin();
    }
    // Waiting for each piece lets the page breathe between them.
    for (let start = 0; start < file.size && goOn(start > 0 ? start / file.size : undefined); start += PIECE_BYTES) {
      if (!(await send(core, 'import-feed', file.slice(start, start + PIECE_BYTES)))) break;
    }
    return goOn() ? core.call('import-end', JSON.stringify({ keep: true, atSelection })) : '';
  } finally {
    core.call('import-end', JSON.stringify({ keep: false }));
  }
}
