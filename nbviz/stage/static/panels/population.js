// @ts-nocheck
// One use of Bayes' rule, four ways: icons, a frequency tree, areas and the formula.
//
// Each shows the last observation, with the posterior before it as its prior. Shape is the
// hypothesis, and solid means that the evidence is seen. Colour is the hypothesis too, unless the
// evidence has `colours` of its own, as a red chip does. `flipped` conditions on the hypothesis
// `focus` in place of the evidence, and whatever lies outside the condition fades.

import { clipped, el, inline, marker, named, percentage, redrawn, set } from "../dom.js";
import { circle, stamp, svg, tint, write } from "../dom.js";
import { figures } from "../figures.js";
import * as format from "../format.js";
import { explain, sum } from "../state.js";

/** Null where the earlier observations have ruled everything out. */
function lastUpdate(state) {
  const prior = explain(state.prior, state.terms.slice(0, -1)).posterior;
  if (!prior) return null;
  const logs = state.terms.at(-1)?.total ?? prior.map(() => 0);
  const likelihood = logs.map(Math.exp);
  const seen = prior.map((p, k) => p * likelihood[k]);
  return { prior, logs, likelihood, seen, unseen: prior.map((p, k) => p * (1 - likelihood[k])) };
}

/** An expected number of cases, which need not be whole. */
const expected = (x) => format.count(x < 10 ? Number(x.toPrecision(3)) : Math.round(10 * x) / 10);

const given = ({ flipped, focus }, k, seen) => (flipped ? k === focus : seen);

const colourOf = ({ colours }, style, seen) => colours?.[seen ? 0 : 1] ?? style.colour;

const word = (spec, seen) => clipped(seen ? spec.seen : spec.unseen);

const whenPossible = (draw) => (state) => {
  const update = lastUpdate(state);
  return update ? draw(update, state) : [];
};

/** Whole numbers in proportion to the shares, by largest remainder. */
function apportion(shares, size) {
  const counts = shares.map((share) => Math.floor(share * size + 1e-9));
  const remainder = (i) => shares[i] * size - counts[i];
  const order = [...shares.keys()].sort((a, b) => remainder(b) - remainder(a));
  order.slice(0, size - sum(counts)).forEach((i) => counts[i]++);
  return counts;
}

const SACK = "M30 14h40l-7 9C90 36 99 62 96 84q-2 13-16 13H20Q6 97 4 84C1 62 10 36 37 23z";

/** What each bag holds. Where a likelihood fits no whole number of its own chips, it has 100. */
export function bags(spec) {
  const bag = (share, k, style) => {
    const isWhole = (x) => Math.abs(x - Math.round(x)) < 1e-9;
    const size = isWhole(share * spec.bags[k]) ? spec.bags[k] : 100;
    const columns = Math.ceil(Math.sqrt(1.2 * size));
    const step = 70 / columns;
    const chips = (seen, from, to) => {
      const chip = (n) => {
        const [across, up] = [(n % columns) + 0.5, Math.floor(n / columns) + 0.5];
        return circle(15 + step * across, 92 - step * up, 0.44 * step);
      };
      const d = Array.from({ length: to - from }, (_, n) => chip(from + n)).join("");
      return svg("path", { d, fill: colourOf(spec, style, seen), "data-chips": to - from });
    };
    const first = Math.round(share * size);
    const drawn = [
      svg("path", { class: "nb-sack", d: SACK }),
      chips(true, 0, first),
      chips(false, first, size),
    ];
    const count = (part, seen) =>
      el("span", {}, `${expected(part * size)} ${seen ? spec.seen : spec.unseen}`);
    return el(
      "div",
      {},
      svg("svg", { viewBox: "0 12 100 88", "aria-hidden": "true" }, drawn),
      el("div", {}, el("strong", {}, style.label), count(share, true), count(1 - share, false)),
    );
  };
  const draw = ({ likelihood }, { classes }) => likelihood.map((p, k) => bag(p, k, classes[k]));
  return redrawn(el("div", { class: "nb-bags" }), whenPossible(draw));
}

