// The Python package, installed from its wheel into a fresh environment outside the checkout.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { tinyModels } from '../models/tiny.js';
import { assertSame } from '../programs/scripts.js';
import { assertClose, browserTests } from './harness.js';

const root = tinyModels();
const browserTest = browserTests();
const folder = mkdtempSync(join(tmpdir(), 'dikkat-notebook-'));
after(() => rmSync(folder, { recursive: true }));

const python = join(folder, 'environment/bin/python');
const jupyterFiles = resolve(process.env.DIKKAT_PYTHON, '../../share/jupyter');
const options = {
  cwd: folder,
  stdio: 'pipe',
  env: {
    PATH: `${folder}/environment/bin:${process.env.PATH}`,
    HOME: folder,
    JUPYTER_PATH: `${folder}/environment/share/jupyter:${jupyterFiles}`,
    JUPYTERLAB_DIR: join(jupyterFiles, 'lab'),
    DIKKAT: resolve('build/bin/dikkat'),
    DIKKAT_MODELS: root,
  },
};
// torch, transformers and Jupyter are the user's own.
execFileSync(
  process.env.DIKKAT_PYTHON,
  ['-m', 'venv', '--without-pip', '--system-site-packages', 'environment'],
  options,
);
const wheel = resolve('build/wheel', readdirSync('build/wheel')[0]);
execFileSync(python, ['-m', 'pip', 'install', '--no-index', wheel], options);
execFileSync(python, ['-m', 'ipykernel', 'install', '--sys-prefix'], options);

const traceIn = (frame) =>
  frame.evaluate(async () => {
    await window.dikkat.ready;
    return window.dikkat.trace();
  });
const openSaved = async (page, name) => {
  await page.context().setOffline(true);
  await page.goto(pathToFileURL(join(folder, `${name}.html`)).href);
};
const textOf = (page) =>
  page.evaluate(async () => {
    const scene = window.dikkat.scene();
    await window.dikkat.load({ ...scene, view: { ...scene.view, interface: 'text' } });
    return document.querySelector('main').textContent;
  });

test('the package’s own tests', () => {
  execFileSync(python, ['-B', resolve('tests/python/test_package.py')], options);
});

browserTest('a recording has the numbers that the engine computes for the same model', async (learner, page) => {
  const ofWriter = [
    'ids',
    'tokens',
    'next_ids',
    'next_probabilities',
    'lens_ids',
    'lens_probabilities',
    'weights',
    'moved',
    'matters',
    'head_shares',
  ];
  const ofReader = ['ids', 'tokens', 'weights', 'encoder_moved', 'encoder_mlp_share'];
  const guessing = [...ofReader, 'guess_chances', 'encoder_matters', 'lens_probabilities'];
  for (const [name, compared, changes] of [
    ...['gpt2', 'neox', 'llama', 'qwen3'].map((one) => [one, ofWriter, { layer: 2, head: 2 }]),
    ...['bert', 'distilbert', 'roberta'].map((one) => [one, guessing, { layer: 2 }]),
    ['bert-plain', ofReader, {}],
    [
      't5',
      [...guessing, 'generated', 'cross_moved', 'cross_matters', 'decoder_matters'],
      { kind: 'decoder', layer: 3, decoded: 2 },
    ],
  ]) {
    await openSaved(page, name);
    const scene = await page.evaluate(() => window.dikkat.ready.then(window.dikkat.scene));
    const params = { ...scene.params, ...changes };
    await learner.load(scene.lab, { ...params, level: 'numbers' }, scene.view);
    const recorded = await learner.values();
    const input = JSON.stringify({ format: 1, lab: scene.lab, params: { ...params, model: `tiny/${name}` } });
    const live = JSON.parse(
      execFileSync('build/bin/dikkat', ['run', '-'], { input, env: { DIKKAT_MODELS: root }, maxBuffer: 1 << 28 }),
    ).values;
    assert.equal(recorded.source, 'recorded');
    for (const value of compared) assertSame(recorded[value], live[value], `${name}: ${value}`);
  }
  assert.match(await textOf(page), /recorded in Python/);
});

