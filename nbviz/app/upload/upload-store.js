// The visitor's own tables, in this browser's storage. docs/formats.md describes the format.
//
// Every tab can read IndexedDB, and sessionStorage is too small for a file. So a table that is not
// to be remembered is encrypted into the first, and its key, name and corrections are in the second.

import { served } from "../../stage/static/loader.js";
import { chacha20 } from "./chacha20.js";

const NAME = `nbviz.tables:${served("./").pathname}`; // one host may serve several dashboards
const VERSION = 1;
const WEEK_MS = 7 * 24 * 60 * 60 * 1000;

/** Reads, or first writes, a text that outlasts a reload and that no other tab sees. */
function inThisTab(name, text) {
  try {
    if (text !== undefined) sessionStorage.setItem(name, text);
    return sessionStorage.getItem(name);
  } catch {
    return null; // a remembered table is then offered with a button
  }
}

/** The id of the record that this tab uses. */
const pointer = (id) => inThisTab(NAME, id);

/** `{ key, table }` if that record is encrypted, and otherwise null. "" erases it. */
const secret = (value) =>
  JSON.parse(inThisTab(`${NAME}:secret`, value && JSON.stringify(value)) || "null");

const randomWords = (count) => [...crypto.getRandomValues(new Uint32Array(count))];

const arrival = performance.getEntriesByType("navigation")[0]?.type;

// A closed tab that is reopened gets its sessionStorage back, and arrives as if by Back. So does
// one that the browser unloaded to save memory, but that one was never closed.
if (arrival === "back_forward" && !document.wasDiscarded) secret("");

// A tab that was not reloaded may be a copy of another, or may have followed someone's link.
let held = arrival === "reload" ? pointer() : null;

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** All of `work` is done, or none of it. */
async function transact(work) {
  const opening = indexedDB.open(NAME, VERSION);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("tables", { keyPath: "id" });
    opening.result.createObjectStore("files");
  };
  const database = await result(opening);
  try {
    const both = database.transaction(["tables", "files"], "readwrite");
    const [tables, files] = [both.objectStore("tables"), both.objectStore("files")];
    const remove = (id) => [tables, files].forEach((store) => store.delete(id));
    const ended = new Promise((resolve, reject) => {
      both.oncomplete = resolve;
      both.onabort = () => reject(both.error);
    });
    const working = work({ tables, files, remove }).catch(() => both.abort());
    return (await Promise.all([working, ended]))[0];
  } finally {
    database.close();
  }
}

/** Latest first. A closed tab cannot delete its encrypted record, so old ones are deleted here. */
async function records({ tables, remove }) {
  const all = await result(tables.getAll());
  const old = all.filter(
    ({ id, encrypted, used }) => encrypted && id !== pointer() && Date.now() - used > WEEK_MS,
  );
  for (const { id } of old) remove(id);
  return all.filter((record) => !old.includes(record)).sort((a, b) => b.used - a.used);
}

/** The tables that this tab may open, and whether the one that it last used has gone. */
export async function list() {
  const [all, mine] = [await transact(records), secret()?.table];
  const tables = all.flatMap((record) => {
    const [own, remembered] = [record.id === pointer(), !record.encrypted];
    if (remembered ? record.id === mine?.id : !(own && mine)) return [];
    const { id, name, size, choices } = remembered ? record : mine;
    return { id, name, size, choices, remembered, own, reloaded: record.id === held };
  });
  return { tables, lost: Boolean(pointer()) && !tables.some(({ own }) => own) };
}

/** An ArrayBuffer, since a private window of Safari stores no Blob. */
export async function read(id) {
  const key = secret()?.table.id === id && secret().key;
  const bytes = await transact(({ files }) => result(files.get(key ? pointer() : id)));
  return bytes && key ? chacha20(key, bytes) : bytes;
}

export async function forget(ids) {
  if (ids.includes(secret()?.table.id ?? pointer())) {
    ids = [...ids, pointer()];
    pointer("");
    secret("");
  }
  await transact(async ({ remove }) => ids.forEach(remove));
}

/**
 * This tab now uses `table`, which takes the place of its last one unless another tab took that up.
 * Without `content`, a table that is not here stays away: another tab may have forgotten it.
 */
export async function use({ remembered, ...table }, content = null) {
  const unchanged = !content && secret()?.table.id === table.id;
  const [id, key] = remembered
    ? [table.id, null]
    : unchanged
      ? [pointer(), secret().key]
      : [randomWords(4).join("-"), randomWords(8)];
  pointer(id); // even if it cannot be stored, or a reload would bring back the one before
  secret("");
  const keyKept = key && secret({ key, table });
  const plain = await content;
  if (key && !keyKept) throw new Error("This tab cannot keep a key.");
  const bytes = plain && key ? chacha20(key, plain) : plain;
  await transact(async ({ tables, files, remove }) => {
    const all = await records({ tables, remove });
    const same = all.find((record) => record.id === id);
    if (!same && !bytes) return;
    if (all.some((last) => last.id === held && last !== same && !last.shared)) remove(held);
    const shared = Boolean(same && (same.shared || held !== id));
    tables.put({ ...(key ? { id, encrypted: true } : table), shared, used: Date.now() });
    if (bytes) files.put(bytes, id);
  });
  held = id;
}
