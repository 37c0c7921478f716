// Keeping an upload for after a reload: the other end is `sync.py`.

import { pause } from "../../stage/static/dom.js";
import { served } from "../../stage/static/loader.js";
import { keyedFrom } from "../host/page.js";
import { give, onFile } from "../host/uploader.js";
import { uploadsForbidden } from "./frame.js";
import * as store from "./upload-store.js";

const EXACTLY = { fatal: true, ignoreBOM: true };
const DROP_ZONE = keyedFrom("table-");
const WAY_BACK = `${keyedFrom("returning-")} input[type=file]:enabled`;

// The file is taken as it goes by, so that it need not be fetched back from the server.
let dropped = null;
onFile((file, zone) => zone.closest(DROP_ZONE) && (dropped = file));

async function bytesOf({ name, size }, url) {
  const same = dropped?.name === name && dropped.size === size;
  const bytes = same && (await dropped.arrayBuffer().catch(() => null));
  if (bytes) return bytes;
  const response = await fetch(served(url), { cache: "no-store" }); // or a copy stays on the disk
  if (!response.ok) throw new Error("The file did not arrive.");
  return response.arrayBuffer();
}

/**
 * Through one of Streamlit's uploaders, since a component's message could not hold 50 MB. Where
 * uploads are forbidden the table was pasted, so it gives the cells, to go back as they came.
 */
async function handBack({ id, name }, stillWanted) {
  const bytes = await store.read(id);
  if (!bytes) throw new Error("Another tab has forgotten it.");
  if (uploadsForbidden) return new TextDecoder("utf-8", EXACTLY).decode(bytes);
  const file = new File([bytes], name);
  (async () => {
    // The uploader is drawn some time after this tool, and afresh on each page.
    for (let given = null; stillWanted(); await pause(50)) {
      const input = document.querySelector(WAY_BACK);
      if (input && input !== given) give((given = input), file);
    }
  })();
}

let latest = null; // { order, send, node }
let report = null;
let queue = Promise.resolve();

/** Gives what Python needs to hear. Each part is tried even if another has failed. */
async function carryOut({ serial, forget, table, url, wanted, asking }) {
  const failed = [];
  const attempt = (part, work) => work().catch(() => void failed.push(part));
  const stillWanted = () => latest?.order.serial === serial;
  if (forget.length) await attempt("forget", () => store.forget(forget));
  if (url) await attempt("keep", () => store.use(table, bytesOf(table, url)));
  else if (table) await store.use(table).catch(() => null);
  const cells = wanted && (await attempt("return", () => handBack(wanted, stillWanted)));
  const listed = asking && (await store.list().catch(() => null));
  return { serial, failed, cells, tables: [], ...listed };
}

function tell() {
  if (latest && !latest.order.heard && report?.serial === latest.order.serial) latest.send(report);
}

let begun = null;

export const uploadSync = (node) => ({
  update(order, send) {
    latest = { order, send, node };
    if (order.serial !== begun) {
      begun = order.serial;
      queue = queue.then(async () => (report = await carryOut(order)));
    }
    queue.then(tell);
  },
  close() {
    if (latest?.node === node) [latest, begun] = [null, null];
  },
});
