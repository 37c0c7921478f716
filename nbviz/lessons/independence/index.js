// A model as nodes and arrows, and the rows that it invents.

import { add, el, redraw, set, stamp, svg, watcher, write } from "../../stage/static/dom.js";
import { register } from "../../stage/static/stage.js";

const LETTER = 0.6; // the width of a digit, in ems
const HEAD = 11; // the length of an arrow's head, in pixels

/** The head of an arrow that comes from the direction of one place, and ends at another. */
function head([fromX, fromY], [x, y], size) {
  const angle = Math.atan2(y - fromY, x - fromX);
  const barb = (tilt) => [x - size * Math.cos(angle + tilt), y - size * Math.sin(angle + tilt)];
  return `M${x},${y}L${barb(0.4)}L${barb(-0.4)}Z`;
}

/** The class above a row of features. Each node says how many numbers it needs, if that fits. */
function drawn([prior, ...needs], chained, width, height, em) {
  const pitch = width / needs.length;
  const r = Math.min(0.36 * pitch, 1.1 * em);
  const [top, row] = [[width / 2, 1.7 * em], chained ? 0.58 * height : height - r - 2];
  const xs = needs.map((_, i) => (i + 0.5) * pitch);
  const size = Math.min(HEAD, r);
  const [lines, heads] = [[], []];
  xs.forEach((x, j) => {
    lines.push(`M${top}L${x},${row - r}`);
    heads.push(head(top, [x, row - r], size));
    for (const from of chained ? xs.slice(0, j) : []) {
      const sag = Math.sqrt((x - from) / (xs.at(-1) - xs[0])) * (height - row - r - 2);
      const bend = [(from + x) / 2, row + r + 2 * sag];
      const end = [x - 0.45 * r, row + 0.9 * r];
      lines.push(`M${from + 0.45 * r},${end[1]}Q${bend} ${end}`);
      heads.push(head(bend, end, size));
    }
  });
  const label = (x, y, text) => svg("text", { x, y, dy: "0.35em" }, text);
  const fits = needs.every((text) => text.length * LETTER * em < 1.8 * r) && r > 0.55 * em;
  return [
    svg("path", { class: "nb-arrows", d: lines.join(""), "stroke-width": Math.min(r / 12, 1.5) }),
    svg("path", { class: "nb-heads", d: heads.join("") }),
    svg("rect", { x: top[0] - 2.6 * em, y: 1, width: 5.2 * em, height: top[1] - 1, rx: 0.8 * em }),
    label(top[0], top[1] / 2, `Class: ${prior}`),
    ...xs.map((cx) => svg("circle", { cx, cy: row, r })),
    ...(fits ? xs.map((x, i) => label(x, row, needs[i])) : []),
  ];
}

function network({ name, needs, total, chained, alt }, stage) {
  const picture = svg("svg", { class: "nb-cover", role: "img", "aria-label": alt });
  const [box, sum] = [el("div", {}, picture), el("span")];
  const node = el("div", { class: "nb-network" }, el("p", {}, el("b", {}, name), sum), box);
  const changed = watcher();
  let size = null;
  function update(state) {
    write(sum, state.look(total));
    const each = state.look(needs);
    if (size && changed(each, size)) redraw(picture, drawn(each, chained, ...size));
  }
  const resizing = new ResizeObserver(([{ contentRect }]) => {
    const { width, height } = contentRect;
    size = width && [width, height, parseFloat(getComputedStyle(box).fontSize)];
    update(stage.state);
  });
  resizing.observe(box);
  return { node, update, close: () => resizing.disconnect() };
}

/** The first so many of some points, each of which is x, y and its class. */
function invented({ points, count }, { scene }, { overlay }) {
  const clouds = scene.classes.map(({ colour }) =>
    add(overlay, "path", { class: "nb-invented", fill: colour, "fill-opacity": 0.8 }),
  );
  const stamps = scene.classes.map((style) => stamp(style, 2.2));
  return (state, { x, y }) => {
    const marks = clouds.map(() => []);
    for (const [a, b, k] of points.slice(0, state.look(count))) {
      if (x.covers(a) && y.covers(b)) marks[k].push(stamps[k](x(a), y(b)));
    }
    clouds.forEach((cloud, k) => set(cloud, { d: marks[k].join("") }));
  };
}

register({ panels: { network }, layers: { invented } });
