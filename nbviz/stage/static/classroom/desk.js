// For a lecturer: the students' way in, the editor's draft, and the classes that they can edit.

import { el, set, write } from "../dom.js";
import * as pocket from "./pocket.js";

export function joining(node) {
  const picture = el("img", { alt: "A QR code of the link" });
  const [code, link] = [el("b"), el("p", { "data-testid": "join-link" })];
  const card = el("div", { class: "nb-joining" }, picture, el("div", {}, code, link));
  const button = el("button", { type: "button" }, "Fill the screen");
  const fill = (on) => {
    card.classList.toggle("nb-filling", on);
    write(button, on ? "Close" : "Fill the screen");
  };
  set(button, { onclick: () => fill(!card.classList.contains("nb-filling")) });
  set(card, { onkeydown: ({ key }) => key === "Escape" && fill(false) });
  card.lastChild.append(button);
  node.append(card);
  return {
    update(data) {
      set(picture, { src: data.picture });
      write(code, data.code);
      write(link, data.link);
    },
  };
}

/** In the open editor. It keeps each keystroke, which Python hears of only when a box is left. */
export function draft() {
  let latest = null;
  function save(more) {
    const { id, code } = latest;
    const kept = pocket.read(`draft.${code}`, pocket.TAB);
    const typed = { ...(kept?.id === id ? kept : latest).typed, ...more };
    pocket.keep(`draft.${code}`, { ...latest, typed }, pocket.TAB);
  }
  function listen({ target }) {
    const box = target
      .closest('[class*="st-key-draft-"]')
      ?.className.match(/st-key-draft-\w+-(\w+)/);
    if (latest && box && target.type !== "radio") save({ [box[1]]: target.value });
  }
  addEventListener("input", listen);
  return {
    update(data) {
      latest = data.draft;
      save(data.chosen);
    },
    close: () => removeEventListener("input", listen),
  };
}

const obeyed = new Set();

export const ownClasses = (node) => ({
  update({ forget }) {
    if (forget && !obeyed.has(forget.order)) pocket.forgetKey(forget.code);
    obeyed.add(forget?.order);
    const item = (code) => {
      const name = `${pocket.keyTo(code).title} (${code})`;
      return el("a", { href: `classroom?class=${code}` }, name);
    };
    const links = pocket.owned().map(item);
    const list = el("nav", { class: "nb-chapters", "aria-label": "Your classes" }, links);
    node.replaceChildren(
      ...(links.length ? [el("b", { class: "nb-wide" }, "Your classes"), list] : []),
    );
  },
});
