// plotly.js, from the installed plotly package, fetched once and only where a page has a plot.

import { el } from "../dom.js";

const ROOT = new URL("../../../", import.meta.url); // this file is in component/<release>/panels/

let loading = null;

async function load(path) {
  // The server says nothing of caching, but the address is a digest: any stored copy is right.
  const response = await fetch(new URL(path.replace(/^\//, ""), ROOT), { cache: "force-cache" });
  if (!response.ok) throw new Error(`plotly.js could not be loaded: ${response.status}`);
  const unpacked = response.body.pipeThrough(new DecompressionStream("gzip"));
  const headers = { "Content-Type": "text/javascript; charset=utf-8" };
  const src = URL.createObjectURL(await new Response(unpacked, { headers }).blob());
  await new Promise((onload, onerror) =>
    document.head.append(el("script", { src, onload, onerror })),
  );
  URL.revokeObjectURL(src);
  return window.Plotly;
}

export function loadPlotly(path) {
  loading ??= load(path).catch((error) => {
    loading = null;
    throw error;
  });
  return loading;
}
