// Shares the jobs of a product (core/models/gemm.hpp) between the engine's thread and its helpers.
// Only the engine's thread runs the engine. A helper runs nothing but the product's inner loops, in the same memory.

/** Past this many, a product is limited by memory, and each more costs a Worker. */
export const MOST_THREADS = 8;
const STACK_BYTES = 64 << 10;
const PAGE_BYTES = 64 << 10;

/** The numbers through which the threads agree. */
const [UNCLAIMED, UNFINISHED, WORK, JOBS, PAGES, FAILED, THREADS] = [0, 1, 2, 3, 4, 5, 6];
/** Products follow each other closely, and waking takes long. So a thread looks this often before it sleeps. */
const LOOKS_BEFORE_SLEEP = 100_000;

/** @param {Int32Array} control @param {number} index @param {(value: number) => boolean} isReady */
function waitUntil(control, index, isReady) {
  for (let looks = 0, value; !isReady((value = Atomics.load(control, index))); looks++)
    if (looks > LOOKS_BEFORE_SLEEP) Atomics.wait(control, index, value);
}

/** One thread's instance of the inner loops. */
class Kernel {
  #gemmJobs;
  #pages = 0;

  /** @param {KernelSetup} setup */
  constructor({ module, memory, stackTop, control, thread }) {
    const stack = new WebAssembly.Global({ value: 'i32', mutable: true }, stackTop);
    const { exports } = new WebAssembly.Instance(module, { env: { memory, __stack_pointer: stack } });
    this.#gemmJobs = /** @type {(work: number, first: number, end: number, thread: number) => void} */ (
      exports.gemm_jobs
    );
    this.memory = memory;
    this.control = control;
    this.thread = thread;
  }

  /** @param {number} work @param {number} first @param {number} end */
  run(work, first, end) {
    this.#gemmJobs(work, first, end, this.thread);
  }

  /** Takes ever smaller runs of jobs until none is left, so that a slow core holds nobody up. */
  share() {
    const { control } = this;
    for (let left; (left = Atomics.load(control, UNCLAIMED)) > 0;) {
      const count = Math.ceil(left / (2 * control[THREADS]));
      if (Atomics.compareExchange(control, UNCLAIMED, left, left - count) !== left) continue;
      // The product cannot end without these jobs, so what describes it now holds still.
      const first = control[JOBS] - left;
      try {
        // A browser may not tell a sleeping thread that the memory has grown. Growing it by nothing does.
        if (this.thread > 0 && this.#pages !== control[PAGES]) this.#pages = this.memory.grow(0);
        this.run(control[WORK], first, first + count);
      } catch {
        control[FAILED] = 1;
      }
      if (Atomics.sub(control, UNFINISHED, count) === count) Atomics.notify(control, UNFINISHED);
    }
  }
}

/** A helper's whole life. The page ends it, with the engine's Worker. @param {KernelSetup} setup */
export function help(setup) {
  const kernel = new Kernel(setup);
  Atomics.add(setup.control, THREADS, 1);
  for (;;) {
    waitUntil(setup.control, UNCLAIMED, (left) => left > 0);
    kernel.share();
  }
}

export class ThreadPool {
  #kernel;

  /**
   * Nothing waits for a helper. It takes jobs once it has started, and one that never starts is not missed.
   * @param {Pick<KernelSetup, 'module' | 'memory'>} shared
   * @param {number} count of threads, this one included. More than one need shared memory
   * @param {(bytes: number) => number} allocate
   * @param {(setup: KernelSetup) => void} startHelper has a new thread call `help`
   */
  constructor(shared, count, allocate, startHelper) {
    const control = new Int32Array(new (count > 1 ? SharedArrayBuffer : ArrayBuffer)(4 * (THREADS + 1)));
    control[THREADS] = 1;
    const [own, ...helpers] = Array.from({ length: count }, (_, thread) => {
      const stackTop = (allocate(STACK_BYTES) + STACK_BYTES) & ~15;
      return { ...shared, control, stackTop, thread };
    });
    this.count = count;
    this.control = control;
    this.#kernel = new Kernel(own);
    for (const setup of helpers) startHelper(setup);
  }

  /** How many threads have started. */
  get started() {
    return Atomics.load(this.control, THREADS);
  }

  /** @param {number} work its address @param {number} jobs */
  run(work, jobs) {
    if (this.started === 1) return this.#kernel.run(work, 0, jobs);
    const { control, memory } = this.#kernel;
    control[WORK] = work;
    control[JOBS] = control[UNFINISHED] = jobs;
    control[PAGES] = memory.buffer.byteLength / PAGE_BYTES;
    Atomics.store(control, UNCLAIMED, jobs);
    Atomics.notify(control, UNCLAIMED);
    this.#kernel.share();
    waitUntil(control, UNFINISHED, (left) => left === 0);
    if (control[FAILED]) throw new WebAssembly.RuntimeError('A product failed.');
  }
}
