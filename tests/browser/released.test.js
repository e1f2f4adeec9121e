// The page's side of the two promises: tests/released/README.md.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { browserTests, heard, host } from './harness.js';

const test = browserTests();
const released = JSON.parse(await readFile('tests/released/format-1/page.json', 'utf8'));
const second = JSON.parse(await readFile('tests/released/1.1/page.json', 'utf8'));

test('format 1: every call is answered, every message has its fields, and every flag is taken', async (learner, page) => {
  await host(
    learner,
    '<iframe src="index.html#lab=attention" sandbox="allow-scripts" width="900" height="600"></iframe>',
  );
  await heard(page, 'ready');
  const solved = {
    lab: 'attention',
    params: { query: [0, 0, 3] },
    view: { step: 1, guide: { steps: [{ id: 'last', check: ['weights.2 > 0.5'] }] } },
  };
  const args = { load: [solved], locate: ['weights', 0] };
  const calls = [...released.calls, 'nothing'].map((name) => ({ dikkat: name, id: name, args: args[name] }));
  await page.evaluate((list) => list.forEach((call) => frames[0].postMessage(call, '*')), calls);
  await heard(page, 'result', released.calls.length);
  for (const [kind, fields] of Object.entries(released.messages)) {
    await heard(page, kind);
    const keys = await page.evaluate(
      (name) => Object.keys(window.heard.find((message) => (message.dikkat ?? message.subject) === name)),
      kind,
    );
    assert.deepEqual(
      fields.filter((field) => !keys.includes(field)),
      [],
      kind,
    );
  }
  const exercise = await page.evaluate(() => window.heard.find(({ dikkat }) => dikkat === 'exercise'));
  assert.deepEqual(exercise, { dikkat: 'exercise', lab: 'attention', exercise: 'own-last', solved: 1, total: 1 });

  const words = [[], ['export'], ['fetch']].flatMap((command) =>
    execFileSync('build/bin/dikkat', [...command, '--help'], { encoding: 'utf8' }).split(/[\s,]+/),
  );
  assert.deepEqual(
    [...released.flags, ...second.flags].filter((flag) => !words.includes(flag)),
    [],
  );
});

test('format 1: stored progress and the edits of an open tab are kept', async (learner, page) => {
  await host(learner, '');
  await page.evaluate((stored) => {
    for (const where of ['localStorage', 'sessionStorage']) Object.assign(window[where], stored[where]);
  }, released);
  await page.goto(`${learner.address}#lab=batchnorm&step=7`);
  await learner.locate('guide', 'solved');
  await learner.click('lab', 'attention');
  assert.deepEqual(await learner.params(), { query: [1, 0, 0] });
});

test("1.1: an open tab's scenes, its place in a lesson and the scene that the lesson set aside are kept", async (learner, page) => {
  await host(learner, '');
  await page.evaluate(({ sessionStorage: stored, historyState, address }) => {
    Object.assign(sessionStorage, stored);
    history.replaceState(historyState, '', `index.html${address}`);
  }, second);
  await page.reload();
  await learner.click('lab', 'words');
  assert.deepEqual(await learner.params(), { documents: ['a cat', 'a dog'], language: 'en', search: 'army' });
  await learner.click('lab', 'attention');
  await learner.click('guide', 'close');
  assert.deepEqual(await learner.params(), { query: [1, 2, 3] });
});
