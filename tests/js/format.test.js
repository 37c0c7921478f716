import assert from "node:assert/strict";
import { test } from "node:test";

import * as format from "../../nbviz/stage/static/format.js";
import { oracle } from "./oracle.js";

const { written, typed } = oracle("formats");

for (const { name, more, pairs } of written) {
  test(`${name}(${["x", ...more].join(", ")}) is written as Python writes it`, () => {
    const both = pairs.map(([x, python]) => ({ x, python, js: format[name](Number(x), ...more) }));
    assert.deepEqual(
      both.filter(({ python, js }) => js !== python),
      [],
    );
  });
}

test("a number is read however it was typed", () => {
  for (const [text, x] of Object.entries(typed)) {
    assert.equal(format.readNumber(text), Number(x), text);
  }
});

test("a comma is a decimal point, unless the number may be in the thousands", () => {
  assert.equal(format.readNumber("3,750"), 3.75);
  assert.equal(format.readNumber("3,750", true), 3750);
  assert.equal(format.readNumber("3,75", true), 3.75);
});

test("odds have 1 on their smaller side", () => {
  const odds = [4, 1, 10 / 99, 100, Infinity, 0].map((ratio) => format.odds(Math.log(ratio)));
  assert.deepEqual(odds, ["4 to 1", "1 to 1", "1 to 9.9", "100 to 1", "1 to 0", "0 to 1"]);
});

test("a count has decimals only if it is fractional", () => {
  const counts = [0, 100, 1200, 68.5, 2 / 3, 0.00025].map(format.count);
  assert.deepEqual(counts, ["0", "100", "1,200", "68.5", "0.6667", "0.00025"]);
});
