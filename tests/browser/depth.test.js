import assert from 'node:assert/strict';
import { browserTests, PHONE } from './harness.js';

const test = browserTests();

for (const [device, options] of Object.entries({ mouse: {}, touch: PHONE })) {
  test(
    `by ${device}, a stroke on the empty square is one straight row of points and one undo step, and can be learned`,
    async (learner) => {
      await learner.open('#lab=depth&data=own');
      const stroke = async (down) => {
        const [x, y] = await learner.middle('plain');
        if (device === 'touch') return learner.swipe([x - 25, y + down], 50, 0);
        await learner.page.mouse.move(x - 50, y + 3 * down);
        await learner.page.mouse.down();
        for (let moved = 10; moved <= 100; moved += 10) {
          await learner.page.mouse.move(x - 50 + moved, y + 3 * down);
          await learner.frame();
        }
        await learner.page.mouse.up();
      };
      await stroke(-5);
      const first = (await learner.params()).points;
      assert.ok(first.length >= 4 && new Set(first.map((line) => line.split(' ')[1])).size === 1, String(first));
      await learner.click('brush', '1');
      await stroke(22);
      const drawn = await learner.params();
      await learner.click('undo');
      assert.deepEqual((await learner.params()).points, first);
      await learner.load('depth', { ...drawn, steps: 200 });
      assert.equal((await learner.values()).accuracy_both, 1);
    },
    options,
  );
}
