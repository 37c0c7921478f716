// The tools that copy a link, save a file or keep a seed, and what every page needs.

import { button, el, pause, redraw, set, watcher, write } from "../stage/static/dom.js";
import { served } from "../stage/static/loader.js";
import { loadPlotly } from "../stage/static/panels/plotly.js";
import { caughtUp } from "./address.js";
import { remember } from "./course-progress.js";
import { glossary } from "../stage/static/glossary.js";
import { isBehind } from "./host/connection.js";
import { shareTheme } from "./host/theme.js";
import { carry } from "./links.js";
import { endMove, isMoving } from "./moves.js";
import { parts, snapshot } from "./snapshot.js";
import { inItsOwnTab as link } from "./upload/frame.js";

const TRIES = 3;
const HEAD_START_MS = 2000; // for the page itself, and for the step that a class is on

let preloading = null;

/** If this fails, the first plot tries again and says so. */
async function preloadPlotly(path) {
  await pause(HEAD_START_MS);
  const reply = await fetch(served(path), { cache: "force-cache", priority: "low" });
  await reply.blob();
  while (isMoving()) await pause(500); // starting it would freeze a drag
  if (reply.ok) await loadPlotly(path, () => {});
}

/** A passing message. */
export function bubble() {
  const node = el("div", { class: "nb-said", role: "status" });
  let timer;
  function say(seconds, ...parts) {
    node.replaceChildren(...parts);
    clearTimeout(timer);
    timer = setTimeout(() => node.replaceChildren(), 1000 * seconds);
  }
  return { node, say };
}

/** Plain http, as on a classroom's network, has no clipboard API, but can copy a selection. */
function copySelected(text) {
  const [focused, box] = [document.activeElement, selectable(text)];
  // It keeps its size, since WebKit copies nothing from a box that is clipped away.
  document.body.append(set(box, { style: { position: "fixed", top: 0, opacity: 0 } }));
  box.focus();
  const copied = document.execCommand("copy");
  box.remove();
  focused.focus();
  return copied;
}

/** Copy `text()` as it is once `ready`. WebKit lets a copy begin only during the click. */
export async function copy(text, ready) {
  try {
    const promised = ready.then(() => new Blob([text()], { type: "text/plain" }));
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": promised })]);
    return true;
  } catch {
    const first = text();
    const copied = copySelected(first);
    await ready;
    return text() === first ? copied : copySelected(text());
  }
}

const selectable = (text) =>
  el("input", {
    ...{ readonly: true, value: text, "aria-label": "The link" },
    onfocus: ({ target }) => target.setSelectionRange(0, text.length),
  });

/** What every page needs. All that it shows is Glossary and Copy link. */
export function page(node) {
  const [said, words] = [bubble(), glossary()];
  let caveat = "";

  async function onclick() {
    endMove();
    if (isBehind()) said.say(3600, "Waiting for the server to take your last change…");
    if (await copy(link, caughtUp())) said.say(caveat ? 9 : 3, `Link copied. ${caveat}`);
    else said.say(30, `Press Copy link again, or copy it from here. ${caveat}`, selectable(link()));
  }
  node.append(...words.nodes, button(onclick, "Copy link"), said.node);
  return {
    update(data) {
      ({ caveat } = data);
      words.update(data.glossary);
      carry(data.carried);
      shareTheme(data.routes);
      if (data.studying) remember(data.studying);
      if (data.plotly) preloading ??= preloadPlotly(data.plotly).catch(() => {});
    },
  };
}

export function save(blob, name) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Buttons that say when they are at work, and when they have failed. They take turns. */
function savers() {
  const complaint = el("div", { class: "nb-complaint", role: "alert" });
  let queue = Promise.resolve();
  function saver(label, work) {
    const node = button(() => {
      if (node.hasAttribute("aria-busy")) return;
      set(node, { "aria-busy": "true" });
      write(complaint, "");
      queue = queue
        .then(work)
        .catch(() => write(complaint, `“${label}” could not be saved. Press it again.`))
        .finally(() => set(node, { "aria-busy": null }));
    }, label);
    return node;
  }
  return { saver, complaint };
}

export function saveFigure(node) {
  const { saver, complaint } = savers();
  let name = "";
  const menu = el("select", { "aria-label": "Which figure" });
  /** The panels follow the view, so they are listed afresh whenever the menu is about to be used. */
  function list() {
    const chosen = menu.value;
    const titles = [...parts().keys()];
    const option = (title) => el("option", { value: title }, title || "The whole picture");
    redraw(menu, ["", ...titles].map(option));
    menu.value = titles.includes(chosen) ? chosen : "";
  }
  const figure = (extension) => async () => {
    await caughtUp();
    const place = menu.selectedIndex > 0 ? `-${menu.selectedIndex}` : "";
    save(await snapshot(extension, menu.value), `${name}${place}.${extension}`);
  };
  node.append(set(menu, { onpointerdown: list, onfocus: list }));
  node.append(saver("Figure as PNG", figure("png")), saver("Figure as SVG", figure("svg")));
  node.append(complaint);
  function update(data) {
    name = data.name;
    list();
  }
  return { update };
}

// These outlive the buttons, which Streamlit may take away for a moment and put back.
let tell = null;
let awaited = null; // { title, serial, resolve }

addEventListener("popstate", () => (awaited = null));

const askForFile = (title) =>
  new Promise((resolve) => {
    awaited = { title, serial: Date.now(), resolve };
    tell(awaited);
  });

export function downloads(node) {
  const { saver, complaint } = savers();
  const changed = watcher();

  const download = (title) => async () => {
    try {
      for (let tries = 0; tries < TRIES; tries++) {
        const { url, name } = await askForFile(title);
        if (!url) return; // Python has said why not
        const blob = await fetch(served(url))
          .then((response) => response.ok && response.blob())
          .catch(() => null);
        if (blob) return save(blob, name);
      }
      throw new Error("The file did not arrive.");
    } finally {
      tell((awaited = null)); // so that Python can let go of it
    }
  };
  function update({ titles, answer }, send) {
    tell = send;
    if (answer.serial === awaited?.serial) awaited.resolve(answer);
    if (!changed(...titles)) return;
    node.replaceChildren(...titles.map((title) => saver(title, download(title))), complaint);
    if (awaited) tell(awaited); // it went with the last buttons
  }
  return { update };
}

let lastSeed = null; // where storage is blocked, it still outlasts a server's restart

/** Keeps the homework's seed for this tab alone, and out of the address. It shows nothing. */
export function homeworkSeed() {
  const name = `nbviz.seed:${served("./").pathname}`;
  const changed = watcher();
  function update({ seed, question }, send) {
    lastSeed = seed ?? lastSeed;
    try {
      if (lastSeed !== null) sessionStorage.setItem(name, lastSeed);
      lastSeed ??= sessionStorage.getItem(name);
    } catch {
      // A reload then draws a new seed.
    }
    if (!changed(question) || !question) return;
    const url = new URL(location.href);
    if (url.searchParams.has("seed")) {
      url.searchParams.delete("seed");
      history.replaceState(history.state, "", url);
    }
    send({ question, seed: lastSeed });
  }
  return { update };
}
