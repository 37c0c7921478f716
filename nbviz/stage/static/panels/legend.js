// @ts-nocheck
// What each mark in a picture stands for. It lies outside the plot, so nothing that moves meets it.

import { clipped, el, inline, outline, painted, sharedStart, svg } from "../dom.js";

/** A stretch of line, a shape, or the one on the other. */
function swatch({ colour, dash, shape, hollow }) {
  const [paint, width] = [painted(colour), dash ? 40 : 16];
  const line = { stroke: paint, "stroke-width": 2, "stroke-dasharray": dash };
  const solid = { fill: hollow ? "none" : paint, stroke: hollow ? paint : "none" };
  return svg(
    "svg",
    { class: "nb-swatch", viewBox: `0 0 ${width} 16`, "aria-hidden": "true" },
    dash && svg("path", { d: `M${shape ? 14 : 0},8H${width}`, style: line }),
    shape && svg("path", { d: outline({ shape }, 8, 8, 6.5), style: solid }),
  );
}

export function legend({ keys }) {
  const labels = keys.map(({ label }) => label);
  const name = (label) => clipped(label, sharedStart(label, labels));
  const entry = (key) => inline(key.colour && swatch(key), name(key.label));
  return { node: el("div", { class: "nb-legend" }, keys.map(entry)) };
}
