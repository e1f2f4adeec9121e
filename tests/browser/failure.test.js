// Slow and missing files, a lack of memory, and older browsers.
import assert from 'node:assert/strict';
import { browserTests } from './harness.js';

const test = browserTests();
const LARGE = { tokens: Array.from({ length: 512 }, (_, i) => `w${i}`), width: 512, heads: 16 };

/** While `window.full` is set, the module's memory cannot grow, as on a phone that has no more to give. */
const limitMemory = (page) =>
  page.addInitScript(() => {
    const { grow } = WebAssembly.Memory.prototype;
    WebAssembly.Memory.prototype.grow = function (pages) {
      if (window.full) throw new RangeError('No more memory.');
      return grow.call(this, pages);
    };
  });

for (const file of ['dikkat.js', 'dikkat.wasm']) {
  test(
    `while ${file} downloads, the page says so in the browser's language`,
    async (learner, page) => {
      const { promise: held, resolve } = Promise.withResolvers();
      await page.route(learner.address + file, resolve);
      await page.goto(learner.address, { waitUntil: 'commit' });
      assert.equal(await page.getByRole('status').innerText(), 'Dikkat yükleniyor…');
      await (await held).continue();
      await page.getByRole('status').waitFor({ state: 'hidden' });
      assert.equal((await learner.values()).weights.length, 1);
    },
    { locale: 'tr-TR' },
  );

  test(
    `without ${file}, the page says so in the link's language`,
    async (learner, page) => {
      await page.route(learner.address + file, (route) => route.fulfill({ status: 404 }));
      await page.goto(`${learner.address}#lab=signal&lang=zh`);
      assert.match(await page.getByRole('alert').innerText(), new RegExp(`^Dikkat 无法启动.*${file}`));
    },
    { expected: /404/ },
  );
}

test('a module that cannot be given its memory ends in a message', async (learner, page) => {
  await page.addInitScript(() => (WebAssembly.instantiate = () => Promise.reject(new RangeError('Out of memory'))));
  await assert.rejects(learner.open(), /Out of memory/);
  assert.match(await page.getByRole('alert').innerText(), /^Dikkat could not start.*Out of memory/);
});

for (const view of ['canvas', 'text']) {
  test(`out of memory rejects load and ends in a message, with undo and another try at hand: ${view}`, async (learner, page) => {
    await limitMemory(page);
    await learner.open(`#lab=self-attention&seed=5&interface=${view}`);
    const { weights } = await learner.values();
    await page.evaluate(() => (window.full = true));
    await assert.rejects(learner.load('self-attention', LARGE, { interface: view }), /not enough memory/);
    assert.ok((await learner.locate('notice', 'failure')).height > 0);
    assert.deepEqual(await learner.params(), LARGE);
    assert.equal(await learner.asksForFrames(), false);

    await learner.click('undo');
    assert.deepEqual((await learner.values()).weights, weights);
    await assert.rejects(learner.locate('notice', 'failure'));
    await assert.rejects(learner.load('self-attention', LARGE, { interface: view }), /not enough memory/);
    await page.evaluate(() => (window.full = false));
    await learner.click('retry', 'failure');
    await assert.rejects(learner.locate('notice', 'failure'), /notice/);
  });
}

test(
  'with not a byte left while it draws, the page lives on',
  async (learner, page) => {
    await limitMemory(page);
    await page.addInitScript(() => {
      const { instantiate } = WebAssembly;
      WebAssembly.instantiate = async (...parts) => {
        const made = await instantiate(...parts);
        window.instance ??= made;
        return made;
      };
    });
    await learner.open('#lab=self-attention&seed=3&lang=zh&example=original');
    await page.evaluate(() => {
      window.full = true;
      for (let bytes = 2 ** 22; bytes >= 1; bytes /= 2) while (window.instance.exports.malloc(bytes) !== 0);
    });
    await page.setViewportSize({ width: 1366, height: 1200 });
    await learner.frame();
    await learner.click('seed', 'up');
    assert.deepEqual(await learner.params(), { seed: 4 });
    assert.ok((await learner.locate('weights')).width > 0);
  },
  { viewport: { width: 390, height: 600 } },
);

test('a text that the memory cannot hold is refused whole', async (learner, page) => {
  await limitMemory(page);
  await learner.open('#lab=signal&seed=5');
  await page.evaluate(() => (window.full = true));
  await assert.rejects(
    page.evaluate(() => window.dikkat.load(' '.repeat(1e8))),
    /not enough memory/,
  );
  assert.deepEqual(await learner.params(), { seed: 5 });
});

test(
  'an error of the browser during a frame is said, the address still follows, and the page recovers',
  async (learner, page) => {
    await learner.open();
    await page.evaluate(() => {
      Object.defineProperty(document.querySelector('.glass'), 'clientWidth', {
        configurable: true,
        get: () => {
          throw new Error('On purpose.');
        },
      });
    });
    await assert.rejects(learner.load('signal', { seed: 2 }), /could not show/);
    assert.match(await page.getByRole('alert').innerText(), /could not show/);
    await page.waitForURL(/seed=2/);
    await page.evaluate(() => delete document.querySelector('.glass').clientWidth);
    await learner.click('seed', 'up');
    assert.deepEqual(await learner.params(), { seed: 3 });
    assert.equal(await page.getByRole('alert').count(), 0);
  },
  { expected: /On purpose/ },
);

test('the page works, and names its parts, without what Firefox 115 or Safari 16.4 lacks', async (learner, page) => {
  await page.addInitScript(() => {
    const lacking = [
      [String.prototype, 'toWellFormed', 'isWellFormed'],
      [Element.prototype, 'role', ...Object.keys(Element.prototype).filter((name) => name.startsWith('aria'))],
      [PointerEvent.prototype, 'getCoalescedEvents'],
      [Promise, 'withResolvers', 'try'],
      [Object, 'groupBy'],
      [Map, 'groupBy'],
      [URL, 'canParse', 'parse'],
      [Uint8Array, 'fromBase64'],
      [Set.prototype, 'union', 'intersection', 'difference'],
      [Intl, 'Segmenter'],
    ];
    for (const [owner, ...names] of lacking) for (const name of names) delete owner[name];
  });
  await learner.open();
  await learner.click('tokens');
  assert.deepEqual(
    await page
      .locator('.editor')
      .evaluate((field) => [field.getAttribute('aria-label'), field.getAttribute('aria-invalid')]),
    ['Sentence', 'false'],
  );
  await page.keyboard.type(' 猫');
  assert.equal((await learner.params()).tokens.at(-1), '猫');
  assert.match(await page.locator('canvas[role=application]').getAttribute('aria-label'), /attention|word/i);
});
