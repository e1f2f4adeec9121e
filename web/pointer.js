// Mouse, pen, touch and wheel. An event is cancelled only when the canvas uses it, so the page scrolls as any other.

const PIXELS_PER_NOTCH = 100;
const PIXELS_PER_LINE = 33;

/** A pen on the glass scrolls the page as a finger does. Above it, it hovers as a mouse does. @param {MouseEvent} event */
function canScroll(event) {
  if (!(event instanceof PointerEvent)) return false;
  return (
    event.pointerType === 'touch' ||
    (event.pointerType === 'pen' && (event.buttons !== 0 || event.type === 'pointerup'))
  );
}

/** @param {import('./surface.js').Surface} surface */
export function attachPointer(surface) {
  const { canvas, core } = surface;
  let stopsFling = false;
  const takeFocus = () => canvas.focus({ preventScroll: true });

  /** @param {MouseEvent} event */
  const move = (event) => {
    core.call('setModifiers', event.ctrlKey || event.metaKey, event.shiftKey);
    core.call('pointerMove', event.clientX, event.clientY, canScroll(event));
  };

  /** @param {'pointerdown' | 'pointermove' | 'pointerup' | 'pointercancel' | 'pointerleave'} type @param {(event: PointerEvent) => void} handle */
  const on = (type, handle) =>
    canvas.addEventListener(type, (event) => {
      if (!event.isPrimary) return;
      handle(event);
      surface.request();
    });

  on('pointermove', (event) => {
    // A quick stroke may bend between two events, so every point that the browser recorded is sent.
    for (const between of event.getCoalescedEvents?.() ?? []) move(between);
    move(event);
  });
  on('pointerleave', () => core.call('pointerLeave'));
  on('pointerdown', (event) => {
    if (event.button !== 0) return;
    stopsFling = false;
    canvas.setPointerCapture(event.pointerId);
    move(event);
    core.call('pointerButton', true);
    // Leaving a field may move what is pressed, so the press comes first. A finger may only be scrolling, which should
    // not close the keyboard.
    if (!canScroll(event)) takeFocus();
    surface.draw();
  });
  on('pointerup', (event) => {
    if (event.button !== 0) return;
    takeFocus();
    move(event);
    // Moving the pointer away first keeps the release from counting as a tap.
    if (stopsFling) core.call('pointerLeave');
    core.call('pointerButton', false);
    // Drawn at once, because a phone opens its keyboard only for a field that is focused during the touch.
    surface.draw();
  });
  on('pointercancel', () => {
    core.call('pointerCancel');
    core.call('pointerLeave');
    core.call('pointerButton', false);
  });

  // After a tap the browser sends a mouse press too, which would take the focus from a field that the tap opened.
  canvas.addEventListener('mousedown', (event) => event.button === 0 && event.preventDefault());

  canvas.addEventListener(
    'touchstart',
    (event) => {
      // A finger that lands while the page still glides only means to stop it, and its event cannot be cancelled.
      stopsFling = !event.cancelable;
      const [touch] = event.touches;
      const grabbed = event.touches.length === 1 && core.call('grabsTouch', touch.clientX, touch.clientY);
      if (grabbed && event.cancelable) event.preventDefault();
    },
    { passive: false },
  );

  canvas.addEventListener(
    'wheel',
    (event) => {
      // Only a figure that has been clicked takes the plain wheel.
      if (!event.ctrlKey && document.activeElement !== canvas) return;
      const notches = -(event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_LINE) / PIXELS_PER_NOTCH;
      move(event);
      core.call('wheel', event.deltaX * notches, event.deltaY * notches);
      if (surface.draw() && event.cancelable) event.preventDefault();
    },
    { passive: false },
  );
}
