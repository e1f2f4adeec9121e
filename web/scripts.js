/** A page with no origin of its own, from disk or in a sandbox, may not fetch. It may still run a script. @param {string} src */
export function loadScript(src) {
  return new Promise((resolve, reject) => {
    const onerror = () => reject(new Error(src));
    document.head.append(Object.assign(document.createElement('script'), { src, onload: resolve, onerror }));
  });
}

/** @param {string} base64 */
export const bytesOfBase64 = (base64) => Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));

/** @param {string} base64 */
export async function unzipped(base64) {
  const stream = new Blob([bytesOfBase64(base64)]).stream().pipeThrough(new DecompressionStream('gzip'));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
