// What only the browser can do. A tool fills its node, and returns { update(data, send), close() }.

import { caughtUp, roundTrip } from "./address.js";
import { draft, ownClasses, joining } from "./classroom/desk.js";
import * as pocket from "./classroom/pocket.js";
import { room } from "./classroom/room.js";
import { el, set, watcher, write } from "./dom.js";
import { inItsOwnTab as link } from "./frame.js";
import { keeper } from "./keeper.js";
import { carry } from "./links.js";
import { served } from "./loader.js";
import { contents, remember, resume } from "./progress.js";
import { snapshot } from "./snapshot.js";
import { shareTheme } from "./theme.js";
import { Errand, onReconnect, pause } from "./wire.js";

const COPY_PATIENCE_MS = 5000;
const TRIES = 3;

const button = (label, onclick) => el("button", { type: "button", onclick }, label);

let rerunPage = null;

// A restarted server knows none of this page's buttons or fragments until the whole page has run
// again, and Streamlit does not ask for that run.
onReconnect(() => rerunPage?.());

/** What every page needs. It shows nothing. */
const page = () => ({
  update({ carried, routes, studying }, send) {
    carry(carried);
    shareTheme(routes);
    if (studying) remember(studying);
    rerunPage = () => send({ reconnected: Date.now() });
  },
});

/** A passing message. */
function bubble() {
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
async function copy(text, ready) {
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

function copyLink(node) {
  const said = bubble();
  let caveat = "";

  async function onclick() {
    said.say(0);
    const current = Promise.race([caughtUp().then(() => true), pause(COPY_PATIENCE_MS)]);
    const copied = await copy(link, current);
    const warning = (await current)
      ? caveat
      : "The server is not answering, so it may lack your last edit.";
    if (copied) said.say(warning ? 9 : 3, `Link copied. ${warning}`);
    else
      said.say(30, `Press Copy link again, or copy it from here. ${warning}`, selectable(link()));
  }
  node.append(button("Copy link", onclick), said.node);
  return {
    update(data, send) {
      ({ caveat } = data);
      roundTrip.send = send;
      roundTrip.hear(data.answer);
    },
  };
}

function save(blob, name) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Gives a lecturer the class's key without showing it, and says where this browser keeps it. */
function classKey(node) {
  const said = bubble();
  let data;
  const key = () => pocket.keyTo(data.code)?.key.match(/.{4}/g).join("-") ?? "";
  async function copyIt() {
    const copied = await copy(key, Promise.resolve());
    said.say(5, copied ? "The key is copied." : "It could not be copied. Save it instead.");
  }
  function saveIt() {
    const way = "On Classroom, under “I am its lecturer”, enter this code and key.";
    const text = `${data.title}\n\n${way}\n\nCode: ${data.spaced}\nKey: ${key()}\n`;
    save(new Blob([text], { type: "text/plain;charset=utf-8" }), `nbviz-key-${data.spaced}.txt`);
  }
  const onchange = () => pocket.keepKey(data.code, pocket.keyTo(data.code), box.checked);
  const box = el("input", { type: "checkbox", onchange });
  const remember = el("label", {}, box, "Remember on this computer");
  const row = el("div", { class: "nb-strip" }, button("Save the key", saveIt));
  row.append(button("Copy the key", copyIt), remember);
  node.append(row, said.node);
  // The key reaches the browser by another tool, and another tab may change where it is kept.
  const timer = setInterval(() => data && (box.checked = pocket.isRemembered(data.code)), 200);
  return { update: (latest) => (data = latest), close: () => clearInterval(timer) };
}

/** Buttons that say when they are at work, and when they have failed. They take turns. */
function savers() {
  const complaint = el("div", { class: "nb-complaint", role: "alert" });
  let queue = Promise.resolve();
  function saver(label, work) {
    const node = button(label, () => {
      if (node.hasAttribute("aria-busy")) return;
      set(node, { "aria-busy": "true" });
      write(complaint, "");
      queue = queue
        .then(work)
        .catch(() => write(complaint, `“${label}” could not be saved. Press it again.`))
        .finally(() => set(node, { "aria-busy": null }));
    });
    return node;
  }
  return { saver, complaint };
}

function saveFigure(node) {
  const { saver, complaint } = savers();
  let name = "";
  const figure = (extension) => async () => {
    await caughtUp();
    save(await snapshot(extension), `${name}.${extension}`);
  };
  node.append(saver("Figure as PNG", figure("png")), saver("Figure as SVG", figure("svg")));
  node.append(complaint);
  return { update: (data) => ({ name } = data) };
}

// It outlives the buttons, which Streamlit may take away for a moment and put back.
const errand = new Errand();
const offered = () => document.querySelector(".st-key-tool-downloads");

function downloads(node) {
  const { saver, complaint } = savers();
  const changed = watcher();

  const download = (title) => async () => {
    try {
      for (let tries = 0; tries < TRIES; tries++) {
        const { url, name } = await errand.ask({ title });
        if (!url) return; // Python has said why not
        const blob = await fetch(served(url))
          .then((response) => response.ok && response.blob())
          .catch(() => null);
        if (blob) return save(blob, name);
      }
      throw new Error("The file did not arrive.");
    } finally {
      if (offered()) errand.send(null); // so that Python can let go of it
    }
  };
  function update({ titles, answer }, send) {
    if (changed(...titles)) {
      node.replaceChildren(...titles.map((title) => saver(title, download(title))), complaint);
    }
    errand.send = send;
    errand.hear(answer);
  }
  return { update, close: () => pause(2000).then(() => offered() || errand.close()) };
}

let lastSeed = null; // where storage is blocked, it still outlasts a server's restart

/** Keeps the homework's seed for this tab alone, and out of the address. It shows nothing. */
function homeworkSeed() {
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

export const TOOLS = {
  ...{ page, copyLink, saveFigure, downloads, homeworkSeed, resume, contents, keeper },
  ...{ room, joining, ownClasses, classKey, draft },
};
