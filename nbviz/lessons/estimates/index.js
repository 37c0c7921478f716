// The layers of this lesson's plots. They only draw: every figure on the page comes from Python.

import { add, outline, painted, polyline, set } from "../../stage/static/dom.js";
import { register } from "../../stage/static/stage.js";
import { draggable } from "../../stage/static/touch.js";

const ALONG = Array.from({ length: 501 }, (_, i) => i / 500);
const OUT_OF_SIGHT = -10; // pixels: a narrow curve runs off the top, and is not flattened

/** θ^hits × (1 − θ)^misses, as a share of its peak. The peak is drawn however narrow it is. */
function powers({ shape, colour, dash, filled }, _, { overlay }) {
  const area = filled && add(overlay, "path", { fill: colour, "fill-opacity": 0.15 });
  const style = {
    stroke: painted(colour),
    "stroke-dasharray": dash,
    "stroke-width": filled ? 4 : 2.5,
  };
  const line = add(overlay, "path", { class: "nb-curve", style });
  return (state, { x, y }) => {
    const [hits, misses, peak] = state.look(shape);
    const factor = (ratio, power) => power && power * Math.log(ratio);
    const height = (θ) => Math.exp(factor(θ / peak, hits) + factor((1 - θ) / (1 - peak), misses));
    const points = [...ALONG, peak ?? 0].sort((a, b) => a - b).map((θ) => [x(θ), y(height(θ))]);
    set(line, { d: polyline(points) });
    if (area) set(area, { d: polyline([[x(0), y(0)], ...points, [x(1), y(0)]]) });
  };
}

/** A marker, and a thin line from it down to the axis. */
function spot({ at, height, shape }, _, { overlay }) {
  const line = height && add(overlay, "path", { class: "nb-rule" });
  const mark = add(overlay, "path", { class: "nb-dots" });
  return (state, { x, y }) => {
    const value = state.look(at);
    if (line) set(line, { d: value === null ? "" : `M${x(value)},${y(0)}V${y(height)}` });
    set(mark, { d: value === null ? "" : outline({ shape }, x(value), y(height), 8) });
  };
}

/** The standard bell curve, shifted and stretched, with a line up to it from each value. */
function bell({ mean, sd, z, heights, values, colour }, _, { overlay }) {
  const lines = add(overlay, "path", {
    stroke: colour,
    "stroke-opacity": 0.6,
    "stroke-width": 1.5,
  });
  const line = add(overlay, "path", { class: "nb-curve nb-bell", stroke: colour });
  return (state, { x, y }) => {
    const [centre, width] = [state.look(mean), state.look(sd)];
    function top(value) {
      const place = ((value - centre) / width - z[0]) / (z[1] - z[0]);
      const [left, right] = [Math.floor(place), Math.ceil(place)].map((i) => heights[i] ?? 0);
      const height = (left + (place % 1) * (right - left)) / width || 0;
      return [x(value), Math.max(y(height), OUT_OF_SIGHT)];
    }
    const along = z.map((each) => centre + width * each).filter(x.covers);
    set(line, { d: polyline([x.invert(x.first), ...along, x.invert(x.last)].map(top)) });
    set(lines, { d: values.map((value) => `M${top(value)}V${y(0)}`).join("") });
  };
}

/** A vertical line at a slider's value, on an axis of powers of ten. Dragging moves the slider. */
function logRule({ at }, stage, { node, overlay, locate }) {
  const line = add(overlay, "path", { class: "nb-rule nb-strong" });
  function follow(event) {
    const [{ x }, frame] = locate(event);
    const { rungs } = stage.state.control(at.control);
    const gaps = rungs.map((rung) => Math.abs(frame.x(Math.log10(rung)) - x));
    stage.move({ [at.control]: rungs[gaps.indexOf(Math.min(...gaps))] });
  }
  draggable(node, () => follow);
  return (state, { x, top, bottom }) => {
    const power = Math.log10(state.look(at));
    set(line, { d: `M${x.within(power)},${bottom}V${top}`, "data-outside": !x.covers(power) });
  };
}

register({ layers: { powers, spot, bell, logRule } });
