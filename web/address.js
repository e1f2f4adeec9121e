// Keeps the scene in the address, and opens the scene of an address that was changed.
//
// The address is written a little after each edit, and holds only one lab. So on Back or Forward, a history entry that
// this page wrote only says which lab to show. That lab's scene comes from the core or, after a reload, from the tab's
// storage. The map's entry has an address without a fragment.
import { recall, remember } from './storage.js';

/** Safari throws past 100 changes of address in 30 seconds. */
const INTERVAL_MS = 350;
/** Firefox refuses an address that is longer than this. A larger scene survives a reload in the tab's storage. */
const LONGEST_ADDRESS = 1_000_000;
const SESSION_KEY = 'dikkat.session';
/** Release 1.0.0 kept a link for each lab here. */
const LINKS_KEY = 'dikkat.labs';
const MAP_KEY = 'dikkat.map';
const ENTRY_KEY = 'dikkat.entry';
/** A longer history entry is not stored, which leaves the tab's storage to the labs. */
const LONGEST_ENTRY = 200_000;
const ADDRESSES_KEPT = 3;
const MAP_STATE = { map: true };

/** @param {string} link */
const labOf = (link) => link.split('&')[0];
/** @param {string} link */
const withinLimit = (link) => (link.length <= LONGEST_ADDRESS ? link : labOf(link));
/** @param {string} link */
const addressOf = (link) => location.href.split('#')[0] + withinLimit(link);

/** @returns {string[]} each lab's entry of the session, as JSON */
function storedLabs() {
  const labs = recall('sessionStorage', SESSION_KEY);
  return labs.length
    ? labs
    : recall('sessionStorage', LINKS_KEY).map((scene) => JSON.stringify({ scene, start: labOf(scene) }));
}

/**
 * A reload takes the address as it was when the reload began, and drops the entry's state if the address is written
 * meanwhile. This puts back both as the page left them, and so must come before anything reads them.
 */
export function restoreEntryAfterReload() {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
  const [state, link, ...addresses] = recall('sessionStorage', ENTRY_KEY);
  // Any other address is a new link, which was refused or had not yet opened.
  if (window === top && navigation?.type === 'reload' && addresses.includes(location.href))
    history.replaceState(JSON.parse(state), '', addressOf(link));
}

/** Whether the address has `?NAME`. It is removed, so that no link that the page makes has it. @param {string} name */
export function takeQuery(name) {
  if (location.search !== `?${name}`) return false;
  history.replaceState(history.state, '', location.pathname + location.hash);
  return true;
}

/** @param {Page} page @param {string | undefined} savedScene the JSON that a saved page opens on */
export function attachAddress({ core, surface }, savedScene) {
  const isTopPage = window === top;
  const savedLink = savedScene ? core.call('linkOf', savedScene) : '';
  let revision = -1;
  let written = '';
  let waiting = false;
  /** The last few addresses written. A reload may have begun at any of them. @type {string[]} */
  let latestAddresses = [];

  /** @param {string} entry @returns {boolean} false if another version of the page wrote it, and this one cannot read it */
  const restore = (entry) => {
    try {
      core.call('restoreLab', entry);
      return true;
    } catch {
      return false;
    }
  };
  /** In a frame a bare address means the default lab, so there the map leaves the address alone. */
  const currentLink = () => (isTopPage && core.call('onMap') ? '' : core.call('link'));
  const store = () => {
    if (!isTopPage) return;
    /** @type {object[]} */
    const labs = JSON.parse(core.call('storedLabs'));
    remember(
      'sessionStorage',
      SESSION_KEY,
      labs.map((lab) => JSON.stringify(lab)),
    );
    remember('sessionStorage', MAP_KEY, core.call('storedMap'));
    if (history.state) latestAddresses = [...new Set([location.href, ...latestAddresses])].slice(0, ADDRESSES_KEPT);
    const link = currentLink();
    const entry = [JSON.stringify(link ? historyState() : MAP_STATE), link, ...latestAddresses];
    remember('sessionStorage', ENTRY_KEY, entry.join('').length <= LONGEST_ENTRY ? entry : []);
  };
  /** The state of a history entry that this page writes: the link that its lab was opened with. */
  const historyState = () => ({ start: withinLimit(core.call('startLink')) });

  /** @param {boolean} remembered whether the core holds the labs as they were last seen */
  const open = (remembered) => {
    const { hash } = location;
    /** @type {string | undefined} */
    const start = history.state?.cut ? hash : history.state?.start;
    if (start) core.call('openLab', labOf(start).slice('#lab='.length));
    const resumed =
      start &&
      ((remembered && historyState().start === start) || restore(JSON.stringify({ scene: hash || start, start })));
    const onMap = isTopPage && !hash && !start && (!savedLink || history.state?.map);
    // A new visit starts the default lab afresh under the map, as a link to it would.
    if (!resumed && !history.state?.map && core.call('openLink', hash || savedLink))
      history.replaceState(historyState(), '');
    if (onMap) {
      core.call('openMap');
      history.replaceState(MAP_STATE, '');
    }
    written = onMap ? '' : core.call('link');
    surface.request();
  };

  const hasChanged = () => revision !== core.call('revision') && !core.call('dragging');
  const write = () => {
    waiting = false;
    if (!hasChanged()) return;
    revision = core.call('revision');
    const link = currentLink();
    if (link && link === written && (!history.state || historyState().start === history.state.start)) return;
    // Back returns to the previous lab. In a frame it would be the host's Back, so nothing is added there.
    const newEntry = isTopPage && labOf(link) !== labOf(written);
    written = link;
    store();
    history[newEntry ? 'pushState' : 'replaceState'](link ? historyState() : MAP_STATE, '', addressOf(link));
    waiting = true;
    setTimeout(write, INTERVAL_MS);
  };

  // A saved page always loads its own scene and guide, even if the address then opens another lab.
  if (savedLink) core.call('openLink', savedLink);
  // A reload restores every lab. A new visit in the same tab does too, unless it is to a saved page, but skips any lab
  // whose link hid parts of the page with `show`.
  const stored = (isTopPage ? storedLabs() : []).filter(
    (entry) => history.state || !(savedLink || entry.includes('&show=')),
  );
  // A new visit opens the map as the still picture has shown it.
  if (isTopPage && history.state) core.call('restoreMap', recall('sessionStorage', MAP_KEY));
  open(stored.filter(restore).length > 0);
  addEventListener('popstate', () => open(true));
  addEventListener('pagehide', store);
  // Writing a large scene takes as long as a frame, so it has a task of its own.
  surface.listeners.push(() => {
    if (waiting || !hasChanged()) return;
    waiting = true;
    setTimeout(write);
  });
}
