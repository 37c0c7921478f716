// What this browser keeps about classes. docs/formats.md describes the entries.

const PREFIX = "nbviz.class.";

// Even to name a storage throws where it is blocked, so each is behind a function.
export const [COMPUTER, TAB] = [() => localStorage, () => sessionStorage];
// For a browser that stores nothing.
const meanwhile = new Map([COMPUTER, TAB].map((storage) => [storage, new Map()]));

export function read(name, storage = COMPUTER) {
  try {
    return JSON.parse(storage().getItem(PREFIX + name)) ?? meanwhile.get(storage).get(name);
  } catch {
    return meanwhile.get(storage).get(name);
  }
}

/** Null removes it. False if it will last only until a reload. */
export function keep(name, value, storage = COMPUTER) {
  meanwhile.get(storage).delete(name);
  try {
    if (value === null) storage().removeItem(PREFIX + name);
    else storage().setItem(PREFIX + name, JSON.stringify(value));
    return true;
  } catch {
    meanwhile.get(storage).set(name, value);
    return false;
  }
}

/** A class's `key` and `title`, from this tab or else from this computer. */
export function keyTo(code) {
  const own = read(`key.${code}`, TAB);
  // One tab cannot reach into another's storage, so forgetting leaves its time for them to find.
  if (own && own.at < (read(`forgot.${code}`) ?? 0)) keep(`key.${code}`, null, TAB);
  return read(`key.${code}`, TAB) ?? read(`key.${code}`);
}

// A closed tab that is reopened gets its storage back, and arrives as if by Back: see `upload-store.js`.
const arrival = performance.getEntriesByType("navigation")[0]?.type;
if (arrival === "back_forward" && !document.wasDiscarded)
  for (const code of owned()) keep(`key.${code}`, null, TAB);

export const isRemembered = (code) => Boolean(read(`key.${code}`));

export function keepKey(code, { key, title }, remember) {
  keep(`key.${code}`, null, remember ? TAB : COMPUTER);
  if (remember) return keep(`key.${code}`, { key, title });
  return keep(`key.${code}`, { key, title, at: Date.now() }, TAB);
}

export function forgetKey(code) {
  keep(`forgot.${code}`, Date.now());
  for (const storage of [COMPUTER, TAB]) keep(`key.${code}`, null, storage);
  keep(`draft.${code}`, null, TAB);
}

/** The codes of the classes whose keys it has. */
export function owned() {
  try {
    const names = [COMPUTER, TAB].flatMap((storage) => Object.keys(storage()));
    const codes = names.filter((name) => name.startsWith(`${PREFIX}key.`));
    return [...new Set(codes.map((name) => name.split(".").pop()))].filter(keyTo).sort();
  } catch {
    return [];
  }
}

/** A random name, which gives this browser one guess in each round. */
export function browser() {
  if (!read("browser")) keep("browser", crypto.getRandomValues(new Uint32Array(4)).join("-"));
  return read("browser");
}
