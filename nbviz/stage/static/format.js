// @ts-nocheck
// The same rules as text/numbers.py, for numbers that change during a drag.

const MINUS = "−";
const SUPERSCRIPT = { "-": "⁻", ...Object.fromEntries([..."⁰¹²³⁴⁵⁶⁷⁸⁹"].entries()) };

/** |x| in units of 10^power, rounded half up after dropping float noise. */
function units(x, power) {
  // Noise matters only near a half. Elsewhere the slow way through text is not needed.
  const scaled = Math.abs(x) * 10 ** -power;
  if (Math.abs((scaled % 1) - 0.5) > 1e-9 * scaled) return Math.round(scaled);
  const [mantissa, exponent] = Math.abs(x).toExponential(10).split("e");
  return Math.round(Number(`${mantissa}e${exponent - power}`));
}

function decimal(count, places) {
  const digits = String(places > 0 ? count : count * 10 ** -places).padStart(places + 1, "0");
  const point = digits.length - Math.max(places, 0);
  const whole = digits.slice(0, point).replace(/\B(?=(\d{3})+$)/g, ",");
  return places > 0 ? `${whole}.${digits.slice(point)}` : whole;
}

export const raised = (power) => [...String(power)].map((c) => SUPERSCRIPT[c]).join("");

const scientific = (mantissa, power) => `${mantissa} × 10${raised(power)}`;

export function fixed(x, places = 2) {
  if (!(Math.abs(x) < 1e9)) return figure(x);
  const count = units(x, -places);
  return (x < 0 && count ? MINUS : "") + decimal(count, places);
}

export function figure(x, digits = 4) {
  if (Number.isNaN(x)) return "undefined";
  if (x < 0) return MINUS + figure(-x, digits);
  if (x === 0 || x === Infinity) return x ? "∞" : "0";
  let power = Number(x.toExponential(10).split("e")[1]);
  let count = units(x, power - digits + 1);
  if (count === 10 ** digits) [count, power] = [count / 10, power + 1];
  if (power >= -5 && power < 6) return decimal(count, digits - 1 - power);
  return scientific(decimal(count, digits - 1), power);
}

export function fromLog(log, digits = 4) {
  if (Math.abs(log) < 690 || !Number.isFinite(log)) return figure(Math.exp(log), digits);
  if (Math.abs(log) > 1e8) return `exp(${figure(log, digits)})`;
  const power = Math.floor(log / Math.LN10);
  const mantissa = figure(Math.exp(log - power * Math.LN10), digits);
  if (mantissa.startsWith("10")) return scientific(figure(1, digits), power + 1);
  return scientific(mantissa, power);
}

/** The log of the number that `fromLog` writes. */
export function roundedLog(log, digits) {
  if (!(Math.abs(log) <= 1e8)) return log;
  const last = Math.floor(log / Math.LN10) + 1 - digits;
  return Math.log(units(Math.exp(log - last * Math.LN10), 0)) + last * Math.LN10;
}

function bounded(p, whole, places) {
  if (p === 0 || p === 1) return String(p * whole);
  const [text, last] = [fixed(p * whole, places), 10 ** -places];
  if (text === fixed(0, places)) return `<${fixed(last, places)}`;
  if (text === fixed(whole, places)) return `>${fixed(whole - last, places)}`;
  return text;
}

export const probability = (p, places = 4) => bounded(p, 1, places);

export const percent = (p, places = 2) =>
  Number.isNaN(p) ? "undefined" : `${bounded(p, 100, places)}%`;

export function value(x) {
  const size = Math.abs(x);
  const plain = size === 0 || (size >= 1e-4 && size < 1e16);
  const text = plain
    ? String(x).replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","))
    : x.toExponential().replace("e+", "e");
  return text.replaceAll("-", MINUS);
}

/** A count that may be fractional, such as an expected or a smoothed one. */
export const count = (x) =>
  x > 0 && x < 1 ? value(Number(x.toPrecision(4))) : fixed(x, 3).replace(/\.?0+$/, "");

export const signed = (x) => (x > 0 ? "+" : "") + fixed(x, 2);

/** Odds, from their natural log, with the smaller side as 1. */
export function odds(log) {
  const side = fromLog(Math.abs(log)).replace(/(\.\d*[1-9])0+$|\.0+$/, "$1");
  if (!Number.isFinite(log)) return log > 0 ? "1 to 0" : "0 to 1";
  return log >= 0 ? `${side} to 1` : `1 to ${side}`;
}

/** The fraction that a float stands for, if its denominator is from 2 to 10,000. */
function simple(p) {
  for (let bottom = 2; bottom <= 1e4; bottom++) {
    const top = Math.round(p * bottom);
    if (top % bottom && Math.abs(p - top / bottom) < 1e-14) return [top, bottom];
  }
}

export const fraction = (p) => (simple(p) ? `${simple(p).join("/")} (${percent(p)})` : percent(p));

/** Odds, from their natural log, in whole numbers where those are short. */
export function wholeOdds(log) {
  const [top, bottom] = simple(1 / (1 + Math.exp(-log))) ?? [];
  if (bottom) return `${value(top)} to ${value(bottom - top)}`;
  if (!Number.isFinite(log)) return odds(log);
  return log >= 0 ? `${fromLog(log)} to 1` : `1 to ${fromLog(-log)}`;
}

/** A number as it was typed, in the one form that `readNumber` reads. */
export const canonical = (text) =>
  text
    .replace(/[⁺⁻⁰¹²³⁴-⁹]+/g, (power) => `^${power.normalize("NFKC")}`)
    .replace(/[！-～]/g, (wide) => wide.normalize("NFKC"))
    .replace(/[−‐-―]/g, "-")
    .replace(/[÷⁄]/g, "/")
    .replace(/\s+/g, " ")
    .replace(/^[=≈~ ]*(?:([+-]) ?)?/, "$1")
    .replace(/(?<![\d.,])\d{1,3}(?:[ '’]\d{3})+(?!\d)/g, (groups) => groups.replace(/\D/g, ""))
    .replace(
      /(?:(^[+-]?)|(?<=\d) ?[x*×·⋅] ?)10 ?(?:\^|\*\*) ?\(?([+-]?\d+)\)?/gi,
      (_, sign, power) => (sign === undefined ? `e${power}` : `${sign}1e${power}`),
    )
    .trim();

/** 0.65, 0,65, 65% or 13/20, and else NaN. With `grouped`, 3,750 is in the thousands. */
export function readNumber(text, grouped = false) {
  const typed = canonical(text);
  const [, top, bottom, hundredths] = /^([^/%]+)(?:\/([^/%]+))?(%)?$/.exec(typed) ?? [];
  const comma = grouped && /^-?\d{1,3}(,\d{3})+(\.\d*)?$/.test(typed) ? "" : ".";
  const number = (part) => Number(part?.replaceAll(",", comma));
  return Number((number(top) / number(bottom ?? "1") / (hundredths ? 100 : 1)).toPrecision(16));
}
