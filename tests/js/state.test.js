// Bayes' rule as the browser works it out, against hand arithmetic.

import assert from "node:assert/strict";
import { test } from "node:test";

import { explain } from "../../nbviz/stage/static/state.js";
import { assertClose } from "./oracle.js";

const FLOAT = { relative: 1e-12 };
const term = (...likelihoods) => ({ total: likelihoods.map(Math.log) });

test("a positive test for a rare illness", () => {
  const { posterior, logEvidence, winners } = explain([0.01, 0.99], [term(0.9, 0.09)]);
  assertClose(posterior, [10 / 109, 99 / 109], FLOAT);
  assertClose([Math.exp(logEvidence)], [0.0981], FLOAT);
  assert.deepEqual(winners, [1]);
});

test("equal joints are a tie", () => {
  assert.deepEqual(explain([0.1, 0.3, 0.6], [term(0.3, 0.1, 0.01)]).winners, [0, 1]);
});

test("a huge term that the classes share does not round the others away", () => {
  const { posterior } = explain([0.5, 0.5], [{ total: [-1e22, -1e22] }, term(0.1, 0.3)]);
  assertClose(posterior, [0.25, 0.75], FLOAT);
});

test("0 and 1 are shown only when they are exact", () => {
  assert.deepEqual(explain([0.5, 0.5], [term(0, 0.2)]).shown, [0, 1]);
  const [tiny, nearly] = explain([0.5, 0.5], [{ total: [-5000, 0] }]).shown;
  assert.ok(tiny > 0 && nearly < 1);
});

test("there is no posterior when every class is ruled out", () => {
  const { posterior, winners } = explain([1, 0], [term(0, 0.5)]);
  assert.deepEqual([posterior, winners], [null, []]);
});
