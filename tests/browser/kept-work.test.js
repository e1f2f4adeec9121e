// A student's work through reloads, frames, a second tab, a full storage and a shared computer.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { browserTests, heard, host, Learner } from './harness.js';
import { at, dropFiles, linkOf, openEditor, QUIZ, Student } from './homework-support.js';
import { saveBy } from './saving.js';

const test = browserTests();
const stored = (page) => page.evaluate(() => JSON.stringify({ ...localStorage }));

async function begin(learner, name, guide = QUIZ) {
  await learner.open(linkOf(guide));
  const student = new Student(learner.page);
  if (name) await student.giveName(name);
  return student;
}

async function inFrame(learner, iframe) {
  await host(learner, iframe);
  await heard(learner.page, 'ready');
  return new Student(learner.page.frames()[1]);
}

async function answersIn(page, student) {
  const { work } = JSON.parse(await readFile(await saveBy(page, () => student.press('guide.hand-in')), 'utf8'));
  return work.map(({ step, answer }) => `${step} ${answer}`);
}

test('a homework in the frame that Hand it out offers survives a reload, and its preview stores nothing', async (learner, page) => {
  await openEditor(learner, QUIZ);
  await page.click(at('editor.preview'));
  const preview = await (await page.waitForSelector('dialog iframe')).contentFrame();
  await preview.waitForFunction(() => window.dikkat);
  await new Learner(preview).load('attention', {}, { guide: QUIZ, interface: 'text' });
  await new Student(preview).giveName('Teacher');
  await new Student(preview).answer(2);
  assert.doesNotMatch(await stored(page), /Teacher|dikkat\.work/);
  await page.click(`dialog ${at('close')}`);

  await page.click(at('editor.hand-out'));
  const snippet = (await page.inputValue('#snippet')).replace('#lab=attention', '$&&amp;interface=text');
  const student = await inFrame(learner, snippet);
  await student.giveName('Ada');
  await student.reads('Your work stays in this browser');
  await student.answer(2, 1, true);
  const again = await inFrame(learner, snippet);
  await again.reads('2 of 3 exercises solved');
  assert.deepEqual(await answersIn(page, again), ['own-a 2', 'own-b 1', 'own-c ']);
});

test('a homework in a frame that may store nothing says so, and goes on from its saved file', async (learner, page) => {
  const iframe = `<iframe src="index.html${linkOf(QUIZ)}" sandbox="allow-scripts allow-downloads" width="900" height="700"></iframe>`;
  const student = await inFrame(learner, iframe);
  await student.giveName('Ada');
  await student.reads('Your work is not kept here');
  await student.answer(1, 0, true);
  const file = await saveBy(page, () => student.press('guide.hand-in'));

  const again = await inFrame(learner, iframe);
  await again.reads('0 of 3 exercises solved');
  await again.press('homework.open');
  await again.frame.setInputFiles(at('homework.file'), {
    name: 'notes.txt',
    mimeType: 'text/plain',
    buffer: Buffer.from('notes'),
  });
  await again.frame.waitForSelector('dialog :text("notes.txt was not saved by")');
  await again.frame.setInputFiles(at('homework.file'), file);
  await again.reads('1 of 3 exercises solved');
  await again.next();
  await again.reads('That was your one try');
  await again.press('guide.back');
  await again.answer(0, 2);
  assert.deepEqual(await answersIn(page, again), ['own-a 1', 'own-b 2', 'own-c ']);

  const dropped = await inFrame(learner, iframe);
  await dropFiles(dropped.frame, [['mine.json', await readFile(file, 'utf8')]]);
  await dropped.reads('2 of 3 exercises solved');
});

test('a student is told when the storage fills up, and is asked before leaving', async (learner, page) => {
  const student = await begin(learner, 'Ada');
  await student.reads('Your work stays in this browser');
  await page.evaluate(() => {
    for (let size = 2 ** 23, i = 0; size >= 1; i++) {
      try {
        localStorage.setItem(String(i), 'x'.repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  await student.answer(2);
  await page.waitForSelector(':text("has stopped keeping your work")');
  await student.reads('Your work is not kept here');
  const asks = () => page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
  assert.equal(await asks(), true);
  await answersIn(page, student);
  assert.equal(await asks(), false);
});

test('two tabs share one name, one try and all answers', async (learner, page) => {
  const first = await begin(learner);
  const second = await begin(new Learner(await page.context().newPage(), learner.address));
  await first.giveName('Ada');
  await second.next();
  await first.answer(1, 0, true);
  await second.reads('That was your one try');
  await second.press('guide.back');
  await second.answer(0, 2);
  await first.reads('2 of 3 exercises solved');
  for (const student of [first, second])
    assert.deepEqual(await answersIn(student.frame, student), ['own-a 1', 'own-b 2', 'own-c ']);
});

test('a stale tab does not put a corrected answer back', async (learner, page) => {
  const guide = { ...QUIZ, homework: { ...QUIZ.homework, once: false } };
  const first = await begin(learner, 'Ada', guide);
  await first.answer(1);
  const other = new Learner(await page.context().newPage(), learner.address);
  // As a tab that the browser has frozen, it hears of nothing.
  await other.page.addInitScript(() =>
    ['storage', 'focus'].forEach((type) => addEventListener(type, (event) => event.stopImmediatePropagation())),
  );
  const stale = await begin(other, '', guide);
  await first.answer(2);
  await stale.answer(0, 2);
  await page.reload();
  assert.deepEqual(await answersIn(page, first), ['own-a 2', 'own-b 2']);
});

test('a corrected name keeps its work through a reload, and handing in offers to clear it for the next student', async (learner, page) => {
  const student = await begin(learner, 'Deniz');
  await student.answer(2);
  await student.giveName('Ayse');
  await student.reads('0 of 3 exercises solved');
  await student.answer(2, 2, true);
  await student.giveName('Ayşe');
  await page.reload();
  await student.reads('3 of 3 exercises solved');
  await student.reads('begun under the name “Ayse”');
  const other = await begin(new Learner(await page.context().newPage(), learner.address));

  await answersIn(page, student);
  await student.press('homework.clear');
  await other.reads('0 of 3 exercises solved');
  await page.reload();
  assert.equal(await page.inputValue(at('student')), '');
  assert.doesNotMatch(await stored(page), /Ay[sş]e|own-b|own-c/);
  assert.deepEqual(await learner.params(), {});
  await student.giveName('Deniz');
  await student.reads('1 of 3 exercises solved');
});

test('on the canvas, Start takes a name that is still being typed', async (learner, page) => {
  await learner.open(linkOf(QUIZ).replace('&interface=text', ''));
  await learner.click('student');
  await page.keyboard.type('Ada');
  await learner.click('guide', 'next');
  assert.equal((await page.evaluate(() => window.dikkat.scene())).view.step, 1);
});
