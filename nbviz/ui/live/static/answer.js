// The answer: posterior bars, and the Bayes table that leads to them.

import { clipped, el, named, percentage, set, write } from "./dom.js";
import * as format from "./format.js";
import { logSum, sum } from "./state.js";

const MOST_IN_ORDER = 6; // more classes than this are listed by posterior
const JOINT_DIGITS = 5; // with four, joint ÷ total on a calculator misses the posterior
const MOST_COLUMNS = 6; // more factors than this are shown as their product

export function answer({ heading, odds }, { scene }) {
  const rows = scene.classes.map((style) => {
    const bar = el("div", { class: "nb-bar", style: { background: style.colour } });
    const number = el("span", { class: "nb-number" });
    const beside = el("span", { class: "nb-odds" });
    const track = el("div", { class: "nb-track" }, bar);
    const node = el(
      "div",
      { "data-label": style.label },
      named(style),
      track,
      number,
      odds && beside,
    );
    return { node, bar, number, beside };
  });
  const title = el("div", { class: "nb-heading" }, heading);
  const ruledOut = el("div", { class: "nb-complaint", role: "status" });
  const list = el(
    "div",
    { class: "nb-posterior", "data-testid": "posterior", role: "group", "aria-label": heading },
    rows.map(({ node }) => node),
  );
  if (rows.length > MOST_IN_ORDER) list.tabIndex = 0;

  function update({ posterior, shown, winners, logJoint }) {
    write(ruledOut, posterior ? "" : "Everything is ruled out, so there is no posterior.");
    rows.forEach(({ node, bar, number, beside }, k) => {
      set(node, { "data-value": posterior?.[k], class: winners.includes(k) && "nb-winner" });
      if (rows.length > MOST_IN_ORDER)
        node.style.order = logJoint.filter((x) => x > logJoint[k]).length;
      bar.style.width = percentage(posterior?.[k] ?? 0);
      write(number, posterior ? format.percent(shown[k]) : "–");
      if (!odds) return;
      const against = logSum(logJoint.filter((_, j) => j !== k));
      write(beside, posterior ? `odds ${format.odds(logJoint[k] - against)}` : "");
    });
  }
  return { node: el("div", { class: "nb-answer" }, title, list, ruledOut), update };
}

/** What a term observed: "Bill length 50 mm". */
export function observed({ factor, times }, state) {
  const value = state.look(factor.observed);
  const text = typeof value === "number" ? `${format.value(value)} ${factor.unit}` : value;
  const label = text ? `${factor.label}: ${text.trim()}` : factor.label;
  return times > 1 ? `${label}, ${format.value(times)} times` : label;
}

const ratio = ([top, bottom]) => `${format.count(top)}/${format.count(bottom)}`;

/** The table's columns, as a heading, a small print, and for each class a working and a number. */
function columns(state) {
  const { prior, terms, classes, logJoint, logEvidence, shown } = state;
  const { counts } = state.control(state.scene.prior);
  const counted = counts?.every((n, k) => Math.abs(n / sum(counts) - prior[k]) < 1e-12);
  const cells = (make) => classes.map((_, k) => make(k));
  const likelihood = (term) => ({
    heading: `× ${observed(term, state)}`,
    small: term.factor.measure,
    cells: cells((k) => {
      const once = term.ratios ? ratio(term.ratios[k]) : format.fromLog(term.log[k]);
      const working =
        term.times > 1 ? `(${once})${format.raised(term.times)}` : term.ratios && once;
      return [working, format.fromLog(term.total[k])];
    }),
  });
  const product = () => ({
    heading: `× Product of ${terms.length} likelihoods`,
    cells: cells((k) => [null, format.fromLog(sum(terms.map((term) => term.total[k])))]),
  });
  return [
    {
      heading: "Prior",
      cells: cells((k) => [counted && ratio([counts[k], sum(counts)]), format.figure(prior[k])]),
    },
    ...(terms.length > MOST_COLUMNS ? [product()] : terms.map(likelihood)),
    {
      heading: "= Joint",
      cells: cells((k) => [null, format.fromLog(logJoint[k], JOINT_DIGITS)]),
      total: format.fromLog(logEvidence, JOINT_DIGITS),
    },
    {
      heading: "Posterior",
      small: "joint ÷ total",
      cells: cells((k) => [null, shown ? format.probability(shown[k]) : "–"]),
      total: shown ? "1" : "–",
    },
  ];
}

export function bayesTable(_, { scene }) {
  const node = el("div", {
    class: "nb-table",
    tabindex: 0,
    role: "group",
    "aria-label": "Bayes table",
  });
  let slots = [];
  let rows = [];

  // Cells are made once and then only rewritten, which keeps a frame short.
  function build(width) {
    const many = (make) => Array.from({ length: width }, make);
    const pair = (tag, attributes) => el(tag, attributes, clipped(""), el("span"));
    const head = many(() => pair("th", { scope: "col" }));
    const body = scene.classes.map(() => many(() => pair("td")));
    const foot = many(() => el("td"));
    const row = (label, cells) => el("tr", {}, el("th", { scope: "row" }, label), cells);
    rows = scene.classes.map((style, k) => row(named(style), body[k]));
    const heading = el("thead", {}, el("tr", {}, el("td"), head));
    node.replaceChildren(
      el(
        "table",
        { style: { "--columns": width + 1 } },
        heading,
        el("tbody", {}, rows),
        el("tfoot", {}, row("Total (evidence)", foot)),
      ),
    );
    slots = many((_, j) => ({ head: head[j], body: body.map((cells) => cells[j]), foot: foot[j] }));
  }

  function update(state) {
    // Until the student has guessed, there is no answer, and the table stops before the joints.
    const answered = state.scene.side.some((part) => part.type === "answer");
    const content = columns(state).slice(0, answered ? undefined : -2);
    if (content.length !== slots.length) build(content.length);
    const fill = (cell, texts) => texts.forEach((text, i) => write(cell.children[i], text || ""));
    content.forEach(({ heading, small, cells, total }, j) => {
      fill(slots[j].head, [heading, small]);
      set(slots[j].head.firstChild, { title: heading });
      cells.forEach(([working, number], k) =>
        fill(slots[j].body[k], [working && `${working} =`, number]),
      );
      write(slots[j].foot, total ?? "");
    });
    set(node.firstChild.tFoot, { hidden: !answered });
    rows.forEach((row, k) =>
      row.classList.toggle("nb-winner", answered && state.winners.includes(k)),
    );
  }
  return { node, update };
}
