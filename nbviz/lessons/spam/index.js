// A class's most telling words. Each is a button that puts it into the message.

import { button, clipped, el, percentage, redraw, set } from "../../stage/static/dom.js";
import { tint, watcher } from "../../stage/static/dom.js";
import { count, fixed } from "../../stage/static/format.js";
import { register } from "../../stage/static/stage.js";

function telling({ words, rivals, scale, message, used }, stage) {
  const [ours, theirs] = rivals.map((k) => stage.scene.classes[k]);
  const key = message.control;

  function add(word) {
    const { complaints, texts, values } = stage.state;
    const text = complaints[key]?.typed ?? texts[key] ?? values[key];
    stage.type(key, `${text.trimEnd()} ${word}`.trimStart());
    stage.draw();
  }

  // A button is kept when the word on it changes, so it knows only its place in the list.
  function row([word, finitePull, ...counts], place) {
    const pull = finitePull ?? Infinity;
    const width = percentage(Math.min(pull / scale.longest, 1));
    const bar = el("div", { style: { width, background: tint(ours.colour, 0.4) } });
    const hidden = !stage.state.look(used)?.includes(word);
    const tick = el("span", { role: "img", "aria-label": "in the message", hidden }, "✓");
    const press = button(() => add(stage.state.look(words)[place][0]), clipped(word), tick);
    return el(
      "tr",
      {},
      el("th", { scope: "row" }, set(press, { title: "Put it into the message" })),
      counts.map((n) => el("td", {}, count(n))),
      el("td", { class: "nb-ranked-pull" }, bar, el("span", {}, fixed(pull, scale.places))),
    );
  }

  const headings = ["Word", clipped(ours.label), clipped(theirs.label), "Pull"];
  const head = el("tr", {}, ...headings.map((text) => el("th", { scope: "col" }, text)));
  const body = el("tbody");
  const none = el("p", { class: "nb-quiet" }, "No word that is seen so often tells for it.");
  const table = el("table", {}, el("thead", {}, head), body);
  const style = { "--rows": scale.rows };
  const node = el("div", { class: "nb-ranked nb-long", style }, table, none);
  const changed = watcher();

  function update(state) {
    const found = state.look(words);
    if (!changed(JSON.stringify([found, state.look(used)]))) return;
    redraw(body, found.map(row));
    set(none, { hidden: found.length > 0 });
  }
  return { node, update };
}

register({ panels: { telling } });
