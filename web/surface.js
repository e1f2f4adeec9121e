// Frames: drawn after an event or while the core is busy, and never otherwise.
import { hideStatus, showStatus } from './status.js';

/** By ImGuiMouseCursor. */
const CURSORS = ['default', 'text', 'move', 'ns-resize', 'ew-resize', 'nesw-resize', 'nwse-resize', 'pointer'];
/** Many phones' GPUs take no larger a drawing buffer. */
const MOST_PIXELS = 4096;
/** Between the frames of an embed that is out of sight. */
const UNSEEN_MS = 50;

/** The core answers −1 where it has met an exception. @param {number} answer */
function checked(answer) {
  if (answer < 0) throw new Error('The core could not finish a frame.');
  return answer > 0;
}

export class Surface {
  #requested = false;
  #unseenTimer = 0;
  #drawing = false;
  #lastTime = performance.now();
  #spacer = document.createElement('div');
  #pageHeight = 0;
  #cursor = '';
  /** Called after each frame. @type {(() => void)[]} */
  listeners = [];
  /** Called before each frame that is drawn. */
  beforeFrame = () => {};
  /** While the HTML view is shown, frames compute and draw nothing. */
  hidden = false;
  /** A frame waits to hear that it is in sight. */
  inSight = window === top;
  /** Whether the last frame ended in an error. */
  failed = false;

  /** @param {HTMLCanvasElement} canvas @param {CoreModule} module */
  constructor(canvas, module) {
    this.canvas = canvas;
    this.module = module;
    canvas.after(this.#spacer);
    addEventListener('scroll', () => this.hidden || this.request(), { passive: true });
    // Resizing clears the canvas, so it is drawn again before the browser paints.
    new ResizeObserver(() => this.draw()).observe(canvas);
    this.#watchDensity();
    if (window !== top) this.#watchSight();
  }

  /** @param {boolean} hidden */
  setHidden(hidden) {
    this.hidden = this.canvas.hidden = this.#spacer.hidden = hidden;
    document.querySelector('.poster')?.remove();
    this.request();
  }

  request() {
    // Out of sight a frame gets no animation frames, yet it must finish its work to know its height.
    if (!this.inSight && !this.#unseenTimer) {
      this.#unseenTimer = window.setTimeout(() => {
        this.#unseenTimer = 0;
        this.draw();
      }, UNSEEN_MS);
    }
    if (this.#requested) return;
    this.#requested = true;
    requestAnimationFrame(() => {
      this.#requested = false;
      this.draw();
    });
  }

  /** Draws now. True if the core used the input that it had been given. */
  draw() {
    if (this.#drawing) {
      this.request();
      return false;
    }
    const failedBefore = this.failed;
    let used = false;
    this.#drawing = true;
    this.failed = false;
    this.#attempt(() => (used = this.#step()));
    for (const listener of this.listeners) this.#attempt(listener);
    this.#drawing = false;
    if (this.failed) {
      showStatus('not-shown');
    } else {
      if (failedBefore) hideStatus();
      if (this.module._dikkat_busy()) this.request();
    }
    return used;
  }

  /** Follows the core if it has scrolled something into view. @param {number} from */
  followScroll(from) {
    const height = this.module._dikkat_page_height();
    if (height !== this.#pageHeight) this.#spacer.style.height = `${(this.#pageHeight = height)}px`;
    const wanted = this.module._dikkat_scroll();
    if (Math.abs(wanted - from) > 0.5) scrollTo({ top: wanted, behavior: 'instant' });
  }

  /** One part's error leaves the others to run: the address, above all, still follows the scene. @param {() => unknown} part */
  #attempt(part) {
    try {
      part();
    } catch (error) {
      this.failed = true;
      reportError(error);
    }
  }

  #step() {
    const now = performance.now();
    const seconds = (now - this.#lastTime) / 1000;
    this.#lastTime = now;
    if (!this.hidden) this.beforeFrame();
    return this.hidden ? checked(this.module._dikkat_advance(seconds)) : this.#frame(seconds);
  }

  /** @param {number} seconds */
  #frame(seconds) {
    const { canvas, module } = this;
    // A frame that is hidden has no size, and its layout is then that of a small one.
    const [width, height] = [canvas.clientWidth || 600, canvas.clientHeight || 400];
    const density = Math.min(devicePixelRatio, MOST_PIXELS / Math.max(width, height));
    const [across, down] = [Math.floor(width * density), Math.floor(height * density)];
    if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });

    const scroll = scrollY;
    const used = checked(module._dikkat_frame(seconds, width, height, density, scroll));
    this.followScroll(scroll);
    const cursor = CURSORS[module._dikkat_cursor()] ?? 'default';
    if (cursor !== this.#cursor) canvas.style.cursor = this.#cursor = cursor;
    return used;
  }

  #watchSight() {
    new IntersectionObserver((entries) => {
      this.inSight = entries[entries.length - 1].isIntersecting;
      this.draw();
    }).observe(document.documentElement);
  }

  #watchDensity() {
    const changed = () => {
      this.#watchDensity();
      this.request();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', changed, { once: true });
  }
}
