// Keys reach the canvas only while it has the focus, and Tab leaves it after the last control.

/** In the order of dikkat_key's table. */
const KEYS = [
  'tab',
  'enter',
  ' ',
  'escape',
  'arrowleft',
  'arrowright',
  'arrowup',
  'arrowdown',
  'z',
  'y',
  'pageup',
  'pagedown',
];

/** Whether an input method has the key. Safari ends the composition first, and then only the key code tells. @param {KeyboardEvent} event */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

/**
 * @param {import('./surface.js').Surface} surface
 * @param {import('./text-editor.js').TextEditor} editor
 */
export function attachKeyboard(surface, editor) {
  const { canvas, module } = surface;

  /** @param {KeyboardEvent} event */
  const press = (event) => {
    const index = KEYS.indexOf(event.key.toLowerCase());
    if (index < 0 || event.altKey) return;
    module._dikkat_modifiers(event.ctrlKey || event.metaKey, event.shiftKey);
    module._dikkat_key(index);
    if (surface.draw()) event.preventDefault();
  };
  canvas.addEventListener('keydown', press);
  editor.onPageKey = press;
  // A clicker is used before anything has been clicked.
  addEventListener('keydown', (event) => {
    if (event.target === document.body && event.key !== 'Tab' && 'presenting' in document.documentElement.dataset)
      press(event);
  });

  // Focus that arrives by Tab starts at the first control, or at the last when Shift is down.
  canvas.addEventListener('keyup', (event) => {
    if (event.key !== 'Tab' || module._dikkat_has_focus_ring()) return;
    module._dikkat_focus_enter(event.shiftKey);
    surface.draw();
  });
  canvas.addEventListener('blur', () => {
    if (!module._dikkat_typing()) module._dikkat_focus_leave();
    surface.request();
  });
}
