// For a lecturer: the students' way in, the editor's draft, the key, and their other classes.

import { button, el, set, write } from "../../stage/static/dom.js";
import { restOfKey } from "../host/page.js";
import { bubble, copy, save } from "../tools.js";
import * as classStorage from "./class-storage.js";

export function joining(node) {
  const picture = el("img", { alt: "A QR code of the link" });
  const [code, link] = [el("b"), el("p", { "data-testid": "join-link" })];
  const card = el("div", { class: "nb-joining" }, picture, el("div", {}, code, link));
  const toggle = button(() => fill(!card.classList.contains("nb-filling")), "Fill the screen");
  const fill = (on) => {
    card.classList.toggle("nb-filling", on);
    write(toggle, on ? "Close" : "Fill the screen");
  };
  set(card, { onkeydown: ({ key }) => key === "Escape" && fill(false) });
  card.lastChild.append(toggle);
  node.append(card);
  return {
    update(data) {
      card.classList.toggle("nb-small", data.small);
      set(picture, { src: data.picture });
      write(code, data.code);
      write(link, data.link);
    },
  };
}

/** In the open editor. It keeps each keystroke, which Python hears of only when a box is left. */
export function draft() {
  let latest = null;
  function store(more) {
    const { id, code } = latest;
    const kept = classStorage.read(`draft.${code}`, classStorage.TAB);
    const typed = { ...(kept?.id === id ? kept : latest).typed, ...more };
    classStorage.keep(`draft.${code}`, { ...latest, typed }, classStorage.TAB);
  }
  function listen({ target }) {
    const box = restOfKey(target, "draft-")?.split("-")[1]; // after the draft's id
    if (latest && box && !["radio", "checkbox"].includes(target.type))
      store({ [box]: target.value });
  }
  addEventListener("input", listen);
  return {
    update(data) {
      latest = data.draft;
      store(data.chosen);
    },
    close: () => removeEventListener("input", listen),
  };
}

/** Gives a lecturer the class's key without showing it, and says where this browser keeps it. */
export function classKey(node) {
  const said = bubble();
  let data;
  const key = () => classStorage.keyTo(data.code)?.key.match(/.{4}/g).join("-") ?? "";
  async function copyIt() {
    const copied = await copy(key, Promise.resolve());
    said.say(5, copied ? "The key is copied." : "It could not be copied. Save it instead.");
  }
  function saveIt() {
    const way = "On Classroom, under “I am its lecturer”, enter this code and key.";
    const text = `${data.title}\n\n${way}\n\nCode: ${data.spaced}\nKey: ${key()}\n`;
    save(new Blob([text], { type: "text/plain;charset=utf-8" }), `nbviz-key-${data.spaced}.txt`);
  }
  const onchange = () =>
    classStorage.keepKey(data.code, classStorage.keyTo(data.code), box.checked);
  const box = el("input", { type: "checkbox", onchange });
  const remember = el("label", {}, box, "Remember on this computer");
  const row = el("div", { class: "nb-strip" }, button(saveIt, "Save the key"));
  row.append(button(copyIt, "Copy the key"), remember);
  node.append(row, said.node);
  // The key reaches the browser by another tool, and another tab may change where it is kept.
  const timer = setInterval(
    () => data && (box.checked = classStorage.isRemembered(data.code)),
    200,
  );
  return { update: (latest) => (data = latest), close: () => clearInterval(timer) };
}

const obeyed = new Set();

export const ownClasses = (node) => ({
  update({ forget }) {
    if (forget && !obeyed.has(forget.order)) classStorage.forgetKey(forget.code);
    obeyed.add(forget?.order);
    const item = (code) => {
      const name = `${classStorage.keyTo(code).title} (${code})`;
      return el("a", { href: `classroom?class=${code}` }, name);
    };
    const links = classStorage.owned().map(item);
    const list = el("nav", { class: "nb-chapters", "aria-label": "Your classes" }, links);
    node.replaceChildren(
      ...(links.length ? [el("b", { class: "nb-wide" }, "Your classes"), list] : []),
    );
  },
});
