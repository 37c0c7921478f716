// The picture as a file: plotly's drawing, the canvas and the overlays, flattened into plain SVG.

import { el, pause, svg } from "../stage/static/dom.js";
import { isIdle } from "./host/page.js";

const MARGIN = 12;
const PNG_SCALE = 3;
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
  if (!node.getClientRects?.().length || node.matches("style, .nb-unseen, .nb-buttons")) return [];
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
  return [...own, ...edges, ...[...node.childNodes].flatMap(flatten)];
}

/** On the page, the answer beside stacked posteriors names their classes. A file has no such help. */
function legendFor(picture, { x, bottom, width }) {
  if (!picture.querySelector(".nb-verdict") || picture.querySelector(".nb-legend, th .nb-named")) {
    return null;
  }
  const stage = picture.parentNode;
  const names = [...stage.querySelectorAll(".nb-posterior .nb-named")];
  const style = {
    position: "fixed",
    left: `${x}px`,
    top: `${bottom + MARGIN}px`,
    width: `${width}px`,
  };
  const copies = names.map((name) => name.cloneNode(true));
  return stage.appendChild(el("div", { class: "nb-legend", style }, copies));
}

function drawing(picture) {
  const inner = picture.getBoundingClientRect();
  const legend = legendFor(picture, inner);
  const { bottom } = legend?.getBoundingClientRect() ?? inner;
  const [x, y] = [inner.x - MARGIN, inner.y - MARGIN];
  const [width, height] = [inner.width + 2 * MARGIN, bottom + MARGIN - y];
  const fill = getComputedStyle(picture).getPropertyValue("--nb-paper");
  const page = svg("rect", { x, y, width, height, fill });
  const root = svg(
    "svg",
    { width, height, viewBox: `${x} ${y} ${width} ${height}` },
    page,
    flatten(picture),
    legend && flatten(legend),
  );
  legend?.remove();
  return new Blob([new XMLSerializer().serializeToString(root)], { type: "image/svg+xml" });
}

async function rasterised(blob) {
  const image = el("img", { src: URL.createObjectURL(blob) });
  await image.decode();
  const canvas = el("canvas", { width: PNG_SCALE * image.width, height: PNG_SCALE * image.height });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

/** The main picture as "png" or "svg", once it has been drawn. */
export async function snapshot(extension) {
  do await pause(50);
  while (document.querySelector(".nb-loading") || !isIdle());
  const drawn = drawing(document.querySelector('[data-testid="picture"]'));
  return extension === "png" ? rasterised(drawn) : drawn;
}
