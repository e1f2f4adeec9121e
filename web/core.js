// Loads the WebAssembly core.
import createCore from 'dikkat-core';

/** A page with no origin of its own, from disk or in a sandbox, may not fetch. It may still run a script. */
function fromScript() {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement('script'), { src: 'dikkat-wasm.js' });
    script.onload = () => resolve(window.dikkatWasm);
    script.onerror = () => reject(new Error('dikkat-wasm.js is missing.'));
    document.head.append(script);
  });
}

async function wasmBytes() {
  const opaque = origin === 'null' || location.protocol === 'file:';
  const base64 = document.getElementById('dikkat-wasm')?.textContent ?? (opaque && (await fromScript()));
  if (base64) return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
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
    /** @type {(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) => void} */
    const instantiateWasm = (imports, done) => void WebAssembly.instantiate(compiled, imports).then(done);
    return new Core(await createCore({ host, instantiateWasm }));
  }

  /**
   * Runs one of the commands in web/native/commands.cpp, and throws its refusal.
   * @param {string} command
   * @param {string} [argument]
   */
  call(command, argument = '') {
    const { module } = this;
    const texts = [command, argument].map((text) => module.stringToNewUTF8(text.toWellFormed()));
    const answer = module.UTF8ToString(module._dikkat_call(...texts));
    for (const text of texts) module._free(text);
    if (answer.startsWith('-')) throw new Error(answer.slice(1));
    return answer.slice(1);
  }
}
