// The dialog that marks the files that students have handed in.
import { h } from 'preact';
import { Dialog } from '../dialog.js';
import { download } from '../download.js';
import { button, select } from '../text-view/controls.js';
import { answeredIn, answerKeys, isAnswered } from './answer-key.js';
import { guideIn, sceneOf, storedGuide } from './draft.js';
import { stemOf } from './handing-out.js';
import { mark, readTexts } from './marking.js';
import { marksTable } from './marks-table.js';
import { openWork } from './resuming.js';
import { Scoring } from './scoring.js';
import { workOf } from './student.js';

const MOST_PROBLEMS = 10;

/** @typedef {import('./answer-key.js').AnswerKey} AnswerKey */

/** @param {File[]} files */
export async function holdsHandIn(files) {
  for (const file of files)
    if (
      (
        await file
          .slice(0, 200)
          .text()
          .catch(() => '')
      ).includes('"dikkat-hand-in"')
    )
      return true;
  return false;
}

class MarksDialog {
  problem = '';
  /** @type {import('preact').ComponentChildren} */
  question;
  /** @type {AnswerKey | undefined} */
  key;
  /** @type {Marks | undefined} */
  marks;
  /** @type {MarkingProgress} */
  progress = { share: 0 };
  firstRow = 0;
  separator = '';

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.dialog = new Dialog(page, 'marks.title', () => this.content());
    this.scoring = new Scoring(this.dialog, () => (this.readMarks(), this.dialog.render()));
    this.dialog.open();
  }

  /**
   * @template Answer
   * @param {string} question @param {[string, string, Answer][]} answers each as its label, its path and itself
   * @returns {Promise<Answer>}
   */
  ask(question, answers) {
    return new Promise((resolve) => {
      const buttons = answers.map(([label, path, answer]) =>
        button(label, () => ((this.question = undefined), resolve(answer)), { path }),
      );
      this.question = h(
        'div',
        { class: 'notice', role: 'alert' },
        h('p', null, this.dialog.text(question)),
        h('div', { class: 'row' }, buttons),
      );
      this.dialog.render();
    });
  }

  /** Whether a student is reopening their own hand-in, and not a teacher marking it. It may ask. @param {import('./marking.js').TextFile[]} texts @param {DraftGuide} [draft] */
  async isOwnWork(texts, draft) {
    const { core } = this.page;
    const open = guideIn(core.call('scene'));
    const answered = new Set(texts.map(({ text }) => answeredIn(text)));
    if (
      texts.length > 1 ||
      !open ||
      !isAnswered(open, answered) ||
      workOf(core)?.inCourse ||
      (draft && isAnswered(draft, answered))
    )
      return false;
    const { text } = this.dialog;
    return (
      window !== top ||
      this.ask('marks.own-work', [
        [text('homework.open'), 'homework.open', true],
        [text('marks.mark-it'), 'marks.mark-it', false],
      ])
    );
  }

  /** @param {File[]} files @param {DraftGuide} [editing] */
  async take(files, editing) {
    const { page, dialog } = this;
    const draft = editing ?? storedGuide();
    const texts = await readTexts(files);
    if (!editing && (await this.isOwnWork(texts, draft))) {
      dialog.close();
      return openWork(page, files[0]);
    }
    const keys = answerKeys(texts, [
      { guide: draft, source: dialog.text('marks.draft') },
      { guide: guideIn(page.core.call('scene')), source: dialog.text('marks.open') },
    ]);
    if (keys.length === 0) throw new Error(dialog.text('marks.no-homework'));
    if (keys[0].guide.homework.withheld) throw new Error(dialog.text('refusal.no-answers'));
    const question = keys[0].doubtful ? 'marks.doubtful-key' : 'marks.which-key';
    this.key =
      keys.length === 1 && !keys[0].doubtful
        ? keys[0]
        : await this.ask(
            question,
            keys.map((key, i) => [key.source, `marks.key.${i + 1}`, key]),
          );
    if (await mark(page, sceneOf(this.key.guide), texts, (progress) => this.show(progress)))
      this.show({ share: 1, done: true });
  }

  /** The table is shown as soon as only slow scenes are left, and again as each of those ends. @param {MarkingProgress} progress */
  show(progress) {
    const isNews = progress.done || progress.slowLeft !== this.progress.slowLeft;
    this.progress = progress;
    if (isNews) this.readMarks();
    this.dialog.render();
    return this.dialog.isOpen;
  }

  readMarks() {
    this.marks = this.page.core.call('marks', this.scoring.scores);
    this.separator ||= this.marks.separator;
    this.tableView = undefined;
  }

  /** Cached, so that the table is not built again when only the progress bar changes. @type {import('preact').ComponentChildren} */
  tableView;

  /** @param {number} firstRow */
  turnTo(firstRow) {
    Object.assign(this, { firstRow, tableView: undefined });
    this.dialog.render();
  }

  content() {
    const { marks, key, dialog, progress } = this;
    const { text } = dialog;
    if (this.problem) return h('p', { class: 'problem', role: 'alert' }, this.problem);
    const bar = !progress.done && h('progress', { value: progress.share, 'aria-label': dialog.title });
    if (!marks || !key) return this.question ?? bar;
    const answer = this.scoring.view(marks);
    if (answer) return answer;
    const save = () =>
      download(`${stemOf(key.guide)}-marks.csv`, `\ufeff${this.page.core.call('marksCsv', this.separator === ';')}`);
    const marksOfDecimals = [
      { value: ',', label: '0.5' },
      { value: ';', label: '0,5' },
    ];
    const more = marks.problems.length - MOST_PROBLEMS;
    return [
      h('p', { 'data-path': 'marks.source' }, dialog.filled('marks.source', { source: key.source })),
      h('div', { class: 'row' }, [
        button(text('marks.save'), save, { path: 'marks.save' }),
        select(
          text('export.decimal'),
          this.separator,
          marksOfDecimals,
          (chosen) => (this.separator = chosen),
          'decimal',
        ),
      ]),
      bar,
      h('div', { 'data-path': 'marks.problems' }, [
        marks.problems.slice(0, MOST_PROBLEMS).map((problem) => h('p', { class: 'problem' }, problem)),
        more > 0 && h('p', { class: 'problem' }, text('marks.more-notes')),
      ]),
      h('p', null, h('small', null, text('marks.key'))),
      (this.tableView ??= marksTable(dialog, marks, this.firstRow, {
        turnTo: (row) => this.turnTo(row),
        score: (one) => this.scoring.show(one),
      })),
    ];
  }
}

/** @param {Page} page @param {File[]} files @param {DraftGuide} [editing] the draft, if the files were given to its editor */
export async function markFiles(page, files, editing) {
  if (!(await page.packs.require())) return page.surface.request();
  const marking = new MarksDialog(page);
  try {
    await marking.take(files, editing);
  } catch (error) {
    marking.problem = /** @type {Error} */ (error).message;
    marking.dialog.render();
  }
}
