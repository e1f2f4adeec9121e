// The site after one visit: without a network, and when a new version is published.
import assert from 'node:assert/strict';
import { appendFile, cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { addOffline } from '../../web/tools/offline.js';
import { serve } from '../../web/tools/serve.js';
import { standInHub, useHub } from '../models/hub.js';
import { ModelPanel } from '../models/model-panel.js';
import { TINY_SCENES, tinyModels } from '../models/tiny.js';
import { launch, Learner } from './harness.js';

let launched;
before(async () => void (launched = await launch()));
after(() => launched.close());

/** A host of its own, with a copy of the site in its folder `course`. */
async function hostedSite(t) {
  const root = await mkdtemp(join(tmpdir(), 'dikkat-site-'));
  const folder = join(root, 'course');
  await cp('build/dist', folder, { recursive: true });
  const { server, address } = await serve(root, 0, { offline: true, isolated: false });
  const context = await launched.browser.newContext({ viewport: { width: 1366, height: 768 }, locale: 'en-US' });
  const disconnect = () => (server.close(), server.closeAllConnections());
  t.after(async () => {
    await context.close();
    disconnect();
    await rm(root, { recursive: true });
  });
  const tab = async (fragment = '') => {
    const learner = new Learner(await context.newPage(), `${address}course/`);
    await learner.open(fragment);
    return learner;
  };
  /** Each of its scripts notes this number as it runs. */
  const publish = async (number) => {
    for (const name of ['dikkat.js', 'dikkat-model.js', 'dikkat-detr.js'])
      await appendFile(join(folder, name), `;(window.versions ??= {})['${name}'] = ${number};`);
    await addOffline(folder);
  };
  return { root, folder, address, context, disconnect, tab, publish };
}

const untilKept = ({ page }) => page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated');
const cacheNames = ({ page }) => page.evaluate(() => caches.keys());
const versions = ({ page }) => page.evaluate(() => window.versions);

/** Looks for a new version, and resolves to what became of it. */
const update = ({ page }) =>
  page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.getRegistration()).update();
    while (!['activated', 'redundant'].includes(installing.state))
      await new Promise((resolve) => installing.addEventListener('statechange', resolve, { once: true }));
    return installing.state;
  });

async function reload({ page }) {
  await page.reload();
  await page.evaluate(() => window.dikkat.ready);
}

test('after one visit, a new lab, a lesson, a recording and a kept model all open without a network', async (t) => {
  const site = await hostedSite(t);
  const hub = await standInHub(tinyModels());
  t.after(() => hub.close());
  await useHub(site.context, hub);
  const learner = await site.tab();
  await new ModelPanel(learner).get(TINY_SCENES[0]);
  const online = await learner.values();
  await untilKept(learner);
  site.disconnect();
  await site.context.setOffline(true);

  // The tab of the first visit needs no reload.
  await learner.load('detr');
  assert.ok((await learner.values()).labels.includes('cup'));
  await reload(learner);
  await learner.load('gpt', TINY_SCENES[0]);
  assert.deepEqual((await learner.values()).next_ids, online.next_ids);
  await learner.open('index.html?from=home#lab=batchnorm&step=normalise&lang=tr&interface=text');
  await learner.page.waitForFunction(() => document.body.textContent.includes('Çıkar ve böl'));
  await learner.open('#first_hour=zh&lang=zh&interface=text');
  await learner.page.waitForFunction(() => /Paris.*7/.test(document.body.textContent));
});

test('from the second load the page may have threads, and its preview and a host’s calls still work', async (t) => {
  const site = await hostedSite(t);
  const learner = await site.tab('#lab=attention');
  const isIsolated = () => learner.page.evaluate(() => crossOriginIsolated);
  await untilKept(learner);
  assert.equal(await isIsolated(), false);
  await reload(learner);
  assert.equal(await isIsolated(), true);
  await learner.click('share');
  await learner.page.frameLocator('iframe').locator('canvas').first().waitFor();

  await writeFile(join(site.root, 'host.html'), '<iframe src="course/#lab=batchnorm"></iframe>');
  await learner.page.goto(`${site.address}host.html`);
  const lab = () => frames[0].dikkat.ready.then(() => frames[0].dikkat.scene().lab);
  assert.equal(await learner.page.evaluate(lab), 'batchnorm');
});

