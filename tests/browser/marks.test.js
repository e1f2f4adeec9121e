// Which homework dropped files are marked against, and what becomes of each file.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { browserTests } from './harness.js';
import { at, dropFiles, linkOf, marksOn, QUIZ, sceneOf } from './homework-support.js';
import { save } from './saving.js';

const test = browserTests();
const handIn = (student, answer, scene = '#lab=attention') =>
  JSON.stringify({
    'dikkat-hand-in': 1,
    homework: 'quiz',
    title: 'Quiz',
    student,
    saved: '',
    work: [{ step: 'own-a', answer, scene }],
  });
const OTHER_KEY = { ...QUIZ, steps: QUIZ.steps.with(0, { ...QUIZ.steps[0], right: 1 }) };
const totals = (table) => table.slice(1).map((row) => `${row.at(-2)} ${row[1]}`);

test("a student's saved scene is never the key, and is named in the table and the CSV", async (learner, page) => {
  await learner.open('#lab=attention&interface=text');
  const files = [
    ['a-scene.json', sceneOf(OTHER_KEY, { step: 1 })],
    ['ada.json', handIn('Ada', '2')],
    ['key.json', sceneOf(QUIZ)],
    ['photo.png', 'PNG'],
  ];
  await dropFiles(page, files);
  const table = await marksOn(page);
  assert.deepEqual(totals(table), ['ada.json 1', 'a-scene.json ', 'key.json ', 'photo.png ']);
  assert.match(
    await readFile(await save(learner, '"marks.save"'), 'utf8'),
    /\nAda,1,3,1,,,,ada\.json,B\. yes,,,\n,+a-scene\.json,+"Not marked.*\n,+key\.json,.*\n,+photo\.png,.*could not be read/,
  );
  await page.selectOption(`dialog ${at('decimal')}`, '0,5');
  assert.match(await readFile(await save(learner, '"marks.save"'), 'utf8'), /\nAda;1;3;1;/);
  await dropFiles(page, files.toReversed());
  assert.deepEqual(await marksOn(page), table);

  await dropFiles(page, files.slice(0, 2));
  await page.waitForSelector('dialog :text("a student may have saved")');
});

test('of two versions of a homework the teacher chooses, in whichever order they come', async (learner, page) => {
  await learner.open('#lab=attention&interface=text');
  const files = [
    ['old.json', sceneOf(OTHER_KEY)],
    ['mended.json', sceneOf(QUIZ)],
    ['copy.json', JSON.stringify(JSON.parse(sceneOf(QUIZ)), null, 2)],
    ['ada.json', handIn('Ada', '2')],
  ];
  for (const [order, choice, total] of [
    [files, 1, '1'],
    [files.toReversed(), 2, '0'],
  ]) {
    await dropFiles(page, order);
    await page.waitForSelector(at('marks.key.1'));
    assert.deepEqual(await page.locator('dialog .notice button').allInnerTexts(), ['copy.json', 'old.json']);
    await page.click(at(`marks.key.${choice}`));
    assert.equal((await marksOn(page))[1][1], total);
  }
});

test('one file of the open homework can be marked, and a large class is shown in parts and saved whole', async (learner, page) => {
  await learner.open(linkOf(QUIZ));
  await dropFiles(page, [['ada.json', handIn('Ada', '2')]]);
  await page.click(at('marks.mark-it'));
  assert.deepEqual(totals(await marksOn(page)), ['ada.json 1']);

  await dropFiles(
    page,
    Array.from({ length: 700 }, (_, i) => [`${i}.json`, handIn(String(1000 + i), '2')]),
  );
  assert.equal((await marksOn(page)).length, 301);
  await page.selectOption(at('marks.rows'), '600');
  assert.equal((await marksOn(page)).at(-1)[0], '1699');
  assert.equal((await readFile(await save(learner, '"marks.save"'), 'utf8')).trim().split('\n').length, 701);
});

test('the marks are shown while a scene that trains for 100,000 steps is still being computed', async (learner, page) => {
  await learner.open('#lab=attention&interface=text');
  const guide = { homework: QUIZ.homework, steps: [{ id: 'a', lab: 'translator', check: ['steps > 0'] }] };
  const trained = (student, steps) => [`${student}.json`, handIn(student, '', `#lab=translator&steps=${steps}`)];
  await dropFiles(page, [['key.json', sceneOf(guide)], trained('Ada', 100_000), trained('Bo', 2)]);
  await page.waitForSelector('dialog tr:has-text("Bo.json"):not(:has-text("still"))');
  const [, ada, bo] = await marksOn(page);
  assert.deepEqual([ada[3], ada.at(-1), bo[3]], ['?', 'Step 1 takes long, and is still being computed.', '1']);
});
