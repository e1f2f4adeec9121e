// Loads panels.js and its part of the core when they are first needed, which on the front page may be never.
import { loadScript } from './scripts.js';

export class LazyPanels {
  /** The first thing that Tab or a screen reader meets. */
  #skip = Object.assign(document.createElement('button'), { className: 'skip' });
  /** @type {import('./panels.js').Panels | undefined} */
  loaded;
  /** Until the last thing that was asked of them has been done. @type {Promise<void> | undefined} */
  pending;

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    page.surface.canvas.before(this.#skip);
    this.#skip.addEventListener('click', () => this.use((panels) => panels.commands['text-view']()));
  }

  /** At once if they are there. If they cannot be had, the page says so. @param {(panels: import('./panels.js').Panels) => void} action */
  use(action) {
    const { core, surface } = this.page;
    if (window.DikkatPanels && core.isWhole) return action((this.loaded ??= new window.DikkatPanels(this.page)));
    const arrival =
      this.pending ??
      Promise.all([window.DikkatPanels ?? loadScript('dikkat-panels.js'), core.complete()]).catch((error) =>
        core.call('reportPackFailure', error.message),
      );
    const done = arrival.then(() => {
      if (this.pending === done) this.pending = undefined;
      if (window.DikkatPanels && core.isWhole) this.use(action);
      surface.request();
    });
    this.pending = done;
  }

  /** @param {boolean} wanted */
  showTextView(wanted) {
    this.#skip.textContent = this.page.core.call('text', 'action.text-view');
    if (!wanted && !this.loaded) return;
    this.use(({ textView }) => {
      textView.show(wanted);
      this.#skip.hidden = this.page.surface.hidden;
    });
  }
}
