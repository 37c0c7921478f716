import assert from "node:assert/strict";
import { test } from "node:test";

import { mark } from "../../nbviz/publish/static/marking.js";
import { oracle } from "./oracle.js";

test("a published site marks every answer as the app does", () => {
  const [differing, outcomes] = [[], new Set()];
  for (const [question, verdicts] of oracle("markings")) {
    for (const [typed, ...python] of verdicts) {
      const { outcome, reply, mistake } = mark(question, typed);
      const js = [outcome, mistake?.mistake ?? reply ?? null];
      if (String(js) !== String(python)) differing.push(`${typed} for ${question.answer}: ${js} / ${python}`);
      outcomes.add(outcome);
    }
  }
  assert.deepEqual(differing, []);
  assert.equal(outcomes.size, 4);
});
