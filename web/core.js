// Loads the WebAssembly core, and carries calls to it and from it. native/wire.hpp is the other half.
import createCore from 'dikkat-core';
import { loadScript, unzipped } from './scripts.js';
import { statusText } from './status.js';

/** Only the single file has it, and so a saved page and a SCORM package. */
export const inlineModule = document.getElementById('dikkat-wasm');
/** The page is in a sandbox or on disk. */
export const hasOpaqueOrigin = origin === 'null' || location.protocol === 'file:';

/** @param {string} name */
async function fetched(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name}: ${response.status} ${response.statusText}`);
  return response.arrayBuffer();
}

/** A page that cannot fetch has the whole core as text. The site has it in two parts: tools/split-core.js. */
const wholeCore = async () =>
  inlineModule?.textContent ?? (hasOpaqueOrigin && (await loadScript('dikkat-wasm.js')) && window.dikkatWasm);

/** Stands in for each function of the second part, until that has come. */
const placeholder = new Proxy(
  {},
  {
    get: () => () => {
      throw new Error('This command is in dikkat-panels.wasm, which has not been loaded.');
    },
  },
);

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** What the core can send, in the order of ValueKind in native/wire.cpp. @type {((number: number, bytes: Uint8Array) => unknown)[]} */
const DECODERS = [
  (number) => number !== 0,
  (number) => number,
  (_, bytes) => bytes.slice(),
  (_, bytes) => decoder.decode(bytes),
  (_, bytes) => JSON.parse(decoder.decode(bytes)),
  (_, bytes) => new Error(decoder.decode(bytes)),
  () => new Error(statusText('no-memory')),
];

/** @type {Wire['encode']} */
function encode(value) {
  if (value instanceof Uint8Array) return value;
  return encoder.encode(typeof value === 'string' ? value : JSON.stringify(value));
}

export class Core {
  #module;
  #received;
  #firstPart;

  /**
   * @param {CoreModule} module @param {unknown[]} received the values that the core has sent, until they are taken
   * @param {WebAssembly.Exports} [firstPart] if the core lacks its second
   */
  constructor(module, received, firstPart) {
    this.#firstPart = firstPart;
    this.#module = module;
    this.#received = received;
    this.gl = module.GL;
  }

  /** @param {Host} host */
  static async load(host) {
    /** @type {unknown[]} */
    const received = [];
    /** @type {Wire} */
    const wire = {
      encode,
      receive: (kind, number, bytes) => received.push(DECODERS[kind](number, bytes)),
      callHost: (name, count) => Reflect.apply(Reflect.get(host, name), host, received.splice(received.length - count)),
    };
    const whole = await wholeCore();
    const compiled = await WebAssembly.compile(await (whole ? unzipped(whole) : fetched('dikkat.wasm')));
    /** @type {WebAssembly.Exports | undefined} */
    let firstPart;
    const module = await new Promise((resolve, reject) => {
      /** @type {(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) => void} */
      const instantiateWasm = (imports, done) =>
        void WebAssembly.instantiate(compiled, { ...imports, placeholder })
          .then((instance) => {
            if (!whole) firstPart = instance.exports;
            done(instance);
          })
          .catch(reject);
      createCore({ wire, instantiateWasm }).then(resolve, reject);
    });
    return new Core(module, received, firstPart);
  }

  get isWhole() {
    return !this.#firstPart;
  }

  /** Adds the commands that only the panels call. */
  async complete() {
    if (!this.#firstPart) return;
    await WebAssembly.instantiate(await fetched('dikkat-panels.wasm'), { [CORE_BUILD]: this.#firstPart });
    this.#firstPart = undefined;
  }

  /** Copies the bytes into the module's memory, with a zero after them. @param {Uint8Array} bytes @returns {number} their address */
  allocate(bytes) {
    const address = this.#module._malloc(bytes.length + 1);
    if (address === 0) throw new Error(statusText('no-memory'));
    this.#module.HEAPU8.set(bytes, address);
    this.#module.HEAPU8[address + bytes.length] = 0;
    return address;
  }

  /**
   * Runs one of the commands in native/commands.d.ts, and throws its refusal.
   * @template {keyof Commands} Name
   * @param {Name} name
   * @param {Parameters<Commands[Name]>} values
   * @returns {ReturnType<Commands[Name]>}
   */
  call(name, ...values) {
    /** @type {number[]} */
    const addresses = [];
    try {
      const numbers = /** @type {unknown[]} */ (values).flatMap((value) => {
        if (typeof value === 'number' || typeof value === 'boolean') return Number(value);
        const bytes = encode(value);
        const address = this.allocate(bytes);
        addresses.push(address);
        return [address, bytes.length];
      });
      this.#module[`_dikkat_${name}`](...numbers);
    } finally {
      for (const address of addresses) this.#module._free(address);
    }
    const result = this.#received.splice(0).at(-1);
    if (result instanceof Error) throw result;
    return /** @type {ReturnType<Commands[Name]>} */ (result);
  }
}
