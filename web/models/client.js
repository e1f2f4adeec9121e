// The page's side of models. It finds where they can be downloaded, sends work to the Worker, and reports to the core.
import { PREVIEW_FRAME } from '../storage.js';
import { EngineWorker } from './engine-worker.js';
import { CONFIG, ENCODING, TOKENIZER, TOKENIZER_ONLY, WEIGHTS } from './names.js';
import { chooseFiles, ownFilesOf } from './own-files.js';
import { problemOf, Refused } from './problem.js';
import { findSources } from './sources.js';
import { pathOf, Store } from './store.js';

/** As StoreState::Stage. */
const [IDLE, LOCATING, OFFERED, DOWNLOADING] = [0, 1, 2, 3];
/** A Worker that has not ended its download this long after Cancel is stopped. */
const CANCEL_MS = 2000;
/** A glance at another lab should not cost loading the model again. */
const SECONDS_BEFORE_RELEASE = 10;

/** 0 unless every size is known. @param {WantedModel[]} models */
function sizeOf(models) {
  const sizes = models.flatMap(({ files }) => files.map(({ bytes }) => bytes ?? 0));
  return sizes.includes(0) ? 0 : sizes.reduce((sum, size) => sum + size, 0);
}

/** The bytes that a download would go on from. Only a file with a checksum is resumed. @param {WantedModel[]} models @param {Inventory['stored']} stored */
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
    resumable: 0,
    done: 0,
    arrivals: 0,
  };
  // The preview in Share shows what a student sees, who has no model yet.
  #listed =
    window.name === PREVIEW_FRAME
      ? undefined
      : new Store().inventory().then((inventory) => void Object.assign(this.#state, inventory));
  /** With their sources. @type {WantedModel[]} */
  #offered = [];
  /** The alternative to them, with its source. @type {WantedModel | undefined} */
  #quick;
  /** Counts the searches for a source, since a later one may end before an earlier one. */
  #searches = 0;
  /** @type {EngineWorker | undefined} */
  #worker;

  // What the Worker has been asked for, and has not yet done.
  /** @type {ModelRequest | undefined} */
  #request;
  /** `own` names the learner's own files, if the lab is to take them once they are in. `place` is where the download was begun. @type {{ wanted: WantedModel[], own?: string, place: string } | undefined} */
  #download;
  /** @type {Set<string>} */
  #deleting = new Set();
  /** @type {{ id: number, name: string, resolve: (inspected: Inspected) => void, reject: (error: Refused) => void } | undefined} */
  #inspection;

  /** The lab and model that last used the Worker. #secondsAway counts the time since the learner left them. @type {string | undefined} */
  #usedAt;
  #secondsAway = 0;

  /** @param {Page} page @param {FetchEngine} fetchEngine */
  constructor(page, fetchEngine) {
    this.page = page;
    this.fetchEngine = fetchEngine;
  }

  /** @param {ModelCommand} message */
  async run(message) {
    if (message.command === 'fetch') return this.#fetch(message);
    if (message.command === 'pause') return this.#pause();
    if (message.command === 'bring') return this.#bring(message);
    const { command, models, quick } = message;
    try {
      // A file dialog opens only straight after a click.
      if (command === 'open') return await this.#open(models);
      await this.#listed;
      if (command === 'status') this.#update({});
      if (command === 'locate' || command === 'measure') await this.#locate(models, command === 'measure', quick);
      if (command === 'download') this.#downloadOffered(models);
      if (command === 'cancel') await this.#cancel();
      if (command === 'delete') await this.#delete(models);
    } catch (error) {
      this.#update({ ...this.#offer(), failure: failureOf(problemOf(error, models[0].name), models) });
    }
  }

  /** The lab and the model that are on screen. */
  get #place() {
    return this.page.core.call('modelPlace');
  }

  /** @param {Partial<ModelState>} changes */
  #update(changes) {
    this.page.core.call('setModelState', Object.assign(this.#state, changes));
    if (this.#state.stage === DOWNLOADING) this.page.surface.request();
    else this.page.surface.draw();
  }

  /** The part of the state that describes the download on offer. */
  #offer({ stored } = /** @type {Inventory} */ (this.#state)) {
    return {
      stage: this.#offered.length ? OFFERED : IDLE,
      bytes: sizeOf(this.#offered),
      resumable: sizeAlreadyIn(this.#offered, stored),
      stalled: false,
    };
  }

  /** @param {WantedModel[]} wanted @param {boolean} withSizes @param {WantedModel} [quick] */
  async #locate(wanted, withSizes, quick) {
    const search = ++this.#searches;
    if (!withSizes) this.#offered = [];
    this.#update({ stage: LOCATING, memory: 0, ...(withSizes && { failure: undefined }) });
    try {
      const [{ models, ...source }] = await Promise.all([findSources(wanted), quick && this.#locateQuick(quick)]);
      const unknown = withSizes ? models.findIndex((model) => sizeOf([model]) === 0) : -1;
      // A lab that shows a whole model hands one of another kind to the lab that is for it.
      const takesAnyUse = this.page.core.call('isLabFor', wanted[0].use);
      const inspected = unknown < 0 ? undefined : await this.#inspect(models[unknown], takesAnyUse);
      if (search !== this.#searches) return;
      this.#offered = inspected ? models.with(unknown, inspected.model) : models;
      this.#update({ ...this.#offer(), ...source, memory: inspected?.memory });
      if (inspected && inspected.model.use !== wanted[0].use) this.#show(inspected);
    } catch (error) {
      if (search === this.#searches) throw error;
    }
  }

  /** If its source cannot be found, it is just not offered. @param {WantedModel} quick */
  async #locateQuick(quick) {
    const found = await findSources([quick]).catch(() => undefined);
    this.#quick = found?.models[0];
    Object.assign(this.#state, { quickSource: found?.source, quickBytes: found && sizeOf(found.models) });
  }

  /** @param {WantedModel[]} wanted what is on offer, or its quick alternative */
  #downloadOffered(wanted) {
    const [{ name }] = wanted;
    if (!this.#download && name === this.#quick?.name && name !== this.#offered[0]?.name) {
      this.#offered = [this.#quick];
      this.#state.source = this.#state.quickSource ?? '';
    }
    this.#startDownload(wanted, this.#offered);
  }

  /** @param {WantedModel} model with its source, unless `own` files are given @param {boolean} takesAnyUse @param {OwnFiles} [own] @returns {Promise<Inspected>} */
  #inspect(model, takesAnyUse, own) {
    const { name, addresses, checksums } = model;
    const { files } = this.page.core.call('wantedModel', name, ENCODING);
    const poolingFiles = files.filter(({ optional }) => optional).map((file) => file.name);
    this.#inspection?.reject(new Refused('model-cancelled', { name: this.#inspection.name }));
    return new Promise((resolve, reject) => {
      this.#inspection = { id: this.#searches, name, resolve, reject };
      this.#send({
        command: 'inspect',
        id: this.#searches,
        model,
        takesAnyUse,
        poolingFiles,
        own,
        addresses,
        checksums,
      });
    });
  }

  /** @param {Inspected} inspected */
  #show({ model, text }) {
    this.page.core.call('openModel', model.name, model.use, text);
    this.page.surface.draw();
  }

  /** @param {string} name @param {number} use @param {OwnFiles} files @param {boolean} takesAnyUse */
  async #inspectOwn(name, use, files, takesAnyUse) {
    if (this.#download) throw new Refused('model-busy', { name });
    this.#searches++;
    const wanted = this.page.core.call('wantedModel', name, use);
    const inspected = await this.#inspect(wanted, takesAnyUse, files);
    // The files of a listed model must be the published ones.
    for (const file of inspected.model.files) file.sha256 = wanted.files.find((one) => one.name === file.name)?.sha256;
    this.#state.memory = inspected.memory;
    return inspected;
  }

  /** Files for the lab that is on screen. They may be those of a listed model. @param {WantedModel[]} wanted */
  async #open(wanted) {
    const chosen = await chooseFiles();
    if (chosen.length === 0) return;
    await this.page.packs.loadLabTexts();
    const { files } = ownFilesOf(chosen);
    const [{ use }] = wanted;
    const sizes = [CONFIG, TOKENIZER, WEIGHTS].flatMap((name) => (files[name] ? [[name, files[name].size]] : []));
    const name = this.page.core.call('nameForFiles', '', Object.fromEntries(sizes));
    const inspected = await this.#inspectOwn(name, use, files, this.page.core.call('isLabFor', use));
    if (inspected.model.use === use && !this.page.core.call('onMap'))
      return this.#startDownload(wanted, [inspected.model], name);
    this.#copyAndShow(inspected);
  }

  /** @param {Inspected} inspected */
  #copyAndShow(inspected) {
    this.#startDownload([inspected.model], [inspected.model]);
    this.#show(inspected);
    if (this.#download) this.#download.place = this.#place;
  }

  /** @param {BroughtModel} brought */
  async #bring(brought) {
    const { core } = this.page;
    const name =
      'typed' in brought ? core.call('modelNamedBy', brought.typed) : core.call('nameForFiles', brought.folder, {});
    try {
      await this.#listed;
      if ('files' in brought) this.#copyAndShow(await this.#inspectOwn(name, ENCODING, brought.files, true));
      else await this.#offerByName(name);
    } catch (error) {
      throw new Error(core.call('problemText', problemOf(error, name)), { cause: error });
    }
  }

  /** @param {string} name */
  async #offerByName(name) {
    if (this.#download) throw new Refused('model-busy', { name });
    const wanted = this.page.core.call('wantedModel', name, ENCODING);
    this.#searches++;
    const { models, ...source } = await findSources([wanted]);
    const inspected = await this.#inspect(models[0], true);
    // The lab locates a listed model by itself, with its checksums.
    const isListed = wanted.files[0].sha256 !== undefined;
    this.#offered = isListed ? [] : [inspected.model];
    this.#update({ ...this.#offer(), ...source, memory: isListed ? 0 : inspected.memory, failure: undefined });
    this.#show(inspected);
  }

  /** @param {WantedModel[]} wanted @param {WantedModel[]} models with their sources @param {string} [own] */
  #startDownload(wanted, models, own) {
    if (this.#download) return;
    this.#searches++;
    this.#download = { wanted, own, place: this.#place };
    // Otherwise the browser may clear the store to make room, and Safari does after a week without a visit.
    navigator.storage?.persist().catch(() => {});
    const resumable = sizeAlreadyIn(models, this.#state.stored);
    this.#update({
      stage: DOWNLOADING,
      bytes: sizeOf(models),
      resumable,
      done: resumable,
      stalled: false,
      failure: undefined,
    });
    this.#send({ command: 'download', models });
  }

  /** A download is given a moment to end by itself, since its pieces may be only in the Worker's memory. */
  async #cancel() {
    const download = this.#download;
    if (download) {
      this.#worker?.send({ command: 'cancel', models: [] });
      await new Promise((resolve) => setTimeout(resolve, CANCEL_MS));
    }
    if (download ? download === this.#download : this.#state.loading)
      await this.#stopWorker(download ? undefined : 'model-cancelled');
  }

  /** @param {WantedModel[]} models */
  async #delete(models) {
    this.#deleting.add(models[0].name);
    this.#update({ failure: undefined });
    if (this.#worker) this.#worker.send({ command: 'delete', models });
    else await this.#stopWorker(undefined);
  }

  /** @param {ModelRequest} request */
  #fetch(request) {
    if (request.hasPicture) {
      request.pixels = this.page.core.call('askedPicture', request.key);
      // The core has made another request since.
      if (request.pixels.length === 0) return;
    }
    const { loaded } = this.#state;
    if (request.use !== TOKENIZER_ONLY || !loaded) this.#usedAt = this.#place;
    this.#send((this.#request = request));
    this.#setLoading(request.use === TOKENIZER_ONLY || request.model === loaded ? '' : request.model);
  }

  #pause() {
    this.#request = undefined;
    this.#worker?.send({ command: 'pause' });
    this.#setLoading('');
  }

  /** @param {string} loading */
  #setLoading(loading) {
    if (loading !== this.#state.loading) this.#update({ loading });
  }

  /** @param {WorkerCommand} command */
  #send(command) {
    this.#secondsAway = 0;
    this.#worker ??= new EngineWorker(this.fetchEngine, {
      onMessage: (message) => this.#receive(message),
      isWaiting: () => Boolean(this.#request ?? this.#download ?? this.#inspection ?? this.#deleting.size),
      onIdleSecond: () => this.#releaseIfLeft(),
      onLost: () => void this.#stopWorker('model-engine'),
    });
    this.#worker.send(command);
  }

  /** WebAssembly's memory never shrinks, so only stopping the Worker frees it. It is not stopped while it holds the only copy of a model. */
  #releaseIfLeft() {
    this.#secondsAway = this.#place === this.#usedAt ? 0 : this.#secondsAway + 1;
    if (this.#secondsAway >= SECONDS_BEFORE_RELEASE && !this.#state.onlyInMemory) void this.#stopWorker(undefined);
  }

  /**
   * Stops the Worker, and ends everything that was waiting for it. The next command starts another.
   * @param {string | undefined} reason the refusal to report; without one, the core makes its request again
   */
  async #stopWorker(reason) {
    const [request, download, deleted] = [this.#request, this.#download, [...this.#deleting]];
    this.#worker?.stop();
    this.#inspection?.reject(new Refused(reason ?? 'model-cancelled', { name: this.#inspection.name }));
    this.#worker = this.#request = this.#usedAt = this.#inspection = undefined;
    this.#deleting.clear();
    Object.assign(this.#state, { loaded: '', loading: '', onlyInMemory: false });
    const store = new Store();
    for (const model of deleted) await store.removeModel(model);
    const inventory = await store.inventory();
    /** @param {string} name */
    const problemFor = (name) => (reason ? { reason, facts: { name } } : undefined);
    if (download && download === this.#download) this.#finishDownload(inventory, problemFor(download.wanted[0].name));
    else this.#setInventory(inventory, deleted.length > 0 || Boolean(request && !reason));
    if (request && reason) this.#replyToCore({ key: request.key, refusal: problemFor(request.model) });
  }

  /** @param {WorkerMessage} message */
  #receive(message) {
    if ('reply' in message) {
      // After a crash inside it, the engine's memory cannot be trusted.
      if (message.reply.refusal?.reason === 'model-engine') void this.#stopWorker('model-engine');
      else this.#replyToCore(message.reply);
    } else if ('inspection' in message) {
      this.#endInspection(message.inspection, message.inspected, message.problem);
    } else if ('done' in message) {
      this.#update({ done: Math.max(message.done, this.#state.resumable), stalled: message.stalled });
    } else if (message.problem?.reason === 'model-engine') {
      void this.#stopWorker('model-engine');
    } else if (message.downloaded) {
      this.#finishDownload(message.inventory, message.problem);
    } else {
      if (message.deleted) this.#deleting.delete(message.deleted);
      if (message.problem && this.#request)
        this.#state.failure = failureOf(message.problem, [{ name: this.#request.model, use: this.#request.use }]);
      this.#setInventory(message.inventory, Boolean(message.deleted));
    }
  }

  /** @param {number} id @param {Inspected} [inspected] @param {Problem} [problem] */
  #endInspection(id, inspected, problem) {
    const inspection = this.#inspection;
    if (inspection?.id !== id) return;
    this.#inspection = undefined;
    if (inspected) inspection.resolve(inspected);
    if (problem) inspection.reject(new Refused(problem.reason, problem.facts));
  }

  /** The labs compute again if what is present has changed. @param {Inventory} inventory @param {boolean} changed true makes them do so even if the lists are the same */
  #setInventory(inventory, changed) {
    const { arrivals, loading, stage } = this.#state;
    /** @param {Inventory} of */
    const present = ({ tokenizers, whole }) => JSON.stringify([tokenizers.toSorted(), whole.toSorted()]);
    const arrived = changed || present(inventory) !== present(this.#state);
    this.#update({
      ...inventory,
      ...(stage === OFFERED && this.#offer(inventory)),
      loading: loading === inventory.loaded ? '' : loading,
      arrivals: arrivals + Number(arrived),
    });
  }

  /** The download has ended. @param {Inventory} inventory @param {Problem | undefined} problem */
  #finishDownload(inventory, problem) {
    if (!this.#download) return;
    const { wanted, own = '', place } = this.#download;
    const failed = problem !== undefined && problem.reason !== 'model-not-kept';
    const elsewhere = place !== this.#place;
    this.#download = undefined;
    if (!failed && [...inventory.tokenizers, ...inventory.whole].includes(own)) this.page.core.call('chooseModel', own);
    const opened = own && !failed ? [{ ...wanted[0], name: own }] : wanted;
    Object.assign(this.#state, this.#offer(inventory), { failure: failureOf(problem, opened) });
    this.#setInventory(inventory, true);
    // The panel that says why is no longer on screen.
    if (failed && elsewhere) this.page.core.call('reportModelFailure');
    this.page.surface.request();
  }

  /** @param {ModelReply} reply */
  #replyToCore({ tensors, ...reply }) {
    const { core, surface } = this.page;
    const name = this.#request?.model ?? '';
    const last = reply.progress === undefined;
    if (last && reply.key === this.#request?.key) this.#request = undefined;
    try {
      core.call('modelReply', reply, tensors ?? new Uint8Array());
    } catch {
      core.call(
        'modelReply',
        { key: reply.key, refusal: { reason: 'model-memory', facts: { name } } },
        new Uint8Array(),
      );
    }
    if (!this.#request) this.#setLoading('');
    if (last) surface.draw();
    else surface.request();
  }
}

window.DikkatModels = ModelClient;
