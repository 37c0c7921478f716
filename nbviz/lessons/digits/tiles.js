// Many small digits side by side: the model's ten pictures, its mistakes, and its dreams.

import { arrange, button, el, named, nodesOf, pressed, redraw } from "../../stage/static/dom.js";
import { set, svg, watcher, write } from "../../stage/static/dom.js";
import { percent } from "../../stage/static/format.js";
import { telling } from "../../stage/static/panels/card.js";
import { corner, inked, pixelAt, PIXELS, place } from "./pixels.js";
import { SIDE, spot, square, unpacked } from "./pixels.js";

const HIDDEN = { "aria-hidden": "true" };
const LEAST_CHANGE = 0.002; // of opacity; a smaller one cannot be seen

const small = (pattern) =>
  square(HIDDEN, svg("path", { class: "nb-inked", d: inked(unpacked(pattern)) }));

/**
 * α moves all of a tile's chances together. So a tile is a flat fill of its least chance, under a pattern
 * that fades as a whole, and its 64 cells need not be written again.
 */
function shading(colour) {
  const cells = PIXELS.map((i) => svg("rect", { ...corner(i), width: 1, height: 1 }));
  const [wash, pattern] = [svg("rect", { width: SIDE, height: SIDE }), svg("g", {}, cells)];
  const written = [];
  function show(chances) {
    const [least, most] = [Math.min(...chances), Math.max(...chances)];
    set(wash, { "fill-opacity": least });
    set(pattern, { opacity: (most - least) / (1 - least) || 0 });
    chances.forEach((p, i) => {
      const depth = (p - least) / (most - least) || 0;
      if (Math.abs(depth - written[i]) < LEAST_CHANGE) return;
      set(cells[i], { "fill-opacity": (written[i] = depth) });
    });
  }
  return { node: svg("g", { fill: colour }, wash, pattern), show };
}

export function chances({ table, counts }, stage) {
  const chance = (i, k) => stage.state.look(table)[i][k];
  const tiles = stage.scene.classes.map((style, k) => {
    const { node: shades, show } = shading(style.colour);
    const picture = square(HIDDEN, shades);
    const node = el("div", {}, picture, named(style));
    telling(node, (pointer) => {
      const i = pixelAt(spot(picture, pointer));
      if (i < 0) return [];
      const [blank, ink] = counts[i][k];
      const rows = [
        ["Training digits with ink", `${ink} of ${blank + ink}`],
        ["Chance of ink, with α", percent(chance(i, k))],
      ];
      return [{ title: `Class ${style.label}: ${place(i)}`, rows }];
    });
    return { node, show };
  });
  const changed = watcher();
  function update(state) {
    const fresh = changed(state.look(table));
    tiles.forEach(({ node, show }, k) => {
      node.classList.toggle("nb-winner", state.answered && state.winners.includes(k));
      if (fresh) show(state.look(table).map((pixel) => pixel[k]));
    });
  }
  return { node: el("div", { class: "nb-tiles" }, nodesOf(tiles)), update };
}

export function sheet({ lines }) {
  const node = el("div", { class: "nb-tiles" });
  const changed = watcher();
  const tile = (pattern) => el("div", {}, small(pattern));
  function update(state) {
    if (changed(state.look(lines))) redraw(node, state.look(lines).flat().map(tile));
  }
  return { node, update };
}

/** A mistake keeps its button as others come and go. Tab stops at one, and arrows lead to the rest. */
export function gallery({ frames }, stage) {
  const grid = el("div", { class: "nb-tiles", role: "toolbar", "aria-label": "Mistakes" });
  const caption = el("div", { class: "nb-quiet" });
  const [made, changed] = [{}, watcher()];

  function onkeydown(event) {
    const { previousSibling, nextSibling } = event.currentTarget;
    const next = { ArrowLeft: previousSibling, ArrowRight: nextSibling }[event.key];
    if (!next || event.altKey || event.metaKey) return;
    event.preventDefault();
    next.click();
    next.focus();
  }

  function tile([truth, said, row]) {
    const label = `${truth}→${said || "?"}`;
    const picture = small(stage.scene.live.patterns[row - 1]);
    const node = button(() => stage.move({ row, ink: null }), picture, el("span", {}, label));
    return set(node, { "aria-label": `${label}, held-out row ${row}`, onkeydown });
  }

  function update(state) {
    const frame = state.look(frames);
    if (!changed(frame, state.live.row)) return;
    const tiles = frame.mistakes.map((mistake) => (made[mistake] ??= tile(mistake)));
    const chosen = frame.mistakes.findIndex(([, , row]) => row === state.live.row);
    write(caption, frame.caption);
    pressed(tiles, chosen);
    tiles.forEach((node, j) => set(node, { tabindex: j === Math.max(chosen, 0) ? 0 : -1 }));
    arrange(grid, tiles);
  }
  return { node: el("div", { class: "nb-easel nb-long" }, caption, grid), update };
}
