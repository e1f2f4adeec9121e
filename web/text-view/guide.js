// The lesson's card in the HTML view. Its text comes as spans, and is only ever set as text.
import { h } from 'preact';
import { button, field, fieldNote, valueOf } from './controls.js';
import { mathsOf } from './maths.js';

/** @typedef {import('./text-view.js').TextView} TextView */

/** @param {TextView} view @param {string} name */
const toggle = (view, name) => () => {
  if (!view.opened.delete(name)) view.opened.add(name);
  view.render();
};

/** @param {TextView} view @param {string} name @param {SpanOutline[]} spans @returns {import('preact').ComponentChildren} */
export function styled(view, name, spans) {
  return spans.map(({ text, strong, maths, level, link, means, formula, display }, i) => {
    if (formula) return mathsOf(formula, display);
    const words = h(
      level ? (level > 0 ? 'sup' : 'sub') : strong ? 'strong' : 'span',
      { class: maths && 'maths' },
      text,
    );
    if (link) return h('a', { href: link, target: '_blank', rel: 'noopener' }, words);
    if (!means) return words;
    const isOpen = view.opened.has(name + i);
    const opener = h(
      'button',
      { type: 'button', class: 'term', 'aria-expanded': isOpen, onClick: toggle(view, name + i) },
      words,
    );
    return [opener, isOpen && h('span', { class: 'definition notice' }, styled(view, '', means))];
  });
}

/** @param {TextView} view @param {string} name @param {SpanOutline[] | undefined} spans */
const passage = (view, name, spans) =>
  spans && h('p', { class: 'passage', 'data-path': `lesson.${name}` }, styled(view, name, spans));

/** @param {TextView} view @param {GuideOutline} guide */
function writtenAnswer(view, { answer }) {
  const onInput = (/** @type {Event} */ event) => view.act(['answer', valueOf(event)], 'answer');
  const attributes = {
    id: 'answer',
    rows: 6,
    defaultValue: answer,
    'data-path': 'answer',
    'aria-describedby': 'answer-note',
    onInput,
  };
  return [h('label', null, view.text('lesson.answer'), h('textarea', attributes)), fieldNote(view, 'answer', '')];
}

/** @param {TextView} view @param {GuideOutline} guide */
function question(view, { choices, takesNumber, answer, mayAnswer, markedLater }) {
  /** @param {string} text @param {string} [id] */
  const give = (text, id) => mayAnswer && view.act(['answer', text], id);
  /** @param {SpanOutline[]} spans @param {number} i */
  const choice = (spans, i) =>
    h(
      'button',
      {
        type: 'button',
        'data-path': `choice.${i + 1}`,
        'aria-pressed': answer === String(i + 1),
        'aria-disabled': !mayAnswer,
        onClick: () => give(String(i + 1)),
      },
      styled(view, '', spans),
    );
  if (!takesNumber) return choices && h('div', { class: 'choices' }, choices.map(choice));
  const check = () => give(/** @type {HTMLInputElement} */ (document.getElementById('answer')).value, 'answer');
  // What is typed stays as it is until it is checked.
  const input = h('input', {
    id: 'answer',
    defaultValue: answer,
    'data-path': 'answer',
    'aria-describedby': 'answer-note',
    onKeyDown: (/** @type {KeyboardEvent} */ event) => event.key === 'Enter' && check(),
  });
  return [
    h(
      'div',
      { class: 'row' },
      h('label', null, view.text('lesson.answer'), input),
      button(view.text(markedLater ? 'lesson.keep-answer' : 'lesson.check'), check, {
        path: 'answer.check',
        usable: mayAnswer,
      }),
    ),
    fieldNote(view, 'answer', ''),
  ];
}

/** @param {TextView} view @param {GuideOutline} guide */
function further(view, { badge, then, why, code, glossary, address }) {
  /** @param {string} name @param {import('preact').ComponentChildren} content */
  const fold = (name, content) =>
    content && h('details', null, h('summary', { 'data-path': `tool.${name}` }, view.text(`lesson.${name}`)), content);
  return [
    !badge && fold('then', passage(view, 'then', then)),
    fold('why', passage(view, 'why', why)),
    fold(
      'code',
      code?.map((listing) => [h('h3', null, listing.title), h('pre', null, listing.code)]),
    ),
    fold(
      'glossary',
      glossary?.map((spans) => h('p', null, styled(view, '', spans))),
    ),
    fold('address', address && h('p', null, h('a', { href: address, 'data-path': 'lesson.address' }, address))),
  ];
}

/** @param {TextView} view @param {GuideOutline} guide */
function homeworkFront(view, { student, standing, notice }) {
  /** @param {string} text */
  const name = (text) => view.act(['setStudent', text], 'student');
  return [
    student !== undefined && [
      h(
        'label',
        null,
        view.text('homework.student'),
        field(view, 'student', student, name, { 'data-path': 'student' }),
      ),
      fieldNote(view, 'student', student),
    ],
    standing && h('p', { class: 'passage' }, standing),
    notice && h('p', { class: 'notice', role: 'status', 'data-path': 'homework.notice' }, notice),
  ];
}

/** @param {TextView} view @param {string} name */
function homeworkAction(view, name) {
  const press = () => (name === 'open' ? view.page.runCommand('open-work') : view.act(['runHomeworkAction', name]));
  return button(view.text(`homework.${name}`), press, { path: `homework.${name}` });
}

/** @param {TextView} view @param {GuideOutline} guide */
export function guideCard(view, guide) {
  const { step, steps, title, onward, position, badge, remark, strayed } = guide;
  /** @param {number} number */
  const goTo = (number) => () => {
    view.opened.clear();
    view.act(['goToStep', number]);
  };
  return h('section', { 'data-path': 'guide' }, [
    h('h2', null, title),
    // The step's numbers change as the scene does, and are read out with it.
    h('div', { 'aria-live': 'polite' }, [
      h('p', null, position, ' ', h('b', null, badge)),
      passage(view, 'text', guide.text),
      guide.picture &&
        h('img', {
          class: 'picture',
          src: guide.picture.data,
          alt: guide.picture.description,
          'data-path': 'lesson.picture',
        }),
      h('div', { key: step, 'aria-live': 'off' }, (guide.takesText ? writtenAnswer : question)(view, guide)),
      passage(view, 'feedback', guide.feedback),
      badge && passage(view, 'then', guide.then),
      view.opened.has('hint') && passage(view, 'hint', guide.hint),
      remark && h('p', { class: 'notice' }, remark),
    ]),
    homeworkFront(view, guide),
    h('div', { class: 'row' }, [
      button(view.text('action.previous'), goTo(step - 1), { path: 'guide.back', usable: step > 0 }),
      button(onward, goTo(step === steps ? 0 : step + 1), { path: 'guide.next', usable: guide.student !== '' }),
      strayed && button(view.text('lesson.return'), goTo(step), { path: 'guide.return' }),
      guide.hint && button(view.text('action.hint'), toggle(view, 'hint'), { path: 'guide.hint' }),
      guide.door && button(guide.door, () => view.enter(['openDoor']), { path: 'tool.door' }),
      guide.wayBack && button(guide.wayBack, () => view.enter(['takeWayBack']), { path: 'guide.way-back' }),
      guide.canHandIn &&
        button(view.text('homework.hand-in'), () => view.page.runCommand('save-work'), { path: 'guide.hand-in' }),
      guide.actions.map((name) => homeworkAction(view, name)),
    ]),
    h('div', { key: `further ${step}` }, further(view, guide)),
  ]);
}
