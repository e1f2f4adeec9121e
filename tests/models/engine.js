// The page's engine, under Node.
import { closeSync, openSync, readFileSync, readSync } from 'node:fs';
import { join } from 'node:path';
import createEngine from '../../build/web/web/dikkat_engine.cjs';
import { Engine } from '../../web/models/engine.js';

/** As Question::Kind. */
export const [TOKENS, PASS, ATTENTION] = [0, 1, 2];
/** As Use. */
export const [WRITING, READING, DETECTING] = [1, 2, 3];

/** @param {'dikkat_engine' | 'dikkat_engine_fused'} build */
export function startEngine(build = 'dikkat_engine_fused') {
  globalThis.self ??= { location: { href: import.meta.url } };
  return Engine.load(createEngine, readFileSync(`build/web/web/${build}.wasm`));
}

export function loadModel(engine, model, folder, use = WRITING) {
  if (use !== DETECTING) engine.call('tokenizer', model, readFileSync(join(folder, 'tokenizer.json')));
  engine.call('begin', model, [use], readFileSync(join(folder, 'config.json')));
  const file = openSync(join(folder, 'model.safetensors'));
  const piece = new Uint8Array(4 << 20);
  for (let size; (size = readSync(file, piece));) engine.call('feed', model, piece.subarray(0, size));
  closeSync(file);
  engine.call('finish', model);
}

/** A safetensors file of float32, as a function from a tensor's name to its numbers. An answer leaves out an empty one. @param {Uint8Array} bytes */
export function tensorsOf(bytes) {
  const start = 8 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  const header = JSON.parse(new TextDecoder().decode(bytes.subarray(8, start)));
  return (name) =>
    new Float32Array(
      bytes.buffer.slice(...(header[name]?.data_offsets ?? [0, 0]).map((offset) => bytes.byteOffset + start + offset)),
    );
}

export function ask(
  engine,
  kind,
  model,
  text,
  { use = WRITING, generate = 0, layer = 1, picture = { width: 0, height: 0 } } = {},
) {
  const key = [kind, use, model, text, [], picture.width, picture.height, generate, '', layer, -1, false];
  const steps = engine.answer(model, JSON.stringify(key), picture.pixels);
  for (;;) {
    const { done, value } = steps.next();
    if (done) return tensorsOf(value);
  }
}
