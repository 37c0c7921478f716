// The glossary: a button, and a dialog in which the words can be searched.

import { button, el, write } from "./dom.js";

export function glossary() {
  const [list, count] = [el("dl", { tabindex: 0, "aria-label": "Words" }), el("small")];
  const label = "Search the glossary";
  const box = el("input", {
    type: "search",
    placeholder: label,
    "aria-label": label,
    oninput: show,
  });
  const head = el("header", {}, box, button(close, "Close"));
  const dialog = el(
    "dialog",
    { class: "nb-glossary", "aria-label": "Glossary" },
    head,
    list,
    count,
  );
  /** @type {[word: string, meaning: string][]} */
  let entries = [];

  /** @param {string} text */
  const plain = (text) => text.trim().toLowerCase().replaceAll("’", "'");

  /** The words that match come first, and then those whose meanings do. */
  function show() {
    /** @param {0 | 1} part */
    const matching = (part) =>
      entries.filter((entry) => plain(entry[part]).includes(plain(box.value)));
    const found = [...new Set([...matching(0), ...matching(1)])];
    list.replaceChildren(
      ...found.flatMap(([word, means]) => [el("dt", {}, word), el("dd", {}, means)]),
    );
    list.scrollTop = 0;
    const more = list.scrollHeight > list.clientHeight ? " Scroll for more." : "";
    const words = `${found.length} ${found.length > 1 ? "words" : "word"}.${more}`;
    write(count, found.length ? words : "No entry has that. Try a shorter word.");
  }

  function open() {
    box.value = "";
    dialog.showModal();
    if (matchMedia("(pointer: coarse)").matches) list.focus(); // a keyboard would cover the words
    show();
  }

  function close() {
    dialog.close();
  }
  // A press on the backdrop has the dialog itself as its target.
  dialog.addEventListener(
    "click",
    (/** @type {Event} */ event) => event.target === dialog && close(),
  );
  count.setAttribute("role", "status");

  return {
    nodes: [button(open, "Glossary"), dialog],
    /** @param {Record<string, string>} words */
    update: (words) => (entries = Object.entries(words)),
  };
}
