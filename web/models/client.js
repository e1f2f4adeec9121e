// The page's side of models: it finds their sources, speaks to the Worker, and tells the core how things stand.
import { PREVIEW_FRAME } from '../storage.js';
import { EngineWorker } from './engine-worker.js';
import { chooseOwnModel } from './own-files.js';
import { problemOf } from './problem.js';
import { findSources, measure } from './sources.js';
import { pathOf, Store } from './store.js';

/** As Shelf::Stage. */
const [IDLE, LOOKING, OFFERED, COMING] = [0, 1, 2, 3];
/** As Use::kTokens. */
const TOKENS = 0;
/** A Worker that has not ended its download this long after Cancel is stopped. */
const CANCEL_MS = 2000;
/** A glance at another lab should not cost loading the model again. */
const SECONDS_BEFORE_RELEASE = 10;

/** 0 unless every size is known. @param {OrderedModel[]} models */
function sizeOf(models) {
  const sizes = models.flatMap(({ files }) => files.map(({ bytes }) => bytes ?? 0));
  return sizes.includes(0) ? 0 : sizes.reduce((sum, size) => sum + size, 0);
}

/** The bytes that a download would go on from. Only a file with a checksum is resumed. @param {OrderedModel[]} models @param {Stock['stored']} stored */
function sizeAlreadyIn(models, stored) {
  const sizes = models.flatMap(({ name, files }) =>
    files.map((file) => (file.sha256 ? Math.min(stored[pathOf(name, file.name)] ?? 0, file.bytes ?? 0) : 0)),
  );
  return sizes.reduce((sum, size) => sum + size, 0);
}

/** @param {Problem | undefined} problem @param {{ name: string, use: number }[]} models those that the learner asked for @returns {ModelState['failure']} */
const failureOf = (problem, models) =>
  problem && { problem, models: models.map(({ name }) => name), use: models[0].use };

