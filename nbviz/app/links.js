// Links to other pages. They carry the test case and the prior, which every move changes, so the
// browser keeps them current from the address.

import { address, caughtUp } from "./address.js";
import { connection, isNavigating } from "./host/connection.js";
import { keyedFrom, MAIN, showAddress } from "./host/page.js";
import { endMove } from "./moves.js";
import { inThisFrame } from "./upload/frame.js";

const CARRYING = `${keyedFrom("links-")} a[href]`;
const LINKS = `${CARRYING}, ${keyedFrom("tour")} a[href], .nb-chapters a[href]`;

let carried = null;

/** A name that ends in a dot is a prefix. */
export function carry(names) {
  carried = (key) =>
    names.some((name) => key === name || (/\.$/.test(name) && key.startsWith(name)));
  aimLinks();
}

function aim(link) {
  if (!carried || !link.matches(CARRYING)) return;
  const [route] = link.getAttribute("href").split("?");
  const kept = [...new URLSearchParams(location.search)].filter(([key]) => carried(key));
  link.href = (route || "./") + (kept.length ? `?${new URLSearchParams(kept)}` : "");
}

const aimLinks = () => document.querySelectorAll(CARRYING).forEach(aim);

address.addEventListener("change", aimLinks);

let waiting = null; // the click whose link is to be followed once the address is up to date

const markLeaving = () =>
  document.body.classList.toggle("nb-leaving", Boolean(waiting) || isNavigating());

connection.addEventListener("change", markLeaving);

async function follow(event) {
  const link = event.target.closest(LINKS);
  if (!link) return;
  event.stopPropagation();
  endMove();
  aim(link);
  if (event.ctrlKey || event.metaKey || event.shiftKey) return; // to a new tab or window
  event.preventDefault();
  waiting = event;
  markLeaving();
  await caughtUp();
  if (waiting !== event) return;
  waiting = null;
  aim(link);
  // A link to Home is only a query, which would stay on this page.
  const path = link.getAttribute("href").replace(/^(?=\?|$)/, "./");
  const to = inThisFrame(new URL(path, location.href));
  if (to !== inThisFrame(location.href)) history.pushState({}, "", to);
  showAddress();
  markLeaving();
  document.querySelector(MAIN).scrollTo(0, 0); // the next step may be on the same page
}

// A list of pages may be drawn after the last message from Python, and a link be opened by its menu.
for (const type of ["pointerover", "focusin"]) {
  addEventListener(type, ({ target }) => target.matches?.(CARRYING) && aim(target));
}
addEventListener("popstate", () => (waiting = null));
addEventListener("click", follow, { capture: true });