/** The cases, under the bags that they are drawn from if the story has any. */
export function icons(spec, stage) {
  const source = spec.bags.length > 0 && bags(spec);
  const { classes } = stage.scene;
  const size = Math.round(spec.size / spec.each);
  const group = (style, k, seen) => {
    const colour = colourOf(spec, style, seen);
    const paint = seen ? { fill: colour } : { fill: "none", stroke: colour, "stroke-width": 1.2 };
    const icon = stamp(style, seen ? 4.2 : 3.4);
    const opacity = given(spec, k, seen) ? 1 : spec.flipped ? 0.3 : 0.8;
    const sample = svg("path", { ...paint, d: icon(5, 5) });
    const number = el("b");
    const box = { class: "nb-marker", viewBox: "0 0 10 10", "aria-hidden": "true" };
    const entry = inline(svg("svg", box, sample), number, word(spec, seen));
    return { seen, icon, number, entry, path: svg("path", { ...paint, opacity }) };
  };
  const pairs = classes.map((style, k) => [group(style, k, true), group(style, k, false)]);
  const groups = pairs.flat();
  const paths = groups.map(({ path }) => path);
  const field = svg("svg", { role: "img", "aria-label": spec.alt }, paths);
  const key = pairs.map(([seen, unseen], k) =>
    inline(clipped(`${classes[k].label}:`, classes[k].start), seen.entry, unseen.entry),
  );

  let rows = 1;
  const resizing = new ResizeObserver(([{ contentRect: box }]) => {
    rows = Math.max(1, Math.round(Math.sqrt((size * box.height) / box.width)) || 1);
    update(stage.state);
  });
  resizing.observe(field);

  function update(state) {
    if (source) source.update(state);
    const now = lastUpdate(state);
    const shares = now?.seen.flatMap((p, k) => [p, now.unseen[k]]);
    const counts = now && apportion(shares, size);
    const columns = Math.ceil(size / rows) + 1.5 * (classes.length - 1);
    set(field, { viewBox: `0 0 ${10 * columns} ${10 * rows}` });
    let [left, next] = [0, 0];
    groups.forEach(({ seen, icon, number, path }, i) => {
      // Each hypothesis has a block of its own, half a column from the last.
      if (seen && next) [left, next] = [left + Math.ceil(next / rows) + 0.5, 0];
      const place = (n) => [10 * (left + Math.floor(n / rows)) + 5, 10 * (n % rows) + 5];
      const count = counts?.[i] ?? 0;
      const d = Array.from({ length: count }, () => icon(...place(next++))).join("");
      set(path, { d, "data-count": count });
      write(number, now ? expected(shares[i] * spec.size) : "");
    });
  }
  const legend = el("div", { class: "nb-legend" }, key);
  const node = el("div", { class: "nb-column" }, source.node, field, legend);
  return { node, update, close: () => resizing.disconnect() };
}

export function tree(spec) {
  const cases = (share) => expected(share * spec.size);
  const draw = (update, state) => {
    const leaf = (k, seen) => {
      const background = tint(colourOf(spec, state.classes[k], seen), seen ? 0.55 : 0.2);
      const count = el("b", {}, cases(seen ? update.seen[k] : update.unseen[k]));
      const box = el("div", { style: { background } }, count, word(spec, seen));
      return el("li", { class: !given(spec, k, seen) && "nb-aside" }, box);
    };
    const branch = (style, k) => {
      const box = el("div", {}, el("b", {}, cases(update.prior[k])), named(style));
      return el("li", {}, box, el("ul", {}, leaf(k, true), leaf(k, false)));
    };
    return [el("div", {}, el("b", {}, cases(1))), el("ul", {}, state.classes.map(branch))];
  };
  return redrawn(el("div", { class: "nb-tree", tabindex: 0 }), whenPossible(draw));
}

