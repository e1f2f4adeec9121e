// The files of a model on the learner's own device.
import { CONFIG, SHARD_INDEX, TOKENIZER, WEIGHTS } from './names.js';

/** The one folder that a model has inside its own. */
const POOLING_FOLDER = '1_Pooling';
const TELLING_NAMES = [CONFIG, TOKENIZER, WEIGHTS, SHARD_INDEX, 'pytorch_model.bin', 'adapter_config.json'];

/** A browser saves a second download as "config (1).json". @param {File} file */
function plainName({ name }) {
  const plain = name.replace(/ ?\(\d+\)/, '');
  return TELLING_NAMES.includes(plain.toLowerCase()) ? plain.toLowerCase() : plain;
}

/** @param {OwnFiles} files */
export const isModel = (files) => TELLING_NAMES.some((name) => name in files);

/** Files that were chosen or dropped one by one, or chosen as a folder. @param {File[]} chosen */
export function ownFilesOf(chosen) {
  /** @type {OwnFiles} */
  const files = {};
  for (const file of chosen)
    files[[...file.webkitRelativePath.split('/').slice(1, -1), plainName(file)].join('/')] = file;
  return { folder: chosen[0]?.webkitRelativePath.split('/')[0] ?? '', files };
}

/** Of a folder that was dropped. Other folders in it, such as checkpoints, are left alone. @param {FileSystemDirectoryEntry} folder @returns {Promise<OwnFiles>} */
export async function filesIn(folder) {
  const reader = folder.createReader();
  /** @type {OwnFiles} */
  const files = {};
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const entries = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return files;
    for (const entry of entries) {
      if (entry.isFile) {
        /** @type {File} */
        const file = await new Promise((resolve, reject) =>
          /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
        );
        files[plainName(file)] = file;
      } else if (entry.name === POOLING_FOLDER) {
        for (const [name, file] of Object.entries(await filesIn(/** @type {FileSystemDirectoryEntry} */ (entry))))
          files[`${POOLING_FOLDER}/${name}`] = file;
      }
    }
  }
}

/** Empty if the learner cancels. @returns {Promise<File[]>} */
export function chooseFiles() {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}
