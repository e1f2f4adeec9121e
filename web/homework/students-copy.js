// What students get of a draft.
import { kindOf, omit } from './draft.js';

export const MODES = ['told', 'withheld', 'lesson'];

/** Whether the step points at the cell that is its answer, which can then be covered with nothing given away. @param {DraftStep} step */
export const pointsAtAnswer = (step) => step.point?.join('.') === step.answer;

/** Without what only the teacher reads. @param {DraftStep} step */
export const withoutNotes = (step) => omit({ ...step }, ['solution', 'rubric']);

/** @param {DraftStep} step */
function withoutAnswer(step) {
  const kind = kindOf(step);
  if (kind === 'none') return step;
  const asked = omit({ ...step }, ['check', 'right', 'because', 'answer', 'within', 'mistakes', 'then']);
  if (kind === 'check') asked.asks = 'scene';
  if (kind === 'number') Object.assign(asked, { asks: 'number', covered: pointsAtAnswer(step) });
  return asked;
}

/** The JSON of their scene. @param {DraftGuide} guide */
export function studentsScene({ homework: { mode, ...homework }, steps: all }) {
  const steps = all.map(withoutNotes);
  const view = {
    lesson: { step: 1, guide: { rich: true, steps: steps.map((step) => omit({ ...step }, ['asks'])) } },
    withheld: { guide: { homework: { ...homework, withheld: true }, steps: steps.map(withoutAnswer) } },
  }[mode ?? ''] ?? { guide: { homework, steps } };
  // The first card stands beside the lab's own scene, which should be in the language of the questions.
  const { example } = /** @type {{ example?: string }} */ (steps[0]?.params ?? {});
  return JSON.stringify({ format: 1, lab: steps[0]?.lab, params: mode === 'lesson' ? {} : { example }, view });
}
