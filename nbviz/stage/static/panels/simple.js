// @ts-nocheck
// Panels with little to work out: named numbers, and a drawing made in Python.

import { el, set, write } from "../dom.js";
import * as format from "../format.js";

/** A value of a readout or a tip, in the `Format` that panels.py named. */
export const styled = (value, style) =>
  value === null ? "–" : style ? format[style](value) : value;

export function readout({ items }) {
  const numbers = items.map(() => el("dd"));
  const node = el(
    "dl",
    { class: "nb-readout" },
    items.map(({ label }, i) => el("div", {}, el("dt", {}, label), numbers[i])),
  );
  const update = (state) =>
    items.forEach(({ value, style }, i) => write(numbers[i], styled(state.look(value), style)));
  return { node, update };
}

/** An SVG that a lesson made. Each of its `parts` is stretched by a slider. */
export function drawing({ markup, narrow, parts, alt }) {
  const parse = (text) => new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  const picture = parse(markup);
  const forPhones = narrow && set(parse(narrow), { class: "nb-narrow" });
  const attributes = { class: "nb-drawing", role: "img", "aria-label": alt };
  const node = el("div", attributes, forPhones, picture);
  function update(state) {
    for (const [id, transform] of Object.entries(parts)) {
      set(picture.querySelector(`[data-part="${id}"]`), { transform: state.look(transform) });
    }
  }
  return { node, update };
}

/** In place of a picture that would give the answer away. */
const HIDDEN = "The picture appears with the answer.";
export const curtain = () => ({ node: el("div", { class: "nb-curtain" }, HIDDEN) });
