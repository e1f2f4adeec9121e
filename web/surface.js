// Frames: drawn after an event or while the core is busy, and never otherwise.

/** By ImGuiMouseCursor. */
const CURSORS = ['default', 'text', 'move', 'ns-resize', 'ew-resize', 'nesw-resize', 'nwse-resize', 'pointer'];
/** Many phones' GPUs take no larger a drawing buffer. */
const MOST_PIXELS = 4096;

export class Surface {
  #requested = false;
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

  /** @param {HTMLCanvasElement} canvas @param {CoreModule} module */
  constructor(canvas, module) {
    this.canvas = canvas;
    this.module = module;
    canvas.after(this.#spacer);
    addEventListener('scroll', () => this.hidden || this.request(), { passive: true });
    // Resizing clears the canvas, so it is drawn again before the browser paints.
    new ResizeObserver(() => this.draw()).observe(canvas);
    this.#watchDensity();
  }

  /** @param {boolean} hidden */
  setHidden(hidden) {
    this.hidden = this.canvas.hidden = this.#spacer.hidden = hidden;
    document.querySelector('.poster')?.remove();
    this.request();
  }

  request() {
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
    this.#drawing = true;
    try {
      const now = performance.now();
      const seconds = (now - this.#lastTime) / 1000;
      this.#lastTime = now;
      if (!this.hidden) this.beforeFrame();
      if (this.hidden) this.module._dikkat_advance(seconds);
      const used = !this.hidden && this.#frame(seconds);
      for (const listener of this.listeners) listener();
      if (this.module._dikkat_busy()) this.request();
      return used;
    } finally {
      this.#drawing = false;
    }
  }

  /** Follows the core if it has scrolled something into view. @param {number} from */
  followScroll(from) {
    const height = this.module._dikkat_page_height();
    if (height !== this.#pageHeight) this.#spacer.style.height = `${(this.#pageHeight = height)}px`;
    const wanted = this.module._dikkat_scroll();
    if (Math.abs(wanted - from) > 0.5) scrollTo({ top: wanted, behavior: 'instant' });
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
    const used = module._dikkat_frame(seconds, width, height, density, scroll);
    this.followScroll(scroll);
    const cursor = CURSORS[module._dikkat_cursor()] ?? 'default';
    if (cursor !== this.#cursor) canvas.style.cursor = this.#cursor = cursor;
    return Boolean(used);
  }

  #watchDensity() {
    const changed = () => {
      this.#watchDensity();
      this.request();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', changed, { once: true });
  }
}
