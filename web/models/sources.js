// Where a model's files come from: models/ beside the page, or else the hub.
import { SHARD_INDEX, WEIGHTS } from './names.js';
import { isPage, smallRequest, RequestFailed } from './network.js';

/** A site may name a mirror. A link cannot. */
const hub = () =>
  new URL(
    document.querySelector('meta[name="dikkat-hub"]')?.getAttribute('content') ?? 'https://huggingface.co',
    location.href,
  );

/** Gives each file a size, by asking for those that have none. An optional file that is not there is left out. @param {WantedModel} model */
async function measure(model) {
  /** @param {WantedFile} file */
  const measured = async (file) => {
    if (file.bytes || !Array.isArray(file.from)) return [file];
    try {
      const response = await smallRequest(file.from[file.from.length - 1], `${model.name}/${file.name}`, 'HEAD');
      return file.optional && isPage(response)
        ? []
        : [{ ...file, bytes: Number(response.headers.get('content-length')) || 1 }];
    } catch (error) {
      if (file.optional && error instanceof RequestFailed && error.mayBeAbsent) return [];
      throw error;
    }
  };
  const files = [];
  for (const file of model.files) files.push(...(await measured(file)));
  model.files = files;
}

/** @param {WantedModel} model @param {string[]} folders @returns {WantedModel} */
const from = (model, folders) => ({
  ...model,
  addresses: folders,
  files: model.files.map((file) => ({ ...file, from: folders.map((folder) => folder + file.name) })),
});

/** The site's own copy if it has one, or 'closed' if this page may not see whether it has. @param {WantedModel} model */
async function onSite(model) {
  if (!location.protocol.startsWith('http')) return undefined;
  const folder = new URL(`models/${model.name}/`, location.href).href;
  const last = model.files[model.files.length - 1];
  /** @param {string} name */
  const has = async (name) => !isPage(await smallRequest(folder + name, name, 'HEAD'));
  let isSplit = false;
  try {
    if (!(await has(last.name))) return undefined;
  } catch (error) {
    // A sandboxed page has no origin, so it reads its own site only where that sends CORS headers.
    const isClosed = window.origin === 'null' && /** @type {RequestFailed} */ (error).problem.reason === 'download-cut';
    isSplit = last.name === WEIGHTS && !last.sha256 && (await has(SHARD_INDEX).catch(() => false));
    if (!isSplit) return isClosed ? 'closed' : undefined;
  }
  const copy = from(model, [folder]);
  // `dikkat fetch` writes this list. With --half, the files are not the published ones.
  const list = await smallRequest(`${folder}dikkat.json`, 'dikkat.json', 'GET')
    .then((response) => response.json())
    .catch(() => undefined);
  // Its files are known only once its index has been read.
  if (isSplit) return { ...copy, checksums: list };
  for (const file of copy.files) {
    if (Array.isArray(list?.[file.name]))
      [file.bytes, file.sha256] = [Number(list[file.name][0]), String(list[file.name][1])];
  }
  await measure(copy);
  return copy;
}

/** Finds where each model would come from, without a request to any other origin. @param {WantedModel[]} models */
export async function findSources(models) {
  const found = await Promise.all(models.map(onSite));
  const copies = found.map((copy) => (copy === 'closed' ? undefined : copy));
  const root = hub().href.replace(/\/$/, '');
  return {
    source: copies.every(Boolean) ? '' : hub().host,
    siteClosed: found.includes('closed'),
    models: models.map(
      (model, i) =>
        copies[i] ??
        from(
          model,
          model.revisions.map((revision) => `${root}/${model.name}/resolve/${revision}/`),
        ),
    ),
  };
}
