// Decision regions on a small canvas, and rings round the rows that they get wrong.
// Both depend on the prior and not on the test case, so dragging the point leaves them alone.

import { el, set, svg, watcher } from "../dom.js";
import { logOf } from "../state.js";

const MOST_SUMS = 120_000; // cells × classes in one frame
const [PALEST, DEEPEST] = [0.04, 0.3];

const channels = (hex) => [1, 3, 5].map((i) => parseInt(hex.slice(i, i + 2), 16));

/** About `count` evenly spread rows of a table. */
function thinned({ rows }, count) {
  const size = Math.min(count, rows.length);
  const row = (_, i) => rows[Math.round(((i + 0.5) / size) * (rows.length - 1))].map(logOf);
  return Array.from({ length: size }, row);
}

function paint(canvas, columns, rows, logPrior, colours) {
  const image = new ImageData(columns.length, rows.length);
  const { data } = image;
  const count = logPrior.length;
  const joint = new Float64Array(count);
  let pixel = 0;
  for (const row of rows.toReversed()) {
    for (const column of columns) {
      let best = 0;
      for (let k = 0; k < count; k++) {
        joint[k] = logPrior[k] + column[k] + row[k];
        if (joint[k] > joint[best]) best = k;
      }
      let total = 1;
      for (let k = 0; k < count; k++) {
        const behind = joint[k] - joint[best];
        if (k !== best && behind > -8) total += Math.exp(behind);
      }
      const lead = (count / total - 1) / (count - 1); // 0 for a tie of all, 1 for certainty
      for (let channel = 0; channel < 3; channel++) data[pixel++] = colours[best][channel];
      data[pixel++] = 255 * (PALEST + (DEEPEST - PALEST) * lead * lead);
    }
  }
  set(canvas, { width: image.width, height: image.height })
    .getContext("2d")
    .putImageData(image, 0, 0);
}

export function regions({ across, up, rows }, { scene }, { node, overlay }) {
  const canvas = el("canvas", { class: "nb-regions" });
  const rings = overlay.appendChild(svg("path", { class: "nb-wrong" }));
  const colours = scene.classes.map(({ colour }) => channels(colour));
  const side = Math.floor(Math.sqrt(MOST_SUMS / colours.length));
  const changed = watcher();
  node.prepend(canvas);

  return (state, frame) => {
    if (!changed(state.scene, frame, String(state.prior))) return;
    const { x, y } = frame;
    const logPrior = state.prior.map(Math.log);
    paint(
      canvas,
      thinned(state.along(across), side),
      thinned(state.along(up), side),
      logPrior,
      colours,
    );
    const box = { left: x.first, top: y.last, width: x.last - x.first, height: y.first - y.last };
    for (const [name, size] of Object.entries(box)) canvas.style[name] = `${size}px`;

    const wrong = state.look(rows).filter(([, , truth, logs]) => {
      const joint = logs.map((log, k) => logPrior[k] + logOf(log));
      return joint.indexOf(Math.max(...joint)) !== truth;
    });
    const ring = ([a, b]) => `M${x(a) - 7},${y(b)}a7,7 0 1,0 14,0a7,7 0 1,0 -14,0`;
    set(rings, {
      d: wrong.map(ring).join(""),
      "data-count": wrong.length,
      "stroke-opacity": Math.min(1, 6 / Math.sqrt(wrong.length)),
    });
  };
}
