// A clicker, while a step shows in presenter mode. Its next key reveals the answer to an open
// question, and otherwise presses Next. Its other key presses Back.

import { listenToClicker } from "../stage/static/clicker.js";
import { pause } from "../stage/static/dom.js";
import { isBehind } from "./host/connection.js";
import { closePopover, isDrawn, keyed, MODAL, WIDGET_WITH_ARROW_KEYS } from "./host/page.js";

const REVEAL = `:is(${keyed("reveal")}, ${keyed("skip")}) button`;

const param = (name, url = location) => new URLSearchParams(url.search).get(name);
const links = () => [...document.querySelectorAll(`${keyed("tour")} a[href]`)];

/** Until a step has been drawn the links are its neighbour's, and one of them leads to it. */
const arriving = () =>
  document.querySelector(".nb-leaving") ||
  isBehind() ||
  !isDrawn() ||
  links().some((link) => param("step", link) === param("step"));

async function press(label) {
  while (arriving()) await pause(20);
  document.querySelector("dialog[open]")?.close();
  closePopover();
  const reveal = label === "Next" && document.querySelector(REVEAL);
  (reveal || links().find(({ textContent }) => textContent === label))?.click();
}

let presses = Promise.resolve();

listenToClicker(
  (target) => param("present") === "1" && param("step") && !target.closest(MODAL),
  (by) => (presses = presses.then(() => press(by > 0 ? "Next" : "Back"))),
  WIDGET_WITH_ARROW_KEYS,
);
