// @ts-nocheck
// A stage's edits, on their way to `app/wire.py`. Each is sent again until Python has acknowledged
// it, so a slow or dropped connection loses nothing.

const AFTER_RELEASE_MS = 150;
export const RETRY_MS = 4000;

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

let serial = Date.now();
const wires = new Set();

/** Wait until every move on the stage has reached Python. */
export async function delivered() {
  wires.forEach((wire) => wire.hurry());
  while (undelivered()) await pause(20);
}

export const undelivered = () => [...wires].some((wire) => wire.waiting);

/** Whether the visitor is in the middle of a move. */
export const moving = () => [...wires].some((wire) => wire.waiting || wire.held);

/** Edits go shortly after release, and never while the pointer is held. */
export class Wire {
  #edits = new Map(); // key -> { meaning, text, value, serial }; typed text has no value yet
  #sent = 0;
  held = false;
  #visit = null;
  #timer;

  /** Set by `Stage.follow`, with each `values` that Python sends to `app/mount.js`. */
  send = null;

  constructor() {
    wires.add(this);
  }

  get waiting() {
    return this.#edits.size > 0;
  }

  /** The edits that Python has not confirmed yet. */
  get ahead() {
    return Object.fromEntries(this.#edits);
  }

  edit(key, edit, wait = AFTER_RELEASE_MS) {
    this.#edits.delete(key); // so that they stay in order
    this.#edits.set(key, { ...edit, serial: ++serial });
    this.#markWaiting();
    if (wait) this.#later(wait);
    else this.#flush();
  }

  hold() {
    this.held = true;
  }

  release() {
    if (!this.held) return;
    this.held = false;
    this.#later(this.#unsent ? AFTER_RELEASE_MS : RETRY_MS);
  }

  /** Send now what would be sent soon: the student is about to do something else. */
  hurry() {
    if (this.#unsent) this.#flush();
  }

  acknowledge({ visit, serial }) {
    this.#forget((edit) => edit.serial <= serial);
    if (visit === this.#visit) return;
    this.#visit = visit;
    this.#flush();
  }

  /** The student has gone Back, which overrules the edits before it. */
  withdraw() {
    this.#forget(() => true);
  }

  close() {
    this.withdraw();
    wires.delete(this);
  }

  get #unsent() {
    return [...this.#edits.values()].some((edit) => edit.serial > this.#sent);
  }

  #forget(done) {
    for (const [key, edit] of this.#edits) if (done(edit)) this.#edits.delete(key);
    this.#markWaiting();
  }

  #markWaiting() {
    document.body.classList.toggle("nb-waiting", undelivered());
  }

  #later(wait) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#flush(), wait);
  }

  #flush() {
    if (this.held || !this.waiting) return;
    this.#sent = serial;
    const edits = [...this.#edits.values()].map((edit) => ({ ...edit, value: undefined }));
    this.send({ visit: this.#visit, edits, at: Date.now() });
    this.#later(RETRY_MS);
  }
}
