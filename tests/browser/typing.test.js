// Input methods, and typed work that must not be lost.
import assert from 'node:assert/strict';
import { browserTests } from './harness.js';

const test = browserTests();

test('text being composed with an input method counts only once it is committed', async (learner, page) => {
  await learner.open('#lab=self-attention&tokens=a');
  await learner.click('tokens');
  await page.keyboard.type(' ');
  const browser = await page.context().newCDPSession(page);
  await browser.send('Input.imeSetComposition', { text: 'mao', selectionStart: 3, selectionEnd: 3 });
  await learner.frame();
  assert.deepEqual((await learner.params()).tokens, ['a']);
  await browser.send('Input.insertText', { text: '猫' });
  assert.deepEqual((await learner.params()).tokens, ['a', '猫']);
});

// Both put 猫 in place of "mao" on Enter. They differ in whether the key comes before the end of the composition.
for (const browser of ['Chromium', 'Safari']) {
  for (const key of ['Enter', 'Escape']) {
    test(`the ${key} that ends a composition in ${browser}'s order leaves the field open`, async (learner, page) => {
      await learner.open('#lab=self-attention&tokens=a');
      await learner.click('tokens');
      await page.keyboard.type(' ');
      const session = await page.context().newCDPSession(page);
      const press = () =>
        session.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key, code: key, windowsVirtualKeyCode: 229 });
      const commit = () => session.send('Input.insertText', { text: '猫' });
      await page.evaluate(() =>
        addEventListener('keydown', ({ isComposing, keyCode }) => (window.seen = [isComposing, keyCode])),
      );
      await session.send('Input.imeSetComposition', { text: 'mao', selectionStart: 3, selectionEnd: 3 });
      for (const step of browser === 'Safari' ? [commit, press] : [press, commit]) await step();
      assert.deepEqual(await page.evaluate(() => window.seen), [browser === 'Chromium', 229]);
      assert.equal(await page.evaluate(() => document.activeElement.value), 'a 猫');
      assert.deepEqual((await learner.params()).tokens, ['a', '猫']);
      await page.keyboard.press('Enter');
      assert.equal(await page.locator('.editor').count(), 0);
    });
  }
}

test('a number typed in the inspector outlasts the pointer crossing other cells', async (learner, page) => {
  await learner.open();
  await learner.click('embeddings', 0, 1);
  const other = await learner.middle('embeddings', 1, 2);
  await learner.click('cell', 'value');
  await page.keyboard.type('2.');
  await page.mouse.move(...other, { steps: 5 });
  await learner.frame();
  await page.keyboard.type('5');
  await page.keyboard.press('Enter');
  assert.deepEqual((await learner.params()).embeddings[0], [1.5, 2.5, 0, 0]);
});

test('a typed number and the drag that leaves its field are undone one at a time', async (learner, page) => {
  await learner.open('#lab=attention');
  await learner.click('states', 3, 2);
  const [x, y] = await learner.middle('query', 0);
  await learner.click('cell', 'value');
  await page.keyboard.type('2');
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 60, y, { steps: 4 });
  await page.mouse.up();
  assert.deepEqual(Object.keys(await learner.params()).sort(), ['query', 'states']);
  await page.keyboard.press('Control+z');
  const { query, states } = await learner.params();
  assert.deepEqual([query, states[3][2]], [undefined, 2]);
});

test('Escape takes typed text back, and Undo returns it', async (learner, page) => {
  await learner.open('#lab=words');
  await learner.click('documents');
  await page.keyboard.press('Control+a');
  await page.keyboard.type('my own text');
  await page.keyboard.press('Escape');
  assert.deepEqual(await learner.params(), {});
  await page.keyboard.press('Control+z');
  assert.deepEqual(await learner.params(), { documents: ['my own text'], language: 'en' });
});

test('a refused text outlasts a visit to another lab, Back, and Escape with Undo', async (learner, page) => {
  const tooLong = Array.from({ length: 513 }, (_, i) => `w${i}`).join(' ');
  const reopened = async () => {
    await learner.click('tokens');
    return page.inputValue('.editor');
  };
  await learner.open();
  await learner.type(['tokens'], tooLong);
  await learner.click('lab', 'attention');
  await page.waitForURL(/lab=attention/);
  await page.goBack();
  await page.waitForFunction(() => window.dikkat.scene().lab === 'self-attention');
  assert.equal(await reopened(), tooLong);
  await page.keyboard.press('Escape');
  assert.notEqual(await reopened(), tooLong);
  await learner.click('undo');
  assert.equal(await reopened(), tooLong);
});

test('half of a surrogate pair is typed and loaded as a replacement character', async (learner, page) => {
  await learner.open();
  await learner.click('tokens');
  await page.locator('.editor').evaluate((field) => {
    field.value = 'a\ud83d \ud83d\ude00';
    field.dispatchEvent(new InputEvent('input'));
  });
  assert.deepEqual((await learner.params()).tokens, ['a\ufffd', '😀']);
  await page.evaluate(() =>
    window.dikkat.load('{"format": 1, "lab": "self-attention", "params": {"tokens": ["b\ude00"]}}'),
  );
  assert.deepEqual((await learner.params()).tokens, ['b\ufffd']);
});

test('a multi-line field that scrolls leaves no hole in the canvas', async (learner, page) => {
  await learner.open('#lab=words&language=en&step=alike');
  await learner.click('documents');
  await page.keyboard.insertText(' '.repeat(200));
  const whileTyping = await learner.pixels('tfidf');
  await page.evaluate(() => (document.querySelector('.editor').style.visibility = 'hidden'));
  assert.equal(await learner.pixels('tfidf'), whileTyping);
});
