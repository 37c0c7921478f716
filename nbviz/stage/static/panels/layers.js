// @ts-nocheck
// What moves on a plot. A layer is made once, and returns the function that draws each frame.

import { add, el, outline, polyline, redraw, set, svg, watcher, write } from "../dom.js";
import { explain, logOf, sum } from "../state.js";
import { draggable, strayed } from "../touch.js";
import { regions } from "./regions.js";

const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowDown: [1, -1], ArrowUp: [1, 1] };
const HANDLE_RADIUS = 24; // pixels round the point, within which a touch drags it at once
const TOGETHER_MS = 20; // so that two typed values travel as one message

/** The slider's stop nearest to x, or so many stops beyond it. */
function snap({ nodes, stops }, x, beyond = 0) {
  const index = Math.round((x - nodes[0]) / (nodes[1] - nodes[0])) + beyond;
  return nodes[Math.min(Math.max(index, 0), stops - 1)];
}

/** A value between the stops is as if typed: Python has yet to work out its terms. */
function setValues(stage, keys, values) {
  const changes = keys.map((key, i) => [key, values[i]]);
  if (changes.every(([key, x]) => stage.state.control(key).nodes.includes(x))) {
    return stage.move(Object.fromEntries(changes));
  }
  for (const [key, x] of changes) stage.type(key, String(x), TOGETHER_MS);
  stage.draw();
}

/** A press or a drag moves the sliders of the plot's axes. A press on a row takes its values. */
function dragToSet({ node, probe, locate }, stage, keys, onHandle) {
  function follow(event) {
    const [{ x, y }, frame] = locate(event);
    const at = [frame.x.invert(x), frame.y.invert(y)];
    const stops = keys.map((key, i) => snap(stage.state.control(key), at[i]));
    setValues(stage, keys, stops);
  }
  function begin(press) {
    let row = probe(press).find(({ values }) => values);
    return (event) => {
      if (strayed(press, event)) row = null;
      if (row) setValues(stage, keys, row.values);
      else follow(event);
    };
  }
  draggable(node, begin, onHandle);
}

/** The test case, with cross-hairs that run into the marginal densities. */
function point({ across, up, label }, stage, surface) {
  const { node, overlay } = surface;
  const keys = [across.control, up.control];
  const hairs = add(overlay, "path", { class: "nb-rule" });
  const ring = add(overlay, "circle", { class: "nb-point", r: 10 });
  const offMap = add(overlay, "text", { class: "nb-off-map" });
  // It covers the map, so that the arrow keys work after a press anywhere on it.
  const handle = el("button", {
    type: "button",
    class: "nb-handle",
    "aria-label": `${label}: move it with the arrow keys`,
    onkeydown(event) {
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      const [axis, direction] = ARROWS[event.key];
      const [key, stride] = [keys[axis], direction * (event.shiftKey ? 10 : 1)];
      stage.move({ [key]: snap(stage.state.control(key), stage.state.positions[key], stride) });
    },
  });
  node.append(handle);
  const onHandle = ({ clientX, clientY }) => {
    const { x, y, width } = ring.getBoundingClientRect();
    return (
      width > 0 && Math.hypot(clientX - x - width / 2, clientY - y - width / 2) < HANDLE_RADIUS
    );
  };
  dragToSet(surface, stage, keys, onHandle);

  return (state, frame) => {
    const [a, b] = keys.map((key) => state.positions[key]);
    const [x, y] = [frame.x.within(a), frame.y.within(b)];
    const vertical = a === null ? "" : `M${x},${frame.bottom}V${frame.top}`;
    const horizontal = b === null ? "" : `M${frame.x.first},${y}H${frame.right}`;
    set(hairs, { d: vertical + horizontal });
    // Off the map, the point is drawn at the edge, hollow.
    const outside = !frame.x.covers(a) || !frame.y.covers(b);
    const display = a === null || b === null ? "none" : null;
    set(ring, { cx: x, cy: y, display, "data-outside": outside });
    const leftwards = x > (frame.x.first + frame.x.last) / 2;
    set(offMap, {
      x: x + (leftwards ? -16 : 16),
      y,
      dy: y < (frame.y.first + frame.y.last) / 2 ? "1.3em" : "-0.7em",
      "text-anchor": leftwards ? "end" : "start",
    });
    write(offMap, outside && !display ? "Off the map" : "");
  };
}

