// Imports tables, scenes and large files: by the Import dialog, by dropping, and by pasting.
import { h } from 'preact';
import { Dialog } from '../dialog.js';
import { holdsHandIn, markFiles } from '../homework/marks.js';
import { filesIn, isModel, ownFilesOf } from '../models/own-files.js';
import { button, fileField, select, valueOf } from '../text-view/controls.js';
import { importFile, routesOf } from './import-files.js';
import { bringFiles, openOwnModel } from './own-model.js';
import { hideReport, showReport } from './report.js';

/** The reader's guesses that the learner can override, with their choices. Messages: import.<name>.label and .<choice>. */
const OPTIONS = {
  header: ['yes', 'no'],
  total: ['yes', 'no'],
  decimal: ['point', 'comma'],
  encoding: ['windows-1254', 'gb18030', 'big5', 'windows-1252', 'windows-1251', 'utf-16le'],
};

const HUB_ADDRESS = /^\s*(https?:\/\/)?(www\.)?(huggingface|hf)\.co\/\S+\s*$/;

export class Importing {
  text = '';
  problem = '';
  report = '';
  /** @type {number | undefined} */
  progress;
  reading = false;
  cancelled = false;
  /** @type {ImportRequest['options']} */
  options = {};
  /** The last files given, to be read again when a choice changes. @type {File[]} */
  files = [];
  pasted = false;
  /** Where they may go. @type {ImportRoute[]} */
  routes = [];
  /** Whether they were imported. */
  imported = false;

  /** @param {Page} page @param {string} [target] the parameter to fill; without one, the content decides */
  constructor(page, target = '') {
    this.page = page;
    this.target = target;
    this.offer = page.core.call('importOffer');
    this.dialog = new Dialog(page, 'import.title', () => this.content());
    this.dialog.onClose = () => (this.cancelled = this.reading);
    hideReport();
  }

  /** @param {File[]} files @param {boolean} [pasted] */
  async take(files, pasted = false) {
    if (files.length === 0 || this.reading) return;
    if (files.length > 1 && isModel(ownFilesOf(files).files)) {
      this.dialog.close();
      return bringFiles(this.page, ownFilesOf(files));
    }
    if (!pasted && (await holdsHandIn(files))) {
      this.dialog.close();
      return markFiles(this.page, files);
    }
    Object.assign(this, { files, pasted, routes: [], imported: false });
    await this.read();
    if (this.imported) this.finish();
  }

  /** @param {FileSystemDirectoryEntry} folder */
  async takeFolder(folder) {
    const files = await filesIn(folder);
    const all = Object.values(files);
    if (!isModel(files) && all.length > 0 && (await holdsHandIn(all))) return markFiles(this.page, all);
    return bringFiles(this.page, { folder: folder.name, files });
  }

  /** @param {string} text */
  takeText(text) {
    if (HUB_ADDRESS.test(text)) {
      this.dialog.close();
      return openOwnModel(this.page, text.trim());
    }
    this.text = text;
    return this.take([new File([text], this.dialog.text('import.pasted'))], true);
  }

  finish() {
    this.dialog.close();
    const change = () => {
      hideReport();
      this.dialog.open();
    };
    if (this.report) showReport(this.dialog.text, this.report, change);
  }

  /** Reads the files, once it is known where they go. On a refusal the dialog shows it, and the scene is without them. */
  async read() {
    const { page, files, target } = this;
    if (files.length === 0 || this.reading) return;
    const replacesLast = this.imported;
    Object.assign(this, { problem: '', report: '', imported: false, cancelled: false, reading: true });
    try {
      if (this.routes.length === 0) {
        const asked = { label: '', steps: [{ file: 0, lab: '', parameter: target }] };
        this.routes =
          target && files.length === 1 ? [asked] : await routesOf(page.core, files, this.offer.startSize, this.pasted);
      }
      if (this.routes.length === 1) await this.follow(this.routes[0].steps, replacesLast);
    } catch (error) {
      this.problem = /** @type {Error} */ (error).message;
    }
    Object.assign(this, { reading: false, progress: undefined });
    if (!this.cancelled && (!this.imported || this.dialog.isOpen)) this.dialog.open();
    page.surface.draw();
  }

