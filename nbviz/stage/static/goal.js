// @ts-nocheck
// A step's task. It says when the student has done it, for as long as that stays true.

import { el, write } from "./dom.js";

/**
 * A class `wins`; or its chance, a control or a readout's number `is` something or `between` two.
 * In the sandbox, the point at one place may also have to be `erased`.
 */
function reached({ wins, chance_of, control, reading, is, between, erased }, state) {
  if (erased && state.live.hasPointNear(erased)) return false;
  const position = (name) => state.classes.findIndex(({ label }) => label === name);
  if (wins) return String(state.winners) === String(position(wins));
  const readings = state.scene.side.flatMap(({ items }) => items ?? []);
  const value = chance_of
    ? state.posterior?.[position(chance_of)]
    : state.look(readings.find(({ label }) => label === reading)?.value ?? { control });
  return between ? value != null && value >= between[0] && value <= between[1] : value === is;
}

export function goal({ goal, answer }) {
  const [mark, text] = [el("b"), el("span")];
  const node = el("div", { class: "nb-goal", role: "status", "data-testid": "goal" }, mark, text);
  function update(state) {
    const done = reached(goal, state);
    node.classList.toggle("nb-reached", done);
    write(mark, done ? "Done. " : "");
    write(text, done ? answer : "");
  }
  return { node, update };
}
