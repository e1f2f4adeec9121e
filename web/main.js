import { attachAddress } from './address.js';
import { createApi } from './api.js';
import { attachAppearance } from './appearance.js';
import { Core } from './core.js';
import { drawGlyph, measureGlyph } from './glyphs.js';
import { Graphics } from './graphics.js';
import { answerHost } from './host-messages.js';
import { attachKeyboard } from './keyboard.js';
import { attachPointer } from './pointer.js';
import { Surface } from './surface.js';
import { TextEditor } from './text-editor.js';

const canvas = Object.assign(document.createElement('canvas'), { tabIndex: 0, role: 'application' });

/** @param {string} text */
function showInstead(text) {
  canvas.replaceWith(Object.assign(document.createElement('p'), { className: 'status', role: 'alert', textContent: text }));
}

async function start() {
  const editor = new TextEditor(canvas);
  const core = await Core.load({ editText: (request) => editor.edit(request), measureGlyph, drawGlyph });
  const surface = new Surface(canvas, core.module);
  editor.onChange = () => surface.draw();
  surface.listeners.push(() => core.module._dikkat_typing() || editor.close());
  attachAppearance(core, surface);
  attachAddress(core, surface);
  attachPointer(surface);
  attachKeyboard(surface, editor);

  const graphics = new Graphics(canvas, core.module, () => surface.draw());
  /** @param {boolean} visible */
  const show = (visible) => {
    if (!graphics.want(visible)) showInstead(core.call('text', 'app.no-webgl'));
    surface.draw();
  };
  // A frame waits to hear whether it is in sight.
  show(window === top);
  new IntersectionObserver((entries) => show(entries[entries.length - 1].isIntersecting)).observe(canvas);
  return { core, surface };
}

document.body.append(canvas);
window.dikkat = createApi(start());
answerHost(window.dikkat);
// The message table is in the module that failed to load.
window.dikkat.ready.catch((error) => showInstead(`Dikkat could not start. ${error.message}`));
