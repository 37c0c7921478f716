// The pad to paint on, and the slider that puts a held-out digit on it.

import { button, el, pressed, set, svg, write } from "../../stage/static/dom.js";
import { range } from "../../stage/static/range.js";
import { strayed } from "../../stage/static/touch.js";
import { corner, inked, packed, pixelAt, PIXELS, place } from "./pixels.js";
import { ruling, SIDE, spot, square } from "./pixels.js";

const BRUSH = 0.75; // its radius in pixels: the training digits' strokes are one or two wide
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEYS =
  "Pad. Arrows move, Space turns a pixel to ink or back, and Shift with an arrow paints.";

/** The pixels whose centres the brush covers on its way from one spot to another. */
function stroke(from, to) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  return PIXELS.filter((i) => {
    const [x, y] = [corner(i).x + 0.5 - from.x, corner(i).y + 0.5 - from.y];
    const along = Math.min(Math.max((x * dx + y * dy) / (dx * dx + dy * dy) || 0, 0), 1);
    return Math.hypot(x - along * dx, y - along * dy) <= BRUSH;
  });
}

export function pad(_, stage) {
  let brush = 1; // or 0, to erase
  let cursor = pixelAt({ x: SIDE / 2, y: 0 });
  let held = null;

  const ink = svg("path", { class: "nb-inked" });
  const ring = svg("rect", { class: "nb-cursor", width: 1, height: 1, ...corner(cursor) });
  const caption = el("div", { class: "nb-quiet" });
  const said = el("div", { class: "nb-unseen", role: "status" });

  function paint(some, outcome) {
    const { pixels } = stage.state.live;
    const next = pixels.map((old, i) => (some.includes(i) ? outcome : old));
    if (next.some((now, i) => now !== pixels[i])) stage.move({ ink: packed(next) });
  }

  // A click or a tap changes one pixel, and a drag has the width of the brush.
  function press(event) {
    if (event.button || !event.isPrimary) return;
    surface.setPointerCapture(event.pointerId);
    held = { press: event, last: spot(surface, event), moving: false };
    paint([pixelAt(held.last)], brush);
  }

  function move(event) {
    if (event.pointerId !== held?.press.pointerId) return;
    held.moving ||= strayed(held.press, event);
    if (!held.moving) return;
    const from = held.last;
    held.last = spot(surface, event);
    paint(stroke(from, held.last), brush);
  }

  function key(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (ARROWS[event.key]) {
      const [from, { x, y }, [dx, dy]] = [cursor, corner(cursor), ARROWS[event.key]];
      const next = pixelAt({ x: x + dx, y: y + dy });
      if (next >= 0) cursor = next;
      if (event.shiftKey) paint([from, cursor], brush);
    } else if ([" ", "Enter"].includes(event.key)) {
      paint([cursor], 1 - stage.state.live.pixels[cursor]);
    } else return;
    event.preventDefault();
    set(ring, corner(cursor));
    write(said, `${place(cursor)}: ${stage.state.live.pixels[cursor] ? "ink" : "no ink"}`);
  }

  const surface = square(
    {
      ...{ class: "nb-pixels nb-draggable", tabindex: 0, role: "application", "aria-label": KEYS },
      ...{ onpointerdown: press, onpointermove: move, onkeydown: key },
      onlostpointercapture: () => (held = null),
    },
    ink,
    ruling(),
    ring,
  );

  function choose(outcome) {
    brush = outcome;
    pressed(brushes, brush);
  }
  function clear() {
    choose(1);
    paint(PIXELS, 0);
  }
  const brushes = ["Erase", "Ink"].map((text, outcome) => button(() => choose(outcome), text));
  const tools = el("div", { class: "nb-buttons" }, brushes[1], brushes[0], button(clear, "Clear"));
  choose(1);

  function update(state) {
    const { pixels, row, truth } = state.live;
    const which = state.answered ? `, ${truth === "8" ? "an" : "a"} ${truth}` : "";
    write(caption, row ? `Held-out row ${row}${which}` : "Your painting");
    set(ink, { d: inked(pixels) });
  }
  return { node: el("div", { class: "nb-easel" }, caption, surface, tools, said), update };
}

export function heldOutRow(spec, stage) {
  const { key, low, high } = spec;
  const pick = (row) => stage.move({ [key]: row, ink: null });
  const isRow = (x) => Number.isInteger(x) && x >= low && x <= high;
  const { node, show } = range({
    ...spec,
    onslide: pick,
    // Python says what is wrong with anything else, and the painting stays.
    ontype: (text) => (isRow(Number(text)) ? pick(Number(text)) : stage.type(key, text)),
  });
  const update = ({ live, complaints }) => show(live.row, String(live.row ?? ""), complaints[key]);
  return { node, update };
}
