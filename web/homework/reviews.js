// Has the core look over each step of a draft that has changed, a slice at a time.
import { nextTask } from '../tasks.js';
import { kindOf, omit } from './draft.js';
import { pointsAtAnswer } from './students-copy.js';

/** True after the teacher has removed the right choice. @param {DraftStep} step */
export const lacksRightChoice = (step) => Boolean(step.choices) && !step.right;

/** A homework of this one step, as JSON. @param {DraftGuide} guide @param {Partial<DraftStep>} step */
export const aloneIn = ({ homework }, step) =>
  JSON.stringify({ homework: { personal: homework.personal }, steps: [step] });

/** @typedef {{ command: 'reviewStep' | 'trySeeds', key: string, step: DraftStep }} Job */

/** Trying seeds takes long, so it leaves out the words, and is not repeated when those change. @param {DraftGuide} guide @param {DraftStep} step @returns {Job[]} */
function jobsFor(guide, step) {
  const { lab, params, free, check, solution } = step;
  /** @type {Job[]} */
  const jobs = [{ command: 'reviewStep', key: aloneIn(guide, omit({ ...step }, ['picture'])), step }];
  if (check?.length)
    jobs.push({ command: 'trySeeds', key: aloneIn(guide, { lab, params, free, check, solution }), step });
  return jobs;
}

export class Reviews {
  /** What the core has said, by the JSON that it was given. @type {Map<string, StepReview>} */
  #said = new Map();
  #running = false;

  /** @param {Page} page @param {() => DraftGuide} draft @param {() => void} onNews */
  constructor(page, draft, onNews) {
    this.page = page;
    this.draft = draft;
    this.onNews = onNews;
  }

  forget = () => this.#said.clear();

  /** @param {DraftStep} step @returns {StepReview} */
  of(step) {
    const text = (/** @type {string} */ key) => this.page.core.call('text', `editor.${key}`);
    if (lacksRightChoice(step)) return { cautions: [text('no-right')], notes: [] };
    const { mode } = this.draft().homework;
    const isUncovered = kindOf(step) === 'number' && /^[a-z]/.test(String(step.answer)) && !pointsAtAnswer(step);
    const own = [
      step.check?.length === 0 && 'no-number',
      mode === 'withheld' && isUncovered && 'shows-number',
      mode === 'lesson' && step.asks && 'nowhere-to-write',
    ].flatMap((key) => (key ? [text(key)] : []));
    const said = jobsFor(this.draft(), step).map(
      ({ command, key }) =>
        this.#said.get(key) ?? { cautions: [], notes: command === 'trySeeds' ? [text('trying')] : [] },
    );
    return {
      cautions: [...new Set([...own, ...said.flatMap(({ cautions }) => cautions)])],
      notes: said.flatMap(({ notes }) => notes),
    };
  }

  #nextJob() {
    const guide = this.draft();
    const waiting = guide.steps.flatMap((step) => jobsFor(guide, step)).filter(({ key }) => !this.#said.has(key));
    return waiting.find(({ command }) => command === 'reviewStep') ?? waiting[0];
  }

  async run() {
    const { core, packs } = this.page;
    if (this.#running) return;
    this.#running = true;
    for (let job = this.#nextJob(); job; job = this.#nextJob()) {
      await nextTask();
      const { command, key, step } = job;
      try {
        await packs.load(core.call('packsOf', JSON.stringify({ lab: step.lab, params: step.params })));
        const found = core.call(command, key);
        if (found) this.#said.set(key, found);
      } catch (error) {
        this.#said.set(key, { cautions: [/** @type {Error} */ (error).message], notes: [] });
      }
      if (this.#said.has(key)) this.onNews();
    }
    this.#running = false;
  }
}
