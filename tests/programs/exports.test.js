// `dikkat export`, with its scripts run in real PyTorch.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, globSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { assertSame, runScripts } from './scripts.js';

const scratch = mkdtempSync(join(tmpdir(), 'dikkat '));
after(() => rmSync(scratch, { recursive: true }));

const dikkat = (args, lab, params) =>
  execFileSync('build/bin/dikkat', args, { input: JSON.stringify({ format: 1, lab, params }), encoding: 'utf8' });
const exported = (format, lab, params, value) =>
  dikkat(['export', '-', '--as', format, ...(value ? ['--value', value] : [])], lab, params);
const python = (code, input) =>
  execFileSync(process.env.DIKKAT_PYTHON, ['-c', code], { input, encoding: 'utf8', cwd: scratch, maxBuffer: 1 << 28 });

const HOSTILE = ['=1+1', '<script>', '"); import os', '%s%n', 'a##b', '\\input{x}\n{{seed}} # if a'];
const square = [
  [1, 0, 0, 2],
  [0, 1, 0, 0],
  [0, -1, 1, 0],
  [0.5, 0, 0, 1],
];
const PAIRS = [...'abcdefghijkl'].map((letter, i) => `${letter} ${i % 3}\t${i % 3} it's ${letter}`);
const SCENES = [
  ['words', { search: 'kral ordu zürafa' }],
  ['words', { documents: HOSTILE, formula: 'sklearn', language: 'en' }],
  ['embeddings', { exclude_inputs: false }],
  ['embeddings', { source: 'learned', language: 'zh', steps: 30 }],
  ['tokens', { example: 'zh', merges: 30 }],
  ['tokens', { corpus: [...HOSTILE.slice(0, 5), 'aaaa aaa Işık ışık'], text: ' aaaaa  ışık%s\n猫', merges: 500 }],
  ['attention', { tokens: HOSTILE, query: [1, 2, 3], scale: true }],
  ['self-attention', {}],
  [
    'self-attention',
    { tokens: HOSTILE, heads: 2, mask: 'window', padding: [0], positions: 'sinusoidal', wk: square, seed: 2 ** 40 + 1 },
  ],
  [
    'self-attention',
    {
      mask: 'custom',
      allowed: [
        [0, 1, 1],
        [1, 0, 0],
        [1, 1, 0],
      ],
      scale: false,
    },
  ],
  ['cross-attention', { chain: true, cross_wq: square }],
  ['decoder', { steps: 20, top_k: 4, top_p: 0.7, temperature: 1.5 }],
  ['decoder', { vocabulary: HOSTILE, targets: HOSTILE.slice(1), temperature: 0 }],
  ['translator', { steps: 5, rnn: true }],
  ['translator', { steps: 3, task: 'reverse', causal: false, positions: false, depth: 2, seed: 5 }],
  ['translator', { steps: 3, task: 'chinese' }],
  ['translator', { steps: 3, task: 'copy', width: 8 }],
  ['translator', { steps: 3, pairs: PAIRS, width: 8 }],
  [
    'translator',
    {
      steps: 3,
      depth: 2,
      word: 4,
      ablate: ['2.1,', 'cross.1.2'],
      edits: ['embedding.2.3=4', 'embedding.decoder.2.1=-3', 'query.cross.2.1.3.2=9', 'key.decoder.1.2.2.5=6'],
      cut: ['cross.0.0.4.1', 'decoder.2.1.3.2', '1.0.1.3'],
    },
  ],
  ['translator', { steps: 3, source: 'masaya kedi', edits: ['value.cross.1.1.2.1=8', 'query.decoder.1.1.8.1=2'] }],
  ['signal', { activation: 'relu', layers: 3, formula: 'pytorch' }],
  ['tiny-gpt', { steps: 4, language: 'tr' }],
  [
    'tiny-gpt',
    { steps: 3, tokens: 'bpe', merges: 20, language: 'zh', positions: 'learned', norm: 'layernorm', amount: 50 },
  ],
  [
    'tiny-gpt',
    {
      steps: 3,
      text: Array(5).fill(HOSTILE.slice(0, 5).join(' ') + ' words'),
      prompt: 'os',
      positions: 'none',
      skip: false,
    },
  ],
  ['tiny-gpt', { steps: 3, text: Array(9).fill(['Keeper:', '  Who rings so late?', '']).flat(), prompt: 'Who' }],
  [
    'tiny-gpt',
    {
      steps: 3,
      task: 'copy',
      positions: 'sinusoidal',
      norm_place: 'after',
      feed_forward: 'gelu',
      heads: 4,
      kv_heads: 2,
      seed: 7,
    },
  ],
  [
    'tiny-gpt',
    {
      steps: 3,
      heads: 4,
      kv_heads: 2,
      ablate: ['2.3'],
      edits: ['embedding.2.5=3', 'query.1.2.7.3=9', 'key.2.2.4.1=-8', 'value.1.4.1.8=5'],
      cut: ['0.0.7.5', '2.1.6.1'],
    },
  ],
  ['tiny-gpt', { steps: 3, skip: false, norm_place: 'after', heads: 1, cut: ['1.1.3.2'] }],
  // By step 4, PyTorch's own float32 and float64 differ by a tenth in the twelve layers of BatchNorm.
  ['depth', { steps: 2 }],
  ['depth', { steps: 2, layers: 0, data: 'streaks', landscape: true, learning_rate: 0.5, race: 40 }],
  ['depth', { steps: 2, layers: 0, landscape: true, race: 25, start_x: 3, start_y: 2, momentum: 0.5 }],
  ['self-attention', { weights_from: 'hand', tokens: ['cat', 'wants', 'milk', 'because', 'it'], scale: false }],
  ['self-attention', { weights_from: 'training', tokens: ['cat', 'wants', 'milk', 'because', 'it'], steps: 20 }],
  ['depth', { steps: 4, data: 'ring', layers: 0, momentum: 0, seed: 2 }],
  ['depth', { steps: 4, points: ['1 2 0', '-1 0.5 1', '2 -2 1'], layers: 2, activation: 'tanh', init_std: 0.5 }],
  ['signal', { residual: true, layers: 4 }],
  ['signal', {}],
  ['batchnorm', { gamma: [1, 2, 3, 4], beta: [0, 1, 0, -1] }],
  ['batchnorm', { input: [[1, 2]], mode: 'eval' }],
  ['batchnorm', { mode: 'eval', evaluated: 1 }],
  ['batchnorm', { mode: 'eval', samples: [[10.7, 0, 1, 2]] }],
  [
    'self-attention',
    {
      width: 3,
      key_width: 4,
      value_width: 2,
      heads: 2,
      wk: [[null, 3, null, null], ...Array(2).fill(Array(4).fill(null))],
    },
  ],
  ['decoder', { init_std: 0, top_k: 2, ties: 'keep' }],
];

