// The homework, hand-ins and stored work of release 1.1: tests/released/README.md.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { browserTests, host } from './harness.js';
import { at, dropFiles, marksOn, openEditor, Student } from './homework-support.js';
import { save, saveBy } from './saving.js';

const test = browserTests();
const FOLDER = 'tests/released/1.1/homework';
const HAND_INS = ['a.json', 'b.json', 'c.json'];
const read = (path) => readFile(`${FOLDER}/${path}`, 'utf8');
const stored = JSON.parse(await read('stored.json'));

async function openWith(learner, storage) {
  await host(learner, '');
  await learner.page.evaluate((entries) => void Object.assign(localStorage, entries), storage);
  await learner.open(`${stored.link}&interface=text`);
  return new Student(learner.page);
}

/** What the release wrote of each answer, from the file that is saved now. */
async function workSavedBy(student) {
  const { work } = JSON.parse(
    await readFile(await saveBy(student.frame, () => student.press('guide.hand-in')), 'utf8'),
  );
  return work.map(({ step, answer, scene }) => ({ step, answer, scene }));
}

test('1.1: the page and dikkat grade give the marks that the release gave', async (learner, page) => {
  await learner.open('#lab=attention&interface=text');
  for (const folder of ['made-in-editor', 'written-by-hand']) {
    const marks = await read(`${folder}/marks.csv`);
    const { stdout } = spawnSync(resolve('build/bin/dikkat'), ['grade', 'homework.json', ...HAND_INS], {
      cwd: `${FOLDER}/${folder}`,
      encoding: 'utf8',
    });
    // The columns after File are new: the answers, and notes, of which there are none here.
    assert.equal(stdout.replace(/,Answer 1,.*,Note$/m, '').replace(/(?<=\.json),.*,$/gm, ''), marks);
    await dropFiles(
      page,
      await Promise.all(['homework.json', ...HAND_INS].map(async (name) => [name, await read(`${folder}/${name}`)])),
    );
    await marksOn(page);
    const csv = await readFile(await save(learner, '"marks.save"'), 'utf8');
    assert.equal(csv.replace(/^,+homework\.json,.*\n/m, ''), `\ufeff${stdout}`);
  }
});

test("1.1: two students' stored work opens whole", async (learner) => {
  const student = await openWith(learner, stored.twoStudents);
  await student.reads('0 of 3 exercises solved');
  assert.deepEqual(await workSavedBy(student), JSON.parse(await read('made-in-editor/b.json')).work);
  await student.giveName('Ayşe 101');
  await student.reads('3 of 3 exercises solved');
  assert.deepEqual(await workSavedBy(student), JSON.parse(await read('made-in-editor/a.json')).work);
});

test('1.1: a student goes on from a hand-in', async (learner, page) => {
  const student = await openWith(learner, {});
  await dropFiles(page, [['c.json', await read('made-in-editor/c.json')]]);
  await page.click(`dialog ${at('homework.open')}`);
  await student.reads('2 of 3 exercises solved');
  assert.deepEqual(await workSavedBy(student), JSON.parse(await read('made-in-editor/c.json')).work);
});

test("1.1: a teacher's stored draft and saved homework open whole in the editor", async (learner, page) => {
  await openWith(learner, stored.teacher);
  await openEditor(learner);
  const saved = async () => readFile(await saveBy(page, () => page.click(at('editor.save'))), 'utf8');
  assert.equal(await saved(), await read('made-in-editor/homework.json'));
  await page.click(at('editor.new'));
  await page.setInputFiles(at('editor.open'), `${FOLDER}/made-in-editor/homework.json`);
  assert.equal(await saved(), await read('made-in-editor/homework.json'));
});
