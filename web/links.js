// A link in a lesson. The core lets through only http and https addresses.
import { h } from 'preact';
import { Dialog } from './dialog.js';

/** A course's frame may forbid new tabs without saying so, so there the address can be copied too. @param {Page} page @param {string} address */
export function followLink(page, address) {
  if (window === top) return void open(address, '_blank', 'noopener');
  /** @type {Dialog} */
  const dialog = new Dialog(page, 'lesson.link', () => [
    h('p', null, h('a', { href: address, target: '_blank', rel: 'noopener' }, dialog.text('lesson.open-link'))),
    dialog.copyable('address', dialog.text('share.link'), address, 2),
  ]);
  dialog.open();
}
