// Reports completion and score to a SCORM 1.2 course platform.
import { guideIn } from './homework/draft.js';
import { onWork, workOf } from './homework/student.js';
import { packWork, unpackWork } from './homework/suspended-work.js';
import { onSolved, publicId } from './progress.js';

/** @typedef {Record<'LMSInitialize' | 'LMSGetValue' | 'LMSSetValue' | 'LMSCommit' | 'LMSFinish' | 'LMSGetLastError', (...args: string[]) => string>} Lms */

const SUSPEND_DATA_LENGTH = 4096;
const LONGEST_NAME = 100;
/** In release 1.1's suspend data, this marks a question that was answered wrongly. */
const MISSED = '!';
const NOT_INITIALIZED = '301';
const FINISHED_STATUSES = ['completed', 'passed'];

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

/** As HHHH:MM:SS. @param {number} milliseconds */
function timespan(milliseconds) {
  const seconds = Math.round(milliseconds / 1000);
  return [seconds / 3600, (seconds / 60) % 60, seconds % 60]
    .map((part) => String(Math.floor(part)).padStart(2, '0'))
    .join(':');
}

/** Sets and commits. @param {Lms} lms @param {Record<string, string | number>} values @returns {string} the first error's code, or nothing */
function record(lms, values) {
  /** @param {string} answer */
  const errorOf = (answer) => (String(answer) === 'true' ? '' : String(lms.LMSGetLastError()));
  const errors = Object.entries(values).map(([name, value]) => errorOf(lms.LMSSetValue(name, String(value))));
  return [...errors, errorOf(lms.LMSCommit(''))].find(Boolean) ?? '';
}

/**
 * Each exercise is an objective. SCORM leaves those optional, so errors here are ignored.
 * @param {Lms} lms @param {string[]} exercises @param {string[]} solved @param {string[]} missed
 */
function setObjectives(lms, exercises, solved, missed) {
  exercises.forEach((id, index) => {
    const status = solved.includes(id) ? 'passed' : missed.includes(id) ? 'failed' : 'not attempted';
    const values = { id: publicId(id).replace(/[^\w-]/g, '_'), status, 'score.raw': status === 'passed' ? '100' : '0' };
    for (const [name, value] of Object.entries(values)) lms.LMSSetValue(`cmi.objectives.${index}.${name}`, value);
  });
}

/** A lesson's suspend data is a list of these. @param {string} id */
const listed = (id) => encodeURIComponent(publicId(id));

/** @param {Page['core']} core @param {string[]} exercises @param {string} data the suspend data of the last visit */
function restoreWork(core, exercises, data) {
  const list = data.split(',');
  const attemptAt = unpackWork(data);
  for (const id of exercises) {
    const wasMissed = list.includes(MISSED + listed(id));
    const attempt = attemptAt(publicId(id)) ?? (wasMissed && { answer: '?', scene: '', reason: 'wrong' });
    if (attempt) core.call('restoreAttempt', { id, ...attempt });
    if (list.includes(listed(id))) core.call('markSolved', id);
  }
}

/** @param {Work | undefined} work @param {string[]} solved */
function suspendData(work, solved) {
  if (!work) return solved.map(listed).join(',').slice(0, SUSPEND_DATA_LENGTH);
  /** @type {Parameters<typeof packWork>[0]} */
  const attempts = new Map(solved.map((id) => [publicId(id), { solved: true, answer: '', scene: '', reason: '' }]));
  for (const attempt of work.attempts) attempts.set(publicId(attempt.id), attempt);
  return packWork(attempts, SUSPEND_DATA_LENGTH);
}

