// The stage fills a sentence's slots as Python does. It has only the scene that the view opened
// with, while Python has worked out each moved view afresh, with the engine.

import assert from "node:assert/strict";
import { test } from "node:test";

import { fill } from "../../nbviz/stage/static/sentences.js";
import { State } from "../../nbviz/stage/static/state.js";
import { oracle, withNoPage } from "./oracle.js";

withNoPage();
await import("../../nbviz/lessons/contours/index.js");

/** Python escapes more than the stage needs to, so they are compared as they read. */
function read(words) {
  const plain = ([style, text]) => `${style}: ${text.replace(/\\(.)|\u2060/g, "$1")}`;
  return [...new Set(words.filter(([, text]) => text).map(plain))];
}

const views = Object.entries(oracle("sentences"));

test("the sweep reaches the core views", () => {
  const names = views.map(([name]) => name);
  for (const link of ["/prior", "/joint_table", "/densities", "/contours", "/confusion_matrix"]) {
    assert.ok(names.includes(link), link);
  }
});

for (const [name, { scene, moves }] of views) {
  test(`the words follow each move: ${name}`, () => {
    for (const { values, chosen, words } of moves) {
      const state = new State(scene, { values, chosen });
      const filled = scene.words.map(([style, recipe]) => [style, fill(recipe, state)]);
      assert.deepEqual(read(filled), read(words));
    }
  });
}
