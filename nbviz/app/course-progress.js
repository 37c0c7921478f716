// How far the student has come in the course. Only this browser knows: it keeps the names of the
// steps that were opened, the latest last.

import { el } from "../stage/static/dom.js";

const KEY = "nbviz.course";

function opened() {
  try {
    return [...JSON.parse(localStorage.getItem(KEY))];
  } catch {
    return []; // nothing yet, or a browser that stores nothing
  }
}

export function remember(step) {
  try {
    localStorage.setItem(KEY, JSON.stringify([...opened().filter((name) => name !== step), step]));
  } catch {
    // The course works without it.
  }
}

/** A link to the step that was last open, if there is one. */
export const resume = (node) => ({
  update({ chapters }) {
    const steps = new Map(chapters.flatMap(({ steps }) => steps).map((step) => [step.name, step]));
    const last = steps.get(opened().findLast((name) => steps.has(name)));
    node.replaceChildren(last ? el("a", { href: last.link }, `Continue: ${last.title}`) : "");
  },
});

/** A link to each chapter, with how much of it has been seen. */
export const contents = (node) => ({
  update({ chapters }) {
    const seen = new Set(opened());
    const chapter = ({ title, steps }, i) => {
      const count = steps.filter(({ name }) => seen.has(name)).length;
      const progress = count ? `${count} of ${steps.length} steps seen` : `${steps.length} steps`;
      const name = el("b", {}, `${i + 1}. ${title}`);
      return el("a", { href: steps[0].link }, name, " ", el("small", {}, progress));
    };
    const attributes = { class: "nb-chapters", "aria-label": "Chapters" };
    node.replaceChildren(el("nav", attributes, chapters.map(chapter)));
  },
});
