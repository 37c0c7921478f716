// What becomes of a move on the main stage. It goes into the address, and rides with the next
// message to Python. It sends one of its own only if the stage needs a new scene for it, or while
// something that only Python can write is on the screen: `conclusion.py` has those.

import { showMoves } from "./address.js";
import { channel, rerunPage } from "./host/connection.js";
import { keyed } from "./host/page.js";

/** @typedef {import("../stage/static/edits.js").Numbered} Edit */
/** @typedef {ReturnType<typeof import("./host/connection.js").senderOf>} Sender */

const OPEN_FOLDS = `${keyed("conclusion")} details[open]`;

/** @type {{ stage: any, sender: Sender, outdatedBy: string[] } | null} */
let main = null;
let asked = 0; // the serial of the last edit that Python was asked about

/** How an edit stands in a link, which is in the table's own unit. @param {Edit} edit */
function inALink({ key, serial, text, value }) {
  const { scale = 1, unwritten } = main?.stage.scene.controls[key] ?? {};
  const isScaled = scale !== 1 && typeof value === "number";
  const written = isScaled ? String(Number((value * scale).toPrecision(12))) : text;
  return { key, serial, written: text === unwritten ? null : written };
}

/** @param {Element} node */
function isOnScreen(node) {
  const { top, bottom } = node.getBoundingClientRect();
  return bottom >= 0 && top <= innerHeight;
}

/** Dims what the edits have outdated, and asks for it if it can be seen. */
function fetchWhatShows() {
  if (!main?.stage.scene) return;
  const { stage, sender, outdatedBy } = main;
  /** @type {Edit[]} */
  const edits = stage.edits.all;
  const inProse = edits.some(({ key }) => outdatedBy.includes(key));
  const inWords = inProse && !stage.scene.words.length;
  const { classList } = document.body;
  classList.toggle("nb-folds-outdated", edits.length > 0);
  classList.toggle("nb-prose-outdated", inProse);
  stage.words.classList.toggle("nb-outdated", inWords);

  const last = edits.at(-1)?.serial ?? 0;
  if (!stage.edits.moving && last > asked) {
    const outdated = [
      ...document.querySelectorAll(inProse ? `${OPEN_FOLDS}, ${keyed("prose")}` : OPEN_FOLDS),
      ...(inWords ? stage.words.children : []),
    ];
    if (stage.needsScene || outdated.some(isOnScreen)) asked = last;
    if (stage.needsScene) rerunPage();
    else if (asked === last) sender.send({ edits });
  }
  classList.toggle("nb-waiting", stage.edits.moving || edits[0]?.serial <= asked);
}

/** The stage calls this after each edit, as a move ends, and when Python's values have come. */
export function passOnEdits() {
  if (!main) return;
  const { all, moving } = main.stage.edits;
  main.sender.keep({ edits: all });
  if (!moving) showMoves(all.filter((/** @type {Edit} */ edit) => "value" in edit).map(inALink));
  fetchWhatShows();
}

/** With each message of Python's values. @param {NonNullable<typeof main>} latest */
export function watchMoves(latest) {
  main = latest;
  if (channel.isQuiet) asked = 0; // a restarted server has not answered what the last was asked
}

/** The visitor is about to use the address, or to leave. */
export const endMove = () => main?.stage.edits.rest();

export const isMoving = () => Boolean(main?.stage.edits.moving || main?.stage.edits.held);

for (const type of ["scroll", "resize"]) addEventListener(type, fetchWhatShows, { capture: true });

// Back, or a link, overrules the edits before it.
addEventListener("popstate", () => {
  main?.stage.edits.forget();
  passOnEdits();
  showMoves([]);
});
