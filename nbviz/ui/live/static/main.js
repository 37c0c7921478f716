// What Streamlit calls. A stage has two elements: a large `scene`, sent when the page runs, and
// small `values`, sent after each move. `tool` is a button that needs the browser.

import { el } from "./dom.js";
import { carry } from "./links.js";
import { Stage } from "./stage.js";
import { TOOLS } from "./tools.js";
import { onReconnect } from "./wire.js";

await new Promise((resolve) => {
  const href = new URL("live.css", import.meta.url);
  document.head.append(el("link", { rel: "stylesheet", href, onload: resolve, onerror: resolve }));
});

const stages = new Map();
let rerunPage = null;

// A restarted server knows none of this page's fragments, and would ignore every move until the
// whole page had run again. Streamlit does not ask for that run, so the scene does.
onReconnect(() => rerunPage?.());

/** Stages are named by page too: the next page may mount before the last one is cleaned up. */
function stageFor({ name, main }) {
  if (!stages.has(name)) stages.set(name, new Stage(main));
  return stages.get(name);
}

export function scene({ data, parentElement, setTriggerValue }) {
  const described = JSON.parse(new TextDecoder().decode(data));
  const stage = stageFor(described);
  if (stage.node.parentNode !== parentElement) parentElement.append(stage.node);
  stage.offer(described);
  rerunPage = () => stage.node.isConnected && setTriggerValue("reconnected", true);
  return () => {
    if (stage.node.parentNode !== parentElement) return;
    // Streamlit may only be moving the element; if so, the stage has a new parent by then.
    setTimeout(() => {
      if (stage.node.isConnected) return;
      stage.close();
      stages.delete(described.name);
    });
  };
}

export function values({ data, parentElement, setTriggerValue }) {
  carry(data.carried, parentElement);
  stageFor(data).follow(data, (commit) => setTriggerValue("commit", commit));
}

export function tool({ data, parentElement }) {
  parentElement.querySelector(".nb-tool")?.remove();
  parentElement.append(el("div", { class: "nb-tool" }, TOOLS[data.tool](data)));
}
