// @ts-nocheck
// plotly.js, from the installed plotly package, fetched once and only where a page has a plot.

import { el } from "../dom.js";
import { fetched, scriptUrl } from "../loader.js";

let loading = null;
const failureListeners = new Set();

async function load(path) {
  const src = scriptUrl(
    await fetched(path, () => failureListeners.forEach((listener) => listener())),
  );
  await new Promise((onload) => document.head.append(el("script", { src, onload })));
  URL.revokeObjectURL(src);
  return window.Plotly;
}

/** `onFailure` is called each time that it has to try again. */
export function loadPlotly(path, onFailure) {
  failureListeners.add(onFailure);
  return (loading ??= load(path)).finally(() => failureListeners.delete(onFailure));
}
