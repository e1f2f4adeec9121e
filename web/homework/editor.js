// The homework editor: a panel beside the lab, which stays in use while a step is written.
import { h, render } from 'preact';
import { onStorage, recall, remember } from '../storage.js';
import { button, fileField, select } from '../text-view/controls.js';
import {
  asDraft,
  draftsSetAside,
  emptyGuide,
  guideIn,
  newId,
  omit,
  sceneOf,
  setScene,
  storedGuide,
  storeGuide,
  storeSetAside,
  takeNumber,
} from './draft.js';
import { textField, tick } from './fields.js';
import { handOut, preview, saveOwnFile } from './handing-out.js';
import { pickFromLesson } from './lesson-picker.js';
import { markFiles } from './marks.js';
import { aloneIn, lacksRightChoice, Reviews } from './reviews.js';
import { stepForm } from './step-form.js';
import { MODES } from './students-copy.js';

const OPEN_KEY = 'dikkat.editing';
const MOST_STEPS = 100;

export class Editor {
  #root = Object.assign(document.createElement('aside'), { className: 'text-view homework' });
  #reviews;
  #language = '';
  /** The draft as it was before a part of it was thrown away. @type {string | undefined} */
  #before;
  /** The homework that was last opened, as it came. It can be opened again, so it need not be set aside. */
  #opened = '';
  guide = storedGuide() ?? emptyGuide();
  /** The stored draft, as this tab last saw it. */
  #stored = JSON.stringify(storedGuide());
  /** @type {DraftStep | undefined} */
  selected;
  picking = false;
  status = '';
  /** What the inspector calls each number that was clicked, by its lab and its name. @type {Map<string, string>} */
  labels = new Map();

