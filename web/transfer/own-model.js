// The dialog "Your own model", which also takes a model that is dropped on the page.
import { h } from 'preact';
import { Dialog } from '../dialog.js';
import { ownFilesOf } from '../models/own-files.js';
import { button, fileField, valueOf } from '../text-view/controls.js';

const NOTEBOOK_LINE = 'dikkat.show(model, tokenizer, "The cat sat on the")';

class OwnModelDialog {
  problem = '';
  isChecking = false;

  /** @param {Page} page @param {string} typed */
  constructor(page, typed) {
    this.page = page;
    this.typed = typed;
    this.dialog = new Dialog(page, 'own-model.title', () => this.content());
    this.dialog.open();
  }

  /** @param {BroughtModel} brought */
  async bring(brought) {
    if (this.isChecking) return;
    Object.assign(this, { isChecking: true, problem: '' });
    this.dialog.render();
    try {
      await this.page.runModelCommand(brought);
      this.dialog.close();
    } catch (error) {
      this.problem = /** @type {Error} */ (error).message;
    }
    this.isChecking = false;
    this.dialog.render();
  }

  content() {
    const { text } = this.dialog;
    /** @param {File[]} chosen */
    const take = (chosen) => chosen.length > 0 && this.bring({ command: 'bring', ...ownFilesOf(chosen) });
    const check = () => this.bring({ command: 'bring', typed: this.typed });
    const field = h('input', {
      type: 'text',
      value: this.typed,
      placeholder: 'distilbert/distilbert-base-uncased',
      spellcheck: false,
      autocapitalize: 'none',
      'data-path': 'own-name',
      onInput: (/** @type {Event} */ event) => (this.typed = valueOf(event)),
      onKeyDown: (/** @type {KeyboardEvent} */ event) => event.key === 'Enter' && !event.isComposing && check(),
    });
    return [
      h('p', null, text('own-model.about')),
      h('p', { class: 'problem', role: 'alert' }, this.problem),
      h('p', { class: this.isChecking && 'notice', role: 'status' }, this.isChecking && text('own-model.checking')),
      h('h3', null, text('own-model.from-folder')),
      h('p', null, text('own-model.drop')),
      h('div', { class: 'row' }, [
        fileField(text('own-model.folder'), take, { webkitdirectory: true, 'data-path': 'own-folder' }),
        fileField(text('own-model.files'), take, { multiple: true, 'data-path': 'own-files' }),
      ]),
      h('h3', null, text('own-model.from-hub')),
      h('div', { class: 'row copyable' }, [
        h('label', null, text('own-model.name'), field),
        button(text('own-model.check'), check, { path: 'own-check', usable: !this.isChecking }),
      ]),
      h('h3', null, text('own-model.from-notebook')),
      h('p', null, text('own-model.notebook')),
      h('p', null, h('code', null, NOTEBOOK_LINE)),
    ];
  }
}

/** Its texts come with the labs', which the front page may not have yet. @param {Page} page @param {string} [typed] */
export async function openOwnModel(page, typed = '') {
  await page.packs.require();
  return new OwnModelDialog(page, typed);
}

/** @param {Page} page @param {{ folder: string, files: OwnFiles }} own */
export async function bringFiles(page, own) {
  await (await openOwnModel(page)).bring({ command: 'bring', ...own });
}
