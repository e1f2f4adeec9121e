// The ways in which a homework goes out, and its preview.
import { h } from 'preact';
import { Dialog } from '../dialog.js';
import { download } from '../download.js';
import { savedPage, scormPackage } from '../share/saved-page.js';
import { iframeSnippet, LONGEST_LINK, singleFile } from '../share/share.js';
import { PREVIEW_FRAME } from '../storage.js';
import { button } from '../text-view/controls.js';
import { sceneOf } from './draft.js';
import { fileName } from './student.js';
import { studentsScene } from './students-copy.js';

const FRAME_HEIGHT = 700;

/** @param {string} link from its # on */
export const addressOf = (link) => location.href.split('#')[0] + link;

/** In the teacher's language. @param {string} link */
export const ownAddressOf = (link) => `${addressOf(link)}&lang=${document.documentElement.lang.slice(0, 2)}`;

/** @param {DraftGuide} guide */
export const stemOf = ({ homework }) => fileName(homework.title) || 'homework';

/** @param {DraftGuide} guide */
export const saveOwnFile = (guide) => download(`${stemOf(guide)}.json`, sceneOf(guide));

/** Trying it leaves no trace. @param {Page} page @param {DraftGuide} guide */
export function preview(page, guide) {
  const src = ownAddressOf(page.core.call('linkOf', studentsScene(guide)));
  /** @type {Dialog} */
  const dialog = new Dialog(page, 'editor.preview', () =>
    h('iframe', { class: 'whole', name: PREVIEW_FRAME, src, title: dialog.title }),
  );
  dialog.open();
}

/** @param {Page} page @param {DraftGuide} guide @param {string[]} cautions */
export function handOut(page, guide, cautions) {
  const { mode, title } = guide.homework;
  const scene = studentsScene(guide);
  const link = addressOf(page.core.call('linkOf', scene));
  const snippet = iframeSnippet(
    link,
    title || page.core.call('text', 'homework.name'),
    FRAME_HEIGHT,
    mode !== 'lesson',
  );
  const isMarkedLater = mode === 'withheld' || (mode !== 'lesson' && guide.steps.some(({ asks }) => asks));
  /** @param {string} kind @param {string} extension @param {(html: string) => BlobPart} make */
  const offer = (kind, extension, make) =>
    button(
      dialog.text(`share.${kind}`),
      () => dialog.attempt(async () => download(stemOf(guide) + extension, make(await singleFile()))),
      { path: kind },
    );
  /** @type {Dialog} */
  const dialog = new Dialog(page, 'editor.hand-out', () => [
    cautions.map((caution) => h('p', { class: 'problem' }, caution)),
    mode !== 'lesson' &&
      h('p', { class: 'notice' }, dialog.text(mode === 'withheld' ? 'editor.withheld' : 'editor.not-secret')),
    link.length <= LONGEST_LINK
      ? [
          dialog.copyable('link', dialog.text('share.link'), link, 2),
          dialog.copyable('snippet', dialog.text('share.snippet'), snippet, 3),
          location.protocol === 'file:' && h('p', { class: 'notice' }, dialog.text('share.local')),
        ]
      : h('p', null, dialog.text('editor.too-large')),
    h('div', { class: 'row' }, [
      offer('save-page', '.html', (html) => savedPage(html, scene)),
      button(dialog.text('editor.save-hand-out'), () => download(`${stemOf(guide)}-students.json`, scene), {
        path: 'save-hand-out',
      }),
      !isMarkedLater && offer('save-scorm', '.zip', (html) => scormPackage(html, scene, title || stemOf(guide))),
    ]),
    isMarkedLater && h('p', null, h('small', null, dialog.text('editor.no-scorm'))),
    mode === 'lesson'
      ? h(
          'p',
          null,
          h(
            'a',
            { href: `${link}&present=true`, target: '_blank', 'data-path': 'present' },
            dialog.text('editor.present'),
          ),
        )
      : h(
          'p',
          null,
          dialog.text('editor.keep-file'),
          ' ',
          button(dialog.text('editor.save-own'), () => saveOwnFile(guide), { path: 'save-own' }),
        ),
  ]);
  dialog.open();
}
