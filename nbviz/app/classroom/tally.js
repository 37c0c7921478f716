// The room's guesses beside the truth: bars for a choice, and dots on a line for a probability.

import { el, percentage } from "../../stage/static/dom.js";

const TALLEST = 4; // dots in a column, before they overlap
const APART = 6; // hundredths of the line between two columns that show their counts
const LABEL = 45; // hundredths of the line that a mark's label may take

const total = (counts) => counts.reduce((all, [, n]) => all + n, 0);
const share = (n, counts) => n / (total(counts) || 1);
const kind = ({ right }) => (right ? "nb-right" : "nb-slip");

function bars(counts, marks, longest) {
  const row = ([label, n]) => {
    const mark = marks.find(({ at }) => at === label);
    const width = percentage(share(n, counts) / longest);
    return el(
      "div",
      { "data-label": label, "data-value": n, class: mark && kind(mark) },
      el("span", {}, label),
      el("div", { class: "nb-track" }, el("div", { class: "nb-bar", style: { width } })),
      el("b", {}, n),
      el("span", {}, mark?.text),
    );
  };
  return el("div", { class: "nb-votes", tabindex: 0 }, counts.map(row));
}

function dots(counts, marks) {
  const most = Math.max(TALLEST, ...counts.map(([, n]) => n));
  const peak = (at, n) =>
    n > TALLEST && !counts.some(([x, m]) => Math.abs(x - at) <= APART && (m - n || at - x) > 0);
  const column = ([at, n]) =>
    el(
      "div",
      {
        ...{ "data-label": `${at}%`, "data-value": n, style: { left: `${at}%` } },
        ...{ role: "img", "aria-label": `${n} at ${at}%`, title: `${n} at ${at}%` },
      },
      Array.from({ length: n }, (_, i) => el("i", { style: { bottom: percentage(i / most) } })),
      peak(at, n) && el("b", { style: { bottom: percentage((n - 1) / most) } }, n),
    );
  const rule = (mark) => el("hr", { class: kind(mark), style: { left: percentage(mark.at) } });
  return el("div", { class: "nb-line" }, marks.map(rule), counts.map(column));
}

/** The scale, and each mark's name at its place. The grid finds each a row in which it fits. */
function scale(marks) {
  const label = (mark) => {
    const at = Math.round(100 * mark.at) + 1;
    const [leftward, text] = [at > 101 - LABEL, mark.text];
    const place = leftward ? `span ${LABEL} / ${at}` : `${at} / span ${LABEL}`;
    const attributes = { class: kind(mark), "data-leftward": leftward };
    return el("span", { ...attributes, style: { "grid-column": place } }, text);
  };
  const ticks = [0, 25, 50, 75, 100].map((at) =>
    el("span", { style: { left: `${at}%` } }, `${at}%`),
  );
  return [
    el("div", { class: "nb-ticks" }, ticks),
    el("div", { class: "nb-names" }, marks.map(label)),
  ];
}

export function tally({ rounds, marks, answer }, { choices }) {
  // Bars are shares of their round, all on one scale.
  const longest = Math.max(...rounds.flatMap((all) => all.map(([, n]) => share(n, all)))) || 1;
  const round = (counts, i) => {
    const n = total(counts);
    const guesses = `${n} ${n === 1 ? "guess" : "guesses"}`;
    const name = rounds.length > 1 ? `Round ${i + 1}: ${guesses}` : guesses;
    const id = i === rounds.length - 1 ? "tally" : "earlier-tally";
    const attributes = { "data-testid": id, role: "group", "aria-label": name };
    const picture = (choices.length ? bars : dots)(counts, marks, longest);
    return el("div", attributes, el("span", { class: "nb-quiet" }, name), picture);
  };
  return [
    choices.length
      ? el("div", { class: "nb-rounds" }, rounds.map(round))
      : el("div", { class: "nb-lines" }, rounds.map(round), scale(marks)),
    el("p", {}, answer),
  ];
}
