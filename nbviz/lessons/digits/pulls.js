// Each pixel's pull between two classes, as a disc if it favours the first and a ring if the second.

import { circle, el, nodesOf, set, svg, write } from "../../stage/static/dom.js";
import { signed } from "../../stage/static/format.js";
import { telling } from "../../stage/static/panels/card.js";
import { sum } from "../../stage/static/state.js";
import { corner, inked, pixelAt, place, ruling, spot, square } from "./pixels.js";

const FULL = 4; // the pull whose mark fills its pixel

/** A class that is not named is the most probable of the others. */
function rivals(pair, { classes, logJoint }) {
  const ranked = [...classes.keys()].sort((a, b) => logJoint[b] - logJoint[a] || a - b);
  const [named, other] = pair.map((name) => classes.findIndex(({ label }) => label === name));
  const towards = named < 0 ? ranked.find((k) => k !== other) : named;
  return [towards, other < 0 ? ranked.find((k) => k !== towards) : other];
}

const mark = (pull, i) =>
  circle(corner(i).x + 0.5, corner(i).y + 0.5, 0.45 * Math.sqrt(Math.min(pull / FULL, 1)));

/** Ruling out both classes favours neither. */
const difference = (a, b) => (a === b ? 0 : a - b);

const written = (x) => (Number.isNaN(x) ? "none" : signed(x));

export function pixelPulls({ pair }) {
  let pulls, pixels, styles;
  const ink = svg("path", { class: "nb-under" });
  const sides = ["nb-for", "nb-against"].map((name) => ({
    marks: svg("path", { class: name }),
    key: svg("path", { class: name, d: mark(FULL, 0) }),
  }));
  const map = square({ role: "img" }, ink, ruling(), ...sides.map(({ marks }) => marks));
  const caption = el("div", { class: "nb-quiet" });
  const lines = Array.from({ length: 4 }, (_, j) => {
    const [label, number] = [el("span"), el("span")];
    const key = sides[j] && svg("svg", { class: "nb-marker", viewBox: "0 0 1 1" }, sides[j].key);
    return { node: el("div", {}, label, key, number), label, number };
  });
  const described = (i) => `${pixels[i] ? "Ink" : "No ink"} at ${place(i)}`;
  const favoured = (i) => styles[Number(pulls[i] < 0)].label;
  telling(map, (pointer) => {
    const i = pixelAt(spot(map, pointer));
    if (i < 0) return [];
    const name = pulls[i] ? `Pull towards ${favoured(i)}` : "Pull";
    return [{ title: described(i), rows: [[name, signed(pulls[i])]] }];
  });

  function update(state) {
    const [a, b] = rivals(pair, state);
    pixels = state.live.pixels;
    styles = [state.classes[a], state.classes[b]];
    pulls = state.terms.map(({ total }) => difference(total[a], total[b]));
    const shares = [1, -1].map((sign) => pulls.map((pull) => Math.max(sign * pull, 0)));
    sides.forEach(({ marks, key }, j) => {
      const d = shares[j].map((pull, i) => (pull ? mark(pull, i) : "")).join("");
      set(marks, { d, color: styles[j].colour });
      set(key, { color: styles[j].colour });
    });
    set(ink, { d: inked(pixels) });
    write(caption, `${styles[0].label} against ${styles[1].label}; ink is shaded`);
    const totals = [
      [`Towards ${styles[0].label}`, sum(shares[0])],
      [`Towards ${styles[1].label}`, -sum(shares[1])],
      ["Prior", Math.log(state.prior[a] / state.prior[b])],
      ["Log-odds", state.logJoint[a] - state.logJoint[b]],
    ];
    totals.forEach(([text, x], j) => {
      write(lines[j].label, text);
      write(lines[j].number, written(x));
    });
    const strongest = [...pulls.keys()].sort(
      (i, j) => Math.abs(pulls[j]) - Math.abs(pulls[i]) || 0,
    );
    const tell = (i) => `${described(i)}: ${signed(pulls[i])}, towards ${favoured(i)}.`;
    set(map, { "aria-label": `The strongest pulls. ${strongest.slice(0, 5).map(tell).join(" ")}` });
  }
  const totals = el("div", { class: "nb-account" }, nodesOf(lines));
  return { node: el("div", { class: "nb-easel" }, caption, map, totals), update };
}
