// The HTML view: the same labs as labelled controls and real tables, for screen readers and browsers without WebGL.
import { h, render } from 'preact';
import { pageView } from './page.js';

export class TextView {
  #root = Object.assign(document.createElement('div'), { className: 'text-view' });
  #skip = Object.assign(document.createElement('button'), { className: 'skip' });
  #revision = -1;
  /** Without WebGL there is no other view. */
  forced = false;
  /** @type {CellAddress | undefined} */
  selected;
  /** The first row and column shown of each large table. @type {Record<string, number[]>} */
  corners = {};
  /** What was typed and refused, by field. @type {Map<string, { text: string, message: string }>} */
  problems = new Map();
  hintShown = false;

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    // The first thing that Tab or a screen reader meets.
    page.surface.canvas.before(this.#skip);
    this.#skip.addEventListener('click', () => this.switchTo('text'));
    page.surface.listeners.push(() => {
      if (page.surface.hidden && this.#revision !== page.core.module._dikkat_revision()) this.render();
    });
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
    if (shown) document.body.append(this.#root);
    else this.#root.remove();
    if (shown) this.render();
  }

  /** For the learner's own choice, which takes the focus along. @param {'text' | 'canvas'} name */
  switchTo(name) {
    this.act({ action: 'view', name: 'interface', text: name });
    (name === 'text' ? this.#root.querySelector('h1') : this.page.surface.canvas)?.focus();
  }

  /**
   * Runs one of web/native/actions.cpp's. A refusal is kept, with what was typed, beside `field`.
   * @param {{ action: string, text?: string, [more: string]: unknown }} request
   * @param {string} [field]
   */
  act(request, field) {
    try {
      this.page.core.call('act', JSON.stringify(request));
      if (field) this.problems.delete(field);
      else this.problems.clear();
    } catch (error) {
      this.problems.set(field ?? '', { text: request.text ?? '', message: /** @type {Error} */ (error).message });
    }
    this.#revision = -1;
    this.page.surface.draw();
  }

  render() {
    const { core } = this.page;
    this.#revision = core.module._dikkat_revision();
    const outline = JSON.parse(core.call('outline', JSON.stringify({ selected: this.selected, corners: this.corners })));
    render(h(pageView, { view: this, outline }), this.#root);
  }

  /** As window.dikkat.locate. @param {string[]} path */
  locate(path) {
    const found = this.#root.querySelector(`[data-path="${CSS.escape(path.join('.'))}"]`);
    if (!found) throw new Error(this.text('refusal.not-on-page').replace('{name}', () => path.join(', ')));
    found.scrollIntoView({ block: 'center', inline: 'nearest' });
    const { x, y, width, height } = found.getBoundingClientRect();
    return { x, y, width, height };
  }
}