export class ModelClient {
  /** @type {ModelState} */
  #state = {
    tokenizers: [],
    whole: [],
    kept: {},
    stored: {},
    loaded: '',
    onlyInMemory: false,
    loading: '',
    stage: IDLE,
    source: '',
    bytes: 0,
    had: 0,
    done: 0,
    arrivals: 0,
  };
  // The preview in Share shows what a student sees, who has no model yet.
  #listed =
    window.name === PREVIEW_FRAME
      ? undefined
      : new Store().stock().then((stock) => void Object.assign(this.#state, stock));
  /** With their sources. @type {OrderedModel[]} */
  #offered = [];
  /** Counts the looks, since a later one may end sooner. */
  #looks = 0;
  /** @type {EngineWorker | undefined} */
  #worker;

  // What the Worker has been asked for, and has not yet done.
  /** @type {ModelQuestion | undefined} */
  #question;
  /** `own` names the learner's own files. `place` is where the download was begun. @type {{ wanted: OrderedModel[], own?: string, place: string } | undefined} */
  #download;
  /** @type {Set<string>} */
  #deleting = new Set();

  /** Where the model in memory was last asked something, and for how long the learner has been elsewhere. @type {string | undefined} */
  #usedAt;
  #secondsAway = 0;

  /** @param {Page} page @param {FetchEngine} fetchEngine */
  constructor(page, fetchEngine) {
    this.page = page;
    this.fetchEngine = fetchEngine;
  }

  /** @param {ModelErrand} request */
  async run(request) {
    if (request.errand === 'ask') return this.#ask(request);
    if (request.errand === 'rest') return this.#rest();
    const { errand, models } = request;
    try {
      // A file dialog opens only straight after a click.
      if (errand === 'open') return await this.#open(models);
      await this.#listed;
      if (errand === 'wake') this.#update({});
      if (errand === 'look' || errand === 'measure') await this.#look(models, errand === 'measure');
      if (errand === 'download') this.#begin(models, this.#offered);
      if (errand === 'cancel') await this.#cancel();
      if (errand === 'delete') await this.#delete(models);
    } catch (error) {
      this.#update({ ...this.#offer(), failure: failureOf(problemOf(error, models[0].name), models) });
    }
  }

  /** The lab and the model that are on screen. */
  get #place() {
    return this.page.core.call('model-place');
  }

  /** @param {Partial<ModelState>} changes */
  #update(changes) {
    this.page.core.call('model-state', JSON.stringify(Object.assign(this.#state, changes)));
    if (this.#state.stage === COMING) this.page.surface.request();
    else this.page.surface.draw();
  }

  /** The state in which the offered models wait for the learner. */
  #offer({ stored } = /** @type {Stock} */ (this.#state)) {
    return {
      stage: this.#offered.length ? OFFERED : IDLE,
      bytes: sizeOf(this.#offered),
      had: sizeAlreadyIn(this.#offered, stored),
      stalled: false,
    };
  }

  /** @param {OrderedModel[]} wanted @param {boolean} mayAsk */
  async #look(wanted, mayAsk) {
    const look = ++this.#looks;
    if (!mayAsk) this.#offered = [];
    this.#update({ stage: LOOKING, ...(mayAsk && { failure: undefined }) });
    try {
      const { models, ...source } = await findSources(wanted);
      if (mayAsk) await Promise.all(models.map(measure));
      if (look !== this.#looks) return;
      this.#offered = models;
      this.#update({ ...this.#offer(), ...source });
    } catch (error) {
      if (look === this.#looks) throw error;
    }
  }

  /** @param {OrderedModel[]} wanted */
  async #open(wanted) {
    const model = await chooseOwnModel(this.page, wanted[0]);
    if (model) this.#begin(wanted, [model], model.name);
  }

  /** @param {OrderedModel[]} wanted @param {OrderedModel[]} models with their sources @param {string} [own] */
  #begin(wanted, models, own) {
    if (this.#download) return;
    this.#looks++;
    this.#download = { wanted, own, place: this.#place };
    // Otherwise the browser may clear the store to make room, and Safari does after a week without a visit.
    navigator.storage?.persist().catch(() => {});
    const had = sizeAlreadyIn(models, this.#state.stored);
    this.#update({ stage: COMING, bytes: sizeOf(models), had, done: had, stalled: false, failure: undefined });
    this.#send({ errand: 'download', models });
  }

  /** A download is given a moment to end by itself, since its pieces may be only in the Worker's memory. */
  async #cancel() {
    const download = this.#download;
    if (download) {
      this.#worker?.send({ errand: 'cancel', models: [] });
      await new Promise((resolve) => setTimeout(resolve, CANCEL_MS));
    }
    if (download ? download === this.#download : this.#state.loading)
      await this.#stopWorker(download ? undefined : 'model-cancelled');
  }

  /** @param {OrderedModel[]} models */
  async #delete(models) {
    this.#deleting.add(models[0].name);
    this.#update({ failure: undefined });
    if (this.#worker) this.#worker.send({ errand: 'delete', models });
    else await this.#stopWorker(undefined);
  }

  /** @param {ModelQuestion} question */
  #ask(question) {
    if (question.hasPicture) {
      const { core } = this.page;
      const [start, end] = JSON.parse(core.call('asked-picture', question.key));
      // The core has asked something else since.
      if (start === end) return;
      question.pixels = core.module.HEAPU8.slice(start, end);
    }
    const { loaded } = this.#state;
    if (question.use !== TOKENS || !loaded) this.#usedAt = this.#place;
    this.#send((this.#question = question));
    this.#setLoading(question.use === TOKENS || question.model === loaded ? '' : question.model);
  }

  #rest() {
    this.#question = undefined;
    this.#worker?.send({ errand: 'rest' });
    this.#setLoading('');
  }

  /** @param {string} loading */
  #setLoading(loading) {
    if (loading !== this.#state.loading) this.#update({ loading });
  }

  /** @param {ModelErrand} errand */
  #send(errand) {
    this.#secondsAway = 0;
    this.#worker ??= new EngineWorker(this.fetchEngine, {
      hear: (news) => this.#hear(news),
      isWaiting: () => Boolean(this.#question ?? this.#download ?? this.#deleting.size),
      onIdleSecond: () => this.#releaseIfLeft(),
      onLost: () => void this.#stopWorker('model-engine'),
    });
    this.#worker.send(errand);
  }

  /** WebAssembly's memory never shrinks, so only the Worker's end gives it back. A model that the browser would not keep stays. */
  #releaseIfLeft() {
    this.#secondsAway = this.#place === this.#usedAt ? 0 : this.#secondsAway + 1;
    if (this.#secondsAway >= SECONDS_BEFORE_RELEASE && !this.#state.onlyInMemory) void this.#stopWorker(undefined);
  }

  /**
   * Ends all that waited for the Worker. The next errand starts another.
   * @param {string | undefined} reason the refusal that they get; without one, a question is asked again
   */
  async #stopWorker(reason) {
    const [question, download, deleted] = [this.#question, this.#download, [...this.#deleting]];
    this.#worker?.stop();
    this.#worker = this.#question = this.#usedAt = undefined;
    this.#deleting.clear();
    Object.assign(this.#state, { loaded: '', loading: '', onlyInMemory: false });
    const store = new Store();
    for (const model of deleted) await store.removeModel(model);
    const stock = await store.stock();
    /** @param {string} name */
    const problemFor = (name) => (reason ? { reason, facts: { name } } : undefined);
    if (download && download === this.#download) this.#finish(stock, problemFor(download.wanted[0].name));
    else this.#takeStock(stock, deleted.length > 0 || Boolean(question && !reason));
    if (question && reason) this.#pass({ key: question.key, refusal: problemFor(question.model) });
  }

  /** @param {WorkerNews} news */
  #hear(news) {
    if ('reply' in news) {
      // After a crash inside it, the engine's memory cannot be trusted.
      if (news.reply.refusal?.reason === 'model-engine') void this.#stopWorker('model-engine');
      else this.#pass(news.reply);
    } else if ('done' in news) {
      this.#update({ done: Math.max(news.done, this.#state.had), stalled: news.stalled });
    } else if (news.problem?.reason === 'model-engine') {
      void this.#stopWorker('model-engine');
    } else if (news.downloaded) {
      this.#finish(news.stock, news.problem);
    } else {
      if (news.deleted) this.#deleting.delete(news.deleted);
      if (news.problem && this.#question)
        this.#state.failure = failureOf(news.problem, [{ name: this.#question.model, use: this.#question.use }]);
      this.#takeStock(news.stock, Boolean(news.deleted));
    }
  }

  /** The labs compute again if what is present has changed. @param {Stock} stock @param {boolean} changed whatever the lists say */
  #takeStock(stock, changed) {
    const { arrivals, loading, stage } = this.#state;
    /** @param {Stock} of */
    const present = ({ tokenizers, whole }) => JSON.stringify([tokenizers.toSorted(), whole.toSorted()]);
    const arrived = changed || present(stock) !== present(this.#state);
    this.#update({
      ...stock,
      ...(stage === OFFERED && this.#offer(stock)),
      loading: loading === stock.loaded ? '' : loading,
      arrivals: arrivals + Number(arrived),
    });
  }

  /** The download has ended. @param {Stock} stock @param {Problem | undefined} problem */
  #finish(stock, problem) {
    if (!this.#download) return;
    const { wanted, own = '', place } = this.#download;
    const failed = problem !== undefined && problem.reason !== 'model-not-kept';
    const elsewhere = place !== this.#place;
    this.#download = undefined;
    if (!failed && [...stock.tokenizers, ...stock.whole].includes(own)) this.page.core.call('choose-model', own);
    const opened = own && !failed ? [{ ...wanted[0], name: own }] : wanted;
    Object.assign(this.#state, this.#offer(stock), { failure: failureOf(problem, opened) });
    this.#takeStock(stock, true);
    // The panel that says why is no longer on screen.
    if (failed && elsewhere) this.page.core.call('model-failed');
    this.page.surface.request();
  }

  /** @param {ModelReply} reply */
  #pass({ answer, ...reply }) {
    const { core, surface } = this.page;
    const name = this.#question?.model ?? '';
    const last = reply.progress === undefined;
    if (last && reply.key === this.#question?.key) this.#question = undefined;
    try {
      if (answer)
        core.lend(answer, (address) =>
          core.call('model-reply', JSON.stringify({ ...reply, address, size: answer.length })),
        );
      else core.call('model-reply', JSON.stringify(reply));
    } catch {
      core.call(
        'model-reply',
        JSON.stringify({ key: reply.key, refusal: { reason: 'model-memory', facts: { name } } }),
      );
    }
    if (!this.#question) this.#setLoading('');
    if (last) surface.draw();
    else surface.request();
  }
}

window.DikkatModels = ModelClient;
