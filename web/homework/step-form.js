// The form of one step.
import { h } from 'preact';
import { button, select, valueOf } from '../text-view/controls.js';
import { kindOf, setKind } from './draft.js';
import { textField, tick } from './fields.js';

/** @typedef {import('./editor.js').Editor} Editor */

const KINDS = ['none', 'check', 'choice', 'number'];
const COMPARISONS = { '>': '>', '>=': '≥', '<': '<', '<=': '≤', '~': '≈', '==': '=', '!=': '≠' };
const MOST_CHOICES = 8;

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
    h('small', null, editor.labels.get(step.lab + step.answer)),
    h('label', null, text('editor.within'), h('input', { ...within, onChange: setWithin })),
  ];
}

/** @param {Editor} editor @param {DraftStep} step */
export function stepForm(editor, step) {
  const { text, edit } = editor;
  const kind = kindOf(step);
  const kinds = KINDS.map((value) => ({ value, label: text(`editor.kind.${value}`) }));
  return h('div', { class: 'step-form' }, [
    textField(
      text('editor.step-title'),
      'editor.step-title',
      step.title,
      edit((typed) => (step.title = typed)),
    ),
    textField(
      text('editor.text'),
      'editor.step-text',
      step.text,
      edit((typed) => (step.text = typed)),
      4,
    ),
    h('small', null, text('editor.marks')),
    select(
      text('editor.task'),
      kind,
      kinds,
      edit((chosen) => setKind(step, chosen)),
      'editor.kind',
    ),
    step.check && conditions(editor, step, step.check),
    step.choices && choiceFields(editor, step, step.choices),
    kind === 'number' && answerFields(editor, step),
    kind !== 'none' &&
      textField(
        text('action.hint'),
        'editor.hint',
        step.hint,
        edit((typed) => (step.hint = typed)),
      ),
    h(
      'div',
      { class: 'row' },
      button(text('editor.use-scene'), () => editor.useScene(step), { path: 'editor.use-scene' }),
    ),
  ]);
}
