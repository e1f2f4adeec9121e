// Touch, input methods, and the HTML view.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import axe from 'axe-core';
import { assertClose, browserTests } from './harness.js';

const test = browserTests();
const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

async function swipe(learner, [x, y], dx, dy) {
  const browser = await learner.page.context().newCDPSession(learner.page);
  await browser.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x, y }] });
  for (let part = 1; part <= 5; part++) {
    await browser.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [{ x: x + (dx * part) / 5, y: y + (dy * part) / 5 }] });
    await learner.frame();
  }
  await browser.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await learner.frame();
}

async function violations(page) {
  await page.evaluate(axe.source);
  const { violations: found } = await page.evaluate(() => window.axe.run({ iframes: false }));
  return found.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 160)}`);
}

test('on a phone a finger drags a cell sideways and a tip any way, and scrolls from a cell without changing it', async (learner, page) => {
  await learner.open('#lab=attention');
  const scroll = () => page.evaluate(() => scrollY);
  const tip = await learner.middle('plane', 'query', 0);
  const before = await scroll();
  await swipe(learner, tip, 0, -60);
  assert.ok((await learner.params()).query[1] > 0.9);
  assert.equal(await scroll(), before);

  await swipe(learner, await learner.middle('states', 0, 0), 50, 0);
  assertClose((await learner.params()).states[0][0], 2.6, 0.05);

  const params = await learner.params();
  const cell = await learner.middle('states', 1, 1);
  const top = await scroll();
  await swipe(learner, cell, 0, -120);
  assert.ok((await scroll()) > top + 50);
  assert.deepEqual(await learner.params(), params);

  await page.waitForFunction(() => new Promise((resolve) => setTimeout((was) => resolve(was === scrollY), 300, scrollY)));
  await page.touchscreen.tap(...(await learner.middle('tokens')));
  assert.equal(await page.evaluate(() => document.activeElement.className), 'editor');
}, PHONE);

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

test("no lab's HTML view has an axe-core violation, in either theme, and nor has the Share dialog", async (learner, page) => {
  await learner.open('#interface=text');
  for (const [index, file] of readdirSync('core/lessons/guides').entries()) {
    const view = { interface: 'text', step: 1, theme: index % 2 ? 'dark' : 'light', lang: ['en', 'tr', 'zh'][index % 3] };
    await learner.load(file.replace('.json', ''), {}, view);
    await page.locator('td > button').first().click();
    assert.deepEqual(await violations(page), [], file);
  }
  await page.click('[data-path=share]');
  assert.deepEqual(await violations(page), []);
});

test('the first Tab offers the HTML view, which edits, refuses, explains and undoes', async (learner, page) => {
  await learner.open();
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  const cell = page.getByLabel('Embeddings X: çıktı, dimension 1');
  await cell.fill('many');
  await cell.press('Enter');
  assert.match(await page.innerText('.dock'), /must be a number/);
  assert.equal(await cell.inputValue(), 'many');
  await cell.fill('2,5');
  await cell.press('Enter');
  await page.getByRole('combobox', { name: 'Mask' }).selectOption('none');
  assert.deepEqual(await learner.params(), { embeddings: [[1.5, 0, 0, 0], [0, 1.5, 0, 0], [2.5, 0.3, 1.2, 0]], mask: 'none' });

  const weight = page.locator('[data-path="weights.0.2.1"]').first();
  assert.equal(await weight.innerText(), (await learner.values()).weights[0][2][1].toFixed(2));
  await weight.click();
  assert.match(await page.innerText('.dock'), /Why does “çıktı” give “masaya”[^]*exp\(/);
  await page.getByRole('button', { name: 'Undo' }).click();
  assert.equal((await learner.params()).mask, undefined);
});

test("without WebGL the HTML view takes over, and a learner's text stays text in it", async (learner, page) => {
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return kind === '2d' ? getContext.call(this, kind, ...rest) : null;
    };
  });
  await learner.open('#lab=decoder&vocabulary=<img>+<b>&targets=<img>');
  assert.equal(await page.getByRole('columnheader', { name: '<img>' }).first().innerText(), '<img>');
  await page.getByRole('button', { name: 'One step' }).click();
  assert.equal((await learner.params()).steps, 1);
});

test('on a wide page, the copy of a result that a drag shows covers no figure', async (learner, page) => {
  await learner.open('#lab=batchnorm');
  const figures = await learner.locate('input');
  const [x, y] = await learner.middle('input', 0, 0);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 30, y, { steps: 2 });
  const copy = await learner.locate('preview');
  assert.ok(copy.x >= 0 && copy.x + copy.width < figures.x);
});

test('on a phone, a drag shows a copy of the result that is out of sight, for as long as it lasts', async (learner, page) => {
  await learner.open('#lab=self-attention');
  const [x, y] = await learner.middle('embeddings', 2, 0);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 30, y, { steps: 2 });
  const clip = await learner.locate('preview');
  assert.ok(clip.y >= 0 && clip.y + clip.height < y, 'it is above the finger');
  const before = await page.screenshot({ clip });
  await page.mouse.move(x + 90, y);
  await learner.frame();
  assert.ok(!before.equals(await page.screenshot({ clip })));
  await page.mouse.up();
  await assert.rejects(learner.locate('preview'));
}, { viewport: { width: 390, height: 760 } });
