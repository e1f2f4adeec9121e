// A finger, by real touch events.
import assert from 'node:assert/strict';
import { assertClose, browserTests, heard, host, Learner, PHONE } from './harness.js';

const test = browserTests();

test(
  'on a phone a finger drags a cell sideways and a tip any way, and scrolls from a cell without changing it',
  async (learner, page) => {
    await learner.open('#lab=attention');
    const scroll = () => page.evaluate(() => scrollY);
    const tip = await learner.middle('plane', 'query', 0);
    const before = await scroll();
    await learner.swipe(tip, 0, -60);
    assert.ok((await learner.params()).query[1] > 0.9);
    assert.equal(await scroll(), before);

    await learner.swipe(await learner.middle('states', 0, 0), 50, 0);
    assertClose((await learner.params()).states[0][0], 2.6, 0.05);

    const params = await learner.params();
    const cell = await learner.middle('states', 1, 1);
    const top = await scroll();
    await learner.swipe(cell, 0, -120);
    assert.ok((await scroll()) > top + 50);
    assert.deepEqual(await learner.params(), params);

    await learner.atRest();
    await page.touchscreen.tap(...(await learner.middle('tokens')));
    assert.equal(await page.evaluate(() => document.activeElement.className), 'editor');
  },
  PHONE,
);

const PLACES = [
  ['#lab=self-attention', ['init_std']],
  ['#lab=self-attention&mask=custom', ['allowed', 1, 1]],
  ['#lab=self-attention', ['embeddings', 1, 1]],
  ['#lab=self-attention', ['mask', 'none']],
  ['#lab=decoder', ['steps', 'step']],
  ['#lab=self-attention&interface=text', ['init_std']],
];

for (const [scene, path] of PLACES) {
  test(
    `a slanting swipe from ${path.join(' ')} scrolls and changes nothing: ${scene}`,
    async (learner, page) => {
      await learner.open(scene);
      const before = await learner.params();
      let place = await learner.middle(...path);
      if (scene.includes('text')) {
        const { x, y, width, height } = await page.getByRole('slider', { name: 'Weight scale' }).boundingBox();
        place = [x + width * 0.8, y + height / 2];
      }
      const top = await page.evaluate(() => scrollY);
      await learner.swipe(place, 25, -Math.min(100, place[1] - 2));
      assert.ok((await page.evaluate(() => scrollY)) > top);
      assert.deepEqual(await learner.params(), before);
    },
    PHONE,
  );
}

test(
  'in an embed, a thumb that sets out sideways and turns to scroll leaves the slider alone; a tap and a drag move it',
  async (learner, page) => {
    const frame =
      '<iframe src="index.html#lab=self-attention&show=figure.weights+control.init_std" sandbox="allow-scripts" width="340" height="420" style="border: 0"></iframe>';
    await host(
      learner,
      `<meta name="viewport" content="width=device-width"><div style="height: 200px"></div>${frame}<div style="height: 2000px"></div>`,
    );
    await heard(page, 'ready');
    const embed = new Learner(page.frames()[1]);
    const onSlider = async () => {
      const [[x, y], box] = [await embed.middle('init_std'), await page.locator('iframe').boundingBox()];
      return [box.x + x, box.y + y];
    };
    await learner.touch(await onSlider(), [5, 0], [9, -2], [10, -8], [11, -20], [11, -60], [11, -61]);
    await learner.atRest();
    assert.ok((await page.evaluate(() => scrollY)) > 0);
    assert.deepEqual(await embed.params(), {});

    await page.evaluate(() => scrollTo(0, 0));
    await learner.atRest();
    await learner.touch(await onSlider());
    const tapped = (await embed.params()).init_std;
    assert.ok(tapped > 0.5);
    await learner.swipe(await onSlider(), 100, 10);
    assert.ok((await embed.params()).init_std > tapped);
  },
  PHONE,
);

test(
  'a drag that the browser takes over is undone',
  async (learner, page) => {
    await learner.open();
    const [x, y] = await learner.middle('embeddings', 0, 0);
    const browser = await page.context().newCDPSession(page);
    await browser.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x, y }] });
    await browser.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [{ x: x + 40, y }] });
    await learner.frame();
    assert.ok((await learner.params()).embeddings[0][0] > 1.5);
    await browser.send('Input.dispatchTouchEvent', { type: 'touchCancel', touchPoints: [] });
    await learner.frame();
    assert.deepEqual(await learner.params(), {});
  },
  PHONE,
);

test(
  'a finger that stops a gliding page presses nothing',
  async (learner, page) => {
    await learner.open('#lab=self-attention&mask=custom&tokens=a+b+c+d+e+f+g+h');
    const [x, y] = await learner.middle('allowed', 7, 0);
    const before = await learner.params();
    // The browser says that it is gliding by a touch that cannot be cancelled. Timing a real glide would be a race.
    await page.evaluate(() =>
      addEventListener('touchstart', (event) => Object.defineProperty(event, 'cancelable', { value: false }), {
        capture: true,
        once: true,
      }),
    );
    await learner.touch([x, y]);
    assert.deepEqual(await learner.params(), before);
    await learner.touch([x, y]);
    assert.equal((await learner.values()).allowed[7][0], 0);
  },
  PHONE,
);
