// The Worker: it downloads and keeps models, and answers the latest question about one.
import createEngine from 'dikkat-engine';
import { download } from './download.js';
import { Engine } from './engine.js';
import { problemOf } from './problem.js';
import { Store } from './store.js';

const FILES = ['config.json', 'tokenizer.json', 'model.safetensors'];
/** As Use in core/library/catalogue.hpp. */
const [TOKENS, DETECTING] = [0, 3];
/** Between reports of progress, and looks at the messages that have come. */
const BREATH_MS = 40;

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

/** @param {string} path */
async function smallFile(path) {
  const pieces = [];
  for await (const { bytes } of store.read(path)) pieces.push(new Blob([bytes]));
  return new Uint8Array(await new Blob(pieces).arrayBuffer());
}

async function stock() {
  const all = await store.stock();
  if (loaded && !all.whole.includes(loaded)) all.whole.push(loaded);
  return all;
}

/** It goes on while the latest question is about this model, so typing does not start it again. @param {Engine} engine @param {ModelQuestion} question */
async function loadWeights(engine, { model, use }) {
  const report = throttled((progress) => latest && tell({ reply: { key: latest.key, progress } }));
  try {
    engine.call('begin', model, [use], await smallFile(`${model}/config.json`));
    loaded = '';
    for await (const { bytes, share } of store.read(`${model}/model.safetensors`, true)) {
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
    if (use !== DETECTING && !engine.call('has-tokenizer', model)) engine.call('tokenizer', model, await smallFile(`${model}/tokenizer.json`));
    if (use !== TOKENS && !engine.call('has-weights', model)) await loadWeights(engine, question);
    if (question !== latest) return;
    const report = throttled((progress) => tell({ reply: { key, progress } }));
    const steps = engine.answer(model, key, pixels);
    for (let step = steps.next(); question === latest; step = steps.next()) {
      if (step.done) return tell({ reply: { key, answer: step.value } }, [step.value.buffer]);
      if (report(step.value)) await nextTask();
    }
  } catch (error) {
    tell({ reply: { key, refusal: problemOf(error, model) } });
  }
}

/** @param {string} model */
function forget(model) {
  turn = turn.then(() => starting).then((engine) => {
    engine.call('forget', model);
    if (loaded === model) loaded = '';
  }, () => {});
  return turn;
}

/** @param {OrderedModel[]} models @returns {Promise<Problem | undefined>} */
async function downloadAll(models) {
  const { signal } = (downloading = new AbortController());
  const report = throttled((done) => tell({ done }));
  let before = 0;
  let loose = '';
  for (const { name, use, files } of models) {
    await forget(name);
    // Without a checksum, nothing would show that old pieces belong to another version.
    for (const file of files.filter(({ sha256 }) => !sha256)) await store.remove(`${name}/${file.name}`);
    for (const file of files) {
      const path = `${name}/${file.name}`;
      await download(store, path, file, signal, (done) => report(before + done));
      before += file.bytes ?? 0;
      if (store.isLoose(path)) loose = name;
      // Before the large file, which could not be run.
      if (file.name === 'config.json') (await starting).call('check', name, [use], await smallFile(path));
    }
  }
  return loose ? { reason: 'model-not-kept', facts: { name: loose } } : undefined;
}

/** @param {OrderedModel[]} models */
async function remove([{ name }]) {
  await forget(name);
  for (const file of FILES) await store.remove(`${name}/${file}`);
  return undefined;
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
  } else {
    const work = data.errand === 'download' ? downloadAll : remove;
    const problem = await work(data.models).catch((error) => (error?.name === 'AbortError' ? undefined : problemOf(error, data.models[0].name)));
    tell({ stock: await stock(), finished: true, problem });
  }
};
