// Walks every lab's guide in the real page, which trains the translator at full speed.
import assert from 'node:assert/strict';
import { globSync, readFileSync } from 'node:fs';
import { browserTests } from './harness.js';

const test = browserTests();

for (const file of globSync('core/labs/*/guide.json')) {
  const lab = file.split('/')[2];
  const { steps } = JSON.parse(readFileSync(file, 'utf8'));

  test(`${lab}: each step finds what it points at and its numbers, and each exercise starts unsolved and can be solved`, async (learner, page) => {
    await learner.open(`#lab=${lab}`);
    for (const [index, { id, params, point, solution }] of steps.entries()) {
      const step = index + 1;
      await learner.load(lab, params, { step, interface: 'text' });
      assert.doesNotMatch(await page.innerText('[data-path=guide] [aria-live]'), /[–{]|…$/, id);
      await learner.load(lab, params, { step });
      assert.ok((await learner.locate(...point)).width > 0, id);
      if (!solution) continue;
      await learner.locate('guide', 'unsolved');
      await learner.load(lab, { ...params, ...solution }, { step });
      await learner.locate('guide', 'solved');
    }
  }, { viewport: { width: 920, height: 560 } });
}

test("the translator's exercises can be solved on its Chinese example too", async (learner) => {
  const { steps } = JSON.parse(readFileSync('core/labs/translator/guide.json', 'utf8'));
  await learner.open('#lab=translator');
  for (const [index, { params, solution, in: changes }] of steps.entries()) {
    if (!solution) continue;
    const scene = { task: 'chinese', ...params, ...changes?.zh.params };
    await learner.load('translator', scene, { step: index + 1 });
    await learner.locate('guide', 'unsolved');
    await learner.load('translator', { ...scene, ...solution }, { step: index + 1 });
    await learner.locate('guide', 'solved');
  }
});

test('from the map one click opens a lab, and its guide sets the scene', async (learner) => {
  await learner.open('');
  await learner.click('path', 'words');
  await learner.click('guide', 'next');
  await learner.click('guide', 'next');
  assert.deepEqual(await learner.page.evaluate(() => window.dikkat.scene()), { format: 1, lab: 'words', params: { language: 'en', shuffled: true }, view: { step: 2 } });
});

test('an exercise can be done on the canvas by keyboard alone, and is still solved after a reload', async (learner, page) => {
  await learner.open('#lab=attention&step=6&show=guide+figure.query');
  // The text-view button, the guide's four buttons, and then the query.
  for (let stop = 0; stop < 6; stop++) await page.keyboard.press('Tab');
  for (const key of ['ArrowRight', 'ArrowRight', 'Enter', '3', 'Enter']) await page.keyboard.press(key);
  await learner.locate('guide', 'solved');
  await learner.open('#lab=attention&step=6');
  await learner.locate('guide', 'solved');
});

test("the browser's language picks the default, and changing it keeps edits", async (learner, page) => {
  await learner.open('#lab=attention&query=1,0,0');
  assert.equal(await page.getAttribute('html', 'lang'), 'tr');
  await learner.click('lang');
  await learner.click('lang', 'zh');
  assert.match(await page.title(), /注意力/);
  assert.deepEqual(await learner.params(), { query: [1, 0, 0] });
  await assert.rejects(learner.load('signal', { layers: 0 }, { lang: 'zh' }), /layers.*整数/);
}, { locale: 'tr-TR' });