  /** @param {Page} page @param {import('../text-view/text-view.js').TextView} textView */
  constructor(page, textView) {
    this.page = page;
    this.textView = textView;
    this.#reviews = new Reviews(
      page,
      () => this.guide,
      () => this.render(),
    );
    page.surface.listeners.push(() => {
      if (this.picking) this.#takePick();
      if (this.#language === document.documentElement.lang || !this.#root.isConnected) return;
      this.#reviews.forget();
      page.packs.require().then(() => this.render());
      this.#language = document.documentElement.lang;
    });
    onStorage(() => this.#takeStored());
  }

  /** Loads a draft that another tab has changed, so that the next edit here does not overwrite it. */
  #takeStored() {
    const guide = storedGuide();
    if (!guide || JSON.stringify(guide) === this.#stored) return;
    this.#stored = JSON.stringify(guide);
    this.guide = guide;
    this.render();
  }

  /** @param {string} key */
  text = (key) => this.page.core.call('text', key);

  /** @param {string} id */
  lab = (id) => this.page.core.call('describeLab', id);

  /** Makes a handler of a change to the draft. @param {(typed: string) => unknown} change */
  edit =
    (change) =>
    (typed = '') => {
      this.status = '';
      try {
        change(typed);
      } catch (error) {
        this.status = /** @type {Error} */ (error).message;
      }
      if (storeGuide(this.guide)) this.#stored = JSON.stringify(this.guide);
      else this.status ||= this.text('editor.not-stored');
      this.render();
    };

  /** @param {boolean} shown */
  show(shown) {
    remember('sessionStorage', OPEN_KEY, shown ? ['open'] : []);
    document.documentElement.classList.toggle('editing', shown);
    if (!shown) return this.#root.remove();
    document.body.append(this.#root);
    this.render();
  }

  /** @param {boolean} picking */
  pick(picking) {
    this.picking = picking;
    this.textView.selected = undefined;
    this.page.core.call('clearSelection');
    if (picking && this.selected && this.#sceneOnScreen().lab !== this.selected.lab) this.showScene(this.selected);
    this.page.surface.request();
    this.render();
  }

  /** @param {DraftStep} step */
  useScene(step) {
    this.undoably(() => {
      this.#pointAtSelection(setScene(step, this.#sceneOnScreen()));
      this.status = this.#leftOut() || this.text('editor.scene-taken');
    });
  }

  /** @param {DraftStep} step */
  keepSolution(step) {
    const task = omit({ ...step }, ['picture', 'solution']);
    this.edit(() => (step.solution = JSON.parse(this.page.core.call('solutionOnScreen', aloneIn(this.guide, task)))))();
  }

  /** Puts another homework in the draft's place. @param {DraftGuide} guide */
  replace(guide) {
    this.edit(() => {
      if (this.#changeDraft(asDraft(guide))) this.status = this.text('editor.replaced');
      this.#opened = JSON.stringify(this.guide);
    })();
  }

  /** @param {DraftGuide} next @returns {boolean} whether the draft was set aside for it */
  #changeDraft(next) {
    const own = JSON.stringify(this.guide);
    const { steps, homework } = this.guide;
    const isWork = own !== this.#opened && Boolean(steps.length || homework.title || homework.text);
    const others = draftsSetAside().filter((draft) => draft !== JSON.stringify(next));
    // A browser that stores no more leaves the draft only in this tab.
    if (storeSetAside(isWork ? [own, ...others] : others)) this.#before = undefined;
    else if (isWork) this.#before = own;
    this.guide = next;
    if (next.steps.length > 0) this.showScene(next.steps[0]);
    return isWork;
  }

  /** @param {string} draft @param {number} i */
  #setAsideButton = (draft, i) => {
    const guide = JSON.parse(draft);
    const title = guide.homework.title || guide.steps[0]?.title || this.text('homework.name');
    const bringBack = this.edit(() => {
      this.#changeDraft(guide);
      this.#opened = '';
    });
    return button(this.text('editor.set-aside').split('{title}').join(title), bringBack, {
      path: `editor.set-aside.${i + 1}`,
    });
  };

  /** The number that a question asks for keeps its ring. @param {DraftStep} step */
  #pointAtSelection(step) {
    const place = this.page.core.call('pickedPlace', this.textView.selected ?? null);
    if (place.length > 0 && step.answer === undefined) step.point = place;
  }

  #takePick() {
    const picked = this.page.core.call('pickedNumber', this.textView.selected ?? null);
    const step = this.selected;
    if (!picked || picked.lab !== step?.lab) return;
    this.picking = false;
    this.labels.set(step.lab + picked.reference, picked.label);
    const scene = this.#sceneOnScreen();
    const linkOf = (/** @type {{ lab: string, params: object }} */ { lab, params }) =>
      this.page.core.call('linkOf', JSON.stringify({ lab, params }));
    if (linkOf(scene) === linkOf(step)) return this.edit(() => takeNumber(step, picked))();
    // The number was picked in the scene on screen, which differs from the step's, so the step takes that scene too.
    this.undoably(() => {
      takeNumber(setScene(step, scene), picked);
      this.status = this.#leftOut() || this.text('editor.scene-taken-with-number');
    });
  }

