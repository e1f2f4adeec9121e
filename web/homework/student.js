// A student's side of a homework: the work that the browser keeps, and the file that is handed in.
import { download } from '../download.js';
import { recall, remember } from '../storage.js';

const STUDENT_KEY = 'dikkat.student';
const WORK_KEY = 'dikkat.work';

/** Nothing unless a homework is open. @param {Page['core']} core @returns {Work | undefined} */
export const workOf = (core) => JSON.parse(core.call('homework-work') || 'null') ?? undefined;

/** Keeps letters and digits of any script. @param {string[]} parts */
export const fileName = (...parts) => parts.map((part) => part.replace(/[^\p{L}\p{N}]+/gu, '-').replace(/^-|-$/g, '').slice(0, 40)).filter(Boolean).join('-');

/** Calls `listener` whenever the open homework's student or attempts change. @param {Page} page @param {(work: Work) => void} listener */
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
export function keepWork(page) {
  const stored = () => recall('localStorage', WORK_KEY);
  const [student] = recall('localStorage', STUDENT_KEY);
  if (student) page.core.call('homework-student', student);
  for (const attempt of stored()) page.core.call('homework-attempt', attempt);
  onWork(page, ({ student, attempts }) => {
    remember('localStorage', STUDENT_KEY, [student]);
    const others = stored().filter((entry) => !attempts.some(({ id }) => id === JSON.parse(entry).id));
    remember('localStorage', WORK_KEY, [...others, ...attempts.map((attempt) => JSON.stringify(attempt))]);
  });
}

/** @param {Page} page */
export function saveWork({ core }) {
  const file = core.call('homework-hand-in', new Date().toISOString());
  const { title, student } = JSON.parse(file);
  download(`${fileName(title, student, 'hand-in')}.json`, file);
}
