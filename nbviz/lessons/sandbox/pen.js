// Changing the drawing, by pointer or by key. Whatever is done, the test point goes there too.

import { button, el, group, named, pressed, set, write } from "../../stage/static/dom.js";
import { draggable } from "../../stage/static/touch.js";
import { placing } from "./layers.js";
import { written } from "./points.js";

const TOOLS = { draw: "Draw", spray: "Spray", erase: "Erase", test: "Test" };
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };
const REACH = { mouse: 10, other: 18, erase: 20, spray: 28 }; // pixels
const [STRIDE, LONG_STRIDE] = [5, 25]; // stops
const MOST_UNDONE = 100;

export class Pen {
  tool = "draw";
  label = 0;
  #undoStack = [];
  #now = null;
  #inStroke = false; // until a stroke ends, all that it does is one change
  #dragged = -1;

  constructor(stage, most) {
    Object.assign(this, { stage, most });
    const choose = (choice) => () => {
      Object.assign(this, choice);
      this.#dragged = -1;
      stage.draw();
    };
    const drawing = () => (this.tool === "spray" ? "spray" : "draw");
    this.tools = Object.entries(TOOLS).map(([tool, title]) => button(choose({ tool }), title));
    this.labels = stage.scene.classes.map((style, label) =>
      button(() => choose({ label, tool: drawing() })(), named(style)),
    );
    this.back = button(() => this.undo(), "Undo");
    this.status = el("span", { class: "nb-complaint", role: "status" });
    const clear = button(() => stage.move({ points: written([]) }), "Clear");
    const groups = { Tool: this.tools, Class: this.labels, Drawing: [this.back, clear] };
    const bar = Object.entries(groups).map((entry) => group("nb-buttons", ...entry));
    this.node = el("div", { class: "nb-pens" }, bar, this.status);
  }

  /** Any change to the drawing can be undone, wherever it came from. */
  update({ values: { shape, points }, live }) {
    if (this.#now && (this.#now.shape !== shape || this.#now.points !== points)) {
      if (this.#inStroke !== "begun")
        this.#undoStack = [...this.#undoStack.slice(-MOST_UNDONE), this.#now];
      this.#inStroke &&= "begun";
    }
    this.#now = { shape, points };
    pressed(this.tools, Object.keys(TOOLS).indexOf(this.tool));
    pressed(this.labels, this.label);
    set(this.back, { "aria-disabled": String(!this.#undoStack.length) });
    const full = live.model.points.length >= this.most;
    write(this.status, full ? `A drawing holds ${this.most} points. Erase some to add more.` : "");
  }

  undo() {
    if (!this.#undoStack.length) return;
    [this.#now, this.#dragged, this.#inStroke] = [null, -1, false];
    this.stage.move(this.#undoStack.pop());
  }

  /** A layer of the plot, which takes the pointer and the keys. */
  listen({ node, locate }) {
    let frame = null;
    const follow = (event, lands) => {
      const { x, y } = locate(event)[0];
      const at = placing(frame, this.stage.state.live).stops(x, y);
      this.#use(frame, at, lands && (REACH[event.pointerType] ?? REACH.other));
    };
    const release = () => ([this.#dragged, this.#inStroke] = [-1, false]);
    const handle = el("button", {
      type: "button",
      class: "nb-handle",
      "aria-label":
        "The drawing: the arrow keys move the test point, and Enter uses the tool there",
      onkeydown: (event) => this.#onKey(event, frame),
      onclick: ({ detail }) => {
        if (detail) return;
        if (this.#dragged >= 0) return release();
        const before = this.stage.state.live.model.points.length;
        this.#inStroke = true;
        this.#use(frame, this.stage.state.live.at.map(Math.round), REACH.mouse);
        if (this.#dragged < 0 || this.#dragged === before) release();
      },
    });
    node.append(handle);
    draggable(node, (press) => {
      let begun = false; // a finger that turns out to scroll draws nothing
      return (event) => {
        if (!frame || !press.isPrimary) return;
        if (!begun) {
          [this.#dragged, this.#inStroke, begun] = [-1, true, true];
          follow(press, true);
        }
        if (event !== press) follow(event, false);
      };
    });
    // A tap draws only at its click. A key's click has no `detail`.
    set(node, { onlostpointercapture: release, onclick: ({ detail }) => detail && release() });
    return (_, latest) => (frame = latest);
  }

  #onKey(event, frame) {
    if (event.key === "z" && (event.ctrlKey || event.metaKey)) return this.undo();
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    const { live } = this.stage.state;
    const { pixels, stops } = placing(frame, live);
    const stride = event.shiftKey ? LONG_STRIDE : STRIDE;
    const at = stops(...pixels(...live.at.map((stop, i) => stop + stride * ARROWS[event.key][i])));
    this.#use(frame, at, false, this.#dragged < 0 ? "test" : "draw");
  }

  /** `reach` is given as a stroke begins: how near a point must be, to be picked up. */
  #use(frame, at, reach, tool = this.tool) {
    const { live, scene } = this.stage.state;
    const { pixels, stops } = placing(frame, live);
    const [x, y] = pixels(...at);
    const away = ([, i, j]) => Math.hypot(...pixels(i, j).map((p, axis) => p - [x, y][axis]));
    let points = [...live.model.points];
    const add = (place) => points.length < this.most && points.push([this.label, ...place]);

    if (tool === "erase") points = points.filter((point) => away(point) > REACH.erase);
    for (let n = reach ? 4 : 1; tool === "spray" && n > 0; n--) {
      const [far, angle] = [REACH.spray * Math.sqrt(Math.random()), 2 * Math.PI * Math.random()];
      add(stops(x + far * Math.cos(angle), y + far * Math.sin(angle)));
    }
    if (tool === "draw" && reach) {
      const distances = points.map(away);
      const least = Math.min(...distances);
      this.#dragged = least <= reach ? distances.indexOf(least) : add(at) - 1;
      at = points[this.#dragged]?.slice(1) ?? at;
    } else if (tool === "draw" && points[this.#dragged]) {
      points[this.#dragged] = [points[this.#dragged][0], ...at];
    }
    const [across, up] = ["test.x", "test.y"].map((key, i) => scene.controls[key].nodes[at[i]]);
    const text = written(points);
    this.stage.move({
      ...(text !== live.text && { points: text }),
      "test.x": across,
      "test.y": up,
    });
  }
}
