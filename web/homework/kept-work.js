// A student's name and answers in the browser's storage, which all tabs share.
// Each tab takes in what the others have stored before it writes, and writes only what it has changed itself.
import { forgetSolved, storedSolved } from '../progress.js';
import { onStorage, PREVIEW_FRAME, recall, remember } from '../storage.js';
import { onWork, workOf } from './student.js';

/** The name, and then JSON of the names that students have corrected. */
const STUDENT_KEY = 'dikkat.student';
const WORK_KEY = 'dikkat.work';

/** Each attempt's JSON, by its exercise. */
function storedAttempts() {
  /** @type {Map<string, string>} */
  const attempts = new Map();
  for (const entry of recall('localStorage', WORK_KEY)) {
    try {
      attempts.set(String(JSON.parse(entry).id), entry);
    } catch {
      // A damaged entry is passed over.
    }
  }
  return attempts;
}

class KeptWork {
  /** What the storage held when this tab last read or wrote it. @type {Map<string, string>} */
  #attempts = new Map();
  #student = '';

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  /** @param {string} command @param {string} argument */
  #tell(command, argument) {
    try {
      this.page.core.call(command, argument);
    } catch {
      // One damaged entry must not keep the others, or the page, from opening.
    }
  }

  read() {
    const student = recall('localStorage', STUDENT_KEY);
    const attempts = storedAttempts();
    // A student who clears their work leaves an empty name. With none at all, the browser has dropped what it held.
    if (student.length > 0) {
      if (student.join('\n') !== this.#student) this.#tell('homework-student', JSON.stringify(student));
      for (const id of this.#attempts.keys()) if (!attempts.has(id)) this.#tell('homework-forget', id);
    }
    const fresh = [...attempts].filter(([id, entry]) => this.#attempts.get(id) !== entry);
    for (const [, entry] of fresh) this.#tell('homework-attempt', entry);
    // Release 1.1 said only there which of them were solved.
    for (const id of fresh.length > 0 ? storedSolved() : []) if (attempts.has(id)) this.#tell('mark-solved', id);
    this.#student = student.join('\n');
    this.#attempts = attempts;
  }

  write() {
    this.read();
    const work = workOf(this.page.core);
    if (!work) return;
    const cleared = [...this.#attempts.keys()].filter((id) => !work.held.includes(id));
    const attempts = new Map([...this.#attempts].filter(([id]) => !cleared.includes(id)));
    for (const attempt of work.attempts) attempts.set(attempt.id, JSON.stringify(attempt));
    const student = [work.student, JSON.stringify(work.formerNames)];
    if (cleared.length > 0) forgetSolved(cleared);
    // Another tab's two keys arrive one after the other, so writing back an unchanged one could undo its change.
    const entries = [...attempts.values()];
    const hasWork =
      entries.join('\n') === [...this.#attempts.values()].join('\n') || remember('localStorage', WORK_KEY, entries);
    const hasStudent = student.join('\n') === this.#student || remember('localStorage', STUDENT_KEY, student);
    if (hasWork) this.#attempts = attempts;
    if (hasStudent) this.#student = student.join('\n');
    if (work.kept !== (hasWork && hasStudent)) this.#tell('homework-kept', hasWork && hasStudent ? 'yes' : '');
  }
}

/** @param {Page} page */
export function keepWork(page) {
  if (window !== top && window.name === PREVIEW_FRAME) return;
  const kept = new KeptWork(page);
  kept.read();
  /** @param {() => void} sync */
  const showing = (sync) => () => {
    const revision = page.core.module._dikkat_revision();
    sync();
    if (revision !== page.core.module._dikkat_revision()) page.surface.request();
  };
  onStorage(showing(() => kept.read()));
  onWork(
    page,
    showing(() => kept.write()),
  );
  if (window !== top) return;
  page.core.call('homework-closable');
  addEventListener('beforeunload', (event) => {
    const work = workOf(page.core);
    if (work?.attempts.length && !work.kept && !work.saved) event.preventDefault();
  });
}
