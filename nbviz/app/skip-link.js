// For the keyboard: a link that skips to a lesson's first control.

import { el } from "../stage/static/dom.js";
import { FORM, keyed, keyedFrom, MAIN, SIDEBAR_BUTTON, uncoverPage } from "./host/page.js";

const WAYS_ON = `${keyedFrom("links-")} a[href], ${keyed("tour-onward")} a, ${SIDEBAR_BUTTON}`;

/** The places where a lesson's first control may be, the best first. */
const CONTROLS = [
  `${FORM} :is(input, button)`, // a guess or an answer that is being asked for
  ".nb-picture button",
  '.nb-side :is([type="range"], button, select, textarea)',
  `${keyed("options")} :is(input, button):not([tabindex="-1"])`,
  MAIN,
];

function skip(event) {
  event.preventDefault();
  for (const control of CONTROLS.flatMap((place) => [...document.querySelectorAll(place)])) {
    control.focus();
    if (document.activeElement === control) return; // one that is folded away takes no focus
  }
}

// Safari's Tab passes over a link unless it has a tabindex.
const link = el("a", { href: "#", tabindex: 0, onclick: skip }, "Skip to the controls");
const start = el("div", { class: "nb-skip", tabindex: -1 }, link);
document.body.prepend(start);

/** The next page opens as if it had been loaded: uncovered, and with Tab at its start. */
function leave({ target, ctrlKey, metaKey, shiftKey }) {
  if (!target.closest(WAYS_ON) || ctrlKey || metaKey || shiftKey) return;
  start.focus({ preventScroll: true });
  uncoverPage();
}

addEventListener("click", leave, { capture: true });
