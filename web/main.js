import { attachAddress, restoreEntryAfterReload, takeQuery } from './address.js';
import { createApi } from './api.js';
import { attachAppearance } from './appearance.js';
import { Core, inlineModule } from './core.js';
import { drawGlyph, measureGlyph } from './glyphs.js';
import { Graphics } from './graphics.js';
import { keepWork } from './homework/kept-work.js';
import { answerHost, reportExercises, reportHeights } from './host-messages.js';
import { attachKeyboard } from './keyboard.js';
import { LazyPanels } from './lazy-panels.js';
import { modelCommands } from './models/commands.js';
import { keepOffline } from './offline/register.js';
import { fetchPack, Packs } from './packs.js';
import { attachPinch } from './pinch.js';
import { attachPointer } from './pointer.js';
import { attachPresenting, enterFullScreen } from './presenting.js';
import { keepProgress } from './progress.js';
import { hideStatus, likelyLanguage, showStatus } from './status.js';
import { removeStill } from './still.js';
import { Surface } from './surface.js';
import { TextEditor } from './text-editor.js';
import { attachDropAndPaste } from './transfer/drop-and-paste.js';
import { keepFiles } from './transfer/kept-files.js';

const LONGEST_WAIT_MS = 1000;

// The single file saves copies of itself, so its HTML is read before anything changes the document.
if (inlineModule) window.dikkatPage = `<!doctype html>\n${document.documentElement.outerHTML}`;

const canvas = Object.assign(document.createElement('canvas'), { tabIndex: 0 });
canvas.setAttribute('role', 'application');

async function start() {
  const editor = new TextEditor(canvas);
  /** @type {Page['runCommand']} */
  const runCommand = (command, argument) =>
    queueMicrotask(() =>
      command === 'present' ? enterFullScreen() : panels.use(({ commands }) => commands[command](argument)),
    );
  const loading = Core.load({
    editText: (request) => editor.edit(request),
    runCommand,
    runModelCommand: (command) => queueMicrotask(() => page.runModelCommand(command)),
    decodePicture: (id, address) => queueMicrotask(() => panels.use(({ decodePicture }) => decodePicture(id, address))),
    measureGlyph,
    drawGlyph,
  });
  const [core, language] = await Promise.all([loading, fetchPack(likelyLanguage())]);
  const packs = new Packs(core);
  packs.add(language);
  const surface = new Surface(canvas, core);
  /** @type {Page} */
  const page = { core, surface, packs, runCommand, runModelCommand: (command) => modelCommand(command) };
  const modelCommand = modelCommands(page);
  editor.onChange = () => surface.draw();
  surface.listeners.push(() => core.call('typing') || editor.close());
  const panels = new LazyPanels(page);
  attachAppearance(page, (wanted) => panels.showTextView(wanted));
  attachPointer(surface);
  attachPinch(surface);
  attachKeyboard(surface, editor);
  attachDropAndPaste(page, panels);
  attachPresenting(page);

  const saved = document.getElementById('dikkat-scene');
  const forTeachers = takeQuery('teachers');
  restoreEntryAfterReload();
  const resumed = Boolean(history.state);
  if (!saved?.dataset.scorm) keepWork(page);
  attachAddress(page, saved?.textContent || undefined);
  if (saved?.dataset.scorm) panels.use(({ reportToLms }) => reportToLms(saved.textContent ?? ''));
  else if (window === top) keepProgress(page);
  if (window !== top) reportExercises(page);

  if (!core.call('onMap')) panels.use(() => {});
  await keepFiles(page, resumed);
  packs.follow(surface);
  // The page says what could not be had, and opens without it.
  await packs.loadMissing()?.catch((error) => core.call('reportPackFailure', error.message));

  await panels.pending;

  const graphics = new Graphics(surface);
  graphics.onMissing = () => {
    panels.use(({ textView }) => (textView.forced = true));
    panels.showTextView(true);
  };
  surface.beforeFrame = () => graphics.use();
  hideStatus();
  // It stays until the live picture has its numbers, unless those take long enough to need a progress bar.
  setTimeout(removeStill, LONGEST_WAIT_MS);
  surface.listeners.push(() => (core.call('onMap') && core.call('computing') && !surface.hidden) || removeStill());
  await panels.loaded?.resumeEditor();
  if (forTeachers) runCommand('teachers');
  surface.draw();
  await panels.pending;
  if (window !== top) reportHeights(page);
  return { ...page, panels };
}

document.body.append(canvas);
window.dikkat = createApi(start());
if (window !== top) answerHost(window.dikkat);
window.dikkat.ready.then(keepOffline, (error) => {
  canvas.remove();
  removeStill();
  showStatus('not-started', error.message);
});
