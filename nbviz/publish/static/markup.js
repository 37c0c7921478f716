// HTML that Python wrote, with every user's text escaped, and its formulas.

import { el, set } from "../../stage/static/dom.js";
import { fetched, scriptUrl } from "../../stage/static/loader.js";

/** @type {Promise<any> | undefined} */
let katex;

/** @type {(html: string, className?: string) => HTMLElement} */
export function markup(html, className) {
  const { childNodes } = new DOMParser().parseFromString(html, "text/html").body;
  const node = el("div", { class: className, hidden: !html }, [...childNodes]);
  for (const link of node.querySelectorAll("a")) link.target = "_blank"; // a course site has a frame
  return node;
}

/**
 * As MathML, which needs no fonts of ours. KaTeX is loaded for the first formula that shows.
 * @type {(node: Element, path: string) => Promise<void>}
 */
export async function typeset(node, path) {
  const formulas = [...node.querySelectorAll(".math:not(:has(*))")];
  if (!formulas.length) return;
  katex ??= fetched(path, () => {}).then((/** @type {string} */ text) => import(scriptUrl(text)));
  const { render } = (await katex).default;
  for (const formula of formulas.filter(({ children }) => !children.length)) {
    const displayMode = formula.matches(".block");
    render(formula.textContent, formula, {
      displayMode,
      output: "mathml",
      throwOnError: false,
      strict: false,
    });
    // MathML does not wrap, so page.css shrinks a long formula, by its width in ems.
    const math = displayMode && formula.querySelector("math");
    const ems =
      math && math.getBoundingClientRect().width / parseFloat(getComputedStyle(math).fontSize);
    if (ems) set(formula, { style: { "--ems": ems } });
  }
}
