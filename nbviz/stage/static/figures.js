// How many significant figures the Bayes table shows. Its factors and joints are the true ones,
// rounded, and every figure in a column has as many. A calculator gets from one column to the next
// only if there are enough, so a few tables need more than the usual.

import { fromLog, fixed, roundedLog as round } from "./format.js";
import { logSum, sum } from "./state.js";

const SHORT = 4; // for a column in which nothing is lost by it
const USUAL = { factors: 6, joints: 5 };
const MOST = 11;

/** @type {(a: number, b: number, digits: number) => boolean} */
export const alike = (a, b, digits) => fromLog(a, digits) === fromLog(b, digits);

/** @type {(least: number, enough: (digits: number) => boolean) => number} */
export function fewest(least, enough) {
  for (let digits = least; digits <= MOST; digits++) if (enough(digits)) return digits;
  return least;
}

/** @param {number} log */
const isShort = (log) => !(Math.abs(round(log, SHORT) - log) > 1e-12);

/** @type {(logs: number[], digits: number) => string[]} */
export const columnOf = (logs, digits) =>
  logs.map((log) => fromLog(log, logs.every(isShort) ? SHORT : digits));

/**
 * @param {number[][]} factors The logs in each column, by class.
 * @param {{ logJoint: number[], logEvidence: number, shown?: number[] }} answer
 */
export function figures(factors, { logJoint, logEvidence, shown = [] }) {
  const exact = isShort(logEvidence); // a total such as 1 is not to come out as 0.99999

  /** Of the joints as they are shown. @param {number} digits */
  const total = (digits) =>
    round(logSum(logJoint.map((log) => round(log, digits))), exact ? SHORT : digits);

  const joints = fewest(USUAL.joints, (digits) => {
    const bottom = total(digits);
    /** @type {(p: number, k: number) => boolean} */
    const divides = (p, k) =>
      fixed(Math.exp(round(logJoint[k], digits) - bottom), 4) === fixed(p, 4);
    return shown.every(divides) && (!exact || alike(bottom, logEvidence, SHORT));
  });
  /** @param {number} digits */
  const multiplies = (digits) =>
    logJoint.every((log, k) => alike(sum(factors.map((of) => round(of[k], digits))), log, joints));
  return {
    factors: fewest(USUAL.factors, multiplies),
    joints,
    total: fromLog(total(joints), exact ? SHORT : joints),
  };
}
