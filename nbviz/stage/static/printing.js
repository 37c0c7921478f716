// On paper a stage is its drawing. The stage itself would be laid out afresh for the page's width,
// with no time for its plots to follow. printing.css swaps the two.

import { set } from "./dom.js";
import { drawing } from "./drawing.js";

addEventListener("beforeprint", () => {
  for (const stage of document.querySelectorAll(".nb-stage:not(.nb-preview *)")) {
    stage.after(set(drawing(stage), { class: "nb-printed" }));
  }
});

addEventListener("afterprint", () => {
  for (const printed of document.querySelectorAll(".nb-printed")) printed.remove();
});