const each = (names, kinds) => names.flatMap((name) => kinds.map((kind) => `${name}_${kind}`));
const when = (holds, ...names) => (holds ? names : []);
/** All that each lab's script must print. The labs that need a download are in models.test.js. */
const PRINTED = {
  words: ({ search }) => ['vocabulary', 'counts', 'tf', 'idf', 'tfidf', 'similarity', ...when(search, 'search_scores')],
  embeddings: () => ['cosine', 'analogy_vector', 'analogy_scores', 'answer'],
  tokens: () => ['ids'],
  attention: () => ['scores', 'weights', 'context'],
  'self-attention': () => ['q', 'k', 'v', 'scores', 'weights', 'context', 'output'],
  'cross-attention': () => ['encoder_weights', 'encoder_output', 'decoder_weights', 'cross_weights', 'cross_output'],
  decoder: () => ['logits', 'probabilities', 'log_probabilities', 'gradient', 'loss', 'prediction', 'sampling'],
  translator: ({ rnn }) => [
    'loss',
    'held_out_accuracy',
    'translation',
    'cross_weights',
    ...each(['encoder', 'decoder', 'cross'], ['moved', 'matters']),
    ...when(rnn, 'rnn_loss', 'rnn_held_out_accuracy'),
  ],
  'tiny-gpt': ({ task }) => [
    'loss',
    'held_out_loss',
    'held_out_accuracy',
    'probabilities',
    'moved',
    'matters',
    'mlp_share',
    'lens_probabilities',
    ...when(task !== 'copy', 'bigram_loss'),
  ],
  depth: ({ landscape }) => [
    ...each(['accuracy', 'loss', 'gradient'], ['plain', 'batchnorm', 'residual', 'both']),
    ...when(landscape, 'path_descent', 'path_momentum', 'path_adam'),
  ],
  signal: ({ residual }) => each(['std', 'grad'], ['plain', 'batchnorm', 'layernorm', ...when(residual, 'residual')]),
  batchnorm: ({ input }) => [
    'input',
    'input_gradient',
    'running_mean',
    'running_var',
    'eval_output',
    ...when(input?.length !== 1, 'train_output'),
  ],
};

