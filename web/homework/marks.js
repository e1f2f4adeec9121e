// Marks the files that students have handed in.
import { h } from 'preact';
import { Dialog } from '../dialog.js';
import { download } from '../download.js';
import { nextTask } from '../tasks.js';
import { button } from '../text-view/controls.js';
import { guideIn, sceneOf, storedGuide } from './draft.js';
import { stemOf } from './handing-out.js';

/** One byte past a scene's limit, so that the core refuses a larger file by name. */
const MOST_BYTES = 2 ** 24 + 1;
const MARK = '"dikkat-hand-in"';

/** @param {File[]} files */
export async function holdsHandIn(files) {
  for (const file of files) if ((await file.slice(0, 200).text().catch(() => '')).includes(MARK)) return true;
  return false;
}

/** @param {Dialog} dialog @param {Marks} marks @param {string} name */
function marksView({ text, title }, { progress, table, csv, problems }, name) {
  if (!table) return [problems?.map((problem) => h('p', { class: 'problem' }, problem)), !problems && h('progress', { value: progress ?? 0, 'aria-label': title })];
  const [header, ...rows] = table;
  return [
    // Excel reads a CSV file as UTF-8 only after this mark.
    h('div', { class: 'row' }, button(text('marks.save'), () => download(`${name}-marks.csv`, `\ufeff${csv}`), { path: 'marks.save' })),
    h('div', { 'data-path': 'marks.problems' }, problems?.map((problem) => h('p', { class: 'problem' }, problem))),
    h('p', null, h('small', null, text('marks.key'))),
    h('div', { class: 'scroller', tabIndex: 0 }, h('table', { 'data-path': 'marks' }, [
      h('thead', null, h('tr', null, header.map((cell) => h('th', { scope: 'col' }, cell)))),
      h('tbody', null, rows.map(([student, ...cells]) => h('tr', null, h('th', { scope: 'row' }, student), cells.map((cell) => h('td', null, cell))))),
    ])),
  ];
}

/**
 * The homework is the one among the files; or else the draft or the open one, whichever the files are answers to.
 * @param {Page} page @param {string[]} texts @param {DraftGuide} [draft]
 */
function homeworkFor({ core }, texts, draft = storedGuide()) {
  const candidates = [draft, guideIn(core.call('scene'))].filter((guide) => guide?.steps.length);
  const isAnswered = (/** @type {DraftGuide | undefined} */ guide) => texts.some((text) => text.includes(JSON.stringify(guide?.homework.id)));
  return texts.map(guideIn).find(Boolean) ?? candidates.find(isAnswered) ?? candidates[0];
}

/** @param {Page} page @param {File[]} files @param {DraftGuide} [draft] */
export async function markFiles(page, files, draft) {
  const { core } = page;
  /** @type {Marks} */
  let marks = {};
  let name = '';
  /** @type {Dialog} */
  const dialog = new Dialog(page, 'marks.title', () => marksView(dialog, marks, name));
  dialog.open();
  try {
    // A folder cannot be read, and is then named as a damaged file is.
    const texts = await Promise.all(files.map((file) => file.slice(0, MOST_BYTES).text().catch(() => '')));
    const guide = homeworkFor(page, texts, draft);
    if (!guide) throw new Error(dialog.text('marks.no-homework'));
    name = stemOf(guide);
    await page.packs.bring(JSON.parse(core.call('homework-marking', sceneOf(guide))));
    for (const [i, text] of texts.entries()) {
      if (guideIn(text)?.homework.id !== guide.homework.id) core.call('homework-add', `${files[i].name.replaceAll('\n', ' ')}\n${text}`);
      if (i % 20 === 19) await nextTask();
    }
    while (!marks.table && dialog.isOpen) {
      marks = JSON.parse(core.call('homework-marks'));
      dialog.render();
      await nextTask();
    }
  } catch (error) {
    marks = { problems: [/** @type {Error} */ (error).message] };
    dialog.render();
  }
}
