// Races in Chromium. Each contestant has a page and a Worker of its own, and they take turns.
import { cpSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { build } from 'esbuild';
import { MOST_THREADS } from '../../web/models/thread-pool.js';
import { launch } from '../browser/harness.js';
import { DETECTION } from '../models/engine.js';
import { median } from './timing.js';

const FOLDER = 'build/race';
/** One thread, and as many as the page would use here. */
export const THREADS = [...new Set([1, Math.min(availableParallelism(), MOST_THREADS)])];
/** ONNX Runtime's threads go on spinning for a while after a run. */
const REST_MS = 60;

export const onThreads = (name, threads) => `${name}, ${threads} thread${threads > 1 ? 's' : ''}`;

export async function openRace() {
  rmSync(FOLDER, { recursive: true, force: true });
  await build({
    entryPoints: ['tests/bench/contestant.js', 'web/models/helper.js'],
    entryNames: '[name]',
    outdir: FOLDER,
    bundle: true,
  });
  mkdirSync(`${FOLDER}/ort`);
  for (const name of ['ort.wasm.min.mjs', 'ort-wasm-simd-threaded.mjs', 'ort-wasm-simd-threaded.wasm'])
    cpSync(`tests/bench/node_modules/onnxruntime-web/dist/${name}`, `${FOLDER}/ort/${name}`);
  writeFileSync(`${FOLDER}/index.html`, '<script>new Worker("contestant.js")</script>');
  const { browser, address, close } = await launch('build');
  let files = 0;

  /** Resolves to a function that calls a method of contestant.js. */
  async function contestant(method, options) {
    const page = await browser.newPage();
    const [worker] = await Promise.all([page.waitForEvent('worker'), page.goto(`${address}race/`)]);
    while (!(await worker.evaluate(() => 'contestant' in self))) await setTimeout(10);
    const call = async (...given) => {
      const result = await worker.evaluate(([name, argument]) => self.contestant[name](argument), given);
      await setTimeout(REST_MS);
      return result;
    };
    await call(method, options);
    return call;
  }

  const limits = [];
  for (const threads of THREADS) {
    const call = await contestant('startEngine', { gemm: '/web/tests/bench_limits.wasm', threads });
    limits.push(call);
  }

  return {
    /** Returns the address of these bytes. */
    publish(bytes) {
      writeFileSync(`${FOLDER}/${++files}`, bytes);
      return `/race/${files}`;
    },

    async engine(model, use, folder, { threads = 1, fused = true } = {}) {
      symlinkSync(resolve(folder), `${FOLDER}/${++files}`);
      const call = await contestant('startEngine', {
        gemm: `/web/web/dikkat_gemm${fused ? '_fused' : ''}.wasm`,
        threads,
      });
      await call('loadModel', { model, use, folder: `/race/${files}`, hasTokenizer: use !== DETECTION });
      return call;
    },

    rival: (graph, threads) => contestant('startRival', { graph, threads }),

    /**
     * Prints a table. An entry has a `name`, its `threads`, and `run`, which is given the round and resolves to its
     * milliseconds. Its `work` is billions of what `limit` counts. The limit is measured in every round too.
     */
    async run(title, rounds, limit, entries) {
      const times = entries.map(() => []);
      const speeds = limits.map(() => []);
      for (let round = 1; round <= rounds; round++) {
        for (const [i, { run }] of entries.entries()) times[i].push(await run(round));
        for (const [i, call] of limits.entries()) speeds[i].push(await call(limit));
      }
      const short = (number) => Number(number.toPrecision(3));
      const find = (name, threads) => times[entries.findIndex((one) => one.name === name && one.threads === threads)];
      // Two times of one round have met much the same machine.
      const ratio = (slow, fast) => short(median(slow.map((time, round) => time / fast[round])));
      const least = (list) => [Math.min(...list)];
      const rows = entries.map(({ name, threads, work }, i) => [
        onThreads(name, threads),
        {
          'least ms': short(Math.min(...times[i])),
          'median ms': short(median(times[i])),
          '× ONNX Runtime': ratio(find('ONNX Runtime Web', threads), times[i]),
          'the same, of the least': ratio(least(find('ONNX Runtime Web', threads)), least(times[i])),
          '× one thread': ratio(find(name, 1), times[i]),
          '% of the limit': Math.round(
            (1e5 * work) / Math.min(...times[i]) / Math.max(...speeds[THREADS.indexOf(threads)]),
          ),
        },
      ]);
      const unit = limit === 'readMemory' ? 'GB/s' : 'GFLOP/s';
      const bests = speeds.map(
        (list, i) => `${short(Math.max(...list))} ${unit} on ${THREADS[i]} (median ${short(median(list))})`,
      );
      console.log(`${title}. The limit is ${bests.join(' and ')}.`);
      console.table(Object.fromEntries(rows));
    },

    /** Billions of operations a second on one thread, at best, with multiplications and additions apart. */
    async unfusedLimit() {
      const call = await contestant('startEngine', { gemm: '/web/tests/bench_limits_unfused.wasm', threads: 1 });
      const speeds = [];
      while (speeds.length < 9) speeds.push(await call('multiplyAndAdd'));
      return Math.max(...speeds);
    },

    close,
  };
}