  #sceneOnScreen() {
    const { lab, params } = JSON.parse(this.page.core.call('shownScene'));
    return { lab, params };
  }

  /** Says so if the scene needs a file, which no homework can hold. */
  #leftOut() {
    const { core } = this.page;
    return core
      .call('sharingCautions', JSON.stringify({ ...this.#sceneOnScreen(), view: { show: ['header'] } }))
      .join(' ');
  }

  /** @param {{ lab: string, params: object }} scene */
  showScene({ lab, params }) {
    const { core, surface } = this.page;
    const { lang, theme, interface: kind } = JSON.parse(core.call('scene')).view ?? {};
    core.call('load', JSON.stringify({ lab, params, view: { lang, theme, interface: kind } }));
    surface.request();
  }

  /** @param {() => unknown} change */
  undoably(change) {
    const before = JSON.stringify(this.guide);
    this.edit(() => {
      change();
      this.#before = before;
    })();
  }

  #addStep() {
    this.selected = { id: newId(), ...this.#sceneOnScreen(), title: '', text: '' };
    this.#pointAtSelection(this.selected);
    this.guide.steps.push(this.selected);
    this.picking = false;
    if (this.page.core.call('onMap')) this.showScene(this.selected);
    this.status = this.#leftOut();
  }

  /** @param {DraftStep[]} copied */
  #addCopies(copied) {
    const { steps } = this.guide;
    if (steps.length + copied.length > MOST_STEPS) throw new Error(this.text('editor.too-many'));
    steps.push(...copied.map((step) => ({ ...step, id: newId() })));
    this.showScene(copied[0]);
  }

  /** @param {File} file */
  async #open(file) {
    const text = await file.text();
    this.edit(() => {
      this.page.core.call('checkScene', text);
      const guide = guideIn(text);
      if (!guide || guide.homework.withheld)
        throw new Error(this.text(guide ? 'refusal.no-answers' : 'refusal.no-homework'));
      this.replace(guide);
    })();
  }

  /** Runs `use` if students could open the homework as it is. @param {() => void} use */
  #ifUsable(use) {
    return this.edit(() => {
      const unkeyed = this.guide.steps.findIndex(lacksRightChoice);
      if (unkeyed >= 0) throw new Error(`${unkeyed + 1}. ${this.text('editor.no-right')}`);
      this.page.core.call('checkScene', sceneOf(this.guide));
      use();
    });
  }

  /** @param {DraftStep} step @param {number} i */
  #stepItem(step, i) {
    const {
      text,
      edit,
      guide: { steps },
    } = this;
    const { cautions, notes } = this.#reviews.of(step);
    const isSelected = step.id === this.selected?.id;
    if (isSelected) this.selected = step;
    const choose = edit(() => {
      Object.assign(this, { selected: isSelected ? undefined : step, picking: false });
      if (!isSelected) this.showScene(step);
    });
    /** @param {string} sign @param {string} name @param {() => void} press @param {boolean} [usable] */
    const tool = (sign, name, press, usable = true) =>
      h(
        'button',
        {
          type: 'button',
          title: text(`editor.${name}`),
          'aria-label': text(`editor.${name}`),
          'data-path': `editor.${name}.${i + 1}`,
          disabled: !usable,
          onClick: () => press(),
        },
        sign,
      );
    /** @param {number} by */
    const move = (by) => edit(() => steps.splice(i + by, 0, ...steps.splice(i, 1)));
    return h('li', { key: step.id, class: isSelected && 'selected' }, [
      h('div', { class: 'step-head' }, [
        h(
          'button',
          { type: 'button', 'aria-expanded': isSelected, 'data-path': `editor.step.${i + 1}`, onClick: () => choose() },
          `${i + 1}. ${step.title ?? ''} `,
          h('small', null, this.lab(step.lab).name),
        ),
        tool('↑', 'up', move(-1), i > 0),
        tool('↓', 'down', move(1), i + 1 < steps.length),
        tool('×', 'delete', () => this.undoably(() => steps.splice(i, 1))),
      ]),
      isSelected && stepForm(this, step),
      h(
        'div',
        { class: 'cautions', 'data-path': `editor.cautions.${i + 1}`, 'aria-live': 'polite' },
        cautions.map((caution) => h('p', { class: 'problem' }, caution)),
      ),
      h(
        'div',
        { 'data-path': `editor.notes.${i + 1}` },
        notes.map((note) => h('p', null, h('small', null, note))),
      ),
    ]);
  }

  #actions() {
    const { text, guide, page } = this;
    const usable = guide.steps.length > 0;
    const cautions = () =>
      guide.steps.flatMap((step, i) => this.#reviews.of(step).cautions.map((caution) => `${i + 1}. ${caution}`));
    const undo = this.edit(() => ([this.guide, this.#before] = [JSON.parse(this.#before ?? ''), undefined]));
    return [
      h('div', { class: 'row' }, [
        button(
          text('editor.preview'),
          this.#ifUsable(() => preview(page, guide)),
          { path: 'editor.preview', usable },
        ),
        button(
          text('editor.hand-out'),
          this.#ifUsable(() => handOut(page, guide, cautions())),
          { path: 'editor.hand-out', usable },
        ),
        button(
          text('editor.save'),
          this.#ifUsable(() => saveOwnFile(guide)),
          { path: 'editor.save', usable },
        ),
        button(
          text('editor.new'),
          this.edit(() => this.#changeDraft(emptyGuide())),
          {
            path: 'editor.new',
            usable,
          },
        ),
        this.#before && button(text('editor.bring-back'), undo, { path: 'editor.bring-back' }),
        draftsSetAside().map(this.#setAsideButton),
      ]),
      fileField(text('editor.open'), ([file]) => file && this.#open(file), { 'data-path': 'editor.open' }),
      fileField(text('editor.mark'), (files) => markFiles(page, files, guide), {
        'data-path': 'editor.mark',
        multiple: true,
      }),
    ];
  }

  #settings() {
    const { text, edit } = this;
    const { homework } = this.guide;
    const mode = homework.mode ?? MODES[0];
    const modes = MODES.map((value) => ({ value, label: text(`editor.mode.${value}`) }));
    /** @param {'personal' | 'once'} name */
    const option = (name) =>
      tick(
        text(`editor.${name}`),
        `editor.${name}`,
        homework[name],
        edit(() => (homework[name] = !homework[name])),
      );
    return [
      select(
        text('editor.mode.label'),
        mode,
        modes,
        edit((chosen) => (homework.mode = chosen)),
        'editor.mode',
      ),
      mode === 'withheld' && h('p', null, h('small', null, text('editor.withheld'))),
      mode !== 'lesson' && option('personal'),
      mode === 'told' && option('once'),
    ];
  }

  render() {
    const {
      text,
      edit,
      guide: { homework, steps },
    } = this;
    this.#language = document.documentElement.lang;
    this.#root.setAttribute('aria-label', text('homework.name'));
    render(
      [
        h(
          'div',
          { class: 'row spread' },
          h('h2', null, text('homework.name')),
          button(text('action.close'), () => this.show(false), { path: 'editor.close' }),
        ),
        textField(
          text('editor.title'),
          'editor.title',
          homework.title,
          edit((typed) => (homework.title = typed)),
        ),
        textField(
          text('editor.introduction'),
          'editor.text',
          homework.text,
          edit((typed) => (homework.text = typed)),
          2,
        ),
        this.#settings(),
        h(
          'ol',
          null,
          steps.map((step, i) => this.#stepItem(step, i)),
        ),
        h('div', { class: 'row' }, [
          button(
            text('editor.add'),
            edit(() => this.#addStep()),
            { path: 'editor.add', usable: steps.length < MOST_STEPS },
          ),
          button(
            text('editor.copy'),
            () => pickFromLesson(this.page, (copied) => this.undoably(() => this.#addCopies(copied))),
            { path: 'editor.copy' },
          ),
          steps.length === 0 &&
            button(text('editor.ready'), () => this.page.runCommand('teachers'), { path: 'editor.ready' }),
        ]),
        h('p', null, h('small', null, text('editor.how'))),
        this.#actions(),
        h('p', { role: 'status', class: 'status-line', 'data-path': 'editor.status' }, this.status),
      ],
      this.#root,
    );
    this.#reviews.run();
  }
}

/** @type {Editor | undefined} */
let editor;

/** Nothing if its texts cannot be had. @param {Page} page @param {Editor['textView']} textView */
export async function openEditor(page, textView) {
  if (!(await page.packs.require())) return void page.surface.request();
  (editor ??= new Editor(page, textView)).show(true);
  return editor;
}

/** After a reload. @param {Page} page @param {Editor['textView']} textView */
export async function resumeEditor(page, textView) {
  if (window === top && recall('sessionStorage', OPEN_KEY).length > 0) await openEditor(page, textView);
}
