// The SCORM package, in a stand-in course platform that keeps SCORM 1.2's rules and gives its error codes.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { strFromU8, unzipSync } from 'fflate';
import { browserTests, heard, host, Learner } from './harness.js';
import { save } from './saving.js';

const test = browserTests();
const released = JSON.parse(await readFile('tests/released/format-1/page.json', 'utf8'));

/** Runs in the host page. Values reach `saved` only by a commit, and each refusal is kept in `errors`. */
function platform(saved) {
  const score = (value) => value !== '' && value >= 0 && value <= 100;
  const takes = {
    'cmi.core.score.min': score,
    'cmi.core.score.max': score,
    'cmi.core.score.raw': score,
    'cmi.core.lesson_status': (value) => ['passed', 'completed', 'failed', 'incomplete', 'browsed'].includes(value),
    'cmi.core.exit': (value) => ['time-out', 'suspend', 'logout', ''].includes(value),
    'cmi.core.session_time': (value) => /^\d{2,4}:\d\d:\d\d(\.\d\d?)?$/.test(value),
    'cmi.suspend_data': (value) => value.length <= 4096,
  };
  const lms = (window.lms = { saved: { 'cmi.core.lesson_status': 'not attempted', ...saved }, running: false, closed: false, errors: [] });
  const pending = {};
  let last = 0;
  const answer = (code, value = 'true', refusal = 'false') => ((last = code) && lms.errors.push(code), code ? refusal : value);
  const commit = () => (lms.running ? (Object.assign(lms.saved, pending), 0) : 301);
  window.API = {
    LMSInitialize: () => answer(lms.running || lms.closed ? 101 : ((lms.running = true), 0)),
    LMSGetValue: (name) => answer(lms.running ? (name in takes ? 0 : 401) : 301, lms.saved[name] ?? '', ''),
    LMSSetValue: (name, value) => answer(!lms.running ? 301 : !(name in takes) ? 401 : takes[name](value) ? ((pending[name] = value), 0) : 405),
    LMSCommit: () => answer(commit()),
    LMSFinish: () => answer(commit() || ((lms.running = false), 0)),
    LMSGetLastError: () => String(last),
  };
}

/** Shares the scene on screen as a package, and launches it. */
async function launch(learner, saved = {}) {
  const { page } = learner;
  if (!(await page.locator('dialog').count())) await learner.click('share');
  const zip = unzipSync(await readFile(await save(learner, 'save-scorm')));
  await host(learner, `<script>(${platform})(${JSON.stringify(saved)})</script><iframe src="sco.html" width="1340" height="600"></iframe>`, { 'sco.html': strFromU8(zip['index.html']) });
  await heard(page, 'ready');
  const student = new Learner(page.frames()[1]);
  return {
    zip,
    student,
    solve: (step, query) => student.load('attention', { query }, { step }),
    standing: () => page.evaluate(() => [window.lms.saved['cmi.core.lesson_status'], window.lms.saved['cmi.core.score.raw']]),
    reload: async (times) => (await page.evaluate(() => frames[0].location.reload()), heard(page, 'ready', times + 1)),
  };
}

test('the package reports score, completion and time, and no reload takes them away', async (learner, page) => {
  await learner.open('#lab=attention');
  const { zip, student, solve, standing, reload } = await launch(learner);
  const manifest = await page.evaluate((xml) => {
    const parsed = new DOMParser().parseFromString(xml, 'text/xml');
    return [parsed.querySelector('schemaversion').textContent, parsed.querySelector('resource').getAttribute('href')];
  }, strFromU8(zip['imsmanifest.xml']));
  assert.deepEqual(manifest, ['1.2', 'index.html']);
  assert.deepEqual(await standing(), ['incomplete', '0']);
  await solve(6, [0, 0, 3]);
  assert.deepEqual(await standing(), ['incomplete', '50']);
  await reload(1);
  await solve(7, [0, 0, 0]);
  assert.deepEqual(await standing(), ['completed', '100']);

  await student.load('decoder');
  await student.page.waitForURL(/#lab=decoder/);
  await reload(2);
  assert.deepEqual(await standing(), ['completed', '100']);
  const { saved, errors } = await page.evaluate(() => window.lms);
  assert.equal(saved['cmi.suspend_data'], 'attention%2Fjustly,attention%2Feven');
  assert.match(saved['cmi.core.session_time'], /^00:0\d:\d\d$/);
  assert.deepEqual(errors, []);
});

test('a page that comes back from the cache still reports, and a platform that has closed is named', async (learner, page) => {
  await learner.open('#lab=attention');
  const { student, solve, standing } = await launch(learner);
  await student.page.evaluate(() => dispatchEvent(new PageTransitionEvent('pagehide', { persisted: true })));
  await solve(6, [0, 0, 3]);
  assert.deepEqual(await standing(), ['incomplete', '50']);
  assert.deepEqual(await page.evaluate(() => window.lms.errors), []);

  await page.evaluate(() => Object.assign(window.lms, { running: false, closed: true }));
  await student.load('attention', { query: [0, 0, 0] }, { step: 7, interface: 'text' });
  await student.page.waitForFunction(() => document.body.innerText.includes('did not record your result (error 301)'));
  assert.deepEqual(await standing(), ['incomplete', '50']);
});

test('a package without its guide gives no score', async (learner, page) => {
  await learner.open('#lab=attention');
  await learner.click('share');
  await page.click('dialog input[value=guide]');
  assert.match(await page.innerText('dialog'), /reports no score/);
  assert.deepEqual(await (await launch(learner)).standing(), ['browsed', undefined]);
});

test('a package saved with its exercise solved starts at nothing', async (learner) => {
  await learner.open('#lab=attention&step=6&query=0,0,3');
  const { student, standing } = await launch(learner);
  assert.deepEqual(await standing(), ['incomplete', '0']);
  assert.deepEqual(await student.params(), { plane_y: 3 });
});

test("marks that release 1.0.0 left on the platform count, for a teacher's guide too", async (learner) => {
  await learner.open();
  await learner.load('attention', {}, { guide: { steps: [{ id: 'last', check: ['weights.3 > 0.9'] }, { check: ['weights.2 > 0.9'] }] } });
  const { standing } = await launch(learner, { 'cmi.suspend_data': released.suspendData });
  assert.deepEqual(await standing(), ['incomplete', '50']);
});
