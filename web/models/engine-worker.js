// The page's handle on one Worker. It is given up when it fails, or falls silent while something waits for it.

/** At work, the Worker sends news many times a second. Its longest step is one layer of DETR on a slow phone. */
const MOST_SILENT_SECONDS = 60;

/**
 * @typedef {object} Listener
 * @property {(news: WorkerNews) => void} hear
 * @property {() => boolean} isWaiting
 * @property {() => void} onIdleSecond
 * @property {() => void} onLost
 */

export class EngineWorker {
  /** @type {Promise<Worker | undefined>} */
  #starting;
  #listener;
  #stopped = false;
  #silentSeconds = 0;
  // Counting ticks, unlike reading a clock, leaves out the time for which the device slept.
  #clock = setInterval(() => this.#tick(), 1000);

  /** @param {FetchEngine} fetchEngine @param {Listener} listener */
  constructor(fetchEngine, listener) {
    this.#listener = listener;
    this.#starting = this.#start(fetchEngine).catch(() => void this.#lose());
  }

  /** @param {ModelErrand} errand */
  send(errand) {
    this.#starting.then((worker) => worker?.postMessage(errand)).catch(() => this.#lose());
  }

  /** Gives back all its memory. Nothing more is heard from it. */
  stop() {
    this.#stopped = true;
    clearInterval(this.#clock);
    void this.#starting.then((worker) => worker?.terminate());
  }

  /** From a Blob, as a page from disk or in a sandbox must. @param {FetchEngine} fetchEngine */
  async #start(fetchEngine) {
    const { files } = await fetchEngine();
    const worker = new Worker(URL.createObjectURL(new Blob([files['worker.js']], { type: 'text/javascript' })));
    worker.onmessage = ({ data }) => {
      this.#silentSeconds = 0;
      if (!this.#stopped) this.#listener.hear(data);
    };
    worker.onerror = () => this.#lose();
    worker.postMessage({
      errand: 'start',
      wasm: [files['fused.wasm'], files['engine.wasm']].find((wasm) => WebAssembly.validate(wasm)),
    });
    return worker;
  }

  #tick() {
    this.#silentSeconds = this.#listener.isWaiting() ? this.#silentSeconds + 1 : 0;
    if (this.#silentSeconds === 0) this.#listener.onIdleSecond();
    if (this.#silentSeconds >= MOST_SILENT_SECONDS) this.#lose();
  }

  #lose() {
    if (this.#stopped) return;
    this.stop();
    this.#listener.onLost();
  }
}
