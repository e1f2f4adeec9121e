// The page's engine, under Node.
import { closeSync, openSync, readFileSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import createEngine from '../../build/web/web/dikkat_engine.cjs';
import { Engine } from '../../web/models/engine.js';

/** As Use in core/library/catalogue.hpp. */
export const [TOKENIZER, GENERATION, ENCODING, DETECTION] = [0, 1, 2, 3];

const built = (name) => readFileSync(`build/web/web/dikkat_${name}.wasm`);

function startHelper(setup) {
  const pool = new URL('../../web/models/thread-pool.js', import.meta.url);
  const code = `import(${JSON.stringify(pool)}).then(({ help }) => help(require('node:worker_threads').workerData))`;
  new Worker(code, { eval: true, workerData: setup }).unref();
}

/** It resolves once all its threads have started. */
export async function startEngine({ fused = true, threads = 1 } = {}) {
  globalThis.self ??= { location: { href: import.meta.url } };
  const wasm = { engine: built('engine'), gemm: built(fused ? 'gemm_fused' : 'gemm') };
  const engine = await Engine.load(createEngine, wasm, threads, startHelper);
  while (engine.threads.started < threads) await setTimeout(10);
  return engine;
}

export function loadModel(engine, model, folder, use = GENERATION) {
  if (use !== DETECTION) engine.call('tokenizer', model, readFileSync(join(folder, 'tokenizer.json')));
  engine.call('begin', model, [use], readFileSync(join(folder, 'config.json')));
  const file = openSync(join(folder, 'model.safetensors'));
  const piece = new Uint8Array(4 << 20);
  for (let size; (size = readSync(file, piece));) engine.call('feed', model, piece.subarray(0, size));
  closeSync(file);
  engine.call('finish', model);
}

/** A safetensors file of float32, as a function from a tensor's name to its numbers. The engine leaves out an empty one. @param {Uint8Array} bytes */
export function tensorsOf(bytes) {
  const start = 8 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  const header = JSON.parse(new TextDecoder().decode(bytes.subarray(8, start)));
  return (name) =>
    new Float32Array(
      bytes.buffer.slice(...(header[name]?.data_offsets ?? [0, 0]).map((offset) => bytes.byteOffset + start + offset)),
    );
}

/** `request` is as Request::key writes it. @param {{ model: string, use: number, fetch: string[] } & Record<string, unknown>} request @param {Uint8Array} [pixels] */
export function fetchTensors(engine, request, pixels) {
  const steps = engine.fetch(request.model, JSON.stringify(request), pixels);
  for (;;) {
    const { done, value } = steps.next();
    if (done) return tensorsOf(value);
  }
}
