// Which part of this page the reader can see. A frame that sizes itself is scrolled by its host, and is told nothing
// of that but what an IntersectionObserver reports.

const STRIPS = 48;

export class Sight {
  /** As large as the viewport, and never drawn. */
  #glass = Object.assign(document.createElement('div'), { className: 'glass' });
  /** The strips of it that are in sight, from the top. @type {boolean[]} */
  #seen = [window === top];
  #bandTop = 0;

  /** @param {() => void} onResize @param {() => void} onMove */
  constructor(onResize, onMove) {
    document.body.append(this.#glass);
    new ResizeObserver(onResize).observe(this.#glass);
    if (window === top) return;
    /** @type {Element[]} */
    const strips = Array.from({ length: STRIPS }, () => document.createElement('div'));
    this.#glass.append(...strips);
    this.#seen = strips.map(() => false);
    const observer = new IntersectionObserver((entries) => {
      for (const entry of entries) this.#seen[strips.indexOf(entry.target)] = entry.isIntersecting;
      onMove();
    });
    for (const strip of strips) observer.observe(strip);
  }

  get any() {
    return this.#seen.includes(true);
  }

  /** A frame that is hidden has no size, and its layout is then that of a small one. */
  get size() {
    return { width: this.#glass.clientWidth || 600, height: this.#glass.clientHeight || 400 };
  }

  /** A band that holds all that is in sight, and is no taller than `most` unless that needs more. @param {number} most */
  band(most) {
    const whole = this.size.height;
    const strip = whole / this.#seen.length;
    const [from, to] = [Math.max(0, this.#seen.indexOf(true)) * strip, (this.#seen.lastIndexOf(true) + 1) * strip];
    const height = Math.min(whole, Math.ceil(Math.max(most, to - from)));
    // It moves before its edge comes into sight.
    const margin = (height - (to - from)) / 4;
    if (from - margin < this.#bandTop || to + margin > this.#bandTop + height)
      this.#bandTop = Math.round((from + to - height) / 2);
    return { top: Math.max(0, Math.min(this.#bandTop, whole - height)), height };
  }
}
