// Where a model's files come from: models/ beside the page, or else the hub.
import { Refused } from './problem.js';

/** A site may name a mirror. A link cannot. */
export const hub = () => new URL(document.querySelector('meta[name="dikkat-hub"]')?.getAttribute('content') ?? 'https://huggingface.co', location.href);

/** @param {string} address @param {RequestInit} [options] */
export const request = (address, options) => fetch(address, { referrerPolicy: 'no-referrer', cache: 'no-store', ...options });

/** @param {string} address @param {string} name @param {Response | unknown} outcome a refusal, or an error */
export function failure(address, name, outcome) {
  const source = new URL(address).host;
  if (!(outcome instanceof Response)) return new Refused('download-cut', { name, source, detail: outcome instanceof Error ? outcome.message : '' });
  return new Refused([401, 404].includes(outcome.status) ? 'download-missing' : 'download-refused', { name, source, status: String(outcome.status) });
}

/** Gives each file a size, by asking for those that have none. @param {OrderedModel} model */
export async function measure(model) {
  for (const file of model.files) {
    if (file.bytes || typeof file.from !== 'string') continue;
    const response = await request(file.from, { method: 'HEAD' }).catch((error) => error);
    if (!response.ok) throw failure(file.from, `${model.name}/${file.name}`, response);
    file.bytes = Number(response.headers.get('content-length')) || 1;
  }
}

/** @param {OrderedModel} model @param {string} folder @returns {OrderedModel} */
const from = (model, folder) => ({ ...model, files: model.files.map((file) => ({ ...file, from: folder + file.name })) });

/** The site's own copy, if it has one. @param {OrderedModel} model */
async function onSite(model) {
  if (!location.protocol.startsWith('http')) return undefined;
  const folder = new URL(`models/${model.name}/`, location.href).href;
  // Some servers answer every address with a page.
  /** @type {(name: string, method: string) => Promise<Response | undefined>} */
  const find = (name, method) =>
    request(folder + name, { method }).then(
      (response) => (response.ok && !response.headers.get('content-type')?.startsWith('text/html') ? response : undefined),
      () => undefined,
    );
  if (!(await find(model.files[model.files.length - 1].name, 'HEAD'))) return undefined;
  const copy = from(model, folder);
  // `dikkat fetch` writes this list. With --half, the files are not the published ones.
  const list = await (await find('dikkat.json', 'GET'))?.json().catch(() => undefined);
  for (const file of copy.files) {
    if (Array.isArray(list?.[file.name])) [file.bytes, file.sha256] = [Number(list[file.name][0]), String(list[file.name][1])];
  }
  await measure(copy);
  return copy;
}

/** Asks nothing of another origin. @param {OrderedModel[]} models */
export async function findSources(models) {
  const copies = await Promise.all(models.map(onSite));
  return {
    source: copies.every(Boolean) ? '' : hub().host,
    models: models.map((model, i) => copies[i] ?? from(model, `${hub().href.replace(/\/$/, '')}/${model.name}/resolve/main/`)),
  };
}
