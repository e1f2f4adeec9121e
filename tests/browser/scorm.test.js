// The SCORM package, in a stand-in course platform.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { strFromU8, unzipSync } from 'fflate';
import { packWork, unpackWork } from '../../web/homework/suspended-work.js';
import { savedPage } from '../../web/share/saved-page.js';
import { browserTests, heard, host, Learner } from './harness.js';
import { at, QUIZ, sceneOf, Student } from './homework-support.js';
import { platform } from './platform.js';
import { save } from './saving.js';

const test = browserTests();
const released = JSON.parse(await readFile('tests/released/format-1/page.json', 'utf8'));

/** Shares the scene on screen as a package, and launches it. */
async function launch(learner, saved = {}) {
  const { page } = learner;
  if (!(await page.locator('dialog').count())) await learner.click('share');
  const zip = unzipSync(await readFile(await save(learner, 'save-scorm')));
  await host(
    learner,
    `<script>(${platform})(${JSON.stringify(saved)})</script><iframe src="sco.html" width="1340" height="600"></iframe>`,
    { 'sco.html': strFromU8(zip['index.html']) },
  );
  await heard(page, 'ready');
  const student = new Learner(page.frames()[1]);
  return {
    zip,
    student,
    solve: (step, query) => student.load('attention', { query }, { step }),
    standing: () =>
      page.evaluate(() => [window.lms.saved['cmi.core.lesson_status'], window.lms.saved['cmi.core.score.raw']]),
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
  assert.deepEqual(await standing(), ['incomplete', '33']);
  await reload(1);
  await solve(7, [0, 0, 0]);
  await student.load('attention', {}, { step: 'by-hand', interface: 'text' });
  await student.page.fill('[data-path=answer]', '1.1');
  await student.page.click('[data-path="answer.check"]');
  assert.deepEqual(await standing(), ['completed', '100']);

  await student.load('decoder');
  await student.page.waitForURL(/#lab=decoder/);
  await reload(2);
  assert.deepEqual(await standing(), ['completed', '100']);
  const { saved, errors } = await page.evaluate(() => window.lms);
  assert.equal(saved['cmi.suspend_data'], 'attention%2Fby-hand,attention%2Fjustly,attention%2Feven');
  assert.match(saved['cmi.core.session_time'], /^00:0\d:\d\d$/);
  assert.deepEqual(errors, []);
});

test('a page that comes back from the cache still reports, and a platform that has closed is named', async (learner, page) => {
  await learner.open('#lab=attention');
  const { student, solve, standing } = await launch(learner);
  await student.page.evaluate(() => dispatchEvent(new PageTransitionEvent('pagehide', { persisted: true })));
  await solve(6, [0, 0, 3]);
  assert.deepEqual(await standing(), ['incomplete', '33']);
  assert.deepEqual(await page.evaluate(() => window.lms.errors), []);

  await page.evaluate(() => Object.assign(window.lms, { running: false, closed: true }));
  await student.load('attention', { query: [0, 0, 0] }, { step: 7, interface: 'text' });
  await student.page.waitForFunction(() => document.body.innerText.includes('did not record your result (error 301)'));
  assert.deepEqual(await standing(), ['incomplete', '33']);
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
  await learner.load(
    'attention',
    {},
    { guide: { steps: [{ id: 'last', check: ['weights.3 > 0.9'] }, { check: ['weights.2 > 0.9'] }] } },
  );
  const { standing } = await launch(learner, { 'cmi.suspend_data': released.suspendData });
  assert.deepEqual(await standing(), ['incomplete', '50']);
});

/** A visit to a homework's package, on a platform that holds `saved`. */
async function visit(learner, guide, saved) {
  const sco = savedPage(await readFile('build/dist/dikkat.html', 'utf8'), sceneOf(guide, { interface: 'text' }), true);
  await host(
    learner,
    `<script>(${platform})(${JSON.stringify(saved)})</script><iframe src="sco.html" width="1340" height="700"></iframe>`,
    { 'sco.html': sco },
  );
  await heard(learner.page, 'ready');
  return new Student(learner.page.frames()[1]);
}

/** What the platform holds once the student has left. */
async function leave(page) {
  await page.evaluate(() => document.querySelector('iframe').remove());
  const { saved, errors } = await page.evaluate(() => window.lms);
  assert.deepEqual(errors, []);
  return saved;
}

test('a homework resumes at its step with its answers and scenes, and completes though its one try was wrong', async (learner, page) => {
  const guide = { ...QUIZ, steps: QUIZ.steps.toReversed() };
  const first = await visit(learner, guide, { 'cmi.core.student_id': 'u17' });
  await first.next();
  await first.press('scale');
  await first.reads('Solved');
  await first.next();
  await first.press('choice.1');
  const suspended = await leave(page);
  assert.deepEqual([suspended['cmi.core.lesson_status'], suspended['cmi.core.score.raw']], ['incomplete', '33']);

  const second = await visit(learner, guide, suspended);
  await second.reads('That was your one try');
  assert.equal(await second.frame.getAttribute(at('choice.1'), 'aria-pressed'), 'true');
  await second.press('guide.back');
  await second.reads('Solved');
  assert.deepEqual(await new Learner(second.frame).params(), { scale: true });
  await second.next();
  await second.next();
  await second.press('choice.2');
  const ended = await leave(page);
  assert.deepEqual([ended['cmi.core.lesson_status'], ended['cmi.core.score.raw']], ['completed', '67']);
});

test('what release 1.1 suspended of a homework is kept through later visits', async (learner, page) => {
  const { scorm } = JSON.parse(await readFile('tests/released/1.1/homework/stored.json', 'utf8'));
  const { guide } = JSON.parse(await readFile('tests/released/1.1/homework/made-in-editor/homework.json', 'utf8')).view;
  await visit(learner, guide, scorm);
  const student = await visit(learner, guide, await leave(page));
  await student.reads('1 of 3 exercises solved');
  for (let step = 0; step < 3; step++) await student.next();
  await student.reads('That was your one try');
  const saved = await leave(page);
  assert.deepEqual(
    [0, 1, 2].map((i) => saved[`cmi.objectives.${i}.status`]),
    ['passed', 'not attempted', 'failed'],
  );
});

test('the results of 100 exercises fit the suspend data, however long their ids, answers and scenes', () => {
  const noise = (seed, length) =>
    createHash('shake256', { outputLength: length }).update(seed).digest('base64').slice(0, length);
  for (const answerLength of [6, 200]) {
    const attempt = (i) => ({
      solved: i % 2 === 0,
      answer: noise(`a${i}`, answerLength),
      reason: 'high',
      scene: noise(`s${i}`, i === 7 ? 30 : 900),
    });
    const attempts = new Map(Array.from({ length: 100 }, (_, i) => [`注意/${noise(`i${i}`, 80)}`, attempt(i)]));
    const data = packWork(attempts, 4096);
    assert.match(data, /^[ -~]{1,4096}$/);
    const back = [...attempts.keys()].map(unpackWork(data));
    assert.deepEqual(
      back.map(({ solved }) => solved),
      [...attempts.values()].map(({ solved }) => solved),
    );
    assert.deepEqual(back[7], answerLength === 6 ? attempt(7) : { ...attempt(7), answer: '…', scene: '' });
  }
});
