// A clicker's keys, for the app and for a published site.

/** @type {Record<string, number>} */
const TURNS = { PageUp: -1, PageDown: 1, ArrowLeft: -1, ArrowRight: 1 };
const USING_ARROWS = `input:not([type=checkbox]), select, textarea, .nb-handle, [role=application],
  [role=toolbar]`;

/**
 * @param {(target: Element) => boolean} isOn Whether a key that is pressed there turns the page.
 * @param {(by: number) => void} turn It is given 1 to go on, or −1 to go back.
 * @param {string[]} alsoUsingArrows Selectors of the host's own controls.
 */
export function listenToClicker(isOn, turn, ...alsoUsingArrows) {
  const usingArrows = [USING_ARROWS, ...alsoUsingArrows].join();
  // Some clickers send arrows. A control keeps those only while the keyboard is in use on it, so not
  // after a drag or a click, nor once what was typed in it has been entered.
  /** @type {Element | null} */
  let doneWith = null;
  addEventListener("pointerup", () => (doneWith = document.activeElement), { capture: true });
  addEventListener("focusout", () => (doneWith = null));

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const { key, altKey, ctrlKey, metaKey, shiftKey } = event;
    const target = /** @type {Element} */ (event.target);
    if (!TURNS[key]) doneWith = key === "Enter" ? target : null;
    if (!TURNS[key] || altKey || ctrlKey || metaKey || shiftKey || !isOn(target)) return;
    if (key.startsWith("Arrow") && target !== doneWith && target.closest(usingArrows)) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) turn(TURNS[key]);
  }
  addEventListener("keydown", onKey, { capture: true });
}
