// A clicker's keys press Back and Next, while a step shows in presenter mode.

import { pause } from "../stage/static/dom.js";
import { isIdle, keyed, WIDGET_WITH_ARROW_KEYS } from "./host/page.js";

const LABELS = { PageUp: "Back", PageDown: "Next", ArrowLeft: "Back", ArrowRight: "Next" };

// A closed menu is a text box too, and keeps the focus after a choice.
const TYPING = `textarea, [role=listbox],
  input:not([type=range], [type=checkbox], [aria-expanded=false])`;
const USING_ARROWS = `input:not([type=checkbox]), select, ${WIDGET_WITH_ARROW_KEYS}, .nb-handle,
  [role=application], [role=toolbar]`;

const param = (name, url = location) => new URLSearchParams(url.search).get(name);
const links = () => [...document.querySelectorAll(`${keyed("tour")} a[href]`)];

/** Until a step has been drawn the links are its neighbour's, and one of them leads to it. */
const arriving = () =>
  document.querySelector(".nb-leaving") ||
  !isIdle() ||
  links().some((link) => param("step", link) === param("step"));

async function press(label) {
  while (arriving()) await pause(20);
  const link = links().find(({ textContent }) => textContent === label);
  link?.click();
}

let presses = Promise.resolve();

function turn(event) {
  const { key, target, altKey, ctrlKey, metaKey, shiftKey } = event;
  if (!LABELS[key] || altKey || ctrlKey || metaKey || shiftKey) return;
  if (param("present") !== "1" || !param("step") || target.closest(TYPING)) return;
  if (key.startsWith("Arrow") && target.closest(USING_ARROWS)) return;
  event.preventDefault();
  event.stopPropagation();
  if (!event.repeat) presses = presses.then(() => press(LABELS[key]));
}

addEventListener("keydown", turn, { capture: true });