test('a new version leaves an open tab as it is, and comes with its next load', async (t) => {
  const site = await hostedSite(t);
  await site.publish(1);
  const learner = await site.tab('#lab=attention');
  await untilKept(learner);
  await learner.load('attention', { query: [1, 2, 3] });
  await site.publish(2);
  assert.equal(await update(learner), 'activated');
  assert.deepEqual((await learner.params()).query, [1, 2, 3]);
  await learner.load('model');
  assert.deepEqual(await versions(learner), { 'dikkat.js': 1, 'dikkat-model.js': 1 });

  const second = await site.tab('#lab=model');
  assert.deepEqual(await versions(second), { 'dikkat.js': 2, 'dikkat-model.js': 2 });
  await site.publish(3);
  assert.equal(await update(second), 'activated');
  await learner.load('detr');
  await second.load('detr');
  assert.deepEqual([(await versions(learner))['dikkat-detr.js'], (await versions(second))['dikkat-detr.js']], [1, 2]);

  // A version that no tab has goes when the next one comes.
  await second.page.close();
  await reload(learner);
  assert.equal((await versions(learner))['dikkat.js'], 3);
  await site.publish(4);
  await update(learner);
  assert.equal((await cacheNames(learner)).filter((name) => /^dikkat-site .* \w{16}$/.test(name)).length, 2);
});

test('a version that is only partly on the server is not taken', async (t) => {
  const site = await hostedSite(t);
  await site.publish(1);
  const learner = await site.tab('#lab=model');
  await untilKept(learner);
  await site.publish(2);
  await cp('build/dist/dikkat-model.js', join(site.folder, 'dikkat-model.js'));
  assert.equal(await update(learner), 'redundant');
  await reload(learner);
  assert.deepEqual(await versions(learner), { 'dikkat.js': 1, 'dikkat-model.js': 1 });
});

test("a teacher's edit of index.html is kept, and a later one reaches the reader", async (t) => {
  const site = await hostedSite(t);
  const index = join(site.folder, 'index.html');
  const built = await readFile(index, 'utf8');
  const edit = (course) =>
    writeFile(index, built.replace('</head>', `<meta name="course" content="${course}"></head>`));
  await edit('spring');
  const learner = await site.tab();
  await untilKept(learner);
  await edit('autumn');
  const course = () => learner.page.getAttribute('meta[name=course]', 'content');
  await reload(learner);
  assert.equal(await course(), 'spring');
  site.disconnect();
  await reload(learner);
  assert.equal(await course(), 'autumn');
});

test("it keeps to its own files and caches, beside another copy and the host's pages", async (t) => {
  const site = await hostedSite(t);
  await cp(site.folder, join(site.root, 'other'), { recursive: true });
  const other = new Learner(await site.context.newPage(), `${site.address}other/`);
  await other.open('');
  await untilKept(other);
  await other.page.evaluate(() => caches.open('notes').then(() => {}));
  const theirs = await cacheNames(other);

  const learner = await site.tab();
  await untilKept(learner);
  await site.publish(2);
  await update(learner);
  assert.deepEqual((await cacheNames(learner)).slice(0, theirs.length), theirs);
  for (const text of ['Monday', 'Tuesday']) {
    await writeFile(join(site.folder, 'notes.html'), text);
    await learner.page.goto(`${learner.address}notes.html`);
    assert.equal(await learner.page.textContent('body'), text);
  }
});

test('the browser can install it', async (t) => {
  const site = await hostedSite(t);
  const { page } = await site.tab();
  const { data, errors, url } = await (await site.context.newCDPSession(page)).send('Page.getAppManifest');
  assert.deepEqual(errors, []);
  const { icons, start_url: start } = JSON.parse(data);
  assert.equal(new URL(start, url).href, `${site.address}course/index.html`);
  for (const { src, sizes } of icons) {
    const measure = async (address) => createImageBitmap(await (await fetch(address)).blob()).then((one) => one.width);
    assert.equal(await page.evaluate(measure, src), parseInt(sizes));
  }
});

test('an embed, a platform’s window, the single file and a browser that saves data register nothing', async (t) => {
  const site = await hostedSite(t);
  await site.context.addInitScript(() => {
    ServiceWorkerContainer.prototype.register = async () => void (window.registered = true);
    if (location.search) Object.defineProperty(navigator, 'connection', { value: { saveData: true } });
  });
  await writeFile(join(site.root, 'host.html'), '<iframe src="course/#lab=attention"></iframe>');
  const page = await site.context.newPage();
  const registers = async (path) => {
    await page.goto(site.address + path);
    return page
      .frames()
      .at(-1)
      .evaluate(() => window.dikkat.ready.then(() => Boolean(window.registered)));
  };
  for (const path of ['host.html', 'course/dikkat.html', 'course/?saving'])
    assert.equal(await registers(path), false, path);
  assert.equal(await registers('course/'), true);
  const [opened] = await Promise.all([page.waitForEvent('popup'), page.evaluate(() => void open(location.href))]);
  await opened.waitForLoadState();
  assert.equal(await opened.evaluate(() => window.dikkat.ready.then(() => Boolean(window.registered))), false);
});
