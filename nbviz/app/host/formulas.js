// A formula that is wider than the page wraps, by the rules in styles/formulas.css. If it is too wide even
// then, it scrolls, and so the keyboard must be able to reach it.

import { set } from "../../stage/static/dom.js";

const ROWS = ".base > .mord > .mtable > * > .vlist-t > .vlist-r > .vlist";

const tooWide = (formula) => formula.scrollWidth > formula.clientWidth;

/** Each pass changes all of them before any is measured, so the page is laid out only twice. */
function fit() {
  const formulas = [...document.querySelectorAll(".stMain .katex-display")];
  for (const formula of formulas) set(formula, { "data-wrapped": false });
  for (const formula of formulas.filter(tooWide)) {
    set(formula, { "data-wrapped": true });
    // KaTeX sets aligned lines a column at a time, and they are to be read a row at a time.
    for (const { children } of formula.querySelectorAll(ROWS)) {
      [...children].forEach((cell, row) =>
        set(cell, { "data-cell": true, style: { "--row": row } }),
      );
    }
  }
  const scrolling = formulas.filter(tooWide);
  for (const formula of formulas) {
    set(formula, { tabindex: scrolling.includes(formula) && 0 });
    // Its space changes with the window or a fold, and its own width when the fonts arrive.
    for (const box of [formula, ...formula.querySelectorAll(".base")]) watch(box);
  }
}

let frame = null;

function fitSoon() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(fit);
}

const resizing = new ResizeObserver(fitSoon);
const watched = new WeakSet();

/** Safari reports a box afresh each time that it is observed, which would never end. */
function watch(box) {
  if (!watched.has(box)) resizing.observe(box);
  watched.add(box);
}

const offStage = ({ target }) => !(target.parentElement ?? target).closest?.(".nb-stage");
const changing = new MutationObserver((changes) => changes.some(offStage) && fitSoon());
changing.observe(document.body, { subtree: true, childList: true, characterData: true });
fitSoon();
