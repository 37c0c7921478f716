// Seeing that Streamlit's uploaders take the files that they are given.

import { pause } from "../../stage/static/dom.js";
import { OVERDUE_MS } from "./channel.js";

const LOOK_MS = 50;

/** `listener` gets each file that is chosen or dropped, and the zone that it went to. */
export function onFile(listener) {
  const notice = ({ target, dataTransfer }) => {
    const zone = target.closest?.("[data-testid=stFileUploaderDropzone]");
    const file = zone && (dataTransfer ?? target).files?.[0];
    if (file) listener(file, zone);
  };
  for (const type of ["change", "drop"]) addEventListener(type, notice, { capture: true });
}

export function give(input, file) {
  const transfer = new DataTransfer();
  transfer.items.add(file);
  input.files = transfer.files;
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

let files = 0;

// An uploader first asks the server where to send the file. A run that starts just then wipes the
// answer, and the uploader would wait for ever, showing nothing.
onFile(async (file, zone) => {
  const mine = ++files;
  for (let waited = 0; waited < OVERDUE_MS; waited += LOOK_MS) {
    await pause(LOOK_MS);
    const taken = !zone.isConnected || zone.querySelector("[data-testid=stFileChip]");
    if (taken || mine !== files) return;
  }
  give(zone.querySelector("input"), file);
});
