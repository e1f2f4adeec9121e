// A formula as MathML.
import { h } from 'preact';

/** @typedef {(formula: FormulaOutline, parts: import('preact').ComponentChildren[]) => import('preact').ComponentChildren} Writer */

/** @type {Record<string, string>} */
const ALIGNMENTS = { l: 'left', c: 'center', r: 'right' };

/** @param {string} tag @param {object} [attributes] @returns {Writer} */
const leaf =
  (tag, attributes) =>
  ({ text, bold }) =>
    h(tag, { class: bold && 'bold', ...attributes }, tag === 'mtext' ? text.replaceAll(' ', '\u00a0') : text);

/** @type {Writer} */
const row = (_, parts) => h('mrow', null, parts);

/** @type {Writer} */
const table = ({ text, parts }) =>
  h(
    'mtable',
    { class: text === 'rl' && 'aligned' },
    parts.map((cells) =>
      h(
        'mtr',
        null,
        cells.parts.map((cell, i) => h('mtd', { class: ALIGNMENTS[text[i % text.length]] }, element(cell))),
      ),
    ),
  );

/** An absent script is left out, or a screen reader would announce it. @param {string[]} tags for an index, a power, and both @returns {Writer} */
const scripts =
  (tags) =>
  ({ parts: [, index, power] }, [base, ...both]) => {
    const given = [index, power].map(({ kind, parts }) => kind !== 0 || parts.length > 0);
    const tag = given[0] && given[1] ? tags[2] : given[0] ? tags[0] : given[1] ? tags[1] : 'mrow';
    return h(tag, null, [base, ...both.filter((_, i) => given[i])]);
  };

/** In the order of Formula::Kind. @type {Writer[]} */
const WRITERS = [
  row,
  leaf('mi'),
  leaf('mn'),
  leaf('mo', { lspace: '0.15em', rspace: '0.15em' }),
  leaf('mtext'),
  leaf('mo', { stretchy: 'false' }),
  leaf('mo'),
  leaf('mo'),
  ({ text }) => h('mspace', { width: `${Number(text) / 18}em` }),
  (_, parts) => h('mfrac', null, parts),
  ({ parts: [, degree] }, parts) => (degree.parts.length > 0 ? h('mroot', null, parts) : h('msqrt', null, parts[0])),
  scripts(['msub', 'msup', 'msubsup']),
  scripts(['munder', 'mover', 'munderover']),
  ({ text }, [base]) => h('mover', { accent: 'true' }, base, h('mo', null, text)),
  ({ parts: [opening, , closing] }, parts) =>
    h('mrow', null, h('mo', null, opening.text), parts[1], h('mo', null, closing.text)),
  table,
  row,
];

/** @param {FormulaOutline} formula @returns {import('preact').ComponentChildren} */
function element(formula) {
  const write = WRITERS[formula.kind];
  return write(formula, write === table ? [] : formula.parts.map(element));
}

/** @param {FormulaOutline} formula @param {boolean} [display] */
export const mathsOf = (formula, display) => h('math', { display: display ? 'block' : 'inline' }, element(formula));
