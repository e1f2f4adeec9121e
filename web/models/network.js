// Asks a server for a model's file, and tries again after a failure that may be temporary.
import { Refused } from './problem.js';

// As in desktop/hub_request.cpp. The pause and the timeout double with each try that brings nothing.
const TRIES_WITHOUT_PROGRESS = 4;
const FIRST_PAUSE_MS = 500;
const QUIET_SECONDS = 3;
const FIRST_TIMEOUT_SECONDS = 10;
/** The timeout for a response that has no body, or a very small one. */
const SMALL_REQUEST_MS = 20_000;

/**
 * @typedef {object} Watch
 * @property {AbortSignal} signal
 * @property {() => void} onQuiet is called about once a second while nothing comes
 * @property {(bytes: Uint8Array) => void} checkStart throws if no model's file starts so
 */

export class RequestFailed extends Refused {
  /** @param {'cut' | 'stalled' | 'short' | 'missing' | 'refused'} kind @param {string} address @param {string} name @param {number} status 0 without one */
  constructor(kind, address, name, status = 0) {
    super(`download-${kind}`, { name, source: new URL(address).host, status: String(status) });
    this.isTransient = status === 0 || status === 408 || status >= 500;
    // Another origin's 404 looks like a cut, unless it comes with CORS headers.
    this.mayBeAbsent = kind === 'cut' || [400, 401, 403, 404].includes(status);
  }
}

/** @param {string} address @param {string} name @param {number} status */
const refusalOf = (address, name, status) =>
  new RequestFailed(
    status === 416 ? 'short' : [401, 404].includes(status) ? 'missing' : 'refused',
    address,
    name,
    status,
  );

/** Some servers answer every address with a page. @param {Response} response */
export const isPage = (response) => response.headers.get('content-type')?.startsWith('text/html');

/** @param {string} address @param {RequestInit} options */
const request = (address, options) => fetch(address, { referrerPolicy: 'no-referrer', cache: 'no-store', ...options });

/** @param {number} tries @param {AbortSignal} [signal] ends it early */
const pause = (tries, signal) =>
  new Promise((resolve) => {
    setTimeout(resolve, FIRST_PAUSE_MS * 2 ** (tries - 1));
    signal?.addEventListener('abort', resolve, { once: true });
  });

/** The response to a small request, which is made again while the server says that it is busy. @param {string} address @param {string} name @param {'HEAD' | 'GET'} method */
export async function smallRequest(address, name, method) {
  for (let tries = 1; ; tries++) {
    const signal = AbortSignal.timeout(SMALL_REQUEST_MS);
    const response = await request(address, { method, signal }).catch(() => {
      throw new RequestFailed(signal.aborted ? 'stalled' : 'cut', address, name);
    });
    if (response.ok) return response;
    const failure = refusalOf(address, name, response.status);
    if (!failure.isTransient || tries === TRIES_WITHOUT_PROGRESS) throw failure;
    await pause(tries);
  }
}

/**
 * One response's bytes from `start` on. If the server ignores the range, the chunks before `start` are empty.
 * @param {string} address @param {string} name @param {{ start: number, least: number, tries: number }} wanted @param {Watch} watch
 */
async function* responseBytes(address, name, { start, least, tries }, { signal, onQuiet, checkStart }) {
  const connection = new AbortController();
  const close = () => connection.abort();
  /** The seconds for which it has waited on the server, or undefined while it is not waiting. @type {number | undefined} */
  let waited;
  const clock = setInterval(() => {
    if (waited === undefined) return;
    if (++waited >= QUIET_SECONDS) onQuiet();
    if (waited >= FIRST_TIMEOUT_SECONDS * 2 ** tries) close();
  }, 1000);
  /** @type {<T>(coming: Promise<T>) => Promise<T>} */
  const waitFor = async (coming) => {
    waited = 0;
    try {
      return await coming;
    } catch {
      throw new RequestFailed(connection.signal.aborted ? 'stalled' : 'cut', address, name);
    } finally {
      waited = undefined;
    }
  };
  signal.addEventListener('abort', close);
  try {
    // Where a Range is not allowed across origins, the last try goes without.
    const ranged = start > 0 && tries < TRIES_WITHOUT_PROGRESS - 1;
    const response = await waitFor(
      request(address, { signal: connection.signal, headers: ranged ? { range: `bytes=${start}-` } : {} }),
    );
    if (!response.ok || !response.body) throw refusalOf(address, name, response.status);
    const reader = response.body.getReader();
    let position = response.status === 206 ? start : 0;
    for (let next; !(next = await waitFor(reader.read())).done; position += next.value.length) {
      if (position === 0) checkStart(next.value);
      yield next.value.subarray(Math.max(0, start - position));
    }
    if (position < Math.max(start, least)) throw new RequestFailed('short', address, name);
  } finally {
    clearInterval(clock);
    signal.removeEventListener('abort', close);
    close();
  }
}

/**
 * A file's bytes from `start` on. A response that ends before `least` bytes counts as cut.
 * @param {string[]} addresses the next is tried if one lacks the file
 * @param {string} name @param {number} start @param {number} least @param {Watch} watch
 */
export async function* bytesFrom(addresses, name, start, least, watch) {
  for (let tries = 0; ;) {
    const before = start;
    let failure;
    for (const address of addresses) {
      watch.signal.throwIfAborted();
      try {
        for await (const chunk of responseBytes(address, name, { start, least, tries }, watch)) {
          start += chunk.length;
          yield chunk;
        }
        return;
      } catch (error) {
        failure = error;
      }
      // An address that has given bytes is the only one asked from then on.
      if (start > before) addresses = [address];
      if (start > before || (failure instanceof RequestFailed && !failure.mayBeAbsent)) break;
    }
    watch.signal.throwIfAborted();
    tries = start > before ? 0 : tries + 1;
    if (tries === 0) continue;
    if (!(failure instanceof RequestFailed && failure.isTransient) || tries === TRIES_WITHOUT_PROGRESS) throw failure;
    watch.onQuiet();
    await pause(tries, watch.signal);
  }
}
