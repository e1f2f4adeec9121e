// Finds a model's files, and asks the engine whether it can run them, before any weights move. It runs in the Worker.
// core/models/model_folder.cpp finds the files in the same way.
import { bytesFrom, isPage, RequestFailed, smallRequest } from './network.js';
import { Refused } from './problem.js';
import { CONFIG, DETECTION, ENCODING, SHARD_INDEX, TOKENIZER, TOKENIZER_ONLY, WEIGHTS } from './names.js';

/** As kLargestTokenizer. */
const MOST_SMALL_MEGABYTES = 32;
/** As the engine's maximum in memory.js. */
const MOST_MEMORY = 2 ** 31;

const encoder = new TextEncoder();

/** The learner's own files, or a model on a server. */
class Folder {
  /** Why each file that was looked for on a server was not found. @type {Map<string, RequestFailed>} */
  #failures = new Map();

  /** @param {Inspection} inspection @param {import('./network.js').Watch & { report: (done: number) => void }} watch */
  constructor({ model, own, addresses = [], checksums = {} }, watch) {
    this.model = model.name;
    this.own = own;
    this.addresses = addresses;
    this.checksums = checksums;
    this.watch = watch;
  }

  /** @param {string} name @returns {Promise<WantedFile | undefined>} */
  async find(name) {
    if (this.own) return this.own[name] && { name, optional: false, from: this.own[name], bytes: this.own[name].size };
    const from = this.addresses.map((address) => address + name);
    try {
      const response = await smallRequest(from[from.length - 1], `${this.model}/${name}`, 'HEAD');
      // Some servers answer every address with a page. In place of the config, it is named when it is read.
      if (isPage(response) && name !== CONFIG) return undefined;
      const [bytes, sha256] = this.checksums[name] ?? [Number(response.headers.get('content-length')) || 1];
      return { name, optional: false, from, bytes, sha256 };
    } catch (error) {
      if (!(error instanceof RequestFailed && error.mayBeAbsent)) throw error;
      this.#failures.set(name, error);
      return undefined;
    }
  }

  /** @param {string} name */
  missing = (name) => this.#failures.get(name) ?? new Refused('model-files', { name });

  /** Whether the server itself said that it lacks the file. @param {string} name */
  surelyLacks = (name) => this.#failures.get(name)?.problem.reason !== 'download-cut';

  /** A small file. Nothing if it is not there. @param {string} name */
  async read(name) {
    const file = await this.find(name);
    if (!file?.from) return undefined;
    const chunks = [];
    let size = 0;
    const source =
      file.from instanceof Blob ? [file.from] : bytesFrom(file.from, `${this.model}/${name}`, 0, 1, this.watch);
    for await (const chunk of source) {
      size += chunk instanceof Blob ? chunk.size : chunk.length;
      if (size > MOST_SMALL_MEGABYTES << 20)
        throw new Refused('file-too-large', { name, most: String(MOST_SMALL_MEGABYTES) });
      chunks.push(chunk);
      this.watch.report(size);
    }
    return new Blob(chunks).arrayBuffer().then(
      (buffer) => new Uint8Array(buffer),
      () => Promise.reject(new Refused('model-unreadable', { name })),
    );
  }
}

/** What has been read is not asked for again. @param {string} name @param {Uint8Array<ArrayBuffer>} bytes @returns {WantedFile} */
const inHand = (name, bytes) => ({ name, optional: false, from: new Blob([bytes]), bytes: bytes.length });

/** @param {import('./engine.js').Engine} engine @param {Folder} folder */
async function readTokenizer(engine, folder) {
  const whole = await folder.read(TOKENIZER);
  if (whole) return whole;
  const vocabulary = await folder.read('vocab.txt');
  if (!vocabulary)
    throw folder.surelyLacks(TOKENIZER)
      ? new Refused('model-no-tokenizer', { name: TOKENIZER })
      : folder.missing(TOKENIZER);
  const [settings = [], added = []] = [
    await folder.read('tokenizer_config.json'),
    await folder.read('added_tokens.json'),
  ];
  return encoder.encode(engine.call('vocabulary', '', settings, [0], added, [0], vocabulary));
}

/** The index of a model in several files comes after them, so a model that has it is whole. @param {import('./engine.js').Engine} engine @param {Folder} folder */
async function findWeights(engine, folder) {
  const single = await folder.find(WEIGHTS);
  if (single) return [single];
  const index = await folder.read(SHARD_INDEX);
  if (!index) {
    const pickle = (await folder.find('pytorch_model.bin')) ?? (await folder.find('pytorch_model.bin.index.json'));
    throw pickle ? new Refused('model-pickle', { name: 'pytorch_model.bin' }) : folder.missing(WEIGHTS);
  }
  const files = [];
  for (const name of engine.call('shards', '', index)) {
    const shard = await folder.find(name);
    if (!shard) throw folder.missing(name);
    files.push(shard);
  }
  return [...files, inHand(SHARD_INDEX, index)];
}

/**
 * @param {import('./engine.js').Engine} engine
 * @param {Inspection} inspection
 * @param {ConstructorParameters<typeof Folder>[1]} watch
 * @returns {Promise<Inspected>}
 */
export async function inspect(engine, inspection, watch) {
  const { model, takesAnyUse } = inspection;
  const folder = new Folder(inspection, watch);
  if (model.use === TOKENIZER_ONLY)
    return {
      model: { ...model, files: [inHand(TOKENIZER, await readTokenizer(engine, folder))] },
      memory: 0,
      text: '',
    };

  const config = await folder.read(CONFIG);
  if (!config) {
    const adapter = await folder.find('adapter_config.json');
    throw adapter ? new Refused('model-adapter', { name: adapter.name }) : folder.missing(CONFIG);
  }
  if (!takesAnyUse) engine.call('check-file', CONFIG, encoder.encode(JSON.stringify([model.use, 0])), [0], config);
  const use = engine.call('use', '', config);
  const weights = await findWeights(engine, folder);
  const tokenizer = use === DETECTION ? undefined : await readTokenizer(engine, folder);
  const weightBytes = weights.reduce((sum, { bytes = 0 }) => sum + bytes, 0);
  const { memory, text } = engine.call(
    'judge',
    '',
    encoder.encode(String(weightBytes)),
    [0],
    config,
    [0],
    tokenizer ?? [],
  );
  if (memory > MOST_MEMORY)
    throw new Refused('model-too-large', { name: model.name, memory: String(Math.round(memory / 1e6)) });

  const files = [inHand(CONFIG, config), ...(tokenizer ? [inHand(TOKENIZER, tokenizer)] : [])];
  for (const name of use === ENCODING ? inspection.poolingFiles : []) {
    const bytes = await folder.read(name);
    if (bytes) files.push(inHand(name, bytes));
  }
  return { model: { ...model, use, files: [...files, ...weights] }, memory, text };
}
