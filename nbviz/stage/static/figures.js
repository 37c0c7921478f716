// The figures that the Bayes table shows. All in a column have as many, and a calculator gets from
// each column to the next. The joints give way first, so that a factor nearly always has six.
//
// Factors and posteriors are the true ones, rounded. A joint is the product of its factors as they
// are shown. It too is the true one, rounded, if the factors are fractions that can be checked. With a
// density among them, a joint that lies almost half-way may be rounded the other way, as on paper.

import { fixed, fromLog, roundedLog as round } from "./format.js";
import { logSum, sum } from "./state.js";

const SHORT = 4; // for a column in which nothing is lost by it
const USUAL = { factors: 6, joints: 5 };
const MOST = 11;
const LEEWAY = 0.7; // in units of a joint's last figure, of which rounding alone takes 0.5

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
const written = (logs, digits) => {
  const needed = logs.every(isShort) ? SHORT : digits;
  return logs.map((log) => fromLog(log, needed));
};

/** @type {(shown: number, log: number, digits: number) => boolean} */
function isWithinLeeway(shown, log, digits) {
  const unit = (Math.floor(log / Math.LN10) + 1 - digits) * Math.LN10;
  return Math.abs(Math.exp(shown - unit) - Math.exp(log - unit)) < LEEWAY;
}

/**
 * @param {number[][]} factors The logs in each column, by class.
 * @param {{ logJoint: number[], logEvidence: number, shown?: number[], terms: any[] }} state
 */
export function figures(factors, { logJoint, logEvidence, shown = [], terms }) {
  const hasDensity = terms.some(({ factor }) => factor.per !== null);
  const isRound = isShort(logEvidence); // a total such as 1 is not to come out as 0.99999

  /** @param {number} extra Figures beyond the usual. @param {number} digits Of the joints. */
  function table(extra, digits) {
    const carried = USUAL.factors + extra;
    const joints = logJoint.map((_, k) =>
      round(sum(factors.map((logs) => round(logs[k], carried))), digits),
    );
    const total = round(logSum(joints), isRound ? SHORT : digits);
    /** @type {(log: number, k: number) => boolean} */
    const isTrue = (log, k) =>
      alike(joints[k], log, digits) || (hasDensity && isWithinLeeway(joints[k], log, digits));
    /** @type {(p: number, k: number) => boolean} */
    const divides = (p, k) => fixed(Math.exp(joints[k] - total), 4) === fixed(p, 4);
    const addsUp = !isRound || alike(total, logEvidence, SHORT);
    const works = logJoint.every(isTrue) && shown.every(divides) && addsUp;
    return { carried, digits, joints, total, works };
  }

  function shortestThatWorks() {
    for (let extra = 0; extra <= MOST - USUAL.factors; extra++) {
      const longer = Array.from({ length: extra + 1 }, (_, n) => USUAL.factors + n);
      for (const digits of [USUAL.joints, SHORT, ...longer]) {
        const found = table(extra, digits);
        if (found.works) return found;
      }
    }
    return table(0, USUAL.joints);
  }

  const { carried, digits, joints, total } = shortestThatWorks();
  return {
    carried,
    factors: factors.map((logs) => written(logs, carried)),
    joints: written(joints, digits),
    total: fromLog(total, isRound ? SHORT : digits),
  };
}
