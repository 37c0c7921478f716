// What the loader calls for `mount.py`. A stage has two elements: a large `scene`, sent when the page
// runs, and small `values`, sent whenever Python has heard of a move. A `tool` is anything else that needs the browser.

import { el } from "../stage/static/dom.js";
import { fetched, unpacked } from "../stage/static/loader.js";
import "../stage/static/printing.js";
import { readScene, Stage } from "../stage/static/stage.js";
import { classKey, draft, joining, ownClasses } from "./classroom/class-page.js";
import { room } from "./classroom/live.js";
import "./clicker.js";
import { backToQuestion, contents, resume } from "./course-progress.js";
import { senderOf } from "./host/connection.js";
import "./host/formulas.js";
import "./host/popovers.js";
import { passOnEdits, watchMoves } from "./moves.js";
import { previews } from "./previews.js";
import { sheet } from "./sheet.js";
import "./skip-link.js";
import { downloads, homeworkSeed, page, saveFigure } from "./tools.js";
import { uploadSync } from "./upload/upload-sync.js";

/** Each fills the node that it is given, and returns { update(data, send, keep), close() }. */
const TOOLS = {
  ...{ page, saveFigure, downloads, homeworkSeed, uploadSync, sheet },
  ...{ previews: (node) => previews(node, stagesFrom), resume, contents, backToQuestion },
  ...{ room, joining, ownClasses, classKey, draft },
};

const stages = new Map();
const tools = new WeakMap();

/** Stages are named by page too: the next page may mount before the last one is cleaned up. */
function stageFor({ name, main }) {
  if (!stages.has(name)) stages.set(name, new Stage(main, passOnEdits));
  return stages.get(name);
}

/** For scenes that come in a file, each with its values, and that no one can move. */
async function stagesFrom(url) {
  return JSON.parse(await fetched(url, () => {})).map(([scene, values]) => {
    const stage = new Stage(false, () => {});
    stage.offer(readScene(scene));
    stage.follow(values);
    return stage;
  });
}

/** Streamlit cleans up after every change of data, and when it only moves an element. */
const whenGone = (node, close) => () => setTimeout(() => node.isConnected || close());

let unpacking = Promise.resolve(); // one after another, so that a large scene cannot overtake its successor

export async function scene({ data, parentElement }) {
  const unpack = () => unpacked(new Response(data).body);
  const described = readScene(JSON.parse(await (unpacking = unpacking.then(unpack, unpack))));
  const stage = stageFor(described);
  if (stage.node.parentNode !== parentElement) parentElement.append(stage.node);
  stage.offer(described);
  return whenGone(stage.node, () => {
    stage.close();
    if (stages.get(described.name) === stage) stages.delete(described.name);
  });
}

export function values(component) {
  const message = JSON.parse(new TextDecoder().decode(component.data));
  const stage = stageFor(message);
  watchMoves({ stage, sender: senderOf(component, "values"), outdatedBy: message.outdatedBy });
  stage.follow(message);
}

/** A tool is made once, or a button could be replaced in the middle of a click. */
export function tool(component) {
  const { data, parentElement } = component;
  if (tools.get(parentElement)?.name !== data.tool) {
    const node = el("div", { class: "nb-tool" });
    tools.get(parentElement)?.node.remove();
    tools.set(parentElement, { name: data.tool, node, ...TOOLS[data.tool](node) });
    parentElement.append(node);
  }
  const { node, update, close } = tools.get(parentElement);
  const { send, keep } = senderOf(component, data.tool);
  update(data, send, keep);
  return whenGone(node, () => close?.());
}
