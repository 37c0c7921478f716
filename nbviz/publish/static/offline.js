// @ts-nocheck
// The stage with no server.
//
// It answers edits in Python's place, from the scene's own tables. What they do not cover, it says.

import { readNumber } from "../../stage/static/format.js";
import { readScene, Stage } from "../../stage/static/stage.js";

const FIXED = "This is fixed here: to change it, use the app.";

/** A typed number, as the value to show and perhaps a word on why it differs. */
function typed({ tables, live }, key, control, text) {
  const { nodes, stops, step, rungs, optional } = control;
  if (optional && !text.trim()) return { value: null };
  const [x, low, high] = [readNumber(text, nodes[stops - 1] >= 1000), nodes[0], nodes[stops - 1]];
  if (!(x >= low && x <= high)) return { why: `Here it takes a number from ${low} to ${high}.` };
  const free = !live && !rungs && step < 1 && !tables.some(({ by }) => by.includes(key));
  if (free) return { value: x };
  const value = nodes.reduce((a, b) => (Math.abs(b - x) < Math.abs(a - x) ? b : a));
  return { value, why: `This is the nearest to ${text.trim()} that was worked out beforehand.` };
}

/** The message that Python would send after these edits. */
function answered(scene, before, edits) {
  const { values, texts, complaints, ...rest } = structuredClone(before);
  for (const { key, ...edit } of edits) {
    const read = () => ("value" in edit ? edit : typed(scene, key, scene.controls[key], edit.text));
    const { value, why } = scene.updatesOnRelease.keys.includes(key) ? { why: FIXED } : read();
    if (value !== undefined) [values[key], texts[key]] = [value, String(value ?? "")];
    const correctable = value === undefined && why !== FIXED;
    complaints[key] = why && (correctable ? { why, typed: edit.text } : { why });
    rest.serial = edit.serial;
    rest.chosen.push(key);
  }
  return { ...rest, values, texts, complaints };
}

/** A text, like a control that answers on release, needs a new scene. */
function lockControls(scene) {
  const texts = Object.keys(scene.controls).filter((key) => scene.controls[key].type === "text");
  const keys = [...scene.updatesOnRelease.keys, ...texts];
  const labels = scene.side.filter(({ key }) => keys.includes(key)).map(({ label }) => label);
  const remark = labels.length ? `Fixed here, since it needs Python: ${labels.join(", ")}.` : "";
  scene.updatesOnRelease = { keys, remark };
}

/** In a notebook's frame, the page is as dark as the notebook, and the frame as tall as the page. */
export function matchHost(redraw) {
  const root = document.documentElement;
  const frame = location.href === "about:srcdoc" && window.frameElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  function matchTheme() {
    const ink = frame && parent.getComputedStyle(frame).color.match(/[\d.]+/)[0];
    const dark = frame ? ink > 128 : system.matches;
    if (dark !== root.classList.contains("nb-dark")) redraw(root.classList.toggle("nb-dark"));
  }
  matchTheme();
  system.addEventListener("change", matchTheme);
  if (!frame) return;
  setInterval(matchTheme, 1000);
  root.classList.add("nb-framed");
  frame.parentNode.querySelector(":scope > .nbviz-stand-in")?.remove();
  const grow = () => (frame.style.height = `${Math.ceil(root.getBoundingClientRect().height)}px`);
  new ResizeObserver(grow).observe(document.body);
}

/**
 * A `View` of views.py, live in `parent`. `onmove` is given the keys of the controls that have moved.
 */
export function offlineStage(parent, view, plotly, onmove) {
  const described = readScene({ ...structuredClone(view.scene), plotly });
  const first = { ...view.message, fingerprints: {}, complaints: {}, serial: 0, starts: 0 };
  const stage = new Stage(true, answer);
  let message = first;
  lockControls(described);

  function answer() {
    const { all, moving } = stage.edits;
    const next = answered(described, message, all);
    const differs = (key) => String(next.values[key]) !== String(first.values[key]);
    const moved = Object.keys(next.values).filter(differs);
    // Words with no slots are true of the first values only, so they go as soon as one changes.
    stage.words.hidden = moved.length > 0 && !described.words.length;
    onmove(moved);
    if (!all.length || moving) return;
    stage.follow((message = { ...next, words: described.words.length ? [] : first.words }));
  }

  parent.append(stage.node);
  stage.offer(described);
  stage.follow(first);
  stage.slots.side.parts.forEach(({ node }, i) => {
    if (!described.updatesOnRelease.keys.includes(described.side[i]?.key)) return;
    for (const input of node.querySelectorAll("input, select, textarea, button")) {
      input.disabled = true;
    }
  });
  return {
    node: stage.node,
    redraw: () => stage.offer({ ...described }),
    close: () => stage.close(),
  };
}
