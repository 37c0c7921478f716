// @ts-nocheck
// How the evidence adds up: the posterior after each part of it, and each part's pull.

import { observed } from "../answer.js";
import {
  clipped,
  el,
  named,
  percentage,
  redraw,
  redrawn,
  set,
  tint,
  watcher,
  write,
} from "../dom.js";
import * as format from "../format.js";
import { listed } from "../sentences.js";
import { explain } from "../state.js";
import { stack } from "./counts.js";

const FEW = 6; // rows

/** A name for those of the factors that are in use: "Bill length and flipper length". */
function inUse(factors, state) {
  const names = (some) => listed(some.map(({ label, phrase }, i) => (i ? phrase : label)));
  const used = state.termsOf(factors).map(({ factor }) => factor);
  if (!used.length) return `${names(factors)}: ${factors[0]?.unused}`;
  return names(used) + (used.length === 1 || used.length < factors.length ? " alone" : "");
}

/** A stacked posterior, from its own factors and perhaps its own prior. */
function verdict({ label, factors, prior, naming }, places) {
  const number = (p) => (places ? format.probability(p, places) : format.percent(p));
  const heading = clipped("");
  const winner = el("span", { class: "nb-named" });
  const chance = el("span");
  const bar = stack();
  const says = el("span", { class: "nb-says" }, winner, chance);
  const node = el("div", { class: "nb-verdict" }, heading, says, bar.node);
  const [changed, winnerChanged] = [watcher(), watcher()];

  function titled(state) {
    const [term] = naming ? state.termsOf([naming]) : [];
    if (!label) return inUse(factors, state) + (term ? `: ${state.look(naming.observed)}` : "");
    if (!naming) return label;
    return label + (term ? observed(term, state) : `${naming.label}: ${naming.unused}`);
  }

  function update(state) {
    const { classes } = state;
    const { posterior, shown, winners } = explain(prior ?? state.prior, state.termsOf(factors));
    const title = titled(state);
    if (!changed(title, String(posterior), String(shown), String(winners))) return;
    set(node, { "data-posterior": JSON.stringify(posterior) });
    write(set(heading, { title }), title);
    if (winnerChanged(String(winners)))
      redraw(winner, winners.length === 1 && named(classes[winners[0]]));
    const tie = winners.length > 1 ? `A tie of ${winners.length}` : "";
    write(chance, posterior ? `${tie}: ${number(shown[winners[0]])}` : "All ruled out");
    const piece = (of, k) => ({
      of,
      text: number(shown[k]),
      share: posterior[k],
      background: tint(of.colour, 0.6),
      label: format.percent(shown[k], 0),
    });
    bar.show(title, posterior ? classes.map(piece) : []);
  }
  return { node, update };
}

export function verdicts({ rows, places }) {
  const parts = rows.map((row) => verdict(row, places));
  const attributes = { class: "nb-verdicts", "data-many": rows.length > FEW, tabindex: 0 };
  const nodes = parts.map(({ node }) => node);
  const update = (state) => parts.forEach((part) => part.update(state));
  return { node: el("div", attributes, nodes), update };
}

/** The round number that the axis reaches, so that it holds still during most of a drag. */
function axisLimit(values) {
  const most = Math.max(2, ...values.filter(Number.isFinite).map(Math.abs));
  const power = 10 ** Math.floor(Math.log10(most));
  return [1, 2, 5, 10].map((m) => m * power).find((limit) => limit >= most);
}

/** A waterfall of natural log-odds of one class against another. */
export function pulls({ towards, against }) {
  const node = el("div", { class: "nb-pulls", tabindex: 0 });
  return redrawn(node, (state) => {
    const [ours, theirs] = [state.classes[towards], state.classes[against]];
    const steps = [
      ["Prior", Math.log(state.prior[towards]) - Math.log(state.prior[against])],
      ...state.terms.map((term) => [
        observed(term, state),
        term.total[towards] - term.total[against],
      ]),
    ];
    const running = steps.reduce((sums, [, pull]) => [...sums, sums.at(-1) + pull], [0]);
    const limit = axisLimit(running);
    const place = (x) => 0.5 + Math.min(Math.max(x / limit, -1), 1) / 2;

    const bar = (from, to) => {
      const [left, right] = [place(from), place(to)].sort((a, b) => a - b);
      const background = (to > from ? ours : theirs).colour;
      const style = { left: percentage(left), width: percentage(right - left), background };
      return el("div", { class: "nb-lane" }, !Number.isNaN(left + right) && el("div", { style }));
    };
    const row = (attributes, ...cells) =>
      el(
        "div",
        attributes,
        cells.map((cell) => el("div", {}, cell)),
      );
    const sides = el(
      "div",
      { class: "nb-sides" },
      el("span", {}, "← ", named(theirs)),
      el("span", {}, named(ours), " →"),
    );
    const total = running.at(-1);
    return [
      row({ class: "nb-quiet" }, "", sides, "Pull", "So far"),
      ...steps.map(([label, pull], i) =>
        row(
          {},
          clipped(label),
          bar(running[i], running[i + 1]),
          format.signed(pull),
          format.signed(running[i + 1]),
        ),
      ),
      row({ class: "nb-winner" }, "Posterior log-odds", bar(0, total), "", format.signed(total)),
    ];
  });
}
