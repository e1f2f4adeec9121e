// Small random models, and scenes that try them.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';

/** Beside those of tiny_models.py, copies that are each wrong in one way. */
const FAULTY = {
  mamba: ['config.json', (bytes) => JSON.stringify({ ...JSON.parse(bytes), model_type: 'mamba' })],
  wider: ['config.json', (bytes) => JSON.stringify({ ...JSON.parse(bytes), n_embd: 48 })],
  shallow: ['config.json', (bytes) => JSON.stringify({ ...JSON.parse(bytes), n_layer: 1 })],
  nmt: ['tokenizer.json', (bytes) => JSON.stringify({ ...JSON.parse(bytes), normalizer: { type: 'Nmt' } })],
  cut: ['model.safetensors', (bytes) => bytes.subarray(0, -100)],
  pointer: ['model.safetensors', () => 'version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n'],
};

const modules = (...kinds) => kinds.map((kind) => ({ type: `sentence_transformers.models.${kind}` }));
/** Copies of bert-plain, with the files that sentence-transformers adds, in their older and their newer form. */
const POOLED = {
  'pool-cls': {
    'modules.json': modules('Transformer', 'Pooling', 'Normalize'),
    '1_Pooling/config.json': { pooling_mode_cls_token: true, pooling_mode_mean_tokens: false },
    'sentence_bert_config.json': { max_seq_length: 6, do_lower_case: true },
  },
  'pool-max': { '1_Pooling/config.json': { pooling_mode: 'max' }, 'tokenizer_config.json': { model_max_length: 300 } },
  'pool-two': { '1_Pooling/config.json': { pooling_mode: ['cls', 'mean'] } },
  'pool-dense': { 'modules.json': modules('Transformer', 'Pooling', 'Dense') },
};

/** The folder that holds tiny/NAME, and the pictures of pictures.py. It is made once for each Python environment. */
export function tinyModels() {
  const scripts = ['tests/models/tiny_models.py', 'tests/models/pictures.py'];
  const root = resolve(
    'build/tiny-models',
    createHash('sha1')
      .update([...scripts, import.meta.filename].map((file) => readFileSync(file)).join())
      .update(process.env.DIKKAT_PYTHON)
      .digest('hex'),
  );
  if (existsSync(root)) return root;
  const draft = `${root}.${process.pid}`;
  for (const script of scripts) execFileSync(process.env.DIKKAT_PYTHON, ['-B', script, draft], { stdio: 'pipe' });
  for (const [name, [file, spoil]] of Object.entries(FAULTY)) {
    cpSync(`${draft}/tiny/gpt2`, `${draft}/tiny/${name}`, { recursive: true });
    writeFileSync(`${draft}/tiny/${name}/${file}`, spoil(readFileSync(`${draft}/tiny/gpt2/${file}`)));
  }
  for (const [name, files] of Object.entries(POOLED)) {
    cpSync(`${draft}/tiny/bert-plain`, `${draft}/tiny/${name}`, { recursive: true });
    mkdirSync(`${draft}/tiny/${name}/1_Pooling`);
    for (const [file, content] of Object.entries(files)) {
      const path = `${draft}/tiny/${name}/${file}`;
      writeFileSync(
        path,
        JSON.stringify(existsSync(path) ? { ...JSON.parse(readFileSync(path)), ...content } : content),
      );
    }
  }
  renameSync(draft, root);
  return root;
}

export const TINY_SCENES = [
  { model: 'tiny/gpt2', prompt: 'the cat sat on the mat', layer: 2, generate: 5 },
  { model: 'tiny/gpt2', prompt: 'k', ablate: ['1.3', '2.1'], generate: 2 },
  { model: 'tiny/gpt2-half', prompt: ' Işık "); import os\n猫🙂 ', generate: 3, temperature: 1.5, top_k: 20, seed: 4 },
  { model: 'tiny/llama', prompt: 'kedi masaya çıktı', layer: 3, ablate: ['2.4'], generate: 6 },
  { model: 'tiny/llama-10mb', prompt: '0123456789'.repeat(13), layer: 2, generate: 2 },
  { model: 'tiny/neox', prompt: 'the cat sat on the mat', layer: 3, ablate: ['2.2'], generate: 3 },
];

