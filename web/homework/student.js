// A student's side of a homework: the work as the core holds it, and the file that is handed in.
import { download } from '../download.js';

/** Nothing unless a homework is open. @param {Page['core']} core @returns {Work | undefined} */
export const workOf = (core) => JSON.parse(core.call('homework-work') || 'null') ?? undefined;

/** Keeps letters and digits of any script. @param {string[]} parts */
export const fileName = (...parts) =>
  parts
    .map((part) =>
      part
        .replace(/[^\p{L}\p{N}]+/gu, '-')
        .replace(/^-|-$/g, '')
        .slice(0, 40),
    )
    .filter(Boolean)
    .join('-');

/** Calls `listener` whenever the open homework's student, step or attempts change. @param {Page} page @param {(work: Work) => void} listener */
export function onWork({ core, surface }, listener) {
  let revision = -1;
  let known = '';
  surface.listeners.push(() => {
    if (revision === core.module._dikkat_revision() || core.module._dikkat_dragging()) return;
    revision = core.module._dikkat_revision();
    const work = core.call('homework-work');
    if (work && work !== known) listener(JSON.parse((known = work)));
  });
}

/** @param {Page} page */
export function saveWork({ core, surface }) {
  const file = core.call('homework-hand-in', new Date().toISOString());
  const { title, student } = JSON.parse(file);
  download(`${fileName(title, student, 'hand-in')}.json`, file);
  core.call('homework-saved');
  surface.request();
}
