// The front page.
import assert from 'node:assert/strict';
import { browserTests, heard, host, Learner, PHONE } from './harness.js';

const test = browserTests();
const scene = (page) => page.evaluate(() => window.dikkat.scene());
const onMap = (page) => page.waitForFunction(() => document.title.startsWith('Map'));

async function trained(learner) {
  while (await learner.asksForFrames());
}

test('a bare address opens the map, which trains, comes to rest, and leads into a lab and back', async (learner, page) => {
  await learner.open('');
  await onMap(page);
  assert.deepEqual(await scene(page), { format: 1, lab: 'self-attention', params: {} });
  await trained(learner);
  const before = await learner.pixels('map', 'output');
  await learner.click('map', 'next-word');
  assert.notEqual(await learner.pixels('map', 'output'), before);
  await learner.type(['source'], 'kedi uçtu');
  await learner.locate('notice', 'unknown-word');
  assert.equal(new URL(page.url()).hash, '');

  await learner.click('map', 'decoder-cross');
  await page.waitForURL(/#lab=cross-attention&example=en$/);
  await page.evaluate(() => history.back());
  await onMap(page);
  await learner.click('lang');
  await learner.click('lang', 'tr');
  await page.reload();
  await page.waitForFunction(() => document.title.startsWith('Harita'));
});

test('a frame and a link that names anything open on a lab, and not on the map', async (learner, page) => {
  await learner.open('#lang=zh');
  await assert.rejects(learner.locate('map'));
  await learner.locate('embeddings', 2, 0);
  assert.deepEqual(await learner.params(), { example: 'zh' });
  await learner.open('#theme=dark');
  assert.deepEqual(await learner.params(), {});
  await host(learner, '<iframe src="index.html" sandbox="allow-scripts" width="900" height="600"></iframe>');
  await heard(page, 'ready');
  await assert.rejects(new Learner(page.frames()[1]).locate('map'));
});

test('a script that was written for the first release finds its lab under the map', async (learner, page) => {
  await learner.open('');
  await assert.rejects(learner.locate('nothing'));
  await learner.locate('map');
  await learner.drag(['embeddings', 2, 0], 50);
  assert.deepEqual(Object.keys(await learner.params()), ['embeddings']);
  await learner.click('map', 'open');
  await onMap(page);
  await learner.load('signal');
  await assert.rejects(learner.locate('map'));
});

test(
  'on a phone a swipe over the map scrolls, and a tap enters a lab in the reader’s language',
  async (learner, page) => {
    await learner.open('');
    await trained(learner);
    await learner.swipe(await learner.middle('map', 'encoder-self'), 0, -120);
    await learner.atRest();
    assert.ok((await page.evaluate(() => scrollY)) > 0);
    await learner.touch(await learner.middle('map', 'decoder-self'));
    assert.deepEqual(await scene(page), { format: 1, lab: 'self-attention', params: { example: 'zh' } });
  },
  { ...PHONE, locale: 'zh-CN', reducedMotion: 'reduce' },
);

test(
  'the text view has the map too',
  async (learner, page) => {
    await learner.open('');
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await page.waitForFunction(() => document.body.innerText.includes('has just learned'));
    await page.click('[data-path="map.next-word"]');
    assert.equal(await page.innerText('[data-path="map.written"]'), 'the cat climbed');
    await page.click('[data-path="map.start"]');
    assert.deepEqual(await scene(page), {
      format: 1,
      lab: 'words',
      params: { language: 'en' },
      view: { interface: 'text' },
    });
  },
  { reducedMotion: 'reduce' },
);

test(
  'the map draws GPT too, from recordings, and takes the learner’s own text into its lab',
  async (learner, page) => {
    await learner.open('');
    await learner.click('map', 'gpt');
    await page.waitForFunction(() =>
      window.dikkat.locate('map', 'mlp').then(
        () => true,
        () => false,
      ),
    );
    await trained(learner);
    const before = await learner.pixels('map', 'output');
    await learner.click('map', 'next-word');
    assert.notEqual(await learner.pixels('map', 'output'), before);
    await learner.type(['prompt'], 'Benim cümlem');
    await learner.click('map', 'get-model');
    assert.equal((await learner.params()).prompt, 'Benim cümlem');
    await learner.locate('download');
  },
  { expected: /404/ },
);
