"""Each view is free of errors, passes axe in both themes, and fits a projector and a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.student import Student
from tests.needs import missing
from tests.pages.views import VIEWS
from tests.pages.visit import ROOT

AXE = ROOT / "node_modules/axe-core/axe.min.js"
LINKS = [*VIEWS, "/contours?ask=1", "/your_data", "/practice"]

AUDIT = """async () => {
  await Promise.allSettled(document.getAnimations().map(({ finished }) => finished));
  const { violations } = await axe.run(".stMain", { resultTypes: ["violations"] });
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


def lasting(context, server, scheme):
    tab = Student(context, server.url)
    tab.page.emulate_media(color_scheme=scheme)
    yield tab
    tab.page.close()


@pytest.fixture(scope="module", params=["light", "dark"])
def themed(request, projector, server):
    yield from lasting(projector, server, request.param)


@pytest.fixture(scope="module")
def handheld(handset, server):
    yield from lasting(handset, server, "light")


def show(tab, link):
    tab.faults.clear()
    assert tab.go(link).faults == []
    return tab.page


@pytest.mark.parametrize("link", LINKS)
def test_a_view_fits_a_projector_and_passes_axe(themed, link):
    page = show(themed, link)
    if link in VIEWS:
        expect(themed.picture).to_be_in_viewport(ratio=0.99)
        for part in page.locator("[data-testid=posterior], .nb-side > .nb-range").all():
            expect(part).to_be_in_viewport(ratio=0.99)
        assert not any(word in themed.main.inner_text() for word in ["NaN", "undefined", "null"])

    if not AXE.exists():
        missing("axe is not installed. Run npm install.")
    if page.evaluate("!window.axe"):
        page.add_script_tag(path=AXE)
    assert page.evaluate(AUDIT) == []


@pytest.mark.parametrize("link", LINKS)
def test_a_phone_shows_each_control_with_its_answer(handheld, link):
    page = show(handheld, link)
    assert page.evaluate(OVERFLOW) == [0, 0]
    assert page.evaluate(APART) == []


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
