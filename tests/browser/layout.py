"""Whether a page fits its screen, can be read, and passes axe."""

from playwright.sync_api import expect

from tests.browser.student import STILL
from tests.needs import missing
from tests.pages.visit import ROOT

AXE = ROOT / "node_modules/axe-core/axe.min.js"
CONTROLS = ".nb-side :is([type=range], textarea, select, button)"

AUDIT = """async () => {
  const { violations } = await axe.run(".stMain, body > main", { resultTypes: ["violations"] });
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`));
}"""

OVERFLOW = """() => [document.documentElement, document.querySelector(".stMain")]
  .map((node) => node.scrollWidth - node.clientWidth)"""

# Whatever matches and hides some of its content, sideways or below.
CLIPPED = """(selector) => [...document.querySelectorAll(selector)]
  .filter((node) => getComputedStyle(node).overflowX !== "visible")
  .filter((node) => node.scrollWidth > node.clientWidth + 1
    || node.scrollHeight > node.clientHeight + 1 && !node.matches(".katex-display"))
  .map((node) => `${node.className}: ${node.textContent.slice(0, 60)}`)"""

# Labels in the pictures that lie on one another, or are too small to read.
ILLEGIBLE = """() => {
  const labels = [...document.querySelectorAll(".nb-picture svg text")]
    .map((node) => ({ node, text: node.textContent, box: node.getBoundingClientRect() }))
    .filter(({ text, box }) => text.trim() && box.width);
  const size = ({ node }) => {
    const { a, b } = node.getScreenCTM();
    return parseFloat(getComputedStyle(node).fontSize) * Math.hypot(a, b);
  };
  // A line's box is a few pixels taller than its letters.
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 3
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3;
  return labels.flatMap((one, i) => [
    ...(size(one) < 11 ? [`${one.text} is ${size(one)} px`] : []),
    ...labels.slice(0, i).filter(({ box }) => meet(box, one.box))
      .map(({ text }) => `${text} meets ${one.text}`),
  ]);
}"""

CUT = """() => [...document.querySelectorAll(".nb-plot text")].filter((label) => {
  const [box, plot] = [label, label.closest(".nb-plot")].map((one) => one.getBoundingClientRect());
  const lead = 0.15 * Math.min(box.width, box.height); // a line's box is taller than its letters
  const beyond = [
    plot.left - box.left, box.right - plot.right, plot.top - box.top, box.bottom - plot.bottom,
  ];
  return box.width && Math.max(...beyond) > lead;
}).map((label) => label.textContent)"""

# A rule or a cross-hair can reach any part of the area between the margins, and nothing outside it.
IN_REACH = """() => [...document.querySelectorAll(".nb-backdrop")].flatMap((plot) => {
  const { left, top } = plot.getBoundingClientRect();
  const { l, t, w, h } = plot._fullLayout._size;
  const labels = document.querySelectorAll(".nb-backdrop text, .nb-legend > *, figcaption");
  return [...labels].filter((label) => {
    const box = label.getBoundingClientRect();
    return Math.min(box.right, left + l + w) - Math.max(box.left, left + l) > 1
      && Math.min(box.bottom, top + t + h) - Math.max(box.top, top + t) > 1;
  }).map((label) => label.textContent);
})"""

# Safari zooms in on these.
SMALL_BOXES = """() => [...document.querySelectorAll(
    "input:is([type=text], [type=number], :not([type])), select, textarea")]
  .filter((node) => parseFloat(getComputedStyle(node).fontSize) < 16)
  .map((node) => node.outerHTML.slice(0, 200))"""


def audit(page):
    if not AXE.exists():
        missing("axe is not installed. Run npm install.")
    if page.evaluate("!window.axe"):
        page.add_script_tag(path=AXE)
    page.wait_for_function(STILL)
    return page.evaluate(AUDIT)


def check_in_view(parts):
    for part in parts.all():
        expect(part).to_be_in_viewport(ratio=0.99, timeout=5000)


def check_labels(page):
    """A plot's labels are whole, apart, and out of reach of whatever moves on it."""
    checks = {"cut": CUT, "in reach": IN_REACH, "illegible": ILLEGIBLE}
    assert {name: found for name, check in checks.items() if (found := page.evaluate(check))} == {}


def check_on_a_phone(page):
    assert page.evaluate(OVERFLOW) == [0, 0]
    assert page.evaluate(CLIPPED, ".katex-display, .nb-panel > *") == []
    assert page.evaluate(CLIPPED, "[role=radiogroup], .stMultiSelect div") == []
    assert page.evaluate(ILLEGIBLE) == []
    assert page.evaluate(SMALL_BOXES) == []
