// How far the student has come in the course. Only this browser knows: it keeps the names of the
// steps that were opened, the latest last.

import { el } from "../stage/static/dom.js";

const KEY = "nbviz.course";

let unstored = null; // in place of a storage that is blocked or full

function opened() {
  try {
    return unstored ?? [...JSON.parse(localStorage.getItem(KEY))];
  } catch {
    return []; // nothing yet, or a browser that stores nothing
  }
}

export function remember(step) {
  const steps = [...opened().filter((name) => name !== step), step];
  try {
    localStorage.setItem(KEY, JSON.stringify(steps));
    unstored = null;
  } catch {
    unstored = steps;
  }
}

/** If the student came here from one of the `questions` that this step helps with. */
export const backToQuestion = (node) => ({
  update({ here, questions }) {
    const href = questions[opened().findLast((name) => name !== here)];
    node.replaceChildren(href ? el("a", { href }, el("b", {}, "Back to the question")) : "");
  },
});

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
