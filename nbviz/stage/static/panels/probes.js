// @ts-nocheck
// What a plot says at the pointer. A probe is given the pointer's place in pixels, and gives a
// section of the card or nothing. Its `mark` is a path that shows what the section is about.

import { circle, named } from "../dom.js";
import * as format from "../format.js";
import { explain, logOf, sum } from "../state.js";
import { styled } from "./simple.js";

const HIT_RADIUS = { mouse: 8, touch: 16 }; // pixels

/** The position of the least of some distances, and that distance. */
function nearest(distances) {
  const least = Math.min(...distances);
  return [distances.indexOf(least), least];
}

const measured = (x, unit) => `${format.value(x)} ${unit}`.trim();

/** A drawn row: what was measured, what it is, and what the model makes of it. */
export function trainingPoints({ rows, columns, keys, noun }, { x, y, pointerType }, state, frame) {
  const all = state.look(rows);
  const [i, distance] = nearest(all.map(([a, b]) => Math.hypot(frame.x(a) - x, frame.y(b) - y)));
  if (distance > (HIT_RADIUS[pointerType] ?? HIT_RADIUS.touch)) return null;
  const [a, b, , logs] = all[i];
  const here = all.filter((row) => row[0] === a && row[1] === b);
  const truths = [...new Set(here.map(([, , truth]) => truth))];
  const values = [a, b];
  const chosen = keys?.every((key, j) => state.texts[key] && +state.texts[key] === values[j]);
  const press = pointerType === "mouse" ? "Click" : "Tap";
  return {
    title: here.length > 1 ? `${format.count(here.length)} ${noun[1]} alike` : `One ${noun[0]}`,
    rows: [
      ...columns.map(([label, unit], j) => [label, measured(values[j], unit)]),
      ...truths.map((k, j) => [j ? "and" : "Truly", named(state.classes[k])]),
      ...(state.prior ? verdict(state, logs) : []),
    ],
    hint: keys && `${chosen ? "This is" : `${press} to make it`} the test ${noun[0]}.`,
    mark: circle(frame.x(a), frame.y(b), 11),
    values,
  };
}

function verdict({ prior, classes }, logs) {
  const { shown, winners } = explain(prior, [{ total: logs.map(logOf) }]);
  if (!shown) return [["Verdict", "All ruled out"]];
  return [
    ["Verdict", winners.length > 1 ? `A tie of ${winners.length}` : named(classes[winners[0]])],
    ["Its probability", format.percent(shown[winners[0]])],
  ];
}

const WRITTEN = {
  likelihood: (logs) => logs.map((log) => [format.fromLog(log), log]),
  weighted: (logs, prior) => WRITTEN.likelihood(logs.map((log, k) => Math.log(prior[k]) + log)),
  posterior: (logs, prior) =>
    explain(prior, [{ total: logs }]).shown?.map((p) => [format.percent(p), p]) ?? [],
};

/** Each class's curve, at the slider's stop that is nearest to the pointer. */
export function heights({ log, height, axes, title, unit }, at, state, frame) {
  const [along, other] = axes.map((name) => frame[name]);
  const upright = axes[0] === "x";
  const [position, across] = upright ? [at.x, at.y] : [at.y, at.x];
  if (!along.holds(position) || !other.holds(across)) return null;
  const { nodes, rows } = state.along(log);
  const [i] = nearest(nodes.map((node) => Math.abs(along(node) - position)));
  const logs = rows[i].map(logOf);
  const total = () => sum(logs.map((each, k) => state.prior[k] * Math.exp(each)));
  const pixel = along(nodes[i]);
  return {
    title: `${title} at ${measured(nodes[i], unit)}`,
    rows: [
      ...WRITTEN[height](logs, state.prior).map((cells, k) => [named(state.classes[k]), ...cells]),
      ...(height === "weighted" ? [["Their sum", format.figure(total()), Infinity]] : []),
    ],
    mark: upright
      ? `M${pixel},${other.first}V${other.last}`
      : `M${other.first},${pixel}H${other.last}`,
  };
}

/** The nearest of some places, each with numbers that Python worked out. */
export function tips({ xs, ys, items }, { x, y }, state, frame) {
  const [across, up] = [state.look(xs), state.look(ys)];
  if (!across.length || !frame.x.holds(x) || !frame.y.holds(y)) return null;
  const [i] = nearest(
    across.map((a, j) => Math.hypot(frame.x(a) - x, up ? frame.y(up[j]) - y : 0)),
  );
  const [[name, first], ...rows] = items.flatMap(({ label, value, style }) => {
    const here = state.look(value)[i];
    if (!Array.isArray(here)) return [[label, styled(here, style)]];
    const row = (each, k) => [named(state.classes[k]), styled(each, style), each];
    return here.map(row).filter(([, text]) => text);
  });
  const pixel = frame.x(across[i]);
  const mark = up ? circle(pixel, frame.y(up[i]), 6) : `M${pixel},${frame.y.first}V${frame.y.last}`;
  return rows.length && { title: `${name} ${first}`, rows, mark };
}

export const PROBES = { trainingPoints, heights, curves: heights, tips };
