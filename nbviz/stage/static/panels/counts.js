// @ts-nocheck
// A table of counts, as a heat map and as stacked bars.

import { arrange, button, clipped, el, group, marker, named, percentage, redraw } from "../dom.js";
import { set, sharedStart, tint, watcher, write } from "../dom.js";
import * as format from "../format.js";
import { sum } from "../state.js";
import { telling } from "./card.js";

const SLIVER = 0.002; // a piece of a bar that is too thin to see

const transposed = (rows) => rows[0].map((_, j) => rows.map((row) => row[j]));

const among = (names, name) => clipped(name, sharedStart(name, names));

const litColumn = (lit, state) => (lit?.control ? state.position(lit.control) : (lit ?? -1));

/** The counts with their margins, and what each cell is a share of. */
function tally(counts, shares) {
  const withTotal = (row) => [...row, sum(row)];
  const cells = transposed(transposed(counts.map(withTotal)).map(withTotal));
  const whole = (i, j) =>
    ({ row: cells[i].at(-1), column: cells.at(-1)[j] })[shares] ?? cells.at(-1).at(-1);
  const share = (i, j) => cells[i][j] / whole(i, j);
  const text = (i, j) => {
    if (shares === "counts") return format.count(cells[i][j]);
    return whole(i, j) ? format.percent(share(i, j), 1) : "–";
  };
  return { share, text };
}

/** Each cell's text and background. */
function painter(values, shares, colourOf) {
  if (shares === "rate") {
    const colour = (r) => (r < 0 ? "var(--nb-negative)" : "var(--nb-positive)");
    return (i, j) => {
      const r = values[i][j];
      return r === null ? ["–"] : [format.fixed(r, 3), tint(colour(r), 0.45 * Math.abs(r))];
    };
  }
  const { share, text } = tally(values, shares);
  const most = Math.max(
    ...values.map((row, i) => Math.max(...row.map((_, j) => share(i, j) || 0))),
  );
  return (i, j) => {
    const inside = i < values.length && j < values[0].length;
    return [text(i, j), inside && tint(colourOf(i), (0.55 * share(i, j)) / most || 0)];
  };
}

export function grid({ cells, rows, columns, shares, margins, lit, pick, corner, alt }, stage) {
  const node = set(group("nb-grid", alt), { tabindex: 0 });
  const changed = watcher();

  function update(state) {
    const [values, headings] = [state.look(cells), state.look(columns)];
    const [column, picked] = [litColumn(lit, state), state.look(pick)];
    if (!changed(values, headings, column, picked)) return;
    const paint = painter(values, shares, (i) =>
      rows ? "var(--nb-positive)" : state.classes[i].colour,
    );
    const total = margins ? ["Total"] : [];
    const across = [...headings, ...total];
    const down = [...(rows ?? state.classes), ...total];

    const cell = (i, j) => {
      const [text, background] = paint(i, j);
      const place = `${i},${j}`;
      const pickCell = () => stage.move({ [pick.control]: place });
      const choice = () =>
        set(button(pickCell, text), {
          class: "nb-cover",
          "aria-pressed": String(place === picked),
        });
      const attributes = { class: j === column && "nb-lit", style: background && { background } };
      return el("td", attributes, pick && background ? choice() : text);
    };
    const heading = (text, j) =>
      el("th", { scope: "col", class: j === column && "nb-lit" }, among(headings, text));
    const row = (label, i) => {
      const name = label.colour ? named(label) : among(rows ?? [], label);
      const entries = across.map((_, j) => cell(i, j));
      return el("tr", {}, el("th", { scope: "row" }, name), entries);
    };
    const top = el("tr", {}, el("td", { class: "nb-quiet" }, corner), across.map(heading));
    const letters = Math.max(...down.map((name) => (name.label ?? name).length));
    const attributes = { style: { "--columns": across.length, "--letters": letters } };
    redraw(node, el("table", attributes, el("thead", {}, top), el("tbody", {}, down.map(row))));
  }
  return { node, update };
}

/**
 * A stacked bar. A piece is `of` a class or a column. Its `label` shows only where it fits,
 * so pointing at the bar lists each piece's `text`.
 */
export function stack() {
  const node = el("div", { class: "nb-stack" });
  const segments = [];
  let shown = null;
  telling(node, () => {
    const row = ({ of, text, share }) => [of.colour ? named(of) : of, text, share];
    return [{ title: shown.title, rows: shown.pieces.map(row) }];
  });

  function segment({ of }) {
    const words = el("span");
    const content = el("span", {}, of.colour && marker(of), words);
    return { words, box: node.appendChild(el("div", { class: "nb-segment" }, content)) };
  }

  function show(title, pieces) {
    shown = { title, pieces };
    segments.push(...pieces.slice(segments.length).map(segment));
    segments.forEach(({ words, box }, i) => {
      const { share, background, label } = pieces[i] ?? {};
      box.style.display = share > SLIVER ? "" : "none";
      if (box.style.display) return;
      set(box, { style: { width: percentage(share), background } });
      write(words, label);
    });
  }
  return { node, show };
}

export function stacks({ cells, columns, shares, lit }) {
  const node = el("div", { class: "nb-stacks", tabindex: 0 });
  const changed = watcher();
  const bars = [];

  function draw(position, name, pieces, lighted) {
    const { label, bar } = (bars[position] ??= { label: el("div"), bar: stack() });
    redraw(set(label, { class: lighted && "nb-winner" }), name);
    bar.show(label.textContent, pieces);
    return [label, bar.node];
  }

  function update(state) {
    const [counts, headings] = [state.look(cells), state.look(columns)];
    const [{ classes }, column] = [state, litColumn(lit, state)];
    if (!changed(counts, headings, column)) return;
    const { share, text } = tally(counts, shares);
    // Counts and joint shares are drawn against the longest bar, and not against the whole table.
    const lengths = headings.map((_, j) => share(counts.length, j) || 0);
    const longest = shares === "row" ? 1 : Math.max(...lengths);
    const piece = (i, j, of, prefix = "") => ({
      of,
      text: text(i, j),
      share: share(i, j) / longest,
      background: tint(classes[i].colour, column < 0 || j === column ? 0.6 : 0.2),
      label: prefix + text(i, j),
    });
    const ofClass = (style, i) => {
      const each = (name, j) => piece(i, j, name, share(i, j) > 0.3 ? `${name}: ` : "");
      return draw(i, named(style), headings.map(each));
    };
    const ofColumn = (name, j) => {
      const each = (style, i) => piece(i, j, style);
      return draw(j, among(headings, name), classes.map(each), j === column);
    };
    arrange(node, shares === "row" ? classes.flatMap(ofClass) : headings.flatMap(ofColumn));
  }
  return { node, update };
}
