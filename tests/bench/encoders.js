// MiniLM and DETR in Chromium beside ONNX Runtime Web.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DETECTION, ENCODING, fetchTensors, loadModel, startEngine, tensorsOf } from '../models/engine.js';
import { DETR, fetched, MINILM } from '../models/published.js';
import { detrGraph, detrInput, miniLmGraph, miniLmInput } from './encoder-graphs.js';
import { openRace, THREADS } from './race.js';

const race = await openRace();

/** The engine that the rival is checked against, and the model's tensors. */
async function open(model, use) {
  const engine = await startEngine();
  loadModel(engine, model, fetched(model), use);
  return { engine, tensor: tensorsOf(readFileSync(join(fetched(model), 'model.safetensors'))) };
}

/** `ours` is given the round, and must ask for something new in each. Returns the first of our contestants. */
async function compare(title, { rounds, model, use, work, ours, graph, input, check }) {
  const entries = [];
  for (const threads of THREADS) {
    for (const fused of threads === 1 ? [true, false] : [true]) {
      const call = await race.engine(model, use, fetched(model), { threads, fused });
      const name = fused ? 'Dikkat' : 'Dikkat, no relaxed SIMD';
      entries.push({ name, threads, work, call, run: (round) => call('fetch', ours(round)) });
    }
    const rival = await race.rival(graph, threads);
    check(await rival('runRival', { ...input, wantsOutput: true }));
    entries.push({ name: 'ONNX Runtime Web', threads, work, run: () => rival('runRival', input) });
  }
  await race.run(title, rounds, 'multiplyAndAdd', entries);
  return entries[0].call;
}

/** The multiply-adds of an attention, with its four matrices, and of an MLP. */
const attention = (queries, keys, width) => 2 * (queries + keys) * width ** 2 + 2 * queries * keys * width;
const mlp = (tokens, width, hidden) => 2 * tokens * width * hidden;

/** The same for ResNet-50. */
function resNet(pixels) {
  let total = (pixels / 4) * 147 * 64;
  for (const [stage, blocks] of [3, 4, 6, 3].entries()) {
    const [places, narrow] = [pixels / 16 / 4 ** stage, 64 << stage];
    const [placesBefore, inputs] = stage === 0 ? [places, 64] : [4 * places, 2 * narrow];
    total += inputs * narrow * (placesBefore + 4 * places) + (17 * blocks - 4) * places * narrow ** 2;
  }
  return total;
}

{
  const { engine, tensor } = await open(MINILM, ENCODING);
  const request = (round) => ({
    model: MINILM,
    use: ENCODING,
    text: `${round} fish${' cat sat on the mat'.repeat(12)}`,
    fetch: ['ids', 'encoder.6.mlp_norm', 'encoder.*.weights', 'encoder.*.busiest_neurons'],
  });
  const ours = fetchTensors(engine, request(0));
  assert.equal(ours('ids').length, 64);
  await compare('MiniLM, 64 tokens', {
    rounds: 21,
    model: MINILM,
    use: ENCODING,
    work: (2 * 6 * (attention(64, 64, 384) + mlp(64, 384, 1536))) / 1e9,
    ours: (round) => ({ request: request(round) }),
    graph: race.publish(miniLmGraph(tensor)),
    input: { input: race.publish(miniLmInput(tensor, ours('ids'))), shape: [64, 384] },
    check: (theirs) => ours('encoder.6.mlp_norm').forEach((value, i) => assert.ok(Math.abs(value - theirs[i]) < 1e-3)),
  });
}

{
  const { engine, tensor } = await open(DETR, DETECTION);
  const waves = (height, width, phase) => {
    const pixels = new Uint8Array(width * height * 3).map(
      (_, i) => 128 + 100 * Math.sin(i / 37 + phase) * Math.cos(i / 31_000),
    );
    const fetch = ['predictions', 'norms', 'features_1'];
    return {
      width,
      height,
      pixels,
      request: { model: DETR, use: DETECTION, picture: [`waves ${phase}`, width, height], fetch },
    };
  };
  const published = ({ request, pixels }) => ({ request, picture: race.publish(pixels) });
  const first = waves(256, 384, 0);
  const predictions = fetchTensors(engine, first.request, first.pixels)('predictions').subarray(-700);
  const places = (256 * 384) / 32 ** 2;
  const layer =
    attention(places, places, 256) +
    attention(100, 100, 256) +
    attention(100, places, 256) +
    mlp(places + 100, 256, 2048);
  const call = await compare('DETR, 256 × 384', {
    rounds: 9,
    model: DETR,
    use: DETECTION,
    work: (2 * (resNet(256 * 384) + places * 2048 * 256 + 6 * layer)) / 1e9,
    ours: (round) => published(waves(256, 384, round)),
    graph: race.publish(detrGraph(tensor, 256, 384)),
    input: { input: race.publish(detrInput(first)), shape: [1, 3, 256, 384] },
    check: (boxes) =>
      boxes.forEach((value, i) => assert.ok(Math.abs(value - predictions[7 * (i >> 2) + 3 + (i % 4)]) < 1e-3)),
  });
  for (const [height, width] of [
    [256, 384],
    [800, 1333],
  ]) {
    const seconds = (await call('fetch', published(waves(height, width, 0)))) / 1000;
    const megabytes = (await call('memory')) / 1e6;
    console.log(`DETR at ${height} × ${width}: ${megabytes.toFixed(0)} MB, loading included; ${seconds.toFixed(1)} s`);
  }
}
console.log(`Without relaxed SIMD, the limit on one thread is ${(await race.unfusedLimit()).toFixed(1)} GFLOP/s.`);
await race.close();
