// The picture, or one panel of it, as a file.

import { el, pause } from "../stage/static/dom.js";
import { drawing } from "../stage/static/drawing.js";
import { isIdle } from "./host/page.js";

const PNG_SCALE = 3;

async function rasterised(blob) {
  const image = el("img", { src: URL.createObjectURL(blob) });
  await image.decode();
  const canvas = el("canvas", { width: PNG_SCALE * image.width, height: PNG_SCALE * image.height });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

const PARTS = ".nb-panel:not(.nb-is-legend), .nb-posterior, .nb-table";

/** Each panel that is on the page, by its title. */
export function parts() {
  const shown = [...document.querySelectorAll(`.nb-stage:not(.nb-preview *) :is(${PARTS})`)];
  const found = new Map();
  for (const node of shown.filter((node) => !node.closest("details:not([open])"))) {
    const title = node.getAttribute("aria-label");
    found.set(found.has(title) ? `${title} (${found.size + 1})` : title, node);
  }
  return found;
}

/** One of `parts`, or with no title the main picture, as "png" or "svg" once it has been drawn. */
export async function snapshot(extension, title = "") {
  do await pause(50);
  while (document.querySelector(".nb-loading") || !isIdle());
  const part = parts().get(title);
  const whole = document.querySelector('[data-testid="picture"]');
  const drawn = part ? drawing(part, part.getAttribute("aria-label")) : drawing(whole);
  const file = new Blob([new XMLSerializer().serializeToString(drawn)], { type: "image/svg+xml" });
  return extension === "png" ? rasterised(file) : file;
}
