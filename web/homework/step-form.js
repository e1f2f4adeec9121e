// The form of one step.
import { h } from 'preact';
import { button, fileField, select, valueOf } from '../text-view/controls.js';
import { styled } from '../text-view/guide.js';
import { kindOf, setKind } from './draft.js';
import { textField, tick } from './fields.js';
import { addressOfPicture, MOST_CHARACTERS_IN_ALL } from './step-picture.js';

/** @typedef {import('./editor.js').Editor} Editor */

const KINDS = ['none', 'check', 'choice', 'number', 'text'];
const COMPARISONS = { '>': '>', '>=': '≥', '<': '<', '<=': '≤', '~': '≈', '==': '=', '!=': '≠' };
const MOST_CHOICES = 8;
const MOST_POINTS = 1000;

/** @param {Editor} editor */
function pickButton(editor) {
  const { text, picking } = editor;
  return h(
    'p',
    { class: picking && 'notice' },
    picking && `${text('editor.picking')} `,
    button(text(picking ? 'editor.cancel' : 'editor.pick'), () => editor.pick(!picking), { path: 'editor.pick' }),
  );
}

/** @param {Editor} editor @param {DraftStep} step @param {string[]} checks */
function conditions(editor, step, checks) {
  const { text, edit } = editor;
  const rows = checks.map((check, i) => {
    const [name, sign, ...rest] = check.split(' ');
    const signs = Object.entries(COMPARISONS).map(([value, label]) => ({ value, label }));
    return h('div', { class: 'condition' }, [
      h('small', null, editor.labels.get(step.lab + name) ?? name),
      select(
        text('editor.must-be'),
        sign,
        signs,
        edit((chosen) => (checks[i] = [name, chosen, ...rest].join(' '))),
        `editor.sign.${i}`,
      ),
      textField(
        text('editor.number'),
        `editor.limit.${i}`,
        rest.join(' '),
        edit((typed) => (checks[i] = [name, sign, typed].join(' '))),
      ),
      button(
        text('editor.remove'),
        edit(() => checks.splice(i, 1)),
        { path: `editor.remove-check.${i}` },
      ),
    ]);
  });
  const all = editor.lab(step.lab).parameters;
  const free = step.free ?? all.map(({ value }) => value);
  /** @param {string} name */
  const flip = (name) =>
    edit(() => (step.free = free.includes(name) ? free.filter((other) => other !== name) : [...free, name]));
  const ticks = all.map(({ value, label }) => tick(label, `editor.free.${value}`, free.includes(value), flip(value)));
  return [
    rows,
    pickButton(editor),
    h('details', null, h('summary', { 'data-path': 'editor.free' }, text('editor.free')), ticks),
    h('div', { class: 'row' }, [
      button(text('editor.solve'), () => editor.keepSolution(step), {
        path: 'editor.solve',
        usable: checks.length > 0,
      }),
      step.solution &&
        button(
          text('editor.show-solution'),
          edit(() => editor.showScene({ lab: step.lab, params: { ...step.params, ...step.solution } })),
          { path: 'editor.show-solution' },
        ),
    ]),
  ];
}

/** @param {Editor} editor @param {DraftStep} step @param {string[]} choices */
function choiceFields({ text, edit }, step, choices) {
  const because = (step.because ??= []);
  /** @param {number} i */
  const remove = (i) => {
    for (const list of [choices, because]) list.splice(i, 1);
    if (step.right === i + 1) delete step.right;
    else if (step.right && step.right > i) step.right--;
  };
  const rows = choices.map((choice, i) =>
    h('fieldset', { class: 'choice' }, [
      textField(
        `${text('editor.choice')} ${String.fromCharCode(65 + i)}`,
        `editor.choice.${i + 1}`,
        choice,
        edit((typed) => (choices[i] = typed)),
      ),
      textField(
        text('editor.because'),
        `editor.because.${i + 1}`,
        because[i],
        edit((typed) => (step.because = choices.map((_, other) => (other === i ? typed : (because[other] ?? ''))))),
      ),
      h('div', { class: 'row spread' }, [
        tick(
          text('editor.right'),
          `editor.right.${i + 1}`,
          step.right === i + 1,
          edit(() => (step.right = i + 1)),
          'right',
        ),
        choices.length > 2 &&
          button(
            text('editor.remove'),
            edit(() => remove(i)),
            { path: `editor.remove-choice.${i + 1}` },
          ),
      ]),
    ]),
  );
  return [
    rows,
    h(
      'p',
      null,
      button(
        text('editor.add-choice'),
        edit(() => choices.push('')),
        { path: 'editor.add-choice', usable: choices.length < MOST_CHOICES },
      ),
    ),
  ];
}

