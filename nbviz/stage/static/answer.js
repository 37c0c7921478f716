// @ts-nocheck
// The answer: posterior bars, and the Bayes table that leads to them.

import { clipped, el, group, named, nodesOf, percentage, set, write } from "./dom.js";
import { alike, fewest, figures } from "./figures.js";
import * as format from "./format.js";
import { listed } from "./sentences.js";
import { logSum, sum } from "./state.js";

const MOST_IN_ORDER = 6; // more classes than this are listed by posterior
const RULED_OUT = "Everything is ruled out: each joint has a 0 in it, so there is no posterior.";

export function answer({ heading, credited, odds }, { scene }) {
  const rows = scene.classes.map((style) => {
    const bar = el("div", { class: "nb-bar", style: { background: style.colour } });
    const number = el("span", { class: "nb-number" });
    const beside = odds && el("span", { class: "nb-odds" });
    const track = el("div", { class: "nb-track" }, bar);
    const node = el("div", { "data-label": style.label }, named(style), track, number, beside);
    return { node, bar, number, beside };
  });
  const title = el("div", { class: "nb-heading" }, heading);
  const ruledOut = el("div", { class: "nb-complaint", role: "status" });
  const list = set(group("nb-posterior", heading, nodesOf(rows)), { "data-testid": "posterior" });
  if (rows.length > MOST_IN_ORDER) list.tabIndex = 0;

  function update({ posterior, shown, winners, logJoint, terms }) {
    const used = listed(terms.map(({ factor }) => factor.phrase)) || "the prior alone";
    write(title, credited ? `${heading}, from ${used}` : heading);
    write(ruledOut, posterior ? "" : RULED_OUT);
    rows.forEach(({ node, bar, number, beside }, k) => {
      set(node, { "data-value": posterior?.[k], class: winners.includes(k) && "nb-winner" });
      if (rows.length > MOST_IN_ORDER) {
        node.style.order = logJoint.filter((x) => x > logJoint[k]).length;
      }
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
function columns(state, most) {
  const { prior, terms, classes, shown, counts, answered } = state;
  const counted = counts?.every((n, k) => Math.abs(n / sum(counts) - prior[k]) < 1e-12);
  const cells = (make) => classes.map((_, k) => make(k));
  const likelihood = (term) => ({
    heading: `× ${observed(term, state)}`,
    small:
      term.factor.per === null ? "likelihood" : `likelihood, ${term.factor.per || "a density"}`,
    logs: term.total,
    working(k, carried) {
      const [once, times] = [term.ratios && ratio(term.ratios[k]), term.times];
      if (times === 1) return once;
      const reaches = (n) =>
        alike(times * format.roundedLog(term.log[k], n), term.total[k], carried);
      return `(${once ?? format.fromLog(term.log[k], fewest(carried, reaches))})${format.raised(times)}`;
    },
  });
  const product = () => ({
    heading: `× Product of ${format.count(sum(terms.map(({ factor }) => factor.likelihoods)))} likelihoods`,
    logs: cells((k) => sum(terms.map((term) => term.total[k]))),
  });
  const factors = [
    {
      heading: "Prior",
      logs: prior.map(Math.log),
      working: (k) => counted && ratio([counts[k], sum(counts)]),
    },
    ...(terms.length > most ? [product()] : terms.map(likelihood)),
  ];
  const logs = factors.map((factor) => factor.logs);
  const written = figures(logs, state);
  const given = factors.map(({ heading, small, working }, j) => ({
    heading,
    small,
    cells: cells((k) => [working?.(k, written.carried), written.factors[j][k]]),
  }));
  if (!answered) return given;
  return [
    ...given,
    {
      heading: "= Joint",
      cells: written.joints.map((text) => [null, text]),
      total: written.total,
    },
    {
      heading: "Posterior",
      small: "joint ÷ total",
      cells: cells((k) => [null, shown ? format.probability(shown[k]) : "–"]),
      total: shown ? "1" : "–",
    },
  ];
}

export function bayesTable({ most, folded }, stage) {
  const { scene } = stage;
  const node = set(group("nb-table", "Bayes table"), { tabindex: 0 });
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
    const totals = el("tfoot", {}, row("Total (evidence)", foot));
    const style = { "--columns": width + 1 };
    node.replaceChildren(el("table", { style }, heading, el("tbody", {}, rows), totals));
    slots = many((_, j) => ({ head: head[j], body: body.map((cells) => cells[j]), foot: foot[j] }));
  }

  function update(state) {
    const { answered } = state;
    const content = columns(state, most);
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
    node.classList.toggle("nb-answered", answered);
    set(node.firstChild.tFoot, { hidden: !answered });
    rows.forEach((row, k) =>
      row.classList.toggle("nb-winner", answered && state.winners.includes(k)),
    );
  }
  if (!folded) return { node, update };
  // While it is folded away it is not updated.
  const title = el("summary", {}, "The numbers behind the answer");
  const fold = el("details", { ontoggle: () => stage.draw() }, title, node);
  return { node: fold, update: (state) => fold.open && update(state) };
}
