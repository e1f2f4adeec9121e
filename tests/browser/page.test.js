// Typing, the keyboard, the address and window.dikkat.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import { browserTests } from './harness.js';

const test = browserTests();

test('Turkish and Chinese can be typed, and each Chinese character has its own glyph', async (learner) => {
  await learner.open();
  await learner.type(['tokens'], 'çıktı 猫');
  assert.deepEqual((await learner.params()).tokens, ['çıktı', '猫']);
  const cat = await learner.pixels('tokens');
  await learner.type(['tokens'], 'çıktı 狗');
  assert.notDeepEqual(await learner.pixels('tokens'), cat);
});

test('a cell takes a typed number, and a wrong one stays in its field with the last good result', async (learner, page) => {
  await learner.open();
  await page.mouse.dblclick(...(await learner.middle('embeddings', 0, 1)));
  await page.keyboard.type('lots');
  await page.keyboard.press('Enter');
  assert.equal(await page.locator('.editor[aria-invalid=true]').inputValue(), 'lots');
  assert.deepEqual(await learner.params(), {});

  await page.keyboard.press('Control+a');
  await page.keyboard.type('−2,5');
  await page.keyboard.press('Enter');
  assert.deepEqual((await learner.params()).embeddings[0], [1.5, -2.5, 0, 0]);
  await learner.click('embeddings', 'revert');
  assert.deepEqual(await learner.params(), {});
});

test('arrow keys move through a matrix, and with Shift they nudge', async (learner, page) => {
  await learner.open();
  await learner.click('embeddings', 0, 0);
  for (const key of ['ArrowDown', 'ArrowRight', 'Shift+ArrowUp', 'Shift+ArrowUp']) await page.keyboard.press(key);
  assert.deepEqual((await learner.params()).embeddings[1], [0, 1.7, 0, 0]);
});

test("the inspector's terms lead back to an input, which it can change", async (learner) => {
  await learner.open();
  await learner.click('weights', 0, 2, 1);
  await learner.click('term', 'scores', 0);
  await learner.click('term', 'q', 0);
  await learner.click('cell', 'up');
  assert.deepEqual((await learner.params()).embeddings[2], [0.4, 0.3, 1.2, 0]);
});

test('a double click on Present presses nothing that appears under it', async (learner, page) => {
  await page.clock.install();
  await learner.open();
  const [x, y] = await learner.middle('present');
  // On a busy machine the second click would come too late to belong to the first.
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.mouse.dblclick(x, y);
  await page.clock.resume();
  await learner.frame();
  const stop = await learner.locate('present', 'close');
  assert.ok(x > stop.x && x < stop.x + stop.width && y > stop.y && y < stop.y + stop.height);
});

test('the page takes no focus on load, and Tab goes through it and out', async (learner, page) => {
  await learner.open('#lab=attention');
  assert.equal(await page.evaluate(() => document.activeElement.tagName), 'BODY');
  await page.evaluate(() => document.body.append(Object.assign(document.createElement('button'), { id: 'after' })));
  let presses = 0;
  while (presses < 100 && (await page.evaluate(() => document.activeElement.id)) !== 'after') {
    await page.keyboard.press('Tab');
    presses += 1;
  }
  assert.ok(presses > 20 && presses < 100, `${presses} presses`);
  assert.deepEqual(await learner.params(), {});
});

test('idle, the page asks for no frames', async (learner, page) => {
  await page.clock.install();
  await learner.open();
  await learner.drag(['embeddings', 0, 0], 30);
  await page.clock.runFor(2000);
  await page.evaluate(() => {
    const request = window.requestAnimationFrame;
    window.asked = 0;
    window.requestAnimationFrame = (callback) => (window.asked++, request(callback));
  });
  await page.clock.runFor(5000);
  assert.equal(await page.evaluate(() => window.asked), 0);
  await page.mouse.move(400, 400);
  assert.ok((await page.evaluate(() => window.asked)) > 0);
});

test('512 pasted tokens become heatmaps that zoom, and one more is refused', async (learner, page) => {
  await learner.open();
  const words = Array.from({ length: 513 }, (_, i) => `w${i}`);
  await learner.type(['tokens'], words.slice(0, 512).join(' '));
  const whole = await learner.pixels('weights');
  const small = await learner.locate('weights', 0, 400, 300);
  for (let step = 0; step < 7; step++) await learner.click('attention.2', 'zoom-in');
  assert.ok(small.width < 1 && (await learner.locate('weights', 0, 400, 300)).width > 33);
  assert.notDeepEqual(await learner.pixels('weights'), whole);

  await learner.type(['tokens'], words.join(' '));
  assert.equal(await page.locator('.editor[aria-invalid=true]').count(), 1);
  assert.equal((await learner.params()).tokens.length, 512);
});

test('a refused scene rejects load and leaves the scene as it was', async (learner) => {
  await learner.open('#lab=signal&seed=4');
  await assert.rejects(learner.load('self-attention', { heads: 3 }), /heads must divide/);
  await assert.rejects(learner.locate('nothing'), /nothing/);
  assert.deepEqual(await learner.params(), { seed: 4 });
});

test('a bad link says so on a working page', async (learner) => {
  await learner.open('#lab=signal&layers=0');
  assert.ok((await learner.locate('notice', 'refusal')).height > 0);
});

test('an edit survives a reload', async (learner, page) => {
  await learner.open();
  await learner.click('heads', 2);
  await page.waitForURL(/heads=2/);
  await page.reload();
  await page.evaluate(() => window.dikkat.ready);
  assert.deepEqual(await learner.params(), { heads: 2 });
});

test("the theme follows the system's", async (learner, page) => {
  await learner.open();
  const light = await learner.pixels('weights');
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.waitForFunction(() => document.documentElement.style.colorScheme === 'dark');
  assert.notDeepEqual(await learner.pixels('weights'), light);
});

test('the unbuilt page says how to build it, and the built one does not', async (learner, page) => {
  await page.goto(pathToFileURL('index.html').href);
  assert.match(await page.innerText('body'), /\.\/dev run/);
  assert.doesNotMatch(await readFile('build/dist/index.html', 'utf8'), /\.\/dev run/);
});
