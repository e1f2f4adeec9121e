// The WebGL context. Browsers allow a page about 16, so one is held only while the canvas is near the viewport.

export class Graphics {
  /** @type {WebGL2RenderingContext | null} */
  #context = null;
  /** @type {WEBGL_lose_context | null} */
  #release = null;
  #handle = 0;
  #wanted = false;
  #restorable = false;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {CoreModule} module
   * @param {() => void} redraw
   */
  constructor(canvas, module, redraw) {
    this.canvas = canvas;
    this.module = module;
    canvas.addEventListener('webglcontextlost', (event) => {
      event.preventDefault();
      this.#detach();
      // A context can be asked back only once this event is over.
      setTimeout(() => {
        this.#restorable = true;
        this.want(this.#wanted);
      });
    });
    canvas.addEventListener('webglcontextrestored', () => {
      this.#attach();
      this.want(this.#wanted);
      redraw();
    });
  }

  /**
   * Takes or gives up the context. False if the browser has no WebGL 2.
   * @param {boolean} wanted
   */
  want(wanted) {
    this.#wanted = wanted;
    if (wanted && !this.#context) {
      this.#context = this.canvas.getContext('webgl2', { alpha: false, antialias: false, depth: false });
      if (!this.#context) return false;
      this.#release = this.#context.getExtension('WEBGL_lose_context');
      this.#attach();
    } else if (wanted && this.#restorable) {
      this.#restorable = false;
      if (this.#context?.isContextLost()) this.#release?.restoreContext();
    } else if (!wanted && this.#handle) {
      this.#detach();
      this.#release?.loseContext();
    }
    return true;
  }

  #attach() {
    const { GL } = this.module;
    this.#restorable = false;
    this.#handle = GL.registerContext(/** @type {WebGL2RenderingContext} */ (this.#context), { majorVersion: 2, enableExtensionsByDefault: false });
    GL.makeContextCurrent(this.#handle);
    this.module._dikkat_set_graphics(true);
  }

  #detach() {
    if (!this.#handle) return;
    this.module._dikkat_set_graphics(false);
    this.module.GL.deleteContext(this.#handle);
    this.#handle = 0;
  }
}
