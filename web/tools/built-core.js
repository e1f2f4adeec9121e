// Runs the page's compiled core under Node, for the build. It has no canvas and no models.
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { gunzipSync } from 'node:zlib';
import { fromBase85 } from '../base85.js';
import { EMPTY_STORE } from '../models/empty-store.js';

/** ValueKind in native/wire.cpp. */
const TEXT = 3;
const ERROR = 5;

/**
 * @param {string} script the module's .cjs file, with its .wasm beside it
 * @param {Record<string, Pack>} packs to be added
 * @returns {Promise<(name: keyof Commands, ...values: unknown[]) => string>} runs a command, and gives any text that it returns
 */
export async function loadBuiltCore(script, packs) {
  let text = '';
  let failed = false;
  /** The numbers that the core has sent since it last called the host. @type {number[]} */
  const sent = [];
  /** @type {Wire} */
  const wire = {
    encode: (value) =>
      value instanceof Uint8Array ? value : Buffer.from(typeof value === 'string' ? value : JSON.stringify(value)),
    receive(kind, number, bytes) {
      sent.push(number);
      failed = kind >= ERROR;
      if (kind === TEXT || failed) text = Buffer.from(bytes).toString();
    },
    // A character that the bundled font lacks is Chinese, and so about as wide as it is tall. Nothing is drawn.
    callHost: (name, count) => (name === 'measureGlyph' ? sent.splice(0).at(1 - count) : new Uint8Array(256 * 256)),
  };
  const compiled = await WebAssembly.compile(await readFile(script.replace(/\.cjs$/, '.wasm')));
  /** @type {CoreModule} */
  const module = await createRequire(import.meta.url)(script)({
    wire,
    instantiateWasm: (/** @type {WebAssembly.Imports} */ imports, /** @type {Function} */ done) =>
      done(new WebAssembly.Instance(compiled, imports)),
  });

  /** @param {Uint8Array} bytes */
  const allocate = (bytes) => {
    const address = module._malloc(bytes.length + 1);
    module.HEAPU8.set([...bytes, 0], address);
    return { address, size: bytes.length };
  };
  /** @param {keyof Commands} name @param {unknown[]} values */
  const call = (name, ...values) => {
    const numbers = values.flatMap((value) =>
      typeof value === 'number' ? value : Object.values(allocate(wire.encode(value))),
    );
    module[`_dikkat_${name}`](...numbers);
    if (failed) throw new Error(`${name}: ${text}`);
    return text;
  };
  for (const [name, files] of Object.entries(packs)) {
    const copied = Object.entries(files).map(([path, file]) => ({
      path,
      ...allocate('text' in file ? Buffer.from(file.text) : gunzipSync(fromBase85('gzip' in file ? file.gzip : ''))),
    }));
    call('addPack', name, copied);
  }
  call('setModelState', EMPTY_STORE);
  return call;
}
