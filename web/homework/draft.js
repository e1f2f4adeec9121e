// The homework that a teacher is writing. It is the guide itself, so a saved one opens as it is.
import { recall, remember } from '../storage.js';

const DRAFT_KEY = 'dikkat.draft';
const SET_ASIDE_KEY = 'dikkat.drafts-set-aside';
const MOST_SET_ASIDE = 10;

export const newId = () => crypto.getRandomValues(new Uint32Array(1))[0].toString(36);

/** @returns {DraftGuide} */
export const emptyGuide = () => ({
  homework: { id: newId(), title: '', text: '', personal: false, once: false },
  steps: [],
});

/** @returns {DraftGuide | undefined} */
export const storedGuide = () => recall('localStorage', DRAFT_KEY).map((text) => JSON.parse(text))[0];

/** @param {DraftGuide} guide @returns {boolean} whether the browser took it */
export const storeGuide = (guide) => remember('localStorage', DRAFT_KEY, [JSON.stringify(guide)]);

/** The JSON of the drafts that another has replaced, the latest first. */
export const draftsSetAside = () => recall('localStorage', SET_ASIDE_KEY);

/** @param {string[]} drafts @returns {boolean} whether the browser took them */
export const storeSetAside = (drafts) =>
  remember('localStorage', SET_ASIDE_KEY, [...new Set(drafts)].slice(0, MOST_SET_ASIDE));

/** A homework that may have been written by hand, with all that it leaves unsaid filled in. @param {DraftGuide} guide @returns {DraftGuide} */
export function asDraft({ homework, steps }) {
  // A step that is known by its number must keep it when it is moved.
  const numbered = steps.map((step, i) => ({ ...step, id: step?.id ?? String(i + 1), params: step?.params ?? {} }));
  return {
    homework: { ...emptyGuide().homework, ...homework, id: homework.id ?? homework.title ?? '' },
    steps: numbered,
  };
}

/** The teacher's own file. @param {DraftGuide} guide */
export const sceneOf = (guide) => JSON.stringify({ format: 1, lab: guide.steps[0]?.lab, params: {}, view: { guide } });

/** The homework in a scene's JSON, if there is one. @param {string} text @returns {DraftGuide | undefined} */
export function guideIn(text) {
  try {
    const { guide } = JSON.parse(text).view;
    return guide.homework && Array.isArray(guide.steps) ? guide : undefined;
  } catch {
    return undefined;
  }
}

/** @param {DraftStep} step */
export const kindOf = (step) =>
  step.asks ?? (step.check ? 'check' : step.choices ? 'choice' : step.answer === undefined ? 'none' : 'number');

/** @param {DraftStep} step @param {(keyof DraftStep)[]} fields */
export function omit(step, fields) {
  for (const field of fields) delete step[field];
  return step;
}

/** @param {DraftStep} step @param {string} kind @param {string[]} parameters its lab's */
export function setKind(step, kind, parameters) {
  omit(step, [
    'check',
    'solution',
    'choices',
    'right',
    'because',
    'answer',
    'within',
    'mistakes',
    'asks',
    'rubric',
    'free',
  ]);
  // A number that is asked for must be that of the teacher's scene, but students may look into the picture.
  const free = parameters.filter((name) => ['level', 'numbers'].includes(name));
  Object.assign(
    step,
    {
      check: { check: [] },
      choice: { choices: ['', ''], because: ['', ''], right: 1 },
      number: { answer: '', within: 0.01, free },
      text: { asks: 'text' },
    }[kind],
  );
}

/** Starts the step from another scene. @param {DraftStep} step @param {{ lab: string, params: object }} scene */
export function setScene(step, scene) {
  // These name parts and parameters of the old lab.
  if (scene.lab !== step.lab) omit(step, ['point', 'cause', 'effect', 'beside', 'without', 'solution']);
  if (scene.lab !== step.lab && step.free?.length) delete step.free;
  return Object.assign(step, scene);
}

/** Makes the number the step's answer, or one more condition. @param {DraftStep} step @param {PickedNumber} picked */
export function takeNumber(step, { reference, value }) {
  step.point ??= reference.split('.');
  const size = Math.abs(value);
  if (step.check)
    return void step.check.push(`${reference} > ${Number((value + Math.max(size / 10, 0.1)).toPrecision(2))}`);
  // The page shows two decimals, or two digits of a smaller number.
  const within = size > 0 && size < 0.01 ? Number((size / 10).toPrecision(1)) : 0.01;
  Object.assign(step, { answer: reference, within, point: reference.split('.') });
}
