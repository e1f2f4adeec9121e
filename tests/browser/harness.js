// Headless Chromium on the built page. Every test also checks for console errors and requests to other origins;
// one that causes errors on purpose names them in its option `expected`.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { after, before, test } from 'node:test';
import { chromium } from 'playwright-core';
import { serve } from '../../web/tools/serve.js';

export async function launch(folder = 'build/dist') {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim();
  const args = [
    '--enable-unsafe-swiftshader',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
    '--disable-quic',
  ];
  const [browser, { server, address }] = await Promise.all([
    chromium.launch({ executablePath, args }),
    serve(folder, 0),
  ]);
  const close = async () => {
    await browser.close();
    server.close();
  };
  return { browser, address, close };
}

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/** The page, driven as a learner would drive it. */
export class Learner {
  constructor(page, address) {
    this.page = page;
    this.address = address;
  }

  async open(fragment = '#lab=self-attention') {
    await this.page.goto('about:blank');
    await this.page.goto(this.address + fragment);
    await this.page.evaluate(() => window.dikkat.ready);
  }

  load = (lab, params = {}, view = {}) =>
    this.page.evaluate((scene) => window.dikkat.load(scene), { format: 1, lab, params, view });
  params = () => this.page.evaluate(() => window.dikkat.scene().params);
  values = () => this.page.evaluate(() => window.dikkat.trace().values);
  notices = () => this.page.evaluate(() => window.dikkat.trace().notices.map(({ code }) => code));
  locate = (...path) => this.page.evaluate((parts) => window.dikkat.locate(...parts), path);
  frame = () =>
    this.page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));

  /** Whether the page goes on drawing by itself: it then asks for a frame in each of the next ten. */
  asksForFrames = () =>
    this.page.evaluate(async () => {
      const request = window.requestAnimationFrame;
      let asked = 0;
      window.requestAnimationFrame = (callback) => (asked++, request(callback));
      for (let frame = 0; frame < 10; frame++) await new Promise((resolve) => request(resolve));
      window.requestAnimationFrame = request;
      return asked >= 9;
    });

  async middle(...path) {
    const { x, y, width, height } = await this.locate(...path);
    return [x + width / 2, y + height / 2];
  }

  async click(...path) {
    await this.page.mouse.click(...(await this.middle(...path)));
    await this.frame();
  }

  async drag(path, dx, dy = 0) {
    const [x, y] = await this.middle(...path);
    await this.page.mouse.move(x, y);
    await this.page.mouse.down();
    await this.page.mouse.move(x + dx, y + dy, { steps: 4 });
    await this.page.mouse.up();
    await this.frame();
  }

  /** A finger that lands on a place and goes through the others, given from there. */
  async touch([x, y], ...offsets) {
    const browser = await this.page.context().newCDPSession(this.page);
    const send = (type, touchPoints) => browser.send('Input.dispatchTouchEvent', { type, touchPoints });
    await send('touchStart', [{ x, y }]);
    for (const [dx, dy] of offsets) {
      await send('touchMove', [{ x: x + dx, y: y + dy }]);
      await this.frame();
    }
    await send('touchEnd', []);
    await this.frame();
  }

  /** A straight one. It starts slowly, as a finger does, so that the page sees it before the browser scrolls. */
  swipe = (place, dx, dy) =>
    this.touch(place, ...[0.04, 0.08, 0.12, 0.16, 0.25, 0.5, 1].map((part) => [dx * part, dy * part]));

  /** Two fingers side by side, that go from one distance to another about a place. */
  async pinch([x, y], from, to) {
    const browser = await this.page.context().newCDPSession(this.page);
    const send = (type, touchPoints) => browser.send('Input.dispatchTouchEvent', { type, touchPoints });
    const fingers = (apart) => [-1, 1].map((side, id) => ({ x: x + (side * apart) / 2, y, id }));
    await send('touchStart', fingers(from).slice(0, 1));
    await send('touchStart', fingers(from));
    for (let step = 1; step <= 8; step++) {
      await send('touchMove', fingers(from + ((to - from) * step) / 8));
      await this.frame();
    }
    await send('touchEnd', []);
    await this.frame();
  }

  /** Waits until the page has stopped gliding. */
  atRest = () =>
    this.page.waitForFunction(
      () => new Promise((resolve) => setTimeout((was) => resolve(was === scrollY), 300, scrollY)),
    );

  /** Replaces a field's text and leaves the field. */
  async type(path, text) {
    await this.click(...path);
    await this.page.keyboard.press('Control+a');
    await this.page.keyboard.insertText(text);
    await this.page.keyboard.press((await this.page.locator('textarea.editor').count()) ? 'Tab' : 'Enter');
    await this.frame();
  }

  /** `files` is a handle to a list of File objects in the page. */
  async drop([clientX, clientY], files) {
    await files.evaluate(
      (list, place) => {
        const dataTransfer = new DataTransfer();
        for (const file of list) dataTransfer.items.add(file);
        document
          .querySelector('canvas')
          .dispatchEvent(new DragEvent('drop', { dataTransfer, ...place, bubbles: true, cancelable: true }));
      },
      { clientX, clientY },
    );
  }

  /** A hash of them, with the pointer out of the way, so that only the scene decides them. */
  async pixels(...path) {
    const clip = await this.locate(...path);
    await this.page.mouse.move(1, 1);
    await this.frame();
    return createHash('sha1')
      .update(await this.page.screenshot({ clip }))
      .digest('hex');
  }
}

export function browserTests(folder) {
  let launched;
  before(async () => void (launched = await launch(folder)));
  after(() => launched.close());

  return (name, run, { expected, ...options } = {}) =>
    test(name, { timeout: 600_000 }, async () => {
      const context = await launched.browser.newContext({
        viewport: { width: 1366, height: 768 },
        locale: 'en-US',
        ...options,
      });
      const page = await context.newPage();
      const faults = [];
      page.on('pageerror', (error) => faults.push(String(error)));
      page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
      page.on('request', (request) => {
        if (/^https?:/.test(request.url()) && !request.url().startsWith(launched.address)) faults.push(request.url());
      });
      try {
        await run(new Learner(page, launched.address), page);
        assert.deepEqual(
          faults.filter((fault) => !expected?.test(fault)),
          [],
        );
      } finally {
        await context.close();
      }
    });
}

/** A course page with this body, which keeps what its frames tell it. */
export async function host({ page, address }, body, files = {}) {
  const listen = '<script>window.heard = []; addEventListener("message", (event) => heard.push(event.data));</script>';
  for (const [name, text] of Object.entries({
    'host.html': `<!doctype html><link rel="icon" href="data:,">${listen}${body}`,
    ...files,
  })) {
    await page.route(address + name, (route) => route.fulfill({ contentType: 'text/html; charset=utf-8', body: text }));
  }
  await page.goto(`${address}host.html`);
}

export const heard = (page, kind, count = 1) =>
  page.waitForFunction(
    ([name, least]) => window.heard.filter((message) => (message.dikkat ?? message.subject) === name).length >= least,
    [kind, count],
    { timeout: 120_000, polling: 200 },
  );

export function assertClose(got, want, tolerance = 1e-3) {
  assert.ok(Math.abs(got - want) <= tolerance, `${got} is not within ${tolerance} of ${want}`);
}
