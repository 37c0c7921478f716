// Python owns the view (`address.py`), and the address bar is a moment behind it.

import { undelivered } from "../stage/static/wire.js";
import { Request } from "./host/channel.js";
import { keyedFrom } from "./host/page.js";

const OURS = `.nb-stage, .nb-tool, ${keyedFrom("links-")}`;

export const roundTrip = new Request();

// Streamlit does not say when an edit of one of its widgets is under way, so any use may be one.
let touches = 0;
let answered = 0;
for (const type of ["click", "input", "keyup", "drop"]) {
  addEventListener(type, ({ target }) => target.closest?.(OURS) || touches++, { capture: true });
}

const behind = () => touches !== answered || undelivered();

/** Wait until the address and the page show every edit made so far. */
export async function caughtUp() {
  if (!behind()) return;
  const seen = touches;
  if (roundTrip.send && (await roundTrip.ask()).serial) answered = seen;
}
