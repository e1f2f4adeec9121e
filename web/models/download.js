// Brings one file into the store, from where its pieces there end, and checks it on the way.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { Refused } from './problem.js';
import { failure, request } from './sources.js';
import { PIECE_BYTES } from './store.js';

const TRIES_WITHOUT_PROGRESS = 3;

/** @param {ReadableStream<Uint8Array<ArrayBuffer>>} stream @param {number} skip bytes at its start */
async function* chunksOf(stream, skip) {
  const reader = stream.getReader();
  for (let next; !(next = await reader.read()).done; skip = Math.max(0, skip - next.value.length)) yield next.value.subarray(skip);
}

/** A file's bytes from `start` on, through any cut that passes. @param {string | Blob} from @param {string} name @param {number} start @param {AbortSignal} signal */
async function* bytesFrom(from, name, start, signal) {
  if (from instanceof Blob) return yield* chunksOf(from.slice(start).stream(), 0);
  let furthest = start;
  for (let tries = 1; ; tries++) {
    let outcome;
    try {
      // Where a Range is not allowed across origins, the last try goes without.
      const ranged = start > 0 && tries < TRIES_WITHOUT_PROGRESS;
      const response = (outcome = await request(from, { signal, headers: ranged ? { range: `bytes=${start}-` } : {} }));
      if (response.status === 416) return;
      if (response.ok && response.body) {
        for await (const chunk of chunksOf(response.body, response.status === 206 ? 0 : start)) {
          start += chunk.length;
          yield chunk;
        }
        return;
      }
    } catch (error) {
      signal.throwIfAborted();
      outcome = error;
    }
    if (start > furthest) [tries, furthest] = [0, start];
    if (outcome instanceof Response || tries === TRIES_WITHOUT_PROGRESS) throw failure(from, name, outcome);
    await new Promise((resolve) => setTimeout(resolve, 500 * tries));
  }
}

/**
 * @param {import('./store.js').Store} store @param {string} path @param {OrderedFile} file @param {AbortSignal} signal
 * @param {(done: number) => void} report
 */
export async function download(store, path, file, signal, report) {
  const hash = sha256.create();
  let stored = 0;
  try {
    for await (const { bytes } of store.read(path)) {
      signal.throwIfAborted();
      hash.update(bytes);
      report((stored += bytes.length));
    }
    const piece = new Uint8Array(PIECE_BYTES);
    let filled = 0;
    const flush = async () => {
      await store.add(path, stored, new Blob([piece.subarray(0, filled)]));
      [stored, filled] = [stored + filled, 0];
    };
    for await (let chunk of stored === file.bytes ? [] : bytesFrom(file.from ?? '', path, stored, signal)) {
      signal.throwIfAborted();
      if (file.sha256) hash.update(chunk);
      if (file.sha256 && stored + filled + chunk.length > (file.bytes ?? 0)) throw new Refused('download-corrupt', { name: path });
      while (chunk.length > 0) {
        const part = chunk.subarray(0, PIECE_BYTES - filled);
        piece.set(part, filled);
        [filled, chunk] = [filled + part.length, chunk.subarray(part.length)];
        if (filled === PIECE_BYTES) await flush();
      }
      report(stored + filled);
    }
    if (file.sha256 && bytesToHex(hash.digest()) !== file.sha256) throw new Refused('download-corrupt', { name: path });
    if (filled > 0) await flush();
  } catch (error) {
    if (error instanceof Refused && ['download-corrupt', 'model-unreadable'].includes(error.problem.reason)) await store.remove(path);
    throw error;
  }
  await store.seal(path);
}
