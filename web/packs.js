// Languages, lessons and recordings, brought when a scene first needs them: core/resources/resources.hpp.
import { pixmapOf } from './pictures.js';
import { bytesOfBase64, loadScript, unzipped } from './scripts.js';

/** @param {Pack[string]} file */
async function bytesOf(file) {
  if ('text' in file) return new TextEncoder().encode(file.text);
  if ('gzip' in file) return unzipped(file.gzip);
  return new Uint8Array(await (await pixmapOf(new Blob([bytesOfBase64(file.jpeg)]))).arrayBuffer());
}

/** The single file holds them all; on the site each is a script beside the page. @param {string} name */
export async function fetchPack(name) {
  if (!window.dikkatPacks?.[name]) await loadScript(`dikkat-${name}.js`);
  /** @type {Record<string, Uint8Array<ArrayBuffer>>} */
  const files = {};
  for (const [path, file] of Object.entries(window.dikkatPacks?.[name] ?? {})) files[path] = await bytesOf(file);
  return { name, files };
}

export class Packs {
  /** @type {Map<string, Promise<void>>} */
  #coming = new Map();
  /** @type {Set<string>} */
  #added = new Set();

  /** @param {import('./core.js').Core} core */
  constructor(core) {
    this.core = core;
  }

  /** @param {Awaited<ReturnType<typeof fetchPack>>} pack */
  add({ name, files }) {
    const places = Object.entries(files).map(([path, bytes]) => [path, [this.core.give(bytes), bytes.length]]);
    this.core.call('add-pack', JSON.stringify({ name, files: Object.fromEntries(places) }));
    this.#added.add(name);
  }

  /** Nothing if the scene has all that it needs; else a promise that rejects if some of it cannot be had. */
  bringMissing() {
    return this.bring(JSON.parse(this.core.call('missing-packs')));
  }

  /** The same for these. @param {string[]} names */
  bring(names) {
    const missing = names.filter((name) => !this.#added.has(name));
    for (const name of missing.filter((one) => !this.#coming.has(one))) {
      this.#coming.set(
        name,
        fetchPack(name)
          .then((pack) => this.add(pack))
          .finally(() => this.#coming.delete(name)),
      );
    }
    return missing.length ? Promise.all(missing.map((name) => this.#coming.get(name))) : undefined;
  }

  /** Looks again after each change of the scene. @param {import('./surface.js').Surface} surface */
  follow(surface) {
    const { core } = this;
    let revision = -1;
    surface.listeners.push(() => {
      if (revision === core.module._dikkat_revision() || core.module._dikkat_dragging()) return;
      revision = core.module._dikkat_revision();
      this.bringMissing()
        ?.catch((error) => {
          core.call('pack-failed', error.message);
          // Saying so is no reason to ask again.
          revision = core.module._dikkat_revision();
        })
        .then(() => surface.draw());
    });
  }
}
