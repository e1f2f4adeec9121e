// Runs scenes in the page of either browser, with a given number of threads.
import { isolationHeaders } from '../../web/offline/isolation.js';
import { openFirefox } from '../browser/firefox.js';
import { launch } from '../browser/harness.js';
import { standInHub } from './hub.js';

/** This runs in the page. It gets each scene's model from the site, and gives their values and the threads at work. */
export async function runScenes(scenes, cores) {
  Object.defineProperty(navigator, 'hardwareConcurrency', { value: cores, configurable: true });
  // The pool's last number counts the threads that have started.
  let [control, threads] = [[1], undefined];
  window.Worker = class extends Worker {
    constructor(address, options) {
      super(address, options);
      this.addEventListener('message', ({ data }) => {
        control = data.helperSetup?.control ?? control;
        threads = control.at(-1);
      });
    }
  };

  const { dikkat } = window;
  await dikkat.ready;
  const values = [];
  for (const { lab, params } of scenes) {
    const load = () => dikkat.load({ format: 1, lab, params, view: { interface: 'text' } });
    const isLive = () => dikkat.trace().values.source === 'live';
    for (let tries = 0; !(await load().then(isLive, () => false)); tries++) {
      if (tries === 1800) throw new Error(document.querySelector('[data-path="panel.model"]').textContent);
      document.querySelector('[data-path="find-model"], [data-path="measure"], [data-path="download"]')?.click();
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
    values.push(dikkat.trace().values);
  }
  return { values, threads };
}

const BROWSERS = {
  async Chromium(t) {
    const { browser, close } = await launch();
    t.after(close);
    return browser.newPage();
  },
  Firefox: openFirefox,
};
export const BROWSER_NAMES = Object.keys(BROWSERS);

/** Resolves to a function that opens the site anew, with the models of `root` beside it, and calls `runScenes`. */
export async function siteIn(t, browserName, root) {
  const hub = await standInHub(root);
  t.after(hub.close);
  const tab = await BROWSERS[browserName](t, Number(new URL(hub.address).port));
  return async (scenes, { cores, isolated }) => {
    hub.pageHeaders = isolated ? isolationHeaders('document') : {};
    await tab.goto(`${hub.address}/index.html?${cores}-${isolated}#lab=attention&interface=text&lang=en`);
    const given = scenes.map(({ lab, params }) => ({ lab, params }));
    return tab.evaluate(`(${runScenes})(${JSON.stringify(given)}, ${cores})`);
  };
}
