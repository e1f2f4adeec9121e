// Keeps the scene in the address, and opens the scene of an address that was changed.

/** Safari throws past 100 changes of address in 30 seconds. */
const INTERVAL_MS = 350;
/** Firefox takes no longer an address. */
const LONGEST_LINK = 1_000_000;

/** @param {import('./core.js').Core} core @param {import('./surface.js').Surface} surface */
export function attachAddress(core, surface) {
  let revision = -1;
  let written = '';
  let waiting = false;

  const open = () => {
    core.call('open-link', location.hash);
    written = core.call('link');
    surface.request();
  };

  const write = () => {
    waiting = false;
    if (revision === core.module._dikkat_revision() || core.module._dikkat_dragging()) return;
    revision = core.module._dikkat_revision();
    const link = core.call('link');
    if (link === written) return;
    const [lab] = link.split('&');
    // Back returns to the previous lab. In a frame it would be the host's Back, so nothing is added there.
    const newEntry = lab !== written.split('&')[0] && window === top;
    written = link;
    const address = location.href.split('#')[0] + (link.length > LONGEST_LINK ? lab : link);
    history[newEntry ? 'pushState' : 'replaceState'](null, '', address);
    waiting = true;
    setTimeout(write, INTERVAL_MS);
  };

  open();
  addEventListener('hashchange', open);
  surface.listeners.push(() => waiting || write());
}
