// The handout's pictures. Each is drawn by the stage, and kept as plain SVG, which scales to paper.

import { el, pause, set } from "../../stage/static/dom.js";
import { drawing } from "../../stage/static/drawing.js";
import { fetched } from "../../stage/static/loader.js";
import { typeset } from "./markup.js";
import { offlineStage } from "./offline.js";

/** @param {{ data: import("./site.js").Settings, parentElement: HTMLElement }} component */
export async function handout({ data, parentElement }) {
  const easel = parentElement.appendChild(el("div", { class: "nb-off-page", inert: true }));

  /** Gives whether there was anything to draw. @type {(view: any, figure: Element | null) => Promise<boolean>} */
  async function draw(view, figure) {
    const stage = offlineStage(easel, view, data.plotly, () => {});
    do await pause(30);
    while (easel.querySelector(".nb-loading"));
    const picture = easel.querySelector(".nb-picture:not([hidden], :has(.nb-curtain))");
    const table = easel.querySelector(".nb-foot:not([hidden]) > .nb-table");
    for (const part of [picture, table].filter((part) => part !== null)) {
      const label = part.querySelector("figure")?.ariaLabel ?? "Bayes table";
      const drawn = drawing(part);
      const style = { "--width": drawn.getAttribute("width") };
      figure?.append(set(drawn, { role: "img", "aria-label": label, style }));
    }
    stage.close();
    return picture !== null;
  }

  for (const { name, file } of data.chapters.flatMap(({ steps }) => steps)) {
    const { prediction, views } = JSON.parse(await fetched(file, () => {}));
    const [asked, answered] = document.querySelectorAll(`[data-step="${name}"] > figure`);
    if (!views.length) continue;
    // A picture that would give the answer away is printed with the answer.
    if (!(await draw(prediction?.view ?? views[0], asked)) && prediction)
      await draw(views[0], answered);
  }
  easel.remove();
  await typeset(parentElement, data.typesetter);
  parentElement.querySelector("[role=status]")?.remove();
}
