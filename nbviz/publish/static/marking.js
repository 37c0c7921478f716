// What a typed answer is. These are the rules of practice/marking.py, and a sweep holds the two
// together. Python has worked out the tolerances, and gives the words.

import { canonical } from "../../stage/static/format.js";

/**
 * @typedef {object} Known See questions.py.
 * @property {any} value
 * @property {number} finalRounding
 * @property {number} intermediateRounding
 * @property {string} mistake
 * @property {string} message
 * @property {string} cure
 * @typedef {{ known: Known[], scale: string, unit: string }} Marked
 * @typedef {{ number: number, lastPlace: number }} Typed
 * @typedef {{ outcome: string, reply?: string, mistake?: Known }} Verdict
 */

const TO = /(\d)\s*(?::|to)\s*(?=[\d.])/i;
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d{1,3})?$/;
const GROUPED = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;

/** Python compares exact fractions. These allow for a float's noise at the boundary. */
const atMost = (/** @type {number} */ a, /** @type {number} */ b) => a <= b * (1 + 1e-7);
const below = (/** @type {number} */ a, /** @type {number} */ b) => a < b * (1 - 1e-7);

/** A number, and how finely it was written. @type {(text: string, grouped: boolean) => Typed | null} */
export function read(text, grouped) {
  const parts = text
    .replace(/%$/, "")
    .split("/")
    .map((part) => part.trim());
  const plain = parts.map((part) => part.replaceAll(",", grouped && GROUPED.test(part) ? "" : "."));
  const [top, bottom = 1] = plain.map(Number);
  const number = top / bottom / (text.endsWith("%") ? 100 : 1);
  if (parts.length > 2 || !plain.every((part) => DECIMAL.test(part))) return null;
  if (!Number.isFinite(number)) return null;
  const tens = /^\d+ ?\/ ?1(,?00+)$/.exec(text); // 65/100 is a rounded 0.65
  if (tens) return { number, lastPlace: 10 ** -tens[1].replace(",", "").length };
  if (parts.length > 1) return { number, lastPlace: 0 };
  const digits = text.split("e")[0].replace(/\D/g, "");
  if (!number) return { number, lastPlace: 10 ** (1 - digits.length) };
  const isWhole =
    !text.includes(".") && (grouped || !text.includes(",")) && Number.isInteger(number);
  const figures = digits.replace(isWhole ? /^0+|0+$/g : /^0+/, ""); // 4,200 may be 4,201.75
  const firstPlace = Number(number.toExponential(12).split("e")[1]);
  return { number, lastPlace: 10 ** (firstPlace - figures.length + 1) };
}

/** @type {(typed: Typed, known: Known) => number} */
const gap = ({ number }, { value }) => Math.abs(number - value);

/** @type {(typed: Typed, known: Known) => boolean} */
const matches = (typed, known) =>
  (atMost(2 * gap(typed, known), typed.lastPlace) &&
    atMost(gap(typed, known), known.finalRounding)) ||
  atMost(gap(typed, known), known.intermediateRounding);

/** However coarsely. A bare 0 is meant as exactly 0. @type {(typed: Typed, known: Known) => boolean} */
const isRounded = (typed, known) =>
  atMost(2 * gap(typed, known), typed.lastPlace) && !(typed.number === 0 && typed.lastPlace === 1);

/** A `reply` is a key of Python's `REPLIES`. @type {(question: Marked, answer: string) => Verdict} */
export function mark({ known, scale, unit }, answer) {
  const [key, ...mistakes] = known;
  const unreadable = (/** @type {string} */ reply) => ({ outcome: "unreadable", reply });
  if (!answer.trim()) return unreadable("empty");
  if (typeof key.value === "string") {
    const mistake = mistakes.find(({ value }) => value === answer);
    return mistake ? { outcome: "mistake", mistake } : { outcome: "right" };
  }
  if (TO.test(answer) && scale === "probability") return unreadable("odds");
  const tidy = (/** @type {string} */ text) => canonical(text).toLowerCase();
  let text = tidy(scale === "odds" ? answer.replace(TO, "$1/") : answer);
  if (unit && text.endsWith(tidy(unit))) text = text.slice(0, -tidy(unit).length).trim();
  const readings = [read(text, true), read(text, false)].filter((typed) => typed !== null);
  if (!readings.length) return unreadable("number");

  if (readings.some((typed) => matches(typed, key))) return { outcome: "right" };
  const mistake = mistakes.find((each) => readings.some((typed) => matches(typed, each)));
  const canBeRough = scale !== "count";
  if (mistake) {
    const isDoubtful = canBeRough && readings.some((typed) => isRounded(typed, key));
    return isDoubtful ? unreadable("rough") : { outcome: "mistake", mistake };
  }
  const [typed] = readings;
  if (scale === "probability" && !(typed.number >= 0 && typed.number <= 1))
    return unreadable("range");
  if (!canBeRough && !Number.isInteger(typed.number)) return unreadable("count");
  if (canBeRough && known.some((each) => below(gap(typed, each), typed.lastPlace))) {
    return unreadable("rough");
  }
  const reach = Math.max(key.finalRounding, key.intermediateRounding);
  return { outcome: "wrong", reply: atMost(gap(typed, key), 3 * reach) ? "close" : "wrong" };
}
