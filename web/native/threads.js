// What web/engine/engine.cpp asks of web/models/thread-pool.js.

/** @typedef {typeof Module & { threads: { count: number, run(work: number, jobs: number): void } }} Threaded */

addToLibrary({
  threads_count: () => /** @type {Threaded} */ (Module).threads.count,
  threads_run: (work, jobs) => /** @type {Threaded} */ (Module).threads.run(work, jobs),
});
