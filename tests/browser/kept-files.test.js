// Imported files through a reload.
import assert from 'node:assert/strict';
import { browserTests, host, Learner } from './harness.js';

const test = browserTests();

const VECTORS = '4 2\nking 1 -0.5\nman 0.1 -0.5\nwoman 0.1 0.5\nkraliçe 1 0.5\n';

async function dropVectors(learner) {
  await learner.drop([600, 300], await learner.page.evaluateHandle((text) => [new File([text], 'mine.vec')], VECTORS));
  await learner.page.waitForFunction(() => location.hash.includes('source=file'), null, { polling: 100 });
}

const storedCount = (page) =>
  page.evaluate(
    () =>
      new Promise((resolve) => {
        indexedDB.open('dikkat-files').onsuccess = ({ target: { result } }) => {
          result.transaction('files').objectStore('files').count().onsuccess = ({ target }) => resolve(target.result);
          result.close();
        };
      }),
  );

async function untilStored(page, count) {
  for (let tries = 0; (await storedCount(page)) !== count; tries++) {
    assert.ok(tries < 300, `${count} files are not what is stored`);
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
}

test('word vectors last through reloads, and are deleted when the lab lets them go', async (learner, page) => {
  await learner.open('#lab=embeddings&language=en');
  await dropVectors(learner);
  const values = await learner.values();
  assert.equal(values.answer, 'kraliçe');
  for (let reloads = 0; reloads < 2; reloads++) {
    await untilStored(page, 1);
    await page.reload();
    await page.evaluate(() => window.dikkat.ready);
    assert.deepEqual(await learner.values(), values);
  }
  await learner.load('embeddings');
  await untilStored(page, 0);
});

test('they last in a frame too', async (learner, page) => {
  await host(
    learner,
    `<iframe src="${learner.address}#lab=embeddings&language=en" width="1200" height="700"></iframe>`,
  );
  const frame = page.frames()[1];
  const inside = new Learner(frame, learner.address);
  await frame.evaluate(() => window.dikkat.ready);
  await dropVectors(inside);
  await untilStored(frame, 1);
  await Promise.all([frame.waitForNavigation(), frame.evaluate(() => location.reload())]);
  await frame.evaluate(() => window.dikkat.ready);
  assert.equal((await inside.values()).answer, 'kraliçe');
});

test('where storage is denied the file works, and the learner is told that it will not last', async (learner, page) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, 'indexedDB', {
      get: () => {
        throw new DOMException('denied', 'SecurityError');
      },
    }),
  );
  await learner.open('#lab=embeddings&language=en&interface=text');
  await dropVectors(learner);
  await page.getByText('would not store mine.vec').first().waitFor();
  assert.equal((await learner.values()).answer, 'kraliçe');
});
