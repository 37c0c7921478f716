// A popover of Streamlit's opens at the end of the page, far from the keyboard's place, and may
// lie over the answer that it changes. This mends both.

const [BUTTON, BODY] = ['[data-testid="stPopoverButton"]', '[data-testid="stPopoverBody"]'];
const GAP = 8; // pixels

/** To the left of the answer or, where there is no space, below it. @param {HTMLElement} body */
function uncoverAnswer(body) {
  const answer = document
    .querySelector(".nb-answer, .nb-side .nb-readout")
    ?.getBoundingClientRect();
  const [x, y] = [...body.style.translate.split(" "), ""].map((part) => parseFloat(part) || 0);
  const now = body.getBoundingClientRect();
  const own = new DOMRect(now.x - x, now.y - y, now.width, now.height);
  let shift = [0, 0];
  if (answer && own.right > answer.left && own.bottom > answer.top && own.top < answer.bottom) {
    if (own.width + 2 * GAP < answer.left) shift = [answer.left - GAP - own.right, 0];
    else if (answer.bottom + own.height < innerHeight) shift = [0, answer.bottom - own.top];
  }
  if (Math.hypot(shift[0] - x, shift[1] - y) > 1) body.style.translate = `${shift.join("px ")}px`;
}

/** @param {HTMLElement} opener */
function opened(opener) {
  /** @type {HTMLElement | null} */
  const body = document.querySelector(BODY);
  if (!body || opener.ariaExpanded !== "true") return;
  // Not its first box, which on a phone would bring up the keyboard.
  Object.assign(body, { tabIndex: -1 }).style.outline = "none";
  if (!body.contains(document.activeElement)) body.focus({ preventScroll: true });
  new MutationObserver(() => uncoverAnswer(body)).observe(body, { attributeFilter: ["style"] });
  new ResizeObserver(() => {
    if (body.isConnected) uncoverAnswer(body);
    else if (document.activeElement === document.body) opener.focus({ preventScroll: true });
  }).observe(body);
}

addEventListener("click", ({ target }) => {
  const opener = target instanceof Element && target.closest(BUTTON);
  if (opener instanceof HTMLElement) requestAnimationFrame(() => opened(opener));
});
