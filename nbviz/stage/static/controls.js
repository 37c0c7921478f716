// @ts-nocheck
// The controls. Each is a native input, so mouse, touch, keyboard and screen readers all work.

import { button, clipped, el, group, pressed, write } from "./dom.js";
import { readNumber } from "./format.js";
import { prior } from "./prior.js";
import { range } from "./range.js";

const TYPING_PAUSE_MS = 350;

function slider(spec, stage) {
  const { key, low, step, fold, rungs } = spec;
  const { node, show } = range({
    ...spec,
    onslide: (x) =>
      stage.move({ [key]: stage.scene.controls[key].nodes[Math.round((x - low) / step)] }),
    ontype(text) {
      if (stage.scene !== stage.state.scene) return stage.type(key, text); // the box is being removed
      const { nodes, stops } = stage.scene.controls[key];
      const x = readNumber(text, Math.max(-nodes[0], nodes[stops - 1]) >= 1000);
      if (nodes.includes(x)) stage.move({ [key]: x });
      else stage.type(key, text);
    },
  });
  const current = el("span", { class: "nb-quiet" });
  function update({ positions, texts, complaints }) {
    const rung = rungs?.findLastIndex((x) => x <= positions[key]);
    show(rung ?? positions[key], texts[key] ?? "", complaints[key]);
    write(current, texts[key] ?? "");
  }
  return { node: fold ? el("details", {}, el("summary", {}, fold, current), node) : node, update };
}

/** A few options are buttons; more are a menu. The last option, null, is "not observed". */
function choice({ key, name, label, options, unobserved }, stage) {
  const nodes = [...options, null];
  const texts = [...options, unobserved];
  const choose = (i) => stage.move({ [key]: nodes[i] });
  const chosen = ({ positions }) => nodes.indexOf(positions[key]);
  if (texts.join("").length > 34) {
    const menu = el(
      "select",
      { name, onchange: () => choose(menu.selectedIndex) },
      texts.map((text) => el("option", {}, text)),
    );
    const node = el("label", { class: "nb-choice" }, clipped(label), menu);
    return { node, update: (state) => (menu.selectedIndex = chosen(state)) };
  }
  return row(label, texts, choose, chosen);
}

function pick({ key, label, titles, clears }, stage) {
  const names = Object.keys(titles);
  const choose = (i) => stage.move({ [key]: names[i], ...(clears && { [clears]: "" }) });
  const chosen = ({ positions }) => (positions[clears] ? -1 : names.indexOf(positions[key]));
  return row(label, Object.values(titles), choose, chosen);
}

function row(label, texts, choose, chosen) {
  const buttons = texts.map((text, i) => button(() => choose(i), text));
  return {
    node: el("div", { class: "nb-choice" }, clipped(label), group("nb-buttons", label, buttons)),
    update: (state) => pressed(buttons, chosen(state)),
  };
}

function text({ key, name, label }, stage) {
  const area = el("textarea", {
    ...{ name, rows: 4 },
    oninput: () => stage.type(key, area.value, TYPING_PAUSE_MS),
  });
  const complaint = el("div", { class: "nb-complaint", role: "alert" });
  function update({ values, texts, complaints }) {
    write(complaint, complaints[key]?.why ?? "");
    const text = complaints[key]?.typed ?? texts[key] ?? values[key] ?? "";
    if (area.value !== text) area.value = text;
  }
  return { node: el("div", { class: "nb-text" }, el("label", {}, label, area), complaint), update };
}

export const CONTROLS = { slider, prior, choice, pick, text };
