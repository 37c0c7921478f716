// What the loader calls in a published site, a saved page or a notebook: the way from step to step.

import { listenToClicker } from "../../stage/static/clicker.js";
import { button, el, set, write } from "../../stage/static/dom.js";
import { glossary } from "../../stage/static/glossary.js";
import { fetched, LOADING, RETRYING } from "../../stage/static/loader.js";
import { loadPlotly } from "../../stage/static/panels/plotly.js";
import "../../stage/static/printing.js";
import { matchHost } from "./offline.js";
import { ANSWERED, OPENED, Progress, RIGHT } from "./progress.js";
import { showStep } from "./step.js";

export { handout } from "./handout.js";

/**
 * @typedef {{ name: string, id: string, title: string, scored: boolean, file: string }} Entry
 * @typedef {{ title: string, counts: boolean, steps: Entry[] }} Chapter
 * @typedef {object} Settings See `_html` in site.py.
 * @property {string} title
 * @property {Chapter[]} chapters
 * @property {boolean} alone Whether it is one step in one file, with no way on and no progress.
 * @property {string} credits
 * @property {string} plotly
 * @property {string} typesetter The address of KaTeX.
 * @property {Record<string, string>} glossary
 * @property {Record<string, string>} replies
 * @property {number} near
 */

const CONTENTS = "contents";
const FETCHED_AHEAD = 2; // steps
const STATES = { [OPENED]: "opened", [ANSWERED]: "answered", [RIGHT]: "✓" };

/** @type {(name: string, ...content: unknown[]) => HTMLElement} */
const link = (name, ...content) => el("a", { href: `#${name}` }, ...content);

/** plotly's first plot is slow, so it is one that nobody waits for. @param {any} Plotly */
async function warmUp(Plotly) {
  const traces = ["lines", "markers"].map((mode) => ({ x: [0, 1], y: [0, 1], mode }));
  Plotly.purge(await Plotly.react(el("div"), traces, {}, { staticPlot: true }));
}

/** @param {string} text */
const smallPrint = (text) => el("p", { class: "nb-small-print" }, text);

/** @type {(settings: Settings, progress: Progress) => HTMLElement[]} */
function contents({ chapters, credits }, progress) {
  const item = (/** @type {Entry} */ { name, id, title }) =>
    el("li", {}, link(name, title), " ", el("small", {}, STATES[progress.state(id)]));
  const section = (/** @type {Chapter} */ { title, steps }) =>
    el("section", {}, el("h2", {}, title), el("ol", {}, steps.map(item)));
  const { right, outOf, isFinished } = progress.summary;
  const last = chapters.flatMap(({ steps }) => steps).find(({ id }) => id === progress.last)?.name;
  const said = [
    isFinished && "You have finished. ",
    outOf > 0 && `You have ${right} of the ${outOf} questions and tasks right. `,
  ];
  const handout = el("a", { href: "handout.html", target: "_blank" }, "Handout to print");
  return [
    el("p", { class: "nb-onward" }, said, last && link(last, "Continue"), " ", handout),
    el("nav", { class: "nb-contents", "aria-label": "Contents" }, chapters.map(section)),
    smallPrint(credits),
  ];
}