/** A vertical line at a slider's value. */
function rule({ at }, stage, surface) {
  const line = add(surface.overlay, "path", { class: "nb-rule nb-strong" });
  dragToSet(surface, stage, [at.control]);
  return (state, frame) => {
    const value = state.positions[at.control];
    const d = value === null ? "" : `M${frame.x.within(value)},${frame.bottom}V${frame.top}`;
    set(line, { d, "data-outside": !frame.x.covers(value) });
  };
}

const HEIGHTS = {
  likelihood: (logs) => logs.map((log) => Math.exp(logOf(log))),
  weighted: (logs, prior) => logs.map((log, k) => prior[k] * Math.exp(logOf(log))),
  posterior: (logs, prior) =>
    explain(prior, [{ total: logs.map(logOf) }]).posterior ?? prior.map(() => 0),
};

/** The middle of a curve's highest stretch, which for a posterior is often a plateau. */
function peakOf(curve) {
  const least = 0.9 * Math.max(...curve);
  const high = [...curve.keys()].filter((i) => curve[i] >= least);
  return high[high.length >> 1];
}

/** A curve for each class along a slider. Its marker is hollow on top, and solid at the test case. */
function curves({ log, at, height, axes }, { scene }, { overlay }) {
  const forEachClass = (name, paint) =>
    scene.classes.map(({ colour }) => add(overlay, "path", { class: name, [paint]: colour }));
  const lines = forEachClass("nb-curve", "stroke");
  const total = height === "weighted" && add(overlay, "path", { class: "nb-curve nb-total" });
  const badges = forEachClass("nb-badge", "stroke");
  const marks = forEachClass("nb-mark", "fill");
  const changed = watcher();

  return (state, frame) => {
    const y = frame[axes[1]].within;
    if (changed(state.scene, frame, height !== "likelihood" && String(state.prior))) {
      const { nodes, rows } = state.along(log);
      const heights = rows.map((row) => HEIGHTS[height](row, state.prior));
      const path = (pick) => polyline(nodes.map((x, i) => [frame.x(x), y(pick(heights[i]))]));
      lines.forEach((line, k) => set(line, { d: path((row) => row[k]) }));
      if (total) set(total, { d: path(sum) });
      badges.forEach((badge, k) => {
        const i = peakOf(heights.map((row) => row[k]));
        set(badge, { d: outline(state.classes[k], frame.x(nodes[i]), y(heights[i][k]), 5) });
      });
    }
    const [value, here] = [state.look(at), state.look(log)];
    const heights = here && frame.x.covers(value) && HEIGHTS[height](here, state.prior);
    marks.forEach((mark, k) =>
      set(mark, { d: heights ? outline(state.classes[k], frame.x(value), y(heights[k]), 7) : "" }),
    );
  };
}

/** The area under one class's curve, in a window around the test case. */
function shade({ log, at, width, of }, { scene }, { overlay }) {
  const area = add(overlay, "path", { fill: scene.classes[of].colour, "fill-opacity": 0.55 });
  return (state, { x, y }) => {
    const [centre, half] = [state.look(at), state.look(width) / 2];
    const { nodes, rows } = state.along(log);
    const [low, high] = [Math.max(centre - half, nodes[0]), Math.min(centre + half, nodes.at(-1))];
    if (centre === null || low >= high) return set(area, { d: "" });
    const height = (value) => {
      const place = Math.min((value - nodes[0]) / (nodes[1] - nodes[0]), nodes.length - 1);
      const [left, right] = [Math.floor(place), Math.ceil(place)].map((i) =>
        Math.exp(logOf(rows[i][of])),
      );
      return left + (place % 1) * (right - left);
    };
    const along = [low, ...nodes.filter((node) => node > low && node < high), high];
    const top = along.map((value) => [x(value), y.within(height(value))]);
    set(area, { d: `${polyline([[x(low), y(0)], ...top, [x(high), y(0)]])}Z` });
  };
}

/** Joined dots, from a frame of [x, y, radius] that Python made for this slider position. */
function trail({ points, hollow }, _, { overlay }) {
  const line = add(overlay, "path", { class: "nb-curve nb-trail" });
  const dots = add(overlay, "g", { class: hollow ? "nb-rings" : "nb-dots" });
  return (state, { x, y }) => {
    const known = state.look(points).filter((place) => !place.includes(null));
    set(line, { d: polyline(known.map(([a, b]) => [x(a), y(b)])) });
    redraw(
      dots,
      known.map(([a, b, r]) => svg("circle", { cx: x(a), cy: y(b), r })),
    );
  };
}

export const LAYERS = { point, rule, curves, shade, trail, regions };
