// What is drawn on the plot. `state.live.model` is the fit, in stops of the two axes.

import { add, circle, el, polyline, set, stamp, watcher } from "../../stage/static/dom.js";
import { lay, shader } from "../../stage/static/panels/regions.js";

const STOPS_PER_CELL = 5;
const MARKS_PER_SVG = 64;
const CONTAINER = { class: "nb-overlay nb-cover nb-points", "aria-hidden": "true" };
const ANGLES = Array.from({ length: 60 }, (_, i) => (Math.PI * i) / 30);

/** From stops to pixels, and back. */
export function placing({ x, y }, { grids: [across, up] }) {
  const stop = (value, { low, high, step }) =>
    Math.round((Math.min(Math.max(value, low), high) - low) / step);
  return {
    pixels: (i, j) => [x(across.low + i * across.step), y(up.low + j * up.step)],
    stops: (left, top) => [stop(x.invert(left), across), stop(y.invert(top), up)],
  };
}

/**
 * Marks that seldom change, a few to an SVG. Only an SVG that has changed is drawn again, which
 * is what lets 500 points keep up with the pointer. A mark that is null is left out.
 */
function stamps(plot, attributes) {
  const container = plot.querySelector(".nb-points") ?? plot.appendChild(el("div", CONTAINER));
  const group = container.appendChild(el("div", attributes));
  const svgs = [];
  return (points, frame, path) => {
    for (let i = 0; i < Math.max(points.length / MARKS_PER_SVG, svgs.length); i++) {
      const some = points.slice(i * MARKS_PER_SVG, (i + 1) * MARKS_PER_SVG).filter(Boolean);
      svgs[i] ??= [add(add(group, "svg", { class: "nb-cover" }), "path"), watcher()];
      const [node, changed] = svgs[i];
      if (changed(frame, ...some.flat())) set(node, { d: some.map(path).join("") });
    }
    set(group, { "data-count": points.filter(Boolean).length });
  };
}

/** Where each class wins, and rings round the points that it gets wrong. */
export function shading(_, { scene }, { node }) {
  const canvas = el("canvas", { class: "nb-regions" });
  const rings = stamps(node, { class: "nb-wrong" });
  const [shade, changed] = [shader(scene.classes), watcher()];
  let image = null;
  node.prepend(canvas);

  return ({ live }, frame) => {
    const { model, grids } = live;
    if (!changed(model, frame)) return;
    const [width, height] = grids.map((g) =>
      Math.round((g.high - g.low) / g.step / STOPS_PER_CELL),
    );
    image ??= new ImageData(width, height);
    const { logPrior, counts, points, wrong } = model;
    const [joint, rivals] = [[...logPrior], counts.filter(Boolean).length];
    for (let row = 0; row < height; row++) {
      const y = (height - row - 0.5) * STOPS_PER_CELL;
      for (let column = 0; column < width; column++) {
        const x = (column + 0.5) * STOPS_PER_CELL;
        for (let k = 0; k < joint.length; k++) joint[k] = logPrior[k] + model.logBoth(k, x, y);
        shade(image.data, row * width + column, joint, rivals);
      }
    }
    lay(canvas, image, frame);
    const { pixels } = placing(frame, live);
    const ringed = points.map((point) => (wrong.has(point) ? point : null));
    rings(ringed, frame, ([, x, y]) => circle(...pixels(x, y), 9));
  };
}

/** The line that holds so great a share of a class's density. */
function oval({ across, up, tilts }, k, share, pixels) {
  const [radius, r] = [Math.sqrt(-2 * Math.log(1 - share)), tilts[k]];
  const corner = (angle) => {
    const [u, v] = [Math.cos(angle), r * Math.cos(angle) + Math.sqrt(1 - r * r) * Math.sin(angle)];
    const [x, y] = [across[k], up[k]];
    return pixels(x.mean + radius * x.sd * u, y.mean + radius * y.sd * v);
  };
  return `${polyline(ANGLES.map(corner))}Z`;
}

/** The points, each class's ovals, and the test point. */
export function marks({ contours }, { scene }, { node, overlay }) {
  const within = add(overlay, "svg");
  const ovals = scene.classes.map(({ colour, dash }) =>
    contours.map(([, width]) =>
      add(within, "path", {
        fill: "none",
        stroke: colour,
        "stroke-width": width,
        "stroke-dasharray": dash,
      }),
    ),
  );
  const dots = scene.classes.map(({ colour }) =>
    stamps(node, { class: "nb-drawn", style: { fill: colour } }),
  );
  const shapes = scene.classes.map((style) => stamp(style, 5.5));
  const hairs = add(overlay, "path", { class: "nb-rule" });
  const changed = watcher();

  return ({ live }, frame) => {
    const [{ model, at }, { pixels }] = [live, placing(frame, live)];
    const [left, top, right, bottom] = [frame.x.first, frame.y.last, frame.x.last, frame.y.first];
    const [x, y] = pixels(...at);
    set(hairs, { d: `M${x},${top}V${bottom}M${left},${y}H${right}` });
    if (!changed(model, frame)) return;
    const box = { x: left, y: top, width: right - left, height: bottom - top };
    set(within, { ...box, viewBox: Object.values(box).join(" ") });
    shapes.forEach((shape, k) => {
      const own = model.points.filter(([label]) => label === k);
      dots[k](own, frame, ([, i, j]) => shape(...pixels(i, j)));
      const fitted = own.length && model.across && model.up;
      contours.forEach(([share], i) =>
        set(ovals[k][i], { d: fitted ? oval(model, k, share, pixels) : "" }),
      );
    });
  };
}
