// The two lessons that work out each frame in the browser, from the scenes that Python sends.

import assert from "node:assert/strict";
import { test } from "node:test";

import { State } from "../../nbviz/stage/static/state.js";
import { assertClose, oracle, withNoPage } from "./oracle.js";

withNoPage();
await import("../../nbviz/lessons/digits/index.js");
await import("../../nbviz/lessons/sandbox/index.js");

for (const [name, { scene, values, posteriors }] of Object.entries(oracle("digits"))) {
  test(`at every α the posterior is BernoulliNB's, for ${name}`, () => {
    for (const [alpha, rows] of posteriors) {
      rows.forEach((expected, i) => {
        const { posterior } = new State(scene, { values: { ...values, alpha, row: i + 1 } });
        const where = `α = ${alpha}, row ${i + 1}`;
        if (expected) assertClose(posterior, expected, { relative: 1e-9 }, where);
        else assert.equal(posterior, null, where);
      });
    }
  });
}

for (const [name, { scene, values, posterior, score }] of Object.entries(oracle("drawings"))) {
  test(`the sandbox fits as the engine does: drawing ${name}`, () => {
    const state = new State(scene, { values });
    assertClose(state.posterior, posterior, { absolute: 1e-9 });
    assert.equal(state.live.score, score);
  });
}