/** @param {{ data: Settings, parentElement: HTMLElement }} component */
export function site({ data: settings, parentElement }) {
  const { chapters, alone } = settings;
  const steps = chapters.flatMap((chapter) => chapter.steps.map((step) => ({ ...step, chapter })));
  const counted = steps.filter(({ chapter }) => chapter.counts);
  const progress = alone ? null : new Progress(settings.title, counted);
  const [heading, body] = [el("h1", { tabindex: -1 }), el("div", { class: "nb-page" })];
  const [status, words] = [el("p", { class: "nb-small-print", role: "status" }), glossary()];
  const presenting = () => document.documentElement.matches(".nb-presenting");
  const present = set(button(togglePresenting, "Presenter mode"), { "aria-pressed": "false" });
  const tools = alone
    ? []
    : [button(() => (location.hash = CONTENTS), "Contents"), ...words.nodes, present];
  const top = el("header", { class: "nb-tool nb-top" }, heading, button(open, "Reset"), tools);
  parentElement.replaceChildren(top, body, status);
  words.update(settings.glossary);

  /** @type {Map<string, Promise<string>>} */
  const files = new Map();
  /** @type {ReturnType<typeof showStep> | null} */
  let shown = null;
  /** @type {Promise<void> | undefined} */
  let warmed;
  let [at, visits] = [-1, 0];

  /** @type {(step: Entry, onFailure?: () => void) => Promise<string>} */
  function load({ file }, onFailure = () => {}) {
    if (!files.has(file)) files.set(file, fetched(file, onFailure));
    return /** @type {Promise<string>} */ (files.get(file));
  }

  function togglePresenting() {
    const on = document.documentElement.classList.toggle("nb-presenting");
    set(present, { "aria-pressed": String(on) });
    shown?.redraw();
  }

  /** @param {string} name */
  function linkTo(name) {
    const step = steps.find((step) => step.name === name);
    return step
      ? el("p", { class: "nb-onward" }, link(name, `Look again at “${step.title}”`))
      : null;
  }

  function strip() {
    const { name, chapter } = steps[at];
    const place = chapter.steps.findIndex((step) => step.name === name) + 1;
    const where = el(
      "span",
      {},
      el("b", {}, chapter.title),
      `, ${place} of ${chapter.steps.length}`,
    );
    const [back, next] = [steps[at - 1]?.name, steps[at + 1]?.name ?? CONTENTS];
    return el(
      "nav",
      { class: "nb-strip", "aria-label": "Steps" },
      where,
      back && link(back, "Back"),
      link(next, "Next"),
    );
  }

  async function open() {
    const visit = ++visits;
    const wanted = alone ? "" : location.hash.slice(1);
    const resumed = Math.max(
      steps.findIndex(({ id }) => id === progress?.last),
      0,
    );
    at = wanted ? steps.findIndex(({ name }) => name === wanted) : resumed;
    shown?.close();
    shown = null;
    const step = steps[at];
    write(heading, step?.title ?? settings.title);
    document.title = heading.textContent;
    if (visit > 1 && !alone) heading.focus();
    write(status, progress?.says ?? "");
    if (!step) {
      const lost = wanted !== CONTENTS && el("p", {}, "This site has no such step. It has these.");
      return body.replaceChildren(
        lost || "",
        ...contents(settings, /** @type {Progress} */ (progress)),
      );
    }
    const waiting = el("p", { role: "status" }, LOADING);
    body.replaceChildren(alone ? "" : strip(), waiting);
    const page = JSON.parse(await load(step, () => write(waiting, RETRYING)));
    if (visit !== visits) return;
    waiting.remove();

    /** @type {import("./step.js").Surroundings["note"]} */
    function note(state, answer) {
      progress?.note(step.id, state, answer);
      write(status, progress?.says ?? "");
    }
    shown = showStep(body, page, {
      settings,
      state: progress?.state(step.id) ?? "",
      note,
      linkTo,
    });
    note(OPENED);
    const next = steps[at + 1];
    body.append(
      next ? el("p", { class: "nb-onward" }, link(next.name, `Next: ${next.title}`)) : "",
    );
    if (alone) body.append(smallPrint(settings.credits));
    // While the student reads. plotly.js is large, so it comes last.
    await Promise.all(steps.slice(at + 1, at + 1 + FETCHED_AHEAD).map((later) => load(later)));
    if (settings.plotly) warmed ??= loadPlotly(settings.plotly, () => {}).then(warmUp);
  }

  /** A clicker's next key reveals a hidden answer before it moves on. @param {number} by */
  function turn(by) {
    if (by > 0 && shown?.reveal()) return;
    if (steps[at + by]) location.hash = steps[at + by].name;
  }

  listenToClicker(presenting, turn);
  addEventListener("hashchange", open);
  matchHost(() => shown?.redraw());
  open();
}
