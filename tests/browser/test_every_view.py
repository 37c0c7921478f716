"""Each view is free of errors, passes axe in both themes, and fits a projector and a phone."""

import re

import pytest
from playwright.sync_api import expect

from nbviz.classroom import steps
from nbviz.lessons.shared.lesson import ARITHMETIC
from tests.browser.student import SETTLED, Student
from tests.needs import missing
from tests.pages.views import VIEWS
from tests.pages.visit import ROOT

AXE = ROOT / "node_modules/axe-core/axe.min.js"
LINKS = [*VIEWS, "/contours?ask=1", "/your_data", "/practice", "/classroom"]
STEPS = {step.name: step.address for step in steps.path(steps.TOUR)}

STILL = "document.getAnimations().every((one) => one.playState !== 'running')"

AUDIT = """async () => {
  const { violations } = await axe.run(".stMain, body > main", { resultTypes: ["violations"] });
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`));
}"""

OVERFLOW = """() => [document.documentElement, document.querySelector(".stMain")]
  .map((node) => node.scrollWidth - node.clientWidth)"""

# Each control in turn is brought into view, and the answer must then be there too.
APART = """() => {
  const answer = document.querySelector("[data-testid=posterior], .nb-readout");
  const inputs = document.querySelectorAll(".nb-side :is([type=range], select, textarea, button)");
  const seen = (node) => {
    const { left, top, bottom, width } = node.getBoundingClientRect();
    const at = (y) => document.elementFromPoint(left + width / 2, y);
    return [top + 2, bottom - 2].every((y) => node.contains(at(y)));
  };
  const together = (control) => ["end", "center"].some((block) => {
    control.scrollIntoView({ block });
    return seen(control) && seen(answer);
  });
  return [...inputs]
    .filter((control) => answer && control.checkVisibility() && !together(control))
    .map((control) => control.name || control.textContent);
}"""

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

# Safari zooms in on these.
SMALL_BOXES = """() => [...document.querySelectorAll(
    "input:is([type=text], [type=number], :not([type])), select, textarea")]
  .filter((node) => parseFloat(getComputedStyle(node).fontSize) < 16)
  .map((node) => node.outerHTML.slice(0, 200))"""


def lasting(context, server, scheme):
    tab = Student(context, server.url)
    tab.page.emulate_media(color_scheme=scheme)
    yield tab
    tab.page.close()


@pytest.fixture(scope="module", params=["light", "dark"])
def themed(request, projector, server):
    yield from lasting(projector, server, request.param)


@pytest.fixture(scope="module", params=["light", "dark"])
def handheld(request, handset, server):
    yield from lasting(handset, server, request.param)


def show(tab, link):
    tab.faults.clear()
    assert tab.go(link).faults == []
    return tab.page


def audit(page):
    if not AXE.exists():
        missing("axe is not installed. Run npm install.")
    if page.evaluate("!window.axe"):
        page.add_script_tag(path=AXE)
    page.wait_for_function(STILL)
    return page.evaluate(AUDIT)


def unfold(tab):
    for fold in tab.main.locator("details").all():
        if fold.get_attribute("open") is None:
            fold.locator("summary").click()
            expect(fold).to_have_attribute("open", "")
            # Python fills some only now, which would move the next from under the pointer.
            expect(fold.locator(":scope > summary + *")).to_contain_text(re.compile(r"\S"))
            tab.page.wait_for_function(SETTLED)
            tab.page.wait_for_function(STILL)
    if (arithmetic := tab.main.locator("details", has_text=ARITHMETIC)).count():
        expect(arithmetic.locator(".katex-display").first).to_be_visible()
    if tab.main.get_by_text("Take it away").count():
        expect(tab.main.get_by_role("button", name="Figure as PNG")).to_be_visible()
    tab.settle()


def check_on_a_phone(page):
    assert page.evaluate(OVERFLOW) == [0, 0]
    assert page.evaluate(CLIPPED, ".katex-display, .nb-panel > *") == []
    assert page.evaluate(CLIPPED, "[role=radiogroup], .stMultiSelect div") == []
    assert page.evaluate(ILLEGIBLE) == []
    assert page.evaluate(SMALL_BOXES) == []


@pytest.mark.parametrize("link", LINKS)
def test_a_view_fits_a_projector_and_passes_axe(themed, link):
    page = show(themed, link)
    if link in VIEWS:
        expect(themed.picture).to_be_in_viewport(ratio=0.99)
        for part in page.locator("[data-testid=posterior], .nb-side > .nb-range").all():
            expect(part).to_be_in_viewport(ratio=0.99)
        assert not any(word in themed.main.inner_text() for word in ["NaN", "undefined", "null"])
    assert audit(page) == []


@pytest.mark.parametrize("ask", ["", "&ask=1"])
@pytest.mark.parametrize("step", STEPS)
def test_a_presenter_shows_every_panel_of_a_step_whole(regular, step, ask):
    page = regular.go(f"{STEPS[step]}&present=1{ask}").page
    if ask and page.get_by_role("button", name="Skip", exact=True).count():
        regular.click("Skip")
    assert page.evaluate(CLIPPED, ".nb-panel > *, .nb-posterior, .nb-table, .katex-display") == []
    for part in page.locator("[data-testid=picture] .nb-panel, [data-testid=posterior]").all():
        expect(part).to_be_in_viewport(ratio=0.99, timeout=5000)
    assert regular.unfold().page.evaluate(CLIPPED, ".katex-display") == []


@pytest.mark.parametrize("link", LINKS)
def test_a_phone_shows_each_control_with_its_answer_and_passes_axe(handheld, link):
    page = show(handheld, link)
    assert page.evaluate(APART) == []
    unfold(handheld)
    check_on_a_phone(page)
    assert audit(page) == []


def test_a_phone_fits_each_step_of_the_tour_before_the_guess(phone):
    for link in STEPS.values():
        check_on_a_phone(phone.go(f"{link}&ask=1").page)


def test_a_phone_fits_the_bayes_table_of_two_features(handheld):
    show(handheld, "/contours")
    assert handheld.table.evaluate("table => table.scrollWidth - table.clientWidth") == 0


@pytest.mark.parametrize("link", ["/densities?by=body_mass_g", "/spam?view=logs"])
def test_long_ticks_stay_clear_of_their_axis_title(regular, link):
    page = regular.go(link).page
    title = page.locator(".ytitle").bounding_box()
    ticks = [tick.bounding_box()["x"] for tick in page.locator(".ytick text:visible").all()]
    assert title["x"] + title["width"] <= min(ticks)


def test_a_change_of_theme_redraws_the_plot(student):
    tick = student.open("/contours").page.locator(".xtick text").first
    heading = student.page.locator("h1")

    def ink():
        return heading.evaluate("node => getComputedStyle(node).color")

    for scheme in ("dark", "light"):
        before = ink()
        student.page.emulate_media(color_scheme=scheme)
        expect(heading).not_to_have_css("color", before)
        expect(tick).to_have_css("fill", ink())
        expect(student.page.locator(".nb-point")).to_have_css("fill", ink())


def test_names_stay_text(regular):
    names = ["<img src=x onerror=alert(1)>", r"$\frac{%}^_#~ **b** :red[c]"]
    query = regular.page.evaluate(
        "names => String(new URLSearchParams([...names.map(h => ['h', h]), ['e', '[a](b) & }']]))",
        names,
    )
    regular.go(f"/bayes_rule?{query}")
    assert list(regular.posterior) == names
    expect(regular.takeaway).to_contain_text(f"P({names[0]} | [a](b) & }})")
    expect(regular.main.locator("img, .st-key-takeaway a")).to_have_count(0)
