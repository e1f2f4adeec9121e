// One side of a race, in a Worker of its own: the page's engine, ONNX Runtime Web, or a bare loop. race.js drives it.
import createEngine from '../../build/web/web/dikkat_engine.cjs';
import { Engine } from '../../web/models/engine.js';

const bytesAt = async (path) => (await fetch(path)).bytes();
const pause = () => new Promise((resolve) => setTimeout(resolve, 10));

let engine;
let session;

/** Each argument is the address of a file, unless it says otherwise. */
self.contestant = {
  async startEngine({ gemm, threads }) {
    const wasm = { engine: await bytesAt('/web/web/dikkat_engine.wasm'), gemm: await bytesAt(gemm) };
    engine = await Engine.load(createEngine, wasm, threads, (setup) => new Worker('helper.js').postMessage(setup));
    while (engine.threads.started < threads) await pause();
  },

  async loadModel({ model, use, folder, hasTokenizer }) {
    if (hasTokenizer) engine.call('tokenizer', model, await bytesAt(`${folder}/tokenizer.json`));
    engine.call('begin', model, [use], await bytesAt(`${folder}/config.json`));
    for await (const bytes of (await fetch(`${folder}/model.safetensors`)).body) engine.call('feed', model, bytes);
    engine.call('finish', model);
  },

  /** Returns the milliseconds. */
  async fetch({ request, picture }) {
    const pixels = picture && (await bytesAt(picture));
    const start = performance.now();
    Array.from(engine.fetch(request.model, JSON.stringify(request), pixels));
    return performance.now() - start;
  },

  memory: () => engine.module.HEAPU8.length,

  /** With limits.cpp as the engine's loops. Returns billions of operations a second. */
  multiplyAndAdd() {
    const [jobs, operationsOfJob] = [600, 100_000 * 12 * 8];
    const start = performance.now();
    engine.threads.run(0, jobs);
    return (jobs * operationsOfJob) / (performance.now() - start) / 1e6;
  },

  /** The same, in gigabytes a second. */
  readMemory() {
    const [jobs, bytesOfJob] = [480, 1 << 20];
    if (!this.address) {
      this.address = engine.module._malloc(jobs * bytesOfJob);
      engine.module.HEAPU8.fill(0x3c, this.address, this.address + jobs * bytesOfJob);
    }
    const start = performance.now();
    engine.threads.run(this.address, jobs);
    return (jobs * bytesOfJob) / (performance.now() - start) / 1e6;
  },

  async startRival({ graph, threads }) {
    self.ort = await import(new URL('ort/ort.wasm.min.mjs', location.href));
    self.ort.env.wasm.numThreads = threads;
    session = await self.ort.InferenceSession.create(await bytesAt(graph));
  },

  /** Returns the milliseconds of one of `times` runs, and the output if it is wanted. */
  async runRival({ input, shape, times = 1, wantsOutput }) {
    const x = new self.ort.Tensor(new Float32Array((await bytesAt(input)).buffer), shape);
    const start = performance.now();
    let outputs;
    for (let i = 0; i < times; i++) outputs = await session.run({ x });
    return wantsOutput ? [...Object.values(outputs)[0].data] : (performance.now() - start) / times;
  },
};
