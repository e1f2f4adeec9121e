// A modal dialog over the page.
import { h, render } from 'preact';
import { copyField, copyMade } from './download.js';
import { button } from './text-view/controls.js';

export class Dialog {
  #element = Object.assign(document.createElement('dialog'), { className: 'text-view' });
  #status = '';
  onClose = () => {};

  /** @param {Page} page @param {string} title a message key @param {() => import('preact').ComponentChildren} content */
  constructor(page, title, content) {
    /** @param {string} key */
    this.text = (key) => page.core.call('text', key);
    /** @param {string} key @param {Record<string, string>} facts */
    this.filled = (key, facts) => this.text(key).replace(/{(\w+)}/g, (_, name) => facts[name]);
    this.title = this.text(title);
    this.#element.setAttribute('aria-label', this.title);
    this.content = content;
    this.#element.addEventListener('close', () => {
      this.#element.remove();
      this.onClose();
    });
  }

  /** Or draws it again, if it is open. */
  open() {
    this.render();
    if (this.#element.open) return;
    document.body.append(this.#element);
    this.#element.showModal();
  }

  get isOpen() {
    return this.#element.open;
  }

  close() {
    this.#element.close();
  }

  render() {
    const close = button(this.text('action.close'), () => this.close(), { path: 'close' });
    const status = h('p', { role: 'status', class: 'status-line' }, this.#status);
    render(
      [h('div', { class: 'row spread' }, h('h2', null, this.title), close), this.content(), status],
      this.#element,
    );
  }

  /** Runs `work`, and shows the message whose key it returns, or why it failed. @param {() => unknown} work */
  async attempt(work) {
    try {
      const key = await work();
      this.#status = typeof key === 'string' ? this.text(key) : '';
    } catch (error) {
      this.#status = this.filled('share.failed', { detail: /** @type {Error} */ (error).message });
    }
    this.render();
  }

  /**
   * A text with a Copy button.
   * @param {string} id @param {string} label @param {string} value @param {number} rows
   * @param {() => Promise<string>} [whole] makes what is copied, where `value` is only its start
   */
  copyable(id, label, value, rows, whole) {
    const copy = () =>
      this.attempt(() =>
        whole ? copyMade(whole) : copyField(/** @type {HTMLTextAreaElement} */ (document.getElementById(id))),
      );
    return h(
      'div',
      { class: 'row copyable' },
      h('label', null, label, h('textarea', { id, value, rows, readOnly: true, wrap: rows > 3 ? 'off' : 'soft' })),
      button(this.text('share.copy'), copy, { path: `copy.${id}` }),
    );
  }
}
