// Languages, lessons and recordings, loaded when a scene first needs them: core/resources/resources.hpp.
import { fromBase85 } from './base85.js';
import { pixmapOf } from './pictures.js';
import { loadScript, unzipped } from './scripts.js';

/** @param {PackedFile} file */
async function bytesOf(file) {
  if ('text' in file) return new TextEncoder().encode(file.text);
  if ('gzip' in file) return unzipped(file.gzip);
  return new Uint8Array(await (await pixmapOf(new Blob([fromBase85(file.jpeg)]))).arrayBuffer());
}

/** @param {Pack} pack @returns {Promise<Record<string, Uint8Array<ArrayBuffer>>>} */
async function filesOf(pack) {
  /** @type {Record<string, Uint8Array<ArrayBuffer>>} */
  const files = {};
  for (const [path, file] of Object.entries(pack)) {
    if ('pack' in file) Object.assign(files, await filesOf(await new Response(await unzipped(file.pack)).json()));
    else files[path] = await bytesOf(file);
  }
  return files;
}

/** The single file holds them all; on the site each is a script beside the page. @param {string} name */
export async function fetchPack(name) {
  if (!window.dikkatPacks?.[name]) await loadScript(`dikkat-${name}.js`);
  return { name, files: await filesOf(window.dikkatPacks?.[name] ?? {}) };
}

export class Packs {
  /** @type {Map<string, Promise<void>>} */
  #loading = new Map();
  /** @type {Set<string>} */
  #added = new Set();

  /** @param {import('./core.js').Core} core */
  constructor(core) {
    this.core = core;
  }

  /** @param {Awaited<ReturnType<typeof fetchPack>>} pack */
  add({ name, files }) {
    const copied = Object.entries(files).map(([path, bytes]) => ({
      path,
      address: this.core.allocate(bytes),
      size: bytes.length,
    }));
    this.core.call('addPack', name, copied);
    this.#added.add(name);
  }

  /** Nothing if the scene has all that it needs; else a promise that rejects if some of it cannot be had. */
  loadMissing() {
    return this.load(this.core.call('missingPacks'));
  }

  /** The front page comes without them. */
  loadLabTexts = () => this.load([`labs-${document.documentElement.lang.slice(0, 2)}`]);

  /** Resolves to whether the labs' texts and these are there. If not, the page says why. @param {string[]} [names] */
  async require(names = []) {
    try {
      await Promise.all([this.loadLabTexts(), this.load(names)]);
      return true;
    } catch (error) {
      this.core.call('reportPackFailure', /** @type {Error} */ (error).message);
      return false;
    }
  }

  /** As `loadMissing`, for these. @param {string[]} names */
  load(names) {
    const missing = names.filter((name) => !this.#added.has(name));
    for (const name of missing.filter((one) => !this.#loading.has(one))) {
      this.#loading.set(
        name,
        fetchPack(name)
          .then((pack) => this.add(pack))
          .finally(() => this.#loading.delete(name)),
      );
    }
    return missing.length ? Promise.all(missing.map((name) => this.#loading.get(name))) : undefined;
  }

  /** Looks again after each change of the scene. @param {import('./surface.js').Surface} surface */
  follow(surface) {
    const { core } = this;
    let revision = -1;
    surface.listeners.push(() => {
      if (revision === core.call('revision') || core.call('dragging')) return;
      revision = core.call('revision');
      this.loadMissing()
        ?.catch((error) => {
          core.call('reportPackFailure', error.message);
          // The message changes the revision, which must not start the download again.
          revision = core.call('revision');
        })
        .then(() => surface.draw());
    });
  }
}
