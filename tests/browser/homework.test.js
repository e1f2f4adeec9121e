// A homework from the teacher's first click to its marks.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFile, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { browserTests, heard, host, Learner } from './harness.js';
import { dropFiles, marksOn, openEditor } from './homework-support.js';
import { platform } from './platform.js';
import { save, saveBy } from './saving.js';

const test = browserTests();
const part = (name) => `[data-path="editor.${name}"]`;

async function addStep(learner, lab, title, kind) {
  const { page } = learner;
  await learner.click('lab', lab);
  await page.click(part('add'));
  await page.fill(part('step-title'), title);
  await page.fill(part('step-text'), `**${title}** <b>now</b>`);
  await page.selectOption(part('kind'), kind);
}

async function pick(learner, ...cell) {
  await learner.page.click(part('pick'));
  await learner.click(...cell);
}

/** Three steps in three labs. Returns the saved file's path. */
async function build(learner) {
  const { page } = learner;
  await learner.open('#lab=attention');
  await learner.click('more');
  await learner.click('more', 'homework');
  await page.fill(part('title'), 'Ödev 1');
  await page.click(part('personal'));
  await page.click(part('once'));

  await addStep(learner, 'decoder', 'Pick', 'choice');
  await page.fill(part('choice.1'), 'No');
  await page.fill(part('because.1'), 'Think again');
  await page.fill(part('choice.2'), 'Yes');
  await page.click(part('right.2'));

  await addStep(learner, 'attention', '=Raise', 'check');
  await page.waitForSelector(`${part('cautions.2')}:has-text("names no number")`);
  await pick(learner, 'scores', 3);
  await page.fill(part('limit.0'), '-5');
  await page.waitForSelector(`${part('cautions.2')}:has-text("already solved")`);
  await page.fill(part('limit.0'), '0,5');
  await page.waitForSelector(`${part('cautions.2')}:has-text("already solved")`, { state: 'detached' });

  await addStep(learner, 'self-attention', 'Read', 'number');
  await page.fill(part('answer'), 'wieghts.0');
  await page.waitForSelector(`${part('cautions.3')}:has-text("names nothing")`);
  await pick(learner, 'q', 2, 0);
  await page.click(part('down.1'));
  await page.click(part('down.2'));
  await page.reload();
  return saveBy(page, () => page.click(part('save')));
}

async function linkOf({ page }) {
  await page.click(part('hand-out'));
  assert.match(await page.innerText('dialog'), /determined student can read them/);
  return page.inputValue('#link');
}

/** In a browser of their own. Returns the number that they were asked for, and their file's path. */
async function doAs({ page: teachers, address }, link, name, careful) {
  const context = await teachers
    .context()
    .browser()
    .newContext({ viewport: { width: 1366, height: 768 } });
  const page = await context.newPage();
  const student = new Learner(page, address);
  await student.open(link.slice(link.indexOf('#')));
  await student.type(['student'], name);
  await student.click('guide', 'next');
  await student.drag(['query', 0], -300);
  await student.locate('guide', 'solved');
  await student.click('guide', 'next');
  await student.locate('q');
  const number = (await student.values()).q[2][0];
  await student.type(['answer'], (careful ? number : number + 1).toFixed(2));
  await student.click('answer', 'check');
  await student.click('guide', 'next');
  await student.click('choice', careful ? 2 : 1);
  await page.waitForURL(/lab=decoder/);
  await page.reload();
  await student.click('choice', 2);
  await student.locate('guide', careful ? 'solved' : 'unsolved');
  await student.click('guide', 'next');
  const file = await saveBy(page, () => student.click('guide', 'hand-in'));
  await student.click('homework', 'close');
  await student.click('lab', 'attention');
  assert.equal((await page.evaluate(() => window.dikkat.scene())).view, undefined);
  await context.close();
  return { number, file };
}

async function markByDropping(learner, files) {
  await dropFiles(
    learner.page,
    await Promise.all(files.map(async (path) => [basename(path), await readFile(path, 'utf8')])),
  );
  return (await marksOn(learner.page)).map((row) => row.slice(0, -3).join('|'));
}

