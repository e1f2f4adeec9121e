// The HTML view: the same labs as labelled controls and real tables, for screen readers and browsers without WebGL.
import { h, render } from 'preact';
import { pageView } from './page.js';
import { Problems } from './problems.js';

/** The actions that put another scene in place of this one. */
const AFRESH = ['undo', 'redo', 'reset', 'example', 'another-sentence'];

export class TextView {
  #root = Object.assign(document.createElement('div'), { className: 'text-view' });
  #skip = Object.assign(document.createElement('button'), { className: 'skip' });
  #revision = -1;
  #percent = -1;
  /** Numbers each drag of a slider, from far above the canvas's own gestures. */
  #drags = 2 ** 30;
  /** @type {{ gesture: number, sceneBefore?: string } | undefined} */
  #drag;
  /** Without WebGL there is no other view. */
  forced = false;
  /** @type {CellAddress | undefined} */
  selected;
  /** The first row and column shown of each large table. @type {Record<string, number[]>} */
  corners = {};
  problems = new Problems();
  /** Of the last action, if it came from no field. */
  refusal = '';
  /** The hint and the definitions that are open. @type {Set<string>} */
  opened = new Set();

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    // The first thing that Tab or a screen reader meets.
    page.surface.canvas.before(this.#skip);
    this.#skip.addEventListener('click', () => this.switchTo('text'));
    page.surface.listeners.push(() => {
      const { module } = page.core;
      if (
        page.surface.hidden &&
        (this.#revision !== module._dikkat_revision() || this.#percent !== module._dikkat_percent_done())
      )
        this.render();
    });
    addEventListener('keydown', (event) => this.#takeShortcut(event));
    addEventListener('pointerup', () => this.#endDrag(false));
    addEventListener('pointercancel', () => this.#endDrag(true));
  }

  /** @param {string} key */
  text = (key) => this.page.core.call('text', key);

  /** @param {boolean} wanted */
  show(wanted) {
    const { surface } = this.page;
    const shown = wanted || this.forced;
    this.#skip.textContent = this.text('action.text-view');
    if (shown === surface.hidden) return;
    this.#skip.hidden = shown;
    surface.setHidden(shown);
    document.documentElement.classList.toggle('showing-text', shown);
    if (shown) document.body.append(this.#root);
    else this.#root.remove();
    if (shown) this.render();
  }

  /** For the learner's own choice, which takes the focus along. @param {'text' | 'canvas'} name */
  switchTo(name) {
    this.act({ action: 'view', name: 'interface', text: name });
    (name === 'text' ? this.#root.querySelector('h1') : this.page.surface.canvas)?.focus();
  }

  /** Goes between the map and a lab, and takes the focus to the new page's top. @param {{ action: string, name?: string }} request */
  enter(request) {
    this.selected = undefined;
    this.act(request);
    this.#root.querySelector('h1')?.focus();
  }

  /**
   * Runs one of web/native/actions.cpp's. A refusal is kept, with what was typed, beside `field`.
   * @param {{ action: string, text?: string, gesture?: number, [more: string]: unknown }} request
   * @param {string} [field]
   */
  act(request, field) {
    const { core, surface } = this.page;
    this.refusal = '';
    try {
      core.call('act', JSON.stringify(request));
      if (field) this.problems.forget(field);
      if (AFRESH.includes(request.action)) this.problems.forgetAll();
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      if (field) this.problems.add(field, request.text ?? '', message);
      else this.refusal = message;
    }
    this.#revision = -1;
    surface.draw();
  }

  /** Until the pointer is let go, all that `slide` does is one undo step. */
  beginDrag() {
    this.#drag = { gesture: ++this.#drags };
  }

  /** @param {string} name @param {string} text @param {string} field */
  slide(name, text, field) {
    // A browser moves the slider before it moves the focus, which would put what was typed in the middle of the drag.
    /** @type {HTMLElement | null} */ (this.#root.querySelector('[data-typing]'))?.blur();
    if (this.#drag) this.#drag.sceneBefore ??= this.page.core.call('scene');
    this.act({ action: 'set', name, text, gesture: this.#drag?.gesture }, field);
  }

  /** @param {boolean} scrolling whether the browser has taken the touch to scroll with */
  #endDrag(scrolling) {
    const drag = this.#drag;
    this.#drag = undefined;
    if (!drag?.sceneBefore) return;
    this.act({ action: scrolling && drag.sceneBefore !== this.page.core.call('scene') ? 'undo' : 'end-gesture' });
  }

  /** The browser's own undo knows only typing, so it is left only what has not been entered yet. @param {KeyboardEvent} event */
  #takeShortcut(event) {
    const key = event.key?.toLowerCase();
    const target = /** @type {HTMLElement} */ (event.target);
    if (
      !this.page.surface.hidden ||
      this.page.core.call('on-map') ||
      !(event.ctrlKey || event.metaKey) ||
      event.altKey ||
      (key !== 'z' && key !== 'y')
    )
      return;
    if (target.dataset.typing || target.closest('dialog, .homework')) return;
    event.preventDefault();
    this.act({ action: key === 'z' && !event.shiftKey ? 'undo' : 'redo' });
  }

  render() {
    const { core } = this.page;
    this.#revision = core.module._dikkat_revision();
    this.#percent = core.module._dikkat_percent_done();
    /** @type {Outline} */
    const outline = JSON.parse(
      core.call('outline', JSON.stringify({ selected: this.selected, corners: this.corners })),
    );
    this.problems.begin(outline.map ? 'map' : outline.lab);
    render(h(pageView, { view: this, outline }), this.#root);
    if (!outline.busy) this.problems.dropUndrawn();
  }

  /** @param {string[]} path */
  #element(path) {
    /** @type {string[][]} */
    const meanings = JSON.parse(this.page.core.call('meanings', JSON.stringify(path)));
    this.page.surface.draw();
    return meanings
      .map((meant) => this.#root.querySelector(`[data-path="${CSS.escape(meant.join('.'))}"]`))
      .find(Boolean);
  }

  /** As window.dikkat.visible. @param {string[]} path */
  visible(path) {
    const found = this.#element(path);
    if (!found) return null;
    const { x, y, width, height } = found.getBoundingClientRect();
    const fits = x >= 0 && y >= 0 && x + width <= innerWidth && y + height <= innerHeight;
    return fits && found.contains(document.elementFromPoint(x + width / 2, y + height / 2))
      ? { x, y, width, height }
      : null;
  }

  /** As window.dikkat.locate. @param {string[]} path */
  locate(path) {
    const search = () => this.#element(path);
    // A name that the map lacks may be one of the lab under it.
    if (!search() && path[0] !== 'map' && this.page.core.call('on-map')) {
      this.act({ action: 'close-map' });
      if (!search()) this.act({ action: 'open-map' });
    }
    const found = search();
    if (!found) throw new Error(this.text('refusal.not-on-page').replace('{name}', () => path.join(', ')));
    found.scrollIntoView({ block: 'center', inline: 'nearest' });
    const { x, y, width, height } = found.getBoundingClientRect();
    return { x, y, width, height };
  }
}
