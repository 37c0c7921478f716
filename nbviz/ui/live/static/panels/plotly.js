// plotly.js, from the installed plotly package, fetched once and only where a page has a plot.

import { el } from "../dom.js";

let loading = null;

export function loadPlotly(path) {
  loading ??= new Promise((resolve, reject) => {
    const src = new URL(`../../${path}`, import.meta.url);
    const onerror = () => {
      loading = null;
      reject(new Error("plotly.js could not be loaded"));
    };
    document.head.append(el("script", { src, onload: () => resolve(window.Plotly), onerror }));
  });
  return loading;
}
