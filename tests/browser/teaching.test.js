// A teacher who starts from a plan or a lesson, keeps the answers back, and scores written ones.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { basename, dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { browserTests, Learner, PHONE } from './harness.js';
import { at, dropFiles, marksOn, openEditor, QUIZ } from './homework-support.js';
import { save, saveBy } from './saving.js';

const test = browserTests();
const part = (name) => at(`editor.${name}`);
const draftOf = (page) => page.evaluate(() => JSON.parse(JSON.parse(localStorage['dikkat.draft'])[0]));
const FORMULA = String.raw`$$w_i = \frac{e^{s_i}}{\sum_j e^{s_j}}$$`;
const WRITTEN = '=1+1 <img src=x onerror=alert(1)>\nçünkü "softmax"';

/** A picture that is all red, and larger than a step keeps. */
const redPicture = async (page) => {
  const address = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 3000, height: 1500 });
    Object.assign(canvas.getContext('2d'), { fillStyle: 'red' }).fillRect(0, 0, 3000, 1500);
    return canvas.toDataURL();
  });
  return { name: 'red.png', mimeType: 'image/png', buffer: Buffer.from(address.split(',')[1], 'base64') };
};

async function colourAt({ page }, [x, y]) {
  const shot = await page.screenshot({ clip: { x, y, width: 1, height: 1 } });
  return page.evaluate(
    async (bytes) => {
      const context = new OffscreenCanvas(1, 1).getContext('2d');
      context.drawImage(await createImageBitmap(new Blob([Uint8Array.from(bytes)])), 0, 0);
      return [...context.getImageData(0, 0, 1, 1).data.slice(0, 3)];
    },
    [...shot],
  );
}

/** As near as JPEG keeps it. */
const isRed = ([red, green, blue]) => red > 250 && green < 5 && blue < 5;

async function setPoints(page, points) {
  await page.fill(part('points'), points);
  await page.press(part('points'), 'Tab');
}

/** Returns the paths of the teacher's file and of the students' page. */
async function build(learner) {
  const { page } = learner;
  await learner.open('#lab=attention');
  await learner.click('more');
  await learner.click('more', 'homework');
  await page.fill(part('title'), 'Week 2');
  await page.click(part('copy'));
  for (const step of ['justly', 'by-hand', 'softmax']) await page.click(at(`copy.${step}`));
  await page.click(at('copy.chosen'));

  await page.click(part('step.1'));
  await page.fill(part('step-text'), String.raw`Work out the second score. $\overbrace{x}$`);
  await page.locator(part('cautions.1')).getByText('does not know \\overbrace').waitFor();
  await page.fill(part('step-text'), `Work out the second score. ${FORMULA}`);
  await page.waitForSelector(`${part('typeset')} mfrac`);
  await page.setInputFiles(part('picture'), { name: 'notes.png', mimeType: 'image/png', buffer: Buffer.from('text') });
  await page.locator(part('status')).getByText('notes.png is not a picture').waitFor();
  await page.setInputFiles(part('picture'), await redPicture(page));
  await page.fill(part('description'), 'All red');
  await page.click(part('pick'));
  await learner.click('scores', 1);

  await page.click(part('step.3'));
  await setPoints(page, '2.5');
  await page.click(part('solve'));
  await page.locator(part('status')).getByText('does not solve the step yet').waitFor();
  await learner.drag(['query', 2], 300);
  await page.click(part('solve'));
  await page.locator(part('notes.3')).getByText('Your solution solves it').waitFor();

  await page.click(part('step.2'));
  await page.selectOption(part('kind'), 'choice');
  for (const [i, choice] of ['0', '1', '4'].entries()) {
    if (i > 1) await page.click(part('add-choice'));
    await page.fill(part(`choice.${i + 1}`), choice);
  }
  await page.click(part('right.2'));
  await page.fill(part('because.2'), 'They are shares');

  await page.click(part('add'));
  await page.fill(part('step-title'), 'Why');
  await page.selectOption(part('kind'), 'text');
  await page.fill(part('rubric'), 'Mentions the exponential');
  await setPoints(page, '4');
  await page.selectOption(part('mode'), 'withheld');
  await page.click(part('hand-out'));
  assert.match(await page.innerText('dialog'), /students lose being told at once/);
  assert.equal(await page.locator(`dialog ${at('save-scorm')}`).count(), 0);
  const files = [
    await save(learner, 'save-own'),
    await save(learner, 'save-page'),
    await save(learner, 'save-hand-out'),
  ];
  await page.click(`dialog ${at('close')}`);
  return files;
}

