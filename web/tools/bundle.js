// Makes the site and the single file from the compiled core: node bundle.js CORE.cjs OUTPUT_FOLDER
import { copyFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build, transform } from 'esbuild';

const [core, folder] = process.argv.slice(2);
const wasm = core.replace(/\.cjs$/, '.wasm');

// A classic script, because a module script does not run from disk or in a sandboxed frame.
const { outputFiles } = await build({
  entryPoints: ['web/main.js'],
  alias: { 'dikkat-core': core },
  define: { WASM_FILE: '"dikkat.wasm"' },
  format: 'iife',
  bundle: true,
  minify: true,
  write: false,
});
const script = outputFiles[0].text;
const { code: style } = await transform(await readFile('web/page.css', 'utf8'), { loader: 'css', minify: true });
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
const inlineWasm = `<script type="application/wasm" id="dikkat-wasm">${await readFile(wasm, 'base64')}</script>`;
await writeFile(join(folder, 'dikkat.html'), page(`${inlineWasm}<script>${script}</script>`));
