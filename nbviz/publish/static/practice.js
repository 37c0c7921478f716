// A step's practice questions, one at a time from its pool.

import { button, el, write } from "../../stage/static/dom.js";
import { mark } from "./marking.js";
import { markup } from "./markup.js";

/**
 * @typedef {import("./marking.js").Marked & { prompt: string, hints: string[], working: string,
 *   answer: string, choices: [string, string][], cure: string }} Exercise
 * @typedef {object} Setting
 * @property {Record<string, string>} replies
 * @property {(answer: import("./progress.js").Answer) => void} onanswer
 * @property {(name: string) => Element | null} linkTo A step to look at again, if the site has it.
 */

/** @type {(pool: Exercise[], setting: Setting) => HTMLElement} */
export function practice(pool, { replies, onanswer, linkTo }) {
  const node = el("div", { class: "nb-exercise" });

  /** @param {number} place */
  function pose(place) {
    const question = pool[place];
    const { choices, unit, hints } = question;
    const [said, helped] = [el("div", { role: "status" }), el("div")];
    let taken = 0; // hints

    function finish() {
      const answer = el("p", {}, `The answer is ${question.answer}.`);
      helped.replaceChildren(el("h2", {}, "The working"), markup(question.working), answer);
      check.disabled = help.disabled = true;
    }

    function giveHelp() {
      if (taken === hints.length) return finish();
      const title = el("h2", {}, `Hint ${++taken} of ${hints.length}`);
      helped.replaceChildren(title, markup(hints.slice(0, taken).join("")));
      write(help, taken < hints.length ? "Hint" : "Show the working");
    }

    /** @param {SubmitEvent} event */
    function onsubmit(event) {
      event.preventDefault();
      const typed = String(new FormData(form).get("answer") ?? "");
      const { outcome, reply = "", mistake } = mark(question, typed);
      const isRight = outcome === "right";
      const words = mistake
        ? ["Not quite. ", el("b", {}, `${mistake.mistake}.`), ` ${mistake.message}`]
        : [isRight ? `Right: the answer is ${question.answer}.` : replies[reply]];
      said.replaceChildren(el("p", {}, words));
      if (outcome === "unreadable") return;
      onanswer({
        part: place + 1,
        typed,
        right: question.answer,
        isRight,
        mistake: mistake?.mistake,
      });
      if (isRight) finish();
      else said.append(linkTo(mistake?.cure ?? question.cure) ?? "");
    }

    const radios = choices.map(([value, text]) =>
      el("label", {}, el("input", { type: "radio", name: "answer", value }), ` ${value}. ${text}`),
    );
    const box = el("input", { name: "answer", autocomplete: "off", maxlength: 200 });
    const typing = el("label", {}, unit ? `Your answer (${unit}) ` : "Your answer ", box);
    const [check, help] = [el("button", {}, "Check"), button(giveHelp, "Hint")];
    const another =
      pool.length > 1 && button(() => pose((place + 1) % pool.length), "Another question");
    const parts = [choices.length ? radios : typing, check, help, another].flat();
    const form = el("form", { class: "nb-form", onsubmit }, parts);
    node.replaceChildren(el("div", {}, markup(question.prompt), form, said), helped);
  }

  pose(0);
  return node;
}
