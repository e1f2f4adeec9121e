// The Worker: it downloads and keeps models, and computes the latest request.
import createEngine from 'dikkat-engine';
import { download } from './download.js';
import { Engine } from './engine.js';
import { inspect } from './inspection.js';
import { CONFIG, DETECTION, isWeights, SHARD_INDEX, TOKENIZER, TOKENIZER_ONLY } from './names.js';
import { problemOf, Refused } from './problem.js';
import { pathOf, Store } from './store.js';

/** How often it reports progress, and lets waiting messages in. */
const REPORT_MS = 40;
/** Just over the largest tokenizer that the engine takes. */
const MOST_SMALL_PIECES = 9;

const store = new Store();
/** @type {Promise<Engine>} */
let starting;
/** @type {ModelRequest | undefined} */
let latest;
/** The model whose weights were loaded last. If the browser would not store its files, the engine now has the only copy. */
let loaded = '';
let downloading = new AbortController();
/** Everything that changes the engine is chained on this, so that only one such thing runs at a time. */
let queue = Promise.resolve();

/** @param {WorkerMessage} message @param {Transferable[]} [transfer] */
const post = (message, transfer = []) => postMessage(message, { transfer });

/** Unlike a timer, a message comes without delay. */
const nextTask = () =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });

/** Calls `report` at most once in REPORT_MS, and says whether it did. @param {(amount: number) => void} report */
function throttled(report) {
  let last = performance.now();
  return (/** @type {number} */ amount) => {
    if (performance.now() - last < REPORT_MS) return false;
    last = performance.now();
    report(amount);
    return true;
  };
}

/** @param {string} model @param {string} file */
const smallFile = (model, file) => joined(store.read(pathOf(model, file), { whole: true }));

/** @param {AsyncIterable<{ bytes: Uint8Array<ArrayBuffer> }>} pieces @param {number} most of them */
async function joined(pieces, most = Infinity) {
  /** @type {Uint8Array[]} */
  const copies = [];
  for await (const { bytes } of pieces) {
    if (copies.push(bytes.slice()) === most) break;
  }
  const all = new Uint8Array(copies.reduce((sum, copy) => sum + copy.length, 0));
  copies.forEach((copy, i) => all.set(copy, i * copies[0].length));
  return all;
}

async function inventory() {
  const all = await store.inventory();
  if (loaded && !all.whole.includes(loaded)) Object.assign(all, { whole: [...all.whole, loaded], onlyInMemory: true });
  return { ...all, loaded };
}

/** It goes on while the latest request is about this model, so typing does not start it again. @param {Engine} engine @param {ModelRequest} request */
async function loadWeights(engine, { key, model, use }) {
  const report = throttled((progress) => post({ reply: { key: latest?.key ?? key, progress } }));
  try {
    engine.call('begin', model, [use], await smallFile(model, CONFIG));
    loaded = '';
    const files = await store.filesOf(model);
    for (const file of files) {
      if (![CONFIG, TOKENIZER, SHARD_INDEX].includes(file) && !isWeights(file))
        engine.call('pooling-file', file, await smallFile(model, file));
    }
    const weights = files.filter(isWeights);
    if (weights.length === 0) throw new Refused('model-gone', { name: model });
    for (const [index, file] of weights.entries()) {
      if (index > 0) engine.call('end-file', model);
      for await (const { bytes, share } of store.read(pathOf(model, file), { whole: true, release: true })) {
        if (latest && latest.use !== TOKENIZER_ONLY && latest.model !== model) return;
        engine.call('feed', model, bytes);
        report((index + share) / weights.length);
      }
    }
    engine.call('finish', model);
    loaded = model;
  } finally {
    engine.call('abandon', model);
    post({ inventory: await inventory() });
  }
}

/** @param {ModelRequest} request */
async function compute(request) {
  const { key, model, use, pixels } = request;
  try {
    const engine = await starting;
    if (request !== latest) return;
    if (use !== DETECTION && !engine.call('has-tokenizer', model))
      engine.call('tokenizer', model, await smallFile(model, TOKENIZER));
    if (use !== TOKENIZER_ONLY && !engine.call('has-weights', model)) await loadWeights(engine, request);
    if (request !== latest) return;
    const report = throttled((progress) => post({ reply: { key, progress } }));
    const steps = engine.fetch(model, key, pixels);
    for (let step = steps.next(); request === latest; step = steps.next()) {
      if (step.done) return post({ reply: { key, tensors: step.value } }, [step.value.buffer]);
      if (report(step.value)) await nextTask();
    }
  } catch (error) {
    const problem = problemOf(error, model);
    // The lab then offers the download again, and its panel says why.
    if (problem.reason === 'model-gone') post({ inventory: await inventory(), problem });
    post({ reply: { key, refusal: problem } });
  }
}

