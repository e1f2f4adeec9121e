// What was typed and refused. A refusal stands while its field is on the page with the value that it had.

/** @typedef {{ text: string, message: string, inForce: string }} Problem */

export class Problems {
  /** By lab, so that a visit to another loses nothing. @type {Map<string, Map<string, Problem>>} */
  #labs = new Map();
  /** Of this lab, by field. @type {Map<string, Problem>} */
  #kept = new Map();
  /** The fields on the page, and their values. @type {Map<string, string>} */
  #drawn = new Map();

  /** Before the page is drawn. @param {string} lab */
  begin(lab) {
    this.#kept = this.#labs.get(lab) ?? new Map();
    this.#labs.set(lab, this.#kept);
    this.#drawn.clear();
  }

  /** Called for each field as it is drawn. @param {string} field @param {string} value */
  of(field, value) {
    this.#drawn.set(field, value);
    if (this.#kept.get(field)?.inForce !== value) this.#kept.delete(field);
    return this.#kept.get(field);
  }

  /** Of the fields drawn so far. */
  get messages() {
    return [...this.#kept].filter(([field]) => this.#drawn.has(field)).map(([, { message }]) => message);
  }

  /** After a page that is whole. */
  dropUndrawn() {
    for (const field of this.#kept.keys()) if (!this.#drawn.has(field)) this.#kept.delete(field);
  }

  /** @param {string} field @param {string} text @param {string} message */
  add(field, text, message) {
    this.#kept.set(field, { text, message, inForce: this.#drawn.get(field) ?? '' });
  }

  /** @param {string} field */
  forget(field) {
    this.#kept.delete(field);
  }

  forgetAll() {
    this.#kept.clear();
  }
}
