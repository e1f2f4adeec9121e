// Keeps models' files in pieces, so that none is ever in memory whole. They go to the browser's Cache, or where
// that is full or denied, to memory.
import { CONFIG, isWeights, SHARD_INDEX, TOKENIZER, WEIGHTS } from './names.js';
import { Refused } from './problem.js';

export const PIECE_BYTES = 4 << 20;
/** A Cache names its entries by addresses, which are never fetched. */
const ROOT = 'https://models.invalid/';
/** The name of an empty entry that marks a file as complete and checked. A piece is named by where it starts and its size. */
const WHOLE = 'whole';

/** OWNER/NAME/FILE. A slash in the file's own name is escaped. @param {string} model @param {string} file */
export const pathOf = (model, file) => `${model}/${encodeURIComponent(file)}`;

export class Store {
  /** @type {Map<string, Blob>} */
  #inMemory = new Map();

  /** It is opened for each use, since the browser may have cleared it. In a sandboxed frame, even reading `caches` throws. */
  get #cache() {
    return (async () => caches.open('dikkat-models'))().catch(() => undefined);
  }

  async #cachedKeys() {
    const requests = (await (await this.#cache)?.keys().catch(() => [])) ?? [];
    return requests.map(({ url }) => url.slice(ROOT.length));
  }

  async #keys() {
    return [...new Set([...(await this.#cachedKeys()), ...this.#inMemory.keys()])];
  }

  /** The keys directly under a model's file. @param {string} path */
  async #keysOf(path) {
    return (await this.#keys()).filter((key) => pathIn(key) === path);
  }

  /** The names of a model's files, whole or not. @param {string} model */
  async filesOf(model) {
    const paths = (await this.#keys()).filter((key) => modelIn(key) === model).map(pathIn);
    return [...new Set(paths)].map((path) => decodeURIComponent(path.slice(model.length + 1)));
  }

  /** The bytes that are stored of a file, up to the first gap. @param {string} path */
  sizeOf = async (path) => sizeOfAll(piecesIn(await this.#keysOf(path), path));

  /** Whether any of the file is only in memory. @param {string} path */
  isInMemory(path) {
    return [...this.#inMemory.keys()].some((key) => key.startsWith(`${path}/`));
  }

  /** @param {string} path @param {string} name @param {Blob} content */
  async #put(path, name, content) {
    const cache = this.isInMemory(path) ? undefined : await this.#cache;
    const kept = await cache?.put(`${ROOT}${path}/${name}`, new Response(content)).then(
      () => true,
      () => false,
    );
    if (!kept) this.#inMemory.set(`${path}/${name}`, content);
  }

  /** @param {string} path OWNER/NAME/FILE @param {number} start @param {Blob} piece */
  add = (path, start, piece) => this.#put(path, `${start}-${piece.size}`, piece);

  /** @param {string} path */
  markComplete = (path) => this.#put(path, WHOLE, new Blob());

  /**
   * The pieces of a file, from its start to the first gap. A piece lasts until the next is asked for.
   * @param {string} path
   * @param {{ whole?: boolean, release?: boolean }} [options] `whole` refuses a file that is incomplete, and `release` frees each piece in memory once it has been used
   */
  async *read(path, { whole = false, release = false } = {}) {
    const keys = await this.#keysOf(path);
    const gone = new Refused('model-gone', { name: modelIn(`${path}/`) });
    if (whole && !keys.includes(`${path}/${WHOLE}`)) throw gone;
    const pieces = piecesIn(keys, path);
    const total = sizeOfAll(pieces);
    const readPiece = pieceReader();
    let start = 0;
    for (const key of pieces) {
      const stored = this.#inMemory.get(key) ?? (await (await this.#cache)?.match(ROOT + key).catch(() => undefined));
      const bytes =
        stored && (await readPiece(stored instanceof Blob ? stored.stream() : stored.body).catch(() => undefined));
      if (bytes?.length !== sizeIn(key))
        throw (await this.#keysOf(path)).includes(key)
          ? new Refused('model-unreadable', { name: decodeURIComponent(path) })
          : gone;
      yield { bytes, share: start / total };
      start += sizeIn(key);
      if (release && this.#inMemory.delete(key)) this.#inMemory.delete(`${path}/${WHOLE}`);
    }
  }

  /** @param {string} model */
  async removeModel(model) {
    for (const file of await this.filesOf(model)) await this.remove(pathOf(model, file));
  }

  /** @param {string} path */
  async remove(path) {
    // The mark of completeness goes first, so that a half-deleted file is never taken for a whole one.
    for (const key of [`${path}/${WHOLE}`, ...(await this.#keysOf(path))]) {
      this.#inMemory.delete(key);
      await (await this.#cache)?.delete(ROOT + key).catch(() => false);
    }
  }

  /** @returns {Promise<Inventory>} */
  async inventory() {
    const cached = await this.#cachedKeys();
    const keys = [...cached, ...this.#inMemory.keys()];
    /** @type {(model: string, file: string) => boolean} */
    const has = (model, file) => keys.includes(`${model}/${file}/${WHOLE}`);
    /** Pieces that are only in memory are freed as they are loaded. @param {string} model */
    const hasAllShards = (model) =>
      has(model, SHARD_INDEX) && keys.some((key) => modelIn(key) === model && isWeights(pathIn(key)));
    const models = [...new Set(keys.map(modelIn))];
    const tokenizers = models.filter((model) => has(model, TOKENIZER));
    /** @type {Record<string, number>} */
    const kept = Object.create(null);
    for (const key of cached) kept[modelIn(key)] = (kept[modelIn(key)] ?? 0) + sizeIn(key);
    const stored = Object.fromEntries(
      [...new Set(keys.map(pathIn))].map((path) => [path, sizeOfAll(piecesIn(keys, path))]),
    );
    const whole = models.filter((model) => has(model, CONFIG) && (has(model, WEIGHTS) || hasAllShards(model)));
    return { tokenizers, whole, kept, stored, loaded: '', onlyInMemory: this.#inMemory.size > 0 };
  }
}

/** Chromium collects a reader that only its own pending read refers to, and that read then never ends. @type {Set<ReadableStreamBYOBReader | Response>} */
const activeReaders = new Set();

/** Reads every piece into one buffer. A buffer for each would wait for the collector, and add 150 MB to the peak. */
function pieceReader() {
  // A read needs room, even the one that finds the end.
  let buffer = new ArrayBuffer(PIECE_BYTES + 1);
  return async (/** @type {ReadableStream | null} */ stream) => {
    let reader;
    try {
      reader = /** @type {ReadableStream} */ (stream).getReader({ mode: 'byob' });
    } catch {
      // Not every browser lets a reader bring its buffer.
      reader = new Response(stream);
    }
    activeReaders.add(reader);
    try {
      if (reader instanceof Response) return new Uint8Array(await reader.arrayBuffer());
      for (let size = 0; ;) {
        const { value, done } = await reader.read(new Uint8Array(buffer, size));
        if (!value) return undefined;
        [buffer, size] = [value.buffer, size + value.length];
        if (done) return new Uint8Array(buffer, 0, size);
      }
    } finally {
      activeReaders.delete(reader);
    }
  };
}

/** The keys of a file's pieces, in order, up to the first gap. @param {string[]} keys @param {string} path */
function piecesIn(keys, path) {
  const pieces = [];
  for (let start = 0, key; (key = keys.find((one) => one.startsWith(`${path}/${start}-`))); start += sizeIn(key))
    pieces.push(key);
  return pieces;
}

/** @param {string[]} keys */
const sizeOfAll = (keys) => keys.reduce((sum, key) => sum + sizeIn(key), 0);
/** @param {string} key */
const pathIn = (key) => key.slice(0, key.lastIndexOf('/'));
/** @param {string} key */
const modelIn = (key) => key.split('/').slice(0, -2).join('/');
/** @param {string} key */
const sizeIn = (key) => Number(/-(\d+)$/.exec(key)?.[1] ?? 0);