/** From the saved page, with no network. */
async function doAs({ page: teachers }, handOut, options, { name, number, choice, dragged, written }) {
  const context = await teachers
    .context()
    .browser()
    .newContext({ offline: true, ...options });
  const page = await context.newPage();
  const student = new Learner(page, pathToFileURL(handOut).href);
  await student.open('');
  await student.type(['student'], name);
  await student.click('guide', 'next');
  await student.click('lesson', 'picture');
  const { width } = page.viewportSize();
  for (let tries = 0; !isRed(await colourAt(student, [width / 2, 200])); tries++)
    assert.ok(tries < 50, 'the picture is not shown');
  await page.keyboard.press('Escape');
  await student.type(['answer'], number);
  await student.locate('guide', 'answered');
  await student.click('guide', 'next');
  for (const one of [1, choice]) await student.click('choice', one);
  await student.click('guide', 'next');
  await student.drag(['query', 2], dragged);
  await student.locate('guide', 'answered');
  await student.click('guide', 'next');
  await student.type(['answer'], written);
  await student.drag(['query', 0], -60);
  const { query } = await student.params();
  await page.reload();
  await student.locate('guide', 'answered');
  await student.click('guide', 'next');
  const file = await saveBy(page, () => student.click('guide', 'hand-in'));
  await context.close();
  return { file, query };
}

const textsOf = (paths) => Promise.all(paths.map(async (path) => [basename(path), await readFile(path, 'utf8')]));

test('three steps of a lesson become a homework, go out without answers, and are marked', async (learner, page) => {
  const [own, handOut, handOutFile] = await build(learner);
  const key = JSON.parse(await readFile(own, 'utf8')).view.guide;
  assert.deepEqual(
    key.steps.map(({ answer, right, check, asks }) => answer ?? right ?? check?.[0] ?? asks),
    ['scores.1', 2, 'weights.2 > 0.5', 'text'],
  );

  const given = /id="dikkat-scene">([^<]*)/.exec(await readFile(handOut, 'utf8'))[1];
  assert.deepEqual(JSON.parse(given), JSON.parse(await readFile(handOutFile, 'utf8')));
  const shown = 'id lab params title text hint why picture point cause effect beside free choices asks covered points';
  for (const step of JSON.parse(given).view.guide.steps)
    assert.deepEqual(
      Object.keys(step).filter((field) => !shown.split(' ').includes(field)),
      [],
    );
  const secrets = key.steps.flatMap(({ answer, check = [], because = [], then, rubric, solution }) => [
    answer,
    ...check,
    ...because,
    then,
    rubric,
    solution && JSON.stringify(solution.query),
  ]);
  for (const secret of secrets.filter(Boolean)) assert.ok(!given.includes(JSON.stringify(secret).slice(1, -1)), secret);

  const ayse = await doAs(
    learner,
    handOut,
    { ...PHONE, locale: 'tr' },
    { name: 'Ayşe', number: '1,1', choice: 2, dragged: 200, written: WRITTEN },
  );
  const wei = await doAs(
    learner,
    handOut,
    { viewport: { width: 1366, height: 768 } },
    { name: '王伟', number: '3.3', choice: 3, dragged: -40, written: '不知道' },
  );
  const files = await textsOf([wei.file, handOutFile, ayse.file]);
  await dropFiles(page, files);
  const marks = async () => (await marksOn(page)).slice(1, 3).map((row) => row.slice(0, 7).join('|'));
  assert.deepEqual(await marks(), ['Ayşe|4.5|8.5|1|1|2.5|?', '王伟|0|8.5|0|0|0|?']);
  assert.match(await page.innerText('tfoot'), /Commonest wrong answer\s+3\.3 \(1×\)\s+C\. 4 \(1×\)/);

  const byCommand = (homework) =>
    spawnSync(resolve('build/bin/dikkat'), ['grade', homework, ...files.map(([name]) => name)], {
      cwd: dirname(own),
      encoding: 'utf8',
    });
  const csv = async () => (await readFile(await save(learner, '"marks.save"'), 'utf8')).slice(1);
  assert.equal(await csv(), byCommand(own).stdout);
  assert.ok((await csv()).includes(`,1.1,B. 1,"#lab=attention&`));
  assert.ok((await csv()).includes(`"'${WRITTEN.replaceAll('"', '""')}"`));
  assert.match(byCommand(handOutFile).stderr, /hand-out, which has no answers/);

  await page.click('.to-score');
  assert.equal(await page.textContent(at('written')), WRITTEN);
  assert.equal(await page.textContent(at('rubric')), 'Mentions the exponential');
  const scene = await (await page.waitForSelector('.scoring iframe')).contentFrame();
  await scene.waitForFunction(() => window.dikkat);
  assert.deepEqual(
    await scene.evaluate(() => window.dikkat.ready.then(() => window.dikkat.scene().params.query)),
    ayse.query,
  );
  await page.keyboard.type('5');
  await page.getByRole('alert').getByText('from 0 to 4').waitFor();
  await page.fill(at('score'), '3,5');
  await page.keyboard.press('Enter');
  await page.fill(at('score'), '0');
  await page.click(at('score.done'));
  const scored = ['Ayşe|8|8.5|1|1|2.5|3.5', '王伟|0|8.5|0|0|0|0'];
  assert.deepEqual(await marks(), scored);
  await page.reload();
  await learner.locate('query');
  await dropFiles(page, files);
  assert.deepEqual(await marks(), scored);
});

