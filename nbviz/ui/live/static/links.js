// The links to other pages carry the test case and the prior, which every move changes. Drawing
// them all again would double what a move costs the server, so the browser keeps them current.

import { settled } from "./wire.js";

const LINKS = '[class*="st-key-links-"] a[href]';

/** Told to us by the page's stage, and gone when that is. */
const carried = () => document.querySelector("[data-carried]")?.dataset.carried;

function aim(link) {
  const [route] = link.getAttribute("href").split("?");
  link.href = (route || "./") + (carried() ? `?${carried()}` : "");
}

export function carry(query, holder) {
  holder.dataset.carried = query;
  document.querySelectorAll(LINKS).forEach(aim);
}

/** Streamlit would open the link as it was first drawn. It follows the history, though. */
async function follow(event) {
  const link = event.target.closest(LINKS);
  if (!link || carried() === undefined) return;
  event.stopPropagation();
  aim(link);
  if (event.ctrlKey || event.metaKey || event.shiftKey) return; // to a new tab or window
  event.preventDefault();
  await settled();
  aim(link);
  if (link.href !== location.href) history.pushState({}, "", link.href);
  dispatchEvent(new PopStateEvent("popstate"));
}

addEventListener("click", follow, { capture: true });
