// A person at the page, who can press only what is in sight and types key by key. `Learner` finds things with `locate`,
// which scrolls and unfolds, and so gets through where a person would be stuck.
import assert from 'node:assert/strict';

const middleOf = ({ x, y, width, height }) => [x + width / 2, y + height / 2];

export class Person {
  /** `learner` is the harness's. With `byTouch`, every press is a finger's. */
  constructor(learner, byTouch = false) {
    this.learner = learner;
    this.page = learner.page;
    this.byTouch = byTouch;
  }

  sees = (...path) => this.page.evaluate((parts) => window.dikkat.visible(...parts), path);

  /** The lesson's card shows that it has more words, so a person does scroll that. Nothing else is scrolled. */
  async find(...path) {
    let place = await this.sees(...path);
    const words = place ? null : await this.sees('guide', 'words');
    for (const direction of words ? [1, 1, 1, 1, 1, 1, -1, -1, -1, -1, -1, -1, -1, -1] : []) {
      await this.learner.touch(middleOf(words), [0, -direction * 15], [0, -direction * words.height * 0.45]);
      if ((place = await this.sees(...path))) break;
    }
    // A person gives the page a moment to answer their last press.
    for (let look = 0; !place && look < 50; look++) {
      await this.page.waitForTimeout(100);
      place = await this.sees(...path);
    }
    assert.ok(place, `${path.join('.')} is not in sight`);
    return place;
  }

  async press(...path) {
    const found = await this.find(...path);
    // A choice is pressed on its words. The arrow that shows the rest of the card may lie over its middle.
    const place = middleOf(path[0] === 'choice' ? { ...found, width: Math.min(found.width, 90) } : found);
    await (this.byTouch ? this.page.touchscreen.tap(...place) : this.page.mouse.click(...place));
  }

  async drag(path, dx, dy) {
    const [x, y] = middleOf(await this.find(...path));
    if (this.byTouch) return this.learner.swipe([x, y], dx, dy);
    await this.page.mouse.move(x, y);
    await this.page.mouse.down();
    await this.page.mouse.move(x + dx, y + dy, { steps: 3 });
    await this.page.mouse.up();
  }

  async dragOnto(path, target) {
    const [from, to] = [await this.find(...path), await this.find(...target)];
    await this.drag(path, to.x - from.x, to.y - from.y);
  }

  /** Into the open field, in place of its text. The field must stay open to the last key. */
  async typeOver(text) {
    const field = await this.page.waitForSelector('.editor:focus', { timeout: 5000 });
    await this.page.keyboard.press('Control+a');
    await this.page.keyboard.type(text);
    assert.deepEqual(await field.evaluate((input) => [input.isConnected, input.value]), [true, text]);
    if (await field.evaluate((input) => input.localName === 'input')) await this.page.keyboard.press('Enter');
  }

  async type(path, text) {
    await this.press(...path);
    await this.typeOver(text);
  }

  async typeCell(path, number) {
    await this.press(...path);
    await this.type(['cell', 'value'], String(number));
    await this.press('inspector', 'close');
  }

  /** Gives a parameter this value, with whichever control it has. */
  async set(name, value) {
    if (typeof value === 'boolean') return this.press(name);
    if (Array.isArray(value)) return this.type([name], value.join('\n'));
    if (await this.sees(name, value)) return this.press(name, value);
    await this.type((await this.sees(name, 'value')) ? [name, 'value'] : [name], String(value));
  }
}
