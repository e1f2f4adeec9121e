// GPT-2 in Chromium beside ONNX Runtime Web, and then the desktop beside PyTorch.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fetchTensors, GENERATION, loadModel, startEngine, tensorsOf } from '../models/engine.js';
import { fetched, GPT2, ROOT } from '../models/published.js';
import { onDesktop, requestFor, SUMMARY } from './gpt-requests.js';
import { embedded, gpt2Graph } from './gpt2-graph.js';
import { openRace, THREADS } from './race.js';
import { median } from './timing.js';

const [ROUNDS, FURTHER] = [9, 16];
/** 63 tokens. Each round puts another number before them, so that nothing is in a cache. */
const REST = ' cat sat on the mat and then'.repeat(9);
const [LAYERS, WIDTH, VOCABULARY] = [12, 768, 50_257];
const [IN_LAYERS, IN_TABLE] = [LAYERS * 12 * WIDTH ** 2, VOCABULARY * WIDTH];
/** In billions, for 64 tokens with this many rows through the output table. */
const operations = (guesses) => (2 * (64 * IN_LAYERS + guesses * IN_TABLE + LAYERS * 2 * 64 * 64 * WIDTH)) / 1e9;
const gigabytes = (bytesEach) => (bytesEach * (IN_LAYERS + IN_TABLE)) / 1e9;

const folder = fetched(GPT2);
const halves = join(ROOT, 'half');
if (!existsSync(join(halves, GPT2, 'dikkat.json')))
  execFileSync('build/bin/dikkat', ['fetch', GPT2, '--half', '--to', halves], { stdio: 'pipe' });

const checker = await startEngine();
loadModel(checker, GPT2, folder);
const ours = fetchTensors(checker, requestFor(`0${REST}`, SUMMARY));
assert.equal(ours('ids').length, 64);

const race = await openRace();
const tensor = tensorsOf(readFileSync(join(folder, 'model.safetensors')));
const [prompt, single] = [ours('ids'), [32]].map((ids) => ({
  input: race.publish(embedded(tensor, ids)),
  shape: [ids.length, WIDTH],
}));
const graph = race.publish(gpt2Graph(tensor));

const [engines, rivals] = [[], []];
for (const threads of THREADS) {
  for (const [name, from, bytesEach, fused] of [
    ['Dikkat', folder, 4, true],
    ['Dikkat, F16', join(halves, GPT2), 2, true],
    ...(threads === 1 ? [['Dikkat, no relaxed SIMD', folder, 4, false]] : []),
  ])
    engines.push({ name, threads, bytesEach, call: await race.engine(GPT2, GENERATION, from, { threads, fused }) });
  rivals.push({ name: 'ONNX Runtime Web', threads, call: await race.rival(graph, threads) });
}
const theirs = await rivals[0].call('runRival', { ...prompt, wantsOutput: true });
ours('logits').forEach((logit, i) => assert.ok(Math.abs(logit - theirs[i]) < 2e-3));

const time = (call, ...request) => call('fetch', { request: requestFor(...request) });
await race.run('GPT-2, 64 tokens', ROUNDS, 'multiplyAndAdd', [
  ...engines.map((one) => ({
    ...one,
    work: operations(LAYERS),
    run: (round) => time(one.call, round + REST, SUMMARY),
  })),
  ...rivals.map((one) => ({ ...one, work: operations(1), run: () => one.call('runRival', prompt) })),
]);
console.log(
  `The engine's memory at 64 tokens, loading included: ${((await engines[0].call('memory')) / 1e6).toFixed(0)} MB`,
);

async function further(call, round) {
  await time(call, `${round} cats`, ['next_ids']);
  return (await time(call, `${round} cats`, ['next_ids'], { generate: FURTHER })) / FURTHER;
}
// ONNX Runtime's further token is a text of one token, which spares it a cache.
await race.run('GPT-2, one more token', ROUNDS, 'readMemory', [
  ...engines.map((one) => ({ ...one, work: gigabytes(one.bytesEach), run: (round) => further(one.call, round) })),
  ...rivals.map((one) => ({
    ...one,
    work: gigabytes(4),
    run: () => one.call('runRival', { ...single, times: FURTHER }),
  })),
]);
await race.close();

const { times } = onDesktop(
  Array.from({ length: ROUNDS }, (_, round) => round + REST).flatMap((text) => [
    requestFor(text, SUMMARY),
    requestFor(text, ['decoder.1.weights'], { generate: FURTHER }),
  ]),
);
const [ourPass, ourTokens] = [0, 1].map((turn) => median(times.filter((_, i) => i % 2 === turn)));
const [pass, token] = execFileSync(process.env.DIKKAT_PYTHON, ['-B', 'tests/bench/gpt_pytorch.py', folder, REST], {
  encoding: 'utf8',
  stdio: 'pipe',
})
  .split('\n')
  .map(Number);
const row = (...both) => ({ '64 tokens': Number(both[0].toFixed(1)), 'one more token': Number(both[1].toFixed(1)) });
console.log('GPT-2 on every core, median milliseconds');
console.table({ 'Dikkat, desktop': row(ourPass, ourTokens / FURTHER), PyTorch: row(pass, token) });
