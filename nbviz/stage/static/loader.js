// @ts-nocheck
// The script of every component. It fetches the other modules and the styles as one file, since a
// browser never asks again for a module that once failed to arrive.
//
// There is no top-level await here: WebKit fails when two components import a module that is in one.

// The folder of the first address is the app's root, under any sub-path and behind any proxy.
const FIRST = performance.getEntriesByType("navigation")[0]?.name ?? location.href;
// A saved page carries its files within it, and in Firefox has no first address.
export const served = (path) =>
  path.startsWith("data:") ? path : new URL(path.replace(/^\//, ""), FIRST);

export const unpacked = (stream) =>
  new Response(stream.pipeThrough(new DecompressionStream("gzip"))).text();

/** From disk a browser fetches nothing, but it runs a script. This one holds a file's address. */
const addressIn = (src) =>
  new Promise((resolve, onerror) => {
    const script = Object.assign(document.createElement("script"), { src, onerror });
    script.onload = () => (script.remove(), resolve(script.holds));
    document.head.append(script);
  });

/** The text of a gzipped file that is named by its content. It tries until it has it. */
export async function fetched(path, onFailure) {
  for (let tries = 0; ; tries++) {
    try {
      const url = path.startsWith("script:") ? await addressIn(path.slice(7)) : served(path);
      const { ok, body } = await fetch(url, { cache: tries ? "reload" : "force-cache" });
      if (ok) return await unpacked(body);
    } catch {
      // The same as a refusal.
    }
    onFailure();
    await new Promise((resolve) => setTimeout(resolve, Math.min(500 * 2 ** tries, 4000)));
  }
}

export const scriptUrl = (text) =>
  URL.createObjectURL(new Blob([text], { type: "text/javascript" }));

export const LOADING = "Loading the picture…";
export const RETRYING = "The picture did not arrive. Trying again: check your connection.";

const waiting = Object.assign(document.createElement("p"), { textContent: LOADING });
waiting.setAttribute("role", "status");

async function load() {
  const onFailure = () => (waiting.textContent = RETRYING);
  const { styles, modules, entries } = JSON.parse(await fetched("$BUNDLE", onFailure));
  document.head.append(Object.assign(document.createElement("style"), { textContent: styles }));
  const urls = { "stage/static/loader.js": import.meta.url };
  const link = (name) =>
    (urls[name] ??= scriptUrl(modules[name].replace(/"nbviz:(.+?)"/g, (_, to) => `"${link(to)}"`)));
  const [main] = await Promise.all(entries.map((name) => import(link(name))));
  waiting.remove();
  return main;
}

let main = null;
let loaded = null;

export default async function (component) {
  const part = component.name.replace("nbviz_", "");
  if (!loaded && ["scene", "site"].includes(part) && !waiting.isConnected)
    component.parentElement.append(waiting);
  loaded = await (main ??= load());
  return loaded[part](component);
}
