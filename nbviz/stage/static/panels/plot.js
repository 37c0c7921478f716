// A plotly figure that stands still, with moving layers under and over it.

import { el, svg, watcher, write } from "../dom.js";
import { LOADING, RETRYING } from "../loader.js";
import { LAYERS } from "./layers.js";
import { loadPlotly } from "./plotly.js";

/** Data to pixels and back. Fixed margins and ranges make this exact, even before plotly loads. */
function scale({ range: [low, high], domain: [from, to] = [0, 1] }, start, end) {
  const [first, last] = [start + from * (end - start), start + to * (end - start)];
  const toPixel = (x) => first + ((x - low) / (high - low)) * (last - first);
  return Object.assign(toPixel, {
    first,
    last,
    invert: (pixel) => low + ((pixel - first) / (last - first)) * (high - low),
    within: (x) => toPixel(Math.min(Math.max(x, low), high)),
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
    top: t,
    right: width - r,
    bottom: height - b,
  };
}

/** plotly cannot read CSS variables, so the figure's are replaced by the theme's colours. */
function themed(figure, style) {
  const colour = (key, value) =>
    key.endsWith("color") && value.startsWith?.("--")
      ? style.getPropertyValue(value).trim()
      : value;
  const copy = JSON.parse(JSON.stringify(figure), colour);
  Object.assign(copy.layout.font, {
    family: style.fontFamily,
    size: 0.92 * parseFloat(style.fontSize),
  });
  return copy;
}

export function plot({ figure, layers, alt }, stage) {
  const backdrop = el("div", { class: "nb-backdrop", role: "img", "aria-label": alt });
  const overlay = svg("svg", { class: "nb-overlay", "aria-hidden": "true" });
  const waiting = el("p", { class: "nb-loading", role: "status" }, LOADING);
  const node = el("div", { class: "nb-plot" }, backdrop, overlay, waiting);
  const parts = layers.map((layer) => LAYERS[layer.type](layer, stage, { node, overlay }));
  const changed = watcher();
  let frame = null;
  let drawnFor = null;

  async function drawBackdrop(margin, width, height) {
    const Plotly = await loadPlotly(stage.scene.plotly, () => write(waiting, RETRYING));
    if (!node.isConnected) return;
    const { data, layout } = themed(figure, getComputedStyle(node));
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
