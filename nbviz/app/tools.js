// The tools that copy a link, save a file or keep a seed, and what every page needs.

import { button, el, set, watcher, write } from "../stage/static/dom.js";
import { served } from "../stage/static/loader.js";
import { pause } from "../stage/static/wire.js";
import { caughtUp, roundTrip } from "./address.js";
import { remember } from "./course-progress.js";
import { Request } from "./host/channel.js";
import { keyed, onReconnect } from "./host/page.js";
import { shareTheme } from "./host/theme.js";
import { carry } from "./links.js";
import { snapshot } from "./snapshot.js";
import { inItsOwnTab as link } from "./upload/frame.js";

const LONGEST_WAIT_MS = 5000;
const TRIES = 3;

let rerunPage = null;

// A restarted server knows none of this page's buttons or fragments until the whole page has run
// again, and Streamlit does not ask for that run.
onReconnect(() => rerunPage?.());

/** What every page needs. It shows nothing. */
export const page = () => ({
  update({ carried, routes, studying }, send) {
    carry(carried);
    shareTheme(routes);
    if (studying) remember(studying);
    rerunPage = () => send({ reconnected: Date.now() });
  },
});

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

export function copyLink(node) {
  const said = bubble();
  let caveat = "";

  async function onclick() {
    said.say(0);
    const current = Promise.race([caughtUp().then(() => true), pause(LONGEST_WAIT_MS)]);
    const copied = await copy(link, current);
    const warning = (await current)
      ? caveat
      : "The server is not answering, so it may lack your last edit.";
    if (copied) said.say(warning ? 9 : 3, `Link copied. ${warning}`);
    else
      said.say(30, `Press Copy link again, or copy it from here. ${warning}`, selectable(link()));
  }
  node.append(button(onclick, "Copy link"), said.node);
  return {
    update(data, send) {
      ({ caveat } = data);
      roundTrip.send = send;
      roundTrip.receive(data.answer);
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
  const figure = (extension) => async () => {
    await caughtUp();
    save(await snapshot(extension), `${name}.${extension}`);
  };
  node.append(saver("Figure as PNG", figure("png")), saver("Figure as SVG", figure("svg")));
  node.append(complaint);
  return { update: (data) => ({ name } = data) };
}

// It outlives the buttons, which Streamlit may take away for a moment and put back.
const request = new Request();
const offered = () => document.querySelector(keyed("tool-downloads"));

export function downloads(node) {
  const { saver, complaint } = savers();
  const changed = watcher();

  const download = (title) => async () => {
    try {
      for (let tries = 0; tries < TRIES; tries++) {
        const { url, name } = await request.ask({ title });
        if (!url) return; // Python has said why not
        const blob = await fetch(served(url))
          .then((response) => response.ok && response.blob())
          .catch(() => null);
        if (blob) return save(blob, name);
      }
      throw new Error("The file did not arrive.");
    } finally {
      if (offered()) request.send(null); // so that Python can let go of it
    }
  };
  function update({ titles, answer }, send) {
    if (changed(...titles)) {
      node.replaceChildren(...titles.map((title) => saver(title, download(title))), complaint);
    }
    request.send = send;
    request.receive(answer);
  }
  return { update, close: () => pause(2000).then(() => offered() || request.close()) };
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
