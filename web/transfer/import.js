// Tables, scenes and large files in: by the Import dialog, by dropping, and by pasting.
import { h } from 'preact';
import { Dialog } from '../dialog.js';
import { button, select, valueOf } from '../text-view/controls.js';

const PIECE_BYTES = 1 << 20;
/** One more than a scene may have, so that the core refuses a larger one. */
const SCENE_BYTES = (16 << 20) + 1;

export class Importing {
  text = '';
  problem = '';
  /** @type {number | undefined} */
  progress;
  cancelled = false;

  /** @param {Page} page @param {string} [target] the parameter to fill */
  constructor(page, target) {
    this.page = page;
    /** @type {{ chosen: string, targets: Choice[] }} */
    const { chosen, targets } = JSON.parse(page.core.call('imports', '{}'));
    this.targets = targets;
    this.asked = Boolean(target);
    this.target = target || (targets.find(({ value }) => value === chosen) ?? targets[0])?.value;
    this.dialog = new Dialog(page, 'import.title', () => this.content());
    this.dialog.onClose = () => (this.cancelled = true);
  }

  /** Runs a command on bytes that are copied into the core for it. @param {string} command @param {Blob} blob @param {object} [more] */
  async send(command, blob, more) {
    const bytes = new Uint8Array(await blob.arrayBuffer());
    const { core } = this.page;
    const address = core.module._malloc(bytes.length + 1);
    try {
      core.module.HEAPU8.set(bytes, address);
      return core.call(command, JSON.stringify({ address, size: bytes.length, ...more }));
    } finally {
      core.module._free(address);
    }
  }

  /** @param {File} file @param {string} target @param {string} [lab] */
  async read(file, target, lab) {
    const { core } = this.page;
    core.call('import-begin', JSON.stringify({ lab, target, file: file.name, bytes: file.size }));
    let keep = false;
    try {
      // Waiting for each piece lets the page breathe between them.
      for (let start = 0; start < file.size && !this.cancelled; start += PIECE_BYTES) {
        if (!(await this.send('import-feed', file.slice(start, start + PIECE_BYTES)))) break;
        if (file.size > PIECE_BYTES) this.show(start / file.size);
      }
      keep = !this.cancelled;
    } finally {
      core.call('import-end', JSON.stringify({ keep }));
    }
  }

  /** @param {File[]} files */
  async readAll(files) {
    const summaries = files.map(({ name, size }) => ({ file: name, bytes: size }));
    const destinations = JSON.parse(await this.send('destinations', files[0].slice(0, 4096), { files: summaries }));
    if (this.asked && destinations.length === 1) return this.read(files[0], this.target ?? '');
    for (const { file, scene, lab, target } of destinations) {
      if (scene) await this.send('open-scene', files[file].slice(0, SCENE_BYTES));
      else await this.read(files[file], target || (this.target ?? ''), lab);
    }
  }

  /** On a refusal the dialog shows it, and the scene is as it was. @param {File[]} files */
  async take(files) {
    if (files.length === 0 || this.progress !== undefined) return;
    this.problem = '';
    try {
      await this.readAll(files);
      this.dialog.close();
    } catch (error) {
      this.problem = /** @type {Error} */ (error).message;
      this.show(undefined);
    }
    this.page.surface.draw();
  }

  /** @param {string} text */
  takeText(text) {
    this.text = text;
    return this.take([new File([text], this.dialog.text('import.pasted'))]);
  }

  /** @param {number | undefined} progress */
  show(progress) {
    this.progress = progress;
    this.dialog.open();
  }

  content() {
    const { text } = this.dialog;
    /** @param {string} target */
    const choose = (target) => {
      Object.assign(this, { target, asked: true });
      this.dialog.render();
    };
    /** @param {Event} event */
    const pick = (event) => {
      const input = /** @type {HTMLInputElement} */ (event.currentTarget);
      this.take([...(input.files ?? [])]);
      input.value = '';
    };
    return [
      h('p', null, text('import.about')),
      this.target && select(text('import.into'), this.target, this.targets, choose, 'target'),
      h('div', { class: 'row copyable' }, [
        h('label', null, text('import.paste'), h('textarea', { rows: 7, value: this.text, onInput: (/** @type {Event} */ event) => (this.text = valueOf(event)) })),
        button(text('import.use'), () => this.takeText(this.text), { path: 'use' }),
      ]),
      h('label', null, text('action.choose-file'), h('input', { type: 'file', multiple: true, onChange: pick })),
      this.progress !== undefined && h('progress', { value: this.progress, 'aria-label': text('import.title') }),
      h('p', { class: 'problem', role: 'alert' }, this.problem),
    ];
  }
}

/** @param {Page} page */
export function attachDropAndPaste(page) {
  addEventListener('dragover', (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
  addEventListener('drop', (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    document.querySelector('dialog')?.close();
    // The matrix under the pointer is the one meant.
    page.core.module._dikkat_pointer_move(event.clientX, event.clientY, false);
    page.surface.draw();
    new Importing(page).take([...event.dataTransfer.files]);
  });
  addEventListener('paste', (event) => {
    const text = event.clipboardData?.getData('text/plain');
    if (text && document.activeElement === page.surface.canvas) new Importing(page).takeText(text);
  });
}
