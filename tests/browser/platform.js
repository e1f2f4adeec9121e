// A stand-in course platform that keeps SCORM 1.2's rules and gives its error codes.

/** Runs in the host page. Values reach `saved` only by a commit, and each refusal is kept in `errors`. */
export function platform(saved) {
  const score = (value) => value !== '' && value >= 0 && value <= 100;
  const takes = {
    'cmi.core.score.min': score,
    'cmi.core.score.max': score,
    'cmi.core.score.raw': score,
    'cmi.core.lesson_status': (value) => ['passed', 'completed', 'failed', 'incomplete', 'browsed'].includes(value),
    'cmi.core.exit': (value) => ['time-out', 'suspend', 'logout', ''].includes(value),
    'cmi.core.session_time': (value) => /^\d{2,4}:\d\d:\d\d(\.\d\d?)?$/.test(value),
    'cmi.suspend_data': (value) => /^[ -~]{0,4096}$/.test(value),
    'cmi.core.lesson_location': (value) => value.length <= 255,
    'cmi.core.student_id': () => false,
    'cmi.objectives.n.id': (value) => /^[\w-]{1,255}$/.test(value),
    'cmi.objectives.n.status': (value) =>
      ['passed', 'completed', 'failed', 'incomplete', 'browsed', 'not attempted'].includes(value),
    'cmi.objectives.n.score.raw': score,
  };
  const ruleOf = (name) => takes[name.replace(/\.\d+\./, '.n.')];
  const lms = (window.lms = {
    saved: { 'cmi.core.lesson_status': 'not attempted', ...saved },
    running: false,
    closed: false,
    errors: [],
  });
  const pending = {};
  let last = 0;
  const answer = (code, value = 'true', refusal = 'false') => (
    (last = code) && lms.errors.push(code),
    code ? refusal : value
  );
  const commit = () => (lms.running ? (Object.assign(lms.saved, pending), 0) : 301);
  window.API = {
    LMSInitialize: () => answer(lms.running || lms.closed ? 101 : ((lms.running = true), 0)),
    LMSGetValue: (name) => answer(lms.running ? (ruleOf(name) ? 0 : 401) : 301, lms.saved[name] ?? '', ''),
    LMSSetValue: (name, value) =>
      answer(!lms.running ? 301 : !ruleOf(name) ? 401 : ruleOf(name)(value) ? ((pending[name] = value), 0) : 405),
    LMSCommit: () => answer(commit()),
    LMSFinish: () => answer(commit() || ((lms.running = false), 0)),
    LMSGetLastError: () => String(last),
  };
}
