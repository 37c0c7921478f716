// @ts-nocheck
// A range input with a box for an exact value, and a line for an error in that value.

import { clipped, el, percentage, set, watcher, write } from "./dom.js";

let made = 0;

/** `content` is shown in place of the plain `label`. */
export function range({ name, label, content, low, high, step, colour, onslide, ontype }) {
  const id = `nb-input-${made++}`;
  let changed = watcher();
  let typing = false; // until it is entered, no reply from Python may overwrite it

  function enter() {
    if (!typing) return;
    [typing, changed] = [false, watcher()];
    ontype(box.value);
  }

  // Even a placeholder that is out of sight is styled again at each change of value.
  const hint = () => set(box, { placeholder: !box.value && "none" });

  const slider = el("input", {
    ...{ id, type: "range", name, min: low, max: high, step },
    style: colour ? { "--accent": colour } : {},
    oninput() {
      typing = false;
      onslide(Number(slider.value));
    },
  });
  const box = el("input", {
    type: "text",
    autocomplete: "off",
    "aria-label": `${label}, exact value`,
    oninput() {
      typing = true;
      hint();
    },
    onchange: enter,
    onblur: enter,
    onkeydown: ({ key }) => key === "Enter" && enter(),
  });
  hint();
  const complaint = el("div", { class: "nb-complaint", role: "alert" });
  const caption = el("label", { for: id }, content ?? clipped(label));
  const node = el("div", { class: "nb-range" }, caption, box, slider, complaint);

  function show(value, text, { typed = text, why = "" } = {}) {
    if (!changed(value, typed, why)) return;
    if (value !== null) slider.value = value;
    const filled = value === null ? 0 : (slider.value - low) / (high - low);
    set(slider, {
      "aria-valuetext": text || "not observed",
      style: { "--filled": percentage(filled) },
    });
    node.classList.toggle("nb-unobserved", value === null);
    set(box, { "aria-invalid": why !== "" && "true", style: { "--letters": text.length } });
    write(complaint, why);
    if (typing || box.value === typed) return;
    // A box that was just tabbed to stays selected, so that what is typed next replaces it.
    const selected = box.selectionEnd > box.selectionStart;
    box.value = typed;
    hint();
    if (selected) box.setSelectionRange(0, typed.length);
  }
  return { node, show };
}
