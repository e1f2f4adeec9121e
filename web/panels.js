// What the page shows as HTML: the text view and the dialogs. It is a script of its own, which lazy-panels.js loads.
import { openEditor, resumeEditor } from './homework/editor.js';
import { openWork } from './homework/resuming.js';
import { decodeStepPicture } from './homework/step-picture.js';
import { saveWork } from './homework/student.js';
import { openTeachersPage } from './homework/teachers-page.js';
import { followLink } from './links.js';
import { reportToLms } from './scorm.js';
import { share } from './share/share.js';
import { TextView } from './text-view/text-view.js';
import { saveAdapter } from './transfer/adapter.js';
import { openExport } from './transfer/export.js';
import { Importing } from './transfer/import.js';
import { openOwnModel } from './transfer/own-model.js';

export class Panels {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.textView = new TextView(page);
    /** @type {Record<Exclude<PageCommand, 'present'>, (argument?: string) => void>} */
    this.commands = {
      share: () => share(page),
      homework: () => void openEditor(page, this.textView),
      teachers: () => void openTeachersPage(page, () => openEditor(page, this.textView)),
      'save-work': () => saveWork(page),
      'save-adapter': () => saveAdapter(page),
      'open-work': () => openWork(page),
      follow: (address = '') => followLink(page, address),
      'own-model': () => void openOwnModel(page),
      export: () => openExport(page),
      import: (target) => new Importing(page, target).dialog.open(),
      'text-view': () => this.textView.switchTo('text'),
    };
  }

  importing = () => new Importing(this.page);
  resumeEditor = () => resumeEditor(this.page, this.textView);
  /** @param {string} id @param {string} address */
  decodePicture = (id, address) => decodeStepPicture(this.page, id, address);
  /** @param {string} scene */
  reportToLms = (scene) => reportToLms(this.page, scene);
}

window.DikkatPanels = Panels;