test('a teacher builds a homework in three labs by mouse, two students do it, and 300 files are marked', async (learner, page) => {
  const homework = await build(learner);
  const { steps } = JSON.parse(await readFile(homework, 'utf8')).view.guide;
  assert.deepEqual(
    steps.map(({ lab, check, answer, right }) => [lab, check ?? answer ?? right]),
    [
      ['attention', ['scores.3 > 0,5']],
      ['self-attention', 'q.2.0'],
      ['decoder', 2],
    ],
  );
  await page.click(part('new'));
  await page.setInputFiles(part('open'), homework);
  await page.click(part('preview'));
  const tried = new Learner(await (await page.waitForSelector('dialog iframe')).contentFrame());
  await tried.page.waitForFunction(() => window.dikkat);
  await tried.locate('student');
  await page.click('dialog [data-path=close]');

  const link = await linkOf(learner);
  const [ayse, wei] = [await doAs(learner, link, 'Ayşe 101', true), await doAs(learner, link, '王伟', false)];
  assert.notEqual(ayse.number, wei.number);
  assert.deepEqual(await markByDropping(learner, [ayse.file, wei.file]), [
    'Student|Mark|Out of|1. =Raise|2. Read|3. Pick',
    'Ayşe 101|3|3|1|1|1',
    '王伟|1|3|1|0|0',
  ]);

  // Others hand in Ayşe's work under their own names, where her number is not theirs.
  const text = await readFile(ayse.file, 'utf8');
  const others = Array.from({ length: 294 }, (_, i) => text.replace('Ayşe 101', `=s${i}`));
  const more = await Promise.all(
    [...others, text, text.slice(0, 90), text.replace(/"homework": "/, '$&x')].map(async (content, i) => {
      const path = join(dirname(homework), `${i}.json`);
      await writeFile(path, content);
      return path;
    }),
  );
  const files = [ayse.file, wei.file, ...more];
  const rows = await markByDropping(learner, [...files, homework]);
  assert.equal(rows.filter((row) => /^=s\d+\|2\|3\|1\|0\|1$/.test(row)).length, 294);
  assert.match(
    await page.innerText('[data-path="marks.problems"]'),
    /and 291 more: Step 2 was not done with this student's own numbers[^]*Not counted[^]*296\.json: Not marked: it is the work of Ayşe 101[^]*295\.json: Not marked: it could not be read\. It was cut short/,
  );
  const csv = await readFile(await save(learner, '"marks.save"'), 'utf8');
  assert.match(csv, /\n'=s0,2,3,/);
  const graded = spawnSync(
    resolve('build/bin/dikkat'),
    ['grade', basename(homework), ...[homework, ...files].map((path) => basename(path))],
    { encoding: 'utf8', cwd: dirname(homework) },
  );
  assert.equal(`\ufeff${graded.stdout}`, csv);
  assert.equal(graded.stderr.trim().split('\n').length, 4);
});

test("as a SCORM package it takes the platform's student, reports each exercise, and remembers a spent try", async (learner, page) => {
  await build(learner);
  await linkOf(learner);
  const sco = strFromU8(unzipSync(await readFile(await save(learner, 'save-scorm')))['index.html']);
  await host(
    learner,
    `<script>(${platform})({ 'cmi.core.student_id': 'u17' })</script><iframe src="sco.html" width="1340" height="700"></iframe>`,
    { 'sco.html': sco },
  );
  await heard(page, 'ready');
  const frame = page.frames()[1];
  const student = new Learner(frame);
  await assert.rejects(student.locate('student'));
  const { view } = await frame.evaluate(() => window.dikkat.scene());
  const openStep = (step, params = {}) => student.load('attention', params, { ...view, step, interface: 'text' });
  await openStep(1, { query: [-3, 0, 0] });
  await openStep(3);
  await frame.click('[data-path="choice.1"]');
  assert.match(await frame.innerText('[data-path="lesson.feedback"]'), /Think again/);
  await frame.evaluate(() => location.reload());
  await heard(page, 'ready', 2);
  await openStep(3);
  assert.equal(await frame.getAttribute('[data-path="choice.2"]', 'aria-disabled'), 'true');
  const { saved, errors } = await page.evaluate(() => window.lms);
  assert.deepEqual(
    [0, 1, 2].map((i) => saved[`cmi.objectives.${i}.status`]),
    ['passed', 'not attempted', 'failed'],
  );
  assert.deepEqual([saved['cmi.core.score.raw'], errors], ['33', []]);
});

test('the editor leaves no choice right when the right one is removed, and takes a number with its scene', async (learner, page) => {
  const steps = [
    { id: 'a', lab: 'attention', params: {}, choices: ['x', 'y', 'z'], right: 2 },
    { id: 'b', lab: 'attention', params: {}, answer: '', free: [] },
  ];
  const draft = (tab) => tab.evaluate(() => JSON.parse(JSON.parse(localStorage['dikkat.draft'])[0]));
  await openEditor(learner, { homework: { id: 'h', title: '' }, steps });
  const other = new Learner(await page.context().newPage(), learner.address);
  await openEditor(other);

  await page.click(part('step.1'));
  await page.click(part('remove-choice.2'));
  assert.equal(await page.locator('.homework [type=radio]:checked').count(), 0);
  await page.click(part('hand-out'));
  assert.equal(await page.innerText(part('status')), '1. No choice is marked as the right one.');
  await page.click(part('right.2'));

  await page.click(part('step.2'));
  await learner.load('attention', { query: [0, 0, 3] }, { interface: 'text' });
  await page.click(part('pick'));
  await page.click('[data-path="scores.2"]');
  await page.waitForSelector(`${part('status')}:has-text("now starts from")`);
  // The other tab's edit comes on top of these.
  await other.page.fill(part('title'), 'Week 1');
  const {
    homework,
    steps: [choice, number],
  } = await draft(other.page);
  assert.deepEqual(
    [homework.title, choice.choices, choice.right, number.answer, number.params],
    ['Week 1', ['x', 'z'], 2, 'scores.2', { query: [0, 0, 3] }],
  );
});
