// What the homework tests share: a small homework, a student in the text view, and the table of marks.
import { host } from './harness.js';

export const QUIZ = {
  homework: { id: 'quiz', title: 'Quiz', text: '', personal: false, once: true },
  steps: [
    { id: 'a', lab: 'attention', params: {}, title: 'First', text: 'One?', choices: ['no', 'yes'], right: 2 },
    { id: 'b', lab: 'attention', params: {}, title: 'Second', text: 'Two?', choices: ['no', 'yes'], right: 2 },
    { id: 'c', lab: 'attention', params: {}, title: 'Third', text: 'Divide.', check: ['scale == 1'] },
  ],
};

export const linkOf = (guide) => `#lab=attention&interface=text&guide=${encodeURIComponent(JSON.stringify(guide))}`;
export const sceneOf = (guide, view = {}) =>
  JSON.stringify({ format: 1, lab: guide.steps[0].lab, params: {}, view: { guide, ...view } });
export const at = (path) => `[data-path="${path}"]`;

/** A student at a page or a frame that shows the text view. */
export class Student {
  constructor(frame) {
    this.frame = frame;
  }

  press = (path) => this.frame.click(at(path));
  next = () => this.press('guide.next');
  /** Waits until the card says this. */
  reads = (words) => this.frame.waitForSelector(`${at('guide')}:has-text("${words}")`);

  async giveName(name) {
    await this.frame.fill(at('student'), name);
    await this.frame.press(at('student'), 'Enter');
  }

  /** From the first card, and back to it. A choice of 0 is left unanswered. */
  async answer(first, second, divides) {
    for (const choice of [first, second]) {
      await this.next();
      if (choice) await this.press(`choice.${choice}`);
    }
    await this.next();
    if (divides) {
      await this.press('scale');
      await this.reads('Solved');
    }
    await this.next();
  }
}

/** `files` are names and texts. */
export function dropFiles(frame, files) {
  return frame.evaluate((all) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of all) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  }, files);
}

/** The cells of the table of marks, once it is shown. */
export async function marksOn(page) {
  await page.waitForSelector('dialog[open] table[data-path=marks]', { timeout: 120_000 });
  return page.$$eval('dialog[open] table[data-path=marks] :is(thead, tbody) tr', (rows) =>
    rows.map((row) => [...row.cells].map((cell) => cell.textContent)),
  );
}

/** Opens the text view with the editor beside it, as after a reload. @param {object} [guide] its draft, unless the stored one is meant */
export async function openEditor(learner, guide) {
  await host(learner, '');
  await learner.page.evaluate((draft) => {
    if (draft) localStorage['dikkat.draft'] = JSON.stringify([JSON.stringify(draft)]);
    sessionStorage['dikkat.editing'] = '["open"]';
  }, guide);
  await learner.open('#lab=attention&interface=text');
}
