// @ts-nocheck
// Decision regions on a small canvas, and rings round the rows that they get wrong.
// Both depend on the prior and not on the test case, so dragging the point leaves them alone.

import { add, circle, el, set, watcher } from "../dom.js";
import { logOf, normaliser } from "../state.js";

const MOST_SUMS = 60_000; // cells × classes in one frame
const NEGLIGIBLE = 8; // a class so far behind, in logs, does not show
const [PALEST, DEEPEST] = [0.04, 0.3];

const channels = (hex) => [1, 3, 5].map((i) => parseInt(hex.slice(i, i + 2), 16));

/** About `count` evenly spread rows of a table. */
function thinned({ rows }, count) {
  const size = Math.min(count, rows.length);
  const row = (i) => rows[Math.round(((i + 0.5) / size) * (rows.length - 1))];
  return Array.from({ length: size }, (_, i) => Float64Array.from(row(i), logOf));
}

/** The first class with the largest prior × likelihood. */
function verdict(logPrior, logs) {
  let best = 0;
  for (let k = 1; k < logs.length; k++) {
    if (logPrior[k] + logOf(logs[k]) > logPrior[best] + logOf(logs[best])) best = k;
  }
  return best;
}

/** Gives a function that colours one cell of an image by its log joints, among so many rivals. */
export function shader(classes) {
  const colours = Uint8Array.from(classes.flatMap(({ colour }) => channels(colour)));
  return (data, cell, joint, count = joint.length) => {
    let best = 0;
    for (let k = 1; k < joint.length; k++) if (joint[k] > joint[best]) best = k;
    // 0 for a tie of all, and 1 for certainty.
    const lead = count > 1 ? (count / normaliser(joint, best, NEGLIGIBLE) - 1) / (count - 1) : 1;
    data[4 * cell] = colours[3 * best];
    data[4 * cell + 1] = colours[3 * best + 1];
    data[4 * cell + 2] = colours[3 * best + 2];
    data[4 * cell + 3] = count && 255 * (PALEST + (DEEPEST - PALEST) * lead * lead);
  };
}

/** Stretch an image over the plot's area. */
export function lay(canvas, image, { x, y }) {
  set(canvas, { width: image.width, height: image.height });
  canvas.getContext("2d").putImageData(image, 0, 0);
  const box = { left: x.first, top: y.last, width: x.last - x.first, height: y.first - y.last };
  for (const [name, size] of Object.entries(box)) canvas.style[name] = `${size}px`;
}

function paint({ data }, columns, rows, logPrior, shade) {
  const joint = [...logPrior];
  let cell = 0;
  for (const row of rows) {
    for (const column of columns) {
      for (let k = 0; k < joint.length; k++) joint[k] = logPrior[k] + row[k] + column[k];
      shade(data, cell++, joint);
    }
  }
}

export function regions({ across, up, rows }, { scene }, { node, overlay }) {
  const canvas = el("canvas", { class: "nb-regions" });
  const rings = add(overlay, "path", { class: "nb-wrong" });
  const shade = shader(scene.classes);
  const side = Math.floor(Math.sqrt(MOST_SUMS / scene.classes.length));
  const [changed, rebuilt] = [watcher(), watcher()];
  let columns, lines, image;
  node.prepend(canvas);

  return (state, frame) => {
    if (!changed(state.scene, frame, String(state.prior))) return;
    const { x, y } = frame;
    const logPrior = state.prior.map(Math.log);
    if (rebuilt(state.scene)) {
      columns = thinned(state.along(across), side);
      lines = thinned(state.along(up), side).reverse();
      image = new ImageData(columns.length, lines.length);
    }
    paint(image, columns, lines, logPrior, shade);
    lay(canvas, image, frame);

    const wrong = state.look(rows).filter(([, , truth, logs]) => verdict(logPrior, logs) !== truth);
    set(rings, {
      d: wrong.map(([a, b]) => circle(x(a), y(b), 7)).join(""),
      "data-count": wrong.length,
      "stroke-opacity": Math.min(1, 6 / Math.sqrt(wrong.length)),
    });
  };
}
