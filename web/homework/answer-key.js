// Finds the homework that some files are to be marked against. The order of the files has no say in it.
import { asDraft, guideIn } from './draft.js';
import { withoutNotes } from './students-copy.js';

/** @typedef {import('./marking.js').TextFile} TextFile */
/** @typedef {{ guide: DraftGuide, source: string, doubtful?: boolean }} AnswerKey */

/** The same for two guides that differ only in how their JSON is written, or in what students do not get. @param {DraftGuide} guide */
const contentOf = ({ homework, steps }) =>
  JSON.stringify({ homework: { ...homework, mode: undefined }, steps: steps.map(withoutNotes) }, (_, value) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );

/** The editor saves nothing but the guide. A scene with more was saved by someone who had the homework open. @param {string} text */
function isFromEditor(text) {
  const { params, view } = JSON.parse(text);
  return Object.keys(params ?? {}).length === 0 && !view.step;
}

/** The id of the homework that a hand-in answers. @param {string} text */
export const answeredIn = (text) =>
  text.slice(0, 200).includes('"dikkat-hand-in"') ? /"homework"\s*:\s*("(?:[^"\\]|\\.)*")/.exec(text)?.[1] : undefined;

/** @param {DraftGuide} guide @param {Set<string | undefined>} answered */
export const isAnswered = (guide, answered) => answered.has(JSON.stringify(asDraft(guide).homework.id));

/**
 * Each version that could be the key, once. The teacher must choose unless there is just one, and that is not doubtful.
 * @param {TextFile[]} files @param {{ guide?: DraftGuide, source: string }[]} atHand the draft, and the homework that is open
 * @returns {AnswerKey[]}
 */
export function answerKeys(files, atHand) {
  const answered = new Set(files.map(({ text }) => answeredIn(text)));
  const dropped = files
    .filter(({ text }) => !answeredIn(text))
    .sort((a, b) => (a.name + a.text < b.name + b.text ? -1 : 1));
  const found = dropped
    .map(({ name, text }) => ({ guide: guideIn(text), source: name, text }))
    .map(({ guide, source, text }) => ({ guide, source, doubtful: guide && !isFromEditor(text) }));
  let keys = /** @type {AnswerKey[]} */ ([...found, ...atHand].filter(({ guide }) => guide?.steps.length));
  for (const isBetter of [
    (/** @type {AnswerKey} */ key) => isAnswered(key.guide, answered),
    (/** @type {AnswerKey} */ key) => !key.guide.homework.withheld,
    (/** @type {AnswerKey} */ key) => !key.doubtful,
  ]) {
    if (keys.some(isBetter)) keys = keys.filter(isBetter);
  }
  // Of two that are the same, the teacher's own has the rubrics.
  const hasRubric = (/** @type {AnswerKey} */ key) => Number(key.guide.steps.some((step) => step?.rubric));
  keys.sort((a, b) => hasRubric(b) - hasRubric(a));
  const contents = keys.map(({ guide }) => contentOf(asDraft(guide)));
  return keys.filter((_, i) => contents.indexOf(contents[i]) === i);
}
