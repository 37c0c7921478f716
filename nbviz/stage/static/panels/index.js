// Every kind of panel that a picture can be made of. panels.py describes each one to Python.
//
// A panel is a function from its description to { node, update(state), close() }.

import { el } from "../dom.js";
import { grid, stacks } from "./counts.js";
import { plot } from "./plot.js";
import { areas, formula, icons, tree } from "./population.js";
import { curtain, drawing, legend, readout } from "./simple.js";
import { pulls, verdicts } from "./verdicts.js";

const KINDS = {
  plot,
  grid,
  stacks,
  verdicts,
  pulls,
  icons,
  tree,
  areas,
  formula,
  readout,
  drawing,
  legend,
  curtain,
};

/** Every panel is a figure with a text alternative and, if it wants one, a caption. */
const framed = (make) => (spec, stage) => {
  const panel = make(spec, stage);
  const caption = spec.caption && el("figcaption", { title: spec.caption }, spec.caption);
  // Names written beside their curves would collide on a phone, which shows this in their place.
  const names = spec.figure?.layout.meta?.named && legend(spec, stage).node;
  const attributes = { class: `nb-panel nb-is-${spec.type}`, "aria-label": spec.alt };
  return { ...panel, node: el("figure", attributes, caption, names, panel.node) };
};

export const PANELS = Object.fromEntries(
  Object.entries(KINDS).map(([type, make]) => [type, framed(make)]),
);
