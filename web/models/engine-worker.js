// The page's handle on one Worker and its helpers. It is stopped if it fails, or if it sends nothing for a minute while something waits for it.
import { MOST_THREADS } from './thread-pool.js';

/** At work, the Worker sends a message many times a second. Its longest step is one layer of DETR on a slow phone. */
const MOST_SILENT_SECONDS = 60;

/**
 * @typedef {object} Listener
 * @property {(message: WorkerMessage) => void} onMessage
 * @property {() => boolean} isWaiting
 * @property {() => void} onIdleSecond
 * @property {() => void} onLost
 */

export class EngineWorker {
  /** @type {Promise<Worker | undefined>} */
  #starting;
  #listener;
  /** @type {Worker[]} */
  #helpers = [];
  #stopped = false;
  #silentSeconds = 0;
  // Counting ticks, unlike reading a clock, leaves out the time for which the device slept.
  #clock = setInterval(() => this.#tick(), 1000);

  /** @param {FetchEngine} fetchEngine @param {Listener} listener */
  constructor(fetchEngine, listener) {
    this.#listener = listener;
    this.#starting = this.#start(fetchEngine).catch(() => void this.#lose());
  }

  /** @param {WorkerCommand} command */
  send(command) {
    this.#starting.then((worker) => worker?.postMessage(command)).catch(() => this.#lose());
  }

  /** Gives back all its memory. No more of its messages are passed on. */
  stop() {
    this.#stopped = true;
    clearInterval(this.#clock);
    void this.#starting.then((worker) => worker?.terminate());
    for (const helper of this.#helpers) helper.terminate();
  }

  /** The script comes from a Blob, since a page on disk or in a sandbox may not start a Worker from a URL. @param {FetchEngine} fetchEngine */
  async #start(fetchEngine) {
    const { files } = await fetchEngine();
    const [script, helper] = ['worker.js', 'helper.js'].map(
      (name) => new Blob([files[name]], { type: 'text/javascript' }),
    );
    const worker = new Worker(URL.createObjectURL(script));
    worker.onmessage = ({ data }) => {
      this.#silentSeconds = 0;
      if (this.#stopped) return;
      if ('helperSetup' in data) this.#startHelper(helper, data.helperSetup);
      else this.#listener.onMessage(data);
    };
    worker.onerror = () => this.#lose();
    const gemm = [files['gemm-fused.wasm'], files['gemm.wasm']].find((wasm) => WebAssembly.validate(wasm));
    const threads = crossOriginIsolated ? Math.min(navigator.hardwareConcurrency, MOST_THREADS) : 1;
    worker.postMessage({ command: 'start', wasm: { engine: files['engine.wasm'], gemm }, threads });
    return worker;
  }

  /**
   * The page starts it, since in Firefox a Worker that starts another may never go on. The engine does without a helper
   * that cannot start.
   * @param {Blob} script @param {KernelSetup} setup
   */
  #startHelper(script, setup) {
    const helper = new Worker(URL.createObjectURL(script), { name: 'dikkat-helper' });
    helper.onerror = (event) => event.preventDefault();
    helper.postMessage(setup);
    this.#helpers.push(helper);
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
