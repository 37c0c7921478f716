// @ts-nocheck
// The prior: a slider for each class, which always add up to 1.

import { button, el, named, nodesOf, set, write } from "./dom.js";
import { probability, readNumber } from "./format.js";
import { range } from "./range.js";
import { sum } from "./state.js";

const NOISE = 1e-12;

/**
 * Give class k the probability p. The classes in `typed`, oldest first, keep theirs, and the others
 * share the rest as they did. Only if that cannot add up to 1 do the oldest of `typed` give way.
 */
function rebalance(weights, k, p, typed) {
  const kept = [...typed.filter((j) => j !== k), k];
  const result = weights.map((weight, j) => (j === k ? p : weight));
  const rest = () => 1 - sum(kept.map((j) => result[j]));
  while (rest() < -NOISE || (kept.length === weights.length && rest() > NOISE)) kept.shift();

  const free = [...weights.keys()].filter((j) => !kept.includes(j));
  const total = sum(free.map((j) => weights[j]));
  const left = rest() > NOISE ? rest() : 0;
  for (const j of free) {
    result[j] = Number((left * (total ? weights[j] / total : 1 / free.length)).toPrecision(4));
  }
  if (free.length && left) {
    const largest = free.reduce((a, b) => (result[b] > result[a] ? b : a));
    result[largest] = Math.max(0, Number((result[largest] + 1 - sum(result)).toFixed(15)));
  }
  return { result, kept };
}

export function prior({ key, label, step, presets, open }, stage) {
  const { classes } = stage.scene;
  // What the student has done since the prior was last set from elsewhere.
  const untouched = () => ({ typed: new Map(), complaints: {}, anchor: null, note: "" });
  let own = untouched();
  let [shown, starts] = [null, null];

  function move(k, p, text) {
    // A drag starts each frame from where it began, so that passing through 100% loses nothing.
    if (text || own.anchor?.k !== k) own.anchor = { k, weights: shown, typed: own.typed };
    const { weights, typed } = own.anchor;
    const { result, kept } = rebalance(weights, k, p, [...typed.keys()]);
    const moved = [...typed.keys()].filter((j) => !kept.includes(j) && result[j] !== weights[j]);
    const now = moved.map((j) => `${classes[j].label} is now ${probability(result[j])}`);
    own.note = text && now.length ? `Priors add up to 1, so ${now.join(" and ")}.` : "";
    const texts = kept.map((j) => [j, j === k ? text : typed.get(j)]);
    own.typed = new Map(texts.filter(([, text]) => text));
    if (text) own.anchor = null;
    delete own.complaints[k];
    stage.move({ [key]: (shown = result) });
  }

  function type(k, typed) {
    const p = readNumber(typed);
    if (p >= 0 && p <= 1) return move(k, p, typed.trim());
    const why = `“${typed}” is not a probability. Write it like 0.25, 25% or 1/4.`;
    own.complaints[k] = { typed, why };
    stage.draw();
  }

  function choose({ text, weights }) {
    own = untouched();
    stage.edit(key, { text, value: weights });
    stage.draw();
  }

  const ranges = classes.map((style, k) =>
    range({
      ...{ name: `${key}.${style.label}`, low: 0, high: 1, step, colour: style.colour },
      label: `${label} of ${style.label}`,
      content: [el("span", { class: "nb-unseen" }, `${label} of `), named(style)],
      onslide: (p) => move(k, p),
      ontype: (text) => type(k, text),
    }),
  );
  const buttons = presets.map((preset) => button(() => choose(preset), preset.label));
  const current = el("span", { class: "nb-quiet" });
  const note = el("div", { class: "nb-quiet", role: "status" });
  const node = el(
    "details",
    { class: "nb-prior", open },
    el("summary", {}, label, current),
    el("div", { class: "nb-buttons" }, buttons),
    el("div", { class: "nb-rows" }, nodesOf(ranges)),
    note,
  );

  function update(state) {
    const weights = state.values[key];
    const matches = (others) => others?.every((p, k) => Math.abs(p - weights[k]) < 1e-9);
    // An edit on its way is later than whatever Python has just said.
    const restarted = state.starts !== starts && !stage.edits.has(key);
    if (restarted || !matches(shown)) own = untouched();
    [shown, starts] = [weights, state.starts];
    set(node, { "data-weights": JSON.stringify(weights) });
    ranges.forEach(({ show }, k) =>
      show(weights[k], own.typed.get(k) ?? probability(weights[k]), own.complaints[k]),
    );
    buttons.forEach((node, i) =>
      set(node, { "aria-pressed": String(matches(presets[i].weights)) }),
    );
    const preset = presets.find(({ weights }) => matches(weights));
    write(current, presets.length ? (preset?.label ?? "Your own") : "");
    write(note, own.note);
  }
  return { node, update };
}
