// Dikkat in the frames of a course page.
import assert from 'node:assert/strict';
import { browserTests, heard, host, Learner } from './harness.js';

const test = browserTests();

/** How many pixels of a picture are the colour of a full weight. */
function fullWeights(page, png) {
  return page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
      context.drawImage(image, 0, 0);
      return new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer).filter(
        (pixel) => pixel === 0xffc02f4a,
      ).length;
    },
    [...png],
  );
}

const lastHeight = (page) => page.evaluate(() => window.heard.findLast(({ dikkat }) => dikkat === 'height').height);

for (const scene of [
  'lab=self-attention&show=figure.weights+control.init_std',
  'lab=translator&steps=20&show=panel.learning',
]) {
  test(
    `an embed that is near the viewport but outside it is ready and has its final height unseen: ${scene}`,
    async (learner, page) => {
      const element = `<script src="dikkat-lab.js"></script><dikkat-lab scene="${scene}"></dikkat-lab>`;
      await host(learner, `${element}<div style="height: 9000px"></div>`);
      await heard(page, 'height');
      const embed = () => page.frames()[1];
      await embed().waitForSelector('.poster', { timeout: 120_000 });
      const inSight = await lastHeight(page);
      assert.notEqual(inSight, 400);

      await host(learner, `<div style="height: 600px"></div>${element}<div style="height: 9000px"></div>`);
      await heard(page, 'ready');
      await page.waitForFunction((height) => document.querySelector('iframe').height === String(height), inSight, {
        polling: 200,
        timeout: 120_000,
      });
      assert.equal(await page.evaluate(() => window.heard[0].dikkat), 'ready');

      await page.evaluate(() => scrollTo(0, 600));
      await embed().waitForSelector('.poster', { timeout: 120_000 });
      assert.equal(await lastHeight(page), inSight);
    },
    { viewport: { width: 800, height: 300 } },
  );
}

test(
  'the example course loads its figures when they are near, sizes them and hears an exercise',
  async (learner, page) => {
    // Whatever the fonts, the first figure is then near but out of sight, and the others are far.
    await page.route(`${learner.address}course.html`, async (route) => {
      const style =
        '<style>h1 { height: 300px; } p, h2 { height: 20px; margin: 0; } dikkat-lab { padding-bottom: 1500px; }</style>';
      await route.fulfill({
        contentType: 'text/html',
        body: (await (await route.fetch()).text()).replace('</head>', `${style}</head>`),
      });
    });
    await page.goto(`${learner.address}course.html`);
    await page.waitForFunction(() => !['', '400'].includes(document.querySelector('iframe').height));
    assert.ok((await page.locator('iframe').first().boundingBox()).y > 300);
    assert.equal(await page.locator('iframe').last().getAttribute('src'), null);
    await page.locator('iframe').nth(1).scrollIntoViewIfNeeded();
    await page.waitForFunction(() => document.querySelectorAll('iframe')[1].height !== '400');
    await new Learner(page.frames()[2]).load('attention', { query: [0, 0, 3] }, { step: 6 });
    await page.waitForFunction(() => document.getElementById('score').value === 'solved');
  },
  { viewport: { width: 800, height: 300 } },
);

test('twenty embeds in sight at once are all drawn', async (learner, page) => {
  const frame = (seed) =>
    `<iframe src="index.html#seed=${seed}&show=figure.weights" width="260" height="170" style="border: 0"></iframe>`;
  await host(learner, Array.from({ length: 20 }, (_, seed) => frame(seed)).join(''));
  await heard(page, 'ready', 20);
  for (const embed of page.frames().slice(1)) await embed.waitForSelector('.poster', { timeout: 120_000 });
  const picture = await page.screenshot();
  const one = await fullWeights(page, await page.locator('iframe').first().screenshot());
  assert.ok(one > 500);
  assert.ok((await fullWeights(page, picture)) > 19.5 * one);

  await page.locator('iframe').last().hover();
  await page.frames().at(-1).waitForSelector('.poster', { state: 'detached' });
});
