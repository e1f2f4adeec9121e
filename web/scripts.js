import { fromBase85 } from './base85.js';

/** A page with no origin of its own, from disk or in a sandbox, may not fetch. It may still run a script. @param {string} src */
export function loadScript(src) {
  return new Promise((resolve, reject) => {
    const onerror = () => reject(new Error(src));
    document.head.append(Object.assign(document.createElement('script'), { src, onload: resolve, onerror }));
  });
}

/** @param {string} base85 */
export async function unzipped(base85) {
  const stream = new Blob([fromBase85(base85)]).stream().pipeThrough(new DecompressionStream('gzip'));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
