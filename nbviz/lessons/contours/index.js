// Log-odds as a weighted sum: the sum itself, the line on which it is 0, and the logistic function.

import { add, el, redrawn, set } from "../../stage/static/dom.js";
import { figure, fixed, value } from "../../stage/static/format.js";
import { register } from "../../stage/static/stage.js";
import { sum, uncertain } from "../../stage/static/state.js";

const CARRIED = 6;

/** Python found the weights. A measurement that is not observed loses its offset too. */
function logOdds({ terms, rivals }, state) {
  const [ours, theirs] = rivals.map((k) => state.values[state.scene.prior][k]);
  const start = Math.log(ours) - Math.log(theirs);
  const all = terms.map((term) => ({ ...term, x: state.look(term.at) }));
  const seen = all.filter(({ x }) => x !== null);
  const intercept = start + sum(seen.map(({ offset }) => offset));
  const total = intercept + sum(seen.map(({ weight, x }) => weight * x));
  const p = 1 / (1 + Math.exp(-total));
  const chance = Number.isFinite(total) ? uncertain(p) : p;
  return { all, seen, start, intercept, total, chance: Number.isNaN(p) ? null : chance };
}

function weighted() {
  const piece = (sign, text, name) =>
    el("div", {}, el("span", {}, `${sign} ${text}`), el("span", { class: "nb-quiet" }, name));
  const signed = (x, i) => [x < 0 ? "−" : i ? "+" : "", figure(Math.abs(x), CARRIED)];
  return redrawn(el("div", { class: "nb-weighted" }), ({ live }) => {
    const { seen, intercept, total, chance } = live;
    if (chance === null) return "Both have a prior of 0.";
    const terms = seen.map(({ weight, x, label }, i) => {
      const [sign, size] = signed(weight, i);
      return piece(sign, `${size} × ${x < 0 ? `(${value(x)})` : value(x)}`, `weight × ${label}`);
    });
    return [
      ...terms,
      piece(...signed(intercept, seen.length), "intercept"),
      set(piece("≈", fixed(total, 4), "log-odds"), { class: "nb-winner", "data-value": total }),
    ];
  });
}

/** It joins the places at which the log-odds change sign along the edges of the map. */
function border(_, __, { overlay }) {
  const line = add(overlay, "path", { class: "nb-curve nb-trail nb-border" });
  return ({ live: { all, start } }, { x, y }) => {
    const at = (corner) =>
      start + sum([x, y].map((axis, i) => all[i].weight * axis.invert(corner[i]) + all[i].offset));
    const corners = [
      [x.first, y.first],
      [x.last, y.first],
      [x.last, y.last],
      [x.first, y.last],
    ];
    const ends = corners.flatMap((from, i) => {
      const to = corners[(i + 1) % corners.length];
      const [a, b] = [at(from), at(to)];
      return a < 0 === b < 0 ? [] : [from.map((u, j) => u + ((to[j] - u) * a) / (a - b))];
    });
    set(line, { d: ends.length ? `M${ends.join("L")}` : "" });
  };
}

/** Beyond the axis, the dot is drawn at the end of the curve, hollow. */
function logistic(_, __, { overlay }) {
  const hairs = add(overlay, "path", { class: "nb-rule" });
  const dot = add(overlay, "circle", { class: "nb-point", r: 8 });
  return ({ live: { total, chance } }, { x, y, bottom }) => {
    const [cx, cy] = [x.within(total || 0), y(chance)];
    const display = chance === null ? "none" : null;
    set(hairs, { d: `M${cx},${bottom}V${cy}H${x.first}`, display });
    set(dot, { cx, cy, display, "data-outside": !x.covers(total) });
  };
}

register({ panels: { weighted }, layers: { border, logistic }, live: { logOdds } });
