// @ts-nocheck
// For a screen reader: the verdict, said once when a control stops or something else changes it.

import { el, write } from "./dom.js";
import { percent } from "./format.js";

function verdict({ classes, posterior, shown, winners }) {
  if (!posterior) return "Everything is ruled out, so there is no verdict.";
  const names = winners.map((k) => classes[k].label).join(" and ");
  const chance = percent(shown[winners[0]]);
  return winners[1] ? `A tie of ${names}, at ${chance} each.` : `${names}, at ${chance}.`;
}

/** A stage that shows no posterior says its named numbers. One that hides it says nothing more. */
function message({ state, node }) {
  if (state.answered) return verdict(state);
  const named = (row) => [...row.children].map((cell) => cell.textContent).join(": ");
  return [...node.querySelectorAll(".nb-side .nb-readout > div")].map(named).join(". ");
}

export class Announcer {
  node = el("div", { class: "nb-unseen", role: "status", "data-testid": "announcement" });
  #moved = false;
  #last = null; // the message when the controls last stopped; none is said as the page opens

  /** It is emptied, so that the same verdict after another move is announced again. */
  moved() {
    this.#moved = true;
    write(this.node, "");
  }

  rested(stage) {
    const now = message(stage);
    if (this.#moved || (this.#last !== null && now !== this.#last)) write(this.node, now);
    [this.#moved, this.#last] = [false, now];
  }
}
