// Lays a model out as release 1.1 kept it, by tests/released/1.1/kept-models.json.
import { createHash } from 'node:crypto';
import { copyFileSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const KEPT = JSON.parse(readFileSync('tests/released/1.1/kept-models.json', 'utf8'));

const filled = (pattern, facts) => pattern.replace(/{(\w+)}/g, (_, name) => facts[name]);

/** The Cache's entries for files of these sizes. */
export function cacheEntries(model, sizes) {
  const { piece, mark, pieceBytes } = KEPT.page;
  return Object.entries(sizes).flatMap(([file, total]) => {
    const starts = Array.from({ length: Math.ceil(total / pieceBytes) }, (_, i) => i * pieceBytes);
    const pieces = starts.map((start) => ({ file, start, size: Math.min(pieceBytes, total - start) }));
    return [
      ...pieces.map((part) => ({ ...part, key: filled(piece, { model, ...part }) })),
      { file, start: 0, size: 0, key: filled(mark, { model, file }) },
    ];
  });
}

/** Puts the files of `root`/`model`, which `hub` serves, into the Cache of the page's origin. */
export function keepInCache(page, hub, root, model) {
  const sizes = Object.fromEntries(KEPT.page.files.map((file) => [file, statSync(join(root, model, file)).size]));
  return page.evaluate(
    async ([name, folder, entries]) => {
      const cache = await caches.open(name);
      const files = {};
      for (const { key, file, start, size } of entries) {
        files[file] ??= await (await fetch(folder + file)).blob();
        await cache.put(key, new Response(files[file].slice(start, start + size)));
      }
    },
    [KEPT.page.cache, `${hub.address}/${model}/`, cacheEntries(model, sizes)],
  );
}

/** The text of dikkat.json for the files in `folder`. */
export function fileList(folder) {
  const entries = KEPT.program.files.map((file) => {
    const content = readFileSync(join(folder, file));
    const facts = { bytes: content.length, sha256: createHash('sha256').update(content).digest('hex') };
    return [file, KEPT.program.listEntry.map((name) => facts[name])];
  });
  return `${JSON.stringify(Object.fromEntries(entries))}\n`;
}

/** Copies `root`/`model` to where `dikkat fetch` put it under `base`, by one of the frozen patterns. */
export function keepInFolder(base, pattern, root, model) {
  const folder = join(base, filled(pattern, { model }));
  mkdirSync(folder, { recursive: true });
  for (const file of KEPT.program.files) copyFileSync(join(root, model, file), join(folder, file));
  writeFileSync(join(folder, KEPT.program.list), fileList(folder));
  return folder;
}
