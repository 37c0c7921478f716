// Buttons that only the browser can serve.

import { el } from "./dom.js";
import { settled } from "./wire.js";

const button = (label, onclick) => el("button", { type: "button", onclick }, label);

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Plain http on a classroom network has no clipboard API.
    const area = el("textarea", { class: "nb-unseen" }, text);
    document.body.append(area);
    area.select();
    const copied = document.execCommand("copy");
    area.remove();
    return copied;
  }
}

function copyLink({ caveat }) {
  const said = el("div", { class: "nb-said", role: "status" });
  const node = button("Copy link", async () => {
    await settled();
    // Community Cloud shows the app in a frame under /~/+/.
    const link = location.href.replace("/~/+/", "/");
    said.textContent = (await copy(link)) ? `Link copied. ${caveat}` : `Copy this link: ${link}`;
    node.focus();
    setTimeout(() => (said.textContent = ""), caveat ? 9000 : 3000);
  });
  return [node, said];
}

function saveFigure({ name }) {
  return ["PNG", "SVG"].map((kind) =>
    button(`Figure as ${kind}`, async () => {
      const { save } = await import("./snapshot.js");
      await save(document.querySelector('[data-testid="picture"]'), name, kind.toLowerCase());
    }),
  );
}

export const TOOLS = { copyLink, saveFigure };