test(
  'the page for teachers presents a plan, and opens its homework over a draft that can be brought back',
  async (learner, page) => {
    await openEditor(learner, QUIZ);
    await learner.open('?teachers');
    const presenting = page.context().waitForEvent('page');
    await page.locator('.meeting a').nth(4).click();
    const lecture = await presenting;
    await lecture.waitForFunction(() => window.dikkat);
    const { lab, view } = await lecture.evaluate(() => window.dikkat.ready.then(window.dikkat.scene));
    assert.deepEqual(
      [lab, view.step, view.present, view.lang, new URL(lecture.url()).search],
      ['self-attention', 'matrix', true, 'tr', ''],
    );
    await lecture.close();

    await page.click(at('ready.six.week-3'));
    await page.locator(part('notes.4')).getByText('denenen 50 öğrencinin hepsinin').waitFor();
    assert.equal((await draftOf(page)).homework.title, '3. hafta: dikkat');
    assert.equal(await page.locator('.cautions p').count(), 0);
    // Neither a look at another ready homework nor a reload loses the teacher's own draft.
    await page.goto(`${learner.address}?teachers`);
    await page.click(at('ready.six.week-4'));
    await page.reload();
    await page.getByRole('button', { name: QUIZ.homework.title }).click();
    assert.deepEqual(await draftOf(page), QUIZ);
  },
  { locale: 'tr' },
);

test('a step holds a place in the front page’s picture, in a lesson that asks no name', async (learner, page) => {
  await learner.open('');
  await learner.click('more');
  await learner.click('more', 'teachers');
  await page.click(at('teachers.editor'));
  // The picture glides into the room that the editor leaves.
  await page.waitForSelector(part('add'));
  while (await learner.asksForFrames());
  await learner.click('stream', 'line.10.10.5');
  await page.click(part('add'));
  await page.fill(part('step-text'), `This line. ${FORMULA}`);
  await learner.click('level', 'head');
  await page.click(part('add'));
  await page.selectOption(part('mode'), 'lesson');
  await page.click(part('hand-out'));
  const link = await page.inputValue('#link');
  assert.deepEqual((await draftOf(page)).steps[0].point, ['stream', 'line.10.10.5']);

  await page.evaluate(() => sessionStorage.removeItem('dikkat.editing'));
  await learner.open(`${link.slice(link.indexOf('#'))}&interface=text`);
  assert.equal(await page.textContent(`${at('lesson.text')} mfrac munder`), '∑j');
  await page.click(at('guide.next'));
  const { prompt, level, layer } = await learner.params();
  assert.deepEqual([prompt, level, layer], ['The Eiffel Tower is in the city of', 'head', 10]);
});

for (const [device, options] of Object.entries({ mouse: {}, touch: PHONE })) {
  test(
    `one press on Next keeps a typed number and goes on, by ${device}`,
    async (learner, page) => {
      const steps = ['a', 'b'].map((id) => ({
        id,
        lab: 'attention',
        params: {},
        title: id,
        text: '?',
        asks: 'number',
      }));
      const guide = { homework: { ...QUIZ.homework, once: false, withheld: true }, steps };
      await learner.open(`#lab=attention&guide=${encodeURIComponent(JSON.stringify(guide))}`);
      await learner.type(['student'], 'Ayşe');
      await learner.click('guide', 'next');
      await learner.click('answer');
      await page.keyboard.type('1.1');
      const next = await learner.middle('guide', 'next');
      await (device === 'touch' ? page.touchscreen.tap(...next) : page.mouse.click(...next, { delay: 100 }));
      await learner.frame();
      assert.equal(await page.evaluate(() => window.dikkat.scene().view.step), 2);
      await learner.click('guide', 'back');
      await learner.locate('guide', 'answered');
    },
    options,
  );
}