browserTest('saved pages work without a network, say what they are, and keep tokens as text', async (learner, page) => {
  await openSaved(page, 'opt');
  await traceIn(page);
  assert.match(await textOf(page), /cannot draw the whole of OPTForCausalLM/);

  await openSaved(page, 'tokens');
  const { queries } = (await traceIn(page)).values;
  assert.deepEqual(queries, ['</script><img src=x onerror=window.broken=1>', '"&amp;', '/* packs */', '**猫**']);
  assert.match(await textOf(page), /Python'da verildi/);
  assert.equal(await page.evaluate(() => window.broken), undefined);

  await openSaved(page, 'lab');
  const before = (await traceIn(page)).values.weights;
  assert.deepEqual((await learner.params()).embeddings[2], [0.8, 0.9, 1, 1.1]);
  await learner.drag(['embeddings', 0, 1], 60);
  assert.notDeepEqual((await learner.values()).weights, before);

  await openSaved(page, 'gpt-lab');
  await learner.locate('stream', 'next');
  assert.equal((await traceIn(page)).values.next_tokens[0], 'Mary');

  await openSaved(page, 'watch');
  assert.deepEqual((await traceIn(page.frames()[1])).values.queries, [...'abcde']);
  assert.match(await page.textContent('table'), /end\.0 BatchNorm1d/);
});

/** The first output of the example shows the picture, and one of its weights is what the notebook printed. */
async function assertPicture(page) {
  const printed = /the weight (0\.\d+)/.exec(readFileSync(join(folder, 'example.ipynb'), 'utf8'));
  const element = page.locator('iframe[title="GPT2LMHeadModel"]');
  await element.scrollIntoViewIfNeeded();
  const frame = await (await element.elementHandle()).contentFrame();
  await frame.waitForFunction(() => window.dikkat);
  assertClose((await traceIn(frame)).values.weights[1][4][1], Number(printed[1]), 1e-6);
  assert.ok(await frame.evaluate(() => window.dikkat.visible('stream', 'next')));
  assert.equal(await frame.locator('canvas').first().isVisible(), true);
}

browserTest(
  'the example notebook shows the picture when it is exported to HTML',
  async (_, page) => {
    copyFileSync('python/example.ipynb', join(folder, 'example.ipynb'));
    execFileSync(python, ['-m', 'nbconvert', '--to', 'notebook', '--execute', '--inplace', 'example.ipynb'], options);
    execFileSync(python, ['-m', 'nbconvert', '--to', 'html', 'example.ipynb'], options);
    // The export's own template asks for MathJax and the like.
    await page.route(/^https?:/, (route) => route.abort());
    await openSaved(page, 'example');
    await assertPicture(page);
  },
  { expected: /cdnjs|Failed to load resource/ },
);

browserTest(
  'and in JupyterLab, once it has been saved and opened again',
  async (_, page) => {
    execFileSync(python, ['-c', 'from nbformat.sign import main; main(["example.ipynb"])'], options);
    const settings = [
      '--no-browser',
      '--allow-root',
      '--ip=127.0.0.1',
      '--port=0',
      '--LabApp.news_url=None',
      '--LabApp.extension_manager=readonly',
      '--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate',
    ];
    const jupyter = spawn(python, ['-m', 'jupyterlab', ...settings], options);
    const closed = once(jupyter, 'close');
    try {
      const address = await new Promise((found, failed) => {
        let said = '';
        jupyter.stderr.on('data', (text) =>
          /http:\/\/127\.0\.0\.1:\d+\/lab\?token=\w+\s/.exec((said += text))?.forEach(found),
        );
        closed.then(() => failed(new Error(said)));
      });
      await page.goto(address.trim().replace('/lab?', '/lab/tree/example.ipynb?'));
      await assertPicture(page);
    } finally {
      await page.goto('about:blank');
      jupyter.kill();
      await closed;
    }
  },
  { expected: /^http:\/\/127\.0\.0\.1|^ws:|Failed to load resource/, viewport: { width: 1366, height: 1400 } },
);
