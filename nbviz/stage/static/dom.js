// @ts-nocheck
// Small DOM helpers. Text only ever enters the page as text nodes, never as markup.

const SVG = "http://www.w3.org/2000/svg";

/** Writing an attribute takes time in every frame, even if the value is the same. */
function setIfChanged(node, name, text) {
  if (node.getAttribute(name) !== text) node.setAttribute(name, text);
}

/** Set attributes; `style` is an object, `on…` a listener, and false or null removes. */
export function set(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "style" && value instanceof Object) {
      for (const [property, setting] of Object.entries(value)) {
        node.style.setProperty(property, setting);
      }
    } else if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value === false || value == null) node.removeAttribute(name);
    else setIfChanged(node, name, value === true ? "" : String(value));
  }
  return node;
}

function fill(node, attributes, children) {
  set(node, attributes).append(...children.flat().filter((child) => child || child === 0));
  return node;
}

export const el = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS(SVG, tag), attributes, children);

/** A shape at the end of an SVG. */
export const add = (parent, tag, attributes) => parent.appendChild(svg(tag, attributes));

export const button = (onclick, ...content) =>
  el("button", { type: "button", onclick }, ...content);

export const group = (className, label, ...children) =>
  el("div", { class: className, role: "group", "aria-label": label }, ...children);

export const nodesOf = (parts) => parts.map(({ node }) => node);

/** Of some buttons, mark the one at this position as pressed. */
export const pressed = (buttons, position) =>
  buttons.forEach((node, i) => set(node, { "aria-pressed": String(i === position) }));

/** The text node is kept: a new one would have every :has() rule above it tested again. */
export function write(node, text) {
  if (node.textContent === text) return;
  if (text && node.firstChild) node.firstChild.data = text;
  else node.textContent = text;
}

const LEAST_SHARED = 8;

/** The start that a name has in common with one of `others`, if it is long enough to hide the rest. */
export function sharedStart(name, others) {
  let most = 0;
  for (const other of others) {
    let n = 0;
    while (other !== name && n < name.length && name[n] === other[n]) n++;
    most = Math.max(most, n);
  }
  // It stops short of a word that is only begun, and of half a character.
  const start = name.slice(0, most).replace(/[\p{L}\p{M}\p{N}\p{Cs}]{1,4}$/u, "");
  return start.length < LEAST_SHARED ? "" : start;
}

/**
 * Text that ends in an ellipsis where it does not fit, and is whole in its tooltip. Its `start`
 * is cut first, so that names which begin alike can still be told apart.
 */
export function clipped(text, start = "") {
  const clip = (part, more) => el("span", { class: "nb-clip", ...more }, part);
  if (!start) return clip(text, { title: text });
  const parts = [clip(start), clip(text.slice(start.length))];
  return el("span", { class: "nb-parted", title: text, dir: "auto" }, parts);
}

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export const percentage = (share) => `${(100 * share).toFixed(3)}%`;

/** Python names a colour of the theme by its variable. */
export const painted = (colour) => (colour.startsWith("--") ? `var(${colour})` : colour);

export const tint = (colour, strength) =>
  `color-mix(in srgb, ${colour} ${percentage(strength)}, transparent)`;

const rounded = (x) => Math.round(100 * x) / 100;

/** A place in an SVG path. */
const xy = (x, y) => `${rounded(x)},${rounded(y)}`;

/** Gives a function from a centre to a class's marker shape there, as an SVG path. */
export function stamp({ shape }, radius) {
  const [first, ...rest] = shape.map((corner) => corner.map((u) => rounded(radius * u)));
  const step = ([u, v], i) => {
    const [fromU, fromV] = rest[i - 1] ?? first;
    return `l${xy(u - fromU, v - fromV)}`;
  };
  const sides = rest.map(step).join("");
  return (x, y) => `M${xy(x + first[0], y + first[1])}${sides}z`;
}

export const outline = (style, x, y, radius) => stamp(style, radius)(x, y);

export const polyline = (points) =>
  points.length ? `M${points.map(([x, y]) => xy(x, y)).join("L")}` : "";

export const circle = (x, y, r) =>
  `M${x - r},${y}a${r},${r} 0 1,0 ${2 * r},0a${r},${r} 0 1,0 ${-2 * r},0`;

const markers = new WeakMap();

export function marker(style) {
  if (!markers.has(style.shape)) markers.set(style.shape, outline(style, 12, 12, 10));
  return svg(
    "svg",
    { class: "nb-marker", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: markers.get(style.shape), fill: style.colour }),
  );
}

/** A marker and some words, kept together on one line. */
export const inline = (...children) => el("span", { class: "nb-named" }, ...children);

/** A class's marker and name. */
export const named = (style) => inline(marker(style), clipped(style.label, style.start));

/** Gives a function that returns true when its arguments differ from those of its last call. */
export function watcher() {
  let last = [];
  return (...now) => {
    const changed = now.length !== last.length || now.some((item, i) => item !== last[i]);
    last = now;
    return changed;
  };
}

/** Make these a node's children. One that is there already, and in order, is left alone. */
export function arrange(node, children) {
  for (const old of [...node.children]) if (!children.includes(old)) old.remove();
  children.forEach((child, i) => {
    if (node.children[i] !== child) node.insertBefore(child, node.children[i]);
  });
}

function patch(node, next) {
  if (node.isEqualNode(next)) return;
  if (node.nodeName !== next.nodeName) return node.replaceWith(next);
  if (node instanceof Text) return node.replaceData(0, node.length, next.data);
  for (const name of new Set([...node.getAttributeNames(), ...next.getAttributeNames()])) {
    set(node, { [name]: next.getAttribute(name) });
  }
  redraw(node, [...next.childNodes]);
}

/**
 * Make a node's children look like these. The old ones are kept, with their listeners, and only
 * what differs is written: a new element would have much of the page styled again.
 */
export function redraw(node, children) {
  const old = [...node.childNodes];
  const fresh = [children].flat().filter(Boolean);
  fresh.forEach((child, i) => {
    const next = child instanceof Node ? child : new Text(child);
    if (old[i]) patch(old[i], next);
    else node.append(next);
  });
  for (const spare of old.slice(fresh.length)) spare.remove();
}

/** A part that is described afresh on every frame. `draw` returns its children. */
export const redrawn = (node, draw) => ({ node, update: (state) => redraw(node, draw(state)) });
