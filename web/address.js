// Keeps the scene in the address, and opens the scene of an address that was changed.
//
// The address lags behind the scene, and holds one lab. So an entry that this page wrote only says which lab to show,
// and the labs themselves come from memory or, after a reload, from the tab's storage. The map's entry has a bare address.
import { recall, remember } from './storage.js';

/** Safari throws past 100 changes of address in 30 seconds. */
const INTERVAL_MS = 350;
/** Firefox takes no longer an address. A larger scene survives a reload in the tab's storage. */
const LONGEST_ADDRESS = 1_000_000;
const SESSION_KEY = 'dikkat.session';
/** Release 1.0.0 kept a link for each lab here. */
const LINKS_KEY = 'dikkat.labs';
const ENTRY_KEY = 'dikkat.entry';
/** The labs need the tab's storage more. */
const LONGEST_ENTRY = 200_000;
const ADDRESSES_KEPT = 3;
const MAP_MARK = { map: true };

/** @param {string} link */
const labOf = (link) => link.split('&')[0];
/** @param {string} link */
const fitted = (link) => (link.length <= LONGEST_ADDRESS ? link : labOf(link));
/** @param {string} link */
const addressOf = (link) => location.href.split('#')[0] + fitted(link);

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

/** @param {Page} page @param {string | undefined} savedScene the JSON that a saved page opens on */
export function attachAddress({ core, surface }, savedScene) {
  const alone = window === top;
  const savedLink = savedScene ? core.call('link', savedScene) : '';
  let revision = -1;
  let written = '';
  let waiting = false;
  /** A reload that is under way began at one of these. @type {string[]} */
  let latestAddresses = [];

  /** @param {string} entry @returns {boolean} false if another version of the page wrote it, and this one cannot read it */
  const restore = (entry) => {
    try {
      core.call('restore', entry);
      return true;
    } catch {
      return false;
    }
  };
  /** In a frame a bare address means the default lab, so there the map leaves the address alone. */
  const currentLink = () => (alone && core.call('on-map') ? '' : core.call('link'));
  const store = () => {
    if (!alone) return;
    /** @type {object[]} */
    const labs = JSON.parse(core.call('session'));
    remember(
      'sessionStorage',
      SESSION_KEY,
      labs.map((lab) => JSON.stringify(lab)),
    );
    if (history.state) latestAddresses = [...new Set([location.href, ...latestAddresses])].slice(0, ADDRESSES_KEPT);
    const link = currentLink();
    const entry = [JSON.stringify(link ? mark() : MAP_MARK), link, ...latestAddresses];
    remember('sessionStorage', ENTRY_KEY, entry.join('').length <= LONGEST_ENTRY ? entry : []);
  };
  /** What marks an entry as this page's: the link that its lab was opened with. */
  const mark = () => ({ start: fitted(core.call('start')) });

  /** @param {boolean} remembered whether the core holds the labs as they were last seen */
  const open = (remembered) => {
    const { hash } = location;
    /** @type {string | undefined} */
    const start = history.state?.cut ? hash : history.state?.start;
    if (start) core.call('open-lab', labOf(start).slice('#lab='.length));
    const resumed =
      start && ((remembered && mark().start === start) || restore(JSON.stringify({ scene: hash || start, start })));
    const onMap = alone && !hash && !start && (!savedLink || history.state?.map);
    // A new visit starts the default lab afresh under the map, as a link to it would.
    if (!resumed && !history.state?.map && core.call('open-link', hash || savedLink) !== 'refused')
      history.replaceState(mark(), '');
    if (onMap) {
      core.call('open-map');
      history.replaceState(MAP_MARK, '');
    }
    written = onMap ? '' : core.call('link');
    surface.request();
  };

  const due = () => revision !== core.module._dikkat_revision() && !core.module._dikkat_dragging();
  const write = () => {
    waiting = false;
    if (!due()) return;
    revision = core.module._dikkat_revision();
    const link = currentLink();
    if (link && link === written && (!history.state || mark().start === history.state.start)) return;
    // Back returns to the previous lab. In a frame it would be the host's Back, so nothing is added there.
    const newEntry = alone && labOf(link) !== labOf(written);
    written = link;
    store();
    history[newEntry ? 'pushState' : 'replaceState'](link ? mark() : MAP_MARK, '', addressOf(link));
    waiting = true;
    setTimeout(write, INTERVAL_MS);
  };

  // A saved page's own lab has its scene and its guide, whichever lab the address names.
  if (savedLink) core.call('open-link', savedLink);
  // A new visit takes over the tab's edits, but not into a saved page, and not a lab that an embed's link cut down.
  const stored = (alone ? storedLabs() : []).filter(
    (entry) => history.state || !(savedLink || entry.includes('&show=')),
  );
  open(stored.filter(restore).length > 0);
  addEventListener('popstate', () => open(true));
  addEventListener('pagehide', store);
  // Writing a large scene takes as long as a frame, so it has a task of its own.
  surface.listeners.push(() => {
    if (waiting || !due()) return;
    waiting = true;
    setTimeout(write);
  });
}
