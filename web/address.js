// Keeps the scene in the address, and opens the scene of an address that was changed.
import { recall, remember } from './storage.js';

/** Safari throws past 100 changes of address in 30 seconds. */
const INTERVAL_MS = 350;
/** Firefox takes no longer an address. A larger scene survives a reload in the tab's storage. */
const LONGEST_ADDRESS = 1_000_000;
const LABS_KEY = 'dikkat.labs';

/** @param {string} link */
const labOf = (link) => link.split('&')[0];

/** @param {Page} page @param {string | undefined} savedScene the JSON that a saved page opens on */
export function attachAddress({ core, surface }, savedScene) {
  const alone = window === top;
  let revision = -1;
  let written = '';
  let waiting = false;

  /** @param {string} link */
  const open = (link) => {
    core.call('open-link', link || (savedScene ? core.call('link', savedScene) : ''));
    written = core.call('link');
    surface.request();
  };

  const due = () => revision !== core.module._dikkat_revision() && !core.module._dikkat_dragging();

  const write = () => {
    waiting = false;
    if (!due()) return;
    revision = core.module._dikkat_revision();
    const link = core.call('link');
    if (link === written) return;
    // Back returns to the previous lab. In a frame it would be the host's Back, so nothing is added there.
    const newEntry = alone && labOf(link) !== labOf(written);
    written = link;
    const fits = link.length <= LONGEST_ADDRESS;
    if (alone) remember('sessionStorage', LABS_KEY, [link, ...JSON.parse(core.call('other-links'))]);
    history[newEntry ? 'pushState' : 'replaceState']({ cut: !fits }, '', location.href.split('#')[0] + (fits ? link : labOf(link)));
    waiting = true;
    setTimeout(write, INTERVAL_MS);
  };

  const whole = () => {
    const stored = history.state?.cut && recall('sessionStorage', LABS_KEY).find((link) => labOf(link) === location.hash);
    return stored || location.hash;
  };

  open(whole());
  if (alone && !location.hash && !savedScene) core.call('show-path');
  for (const link of alone ? recall('sessionStorage', LABS_KEY) : []) {
    try {
      core.call('restore', link);
    } catch {
      // Another version of the page wrote it.
    }
  }
  addEventListener('hashchange', () => open(whole()));
  addEventListener('beforeunload', write);
  // Writing a large scene takes as long as a frame, so it has a task of its own.
  surface.listeners.push(() => {
    if (waiting || !due()) return;
    waiting = true;
    setTimeout(write);
  });
}
