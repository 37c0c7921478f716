// @ts-nocheck
// One tooltip card for the page, which says what a mouse points at or a finger has tapped.
// It takes no presses, so it is never in the way of a drag.

import { el } from "../dom.js";
import { strayed } from "../touch.js";

const GAP = { mouse: 14, touch: 32 }; // pixels from the pointer; a finger hides more
const EDGE = 6;
const MOST_ROWS = 8;

const sources = new WeakMap();
const card = el("div", { class: "nb-card", role: "tooltip" });
let pointer = null;
let press = null;
let current = null;

/**
 * `tell(pointer)` gives the card's sections, each { title, rows, hint }. A row is a name and a text,
 * and may have a size: of too many, the largest are shown. `leave` is called as the pointer goes.
 */
export function telling(node, tell, leave) {
  sources.set(node, { tell, leave });
  node.classList.add("nb-telling");
  return node;
}

function section({ title, rows, hint }) {
  const left = rows.length - MOST_ROWS;
  const shown = left > 0 ? rows.toSorted((a, b) => b[2] - a[2]).slice(0, MOST_ROWS) : rows;
  return el(
    "section",
    {},
    el("b", {}, title),
    shown.map(([name, text]) => el("div", {}, el("span", {}, name), el("b", {}, text))),
    left > 0 && el("small", {}, `and ${left} more`),
    hint && el("small", {}, hint),
  );
}

/** Above the pointer and towards the middle of the screen, as far as it fits. */
function place({ clientX: x, clientY: y, pointerType }) {
  const gap = GAP[pointerType] ?? GAP.touch;
  const { width, height } = card.getBoundingClientRect();
  const { clientWidth, clientHeight } = document.documentElement;
  const within = (start, limit) => Math.max(EDGE, Math.min(start, limit - EDGE));
  const left = within(x < clientWidth / 2 ? x + gap : x - gap - width, clientWidth - width);
  const top = within(y - gap - height > EDGE ? y - gap - height : y + gap, clientHeight - height);
  card.style.translate = `${Math.round(left)}px ${Math.round(top)}px`;
}

function show(event) {
  // Not the event's target, which a frame may since have replaced.
  const under = event && document.elementFromPoint(event.clientX, event.clientY);
  const node = under?.closest(".nb-telling");
  current?.leave?.();
  current = sources.get(node);
  const sections = current?.tell(event) ?? [];
  pointer = current && event;
  if (!sections.length) return card.remove();
  card.replaceChildren(...sections.map(section));
  if (!card.isConnected) node.closest(".nb-stage").append(card);
  place(event);
}

const hide = () => show(null);

/** What is under a resting pointer may have changed. */
export function retell() {
  if (pointer) requestAnimationFrame(() => show(pointer));
}

const LISTENERS = {
  pointerdown(event) {
    press = event;
    if (event.pointerType !== "mouse") hide();
  },
  pointermove(event) {
    if (!event.buttons) show(event);
    else if (!press || strayed(press, event)) hide();
  },
  pointerup: (event) => press && !strayed(press, event) && show(event),
  pointerout: ({ pointerType, relatedTarget }) =>
    pointerType === "mouse" && !relatedTarget && hide(),
  keydown: ({ key }) => key === "Escape" && hide(),
  scroll: hide,
  popstate: hide,
};

for (const [type, listener] of Object.entries(LISTENERS)) {
  addEventListener(type, listener, { capture: true });
}
