// The five core views on Home, as links with a picture each. `previews.py` has their scenes.

import { el } from "../stage/static/dom.js";

/** @typedef {{ link: string, title: string, question: string }} View */

/**
 * @param {HTMLElement} node
 * @param {(url: string) => Promise<any[]>} stagesFrom
 */
export function previews(node, stagesFrom) {
  /** @type {any[]} */
  let stages = [];
  let url = "";

  async function fill() {
    onScreen.disconnect();
    stages = await stagesFrom(url);
    if (!node.isConnected) return close();
    node.querySelectorAll(".nb-preview").forEach((place, i) => {
      const stage = stages[i];
      stage.node.replaceChildren(stage.slots.picture.node);
      place.append(stage.node);
      stage.draw();
    });
  }

  function close() {
    onScreen.disconnect();
    for (const stage of stages) stage.close();
  }

  // Two of them need plotly.js, which a phone fetches only if it scrolls this far.
  const onScreen = new IntersectionObserver((seen) => seen.at(-1)?.isIntersecting && fill());

  /** @param {View} view */
  const card = ({ link, title, question }) =>
    el(
      "a",
      { href: link },
      el("div", { class: "nb-preview", inert: true }),
      el("b", {}, title),
      el("small", {}, question),
    );

  return {
    /** @param {{ views: View[], scenes: string }} data */
    update({ views, scenes }) {
      if (url) return;
      url = scenes;
      node.append(
        el("nav", { class: "nb-views", "aria-label": "The five views" }, views.map(card)),
      );
      onScreen.observe(node);
    },
    close,
  };
}
