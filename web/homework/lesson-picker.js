// The dialog in which a teacher chooses steps of a lesson, to copy into the draft.
import { h } from 'preact';
import { Dialog } from '../dialog.js';
import { button, select } from '../text-view/controls.js';
import { kindOf } from './draft.js';
import { tick } from './fields.js';

/** @param {Page} page @param {(steps: DraftStep[]) => void} take */
export async function pickFromLesson(page, take) {
  const { core } = page;
  if (!(await page.packs.require(core.call('teachingPacks')))) return page.surface.request();
  let lesson = core.call('onMap') ? 'first-hour' : JSON.parse(core.call('shownScene')).lab;
  let { steps } = core.call('copyOfLesson', lesson);
  /** @type {DraftStep[]} */
  let chosen = [];

  /** @param {DraftStep[]} some */
  const choose = (some) => {
    chosen = some;
    dialog.render();
  };
  /** @param {string} other */
  const turnTo = (other) => {
    lesson = other;
    ({ steps } = core.call('copyOfLesson', lesson));
    choose([]);
  };
  /** @param {DraftStep} step @param {number} i */
  const item = (step, i) =>
    tick(
      `${i + 1}. ${step.title}${kindOf(step) === 'none' ? '' : ` · ${dialog.text('lesson.exercise')}`}`,
      `copy.${step.id}`,
      chosen.includes(step),
      () => choose(steps.filter((one) => chosen.includes(one) !== (one === step))),
    );
  const copy = () => {
    dialog.close();
    take(chosen);
  };
  /** @type {Dialog} */
  const dialog = new Dialog(page, 'editor.copy', () => {
    const isAll = chosen.length === steps.length;
    return [
      h('div', { class: 'row' }, [
        select(dialog.text('editor.lesson'), lesson, core.call('lessons'), turnTo, 'copy.lesson'),
        button(dialog.filled('editor.copy-chosen', { count: String(chosen.length) }), copy, {
          path: 'copy.chosen',
          usable: chosen.length > 0,
        }),
      ]),
      tick(dialog.text('editor.all-steps'), 'copy.all', isAll, () => choose(isAll ? [] : steps)),
      h('div', { class: 'step-list' }, steps.map(item)),
    ];
  });
  dialog.open();
}
