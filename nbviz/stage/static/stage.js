// One scene on the page: its picture, answer, controls and Bayes table, redrawn together.

import { Announcer } from "./announce.js";
import { answer, bayesTable } from "./answer.js";
import { CONTROLS } from "./controls.js";
import { arrange, el, nodesOf, set, sharedStart } from "./dom.js";
import { goal } from "./goal.js";
import { retell } from "./panels/card.js";
import * as PANELS from "./panels/index.js";
import { LAYERS } from "./panels/layers.js";
import { LIVE, State } from "./state.js";
import { Wire } from "./wire.js";

const remark = ({ text }) => ({ node: el("div", { class: "nb-quiet nb-remark" }, text) });
const PARTS = { ...CONTROLS, answer, bayesTable, goal, remark };
const CROWDED_FROM = 8; // parts
const DRAGGED = '[type="range"], .nb-draggable';

/** Every panel is a figure with a text alternative and, if it wants one, a caption and a legend. */
const framed = (make) => (spec, stage) => {
  const panel = make(spec, stage);
  const title = spec.caption;
  const caption = title && el("figcaption", { class: "nb-quiet", title }, title);
  const keys = [spec, ...(spec.layers ?? [])].flatMap((part) => part.legend ?? []);
  const key = keys.length > 0 && PANELS.legend({ keys }).node;
  const attributes = { class: `nb-panel nb-is-${spec.type}`, "aria-label": spec.alt };
  function update(state) {
    panel.update?.(state);
    retell();
  }
  return { ...panel, update, node: el("figure", attributes, caption, key, panel.node) };
};

/** For a lesson's `index.js`: its own kinds of panel, plot layer, control and `Scene.live`. */
export function register({ panels = {}, layers, controls, live }) {
  for (const [type, make] of Object.entries(panels)) PARTS[type] = framed(make);
  Object.assign(PARTS, controls);
  Object.assign(LAYERS, layers);
  Object.assign(LIVE, live);
}
register({ panels: PANELS });

/** What Python sent, ready to be offered to a stage. */
export function readScene(described) {
  const labels = described.classes.map(({ label }) => label);
  for (const style of described.classes) style.start = sharedStart(style.label, labels);
  return described;
}

/** A place for parts. A part whose description has not changed is kept, so it never blinks. */
class Slot {
  parts = [];

  constructor(attributes) {
    this.node = el("div", attributes);
  }

  fill(specs, stage) {
    const old = this.parts;
    this.parts = specs.map((spec, i) => {
      const id = JSON.stringify([spec, stage.scene.classes]);
      return old[i]?.id === id ? old[i] : { id, ...PARTS[spec.type](spec, stage) };
    });
    for (const part of old) if (!this.parts.includes(part)) part.close?.();
    arrange(this.node, nodesOf(this.parts));
    this.node.hidden = !specs.length;
    this.node.classList.toggle("nb-crowded", specs.length >= CROWDED_FROM);
  }
}

export class Stage {
  wire = new Wire();
  #listening = new AbortController();
  #resizing = new ResizeObserver(() => this.draw());
  #announcer = new Announcer();
  #offered = null;
  #message = null;
  #confirmed = null;

  constructor(main) {
    this.slots = {
      picture: new Slot({ class: "nb-picture", "data-testid": main && "picture" }),
      side: new Slot({ class: "nb-side" }),
      foot: new Slot({ class: "nb-foot" }),
    };
    const nodes = nodesOf(Object.values(this.slots));
    this.node = el("div", { class: "nb-stage" }, nodes, this.#announcer.node);
    this.#resizing.observe(this.slots.picture.node);

    const options = { signal: this.#listening.signal, capture: true };
    // Only a drag holds edits back: a menu that opens on a press may swallow the release.
    const press = ({ type, target, button }) => {
      if (!this.node.contains(target)) this.wire.hurry();
      else if (type === "pointerdown" && !button && target.closest(DRAGGED)) this.wire.hold();
    };
    for (const type of ["pointerdown", "focusin"]) addEventListener(type, press, options);
    addEventListener("popstate", () => this.wire.withdraw(), options);
    for (const type of ["pointerup", "pointercancel", "blur"]) {
      // Only the window's own blur counts, so that one is not captured.
      addEventListener(type, () => this.wire.release(), { ...options, capture: type !== "blur" });
    }
  }

  /** The scene and the values travel apart, in either order. They are used once they match. */
  offer(scene) {
    this.#offered = scene;
    if (!Object.keys(scene.controls).length) {
      this.#message = { ...this.#message, scene: scene.id, values: {} };
    }
    this.#apply();
  }

  follow(message, send) {
    this.#message = message;
    this.wire.send = send;
    this.#apply();
  }

  #apply() {
    if (!this.#offered || this.#offered.id !== this.#message?.scene) return;
    if (this.scene !== this.#offered) {
      this.scene = this.#offered;
      set(this.node, { "data-layout": this.scene.layout, "data-live": this.scene.live?.type });
      const { remark: text } = this.scene.updatesOnRelease;
      const parts = {
        ...this.scene,
        side: [...this.scene.side, ...(text ? [{ type: "remark", text }] : [])],
      };
      for (const [name, slot] of Object.entries(this.slots)) slot.fill(parts[name], this);
    }
    this.#confirmed = this.#message;
    this.wire.acknowledge(this.#message);
    // Streamlit hands these over some time after its run ends, so tests wait for them here.
    this.node.dataset.scene = this.scene.id;
    this.node.dataset.run = this.#message.run ?? 0;
    this.draw();
    if (this.state && !this.wire.waiting) this.#announcer.rested(this);
  }

  /** A drag or a key press: draw now, and tell Python after the release. */
  move(changes) {
    for (const [key, value] of Object.entries(changes)) {
      this.edit(key, { value, text: String(value ?? "") });
    }
    this.draw();
  }

  /** Typed text. Python reads it and returns its exact terms. */
  type(key, text, wait = 0) {
    this.edit(key, { text }, wait);
  }

  /** The scene may change under an edit, so it says which control it was meant for. */
  edit(key, edit, wait) {
    this.#announcer.moved();
    this.wire.edit(key, { ...edit, meaning: this.#confirmed.meanings[key] }, wait);
  }

  draw() {
    // A box that is removed with its scene enters its text, while the next scene is half built.
    if (!this.scene || this.#confirmed?.scene !== this.scene.id || !this.node.isConnected) return;
    const [values, texts, complaints] = ["values", "texts", "complaints"].map((name) => ({
      ...this.#confirmed[name],
    }));
    const positions = { ...values };
    for (const [key, edit] of Object.entries(this.wire.ahead)) {
      if (edit.meaning !== this.#confirmed.meanings?.[key]) continue;
      if ("value" in edit) positions[key] = edit.value;
      if (!this.scene.updatesOnRelease.keys.includes(key)) values[key] = positions[key];
      texts[key] = edit.text;
      delete complaints[key];
    }
    const { starts } = this.#confirmed;
    this.state = new State(this.scene, { values, positions, texts, complaints, starts });
    const behind = this.scene.updatesOnRelease.keys.some((key) => positions[key] !== values[key]);
    this.node.classList.toggle("nb-behind", behind);
    for (const slot of Object.values(this.slots)) {
      for (const part of slot.parts) part.update?.(this.state);
    }
    this.ondraw?.(this.state);
  }

  close() {
    this.wire.close();
    this.#listening.abort();
    this.#resizing.disconnect();
    for (const slot of Object.values(this.slots)) slot.fill([], this);
    this.node.remove();
  }
}
