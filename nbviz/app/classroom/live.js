// Keeping up with the class. `news.py` pushes each change, and `live.py` takes our reports.

import { el, set, watcher, write } from "../../stage/static/dom.js";
import { address } from "../address.js";
import { channel, connection, rerunPage } from "../host/connection.js";
import { isIdle } from "../host/page.js";
import { isMoving } from "../moves.js";
import * as classStorage from "./class-storage.js";
import { pollOf } from "./poll.js";

const NO_STORAGE = "This browser cannot keep the class’s key. Save it, on the class’s page.";
const LED = "You are in. This page will move on when the lecturer does.";
const NOT_LED = "You are in. Nobody is leading just now, so go at your own pace.";

const NOT_IN_A_STEP = /^(ask|present|class|embed|embed_options)$/;

// These outlast a page.
let latest = null; // { data, send, draw, onward, node }
let pushed = null; // the last news that came by itself
let pending = null; // a guess, until Python has stored it
let followed; // the lecturer's step that was last acted on; undefined on arriving
let rerunFor = null; // the news for which the page was last run again
let timer;

const otherTabs = new BroadcastChannel("nbviz.guess");

/** What the page was told, with the class's latest news. */
function known() {
  const { data } = latest;
  const isNewer = pushed?.code === data.code && pushed.at > data.news?.at;
  return { ...data, ...(isNewer && pushed.title ? pushed : data.news), pushed: isNewer && pushed };
}

const keyTo = (code) => classStorage.keyTo(code)?.key ?? "";
const follows = (code) => !classStorage.read(`alone.${code}`);

/** A follower goes wherever the lecturer goes next. On arriving, only from Home or a step. */
function behind({ code, leads, keyReported, lead, here, home, title }) {
  if (!title || leads || (keyTo(code) && !keyReported)) return false;
  if (followed === undefined && !(home || here)) followed = lead?.name ?? null;
  if (!lead || lead.name === here || !follows(code)) followed = lead?.name ?? null;
  return Boolean(lead) && lead.name !== followed;
}

/** Follow the lecturer, or have the page brought up to date. Neither interrupts the student. */
function keepUp() {
  if (!latest?.node.isConnected) return;
  const now = known();
  const mustFollow = behind(now);
  if (document.hidden || isMoving() || !channel.isQuiet || !isIdle()) return;
  const { pushed, lead, here, news } = now;
  if (mustFollow && !pending) {
    [followed, rerunFor] = [lead.name, pushed];
    return latest.onward.click();
  }
  if (!pushed || pushed === rerunFor || pushed.outlines[here] === news.outlines[here]) return;
  rerunFor = pushed;
  if (pushed.outlines[here]) channel.request("news", rerunPage);
  else report(); // the step or the class has gone, and the answer says so
}

/** If Python has given a time to `wait`, the next report follows after that. */
function report() {
  clearTimeout(timer);
  if (!latest?.node.isConnected) return;
  const { code, wait } = latest.data;
  if (wait) timer = setTimeout(report, 1000 * wait);
  if (wait && (document.hidden || isMoving())) return;
  const draft = classStorage.read(`draft.${code}`, classStorage.TAB); // in case the session is a new one
  latest.send({ code, browser: classStorage.browser(), key: keyTo(code), guess: pending, draft });
}

connection.addEventListener("message", ({ detail }) => {
  if (!detail.news) return;
  pushed = detail.news;
  latest?.draw();
});
connection.addEventListener("change", () => setTimeout(keepUp));
address.addEventListener("change", () => latest?.draw());
document.addEventListener("visibilitychange", keepUp);
otherTabs.onmessage = report;
addEventListener("storage", () => latest && keyTo(latest.data.code) && report());

/** A link to a step, with this visitor's own modes. */
const withModes = (link) => link?.replace("?", `?${latest.data.modes}&`);

/** Whether the address differs from a step's link. */
function differs(link) {
  const view = (search) =>
    [...new URLSearchParams(search)].filter(([key]) => !NOT_IN_A_STEP.test(key)).sort();
  return String(view(location.search)) !== String(view(link.slice(link.indexOf("?"))));
}

function guess(text) {
  const { here, poll } = latest.data;
  const { round, catchingUp } = poll;
  pending = { serial: Date.now(), step: here, round, catchingUp, text };
  latest.draw();
  report();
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

  function draw() {
    const data = known();
    const { lead, here } = data;
    const first = !(here || lead) && data.first;
    const away = lead && lead.name !== here;
    set(strip, { hidden: data.leads || !data.title });
    write(name, data.title ?? "");
    write(warning, data.leads ? data.delay || unkept : "");
    box.checked = follows(data.code);
    set(waiting, { hidden: !(data.home && first && box.checked) });
    write(waiting, data.led ? LED : NOT_LED);
    set(following, { hidden: !lead && !data.paced });
    set(onward, { href: withModes(away ? lead.link : first || null), hidden: !(away || first) });
    write(onward, away ? "Go to the lecturer’s step" : "Go to the first step");
    const moved = data.opens && differs(data.opens);
    poll.update({ ...data, moved }, pending?.step === here ? pending.text : null);
    setTimeout(keepUp);
  }

  return {
    update(data, send) {
      if (data.code !== latest?.data.code) [pending, followed] = [null, undefined];
      const before = latest?.node === node ? latest.data : {};
      latest = { data, send, draw, onward, node };
      if (pending && data.serial === pending.serial) {
        pending = null;
        otherTabs.postMessage("guessed");
      }
      const { code, grant, title, closed, wait } = known();
      const unreported = !data.keyReported && before.keyReported !== false;
      let due = unreported || (wait ? wait !== before.wait : pending && title);
      // Python hands a key over once. After that only a new title is written, so that this tab
      // cannot bring back a key that another has forgotten.
      if (changed(grant?.key, title) && title) {
        const entry = grant ?? classStorage.keyTo(code);
        const remember = grant?.remember ?? classStorage.isRemembered(code);
        const kept = !entry || classStorage.keepKey(code, { ...entry, title }, remember);
        unkept = kept ? "" : NO_STORAGE;
        due ||= grant;
      }
      if (closed.includes(classStorage.read(`draft.${code}`, classStorage.TAB)?.id))
        classStorage.keep(`draft.${code}`, null, classStorage.TAB);
      draw();
      keepUp(); // first, so that a report cannot hold up the way to the lecturer's step
      if (due) setTimeout(report);
    },
  };
}
