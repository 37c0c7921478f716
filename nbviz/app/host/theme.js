// Streamlit remembers the chosen theme only for the address that the visit began at.

import { served } from "../../stage/static/loader.js";

const keyOf = (url) => `stActiveTheme-${url.pathname}-v2`;

let shared = null;

/** Remember it for every page. */
export function shareTheme(routes) {
  try {
    const chosen = localStorage.getItem(keyOf(served("")));
    if (chosen === shared) return;
    shared = chosen;
    for (const route of routes) localStorage.setItem(keyOf(served(`./${route}`)), chosen);
  } catch {
    // A browser that stores nothing has no theme to lose.
  }
}
