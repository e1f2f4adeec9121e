// The words lab against scikit-learn itself, and the scripts of the text labs' options against their labs.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';

const dikkat = (args, lab, params) =>
  execFileSync('build/bin/dikkat', args, { input: JSON.stringify({ format: 1, lab, params }), encoding: 'utf8' });
const values = (lab, params) => JSON.parse(dikkat(['run', '-'], lab, params)).values;
const python = (code, input) =>
  JSON.parse(execFileSync(process.env.DIKKAT_PYTHON, ['-c', code], { input: JSON.stringify(input) }));

function assertNumbers(got, want, where) {
  const [a, b] = [got, want].map((numbers) => [numbers].flat(2));
  assert.ok(
    a.length === b.length && a.every((number, i) => Math.abs(number - b[i]) < 1e-4),
    `${where}: ${a} is not ${b}`,
  );
}

const DOCUMENTS = ["I don't think a_b is 3.14", 'a b', 'İstanbul’da IŞIK, ΟΔΟΣ', '猫在桌子上。猫 हिन्दी think'];

test("with its formula and its words, the numbers are TfidfVectorizer's", () => {
  const [vocabulary, tfidf] = python(
    `
import json, sys
from sklearn.feature_extraction.text import TfidfVectorizer
model = TfidfVectorizer()
tfidf = model.fit_transform(json.load(sys.stdin)).toarray().tolist()
print(json.dumps([list(model.get_feature_names_out()), tfidf]))`,
    DOCUMENTS,
  );
  const got = values('words', { documents: DOCUMENTS, formula: 'sklearn', sklearn_words: true });
  assert.deepEqual(got.vocabulary, vocabulary);
  assertNumbers(got.tfidf, tfidf, 'tfidf');
});

test('scripts follow the options, and split text as their lab does', () => {
  const pairs = [...'abcdefghijkl'].map((letter, i) => `${i}\t${letter} ${letter}\t${i + 50}\tIşık ${letter}`);
  const scenes = [
    ['words', { documents: DOCUMENTS, sklearn_words: true }, 'tfidf'],
    ['words', { documents: ['鸟在飞', '鸟吃虫 。', '鱼在游'], language: 'zh', search: '鸟 吃虫' }, 'search_scores'],
    ['embeddings', { unit_analogy: true, analogy: ['kral', '−', 'erkek', '+', 'kadın'] }, 'analogy_vector'],
    [
      'embeddings',
      { source: 'learned', language: 'zh', corpus: ['鸟在飞', '鸟吃虫 。', '鱼在游'], steps: 5 },
      'cosine',
    ],
    ['translator', { pairs, hold_out: false, steps: 3, width: 8 }, 'loss'],
  ];
  const printed = python(
    `
import contextlib, io, json, sys, torch
results = []
for script, name in json.load(sys.stdin):
    with contextlib.redirect_stdout(io.StringIO()):
        exec(script, scope := {})
    results.append(torch.as_tensor(scope[name]).tolist())
print(json.dumps(results))`,
    scenes.map(([lab, params, name]) => [dikkat(['export', '-', '--as', 'pytorch'], lab, params), name]),
  );
  scenes.forEach(([lab, params, name], i) => assertNumbers(printed[i], values(lab, params)[name], `${lab} ${name}`));
});
