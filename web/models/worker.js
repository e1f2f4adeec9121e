// The Worker: it downloads and keeps models, and answers the latest question about one.
import createEngine from 'dikkat-engine';
import { download } from './download.js';
import { Engine } from './engine.js';
import { problemOf } from './problem.js';
import { pathOf, Store } from './store.js';

const [CONFIG, TOKENIZER, WEIGHTS] = ['config.json', 'tokenizer.json', 'model.safetensors'];
/** As Use in core/library/catalogue.hpp. */
const [TOKENS, DETECTING] = [0, 3];
/** Between reports of progress, and looks at the messages that have come. */
const BREATH_MS = 40;
/** Just over the largest tokenizer that the engine takes. */
const MOST_SMALL_PIECES = 9;

const store = new Store();
/** @type {Promise<Engine>} */
let starting;
/** @type {ModelQuestion | undefined} */
let latest;
/** The model whose weights were loaded last. Its files may be gone from memory. */
let loaded = '';
let downloading = new AbortController();
/** Whatever changes the engine waits its turn here. */
let turn = Promise.resolve();

/** @param {WorkerNews} news @param {Transferable[]} [transfer] */
const tell = (news, transfer = []) => postMessage(news, { transfer });

/** Unlike a timer, a message comes without delay. */
const nextTask = () =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });

/** Calls `report` at most once a breath, and says whether it did. @param {(amount: number) => void} report */
function throttled(report) {
  let last = performance.now();
  return (/** @type {number} */ amount) => {
    if (performance.now() - last < BREATH_MS) return false;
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

async function stock() {
  const all = await store.stock();
  if (loaded && !all.whole.includes(loaded)) Object.assign(all, { whole: [...all.whole, loaded], onlyInMemory: true });
  return { ...all, loaded };
}

/** It goes on while the latest question is about this model, so typing does not start it again. @param {Engine} engine @param {ModelQuestion} question */
async function loadWeights(engine, { key, model, use }) {
  const report = throttled((progress) => tell({ reply: { key: latest?.key ?? key, progress } }));
  try {
    engine.call('begin', model, [use], await smallFile(model, CONFIG));
    loaded = '';
    for (const file of await store.filesOf(model)) {
      if (![CONFIG, TOKENIZER, WEIGHTS].includes(file)) engine.call('pooling-file', file, await smallFile(model, file));
    }
    for await (const { bytes, share } of store.read(pathOf(model, WEIGHTS), { whole: true, spend: true })) {
      if (latest && latest.use !== TOKENS && latest.model !== model) return;
      engine.call('feed', model, bytes);
      report(share);
    }
    engine.call('finish', model);
    loaded = model;
  } finally {
    engine.call('abandon', model);
    tell({ stock: await stock() });
  }
}

/** @param {ModelQuestion} question */
async function answer(question) {
  const { key, model, use, pixels } = question;
  try {
    const engine = await starting;
    if (question !== latest) return;
    if (use !== DETECTING && !engine.call('has-tokenizer', model))
      engine.call('tokenizer', model, await smallFile(model, TOKENIZER));
    if (use !== TOKENS && !engine.call('has-weights', model)) await loadWeights(engine, question);
    if (question !== latest) return;
    const report = throttled((progress) => tell({ reply: { key, progress } }));
    const steps = engine.answer(model, key, pixels);
    for (let step = steps.next(); question === latest; step = steps.next()) {
      if (step.done) return tell({ reply: { key, answer: step.value } }, [step.value.buffer]);
      if (report(step.value)) await nextTask();
    }
  } catch (error) {
    const problem = problemOf(error, model);
    // The lab then offers the download again, and its panel says why.
    if (problem.reason === 'model-gone') tell({ stock: await stock(), problem });
    tell({ reply: { key, refusal: problem } });
  }
}

/** @param {string} model */
function forget(model) {
  const forgotten = turn
    .then(() => starting)
    .then((engine) => {
      engine.call('forget', model);
      if (loaded === model) loaded = '';
    });
  turn = forgotten.catch(() => {});
  return forgotten;
}

/** Without a checksum, nothing would show that an old file belongs to another version. @param {OrderedModel} model */
async function removeUncheckedFiles({ name, use, files }) {
  for (const stored of await store.filesOf(name)) {
    const ordered = files.find((file) => file.name === stored);
    if (ordered ? !ordered.sha256 : use !== TOKENS && stored !== TOKENIZER) await store.remove(pathOf(name, stored));
  }
}

/** Each file is checked before the next is asked for, so no weights come for a model that could not be run. @param {OrderedModel[]} models @returns {Promise<Problem | undefined>} */
async function downloadAll(models) {
  const { signal } = (downloading = new AbortController());
  const engine = await starting;
  const reportDone = throttled((done) => tell({ done, stalled: false }));
  let [before, done, loose] = [0, 0, ''];
  for (const model of models) {
    const { name, use } = model;
    await forget(name);
    await removeUncheckedFiles(model);
    for (const file of model.files) {
      const path = pathOf(name, file.name);
      await download(store, path, file, {
        signal,
        report: (bytes) => reportDone((done = before + bytes)),
        onQuiet: () => tell({ done, stalled: true }),
        checkStart: (bytes) => engine.call('check-start', file.name, bytes.subarray(0, 256)),
        checkWhole: async (size) => {
          const bytes = await joined(store.read(path), file.name === WEIGHTS ? 1 : MOST_SMALL_PIECES);
          engine.call('check-file', file.name, new TextEncoder().encode(JSON.stringify([use, size])), [0], bytes);
        },
      });
      done = before += file.bytes ?? 0;
      if (store.isLoose(path)) loose = name;
    }
  }
  return loose ? { reason: 'model-not-kept', facts: { name: loose } } : undefined;
}

/** @param {MessageEvent<ModelErrand | { errand: 'start', wasm: Uint8Array<ArrayBuffer> }>} event */
onmessage = async ({ data }) => {
  if (data.errand === 'start') {
    starting = Engine.load(createEngine, data.wasm);
  } else if (data.errand === 'ask') {
    latest = data;
    turn = turn.then(() => answer(data));
  } else if (data.errand === 'rest') {
    latest = undefined;
  } else if (data.errand === 'cancel') {
    downloading.abort();
  } else if (data.errand === 'download') {
    const problem = await downloadAll(data.models).catch((error) =>
      downloading.signal.aborted ? undefined : problemOf(error, data.models[0].name),
    );
    tell({ stock: await stock(), downloaded: true, problem });
  } else {
    const [{ name }] = data.models;
    const problem = await forget(name)
      .then(() => store.removeModel(name))
      .then(
        () => undefined,
        (error) => problemOf(error, name),
      );
    tell({ stock: await stock(), deleted: name, problem });
  }
};
