// @ts-nocheck
// A plotly figure that stands still, with moving layers under and over it.

import { add, el, set, svg, watcher, write } from "../dom.js";
import { LOADING, RETRYING } from "../loader.js";
import { telling } from "./card.js";
import { LAYERS } from "./layers.js";
import { loadPlotly } from "./plotly.js";
import { PROBES } from "./probes.js";

const LEEWAY = 4; // pixels beyond an axis's end that still count as on it
const LETTER = 0.5; // the width of a letter of a title, in ems

/** Data to pixels and back. Fixed margins and ranges make this exact, even before plotly loads. */
function scale({ range: [low, high], domain: [from, to] = [0, 1] }, start, end) {
  const [first, last] = [start + from * (end - start), start + to * (end - start)];
  const toPixel = (x) => first + ((x - low) / (high - low)) * (last - first);
  return Object.assign(toPixel, {
    first,
    last,
    invert: (pixel) => low + ((pixel - first) / (last - first)) * (high - low),
    within: (x) => toPixel(Math.min(Math.max(x, low), high)),
    holds: (pixel) => Math.abs(2 * pixel - first - last) <= Math.abs(last - first) + 2 * LEEWAY,
    covers: (x) => x >= low && x <= high,
  });
}

function frameOf(layout, { l, r, t, b }, width, height) {
  const across = (name) => layout[name] && scale(layout[name], l, width - r);
  const up = (name) => layout[name] && scale(layout[name], height - b, t);
  return {
    x: across("xaxis"),
    y: up("yaxis"),
    y2: up("yaxis2"),
    x3: across("xaxis3"),
    y3: up("yaxis3"),
    top: t,
    right: width - r,
    bottom: height - b,
  };
}

/** plotly cannot read CSS variables, so the figure's are replaced by the theme's colours. */
function themed(figure, style, frame) {
  const colour = (key, value) =>
    key.endsWith("color") && value.startsWith?.("--")
      ? style.getPropertyValue(value).trim()
      : value;
  const copy = JSON.parse(JSON.stringify(figure), colour);
  const size = 0.92 * parseFloat(style.fontSize);
  Object.assign(copy.layout.font, { family: style.fontFamily, size });
  for (const [name, axis] of Object.entries({ xaxis: frame.x, yaxis: frame.y, yaxis2: frame.y2 })) {
    if (!axis) continue;
    // A title may overhang its axis a little. Beyond that it shrinks, and is not cut.
    const { title } = copy.layout[name];
    const length = Math.abs(axis.last - axis.first) + size;
    title.font = {
      size: Math.max(11, Math.min(1.1 * size, length / (LETTER * title.text.length))),
    };
  }
  return copy;
}

export function plot({ figure, layers, alt }, stage) {
  const backdrop = el("div", { class: "nb-backdrop nb-cover", role: "img", "aria-label": alt });
  const overlay = svg("svg", { class: "nb-overlay nb-cover", "aria-hidden": "true" });
  const waiting = el("p", { class: "nb-loading", role: "status" }, LOADING);
  const node = el("div", { class: "nb-plot" }, backdrop, overlay, waiting);
  const surface = { node, overlay, probe, locate };
  const parts = layers.flatMap((layer) => LAYERS[layer.type]?.(layer, stage, surface) ?? []);
  const pointed = add(overlay, "path", { class: "nb-pointed" });
  const changed = watcher();
  let frame = null;
  let drawnFor = null;

  /** A pointer's place on the plot, in pixels, and the frame that makes data of it. */
  function locate({ clientX, clientY, pointerType }) {
    const { left, top } = node.getBoundingClientRect();
    return [{ x: clientX - left, y: clientY - top, pointerType }, frame];
  }

  function probe(event) {
    const [at] = locate(event);
    const said = (layer) => (frame && PROBES[layer.type]?.(layer, at, stage.state, frame)) || [];
    return layers.flatMap(said);
  }

  function tell(event) {
    const sections = probe(event);
    set(pointed, { d: sections[0]?.mark });
    return sections;
  }
  telling(node, tell, () => set(pointed, { d: null }));

  async function drawBackdrop(margin, width, height) {
    const Plotly = await loadPlotly(stage.scene.plotly, () => write(waiting, RETRYING));
    if (!node.isConnected) return;
    const { data, layout } = themed(figure, getComputedStyle(node), frame);
    await Plotly.react(backdrop, data, { ...layout, margin, width, height }, { staticPlot: true });
    waiting.remove();
  }

  function measure() {
    const { clientWidth: width, clientHeight: height } = node;
    const { color, fontSize } = getComputedStyle(node);
    if (!width || !height || !changed(width, height, color, fontSize)) return;
    // The margins hold the axes' labels, so they grow with the type.
    const grown = ([side, size]) => [side, Math.round((size * parseFloat(fontSize)) / 16)];
    const margin = Object.fromEntries(Object.entries(figure.layout.margin).map(grown));
    frame = frameOf(figure.layout, margin, width, height);
    drawBackdrop(margin, width, height);
  }

  function update(state) {
    // Measuring forces a layout, so it is left out of a drag. A new theme offers the scene again.
    if (drawnFor !== state.scene) measure();
    drawnFor = state.scene;
    if (frame) parts.forEach((part) => part(state, frame));
  }

  const resizing = new ResizeObserver(() => {
    measure();
    if (stage.state) update(stage.state);
  });
  resizing.observe(node);

  function close() {
    resizing.disconnect();
    window.Plotly?.purge(backdrop);
  }
  return { node, update, close };
}