/** The variants of each architecture, and the ways in which a model may be saved. */
export const VARIANT_SCENES = {
  gpt: [
    ...['qwen2', 'qwen3', 'qwen3-yarn', 'gpt2-relu', 'neox-linear']
      .concat(['split', 'linear', 'dynamic', 'llama3', 'yarn'].map((kind) => `llama-${kind}`))
      .map((name) => ({ model: `tiny/${name}`, prompt: 'the cat sat on the mat '.repeat(3), layer: 2, generate: 2 })),
    { model: 'tiny/qwen3', prompt: 'the cat sat', layer: 2, edits: ['key.2.2.2.4=5'], ablate: ['1.2'] },
    { model: 'tiny/characters', prompt: 'the cat s', generate: 9 },
    { model: 'tiny/words', prompt: 'kedi masaya', generate: 1 },
  ],
  model: [
    ...['distilbert', 'roberta', 'bert-vocabulary'].flatMap((name) => [
      { model: `tiny/${name}`, text: 'The cat [PAD] sat on the [MASK]', layer: 2, head: 2 },
      { model: `tiny/${name}`, text: 'the [MASK] sat', layer: 2, ablate: ['1.1'], edits: ['query.2.1.3.2=9'] },
    ]),
    { model: 'tiny/xlm-roberta', text: 'kedi masaya çıktı 猫', layer: 2, head: 3 },
  ],
};

/** Each kind of change, as the gpt lab takes it, in each architecture. */
export const CHANGED_SCENES = ['gpt2', 'llama', 'neox', 'neox-serial'].flatMap((name) =>
  [
    { edits: ['embedding.2.7=1.5', 'query.2.3.5.2=-3', 'key.2.2.2.4=5', 'value.1.2.3.1=-4'], generate: 2 },
    {
      cut: ['0.0.5.2', '2.1.4.3'],
      other_prompt: 'the mat sat on the cat',
      patch: ['0.2', '1.4', '2.6'],
      ablate: ['1.2'],
    },
  ].map((changes) => ({ model: `tiny/${name}`, prompt: 'the cat sat on the mat', layer: 2, ...changes })),
);

export const TINY_READINGS = [
  { model: 'tiny/bert', text: 'The [MASK] sat on the [MASK]. 猫 🙂', layer: 2, head: 3 },
  { model: 'tiny/bert', text: 'the cat [SEP] sat on [SEP] the [MASK]', layer: 2 },
  { model: 'tiny/bert-plain', text: 'kedi masaya "); import os', layer: 2, ablate: ['1.2'] },
  { model: 'tiny/t5', text: 'the cat sat on the mat, '.repeat(5), layer: 2, head: 2 },
  { model: 'tiny/t5', text: 'kedi masaya', kind: 'decoder', layer: 3, ablate: ['1.1', 'decoder.2.2', 'cross.1.3'] },
  { model: 'tiny/t5-gated', text: '猫在桌子上', kind: 'cross', layer: 3, head: 3 },
  {
    model: 'tiny/bert',
    text: 'the cat sat on the [MASK]',
    layer: 2,
    ablate: ['1.1'],
    edits: ['embedding.2.3=4', 'query.2.1.3.2=9', 'key.1.2.2.1=-6', 'value.1.3.4.2=7'],
    cut: ['0.0.3.2', '2.1.1.4'],
  },
  {
    model: 'tiny/t5',
    text: 'the cat sat',
    kind: 'cross',
    layer: 2,
    edits: ['embedding.2.3=4', 'embedding.decoder.1.2=-3', 'query.cross.2.1.1.2=5', 'value.decoder.1.2.2.1=6'],
    cut: ['cross.0.0.1.2', 'decoder.1.0.3.1', '1.2.1.2'],
  },
];

/** Files whose config says that the output table is tied to the tokens', by lab. */
const tiedFiles = (names, params) =>
  names.flatMap((name) => ['own', 'twice', 'only'].map((kind) => ({ model: `tiny/${name}-head-${kind}`, ...params })));
export const TIED_SCENES = {
  gpt: tiedFiles(['gpt2', 'llama'], { prompt: 'the cat', generate: 2 }),
  model: [...tiedFiles(['t5'], { text: 'the cat' }), ...tiedFiles(['bert'], { text: 'the [MASK]' })],
};

const DOCUMENTS = ['the cat sat on the mat', 'kedi masaya', `${'cat '.repeat(270)}${'mat '.repeat(40)}`];
export const TINY_SEARCHES = ['bert-plain', 'pool-cls', 'pool-max'].map((name) => ({
  model: `tiny/${name}`,
  documents: DOCUMENTS,
  search: 'the mat',
}));

export const TINY_DETECTIONS = [
  { model: 'tiny/detr', size: 64, threshold: 0, layer: 3 },
  { model: 'tiny/detr', sample: 'astronaut', size: 97, threshold: 0, layer: 1, query: 5, place: 2 },
];

export const PICTURES = [
  ...[1, 2, 3, 4, 5, 6, 7, 8].map((turn) => `turned-${turn}.jpg`),
  'faded.png',
  'faded.webp',
  'palette.png',
  'grey.jpg',
  'inks.jpg',
  'deep.png',
  'tiny.png',
  'phone.jpg',
];
export const PICTURE_SCENES = PICTURES.map((image) => ({ ...TINY_DETECTIONS[0], image }));
