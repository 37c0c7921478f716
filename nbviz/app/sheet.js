// A grid to type in, with a row for each class. It knows nothing of what the cells mean: Python reads
// them (`sheet.py`), and says what it took each column for.

import { button, el, group, set, write } from "../stage/static/dom.js";
import { rerunPage } from "./host/connection.js";

/**
 * @typedef {object} Settings See `Sheet` in stage/options.py.
 * @property {string} key
 * @property {string[][]} cells
 * @property {string} text
 * @property {[column: number, text: string][]} readings
 * @property {[row: number, column: number, text: string][]} filled
 * @property {[row: number, column: number][]} wrong
 * @property {[label: string, headings: string[]][]} additions
 * @property {string[][]} blank
 * @property {number} mostRows
 */

const TYPING_PAUSE_MS = 1200;
const STEPS = /** @type {Record<string, number>} */ ({ Enter: 1, ArrowDown: 1, ArrowUp: -1 });

/** @param {string} cell */
const quoted = (cell) => (/[",]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);

/** @param {string[][]} cells */
const asCsv = (cells) => cells.map((row) => row.map(quoted).join(",")).join("\n");

/** @param {HTMLInputElement | null} box */
function goTo(box) {
  box?.focus();
  box?.select();
}

/** @param {HTMLElement} node */
export function sheet(node) {
  const [grid, buttons] = [group("nb-sheet", "The given numbers"), el("div", { class: "nb-tool" })];
  /** @type {string[][]} */
  let cells = [];
  /** @type {Settings} */
  let settings;
  /** @type {(message: object) => void} */
  let keep;
  /** The cells as Python has them, or will. Null until they are edited. @type {string | null} */
  let sent = null;
  let timer = 0;
  node.append(grid, buttons);

  /** @type {(row: number, column: number) => HTMLInputElement} */
  const boxAt = (row, column) => grid.querySelector(`[name="${row},${column}"]`);

  function enter(pasted = "") {
    clearTimeout(timer);
    const text = asCsv(cells);
    if (!grid.isConnected || (!pasted && text === (sent ?? asCsv(settings.cells)))) return;
    keep({ text: (sent = text), pasted });
    rerunPage();
  }

  /** @type {(next: string[][], row: number, column: number) => void} */
  function reshape(next, row, column) {
    cells = next;
    build();
    enter();
    goTo(boxAt(Math.min(row, cells.length - 1), Math.min(column, cells[0].length - 1)));
  }

  /**
   * In a template, * is the feature that the last column is a value of, # is a number that makes
   * the heading new, and what stands in braces is selected, to be typed over.
   * @param {string[]} templates
   */
  function addColumns(templates) {
    const [headings, ...rows] = cells;
    const feature = /^(.+) = /.exec(headings.at(-1) ?? "")?.[1] ?? "feature";
    const parts = (/** @type {string} */ template, /** @type {number} */ n) =>
      template.split(/[{}]/).map((part) => part.replace("#", `${n}`).replace("*", () => feature));
    let n = 1;
    while (n < headings.length && headings.includes(parts(templates[0], n).join(""))) n++;
    const added = templates.map((template) => parts(template, n).join(""));
    const below = rows.map((row) => [...row, ...added.map(() => "")]);
    reshape([[...headings, ...added], ...below], 0, headings.length);
    const [before, name] = parts(templates[0], n);
    if (name) boxAt(0, headings.length).setSelectionRange(before.length, (before + name).length);
  }

  /** @type {(row: number, column: number) => HTMLElement} */
  function cell(row, column) {
    const box = el("input", {
      ...{ type: "text", name: `${row},${column}`, value: cells[row][column], size: 1 },
      ...{ autocomplete: "off", autocapitalize: "off", spellcheck: "false" },
      oninput() {
        cells[row][column] = box.value;
        label();
        clearTimeout(timer);
        timer = setTimeout(enter, TYPING_PAUSE_MS);
      },
      onblur: () => enter(),
      /** @param {KeyboardEvent} event */
      onkeydown(event) {
        if (!STEPS[event.key] || event.isComposing) return;
        event.preventDefault();
        enter();
        const next = boxAt(row + STEPS[event.key], column);
        goTo(next ?? (event.key === "Enter" ? boxAt(0, column + 1) : null));
      },
    });
    const without = (/** @type {any[]} */ list) => list.filter((_, i) => i !== (row || column));
    const remove = () => reshape(row ? without(cells) : cells.map(without), row, column);
    const isName = !row || !column;
    // Out of the way of Tab, since an emptied row or column counts for nothing too.
    const cross = isName && set(button(remove, "×"), { tabindex: -1 });
    return el("div", { class: isName && "nb-name" }, box, cross);
  }

  function build() {
    const column = (/** @type {string} */ _, /** @type {number} */ j) =>
      el(
        "div",
        {},
        cells.map((_, i) => (i || j ? cell(i, j) : el("div", { class: "nb-quiet" }, "Class"))),
        el("small", { class: "nb-quiet", id: `nb-reading-${j}` }),
      );
    set(grid, { style: { "--rows": cells.length - 1 } }).replaceChildren(...cells[0].map(column));
    buttons.firstChild.disabled = cells.length > settings.mostRows;
    label();
  }

  /** For a screen reader, each box is named after its heading and its class. */
  function label() {
    for (const box of grid.querySelectorAll("input")) {
      const [i, j] = box.name.split(",").map(Number);
      const [name, heading] = [cells[i][0] || `class ${i}`, cells[0][j] || `heading ${j}`];
      const title = !i ? `Heading ${j}` : !j ? `Class ${i}` : `${heading} for ${name}`;
      set(box, { "aria-label": title, "aria-describedby": j > 0 && `nb-reading-${j}` });
      set(box, { style: { "--letters": box.value.length } });
      if (box.nextSibling) set(box.nextSibling, { "aria-label": `Remove ${i ? name : heading}` });
    }
  }

  function annotate() {
    for (const box of grid.querySelectorAll("input")) {
      set(box, { placeholder: null, "aria-invalid": null });
    }
    for (const [i, j, placeholder] of settings.filled) set(boxAt(i, j), { placeholder });
    for (const [i, j] of settings.wrong) set(boxAt(i, j), { "aria-invalid": "true" });
    const readings = new Map(settings.readings);
    [...grid.children].forEach((column, j) => write(column.lastChild, readings.get(j) ?? ""));
  }

  function offerButtons() {
    const pasteBox = el("textarea", {
      ...{ rows: 1, placeholder: "Paste a table here", "aria-label": "Paste a table here" },
      onblur: () => pasteBox.value.trim() && enter(pasteBox.value),
    });
    const addClass = () => reshape([...cells, cells[0].map(() => "")], cells.length, 0);
    const swapped = () => cells[0].map((_, j) => cells.map((row) => row[j]));
    buttons.append(
      button(addClass, "+ Class"),
      ...settings.additions.map(([name, added]) => button(() => addColumns(added), `+ ${name}`)),
      button(() => reshape(swapped(), 1, 0), "Swap sides"),
      button(() => reshape(structuredClone(settings.blank), 1, 0), "Clear"),
      pasteBox,
    );
  }

  // Several cells, pasted anywhere, are a whole table.
  node.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!/[\t\n]/.test(text.trim())) return;
    event.preventDefault();
    enter(text);
  });

  /** @type {(data: Settings, send: unknown, keepMessage: typeof keep) => void} */
  function update(data, _, keepMessage) {
    const before = settings;
    [settings, keep] = [data, keepMessage];
    if (!before) offerButtons();
    if (before?.key !== data.key || (sent === null && before.text !== data.text)) {
      [cells, sent] = [structuredClone(data.cells), null];
      build();
    }
    if (asCsv(cells) === asCsv(data.cells)) annotate();
  }
  return { update };
}
