// Languages and recordings come when they are needed.
import assert from 'node:assert/strict';
import { browserTests, heard, host, Learner } from './harness.js';

const test = browserTests();

function packsAsked(page) {
  const names = [];
  page.on('request', (request) => names.push(...(request.url().match(/(?<=dikkat-)(?!wasm)\w+(?=\.js$)/) ?? [])));
  return names;
}

test(
  "a first visit brings the reader's language alone, and the rest comes with its first use",
  async (learner, page) => {
    const asked = packsAsked(page);
    await learner.open('#lab=attention');
    assert.deepEqual(asked, ['tr', 'panels']);
    await learner.click('lang');
    await learner.click('lang', 'zh');
    await page.waitForFunction(() => document.title.includes('注意力'));
    await learner.click('lab', 'model');
    await learner.locate('weights', 0, 0);
    assert.deepEqual(asked, ['tr', 'panels', 'zh', 'model']);
  },
  { locale: 'tr-TR' },
);

test('a sandboxed frame gets them too, before it says that it is ready', async (learner, page) => {
  await host(
    learner,
    '<iframe src="index.html#lab=model&lang=zh" sandbox="allow-scripts" width="900" height="600"></iframe>',
  );
  await heard(page, 'ready');
  const embed = new Learner(page.frames()[1]);
  assert.equal((await embed.values()).model, 'google-t5/t5-small');
  assert.equal(await embed.page.getAttribute('html', 'lang'), 'zh-Hans');
});

test(
  'one that cannot be had is named, and comes when it can',
  async (learner, page) => {
    await learner.open('#lab=attention&interface=text');
    await page.route('**/dikkat-model.js', (route) => route.abort());
    await assert.rejects(learner.load('model', {}, { interface: 'text' }), /dikkat-model\.js/);
    await page.waitForFunction(() => document.body.innerText.includes('could not be downloaded'));
    await page.unroute('**/dikkat-model.js');
    await learner.load('model');
    assert.ok((await learner.values()).weights);
  },
  { expected: /ERR_FAILED/ },
);

test(
  'the front page comes without the panels’ part of the core, which is named if it cannot be had',
  async (learner, page) => {
    const asked = [];
    await page.route('**/dikkat-panels.wasm', (route) => (asked.push(route) > 1 ? route.continue() : route.abort()));
    await page.goto(learner.address);
    await page.evaluate(() => window.dikkat.ready);
    assert.equal(asked.length, 0);
    await page.locator('.skip').press('Enter');
    await page.waitForFunction(() => window.DikkatPanels);
    await learner.locate('notice', 'refusal');
    await page.locator('.skip').press('Enter');
    await page.locator('main').waitFor();
    assert.equal(asked.length, 2);
  },
  { expected: /ERR_FAILED/ },
);
