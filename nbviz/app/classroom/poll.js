// The question for the room: a student's ballot, the lecturer's count, and then the tally.

import { el, set, watcher, write } from "../../stage/static/dom.js";
import { tally } from "./tally.js";

const MOVED = "Things have been moved. The question is about the step as it opens: press Reset.";

function choices(labels, guess) {
  const button = (label) => el("button", { type: "button", onclick: () => guess(label) }, label);
  return el(
    "div",
    { class: "nb-buttons", role: "group", "aria-label": "Your guess" },
    labels.map(button),
  );
}

function chance(guess) {
  const box = el("input", { type: "text", inputmode: "decimal", "aria-label": "Your guess (%)" });
  const onsubmit = (event) => {
    event.preventDefault();
    const typed = box.value.trim();
    if (typed) guess(/[%/]/.test(typed) ? typed : `${typed}%`); // the sign stands beside the box
  };
  return el("form", { onsubmit }, box, "%", el("button", {}, "Send my guess"));
}

function status({ leads, answered = 0, mine, own, poll }, sending) {
  const round = poll.round > 1 ? ` in round ${poll.round}` : "";
  if (poll.catchingUp) return "The class has seen the answer. Try it yourself first.";
  if (poll.revealed && own) return `You guessed ${own}, which is not counted with the class’s.`;
  if (poll.revealed) return mine ? `You guessed ${mine}${round}.` : "";
  if (leads) return `${answered} ${answered === 1 ? "has" : "have"} answered${round}`;
  if (sending) return "Sending your guess…";
  if (!mine)
    return `${round && "Guess again. "}The answer is hidden until the lecturer reveals it.`;
  // Someone who types 0.65 may mean 65%.
  const tiny = !poll.choices.length && mine.startsWith("0.") ? ", which is under 1 in 100" : "";
  return `Your guess is in: ${mine}${tiny}. You can change it until the answer is revealed.`;
}

export function pollOf(guess) {
  const prompt = el("b", { class: "nb-prompt" });
  const ballot = el("div", { class: "nb-ballot" });
  const said = el("span", { class: "nb-status", role: "status" });
  const complaint = el("span", { class: "nb-complaint", role: "alert" });
  const results = el("div", { class: "nb-results" });
  const moved = el("span", { class: "nb-moved", role: "status" });
  const fold = el("button", { type: "button", onclick: () => show(results.hidden) });
  const skip = el("button", { type: "button", onclick: () => guess("") }, "Show the answer");
  const parts = [prompt, ballot, said, skip, fold, moved, complaint, results];
  const node = el("div", { class: "nb-poll" }, parts);
  function show(on) {
    results.hidden = !on;
    write(fold, on ? "Hide the guesses" : "Show the guesses");
  }
  const [asked, counted] = [watcher(), watcher()];

  function update(data, sending) {
    const { poll, leads, here } = data;
    set(node, { hidden: !poll, "data-leads": leads });
    if (!poll) return;
    write(prompt, poll.prompt);
    if (asked(JSON.stringify([here, poll, leads]))) {
      const listed = el("span", {}, poll.choices.join(" · "));
      const form = poll.choices.length ? choices(poll.choices, guess) : chance(guess);
      ballot.replaceChildren(poll.revealed ? "" : leads ? listed : form);
    }
    for (const button of ballot.querySelectorAll(".nb-buttons button")) {
      set(button, { "aria-pressed": String(button.textContent === (sending ?? data.mine)) });
    }
    skip.hidden = !poll.catchingUp;
    fold.hidden = !data.tally;
    write(moved, data.moved ? MOVED : "");
    write(said, status(data, sending));
    write(complaint, (sending ? data.delay : data.complaint) ?? "");
    if (counted(JSON.stringify(data.tally))) {
      show(true);
      results.replaceChildren(...(data.tally ? tally(data.tally, poll) : []));
    }
  }
  return { node, update };
}
