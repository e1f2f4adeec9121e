// The engine's WebAssembly module: web/engine/engine.cpp.
import { compileFor, createMemory, isShared } from './memory.js';
import { Refused } from './problem.js';
import { ThreadPool } from './thread-pool.js';

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class Engine {
  /** @param {CoreModule} module @param {ThreadPool} threads */
  constructor(module, threads) {
    this.module = module;
    this.threads = threads;
  }

  /**
   * @param {(options: object) => Promise<CoreModule>} create
   * @param {EngineModules} wasm
   * @param {number} threads how many to use. More than one need an isolated page
   * @param {(setup: KernelSetup) => void} startHelper
   */
  static async load(create, wasm, threads, startHelper) {
    const memory = createMemory(threads > 1);
    const [engine, gemm] = await Promise.all([wasm.engine, wasm.gemm].map((bytes) => compileFor(bytes, memory)));
    /** @type {CoreModule} */
    const module = await new Promise((resolve, reject) => {
      /** @type {(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) => void} */
      const instantiateWasm = (imports, done) => void WebAssembly.instantiate(engine, imports).then(done).catch(reject);
      create({ instantiateWasm, wasmMemory: memory }).then(resolve, reject);
    });
    const pool = new ThreadPool({ module: gemm, memory }, isShared(memory) ? threads : 1, module._malloc, startHelper);
    return new Engine(Object.assign(module, { threads: pool }), pool);
  }

  /** Throws its refusal. @param {string} command @param {string} model @param {...ArrayLike<number>} parts its bytes */
  call(command, model, ...parts) {
    const { module } = this;
    const names = encoder.encode(`${command}\0${model}\0`);
    const size = parts.reduce((sum, part) => sum + part.length, 0);
    const address = module._malloc(names.length + size);
    if (address === 0) throw new Refused('model-memory', { name: model });
    let next = address;
    for (const part of [names, ...parts]) {
      module.HEAPU8.set(part, next);
      next += part.length;
    }
    const reply = module._engine_call(address, address + command.length + 1, address + names.length, size);
    // A copy, since shared memory cannot be decoded in place.
    const text = decoder.decode(module.HEAPU8.slice(reply, module.HEAPU8.indexOf(0, reply)));
    const { result, refusal } = JSON.parse(text);
    module._free(address);
    if (refusal) throw new Refused(refusal.reason, refusal.facts);
    return result;
  }

  /** Yields its progress, and returns the request's tensors as a safetensors file. @param {string} model @param {string} key @param {Uint8Array} [pixels] */
  *fetch(model, key, pixels = new Uint8Array()) {
    this.call('fetch', model, encoder.encode(key), [0], pixels);
    for (;;) {
      /** @type {number | [number, number]} */
      const step = this.call('step', model);
      if (Array.isArray(step)) return this.module.HEAPU8.slice(step[0], step[0] + step[1]);
      yield step;
    }
  }
}
