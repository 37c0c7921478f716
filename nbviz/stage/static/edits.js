// What the visitor has changed on a stage, and Python has yet to show. The browser owns these
// values: it draws them at once, and `app/edits.py` hears of them only when it needs to.

/**
 * @typedef {object} Edit
 * @property {string} key
 * @property {string} text
 * @property {unknown} [value] Text that Python must read has none.
 * @property {string} [fingerprint] Of its control, since the scene may change under an edit.
 * @typedef {Edit & { serial: number }} Numbered
 */

const REST_MS = 150; // so that a key that is held down counts as one move

let serial = Date.now();

export class Edits {
  /** @type {Map<string, Numbered>} */
  #byKey = new Map();
  #timer = 0;
  held = false;

  /** Whether a move is under way. It ends shortly after the release. */
  moving = false;

  /** @param {() => void} onchange Called after each edit, and as a move ends. */
  constructor(onchange) {
    this.onchange = onchange;
  }

  /** The oldest first. */
  get all() {
    return [...this.#byKey.values()];
  }

  /** @param {string} key */
  has(key) {
    return this.#byKey.has(key);
  }

  /** @param {Edit} edit */
  add(edit, wait = REST_MS) {
    this.#byKey.delete(edit.key); // so that they stay in order
    this.#byKey.set(edit.key, { ...edit, serial: ++serial });
    this.#restAfter(wait);
    this.onchange();
  }

  hold() {
    this.held = true;
  }

  release() {
    if (!this.held) return;
    this.held = false;
    this.#restAfter(REST_MS);
  }

  /** End the move now: the visitor is about to do something else. */
  rest() {
    clearTimeout(this.#timer);
    if (this.held || !this.moving) return;
    this.moving = false;
    this.onchange();
  }

  /** Python's values now include the edits up to this one. With no number, all are dropped. */
  forget(upTo = Infinity) {
    for (const edit of this.all) if (edit.serial <= upTo) this.#byKey.delete(edit.key);
  }

  /** @param {number} wait */
  #restAfter(wait) {
    clearTimeout(this.#timer);
    this.moving = true;
    this.#timer = setTimeout(() => this.rest(), wait);
  }
}
