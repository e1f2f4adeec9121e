// Reports completion and score to a SCORM 1.2 course platform.
import { onSolved } from './progress.js';

/** @typedef {Record<'LMSInitialize' | 'LMSGetValue' | 'LMSSetValue' | 'LMSCommit' | 'LMSFinish', (...args: string[]) => string>} Lms */

const SUSPEND_DATA_LENGTH = 4096;

/** The platform puts its API in a window above ours, or above the one that opened ours. @param {Window | null} from @returns {Lms | undefined} */
function findLms(from) {
  for (let at = from; at; at = at === at.parent ? null : at.parent) {
    try {
      const { API } = /** @type {{ API?: Lms }} */ (/** @type {unknown} */ (at));
      if (API) return API;
    } catch {
      // A window of another origin cannot be looked into, but one above it may be ours again.
    }
  }
  return undefined;
}

/** @param {Page} page @param {'here' | 'all'} scope whether the opening lab's exercises count, or every lab's */
export function reportToLms(page, scope) {
  const lms = findLms(parent) ?? findLms(top?.opener);
  if (!lms || String(lms.LMSInitialize('')) !== 'true') return;
  /** @type {string[]} */
  const exercises = JSON.parse(page.core.call('progress'))[scope];
  for (const id of String(lms.LMSGetValue('cmi.suspend_data')).split(',').filter(Boolean)) {
    const known = exercises.find((exercise) => encodeURIComponent(exercise) === id);
    if (known) page.core.call('mark-solved', known);
  }

  /** @param {string[]} solved */
  const report = (solved) => {
    const counted = exercises.filter((id) => solved.includes(id));
    const values = {
      'cmi.core.score.min': 0,
      'cmi.core.score.max': 100,
      'cmi.core.score.raw': exercises.length ? Math.round((100 * counted.length) / exercises.length) : 100,
      'cmi.core.lesson_status': counted.length === exercises.length ? 'completed' : 'incomplete',
      'cmi.suspend_data': counted.map(encodeURIComponent).join(',').slice(0, SUSPEND_DATA_LENGTH),
      'cmi.core.exit': 'suspend',
    };
    for (const [name, value] of Object.entries(values)) lms.LMSSetValue(name, String(value));
    lms.LMSCommit('');
  };
  report(JSON.parse(page.core.call('progress')).solved);
  onSolved(page, (_, { solved }) => report(solved));
  addEventListener('pagehide', () => lms.LMSFinish(''), { once: true });
}
