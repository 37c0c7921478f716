// How far the student has come. A course site keeps it if there is one, and otherwise the browser.
// docs/formats.md describes the text that is kept.

import { courseSite } from "./scorm.js";

/**
 * @typedef {{ part?: number, typed: string, right: string, isRight: boolean, mistake?: string }} Answer
 * @typedef {{ last: string, right: number, outOf: number, isFinished: boolean }} Summary
 * @typedef {object} Keeper
 * @property {string} says What the student is told about it.
 * @property {string} kept
 * @property {(text: string, summary: Summary) => boolean} keep Gives whether it could.
 * @property {(step: string, answer: Answer) => void} report
 * @typedef {{ id: string, scored: boolean }} Step
 */

const VERSION = "1";
/** A step's state only ever goes further along this. */
export const [OPENED, ANSWERED, RIGHT] = "oar";
const MOST_KEPT = 200; // steps, of this site and earlier ones: a course site takes 4,096 characters
const UNKEPT = "Your progress could not be saved just now.";

/** @param {string} title @returns {Keeper} */
function thisBrowser(title) {
  // Sites may share an origin, as all do on disk.
  const key = `nbviz.site:${location.pathname.replace(/[^/]*$/, "")}:${title}`;
  /** @type {<T>(use: () => T, otherwise: T) => T} */
  function attempt(use, otherwise) {
    try {
      return use();
    } catch {
      return otherwise; // the storage is blocked, or full
    }
  }
  const keep = (/** @type {string} */ text) => (localStorage.setItem(key, text), true);
  return {
    says: "No course site is connected, so nothing is reported. This browser keeps your progress.",
    get kept() {
      return attempt(() => localStorage.getItem(key), null) ?? "";
    },
    keep: (text) => attempt(() => keep(text), false),
    report() {},
  };
}

export class Progress {
  /** @type {Map<string, string>} */
  #states = new Map();
  #failed = false;
  last = "";

  /** @param {string} title @param {Step[]} counted The steps that make the score. */
  constructor(title, counted) {
    this.counted = counted;
    this.keeper = courseSite() ?? thisBrowser(title);
    this.last = this.#takeIn() ?? "";
  }

  get says() {
    return this.#failed ? UNKEPT : this.keeper.says;
  }

  /** @param {string} id */
  state = (id) => this.#states.get(id) ?? "";

  /** @type {(id: string, state: string) => void} */
  #raise(id, state) {
    const rank = (/** @type {string} */ letter) => ["", OPENED, ANSWERED, RIGHT].indexOf(letter);
    if (rank(state) > rank(this.state(id))) this.#states.set(id, state);
  }

  /** Adds what is kept, which another tab may have added to. Gives null if it is a later version's. */
  #takeIn() {
    const [version, last = "", ...steps] = this.keeper.kept.split(" ");
    if (version && version !== VERSION) return null;
    for (const [id, state] of steps.map((step) => step.split("="))) this.#raise(id, state);
    return last;
  }

  /** @returns {Summary} */
  get summary() {
    this.#takeIn();
    const scored = this.counted.filter(({ scored }) => scored);
    return {
      last: this.last,
      right: scored.filter(({ id }) => this.state(id) === RIGHT).length,
      outOf: scored.length,
      isFinished: this.counted.every(({ id }) => this.state(id)),
    };
  }

  /** @type {(id: string, state: string, answer?: Answer) => void} */
  note(id, state, answer) {
    const isOurs = this.#takeIn() !== null;
    this.#raise((this.last = id), state);
    if (answer) this.keeper.report(id, answer);
    const text = [
      VERSION,
      id,
      ...[...this.#states].slice(-MOST_KEPT).map((step) => step.join("=")),
    ].join(" ");
    this.#failed = !(isOurs && this.keeper.keep(text, this.summary));
  }
}
