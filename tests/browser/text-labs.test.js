// The learner's own text in the labs that read it, and the model's rankings.
import assert from 'node:assert/strict';
import { browserTests } from './harness.js';

const test = browserTests();

test('English documents are read as English, and Undo brings back both text and language', async (learner, page) => {
  await learner.open('#lab=words');
  await learner.type(['documents'], 'Italy is warm\nΟΔΟΣ is क्\u200dष');
  assert.deepEqual((await learner.values()).vocabulary, ['is', 'italy', 'warm', 'οδος', 'क्\u200dष']);
  await page.keyboard.press('Control+z');
  assert.deepEqual(await learner.params(), {});
});

test(
  "a ranking's rows choose their head, by touch and by keyboard",
  async (learner, page) => {
    await learner.open('#lab=model');
    const ranked = (await learner.values()).previous_token
      .flatMap((row, layer) => row.map((weight, head) => ({ weight, place: { layer: layer + 1, head: head + 1 } })))
      .sort((a, b) => b.weight - a.weight);
    const chosen = async () => ({ layer: 1, head: 1, ...(await learner.params()) });
    await page.touchscreen.tap(...(await learner.middle('backward', 'row-2')));
    await learner.frame();
    assert.deepEqual(await chosen(), ranked[1].place);
    await learner.click('backward', 'row-4');
    await page.keyboard.press('ArrowUp');
    await learner.frame();
    assert.deepEqual(await chosen(), ranked[2].place);
  },
  { hasTouch: true },
);