/** @param {Page} page @param {string} sceneJson the package's scene, whose exercises count; empty for every lab's */
export function reportToLms(page, sceneJson) {
  const { core, surface } = page;
  const startGrading = () => core.call('startGrading', sceneJson);
  startGrading();
  const lms = findLms(parent) ?? findLms(top?.opener);
  if (!lms) return;
  /** @param {string} code */
  const warn = (code) => {
    core.call('reportCourseFailure', code);
    surface.request();
  };
  // This fails if the platform missed a reload and thinks that we are still running. So its result is ignored, and the
  // next call shows whether the platform answers.
  lms.LMSInitialize('');
  const status = String(lms.LMSGetValue('cmi.core.lesson_status'));
  // If the earlier score cannot be read, nothing is reported, since a report could lower it.
  const failure = status ? '0' : String(lms.LMSGetLastError());
  if (failure !== '0') return warn(failure);
  const isHomework = Boolean(guideIn(sceneJson));
  // The address may name another lab after a reload, but the homework is in the package's own.
  if (isHomework && !workOf(core)) core.call('openLab', JSON.parse(sceneJson).lab);
  if (isHomework) {
    const name = String(lms.LMSGetValue('cmi.core.student_id')).slice(0, LONGEST_NAME) || 'student';
    core.call('restoreStudent', { name, formerNames: {} });
    core.call('joinCourse');
  }
  const exercises = startGrading();
  const earlierScore = Number(lms.LMSGetValue('cmi.core.score.raw')) || 0;
  const earlier = String(lms.LMSGetValue('cmi.suspend_data'));
  restoreWork(core, exercises, earlier);
  if (isHomework && earlier) core.call('goToStep', parseInt(lms.LMSGetValue('cmi.core.lesson_location')) || 0);
  let lastWork = isHomework ? workOf(core) : undefined;
  /** The package's homework as it was last seen, since the student may go on to another lab. */
  const ownWork = () => {
    const work = workOf(core);
    return (lastWork = work?.homework === lastWork?.homework ? work : lastWork);
  };
  const solvedHere = () => {
    const { solved } = core.call('progress');
    return exercises.filter((id) => solved.includes(id));
  };
  /** Questions that were answered wrongly, which may have been the only try. */
  const missed = () =>
    (ownWork()?.attempts ?? []).filter(({ id, answer }) => answer && !solvedHere().includes(id)).map(({ id }) => id);

  /** A mark never goes down, and a package without exercises gives none. @returns {Record<string, string | number>} */
  const currentResults = () => {
    const finished = FINISHED_STATUSES.includes(status);
    if (exercises.length === 0) return { 'cmi.core.lesson_status': finished ? status : 'browsed' };
    const counted = solvedHere();
    const work = ownWork();
    // With one try, a wrong answer ends a question too.
    const isComplete = counted.length === exercises.length || work?.finished;
    const worth = (/** @type {string[]} */ ids) => ids.reduce((sum, id) => sum + (work?.points[id] ?? 1), 0);
    return {
      'cmi.core.score.min': 0,
      'cmi.core.score.max': 100,
      'cmi.core.score.raw': Math.max(earlierScore, Math.round((100 * worth(counted)) / (worth(exercises) || 1))),
      'cmi.core.lesson_status': finished ? status : isComplete ? 'completed' : 'incomplete',
      'cmi.suspend_data': suspendData(work, counted),
      ...(work && { 'cmi.core.lesson_location': work.step }),
    };
  };
  let started = performance.now();
  const send = () => {
    if (isHomework) setObjectives(lms, exercises, solvedHere(), missed());
    return record(lms, {
      ...currentResults(),
      'cmi.core.exit': 'suspend',
      'cmi.core.session_time': timespan(performance.now() - started),
    });
  };
  const report = () => {
    let error = send();
    if (error === NOT_INITIALIZED && String(lms.LMSInitialize('')) === 'true') {
      started = performance.now();
      error = send();
    }
    if (error) warn(error);
  };
  report();
  onSolved(page, report);
  if (isHomework) onWork(page, report);
  // A page that goes into the browser's cache may come back, and must still be able to report.
  addEventListener('pagehide', ({ persisted }) => {
    send();
    if (!persisted) lms.LMSFinish('');
  });
}
