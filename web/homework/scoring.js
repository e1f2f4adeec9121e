// The teacher's own scores: where they are kept, and the form in which one answer is read beside its scene.
import { h } from 'preact';
import { PREVIEW_FRAME, recall, remember } from '../storage.js';
import { button, valueOf } from '../text-view/controls.js';
import { ownAddressOf } from './handing-out.js';

/** Each entry is the points, a space, and the answer's key. */
const SCORES_KEY = 'dikkat.scores';

/** @returns {Record<string, number>} */
const storedScores = () =>
  Object.fromEntries(
    recall('localStorage', SCORES_KEY).map((entry) => [entry.slice(entry.indexOf(' ') + 1), parseFloat(entry) || 0]),
  );

export class Scoring {
  scores = storedScores();
  /** The key of the answer that is being read. */
  open = '';
  #problem = '';

  /** @param {import('../dialog.js').Dialog} dialog @param {() => void} onChange */
  constructor(dialog, onChange) {
    this.dialog = dialog;
    this.onChange = onChange;
  }

  /** @param {string} key empty to go back to the table */
  show(key) {
    this.open = key;
    this.#problem = '';
    this.dialog.render();
    document.getElementById('score')?.focus();
  }

  /** An empty text takes the score back. @param {AnswerToScore} answer @param {string} typed */
  #score({ key, points }, typed) {
    const score = Number(typed.normalize('NFKC').replace(',', '.'));
    const isValid = score >= 0 && score <= points;
    // Another tab may have scored other answers meanwhile.
    const stored = storedScores();
    for (const scores of [stored, this.scores]) {
      if (isValid && typed.trim()) scores[key] = score;
      else delete scores[key];
    }
    const isKept = remember(
      'localStorage',
      SCORES_KEY,
      Object.entries(stored).map(([name, given]) => `${given} ${name}`),
    );
    this.#problem = !isValid ? 'marks.bad-score' : isKept ? '' : 'marks.scores-not-kept';
    this.onChange();
  }

  /** Nothing unless an answer is open. @param {Marks} marks */
  view({ table, toScore }) {
    // One question is read for the whole class, and then the next. Equal files share a key.
    const inOrder = [...new Map(toScore.map((one) => [one.key, one])).values()].sort((a, b) => a.column - b.column);
    const place = inOrder.findIndex(({ key }) => key === this.open);
    if (place < 0) return undefined;
    const answer = inOrder[place];
    const { text, filled } = this.dialog;
    const facts = { points: String(answer.points) };
    const goOn = () => this.show(inOrder[place + 1]?.key ?? '');
    const field = h('input', {
      id: 'score',
      inputMode: 'decimal',
      autocomplete: 'off',
      defaultValue: this.scores[answer.key] ?? '',
      'data-path': 'score',
      'aria-invalid': this.#problem === 'marks.bad-score',
      onInput: (/** @type {Event} */ event) => this.#score(answer, valueOf(event)),
      onKeyDown: (/** @type {KeyboardEvent} */ event) =>
        event.key === 'Enter' && this.#problem !== 'marks.bad-score' && goOn(),
    });
    return h('div', { class: 'scoring', key: answer.key }, [
      h('div', null, [
        h(
          'h3',
          null,
          `${table[answer.row + 1][0]} · ${table[0][answer.column]} `,
          h('small', null, `${place + 1} / ${inOrder.length}`),
        ),
        h('p', { class: 'passage' }, h('small', null, answer.question)),
        answer.answer && h('p', { class: 'written notice', 'data-path': 'written' }, answer.answer),
        answer.rubric && h('p', { class: 'passage', 'data-path': 'rubric' }, h('small', null, answer.rubric)),
        h('label', null, filled('marks.score', facts), field),
        h('p', { class: 'problem', role: 'alert' }, this.#problem && filled(this.#problem, facts)),
        h('div', { class: 'row' }, [
          button(text('marks.next-answer'), goOn, { path: 'score.next', usable: place + 1 < inOrder.length }),
          button(text('marks.done'), () => this.show(''), { path: 'score.done' }),
        ]),
      ]),
      answer.scene &&
        h('iframe', {
          name: PREVIEW_FRAME,
          src: ownAddressOf(`${answer.scene}&alone=true`),
          title: text('marks.scene-of'),
        }),
    ]);
  }
}
