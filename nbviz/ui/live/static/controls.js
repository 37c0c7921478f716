// The controls. Each is a native input, so mouse, touch, keyboard and screen readers all work.

import { clipped, el, named, percentage, set, watcher, write } from "./dom.js";
import { probability } from "./format.js";
import { sum } from "./state.js";

const TYPING_PAUSE_MS = 350;
let made = 0;

/** A range input with a box for an exact value, and room for a complaint about that value. */
function range({ name, label, title, low, high, step, colour, onslide, ontype }) {
  const id = `nb-input-${made++}`;
  const slider = el("input", {
    ...{ id, type: "range", name, min: low, max: high, step },
    style: colour ? { "--accent": colour } : {},
    oninput: () => onslide(Number(slider.value)),
  });
  const box = el("input", {
    ...{ type: "text", autocomplete: "off", placeholder: "none" },
    "aria-label": `${title}, exact value`,
    onchange: () => ontype(box.value),
  });
  const complaint = el("div", { class: "nb-complaint", role: "alert" });
  const changed = watcher();
  const node = el(
    "div",
    { class: "nb-range" },
    el("label", { for: id }, label),
    box,
    slider,
    complaint,
  );
  return {
    node,
    show(value, text, error = "") {
      if (!changed(value, text, error)) return;
      if (value !== null) slider.value = value;
      const filled = value === null ? 0 : (slider.value - low) / (high - low);
      set(slider, {
        "aria-valuetext": text || "not observed",
        style: { "--filled": percentage(filled) },
      });
      node.classList.toggle("nb-unobserved", value === null);
      set(box, { "aria-invalid": error && "true", style: { "--letters": text.length } });
      write(complaint, error);
      if (!error) box.value = text;
    },
  };
}

function slider(spec, stage) {
  const { key, label, low, step } = spec;
  const { node, show } = range({
    ...spec,
    title: label,
    label: clipped(label),
    onslide: (x) =>
      stage.move({ [key]: stage.scene.controls[key].nodes[Math.round((x - low) / step)] }),
    ontype: (text) => stage.type(key, text),
  });
  const update = ({ values, texts, errors }) =>
    show(values[key], texts[key] ?? String(values[key] ?? ""), errors[key]);
  return { node, update };
}

/** Give class k the probability p. The others share the rest as they did, and all sum to 1. */
export function rebalance(weights, k, p) {
  const others = weights.map((weight, j) => (j === k ? 0 : weight));
  const shares = sum(others) > 0 ? others : weights.map((_, j) => Number(j !== k));
  const result = shares.map((share) => Number((((1 - p) * share) / sum(shares)).toPrecision(4)));
  const largest = shares.indexOf(Math.max(...shares));
  result[k] = p;
  result[largest] = Math.max(0, Number((result[largest] + 1 - sum(result)).toFixed(15)));
  return result;
}

function readProbability(text) {
  const [, top, bottom, hundredths] = /^([^/%]+)(?:\/([^/%]+))?(%)?$/.exec(text.trim()) ?? [];
  const number = (part) => Number(part?.replace(",", "."));
  const p = Number((number(top) / number(bottom ?? "1") / (hundredths ? 100 : 1)).toPrecision(16));
  return p >= 0 && p <= 1 ? p : null;
}

function prior({ key, label, step, presets, open }, stage) {
  let complaints = {};
  const moved = watcher();
  let anchor = null; // the weights when the drag began, so that passing through 100% loses nothing
  const move = (k, p) => {
    if (anchor?.k !== k) anchor = { k, weights: stage.state.values[key] };
    complaints = {};
    anchor.result = rebalance(anchor.weights, k, p);
    stage.move({ [key]: anchor.result });
  };
  const type = (k, text) => {
    const p = readProbability(text);
    if (p !== null) return move(k, p);
    complaints = { [k]: `“${text}” is not a probability. Write it like 0.25, 25% or 1/4.` };
    stage.draw();
  };
  const ranges = stage.scene.classes.map((style, k) =>
    range({
      ...{ name: `${key}.${style.label}`, low: 0, high: 1, step, colour: style.colour },
      title: `${label} of ${style.label}`,
      label: [el("span", { class: "nb-unseen" }, `${label} of `), named(style)],
      onslide: (p) => move(k, p),
      ontype: (text) => type(k, text),
    }),
  );
  const choose = ({ text, weights }) => {
    complaints = {};
    stage.wire.edit(key, { text, value: weights });
    stage.draw();
  };
  const buttons = presets.map((preset) =>
    el("button", { type: "button", onclick: () => choose(preset) }, preset.label),
  );
  const current = el("span", { class: "nb-quiet" });
  const node = el(
    "details",
    { class: "nb-prior", open },
    el("summary", {}, label, current),
    el("div", { class: "nb-buttons" }, buttons),
    el(
      "div",
      { class: "nb-rows" },
      ranges.map(({ node }) => node),
    ),
  );

  function update({ values }) {
    const matches = (weights) => weights.every((p, k) => Math.abs(p - values[key][k]) < 1e-9);
    if (anchor && !matches(anchor.result)) anchor = null;
    if (moved(...values[key])) complaints = {};
    set(node, { "data-weights": JSON.stringify(values[key]) });
    ranges.forEach(({ show }, k) =>
      show(values[key][k], probability(values[key][k]), complaints[k]),
    );
    buttons.forEach((button, i) =>
      set(button, { "aria-pressed": String(matches(presets[i].weights)) }),
    );
    const preset = presets.find(({ weights }) => matches(weights));
    write(current, presets.length ? (preset?.label ?? "Your own") : "");
  }
  return { node, update };
}

/** A few options are buttons; more are a menu. The last option, null, is "not observed". */
function choice({ key, name, label, options, unobserved }, stage) {
  const nodes = [...options, null];
  const texts = [...options, unobserved];
  const choose = (i) => stage.move({ [key]: nodes[i] });
  const chosen = ({ values }) => nodes.indexOf(values[key]);
  if (texts.join("").length > 34) {
    const menu = el(
      "select",
      { name, onchange: () => choose(menu.selectedIndex) },
      texts.map((text) => el("option", {}, text)),
    );
    const node = el("label", { class: "nb-choice" }, clipped(label), menu);
    return { node, update: (state) => (menu.selectedIndex = chosen(state)) };
  }
  const buttons = texts.map((text, i) =>
    el("button", { type: "button", onclick: () => choose(i) }, text),
  );
  const group = el("div", { class: "nb-buttons", role: "group", "aria-label": label }, buttons);
  return {
    node: el("div", { class: "nb-choice" }, clipped(label), group),
    update: (state) =>
      buttons.forEach((button, i) => set(button, { "aria-pressed": String(i === chosen(state)) })),
  };
}

function text({ key, name, label }, stage) {
  const area = el("textarea", {
    ...{ name, rows: 4 },
    oninput: () => stage.type(key, area.value, TYPING_PAUSE_MS),
  });
  const complaint = el("div", { class: "nb-complaint", role: "alert" });
  const changed = watcher();
  function update({ values, errors }) {
    write(complaint, errors[key] ?? "");
    const typing = document.activeElement === area;
    if (changed(values[key]) && !typing) area.value = values[key] ?? "";
  }
  return { node: el("div", { class: "nb-text" }, el("label", {}, label, area), complaint), update };
}

export const CONTROLS = { slider, prior, choice, text };
