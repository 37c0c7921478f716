// Inside another page's iframe. The other end is `frame.py`.

import { hasUploadCookie } from "../host/page.js";

const isEmbedding = ([key]) => /^embed(_options)?$/i.test(key);

function embeddedAs(address, search) {
  const url = new URL(address);
  const view = [...url.searchParams];
  const embedding = [...new URLSearchParams(search)].filter(isEmbedding);
  if (embedding.length || view.some(isEmbedding)) {
    url.search = new URLSearchParams([...embedding, ...view.filter((pair) => !isEmbedding(pair))]);
  }
  return url.href;
}

/** Streamlit reads `embed` and `embed_options` from the address each time, and Python cannot. */
export const inThisFrame = (address) => embeddedAs(address, location.search);

/** This view, for a tab of its own. Community Cloud shows the app in a frame under /~/+/. */
export const inItsOwnTab = () => embeddedAs(location.href.replace("/~/+/", "/"), "");

function underAnotherOrigin() {
  try {
    return top.origin !== origin;
  } catch {
    return true;
  }
}

export const uploadsForbidden = underAnotherOrigin() && !hasUploadCookie();

document.body.classList.toggle("nb-no-uploads", uploadsForbidden);

// However it is about to be opened: by a click, a key, the middle button or its menu.
for (const type of ["pointerdown", "focusin", "click"]) {
  const aim = ({ target }) => target.matches?.(".nb-own-tab a") && (target.href = inItsOwnTab());
  addEventListener(type, aim, { capture: true });
}
