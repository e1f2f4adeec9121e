// The editor's fields. Each writes into the draft as it is typed.
import { h } from 'preact';
import { valueOf } from '../text-view/controls.js';

/** @param {string} label @param {string} path @param {string | number | undefined} value @param {(text: string) => void} set @param {number} [rows] */
export function textField(label, path, value, set, rows) {
  const attributes = {
    value: value ?? '',
    rows,
    'data-path': path,
    onInput: (/** @type {Event} */ event) => set(valueOf(event)),
  };
  return h('label', null, label, rows ? h('textarea', attributes) : h('input', attributes));
}

/** @param {string} label @param {string} path @param {boolean} checked @param {() => void} flip @param {string} [group] makes it one of several */
export function tick(label, path, checked, flip, group) {
  return h(
    'label',
    { class: 'tick' },
    h('input', { type: group ? 'radio' : 'checkbox', name: group, checked, 'data-path': path, onChange: flip }),
    label,
  );
}
