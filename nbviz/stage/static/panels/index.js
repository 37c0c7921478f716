// Every kind of panel that a picture can be made of. A `Panel` in Python has each one's settings.
//
// A panel is a function from its description to { node, update(state), close() }.

import { el } from "../dom.js";
import { retell } from "./card.js";
import { grid, stacks } from "./counts.js";
import { legend } from "./legend.js";
import { plot } from "./plot.js";
import { areas, formula, icons, tree } from "./population.js";
import { curtain, drawing, readout } from "./simple.js";
import { pulls, verdicts } from "./verdicts.js";

export const PANELS = {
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

/** Every panel is a figure with a text alternative and, if it wants one, a caption and a legend. */
export const framed = (make) => (spec, stage) => {
  const panel = make(spec, stage);
  const caption = spec.caption && el("figcaption", { title: spec.caption }, spec.caption);
  const keys = [spec, ...(spec.layers ?? [])].flatMap((part) => part.legend ?? []);
  const key = keys.length > 0 && legend({ keys }).node;
  const attributes = { class: `nb-panel nb-is-${spec.type}`, "aria-label": spec.alt };
  function update(state) {
    panel.update?.(state);
    retell();
  }
  return { ...panel, update, node: el("figure", attributes, caption, key, panel.node) };
};
