// What an import took, over the page until the learner goes on with something else.
import { h, render } from 'preact';
import { button } from '../text-view/controls.js';

/** @type {AbortController | undefined} */
let shown;

export const hideReport = () => shown?.abort();

/** @param {(key: string) => string} text @param {string} report @param {() => void} change opens the choices */
export function showReport(text, report, change) {
  hideReport();
  const { signal } = (shown = new AbortController());
  const element = Object.assign(document.createElement('aside'), { className: 'text-view import-report' });
  element.setAttribute('aria-label', text('import.title'));
  const buttons = h(
    'div',
    { class: 'row' },
    button(text('import.change'), change, { path: 'change' }),
    button(text('action.close'), hideReport, { path: 'close' }),
  );
  render([h('p', { role: 'alert' }, report), buttons], element);
  document.body.append(element);
  signal.addEventListener('abort', () => element.remove());
  /** @param {Event} event */
  const leave = (event) => {
    const reaching = event instanceof KeyboardEvent && ['Tab', 'Shift'].includes(event.key);
    if (!reaching && !event.composedPath().includes(element)) hideReport();
  };
  for (const type of ['pointerdown', 'keydown', 'hashchange']) addEventListener(type, leave, { signal, capture: true });
}
