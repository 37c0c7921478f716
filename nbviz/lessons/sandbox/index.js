// What the sandbox adds to the stage.

import { el, watcher, write } from "../../stage/static/dom.js";
import { plot } from "../../stage/static/panels/plot.js";
import { register } from "../../stage/static/stage.js";
import { fit } from "./fit.js";
import { marks, shading } from "./layers.js";
import { Pen } from "./pen.js";
import { read } from "./points.js";

const NEAR = 0.5;

const changed = watcher();
let model = null;

/** The fit, and the likelihoods at the test point. */
function sandbox({ shapes }, state) {
  const { values, classes } = state;
  const text = values.points || shapes[values.shape];
  const grids = ["test.x", "test.y"].map((key) => state.control(key));
  if (changed(text, values.model)) model = fit(read(text), classes, values.model, grids[0].step);
  const at = [values["test.x"], values["test.y"]].map((x, i) => (x - grids[i].low) / grids[i].step);
  const { points, counts, across, up, wrong } = model;
  const logs = (used, log) => (used ? classes.map((_, k) => log(k)) : null);
  const [full, right] = [values.model === "full", points.length - wrong.size];
  return {
    ...{ text, grids, model, at },
    hasPointNear: ([x, y]) =>
      points.some(([, i, j]) => Math.hypot(grids[0].nodes[i] - x, grids[1].nodes[j] - y) < NEAR),
    counts: points.length ? counts : null,
    x: logs(across && !full, (k) => model.logX(k, at[0])),
    y: logs(up && !full, (k) => model.logY(k, at[1])),
    both: logs(full && (across || up), (k) => model.logBoth(k, ...at)),
    score: `${right} of ${points.length}`,
    accuracy: points.length ? right / points.length : null,
  };
}

/** A plot, under the buttons that choose how to draw on it. */
function sketch(spec, stage) {
  const pen = new Pen(stage, spec.most);
  const map = plot({ ...spec, layers: [...spec.layers, { type: "pen", pen }] }, stage);
  function update(state) {
    stage.node.classList.toggle("nb-two-classes", !state.live.model.counts[2]);
    pen.update(state);
    map.update(state);
  }
  return { ...map, update, node: el("div", { class: "nb-sketch" }, pen.node, map.node) };
}

/** What a ready-made shape shows, for as long as it is untouched. */
function story({ of }) {
  const node = el("div", { class: "nb-quiet" });
  return { node, update: ({ values }) => write(node, values.points ? "" : of[values.shape]) };
}

register({
  live: { sandbox },
  panels: { sketch, story },
  layers: { shading, marks, pen: ({ pen }, _, surface) => pen.listen(surface) },
});
