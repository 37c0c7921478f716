// The address bar. It holds the view as Python last gave it (`address.py`), with the moves that
// Python has yet to hear of. So a link, or Copy link, need not ask the server.

import { pause } from "../stage/static/dom.js";
import { channel, connection, isBehind, isNavigating } from "./host/connection.js";
import { pythonsQuery, tellHost } from "./host/connection.js";

/** @typedef {{ key: string, serial: number, written: string | null }} Move Null leaves it out. */

/** @type {Move[]} */
let moves = [];
let heard = 0; // the serial of the last move that Python has taken into its view
let shown = `${pythonsQuery()} ${heard}`;
let isNewEntry = false;

/** Its "change" follows each write. */
export const address = new EventTarget();

/** @param {string} query @param {"pushState" | "replaceState"} how */
function write(query, how) {
  const unheard = moves.filter(({ serial }) => serial > heard);
  const params = new URLSearchParams(query);
  for (const { key, written } of unheard) {
    if (written === null) params.delete(key);
    else params.set(key, written);
  }
  const text = unheard.length ? String(params) : query;
  if (String(params) !== String(new URLSearchParams(location.search))) {
    history[how]({}, "", location.pathname + (text && `?${text}`));
    tellHost();
  }
  address.dispatchEvent(new Event("change"));
}

/** A move changes the history's entry, and adds none. @param {Move[]} latest */
export function showMoves(latest) {
  moves = latest;
  if (latest.some(({ serial }) => serial > heard) && !channel.actions.length) isNewEntry = false;
  write(location.search.slice(1), "replaceState");
}

connection.addEventListener("message", (event) => {
  heard = /** @type {CustomEvent} */ (event).detail.edit ?? heard;
});

// Back undoes an option or Reset, but not Python's tidying of a link or of a move.
connection.addEventListener("change", () => {
  if (channel.actions.length) isNewEntry = !isNavigating();
  const latest = `${pythonsQuery()} ${heard}`;
  if (channel.actions.length || latest === shown) return;
  shown = latest;
  write(pythonsQuery(), isNewEntry ? "pushState" : "replaceState");
});

/** Waits until the address has every edit. That is at once, unless one is on its way to Python. */
export async function caughtUp() {
  while (isBehind()) await pause(10);
}
