// @ts-nocheck
// A part of the stage as one plain SVG: plotly's drawing, the canvas, the overlays and the text.

import { el, svg } from "./dom.js";

const MARGIN = 12;
const LEFT_OUT = `style, .nb-unseen, .nb-picture .nb-buttons, [type="range"],
  details:not([open]) > :not(summary)`;
const FONT = ["font-family", "font-size", "font-weight", "font-style"];
const PAINT = ["fill", "stroke", "stop-color", "color"];
const STYLE = ["fill-opacity", "stroke-width", "stroke-dasharray", "stroke-opacity", "opacity"];

/** Drawing programs do not read color(srgb …), which is what color-mix() computes to. */
function plain(colour) {
  const [, r, g, b, alpha = 1] =
    /^color\(srgb (\S+) (\S+) ([^ )]+)(?: \/ (\S+))?\)/.exec(colour) ?? [];
  return r ? `rgba(${[r, g, b].map((x) => Math.round(255 * x))},${alpha})` : colour;
}

function frozen(original) {
  const copy = original.cloneNode(true);
  const copies = [copy, ...copy.querySelectorAll("*")];
  [original, ...original.querySelectorAll("*")].forEach((node, i) => {
    if (node.matches("defs, defs > path")) return; // its paint comes from each <use> of it
    const style = getComputedStyle(node);
    for (const name of [...FONT, ...PAINT, ...STYLE, "text-anchor", "display"]) {
      copies[i].style?.setProperty(name, plain(style.getPropertyValue(name)));
    }
    // plotly points at its clip paths through the page's own address.
    const clip = node.getAttribute("clip-path");
    if (clip) copies[i].setAttribute("clip-path", clip.replace(/url\(.*#([^'")]+).*/, "url(#$1)"));
  });
  return copy;
}

/** One <text> for each line of a text node, as far as its box shows it. */
function lines(node) {
  const style = getComputedStyle(node.parentElement);
  const limit = node.parentElement.getBoundingClientRect().right + 1;
  const range = new Range();
  const found = [];
  let offset = 0;
  for (const letter of node.data) {
    range.setStart(node, offset);
    range.setEnd(node, (offset += letter.length));
    const box = range.getBoundingClientRect();
    if (!box.width || (style.overflow === "hidden" && box.right > limit)) continue;
    const line = found.at(-1);
    if (Math.abs(line?.box.top - box.top) < 2) {
      Object.assign(line, { text: line.text + letter, right: box.right });
    } else found.push({ box, text: letter, right: box.right });
  }
  const font = Object.fromEntries(FONT.map((name) => [name, style.getPropertyValue(name)]));
  return found.map(({ box, text, right }) => {
    // The page's font does not travel with the file, so any other is fitted to the same width.
    const fit = { textLength: right - box.x, lengthAdjust: "spacingAndGlyphs" };
    const at = { x: box.x, y: box.y + 0.74 * box.height, ...fit };
    const paint = { fill: plain(style.color), style: { "white-space": "pre" } };
    return svg("text", { ...at, ...font, ...paint }, text);
  });
}

/** Fraction bars, rules and the tree's branches are all borders. */
function borders(style, { x, y, width, height }) {
  const sides = {
    top: `M${x},${y}h${width}`,
    bottom: `M${x},${y + height}h${width}`,
    left: `M${x},${y}v${height}`,
    right: `M${x + width},${y}v${height}`,
  };
  return Object.entries(sides).flatMap(([side, d]) => {
    const thickness = parseFloat(style.getPropertyValue(`border-${side}-width`));
    const stroke = plain(style.getPropertyValue(`border-${side}-color`));
    return thickness ? [svg("path", { d, stroke, "stroke-width": thickness })] : [];
  });
}

/** The borders of ::before and ::after, which the style sheets place within their element. */
function ornaments(node, { x, y }) {
  return ["::before", "::after"].flatMap((part) => {
    const style = getComputedStyle(node, part);
    if (style.content === "none" || style.position !== "absolute") return [];
    const [left, top, width, height] = ["left", "top", "width", "height"].map((name) =>
      parseFloat(style[name]),
    );
    return borders(style, { x: x + left, y: y + top, width, height });
  });
}

function flatten(node) {
  if (node.nodeType === Node.TEXT_NODE) return lines(node);
  if (node.matches?.(".nb-words:not([hidden])")) return [...node.children].flatMap(flatten); // no box
  if (!node.getClientRects?.().length || node.matches(LEFT_OUT)) return [];
  const { x, y, width, height } = node.getBoundingClientRect();
  const box = { x, y, width, height };
  if (node instanceof SVGSVGElement) {
    const copy = frozen(node);
    Object.entries(box).forEach(([name, size]) => copy.setAttribute(name, size));
    return [copy];
  }
  if (node instanceof HTMLCanvasElement) {
    return [svg("image", { ...box, href: node.toDataURL(), preserveAspectRatio: "none" })];
  }
  const style = getComputedStyle(node);
  const { backgroundColor, outlineStyle, outlineColor, outlineWidth } = style;
  const stroke =
    outlineStyle === "none" ? {} : { stroke: plain(outlineColor), "stroke-width": outlineWidth };
  const painted = backgroundColor !== "rgba(0, 0, 0, 0)" || stroke.stroke;
  const own = painted ? [svg("rect", { ...box, ...stroke, fill: plain(backgroundColor) })] : [];
  const edges = [...borders(style, box), ...ornaments(node, box)];
  if (node.matches("input, select, textarea")) {
    const place = { x: x + 5, y: y + 1.1 * parseFloat(style.fontSize) };
    const look = Object.fromEntries(FONT.map((name) => [name, style.getPropertyValue(name)]));
    return [
      ...own,
      ...edges,
      svg("text", { ...place, ...look, fill: plain(style.color) }, node.value),
    ];
  }
  return [...own, ...edges, ...[...node.childNodes].flatMap(flatten)];
}

/** On the page, a panel's neighbours may name its classes. A file has no such help. */
function legendFor(part, { x, y, width, height }) {
  const stage = part.closest(".nb-stage");
  const lacksOne = part !== stage && !part.querySelector(".nb-legend, th .nb-named");
  const beside = part.querySelector(".nb-verdict") ? ".nb-posterior" : ".nb-is-legend";
  const names = [...stage.querySelectorAll(`${beside} .nb-named`)];
  if (!(lacksOne && names.length && part.querySelector(".nb-verdict, .nb-plot"))) return null;
  const style = { position: "fixed", left: `${x}px`, top: `${y + height + MARGIN}px` };
  const copies = names.map((name) => name.cloneNode(true));
  const legend = el(
    "div",
    { class: "nb-legend", style: { ...style, width: `${width}px` } },
    copies,
  );
  return stage.appendChild(legend);
}

function titleFor(part, text, { x, y, width }) {
  const place = { position: "fixed", left: `${x}px`, top: `${y - MARGIN}px`, translate: "0 -100%" };
  const style = { ...place, width: `${Math.max(width, 260)}px`, "font-weight": 700 };
  return part.closest(".nb-stage").appendChild(el("div", { style }, text));
}

/** The box that holds some pieces of `flatten`. Borders lie along the others, and are left out. */
function extent(pieces) {
  const boxes = pieces
    .filter((piece) => piece.tagName !== "path")
    .map((piece) => {
      const number = (name) => parseFloat(piece.getAttribute(name)) || 0;
      const [x, y, size] = [number("x"), number("y"), number("font-size")];
      if (piece.tagName === "text") return [x, y - size, x + number("textLength"), y + size / 3];
      return [x, y, x + number("width"), y + number("height")];
    });
  const [x, y] = [0, 1].map((side) => Math.min(...boxes.map((box) => box[side])));
  const [right, bottom] = [2, 3].map((side) => Math.max(...boxes.map((box) => box[side])));
  return { x, y, width: right - x, height: bottom - y };
}

/** The whole picture keeps its frame. A part with a `title` is cropped to what it shows. */
export function drawing(part, title) {
  const pieces = flatten(part);
  const inner = title ? extent(pieces) : part.getBoundingClientRect();
  const added = [title && titleFor(part, title, inner), legendFor(part, inner)].filter(Boolean);
  const more = added.flatMap(flatten);
  for (const node of added) node.remove();
  const frame = svg("rect", { x: inner.x, y: inner.y, width: inner.width, height: inner.height });
  const outer = extent([frame, ...more]);
  const [x, y] = [outer.x - MARGIN, outer.y - MARGIN];
  const [width, height] = [outer.width + 2 * MARGIN, outer.height + 2 * MARGIN];
  const fill = getComputedStyle(part).getPropertyValue("--nb-paper");
  const page = svg("rect", { x, y, width, height, fill });
  const viewBox = `${x} ${y} ${width} ${height}`;
  return svg("svg", { width, height, viewBox }, page, pieces, more);
}
