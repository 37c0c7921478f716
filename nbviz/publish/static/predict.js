// A prediction: the answer stays hidden until the student has guessed, or skipped.

import { button, el, write } from "../../stage/static/dom.js";
import { canonical, percent } from "../../stage/static/format.js";
import { read } from "./marking.js";
import { markup } from "./markup.js";

/**
 * @typedef {{ guess: string | number, mistake: string }} Mark
 * @typedef {{ choices: string[], marks: Mark[], right: string, answer: string }} Prediction
 * @typedef {import("./progress.js").Answer} Answer
 */

/** As `parse_chance` reads it. Gives the reason if it cannot. @type {(typed: string) => number | string} */
function chance(typed) {
  const text = canonical(typed);
  const number = read(text, false)?.number ?? NaN;
  const isBare = !/[%/]/.test(text);
  if (isBare && number > 0 && number < 1)
    return "That could be a probability or a percentage. Write it with %.";
  const p = isBare ? number / 100 : number;
  return p >= 0 && p <= 1 ? p : "Write a percentage from 0 to 100, such as 65 for 65%.";
}

/**
 * A percentage counts as a mark's if it is `near` it. `ondone` gets no answer after a skip.
 * @type {(prediction: Prediction, near: number, ondone: (answer?: Answer) => void) =>
 *   { node: HTMLElement, skip: () => void }}
 */
export function predict({ choices, marks, right, answer }, near, ondone) {
  const complaint = el("span", { class: "nb-complaint", role: "alert" });
  const box = el("input", { "aria-label": "Your guess (%)", placeholder: "Your guess (%)" });

  /** @param {string | number} [guess] */
  function settle(guess) {
    const typed = typeof guess === "number" ? percent(guess).replace(".00%", "%") : guess;
    const isNear = (/** @type {Mark} */ mark) =>
      mark.guess === guess || Math.abs(Number(mark.guess) - Number(guess)) <= near + 1e-9;
    const found = marks.filter(choices.length ? (mark) => mark.guess === guess : isNear);
    const isRight = found.some(({ mistake }) => !mistake);
    const mistake = isRight ? "" : found.map((mark) => mark.mistake).join(", or ");
    const reason = markup(answer);
    const isUnsaid = right && !reason.textContent.startsWith(right);
    const said = [
      typed && ["You guessed ", el("b", {}, typed), ". "],
      isRight ? "That is right. " : isUnsaid && ["The answer is ", el("b", {}, right), ". "],
      mistake && `Your guess is what this mistake gives: ${mistake.toLowerCase()}.`,
    ];
    node.replaceChildren(el("p", {}, said.flat()), reason);
    ondone(typed ? { typed, right, isRight, mistake } : undefined);
  }

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    const p = chance(box.value);
    if (typeof p === "string") write(complaint, p);
    else settle(p);
  }

  const skip = () => settle();
  const ways = choices.length
    ? choices.map((choice) => button(() => settle(choice), choice))
    : [box, el("button", {}, "Commit")];
  const form = el("form", { class: "nb-form", onsubmit }, ways, button(skip, "Skip"), complaint);
  const node = el("div", { class: "nb-asking", role: "status" }, form);
  return { node, skip };
}