test('every lab with a script has its values listed here, and a scene', () => {
  const labs = globSync('core/labs/*/pytorch.py.in')
    .map((file) => file.split('/')[2])
    .filter((lab) => !['gpt', 'model', 'finetune', 'detr'].includes(lab));
  assert.deepEqual(Object.keys(PRINTED).sort(), labs.sort());
  assert.deepEqual([...new Set(SCENES.map(([lab]) => lab))].sort(), labs);
});

test("each lab's script prints the numbers of its trace in PyTorch", () => {
  runScripts(
    SCENES.map(([lab, params]) => exported('pytorch', lab, params)),
    scratch,
  ).forEach(({ values, imported }, i) => {
    const [lab, params] = SCENES[i];
    const trace = JSON.parse(dikkat(['run', '-'], lab, params)).values;
    assert.ok(!imported, `${lab} ${i} ran a learner's words`);
    assert.deepEqual(Object.keys(values).sort(), PRINTED[lab](params).sort(), `${lab} ${i}`);
    for (const [name, value] of Object.entries(values)) assertSame(value, trace[name], `${lab} ${i}: ${name}`);
  });
});

test("a learner's words stay words in CSV, SVG and LaTeX, and NumPy reads its form", () => {
  const params = { tokens: HOSTILE };
  const forms = ['csv', 'svg', 'numpy'].map((format) => exported(format, 'self-attention', params, 'q'));
  const { rows, texts, tags, array } = JSON.parse(
    python(
      `
import csv, io, json, sys, numpy as np, xml.etree.ElementTree as xml
table, svg, array = json.load(sys.stdin)
elements = list(xml.fromstring(svg).iter())
print(json.dumps({"rows": list(csv.reader(io.StringIO(table))), "texts": [e.text for e in elements], "tags": [e.tag.split("}")[1] for e in elements], "array": eval(array).tolist()}))`,
      JSON.stringify(forms),
    ),
  );
  const { q } = JSON.parse(dikkat(['run', '-'], 'self-attention', params)).values;
  assert.deepEqual(
    rows.map(([word]) => word),
    ["'=1+1", ...HOSTILE.slice(1)],
  );
  assertSame(
    rows.map((row) => row.slice(1).map(Number)),
    q,
    'csv',
  );
  assertSame(array, q, 'numpy');
  for (const text of [...HOSTILE.slice(0, 5), 'Queries Q', q[0][0].toFixed(2).replace('-', '−')])
    assert.ok(texts.includes(text), text);
  assert.ok(!tags.includes('script'));
  const latex = exported('latex', 'self-attention', params, 'q');
  for (const text of ['\\%s\\%n', 'a\\#\\#b', '\\textbackslash{}input\\{x\\}']) assert.ok(latex.includes(text), text);
});

test('an exported CSV file comes back in as the same scene', () => {
  const params = { tokens: HOSTILE.slice(0, 5) };
  const file = join(scratch, 'x.csv');
  writeFileSync(file, exported('csv', 'self-attention', params, 'embeddings'));
  assert.equal(
    dikkat(['run', '-', '--set', `embeddings=@${file}`], 'self-attention', {}),
    dikkat(['run', '-'], 'self-attention', params),
  );
});

