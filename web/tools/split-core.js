// Splits from the compiled core the code that only the panels call, so that the front page need not download it.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

/** What Emscripten has used. A linked module no longer lists it. */
const FEATURES =
  'exception-handling simd bulk-memory sign-ext mutable-globals nontrapping-float-to-int reference-types multivalue'
    .split(' ')
    .map((feature) => `--enable-${feature}`);

/** The second part imports from the first under this name, so parts of two releases cannot be linked. @param {string} wasm */
export const buildOf = async (wasm) =>
  createHash('sha256')
    .update(await readFile(wasm))
    .digest('hex')
    .slice(0, 8);

/**
 * Writes dikkat.wasm and dikkat-panels.wasm. The first keeps all that can be reached from a command that `scripts`
 * name, or through a function pointer, so it never calls the second on its own.
 * @param {string} wasm @param {string} scripts that run before the panels have come
 * @param {string} binaryen the folder of its programs @param {string} folder
 */
export async function splitCore(wasm, scripts, binaryen, folder) {
  /** @param {string} program @param {string[]} options */
  const run = (program, options) =>
    execFileSync(join(binaryen, program), [wasm, ...FEATURES, ...options], { encoding: 'utf8' });
  const exported = WebAssembly.Module.exports(await WebAssembly.compile(await readFile(wasm))).map(({ name }) => name);
  const early = exported.filter((name) => !name.startsWith('dikkat_') || scripts.includes(`"${name.slice(7)}"`));
  const graph = [{ name: 'page', root: true, reaches: early }, ...exported.map((name) => ({ name, export: name }))];
  await writeFile(`${wasm}.graph.json`, JSON.stringify(graph));
  const report = run('wasm-metadce', ['-f', `${wasm}.graph.json`, '-o', `${wasm}.early`]);
  const late = [...report.matchAll(/^unused: func\$(\d+)/gm)].map(([, name]) => name);
  run('wasm-split', [
    ...['--split-funcs', late.join(), '--import-namespace', await buildOf(wasm)],
    ...['-o1', join(folder, 'dikkat.wasm'), '-o2', join(folder, 'dikkat-panels.wasm')],
  ]);
}
