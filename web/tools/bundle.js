// Makes the site and the single file from the compiled core: node bundle.js CORE.cjs OUTPUT_FOLDER
import { copyFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'esbuild';

const [core, folder] = process.argv.slice(2);
const wasm = core.replace(/\.cjs$/, '.wasm');

// Classic scripts, because a module script does not run from disk or in a sandboxed frame.
/** @param {string} entry */
async function bundled(entry) {
  const { outputFiles } = await build({ entryPoints: [entry], alias: { 'dikkat-core': core }, format: 'iife', bundle: true, minify: true, write: false });
  return outputFiles[0].text;
}
const script = await bundled('web/main.js');
const style = await bundled('web/page.css');
const source = await readFile('index.html', 'utf8');

/** @param {string} program */
const page = (program) =>
  source
    .replace(/<link rel="stylesheet".*>/, () => `<style>${style}</style>`)
    .replace(/<!--[^]*<\/section>/, () => `<noscript><p class="status">Dikkat needs JavaScript.</p></noscript>${program}`);

await mkdir(folder, { recursive: true });
await copyFile(wasm, join(folder, 'dikkat.wasm'));
await writeFile(join(folder, 'dikkat.js'), script);
await writeFile(join(folder, 'index.html'), page('<script src="dikkat.js"></script>'));
const base64 = await readFile(wasm, 'base64');
await writeFile(join(folder, 'dikkat-wasm.js'), `window.dikkatWasm = '${base64}';\n`);
const scene = '<script type="application/json" id="dikkat-scene"></script>';
const inlineWasm = `<script type="application/wasm" id="dikkat-wasm">${base64}</script>`;
await writeFile(join(folder, 'dikkat.html'), page(`${scene}${inlineWasm}<script>${script}</script>`));
await writeFile(join(folder, 'dikkat-lab.js'), await bundled('web/embed/dikkat-lab.js'));
await copyFile('web/embed/course.html', join(folder, 'course.html'));
