// The expected values, which `oracle.py` works out, and a comparison for floats.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

const PYTHON = process.env.NBVIZ_PYTHON ?? ".venv/bin/python";

export const oracle = (name) =>
  JSON.parse(execFileSync(PYTHON, ["-m", "tests.js.oracle", name], { maxBuffer: 2 ** 28 }));

export function assertClose(found, expected, { relative = 0, absolute = 0 }, where = "") {
  const close = (x, k) => Math.abs(found[k] - x) <= absolute + relative * Math.abs(x);
  const agrees = found?.length === expected.length && expected.every(close);
  if (!agrees) assert.fail(`${where} gave ${found}, and not ${expected}`);
}

/** A lesson's modules also draw, and touch the page as they load. This ignores whatever they do. */
export function withNoPage() {
  const inert = new Proxy(() => {}, { get: () => inert, set: () => true, apply: () => inert });
  Object.assign(globalThis, { addEventListener: inert, location: inert, document: inert });
}
