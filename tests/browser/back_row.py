"""Whether the back row can read a presenter's screen."""

LEAST_SHARE, LEAST_ANSWER_PX, LEAST_LABEL_PX = 0.6, 28, 20

# Every piece of text that is drawn: its size on the screen, and what keeps it from being read.
TEXTS = """() => {
  const main = document.querySelector(".stMain");
  const style = (node) => getComputedStyle(node);
  const lineage = (node) => (node === main ? [] : [node, ...lineage(node.parentElement)]);
  const forScreenReaders = (node) => node.clientWidth <= 1 && style(node).overflowX === "hidden";
  const drawn = (node) => node.checkVisibility({ visibilityProperty: true, opacityProperty: true })
    && !node.closest(".katex, .stDataFrame, [data-testid=stIconMaterial]")
    && !lineage(node).some(forScreenReaders);

  const pieces = [];
  const walker = document.createTreeWalker(main, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { data: text, parentElement: node } = walker.currentNode;
    const range = new Range();
    range.selectNode(walker.currentNode);
    pieces.push({ node, text, lines: [...range.getClientRects()] });
  }
  for (const node of main.querySelectorAll("input:not([type=range]), select, textarea")) {
    const text = node.value || node.placeholder;
    pieces.push({ node, text, lines: [node.getBoundingClientRect()], boxed: true });
  }
  const shown = pieces.filter(({ node, text, lines }) => text?.trim() && lines[0] && drawn(node));

  const size = (node) => {
    const { a, b } = node.getScreenCTM?.() ?? { a: node.currentCSSZoom, b: 0 };
    return parseFloat(style(node).fontSize) * Math.hypot(a, b);
  };
  // A line's box is taller than its letters, most of all above them.
  const letters = ({ node, lines, boxed }) => lines.map(({ left, right, top, bottom }) => {
    const [above, below] = boxed ? [1, 1] : [size(node) / 4, size(node) / 10];
    return node.closest("[transform*='rotate(-90']")
      ? { left: left + above, right: right - below, top, bottom }
      : { left: left + 1, right: right - 1, top: top + above, bottom: bottom - below };
  });
  const meet = (a, b) => a.left < b.right && b.left < a.right
    && a.top < b.bottom && b.top < a.bottom;
  const within = (a, b) => a.left >= b.left && a.right <= b.right
    && a.top >= b.top && a.bottom <= b.bottom;
  const frames = (node) => lineage(node)
    .filter((box) => style(box).overflowX !== "visible" || box.matches(".nb-panel"));
  const overflows = (node) => node.scrollWidth > node.clientWidth + 1
    || node.scrollHeight > node.clientHeight + 1;

  shown.forEach((piece) => (piece.ink = letters(piece)));
  return shown.map(({ node, text, ink, boxed }, i) => ({
    text,
    size: size(node),
    cut: boxed && overflows(node)
      || frames(node).some((box) => !ink.every((a) => within(a, box.getBoundingClientRect()))),
    meets: shown.slice(0, i)
      .find((other) => other.ink.some((a) => ink.some((b) => meet(a, b))))?.text,
    onScreen: ink.every((a) => within(a, main.getBoundingClientRect())),
    needed: !!node.closest(`.st-key-top, .st-key-tour, .st-key-options, .st-key-ask,
      [data-testid=picture], [data-testid=picture] + .nb-side`),
    posterior: !!node.closest("[data-testid=posterior] :is(.nb-named, .nb-number)"),
    readout: !!node.closest(".nb-side .nb-readout dd"),
    takeaway: !!node.closest(".nb-takeaway"),
  }));
}"""


def largest_words(tab):
    texts = tab.page.evaluate(TEXTS)
    most = max(text["size"] for text in texts)
    return "".join(text["text"] for text in texts if text["size"] == most).strip()


def faults(tab, least_label_px=LEAST_LABEL_PX):
    """All that the back row would complain of."""
    texts = tab.page.evaluate(TEXTS)
    assert len(texts) > 9
    parts = ([t for t in texts if t[part]] for part in ("posterior", "readout", "takeaway"))
    answer = next(filter(None, parts), [])
    for text in texts:
        least = LEAST_ANSWER_PX if text in answer else least_label_px
        if round(text["size"], 2) < least:
            yield f"{text['text']} is {text['size']:.1f} px"
        if text["cut"]:
            yield f"{text['text']} is cut"
        if text["meets"]:
            yield f"{text['text']} meets {text['meets']}"
        if (text["needed"] or text["takeaway"] or text in answer) and not text["onScreen"]:
            yield f"{text['text']} is off the screen"
    if tab.page.locator("[data-testid=picture]:not(:has(.nb-curtain))").count():
        box, height = tab.picture.bounding_box(), tab.page.viewport_size["height"]
        if box["height"] < LEAST_SHARE * height or box["y"] + box["height"] > height:
            yield f"The picture runs from {box['y']:.0f} to {box['y'] + box['height']:.0f} px"
