// Messages between our scripts and Python, through Streamlit's components. See `channel.py`.

import { delivered, RETRY_MS } from "../../stage/static/wire.js";
import { isIdle, isRunning } from "./page.js";

/** @typedef {(message: object | null) => void} Send */
/** @typedef {{ serial?: number }} Answer */

const AFTER_A_CLICK_MS = 700;
const AFTER_A_LINK_MS = 1000;

/** @type {(setStateValue: (name: string, value: unknown) => void) => Send} */
export const senderOf = (setStateValue) => (message) => setStateValue("asked", message);

let [lastClick, lastLink] = [0, 0];
addEventListener("popstate", () => (lastLink = Date.now()));
for (const type of ["pointerdown", "click", "keydown"]) {
  /** @param {Event} event */
  const notice = ({ target }) =>
    (target instanceof Element && target.closest(".nb-tool")) || (lastClick = Date.now());
  addEventListener(type, notice, { capture: true });
}

/**
 * Whether a tool may send a message that the visitor did not cause. Just after a click, Streamlit
 * would merge the two and run only the tool's fragment. Just after a link, the message would name
 * the page that was left, and go back there.
 */
export const maySend = () =>
  Date.now() - lastClick > AFTER_A_CLICK_MS &&
  Date.now() - lastLink > AFTER_A_LINK_MS &&
  !document.body.classList.contains("nb-leaving") &&
  isIdle();

let lastSerial = Date.now();

/** One question at a time. Python answers it after all that the visitor did before. */
export class Request {
  /** @type {{ serial: number, resolve: (answer: Answer) => void } | null} */
  #open = null;
  #timer = 0;

  /** Set with each message from Python. @type {Send | null} */
  send = null;

  /** @returns {Promise<Answer>} */
  async ask(question = {}) {
    await delivered();
    this.close();
    return new Promise((resolve) => {
      const { serial } = (this.#open = { serial: ++lastSerial, resolve });
      const repeat = (tries = 0) => {
        // To ask again would stop a run that is still at work on the answer.
        if (!(tries && isRunning())) this.send?.({ ...question, serial, tries });
        this.#timer = setTimeout(repeat, RETRY_MS, tries + 1);
      };
      repeat();
    });
  }

  /** @param {Answer} [answer] */
  receive(answer) {
    if (this.#open && answer?.serial === this.#open.serial) this.close(answer);
  }

  /** A question that is given up is answered with nothing. @param {Answer} answer */
  close(answer = {}) {
    clearTimeout(this.#timer);
    this.#open?.resolve(answer);
    this.#open = null;
  }
}