test('a saved CSV file starts with a byte order mark if Excel needs one, and reads back in either form', () => {
  const params = { tokens: ['猫', 'ışık'] };
  const file = join(scratch, 'marked.csv');
  for (const format of ['csv', 'csv-decimal-comma']) {
    dikkat(['export', '-', '--as', format, '--value', 'embeddings', '-o', file], 'self-attention', params);
    assert.equal(readFileSync(file, 'utf8'), `\uFEFF${exported(format, 'self-attention', params, 'embeddings')}`);
    assert.equal(
      dikkat(['run', '-', '--set', `embeddings=@${file}`], 'self-attention', {}),
      dikkat(['run', '-'], 'self-attention', params),
    );
  }
});

test('line views and plots export with their labels, and an unknown name lists the known ones', () => {
  assert.match(exported('svg', 'self-attention', {}, 'lines'), /<path d="M[^]*>masaya</);
  assert.match(exported('svg', 'signal', {}, 'forward'), /<polyline[^]*>BatchNorm</);
  const { status, stderr } = spawnSync(
    'build/bin/dikkat',
    ['export', '#lab=attention', '--as', 'csv', '--value', 'wieghts'],
    { encoding: 'utf8' },
  );
  assert.equal(status, 2);
  assert.match(stderr, /weights/);
});

test('a saved file keeps its mode', () => {
  const file = join(scratch, 'private.json');
  writeFileSync(file, '');
  chmodSync(file, 0o640);
  execFileSync('build/bin/dikkat', ['export', '#lab=signal', '--as', 'scene', '-o', file]);
  assert.equal(statSync(file).mode & 0o777, 0o640);
  assert.equal(JSON.parse(readFileSync(file, 'utf8')).lab, 'signal');
});

test('what numpy.save writes is read', () => {
  python(`
import numpy as np
x = np.array([[1, -2, 3], [4, 5, 6]])
for name, array in {"i": x, "f": x.astype("f4")[None], "t": np.asfortranarray(x, "f8"), "h": x.astype(">f2")}.items():
    np.save(name, array)`);
  for (const name of 'ifth') {
    const { values } = JSON.parse(
      dikkat(['run', '-', '--set', `embeddings=@${join(scratch, name)}.npy`], 'self-attention', {}),
    );
    assert.deepEqual(values.embeddings, [
      [1, -2, 3],
      [4, 5, 6],
    ]);
  }
});

test('a failed save leaves the old file whole', () => {
  const folder = mkdtempSync(join(scratch, 'save'));
  const file = join(folder, 'scene.json');
  execFileSync('build/bin/dikkat', ['export', '#lab=signal&seed=3', '--as', 'scene', '-o', file]);
  const { status, stderr } = spawnSync(
    'bash',
    ['-c', 'trap "" XFSZ; ulimit -f 0; build/bin/dikkat export "#lab=decoder" --as scene -o "$0"', file],
    { encoding: 'utf8' },
  );
  assert.equal(status, 2);
  assert.match(stderr, /too large/);
  assert.deepEqual(JSON.parse(readFileSync(file, 'utf8')).params, { seed: 3 });
  assert.deepEqual(readdirSync(folder), ['scene.json']);
});

test('endless input is refused within 500 MB of memory', () => {
  for (const [lab, name] of [
    ['attention', 'states'],
    ['embeddings', 'word_vectors'],
    ['embeddings', 'word_labels'],
    ['model', 'capture'],
  ]) {
    const { status, stderr } = spawnSync(
      'bash',
      ['-c', `ulimit -v 500000; build/bin/dikkat run '#lab=${lab}' --set ${name}=@/dev/zero`],
      { encoding: 'utf8' },
    );
    assert.equal(status, 2, stderr);
  }
});

test("a figure's photograph is in its SVG as a PNG of the same picture", () => {
  const [, png] = /href="data:image\/png;base64,([^"]+)"/.exec(exported('svg', 'detr', {}, 'found'));
  const difference = python(
    `import base64, io, sys, numpy, skimage.data
from PIL import Image
ours = Image.open(io.BytesIO(base64.b64decode(sys.stdin.read(), validate=True)))
small = [numpy.asarray(one.resize((30, 20)), float) for one in (ours, Image.fromarray(skimage.data.coffee()))]
print(abs(small[0] - small[1]).mean())`,
    png,
  );
  assert.ok(Number(difference) < 2, difference);
});
