// The table of marks.
import { h } from 'preact';
import { select } from '../text-view/controls.js';

/** A browser takes seconds to lay out a table of thousands of rows. */
const ROWS_AT_ONCE = 300;

/**
 * @param {import('../dialog.js').Dialog} dialog @param {Marks} marks @param {number} firstRow
 * @param {{ turnTo: (row: number) => void, score: (key: string) => void }} handlers
 */
export function marksTable(dialog, { table: [header, ...rows], mistakes, toScore }, firstRow, { turnTo, score }) {
  const ranges = Array.from({ length: Math.ceil(rows.length / ROWS_AT_ONCE) }, (_, i) => ({
    value: String(i * ROWS_AT_ONCE),
    label: `${i * ROWS_AT_ONCE + 1}–${Math.min((i + 1) * ROWS_AT_ONCE, rows.length)} / ${rows.length}`,
  }));
  const keys = new Map(toScore.map(({ row, column, key }) => [`${row}.${column}`, key]));
  /** @param {string[]} cells @param {number} row */
  const rowView = (cells, row) =>
    h(
      'tr',
      null,
      cells.map((cell, column) => {
        if (column === 0 && cell) return h('th', { scope: 'row' }, cell);
        const key = keys.get(`${row}.${column}`);
        if (!key) return h('td', null, cell);
        const title = dialog.filled('marks.score-it', { student: cells[0], step: header[column] });
        const opener = {
          type: 'button',
          class: 'to-score',
          title,
          'aria-label': `${cell}. ${title}`,
          onClick: () => score(key),
        };
        return h('td', null, h('button', opener, cell));
      }),
    );
  const head = header.map((cell) => h('th', { scope: 'col' }, cell));
  const body = rows.slice(firstRow, firstRow + ROWS_AT_ONCE).map((cells, i) => rowView(cells, firstRow + i));
  return h('div', null, [
    ranges.length > 1 &&
      select(dialog.text('marks.rows'), String(firstRow), ranges, (start) => turnTo(Number(start)), 'marks.rows'),
    h(
      'div',
      { class: 'scroller', tabIndex: 0 },
      h('table', { class: 'marks', 'data-path': 'marks' }, [
        h('thead', null, h('tr', null, head)),
        h('tbody', null, body),
        mistakes.length > 0 && h('tfoot', null, rowView(mistakes, -1)),
      ]),
    ),
  ]);
}
