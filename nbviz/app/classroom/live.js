// Keeping up with the class: the other end is `live.py`.
//
// The browser asks for news, and not Streamlit's timer, so that it can pause during a
// drag, just after a link, and while the tab is out of sight.

import { el, set, watcher, write } from "../../stage/static/dom.js";
import { moving } from "../../stage/static/wire.js";
import { maySend } from "../host/channel.js";
import { isConnected } from "../host/page.js";
import * as classStorage from "./class-storage.js";
import { pollOf } from "./poll.js";

const CHECK_EVERY_MS = 50;
const NO_STORAGE = "This browser cannot keep the class’s key. Save it, on the class’s page.";
const LED = "You are in. This page will move on when the lecturer does.";
const NOT_LED = "You are in. Nobody is leading just now, so go at your own pace.";

// These outlast a page.
let latest = null; // { data, send, draw, onward }
let pending = null; // a guess, until Python has stored it
let asked = 0;
let followed; // the lecturer's step that was last acted on; undefined on arriving

const keyTo = (code) => classStorage.keyTo(code)?.key ?? "";
const follows = (code) => !classStorage.read(`alone.${code}`);

/** A follower goes wherever the lecturer goes next. On arriving, only from Home or a step. */
function behind({ code, leads, keyReported, lead, here, home, title }) {
  if (!title || leads || (keyTo(code) && !keyReported)) return false;
  if (followed === undefined && !(home || here)) followed = lead?.name ?? null;
  if (!lead || lead.name === here || !follows(code)) followed = lead?.name ?? null;
  return Boolean(lead) && lead.name !== followed;
}

function askForNews() {
  if (!latest || document.hidden || moving()) return;
  const { data, send, onward } = latest;
  const mustFollow = behind(data);
  if (!maySend() || !isConnected()) return;
  if (mustFollow && !pending) return onward.click();
  if (Date.now() - asked < 1000 * data.wait) return;
  asked = Date.now();
  const { code } = data;
  const draft = classStorage.read(`draft.${code}`, classStorage.TAB); // in case the session is a new one
  send({
    code,
    browser: classStorage.browser(),
    key: keyTo(code),
    guess: pending,
    draft,
    at: asked,
  });
}

function guess(text) {
  const { here, poll } = latest.data;
  pending = {
    serial: Date.now(),
    step: here,
    round: poll.round,
    catchingUp: poll.catchingUp,
    text,
  };
  asked = 0;
  latest.draw();
  askForNews();
}

function follow({ target }) {
  classStorage.keep(`alone.${latest.data.code}`, target.checked ? null : true);
  followed = null;
}

export function room(node) {
  const [name, onward] = [el("b"), el("a")];
  const box = el("input", { type: "checkbox", onchange: (event) => (follow(event), draw()) });
  const following = el("label", {}, box, "Follow the lecturer");
  const waiting = el("span");
  const strip = el("div", { class: "nb-strip" }, name, following, onward, waiting);
  const warning = el("span", { class: "nb-complaint", role: "alert" });
  const poll = pollOf(guess);
  node.append(el("div", { class: "nb-room" }, strip, poll.node, warning));
  const changed = watcher();
  let unkept = "";
  const timer = setInterval(askForNews, CHECK_EVERY_MS);

  function draw() {
    const { data } = latest;
    const { lead, here, first } = data;
    const away = lead && lead.name !== here;
    set(strip, { hidden: data.leads || !data.title });
    write(name, data.title ?? "");
    write(warning, data.leads ? data.delay || unkept : "");
    box.checked = follows(data.code);
    set(waiting, { hidden: !(data.home && first && box.checked) });
    write(waiting, data.led ? LED : NOT_LED);
    set(following, { hidden: !lead && !data.paced });
    set(onward, { href: away ? lead.link : first || null, hidden: !(away || first) });
    write(onward, away ? "Go to the lecturer’s step" : "Go to the first step");
    poll.update(data, pending?.step === here ? pending.text : null);
  }

  return {
    update(data, send) {
      if (data.code !== latest?.data.code) [pending, followed] = [null, undefined];
      if (data.keyReported === false && latest?.data.keyReported !== false) asked = 0;
      latest = { data, send, draw, onward, node };
      if (data.serial === pending?.serial) pending = null;
      const { code, grant, title, closed } = data;
      // Python hands a key over once. After that only a new title is written, so that this tab
      // cannot bring back a key that another has forgotten.
      if (changed(grant?.key, title) && title) {
        const entry = grant ?? classStorage.keyTo(code);
        const remember = grant?.remember ?? classStorage.isRemembered(code);
        const kept = !entry || classStorage.keepKey(code, { ...entry, title }, remember);
        unkept = kept ? "" : NO_STORAGE;
        if (grant) asked = 0;
      }
      if (closed.includes(classStorage.read(`draft.${code}`, classStorage.TAB)?.id))
        classStorage.keep(`draft.${code}`, null, classStorage.TAB);
      draw();
    },
    close() {
      clearInterval(timer);
      if (latest?.node === node) latest.send = () => {};
    },
  };
}
