// @ts-nocheck
// What the scene looks like at one set of slider positions.
//
// The browser is not a second engine: it looks up what Python worked out, scales it, adds the
// logs and normalises. JSON has no infinity, so a log of zero arrives as null.

export const TIE = 1e-12;

/**
 * Where a table cannot cover every position, as for a painted digit, a lesson registers a function
 * of the state. `{ live: name }` refers to its results, and `counts` among them make the prior.
 */
export const LIVE = {};

export const logOf = (cell) => cell ?? -Infinity;

export const sum = (numbers) => numbers.reduce((total, x) => total + x, 0);

/**
 * The total that Bayes' rule divides by, as a multiple of the largest joint, `logs[best]`.
 * A class that is `negligible` or more behind, in logs, is left out.
 */
export function normaliser(logs, best, negligible = Infinity) {
  let total = 1;
  for (let k = 0; k < logs.length; k++) {
    const behind = logs[best] - logs[k];
    if (k !== best && behind < negligible) total += Math.exp(-behind);
  }
  return total;
}

export function logSum(logs) {
  const top = Math.max(...logs);
  return top + Math.log(normaliser(logs, logs.indexOf(top)));
}

/** 0% and 100% are shown only when they are exact, not when a float has rounded to them. */
export const uncertain = (p) => Math.min(Math.max(p, 1e-300), 1 - 1e-15);

/** Bayes' rule. `posterior` is null where every class is ruled out. */
export function explain(prior, terms) {
  const logJoint = prior.map((p, k) => Math.log(p) + sum(terms.map((term) => term.total[k])));
  const logEvidence = logSum(logJoint);
  if (logEvidence === -Infinity) return { logJoint, logEvidence, posterior: null, winners: [] };

  // Each term is taken against its best class, so that a huge one cannot round the others away.
  const best = terms.map((term) => Math.max(...term.total));
  const relative = prior.map(
    (p, k) => Math.log(p) + sum(terms.map(({ total }, i) => total[k] - best[i])),
  );
  const top = Math.max(...relative);
  const total = normaliser(relative, relative.indexOf(top));
  const posterior = relative.map((log) => Math.exp(log - top) / total);
  const contested = logJoint.filter(Number.isFinite).length > 1;
  const shown = posterior.map((p, k) =>
    contested && Number.isFinite(logJoint[k]) ? uncertain(p) : p,
  );
  const winners = [...prior.keys()].filter((k) => top - relative[k] <= TIE);
  return { logJoint, logEvidence, posterior, shown, winners };
}

/** See `LeastLoss` in panels.py. Expected losses within a float's noise of each other tie. */
function leastLoss({ losses, actions }, posterior) {
  const weighed = losses.map((row) => row.map((loss, k) => loss * posterior[k]));
  const noise = weighed.map((row) => TIE * sum(row.map(Math.abs)));
  const expected = weighed.map(sum).map((x, i) => (Math.abs(x) <= noise[i] ? 0 : x));
  const least = Math.min(...expected);
  if (!actions.length) return least;
  return actions.filter((_, i) => expected[i] - least <= noise[i]).join(" or ");
}

export class State {
  /** `positions` are where the controls stand. One that answers on release is ahead of its value. */
  constructor(scene, { values, positions, texts, complaints, chosen, starts }) {
    Object.assign(this, { scene, values, positions, texts, complaints, chosen, starts });
    this.classes = scene.classes;
    // Until the student has guessed there is no answer, and nothing may point to one.
    this.answered = scene.side.some(({ type }) => type === "answer");
    this.live = scene.live && LIVE[scene.live.type](scene.live, this);
    if (!scene.prior) return;
    const counts = this.live?.counts;
    this.counts = counts ?? this.control(scene.prior).counts;
    this.prior = counts?.map((n) => n / (sum(counts) || 1)) ?? values[scene.prior];
    this.terms = this.termsOf(scene.factors);
    Object.assign(this, explain(this.prior, this.terms));
  }

  control(key) {
    return this.scene.controls[key];
  }

  /** A control's value; null when it is not observed. */
  value(key) {
    const { type, of, at, nodes } = this.control(key);
    if (type !== "above") return this.values[key];
    return this.look(of) === null ? null : nodes[Number(this.look(of) > this.look(at))];
  }

  /** Where a control stands among its nodes; -1 when it is not observed. */
  position(key) {
    return this.control(key).nodes.indexOf(this.value(key));
  }

  /** Resolve a reference to a table or a control. Anything else stands for itself. */
  look(reference) {
    if (reference?.control) return this.value(reference.control);
    if (reference?.live) return this.live[reference.live];
    if (reference?.losses) return this.posterior && leastLoss(reference, this.posterior);
    if (reference?.state) return this[reference.state];
    if (reference?.table === undefined) return reference;
    const { by, rows } = this.scene.tables[reference.table];
    return by.reduce((part, key) => part?.[this.position(key)], rows) ?? null;
  }

  /** Every row of a table that has one slider, for the slider's evenly spaced nodes. */
  along(reference) {
    const { by, rows } = this.scene.tables[reference.table];
    const { nodes, stops } = this.control(by[0]);
    return { nodes: nodes.slice(0, stops), rows: rows.slice(0, stops) };
  }

  /** The factors that have something observed, each with its log-likelihoods. */
  termsOf(factors) {
    return factors.flatMap((factor) => {
      const ratios = this.look(factor.ratios);
      const log = this.logsOf(factor, ratios);
      const times = this.look(factor.times);
      if (!log || !times) return [];
      const total = log.map((x, k) => x * (Array.isArray(times) ? times[k] : times));
      return [{ factor, ratios, log, times, total }];
    });
  }

  logsOf({ log, chances, complement }, ratios) {
    if (ratios) return ratios.map(([top, bottom]) => Math.log(top / bottom));
    if (!chances) return this.look(log)?.map(logOf);
    return chances.map((chance) => this.look(chance)).map((p) => Math.log(complement ? 1 - p : p));
  }
}
