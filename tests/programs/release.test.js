// What a release promises: its size, its parameters, and an installed program that stands alone.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { firstVisitBytes, LANGUAGES } from './first-visit.js';

test('a first visit is at most 1,200 kB gzipped, and the single file at most 6 MB', () => {
  for (const language of LANGUAGES) {
    const bytes = firstVisitBytes(language);
    assert.ok(bytes <= 1_200_000, `${language}: ${bytes}`);
  }
  assert.ok(readFileSync('build/dist/dikkat.html').length <= 6_000_000);
});

test('nothing but a command leads from the first part of the core into the second', () => {
  const first = new WebAssembly.Module(readFileSync('build/dist/dikkat.wasm'));
  const scripts = ['dikkat.js', 'dikkat-models.js'].map((name) => readFileSync(`build/dist/${name}`, 'utf8')).join();
  const ofPanels = WebAssembly.Module.exports(first).filter(
    ({ name }) => name.startsWith('dikkat_') && !scripts.includes(`"${name.slice(7)}"`),
  );
  assert.equal(
    WebAssembly.Module.imports(first).filter(({ module }) => module === 'placeholder').length,
    ofPanels.length,
  );
});

test('each section of docs/parameters.md is what its lab says', () => {
  const sections = (manual) => manual.split('\n## ').map((section) => section.trim());
  const written = sections(execFileSync('build/bin/dikkat', ['parameters'], { encoding: 'utf8' }));
  for (const section of sections(readFileSync('docs/parameters.md', 'utf8'))) {
    assert.equal(
      section,
      written.find((other) => other.split('\n')[0] === section.split('\n')[0]),
      'run ./dev format',
    );
  }
});

test('the installed program runs after a move, with no library from the build', (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'dikkat '));
  t.after(() => rmSync(folder, { recursive: true }));
  execFileSync('cmake', ['--install', 'build/native', '--prefix', join(folder, 'first')]);
  renameSync(join(folder, 'first'), join(folder, 'second'));
  const program = join(folder, 'second/bin/dikkat');
  assert.ok(JSON.parse(execFileSync(program, ['run', '#lab=attention'], { env: {}, cwd: '/' })).values.weights);
  const libraries = [...execFileSync('ldd', [program], { encoding: 'utf8' }).matchAll(/=> (.*) \(/g)].map(
    ([, path]) => path,
  );
  assert.deepEqual(
    libraries.filter((path) => !path.startsWith(folder) && !/^(\/usr)?\/lib/.test(path)),
    [],
  );
  assert.deepEqual(
    execFileSync('llvm-readobj', ['--dynamic', program], { encoding: 'utf8' }).match(/(?<=path: \[).*(?=\])/g),
    ['$ORIGIN/../lib/dikkat'],
  );
  for (const file of ['dikkat/cjk.ttf', 'applications/dikkat.desktop'])
    assert.ok(existsSync(join(folder, 'second/share', file)), file);
});