  /** @param {ImportStep[]} steps @param {boolean} replacesLast */
  async follow(steps, replacesLast) {
    /** @param {number} [progress] */
    const onProgress = (progress) => {
      this.progress = progress ?? this.progress;
      if (progress !== undefined && !this.cancelled) this.dialog.open();
      return !this.cancelled;
    };
    const options = this.pasted ? { ...this.options, encoding: '' } : this.options;
    const reports = [];
    for (const step of steps) {
      const file = this.files[step.file];
      const taken = await importFile(this.page.core, file, step, {
        options,
        replacesLast: replacesLast && step === steps[0],
        atSelection: this.atSelection,
        onProgress,
      });
      if (taken) reports.push(this.dialog.filled('import.report', { file: file.name, taken }));
    }
    this.report = reports.join(' ');
    this.imported = !this.cancelled;
  }

  get atSelection() {
    return this.pasted && !this.target && this.options.place !== 'whole';
  }

  /** A choice applies at once to what was last given. @param {string} name @param {string} value */
  override(name, value) {
    this.options[name] = value;
    this.dialog.render();
    this.read();
  }

  optionsPart() {
    const { text } = this.dialog;
    const automatic = { value: '', label: text('import.automatic') };
    /** @param {string} name @param {Choice} usual @param {string[]} others */
    const option = (name, usual, others) => {
      const choices = [usual, ...others.map((value) => ({ value, label: text(`import.${name}.${value}`) }))];
      return select(
        text(`import.${name}.label`),
        this.options[name] ?? '',
        choices,
        (value) => this.override(name, value),
        name,
      );
    };
    const words = {
      type: 'number',
      min: 0,
      placeholder: automatic.label,
      value: this.options.words,
      'data-path': 'words',
    };
    return h(
      'fieldset',
      null,
      h('legend', null, text('import.how')),
      h('div', { class: 'read-options' }, [
        option('header', automatic, OPTIONS.header),
        option('total', automatic, OPTIONS.total),
        h(
          'label',
          null,
          text('import.words.label'),
          h('input', { ...words, onChange: (/** @type {Event} */ event) => this.override('words', valueOf(event)) }),
        ),
        option('decimal', automatic, OPTIONS.decimal),
        !this.pasted && option('encoding', { value: '', label: 'UTF-8' }, OPTIONS.encoding),
        this.pasted && !this.target && option('place', { value: '', label: text('import.place.selection') }, ['whole']),
      ]),
    );
  }

  questionPart() {
    /** @param {ImportRoute} route */
    const choose = async (route) => {
      this.routes = [route];
      await this.read();
      if (this.imported) this.finish();
    };
    const choices = this.routes.map((route) =>
      button(route.label, () => choose(route), { path: `route.${route.steps[0].parameter}` }),
    );
    return h(
      'div',
      { class: 'notice', role: 'alert' },
      h('p', null, this.dialog.text('import.which')),
      h('div', { class: 'row' }, choices),
    );
  }

  content() {
    const { text } = this.dialog;
    /** @param {string} target */
    const aim = (target) => {
      Object.assign(this, { target, routes: [] });
      this.dialog.render();
      this.read();
    };
    const targets = [{ value: '', label: text('import.by-content') }, ...this.offer.targets];
    /** @type {(label: string, more: object) => import('preact').VNode<any>} */
    const picture = (label, more) =>
      fileField(text(label), (files) => this.take(files), { accept: 'image/*', ...more });
    const forPicture = this.offer.takesPicture && this.target;
    const outcome = [
      h('p', null, text(forPicture ? 'import.about-picture' : 'import.about')),
      h('p', { class: 'problem', role: 'alert' }, this.problem),
      h('p', { class: this.report && 'notice', role: 'status' }, this.report),
      this.routes.length > 1 && this.questionPart(),
      this.progress !== undefined && h('progress', { value: this.progress, 'aria-label': text('import.title') }),
    ];
    const camera = matchMedia('(pointer: coarse)').matches && picture('import.camera', { capture: 'environment' });
    if (forPicture) return [...outcome, picture('import.picture', {}), camera];
    return [
      ...outcome,
      targets.length > 1 && select(text('import.into'), this.target, targets, aim, 'target'),
      h('div', { class: 'row copyable' }, [
        h(
          'label',
          null,
          text('import.paste'),
          h('textarea', {
            rows: 5,
            value: this.text,
            onInput: (/** @type {Event} */ event) => (this.text = valueOf(event)),
          }),
        ),
        button(text('import.use'), () => this.takeText(this.text), { path: 'use' }),
      ]),
      fileField(text('action.choose-file'), (files) => this.take(files), { multiple: true }),
      this.optionsPart(),
    ];
  }
}
