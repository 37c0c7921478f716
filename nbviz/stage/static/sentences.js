// The words under the picture. Python writes each sentence once, with slots (`text/slots.py`), and
// this fills them for every frame. So there is no wording here, but for how a list ends.

import { el } from "./dom.js";
import * as format from "./format.js";
import { explain, logSum, sum } from "./state.js";

/** @typedef {string | { type: string, [setting: string]: any }} Recipe */
/** @typedef {any} State From `state.js`, which has no types. */

const MOST_LISTED = 4;
const PUNCTUATION = /[!-/:-@[-`{-~]/g;

/** A test holds unless its text is empty. @param {unknown} holds */
const test = (holds) => (holds ? "yes" : "");

/** @param {string} text */
const escaped = (text) => text.replace(/\s+/g, " ").trim().replace(PUNCTUATION, "\\$&");

/** @param {string[]} parts */
export function listed(parts, last = "and") {
  const more = parts.length - MOST_LISTED;
  const shown = more > 1 ? [...parts.slice(0, MOST_LISTED), `${more} more`] : parts;
  return [shown.slice(0, -1).join(", "), shown.at(-1)].filter(Boolean).join(` ${last} `);
}

/** @type {(x: number, style: string, places?: number) => string} */
const formatted = (x, style, places) => Reflect.get(format, style)(x, places);

/**
 * The stage's own posterior, or that of other `factors`, of its first `steps`, or of another `prior`.
 * @type {(slot: any, state: State) => { shown?: number[], winners: number[] }}
 */
function explained({ factors, steps, prior }, state) {
  if (!factors && !prior && steps === undefined) return state;
  const terms = state.termsOf(factors ?? state.scene.factors.slice(0, steps));
  return explain(prior ?? state.prior, terms);
}

/** @type {Record<string, (slot: any, state: State) => string>} */
const SLOTS = {
  phrase: ({ parts }, state) => fillAll(parts, state).join(""),
  either: ({ parts }, state) => fill(parts[fill(parts[0], state) ? 1 : 2], state),
  same: ({ parts }, state) => test(fill(parts[0], state) === fill(parts[1], state)),
  listed: ({ parts, last }, state) =>
    listed([...new Set(fillAll(parts, state))].filter(Boolean), last),
  escaped: ({ parts }, state) => escaped(fill(parts[0], state)),

  shown({ of, style, places, index, complement }, state) {
    const found = index === undefined ? state.look(of) : state.look(of)?.[index];
    if (typeof found !== "number") return found ?? "";
    return formatted(complement ? 1 - found : found, style, places);
  },
  /** @param {{ terms: [number, object][] }} slot */
  weightedSum({ terms }, state) {
    if (terms.some(([, slider]) => state.look(slider) === null)) return "";
    const total = sum(terms.map(([weight, slider]) => weight * state.look(slider)));
    return format.value(Number(total.toPrecision(12)));
  },
  close({ of }, state) {
    /** @type {(number[] | null)[]} */
    const [a, b] = [state.look(of[0]), state.look(of[1])];
    return test(b && a?.every((x, k) => Math.abs(x - b[k]) < 1e-12));
  },
  outside({ of, least, most }, state) {
    const x = state.look(of);
    return test(x !== null && (x < least || x > most));
  },
  used: ({ factor }, state) => test(state.termsOf([factor]).length),
  chosen: ({ key }, state) => test(state.chosen.includes(key)),

  winners: (slot, state) =>
    listed(explained(slot, state).winners.map((k) => `**${escaped(state.classes[k].label)}**`)),
  tie: (slot, state) => test(explained(slot, state).winners.length > 1),
  chance(slot, state) {
    const { shown, winners } = explained(slot, state);
    return shown ? formatted(shown[slot.index ?? winners[0]], slot.style) : "";
  },
  odds({ index }, state) {
    /** @type {number[]} */
    const logJoint = state.logJoint;
    const others = logJoint.filter((_, k) => k !== index);
    const against = others.some(Number.isFinite) ? logSum(others) : -Infinity;
    return state.posterior ? format.wholeOdds(logJoint[index] - against) : "";
  },
};

/** Gives Markdown. @type {(recipe: Recipe, state: State) => string} */
export const fill = (recipe, state) =>
  typeof recipe === "string" ? recipe : SLOTS[recipe.type](recipe, state);

/** @type {(recipes: Recipe[], state: State) => string[]} */
const fillAll = (recipes, state) => recipes.map((recipe) => fill(recipe, state));

/** Markdown that has only bold and backslashes, as text and <strong>. @param {string} markdown */
function pieces(markdown) {
  const runs = [""];
  for (const [whole, literal] of markdown.matchAll(/\\([^])|\*\*|\u2060|[^]/g)) {
    if (whole === "**") runs.push("");
    else if (whole !== "\u2060") runs[runs.length - 1] += literal ?? whole;
  }
  return runs.map((text, i) => (i % 2 ? el("strong", {}, text) : text));
}

/** Those that say something, and each only once. @param {[string, string][]} words */
export const paragraphs = (words) =>
  [...new Map(words.map(([style, text]) => [text, style]))]
    .filter(([text]) => text)
    .map(([text, style]) => el("p", { class: `nb-${style}` }, pieces(text)));
