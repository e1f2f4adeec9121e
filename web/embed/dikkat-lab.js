// <dikkat-lab scene="lab=attention">: a frame that loads when it comes near the viewport, and sizes itself.

const script = /** @type {HTMLScriptElement} */ (document.currentScript);

class DikkatLab extends HTMLElement {
  static observedAttributes = ['scene'];
  #frame = document.createElement('iframe');
  #started = false;
  #nearness = new IntersectionObserver(
    (entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      this.#nearness.disconnect();
      this.#started = true;
      this.attributeChangedCallback();
    },
    { rootMargin: '600px' },
  );

  /** Each message of the frame is also an event: dikkat-ready, dikkat-exercise and so on. @param {MessageEvent} event */
  #hear = ({ source, data }) => {
    if (source !== this.#frame.contentWindow || typeof data?.dikkat !== 'string') return;
    if (data.dikkat === 'height' && !this.hasAttribute('height')) this.#frame.height = String(data.height);
    this.dispatchEvent(new CustomEvent(`dikkat-${data.dikkat}`, { detail: data, bubbles: true }));
  };

  connectedCallback() {
    Object.assign(this.#frame, {
      title: this.getAttribute('label') ?? 'Dikkat',
      allow: 'fullscreen *',
      height: this.getAttribute('height') ?? '400',
    });
    this.#frame.sandbox.value = 'allow-scripts allow-downloads';
    this.#frame.style.cssText = 'display: block; width: 100%; border: 0';
    this.style.display ||= 'block';
    this.replaceChildren(this.#frame);
    addEventListener('message', this.#hear);
    this.#nearness.observe(this);
  }

  disconnectedCallback() {
    removeEventListener('message', this.#hear);
    this.#nearness.disconnect();
  }

  attributeChangedCallback() {
    if (!this.#started) return;
    const address = new URL(
      this.getAttribute('src') ?? 'index.html',
      this.hasAttribute('src') ? document.baseURI : script.src,
    );
    address.hash = this.getAttribute('scene') ?? '';
    this.#frame.src = address.href;
  }
}

if (!customElements.get('dikkat-lab')) customElements.define('dikkat-lab', DikkatLab);
