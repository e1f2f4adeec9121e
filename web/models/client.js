// The page's side of models: it finds their sources, speaks to the Worker, and tells the core how things stand.
import { problemOf, Refused } from './problem.js';
import { findSources, measure } from './sources.js';
import { Store } from './store.js';

/** As Shelf::Stage. */
const [IDLE, LOOKING, OFFERED, COMING] = [0, 1, 2, 3];

/** 0 unless every size is known. @param {OrderedModel[]} models */
function sizeOf(models) {
  const sizes = models.flatMap(({ files }) => files.map(({ bytes }) => bytes ?? 0));
  return sizes.includes(0) ? 0 : sizes.reduce((sum, size) => sum + size);
}

/** Empty if the learner cancels. @returns {Promise<File[]>} */
function chooseFiles() {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

export class ModelClient {
  /** @type {ModelState} */
  #state = { tokenizers: [], whole: [], kept: {}, stage: IDLE, source: '', bytes: 0, done: 0, arrivals: 0 };
  #listed = new Store().stock().then((stock) => void Object.assign(this.#state, stock));
  /** With their sources. @type {OrderedModel[]} */
  #offered = [];
  /** Counts the looks, since a later one may end sooner. */
  #looks = 0;
  /** @type {Promise<Worker> | undefined} */
  #worker;
  /** @type {ModelQuestion | undefined} */
  #question;
  /** The name of the learner's own files, while they are being read. */
  #opening = '';

  /** @param {Page} page @param {() => Promise<{ files: Record<string, Uint8Array<ArrayBuffer>> }>} fetchEngine */
  constructor(page, fetchEngine) {
    this.page = page;
    this.fetchEngine = fetchEngine;
  }

  /** @param {ModelErrand} request */
  async run(request) {
    if (request.errand === 'ask') return this.#ask(request);
    if (request.errand === 'rest') return this.#worker && this.#send(request);
    try {
      // A file dialog opens only straight after a click.
      if (request.errand === 'open') return await this.#open(request.models[0]);
      await this.#listed;
      if (request.errand === 'wake') this.#update({});
      if (request.errand === 'look' || request.errand === 'measure') await this.#look(request.models, request.errand === 'measure');
      if (request.errand === 'download') this.#download(this.#offered);
      if (request.errand === 'cancel' || request.errand === 'delete') await this.#send(request);
    } catch (error) {
      this.#update({ stage: this.#offered.length ? OFFERED : IDLE, problem: problemOf(error, request.models[0].name) });
    }
  }

  /** @param {ModelQuestion} question */
  #ask(question) {
    if (question.hasPicture) {
      const { core } = this.page;
      const [start, end] = JSON.parse(core.call('asked-picture', question.key));
      // The core has asked something else since.
      if (start === end) return undefined;
      question.pixels = core.module.HEAPU8.slice(start, end);
    }
    return this.#send((this.#question = question));
  }

  /** @param {Partial<ModelState>} changes */
  #update(changes) {
    this.page.core.call('model-state', JSON.stringify(Object.assign(this.#state, changes)));
    if (this.#state.stage === COMING) this.page.surface.request();
    else this.page.surface.draw();
  }

  /** @param {OrderedModel[]} wanted @param {boolean} mayAsk */
  async #look(wanted, mayAsk) {
    const look = ++this.#looks;
    if (!mayAsk) this.#offered = [];
    this.#update({ stage: LOOKING, problem: undefined });
    const { source, models } = await findSources(wanted);
    if (mayAsk) await Promise.all(models.map(measure));
    if (look !== this.#looks) return;
    this.#offered = models;
    this.#update({ stage: OFFERED, source, bytes: sizeOf(models) });
  }

  /** @param {OrderedModel[]} models */
  #download(models) {
    this.#looks++;
    this.#update({ stage: COMING, bytes: sizeOf(models), done: 0, problem: undefined });
    void this.#send({ errand: 'download', models });
  }

  /** @param {OrderedModel} wanted */
  async #open(wanted) {
    const chosen = await chooseFiles();
    if (chosen.length === 0) return;
    const names = wanted.files.map(({ name }) => name);
    const files = names.map((name) => {
      // A browser saves a second download as "config (1).json".
      const file = chosen.find((one) => one.name.toLowerCase().replace(/ ?\(\d+\)/, '') === name);
      if (!file) throw new Refused('model-files', { name, files: names.join(', ') });
      return file;
    });
    /** @type {OrderedModel} */
    const model = JSON.parse(this.page.core.call('own-model', JSON.stringify(Object.fromEntries(files.map(({ size }, i) => [names[i], size])))));
    model.files.forEach((file, i) => Object.assign(file, { from: files[i], bytes: files[i].size }));
    this.#opening = model.name;
    this.#download([model]);
  }

  /** @param {ModelErrand} message */
  async #send(message) {
    try {
      (await (this.#worker ??= this.#startWorker())).postMessage(message);
    } catch (error) {
      await this.#lose(error);
    }
  }

  /** From a Blob, as a page from disk or in a sandbox must. */
  async #startWorker() {
    const { files } = await this.fetchEngine();
    const worker = new Worker(URL.createObjectURL(new Blob([files['worker.js']], { type: 'text/javascript' })));
    worker.onmessage = ({ data }) => this.#hear(data);
    worker.onerror = (event) => {
      worker.terminate();
      void this.#lose(event.message ?? 'Worker');
    };
    worker.postMessage({ errand: 'start', wasm: [files['fused.wasm'], files['engine.wasm']].find((wasm) => WebAssembly.validate(wasm)) });
    return worker;
  }

  /** The next errand starts another Worker. @param {unknown} error */
  async #lose(error) {
    this.#worker = undefined;
    const problem = problemOf(error, this.#question?.model ?? this.#offered[0]?.name ?? this.#opening);
    if (this.#state.stage === COMING) this.#hear({ stock: await new Store().stock(), finished: true, problem });
    else if (this.#question) this.#hear({ reply: { key: this.#question.key, refusal: problem } });
  }

  /** @param {WorkerNews} news */
  #hear(news) {
    if ('reply' in news) return this.#pass(news.reply);
    if ('done' in news) return this.#update(news);
    const { stock, finished, problem } = news;
    const ended = finished && { stage: this.#offered.length ? OFFERED : IDLE, bytes: this.#offered.length ? sizeOf(this.#offered) : 0, problem, arrivals: this.#state.arrivals + 1 };
    const opened = finished && [...stock.tokenizers, ...stock.whole].includes(this.#opening) && (!problem || problem.reason === 'model-not-kept');
    if (opened) this.page.core.call('choose-model', this.#opening);
    if (finished) this.#opening = '';
    this.#update({ ...stock, ...ended });
  }

  /** @param {ModelReply} reply */
  #pass({ answer, ...reply }) {
    const { core, surface } = this.page;
    try {
      if (answer) core.lend(answer, (address) => core.call('model-reply', JSON.stringify({ ...reply, address, size: answer.length })));
      else core.call('model-reply', JSON.stringify(reply));
    } catch {
      core.call('model-reply', JSON.stringify({ key: reply.key, refusal: { reason: 'model-memory', facts: { name: this.#question?.model } } }));
    }
    if (reply.progress === undefined) surface.draw();
    else surface.request();
  }
}

window.DikkatModels = ModelClient;
