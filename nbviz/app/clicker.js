// A clicker, while a step shows in presenter mode. Its next key reveals the answer to an open
// question, and otherwise presses Next. Its other key presses Back.

import { pause } from "../stage/static/dom.js";
import { isBehind } from "./host/connection.js";
import { closePopover, isDrawn, keyed, MODAL, WIDGET_WITH_ARROW_KEYS } from "./host/page.js";

const LABELS = { PageUp: "Back", PageDown: "Next", ArrowLeft: "Back", ArrowRight: "Next" };
const REVEAL = `:is(${keyed("reveal")}, ${keyed("skip")}) button`;
const USING_ARROWS = `input:not([type=checkbox]), select, textarea, ${WIDGET_WITH_ARROW_KEYS},
  .nb-handle, [role=application], [role=toolbar]`;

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

// Some clickers send arrows. A control keeps those only while the keyboard is in use on it, so not
// after a drag or a click, nor once what was typed in it has been entered.
let doneWith = null;
addEventListener("pointerup", () => (doneWith = document.activeElement), { capture: true });
addEventListener("focusout", () => (doneWith = null));

let presses = Promise.resolve();

function turn(event) {
  const { key, target, altKey, ctrlKey, metaKey, shiftKey } = event;
  if (!LABELS[key]) doneWith = key === "Enter" ? target : null;
  if (!LABELS[key] || altKey || ctrlKey || metaKey || shiftKey) return;
  if (param("present") !== "1" || !param("step") || target.closest(MODAL)) return;
  if (key.startsWith("Arrow") && target !== doneWith && target.closest(USING_ARROWS)) return;
  event.preventDefault();
  event.stopPropagation();
  if (!event.repeat) presses = presses.then(() => press(LABELS[key]));
}

addEventListener("keydown", turn, { capture: true });
