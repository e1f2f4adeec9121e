// Loads the WebAssembly core.
import createCore from 'dikkat-core';
import { loadScript, unzipped } from './scripts.js';
import { statusText } from './status.js';

async function wasmBytes() {
  const opaque = origin === 'null' || location.protocol === 'file:';
  const base64 =
    document.getElementById('dikkat-wasm')?.textContent ??
    (opaque && (await loadScript('dikkat-wasm.js')) && window.dikkatWasm);
  if (base64) return unzipped(base64);
  const response = await fetch('dikkat.wasm');
  if (!response.ok) throw new Error(`dikkat.wasm: ${response.status} ${response.statusText}`);
  return response.arrayBuffer();
}

export class Core {
  /** @param {CoreModule} module */
  constructor(module) {
    this.module = module;
  }

  /** @param {Host} host */
  static async load(host) {
    const compiled = await WebAssembly.compile(await wasmBytes());
    const module = await new Promise((resolve, reject) => {
      /** @type {(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) => void} */
      const instantiateWasm = (imports, done) =>
        void WebAssembly.instantiate(compiled, imports).then(done).catch(reject);
      createCore({ host, instantiateWasm }).then(resolve, reject);
    });
    return new Core(module);
  }

  /** Copies the bytes into the module's memory for good, with a zero after them, and says where. @param {Uint8Array} bytes */
  give(bytes) {
    const { module } = this;
    const address = module._malloc(bytes.length + 1);
    if (address === 0) throw new Error(statusText('no-memory'));
    module.HEAPU8.set(bytes, address);
    module.HEAPU8[address + bytes.length] = 0;
    return address;
  }

  /**
   * The same, for as long as `use` runs.
   * @template Result
   * @param {Uint8Array} bytes @param {(address: number) => Result} use
   */
  lend(bytes, use) {
    const address = this.give(bytes);
    try {
      return use(address);
    } finally {
      this.module._free(address);
    }
  }

  /**
   * Runs one of the commands in web/native/commands.cpp, and throws its refusal.
   * @param {string} command
   * @param {string} [argument]
   */
  call(command, argument = '') {
    const { module } = this;
    const encoder = new TextEncoder();
    const answer = this.lend(encoder.encode(command), (name) =>
      this.lend(encoder.encode(argument), (text) => module.UTF8ToString(module._dikkat_call(name, text))),
    );
    if (answer.startsWith('-')) throw new Error(answer.slice(1));
    return answer.slice(1);
  }
}
