// Figures of the HTML view, as tables.
import { h } from 'preact';
import { isComposing } from '../keyboard.js';
import { button, control, field, fieldNote } from './controls.js';
import { labButton } from './map.js';

/** @typedef {import('./text-view.js').TextView} TextView */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** A table of results is one stop for Tab, and the arrow keys move within it. @param {KeyboardEvent} event */
function moveFocus(event) {
  const cell = /** @type {HTMLElement} */ (event.target).closest('td');
  const step = ARROWS[event.key];
  if (!cell || !step || isComposing(event) || (step[1] !== 0 && event.target instanceof HTMLInputElement)) return;
  const row = /** @type {HTMLTableRowElement} */ (cell.parentElement);
  const next = cell.closest('table')?.rows[row.rowIndex + step[0]]?.cells[cell.cellIndex + step[1]];
  /** @type {HTMLElement | null | undefined} */ (next?.querySelector('button, input'))?.focus();
  event.preventDefault();
}

/** @param {TextView} view @param {CellAddress | undefined} cell */
export function explain(view, cell) {
  view.selected = cell;
  // The homework editor looks for a picked number after each frame.
  view.page.surface.request();
  view.render();
}

/** @param {TextView} view @param {CellOutline} outline @param {{ table: string, label: string, first: boolean }} place */
function entry(view, { text, cell, path, input, state }, { table, label, first }) {
  if (!cell) return h('td', null, text);
  const mark = state && h('small', null, view.text(`text-view.${state}`));
  const chosen = String(view.selected) === String(cell) && 'chosen';
  if (input === undefined) {
    const number = h(
      'button',
      { type: 'button', 'data-path': path, tabIndex: first ? 0 : -1, onClick: () => explain(view, cell) },
      text,
    );
    return h('td', { class: chosen || undefined }, number, mark);
  }
  const id = `cell-${table}-${cell.join('-')}`;
  /** @param {string} typed */
  const commit = (typed) => view.act(['setCell', cell, typed], id);
  return h(
    'td',
    null,
    field(view, id, input, commit, { 'data-path': path, 'aria-label': label, size: 6 }),
    mark,
    fieldNote(view, id, input),
  );
}

/** @param {TextView} view @param {FigureOutline} figure @param {TableOutline} table */
function tableOf(view, { name, title, caption, source }, { key, corner, columns, rows, range, pages }) {
  const head = h(
    'tr',
    null,
    h(corner ? 'th' : 'td', null, corner),
    columns.map((label) => h('th', { scope: 'col' }, label)),
  );
  const firstNumber = rows.flatMap(({ cells }) => cells).find((cell) => cell.cell && cell.input === undefined);
  const body = rows.map(({ label, cells, choice }) => {
    const entries = cells.map((cell, column) =>
      entry(view, cell, { table: key, label: `${title}: ${label}, ${columns[column]}`, first: cell === firstNumber }),
    );
    const chooser =
      choice &&
      h(
        'button',
        {
          type: 'button',
          'aria-label': `${label}: ${choice.label}`,
          'aria-pressed': choice.chosen,
          onClick: () => view.act(['setParameters', choice.sets]),
        },
        label,
      );
    return h('tr', null, h('th', { scope: 'row' }, chooser ?? label), entries);
  });
  /** @param {number[] | null} start */
  const turnTo = (start) => {
    view.corners[key] = start ?? [0, 0];
    view.render();
  };
  const turners = Object.entries(pages ?? {}).map(([way, start]) =>
    button(view.text(`text-view.${way}`), () => turnTo(start), { usable: start !== null }),
  );
  const heading = h(
    'caption',
    null,
    h('b', null, title),
    ' ',
    h('small', null, [source, caption, range].filter(Boolean).join('. ')),
  );
  const table = h(
    'table',
    { 'data-path': name, onKeyDown: moveFocus },
    heading,
    h('thead', null, head),
    h('tbody', null, body),
  );
  // A table that scrolls sideways must be reachable by keyboard, even with nothing to press in it.
  return [
    h(
      'div',
      { class: 'scroller', tabIndex: rows.some(({ cells }) => cells.some(({ cell }) => cell)) ? undefined : 0 },
      table,
    ),
    pages && h('div', { class: 'row' }, turners),
  ];
}

/** @param {TextView} view @param {FigureOutline} outline */
export function figure(view, outline) {
  const { name, title, caption, table, revert, note } = outline;
  if (outline.control) return control(view, outline.control);
  if (outline.opens) return h('p', null, labButton(view, { value: outline.opens, label: outline.label ?? '' }, name));
  if (outline.button)
    return h(
      'p',
      null,
      button(outline.label ?? '', () => view.act(['pressButton', outline.button ?? '']), { path: outline.button }),
    );
  if (!table) {
    const heading = note !== undefined && title && [h('b', null, title), caption && ` (${caption})`, h('br', null)];
    return h('p', { class: 'prose', 'data-path': name || undefined }, heading, note ?? `${title}: ${caption}`);
  }
  const undo =
    revert &&
    button(view.text('action.revert'), () => view.act(['revertParameter', revert]), { path: `${name}.revert` });
  return h('div', { class: 'figure' }, tableOf(view, outline, table), undo);
}