/** Width is the prior, height the likelihood, and so area the joint. */
export function areas(spec) {
  const kind = spec.square ? "nb-areas nb-cover nb-square" : "nb-areas nb-cover";
  const draw = ({ prior, logs }, state) => {
    // Probabilities fill a unit square. Densities have no ceiling, so the tallest sets the scale.
    const top = spec.square ? 0 : Math.max(...logs);
    // A rectangle has the figures of its row in the Bayes table.
    const { factors, joints } = spec.square
      ? { joints: prior.map((p, k) => format.fromLog(Math.log(p) + logs[k])) }
      : figures([prior.map(Math.log), logs], state);
    const column = (style, k) => {
      const strength = (seen) =>
        (spec.flipped && k !== spec.focus ? 0.35 : 1) * (seen ? 0.55 : 0.2);
      const part = (seen, share, label) => {
        const background = tint(colourOf(spec, style, seen), strength(seen));
        const look = { height: percentage(share), background };
        return el("div", { class: seen ? "nb-block" : "nb-rest", style: look }, label);
      };
      const height = Math.exp(logs[k] - top) || 0;
      const worked = () =>
        el(
          "span",
          { class: height < 0.3 && "nb-above" },
          el("small", {}, `${factors[0][k]} × ${factors[1][k]}`),
          el("b", {}, `= ${joints[k]}`),
        );
      const label = (seen) => el("div", { class: "nb-named" }, marker(style), word(spec, seen));
      const parts = spec.square
        ? [part(false, 1 - height, label(false)), part(true, height, label(true))]
        : part(true, height, worked());
      const shaft = el("div", { class: "nb-shaft" }, parts);
      const width = percentage(prior[k]);
      return el("div", { style: { width } }, shaft, !spec.square && named(style));
    };
    // A rare hypothesis is too thin to hold its own number, so the square's go underneath.
    const entry = (style, k) =>
      inline(
        named({ ...style, label: `${style.label} and ${spec.seen}:` }),
        el("b", {}, joints[k]),
      );
    return [
      el("div", { class: "nb-plinth" }, el("div", { class: kind }, state.classes.map(column))),
      spec.square && el("div", { class: "nb-legend" }, state.classes.map(entry)),
    ];
  };
  return redrawn(el("div", { class: "nb-column" }), whenPossible(draw));
}

export function formula(spec) {
  const { focus, flipped, size } = spec;
  const over = (top, bottom) =>
    el("span", { class: "nb-over" }, el("span", {}, top), el("span", {}, bottom));
  const draw = (update, state) => {
    const chip = (k, text, seen = true) => {
      const style = state.classes[k];
      const background = tint(colourOf(spec, style, seen), seen ? 0.4 : 0.2);
      return el("span", { class: "nb-chip", style: { background } }, marker(style), text);
    };
    const product = (k) =>
      chip(k, `${format.count(update.prior[k])} × ${format.count(update.likelihood[k])}`);
    const cases = (k) => chip(k, expected(size * update.seen[k]));
    const all = (make) => state.classes.flatMap((_, k) => (k ? [" + ", make(k)] : [make(k)]));
    const hypothesis = state.classes[focus].label;
    const line = (...parts) => el("div", {}, ...parts);
    const result = (p) => el("b", {}, p === undefined ? "undefined" : format.probability(p));
    const key = el("div", { class: "nb-legend" }, state.classes.map(named));
    if (flipped) {
      const rest = chip(focus, expected(size * update.unseen[focus]), false);
      const answer = result(update.prior[focus] ? update.likelihood[focus] : undefined);
      return [
        line(el("b", {}, `P(${spec.seen} | ${hypothesis})`)),
        line("=", over(spec.seen, `${spec.seen} + ${spec.unseen}`)),
        line("=", over(cases(focus), [cases(focus), " + ", rest]), "=", answer),
        key,
      ];
    }
    return [
      line(el("b", {}, `P(${hypothesis} | ${spec.seen})`)),
      line("=", over("prior × likelihood", "evidence")),
      line("=", over(product(focus), all(product))),
      line("=", over(cases(focus), all(cases)), "=", result(state.shown?.[focus])),
      key,
    ];
  };
  return redrawn(el("div", { class: "nb-formula", tabindex: 0 }), whenPossible(draw));
}
