// One step of a published site, from the `Page` that pages.py made of it.

import { button, el, pressed } from "../../stage/static/dom.js";
import { markup, typeset } from "./markup.js";
import { offlineStage } from "./offline.js";
import { practice } from "./practice.js";
import { predict } from "./predict.js";
import { ANSWERED, RIGHT } from "./progress.js";

/**
 * @typedef {object} Surroundings
 * @property {import("./site.js").Settings} settings
 * @property {string} state How far the student had got with it.
 * @property {(state: string, answer?: import("./progress.js").Answer) => void} note
 * @property {(name: string) => Element | null} linkTo
 */

const MOST_TABS = 4;

/**
 * Adds it to `parent`. `reveal` shows a hidden answer, and gives whether there was one.
 * @type {(parent: Element, page: any, surroundings: Surroundings) =>
 *   { reveal: () => boolean, redraw: () => void, close: () => void }}
 */
export function showStep(parent, page, { settings, state, note, linkTo }) {
  const [asking, above, place] = [el("div"), el("div"), el("fieldset", { role: "none" })];
  const tabs = el("div", { class: "nb-form" });
  const says = markup(page.says, "nb-step-words");
  says.classList.toggle("nb-words-alone", !page.views.length && !page.exercises.length);
  const question = page.question && el("p", { class: "nb-question" }, page.question);
  const remark = page.remark && el("p", { class: "nb-small-print" }, page.remark);
  parent.append(
    says,
    question,
    asking,
    tabs,
    above,
    place,
    remark,
    markup(page.closing, "nb-asking"),
  );
  typeset(says, settings.typesetter);

  /** @type {ReturnType<typeof offlineStage> | null} */
  let stage = null;
  let isDone = state === RIGHT;

  /** @param {any} view */
  function show(view) {
    const below = markup(view.below, "nb-below");
    /** @param {string[]} moved */
    function onmove(moved) {
      below.hidden = moved.some((key) => view.outdatedBy.includes(key));
      if (isDone || !place.querySelector(".nb-reached")) return;
      isDone = true;
      note(RIGHT, { typed: "Done", right: "Done", isRight: true });
    }
    stage?.close();
    above.replaceChildren(markup(view.above));
    place.replaceChildren();
    place.disabled = isHidden; // the question is about the values that it opens on
    measure();
    stage = offlineStage(place, view, settings.plotly, onmove);
    for (const [title, html] of view.folds) {
      const ontoggle = () => typeset(fold, settings.typesetter);
      const fold = el("details", { ontoggle }, el("summary", {}, title), markup(html));
      place.append(fold);
    }
    stage.node.after(below);
    typeset(below, settings.typesetter);
  }

  /** The picture takes the height that the words leave. */
  const measure = () => place.style.setProperty("--nb-top", `${place.offsetTop}px`);

  function showAnswer() {
    if (!page.views.length) return;
    /** @type {string[]} */
    const labels = page.views.map((/** @type {any} */ view) => view.label);
    if (labels.length > MOST_TABS) {
      const onchange = () => show(page.views[menu.selectedIndex]);
      const menu = el(
        "select",
        { onchange },
        labels.map((label) => el("option", {}, label)),
      );
      tabs.append(el("label", {}, "Message ", menu), remark);
    } else if (labels.length > 1) {
      const choose = (/** @type {number} */ i) => (pressed(buttons, i), show(page.views[i]));
      const buttons = labels.map((label, i) => button(() => choose(i), label));
      pressed(buttons, 0);
      tabs.append(...buttons);
    }
    show(page.views[0]);
  }

  let isHidden = Boolean(page.prediction);
  const wasAnswered = [ANSWERED, RIGHT].includes(state);
  const prediction =
    page.prediction &&
    predict(page.prediction, settings.near, (answer) => {
      isHidden = false;
      if (!wasAnswered) note(answer?.isRight ? RIGHT : ANSWERED, answer); // only the first guess counts
      showAnswer();
    });
  if (prediction) asking.append(prediction.node);
  if (page.prediction?.view) show(page.prediction.view);
  if (!prediction) showAnswer();
  if (page.exercises.length) {
    /** @param {import("./progress.js").Answer} answer */
    const onanswer = (answer) => note(answer.isRight ? RIGHT : ANSWERED, answer);
    place.append(practice(page.exercises, { replies: settings.replies, onanswer, linkTo }));
  }

  return {
    reveal: () => isHidden && (prediction.skip(), true),
    redraw: () => (measure(), stage?.redraw()),
    close: () => stage?.close(),
  };
}
