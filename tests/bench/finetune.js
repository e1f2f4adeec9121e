// The finetune lab's default run of 30 steps in the page's engine, beside PyTorch natively. Each has one thread.
import { execFileSync } from 'node:child_process';
import { fetchTensors, GENERATION, loadModel, startEngine } from '../models/engine.js';
import { fetched, PYTHIA_14M, ROOT } from '../models/published.js';
import { scriptOf, tunedValues } from '../models/tuning.js';
import { median } from './timing.js';

const [ROUNDS, STEPS] = [3, 30];
const folder = fetched(PYTHIA_14M);
const { questions, wanted } = tunedValues(ROOT, {});
const examples = [questions.map((question) => `Q: ${question}\nA:`), wanted.map((answer) => ` ${answer}`), []];
const engine = await startEngine();
loadModel(engine, PYTHIA_14M, folder);

/** With `watched`, it fetches at every step what the lab shows while it plays. */
function ours(seed, watched) {
  const start = performance.now();
  for (let steps = watched ? 0 : STEPS; steps <= STEPS; steps++) {
    const tuning = [false, ...examples, 4, 0.001, seed, steps];
    const fetch = watched ? ['losses', 'answers', 'prose_log_chances', 'lora_a', 'lora_b'] : ['losses'];
    fetchTensors(engine, { model: PYTHIA_14M, use: GENERATION, text: '', tuning, fetch });
  }
  return performance.now() - start;
}

const timed = scriptOf(ROOT, { steps: STEPS })
  .replace('optimiser = ', 'import time\ntorch.set_num_threads(1)\nstart = time.perf_counter()\n$&')
  .replace(/\nmost = [^]*/, '\nprint(1000 * (time.perf_counter() - start))');
const theirs = () =>
  Number(execFileSync(process.env.DIKKAT_PYTHON, ['-c', timed], { cwd: ROOT, encoding: 'utf8', stdio: 'pipe' }));

const rounds = Array.from({ length: ROUNDS }, (_, round) => [ours(2 * round), ours(2 * round + 1, true), theirs()]);
const [alone, watched, pytorch] = [0, 1, 2].map((i) => Math.round(median(rounds.map((round) => round[i]))));
console.log(`Tuning Pythia-14m for ${STEPS} steps: median ms of ${ROUNDS}. The aims are 3 times PyTorch, and 300 MB`);
console.table({ alone, 'with the answers at every step': watched, PyTorch: pytorch });
console.log(`Peak memory: ${Math.round(engine.module.HEAPU8.length / 1e6)} MB`);
