// Loads the WebAssembly core.
import createCore from 'dikkat-core';

/** The single-file page carries the module inside itself, since a page opened from disk cannot fetch. */
async function wasmBytes() {
  const inline = document.getElementById('dikkat-wasm');
  if (inline) return Uint8Array.from(atob(inline.textContent), (character) => character.charCodeAt(0));
  const response = await fetch(WASM_FILE);
  if (!response.ok) throw new Error(`${WASM_FILE}: ${response.status} ${response.statusText}`);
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
