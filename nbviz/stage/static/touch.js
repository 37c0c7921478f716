// @ts-nocheck
// A touch on a plot or a slider may be meant to scroll. Up or down, it scrolls the page and
// changes nothing. Sideways it drags, and a tap puts the value where it lands.

const TAP_RADIUS = 8; // pixels that a finger may stray before it has a direction
const THUMB = 20; // the width of a slider's thumb in controls.css

let gesture = null;

/** Whether a press has become more than a click or a tap, which a hand never holds quite still. */
export const strayed = (press, { clientX, clientY }) =>
  Math.hypot(clientX - press.clientX, clientY - press.clientY) >
  (press.pointerType === "mouse" ? 2 : TAP_RADIUS);

/** Call `follow` with each event of this press that should move the value. */
function drag(press, follow, dragging = false) {
  gesture = { press, follow, dragging };
  if (dragging) follow(press);
}

/** `begin(press)` gives what follows that press. A finger that is `onHandle` drags at once. */
export function draggable(node, begin, onHandle = () => false) {
  node.classList.add("nb-draggable");
  node.addEventListener("pointerdown", (press) => {
    if (press.button) return;
    node.setPointerCapture(press.pointerId);
    drag(press, begin(press), press.pointerType === "mouse" || onHandle(press));
  });
  // Whatever way a drag turns, the page stays where it is.
  node.addEventListener("touchmove", (event) => {
    if (gesture?.dragging && event.cancelable) event.preventDefault();
  });
}

/** Natively, Chromium's slider jumps to a finger as it lands, and Safari's only has its thumb. */
function slide(slider, { clientX }) {
  const { left, width } = slider.getBoundingClientRect();
  const share = (clientX - left - THUMB / 2) / (width - THUMB);
  slider.value = Number(slider.min) + share * (slider.max - slider.min);
  slider.dispatchEvent(new Event("input", { bubbles: true }));
}

const LISTENERS = {
  pointerdown(event) {
    gesture = null;
    const slider = event.target.closest('.nb-range [type="range"]');
    if (slider && event.pointerType !== "mouse") drag(event, (at) => slide(slider, at));
  },
  pointermove(event) {
    if (event.pointerId !== gesture?.press.pointerId) return;
    const [across, down] = ["clientX", "clientY"].map((i) => Math.abs(event[i] - gesture.press[i]));
    gesture.dragging ||= across > Math.max(down, TAP_RADIUS);
    if (gesture.dragging) gesture.follow(event);
    else if (down > TAP_RADIUS) gesture = null;
  },
  pointerup() {
    if (gesture?.dragging) gesture = null;
  },
  pointercancel() {
    gesture = null;
  },
  // The browser knows a tap from a touch that only stops a momentum scroll. A key has no `detail`.
  click(event) {
    if (event.detail) gesture?.follow(gesture.press);
    gesture = null;
  },
};

for (const [type, listener] of Object.entries(LISTENERS)) {
  addEventListener(type, listener, { capture: true });
}