/** @param {Editor} editor @param {DraftStep} step */
function answerFields(editor, step) {
  const { text, edit } = editor;
  const within = { type: 'number', min: 0, step: 'any', value: step.within, 'data-path': 'editor.within' };
  /** @param {Event} event */
  const setWithin = (event) => edit(() => (step.within = Math.abs(Number(valueOf(event)))))();
  return [
    pickButton(editor),
    textField(
      text('editor.answer'),
      'editor.answer',
      step.answer,
      edit((typed) => (step.answer = typed)),
    ),
    h('small', null, editor.labels.get(`${step.lab}${step.answer}`)),
    h('label', null, text('editor.within'), h('input', { ...within, onChange: setWithin })),
  ];
}

/** @param {Editor} editor @param {DraftStep} step */
function pictureFields(editor, step) {
  const { text, edit } = editor;
  const { picture } = step;
  /** @param {File} file */
  const take = async (file) => {
    const data = await addressOfPicture(editor.page, file).catch((/** @type {Error} */ error) => error);
    edit(() => {
      if (typeof data !== 'string') throw data ?? new Error(text('editor.no-picture').split('{name}').join(file.name));
      const others = editor.guide.steps.reduce((sum, other) => sum + (other.picture?.data.length ?? 0), 0);
      if (others + data.length > MOST_CHARACTERS_IN_ALL) throw new Error(text('editor.many-pictures'));
      step.picture = { data, description: '' };
    })();
  };
  if (!picture)
    return fileField(text('editor.picture'), ([file]) => file && take(file), {
      accept: 'image/*',
      'data-path': 'editor.picture',
    });
  return [
    h('img', { class: 'picture', src: picture.data, alt: picture.description }),
    textField(
      text('editor.description'),
      'editor.description',
      picture.description,
      edit((typed) => (picture.description = typed)),
    ),
    h(
      'p',
      null,
      button(text('editor.remove'), () => editor.undoably(() => delete step.picture), {
        path: 'editor.remove-picture',
      }),
    ),
  ];
}

/** @param {Editor} editor @param {DraftStep} step */
function pointsField({ text, edit }, step) {
  /** @param {Event} event */
  const onChange = (event) =>
    edit(() => (step.points = Math.min(Math.abs(Number(valueOf(event))) || 1, MOST_POINTS)))();
  const attributes = {
    type: 'number',
    min: 0,
    step: 'any',
    value: step.points ?? 1,
    'data-path': 'editor.points',
    onChange,
  };
  return h('label', null, text('editor.points'), h('input', attributes));
}

/** Formulas are shown as they will be set. @param {Editor} editor @param {DraftStep} step */
function formulaPreview({ page, textView }, step) {
  const { spans } = page.core.call('previewText', step.text ?? '');
  return (
    spans.some(({ formula }) => formula) &&
    h('p', { class: 'passage notice', 'data-path': 'editor.typeset' }, styled(textView, '', spans))
  );
}

/** @param {Editor} editor @param {DraftStep} step */
export function stepForm(editor, step) {
  const { text, edit } = editor;
  const kind = kindOf(step);
  const kinds = KINDS.map((value) => ({ value, label: text(`editor.kind.${value}`) }));
  const parameters = editor.lab(step.lab).parameters.map(({ value }) => value);
  /** @param {string} label @param {string} path @param {'title' | 'text' | 'hint' | 'rubric' | 'then' | 'why'} part @param {number} [rows] */
  const words = (label, path, part, rows) =>
    textField(
      text(label),
      path,
      step[part],
      edit((typed) => (step[part] = typed)),
      rows,
    );
  return h('div', { class: 'step-form' }, [
    words('editor.step-title', 'editor.step-title', 'title'),
    words('editor.text', 'editor.step-text', 'text', 6),
    h('small', null, text('editor.marks')),
    formulaPreview(editor, step),
    pictureFields(editor, step),
    select(
      text('editor.task'),
      kind,
      kinds,
      (chosen) => editor.undoably(() => setKind(step, chosen, parameters)),
      'editor.kind',
    ),
    step.check && conditions(editor, step, step.check),
    step.choices && choiceFields(editor, step, step.choices),
    kind === 'number' && answerFields(editor, step),
    kind === 'text' && words('editor.rubric', 'editor.rubric', 'rubric', 3),
    kind !== 'none' && [pointsField(editor, step), words('action.hint', 'editor.hint', 'hint')],
    h('details', { open: Boolean(step.then || step.why) || undefined }, [
      h('summary', { 'data-path': 'editor.more' }, text('editor.more')),
      words('editor.then', 'editor.then', 'then', 4),
      words('editor.why', 'editor.why', 'why', 4),
    ]),
    h(
      'div',
      { class: 'row' },
      button(text('editor.use-scene'), () => editor.useScene(step), { path: 'editor.use-scene' }),
    ),
    h('small', null, text('editor.place')),
  ]);
}
