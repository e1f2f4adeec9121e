// Makes the site and the single file from the compiled core: node bundle.js CORE.cjs ENGINE.cjs PACKS.json BINARYEN OUTPUT_FOLDER
import { copyFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { toBase85 } from '../base85.js';
import { addOffline } from './offline.js';
import { buildOf, splitCore } from './split-core.js';
import { stillPictures } from './still.js';

const [core, engine, packList, binaryen, folder] = process.argv.slice(2);
const wasm = core.replace(/\.cjs$/, '.wasm');
const { notebook: notebookTexts, ...corePacks } = JSON.parse(await readFile(packList, 'utf8'));

/** What the page says without the core, by language. @type {typeof STATUS_MESSAGES} */
const statuses = {};
for (const [name, files] of Object.entries(corePacks)) {
  const page = files[`languages/${name}/messages/page.json`];
  if (page) statuses[name] = JSON.parse(page.text).status;
}

// Classic scripts, because a module script does not run from disk or in a sandboxed frame.
/** @param {string} entry */
async function bundled(entry) {
  const { outputFiles } = await build({
    entryPoints: [entry],
    alias: { 'dikkat-core': core, 'dikkat-engine': engine },
    define: { STATUS_MESSAGES: JSON.stringify(statuses), CORE_BUILD: JSON.stringify(await buildOf(wasm)) },
    target: ['firefox115', 'safari16.4'],
    format: 'iife',
    bundle: true,
    minify: true,
    write: false,
  });
  return outputFiles[0].text;
}
const script = await bundled('web/main.js');
const style = await bundled('web/page.css');
const source = await readFile('index.html', 'utf8');
const noScript = Object.entries(statuses).map(
  ([language, texts]) => `<span lang="${language}">${texts['no-script']}</span>`,
);
const languagePacks = Object.fromEntries(Object.keys(statuses).map((name) => [name, corePacks[name]]));
const loading = `<p id="status" hidden></p><script>${await bundled('web/loading.js')}</script>`;
/** @param {string} pictures */
const status = (pictures) =>
  `<noscript><p class="status">${noScript.join('<br>')}</p></noscript><div id="still" hidden><b>Dikkat</b><p></p><div aria-hidden="true">${pictures}</div></div>${loading}`;

/** @param {string} body */
const page = (body) =>
  source
    .replace(/<link rel="stylesheet".*>/, () => `<style>${style}</style>`)
    .replace(/<!--[^]*<\/section>/, () => body);

await mkdir(folder, { recursive: true });
await writeFile(join(folder, 'dikkat.js'), script);
const still = await stillPictures(resolve(core), languagePacks);
await writeFile(join(folder, 'index.html'), page(`${status(still)}<script src="dikkat.js"></script>`));
/** @param {string} file */
const zipped = async (file) => toBase85(gzipSync(await readFile(file), { level: 9 }));
const base85 = await zipped(wasm);
await writeFile(join(folder, 'dikkat-wasm.js'), `window.dikkatWasm = '${base85}';\n`);
const models = await bundled('web/models/client.js');
await writeFile(join(folder, 'dikkat-models.js'), models);
await splitCore(wasm, script + models, binaryen, folder);
const panels = await bundled('web/panels.js');
await writeFile(join(folder, 'dikkat-panels.js'), panels);
/** @param {string} name */
const besideEngine = async (name) => ({ gzip: await zipped(join(dirname(engine), name)) });
const enginePack = {
  'worker.js': { text: await bundled('web/models/worker.js') },
  'helper.js': { text: await bundled('web/models/helper.js') },
  'engine.wasm': await besideEngine('dikkat_engine.wasm'),
  'gemm.wasm': await besideEngine('dikkat_gemm.wasm'),
  'gemm-fused.wasm': await besideEngine('dikkat_gemm_fused.wasm'),
};
const packs = [models, panels];
for (const [name, files] of Object.entries({ ...corePacks, engine: enginePack })) {
  /** @param {Pack} pack */
  const scriptOf = (pack) => `(window.dikkatPacks ??= {})['${name}'] = ${JSON.stringify(pack)};\n`;
  await writeFile(join(folder, `dikkat-${name}.js`), scriptOf(files));
  // No server compresses the single file, and in base85 no text can end the element that holds it. Texts compress
  // better together.
  const texts = Object.fromEntries(Object.entries(files).filter(([, file]) => file.text));
  const others = Object.fromEntries(Object.entries(files).filter(([, file]) => !file.text));
  const pack = toBase85(gzipSync(JSON.stringify(texts), { level: 9 }));
  packs.push(scriptOf({ ...others, texts: { pack } }));
}
const scene = '<script type="application/json" id="dikkat-scene"></script>';
const inlineWasm = `<script type="application/wasm" id="dikkat-wasm">${base85}</script>`;
// The scene comes first, since it may name the language. With no module to wait for, it needs no still picture.
/** @param {string} scripts */
const singleWith = (scripts) =>
  page(`${scene}${status('')}${inlineWasm}<script>${scripts}</script><script>${script}</script>`);
const single = singleWith(packs.join(''));
await writeFile(join(folder, 'dikkat.html'), single);
await writeFile(join(folder, 'dikkat-page.js'), `window.dikkatPage = ${JSON.stringify(single)};\n`);
await writeFile(join(folder, 'dikkat-lab.js'), await bundled('web/embed/dikkat-lab.js'));
await copyFile('web/embed/course.html', join(folder, 'course.html'));
await addOffline(folder);

// The Python package makes a single file of only those parts that it needs.
const parts = `${folder}-parts`;
await mkdir(parts, { recursive: true });
for (const [name, text] of Object.entries({
  'shell.html': singleWith('/* packs */'),
  'models.js': models,
  'panels.js': panels,
}))
  await writeFile(join(parts, name), text);
for (const [name, files] of Object.entries({ ...corePacks, engine: enginePack, notebook: notebookTexts }))
  await writeFile(join(parts, `${name}.json`), JSON.stringify(files));
