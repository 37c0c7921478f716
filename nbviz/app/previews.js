// The five core views on Home, as links with a picture each. `previews.py` has their scenes.

import { el } from "../stage/static/dom.js";
import { fetched } from "../stage/static/loader.js";
import { readScene, Stage } from "../stage/static/stage.js";

/** @typedef {{ link: string, title: string, question: string }} View */

/** @param {HTMLElement} node */
export function previews(node) {
  /** @type {any[]} */
  let stages = [];
  let url = "";

  async function fill() {
    onScreen.disconnect();
    /** @type {[scene: object, values: object][]} */
    const scenes = JSON.parse(await fetched(url, () => {}));
    if (!node.isConnected) return;
    stages = scenes.map(([scene, values], i) => {
      const stage = new Stage(false, () => {});
      stage.node.replaceChildren(stage.slots.picture.node);
      node.querySelectorAll(".nb-preview")[i].append(stage.node);
      stage.offer(readScene(scene));
      stage.follow(values);
      return stage;
    });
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
    close() {
      onScreen.disconnect();
      for (const stage of stages) stage.close();
    },
  };
}
