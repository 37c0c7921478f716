// @ts-nocheck
// One scene on the page: its picture, answer, controls, Bayes table and words, redrawn together.

import { Announcer } from "./announce.js";
import { answer, bayesTable } from "./answer.js";
import { CONTROLS } from "./controls.js";
import { arrange, el, nodesOf, redraw, set, sharedStart } from "./dom.js";
import { Edits } from "./edits.js";
import { goal } from "./goal.js";
import { retell } from "./panels/card.js";
import * as PANELS from "./panels/index.js";
import { LAYERS } from "./panels/layers.js";
import { fill, paragraphs } from "./sentences.js";
import { LIVE, State } from "./state.js";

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
  edits = new Edits(() => this.#edited());
  words = el("div", { class: "nb-words" });
  #listening = new AbortController();
  #resizing = new ResizeObserver(() => this.draw());
  #announcer = new Announcer();
  #offered = null;
  #message = null;
  #confirmed = null;
  #pressedOutside = false;

  /** `onedit` is called after each edit, and as a move ends. */
  constructor(main, onedit) {
    this.onedit = onedit;
    this.slots = {
      picture: new Slot({ class: "nb-picture", "data-testid": main && "picture" }),
      side: new Slot({ class: "nb-side" }),
      foot: new Slot({ class: "nb-foot" }),
    };
    const nodes = nodesOf(Object.values(this.slots));
    this.node = el("div", { class: "nb-stage" }, nodes, this.words, this.#announcer.node);
    this.#resizing.observe(this.slots.picture.node);

    const options = { signal: this.#listening.signal, capture: true };
    // Only a drag holds a move open: a menu that opens on a press may swallow the release.
    const press = ({ type, target, button }) => {
      if (!this.node.contains(target)) this.edits.rest();
      else if (type === "pointerdown" && !button && target.closest(DRAGGED)) this.edits.hold();
    };
    for (const type of ["pointerdown", "focusin"]) addEventListener(type, press, options);
    // A press below the stage enters a typed value. New words must not move what is being pressed.
    const pressing = ({ type, target }) => {
      const was = this.#pressedOutside;
      this.#pressedOutside = type === "pointerdown" && !this.node.contains(target);
      if (was) setTimeout(() => this.#drawWords());
    };
    for (const type of ["pointerdown", "pointerup", "pointercancel", "keydown"]) {
      addEventListener(type, pressing, options);
    }
    for (const type of ["pointerup", "pointercancel", "blur"]) {
      // Only the window's own blur counts, so that one is not captured.
      addEventListener(type, () => this.edits.release(), { ...options, capture: type !== "blur" });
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

  follow(message) {
    this.#message = message;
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
    this.edits.forget(this.#message.serial);
    // Streamlit hands these over some time after its run ends, so tests wait for them here.
    this.node.dataset.scene = this.scene.id;
    this.node.dataset.run = this.#message.run ?? 0;
    this.draw();
    this.#edited();
  }

  /** Whether the scene lacks what an edit needs: Python must read it, or work out new tables. */
  get needsScene() {
    const lacks = (edit) =>
      !("value" in edit) || this.scene.updatesOnRelease.keys.includes(edit.key);
    return this.edits.all.some(lacks);
  }

  #edited() {
    if (this.state && !this.edits.moving && !this.needsScene) this.#announcer.rested(this);
    this.onedit();
  }

  /** A drag or a key press. The scene has all that it needs. */
  move(changes) {
    for (const [key, value] of Object.entries(changes)) {
      const spelled = new Map(this.scene.controls[key].spellings).get(value) ?? value;
      this.edit(key, { value, text: String(spelled ?? "") });
    }
    this.draw();
  }

  /** Typed text. Python reads it and returns its exact terms. */
  type(key, text, wait = 0) {
    this.edit(key, { text }, wait);
  }

  edit(key, edit, wait) {
    this.#announcer.moved();
    this.edits.add({ ...edit, key, fingerprint: this.#confirmed.fingerprints[key] }, wait);
  }

  draw() {
    // A box that is removed with its scene enters its text, while the next scene is half built.
    if (!this.scene || this.#confirmed?.scene !== this.scene.id || !this.node.isConnected) return;
    const [values, texts, complaints] = ["values", "texts", "complaints"].map((name) => ({
      ...this.#confirmed[name],
    }));
    const positions = { ...values };
    const { starts, fingerprints = {} } = this.#confirmed;
    const ahead = this.edits.all.filter((edit) => edit.fingerprint === fingerprints[edit.key]);
    for (const { key, ...edit } of ahead) {
      if ("value" in edit) positions[key] = edit.value;
      if (!this.scene.updatesOnRelease.keys.includes(key)) values[key] = positions[key];
      texts[key] = edit.text;
      delete complaints[key];
    }
    const chosen = [...(this.#confirmed.chosen ?? []), ...ahead.map(({ key }) => key)];
    this.state = new State(this.scene, { values, positions, texts, complaints, chosen, starts });
    const behind = this.scene.updatesOnRelease.keys.some((key) => positions[key] !== values[key]);
    this.node.classList.toggle("nb-behind", behind);
    for (const slot of Object.values(this.slots)) {
      for (const part of slot.parts) part.update?.(this.state);
    }
    this.#drawWords();
  }

  /** Python's own words stand until a control moves. */
  #drawWords() {
    if (this.#pressedOutside || !this.state) return;
    const [{ scene }, { words = [] }] = [this.state, this.#confirmed];
    const refill = scene.words.length && (this.edits.all.length || !words.length);
    const filled = ([style, recipe]) => [style, fill(recipe, this.state)];
    redraw(this.words, paragraphs(refill ? scene.words.map(filled) : words));
  }

  close() {
    this.edits.forget();
    this.edits.release();
    this.#listening.abort();
    this.#resizing.disconnect();
    for (const slot of Object.values(this.slots)) slot.fill([], this);
    this.node.remove();
  }
}