/** @param {string} model */
function forget(model) {
  const forgotten = queue
    .then(() => starting)
    .then((engine) => {
      engine.call('forget', model);
      if (loaded === model) loaded = '';
    });
  queue = forgotten.catch(() => {});
  return forgotten;
}

/** Without a checksum, nothing would show that an old file belongs to another version. @param {WantedModel} model */
async function removeUncheckedFiles({ name, use, files }) {
  for (const stored of await store.filesOf(name)) {
    const wanted = files.find((file) => file.name === stored);
    if (wanted ? !wanted.sha256 : use !== TOKENIZER_ONLY && stored !== TOKENIZER)
      await store.remove(pathOf(name, stored));
  }
}

/** Each file is checked before the next is asked for, so no weights come for a model that could not be run. @param {WantedModel[]} models @returns {Promise<Problem | undefined>} */
async function downloadAll(models) {
  const { signal } = (downloading = new AbortController());
  const engine = await starting;
  const reportDone = throttled((done) => post({ done, stalled: false }));
  let [before, done, notKept] = [0, 0, ''];
  for (const model of models) {
    const { name, use } = model;
    await forget(name);
    await removeUncheckedFiles(model);
    for (const file of model.files) {
      const path = pathOf(name, file.name);
      await download(store, path, file, {
        signal,
        report: (bytes) => reportDone((done = before + bytes)),
        onQuiet: () => post({ done, stalled: true }),
        checkStart: (bytes) => engine.call('check-start', file.name, bytes.subarray(0, 256)),
        checkWhole: async (size) => {
          const bytes = await joined(store.read(path), isWeights(file.name) ? 1 : MOST_SMALL_PIECES);
          engine.call('check-file', file.name, new TextEncoder().encode(JSON.stringify([use, size])), [0], bytes);
        },
      });
      done = before += file.bytes ?? 0;
      if (store.isInMemory(path)) notKept = name;
      // A lab can show its tokens while the weights are still coming.
      if (file.name === TOKENIZER && use !== TOKENIZER_ONLY) post({ inventory: await inventory() });
    }
  }
  return notKept ? { reason: 'model-not-kept', facts: { name: notKept } } : undefined;
}

/** @param {Inspection} inspection */
async function answerInspection(inspection) {
  try {
    const engine = await starting;
    // Either message shows that the Worker is alive.
    const inspected = await inspect(engine, inspection, {
      signal: new AbortController().signal,
      report: throttled(() => post({ inspection: 0 })),
      onQuiet: () => post({ inspection: 0 }),
      checkStart: (bytes) => engine.call('check-start', inspection.model.name, bytes.subarray(0, 256)),
    });
    post({ inspection: inspection.id, inspected });
  } catch (error) {
    post({ inspection: inspection.id, problem: problemOf(error, inspection.model.name) });
  }
}

/** @param {MessageEvent<WorkerCommand | { command: 'start', wasm: EngineModules, threads: number }>} event */
onmessage = async ({ data }) => {
  if (data.command === 'start') {
    starting = Engine.load(createEngine, data.wasm, data.threads, (helperSetup) => postMessage({ helperSetup }));
  } else if (data.command === 'fetch') {
    latest = data;
    queue = queue.then(() => compute(data));
  } else if (data.command === 'inspect') {
    await answerInspection(data);
  } else if (data.command === 'pause') {
    latest = undefined;
  } else if (data.command === 'cancel') {
    downloading.abort();
  } else if (data.command === 'download') {
    const problem = await downloadAll(data.models).catch((error) =>
      downloading.signal.aborted ? undefined : problemOf(error, data.models[0].name),
    );
    post({ inventory: await inventory(), downloaded: true, problem });
  } else {
    const [{ name }] = data.models;
    const problem = await forget(name)
      .then(() => store.removeModel(name))
      .then(
        () => undefined,
        (error) => problemOf(error, name),
      );
    post({ inventory: await inventory(), deleted: name, problem });
  }
};
