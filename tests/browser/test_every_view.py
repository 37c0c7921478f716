"""Each view is visited once on a projector and once on a phone, and given every check there."""

import re

import pytest
from playwright.sync_api import expect

from nbviz.lessons.shared.lesson import ARITHMETIC
from tests.browser.layout import CONTROLS, audit, check_in_view, check_labels, check_on_a_phone
from tests.browser.predict_first import concealed, holds
from tests.browser.student import SETTLED, STILL
from tests.figures.test_figures import PLOTTED
from tests.pages.views import VIEWS

LINKS = [*VIEWS, "/contours?ask=1", "/your_data", "/practice", "/classroom", "/teach"]

# Figures that an answer repeats from what its question takes as given.
GIVEN = {
    "/joint_table": {"61/68"},
    "/joint_table?shares=row": {"61/68"},
    "/densities?view=window": {"0.1124"},
    **{link: {"0.2", "0.5"} for link in VIEWS if "sandbox" in link},  # the test point
    **{link: {"11.5", "2.5"} for link in VIEWS if "table=" in link},  # what was observed
    "/estimates?view=beta": {"7/68", "0.1029"},
}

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


def themes(tab):
    """The one that the tab has, and then the other. So views take turns to open in each."""
    dark = tab.page.evaluate("matchMedia('(prefers-color-scheme: dark)').matches")
    first, second = ("dark", "light") if dark else ("light", "dark")
    yield first
    tab.page.emulate_media(color_scheme=second)
    expect(tab.page.get_by_test_id("stApp")).to_have_css("color-scheme", second)
    tab.settle()
    yield second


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
    if tab.main.get_by_text("Download this view").count():
        expect(tab.main.get_by_role("button", name="Figure as PNG")).to_be_visible()
    tab.settle()


def check_the_first_screen(tab):
    check_in_view(tab.page.locator(f"h1, {CONTROLS}").locator("visible=true"))
    expect(tab.takeaway).to_be_in_viewport(ratio=0.5, timeout=5000)


def check_the_first_screen_of_a_phone(tab):
    parts = f"h1, [data-testid=posterior], :is({CONTROLS}):not(.nb-prior *)"
    check_in_view(tab.page.locator(parts).locator("visible=true"))
    expect(tab.picture.locator(".nb-panel").first).to_be_in_viewport(ratio=0.5, timeout=5000)


def check_the_stage(tab):
    expect(tab.picture).to_be_in_viewport(ratio=0.99)
    check_in_view(tab.page.locator("[data-testid=posterior], .nb-side > .nb-range"))
    assert not re.findall("NaN|undefined|null", tab.main.inner_text())


def check_skipping_to_a_control(tab):
    tab.page.get_by_role("link", name="Skip to the controls").press("Enter")
    live = tab.main.locator(".nb-stage :is(input, button, select, textarea):visible").count()
    expect(tab.main.locator(f"{'.nb-stage' if live else ''} :focus")).to_be_in_viewport()


def check_that_the_answer_is_kept_back(tab, link):
    said = concealed(tab, link)
    tab.click("Skip")
    results = tab.main.locator(".nb-takeaway, .nb-number, .nb-readout dd")
    figures = re.findall(r"\d+\.\d+%?|\d+/\d+", "\n".join(results.all_text_contents()))
    assert {figure for figure in figures if holds(said, figure)} <= GIVEN.get(link, set())


@pytest.mark.parametrize("link", LINKS)
def test_on_a_projector(regular, subtests, link):
    page = regular.go(link).page
    for theme in themes(regular):
        with subtests.test("axe", theme=theme):
            assert audit(page) == []
        if link in VIEWS:
            with subtests.test("the stage is whole", theme=theme):
                check_the_stage(regular)
    if link not in VIEWS:
        return
    with subtests.test("the first screen"):
        check_the_first_screen(regular)
    if link in PLOTTED:
        with subtests.test("labels"):
            check_labels(page)
    with subtests.test("Skip to the controls"):
        check_skipping_to_a_control(regular)
    with subtests.test("Predict first"):
        check_that_the_answer_is_kept_back(regular, link)


@pytest.mark.parametrize("link", LINKS)
def test_on_a_phone(phone, subtests, link):
    page = phone.visit(link).page
    if link in VIEWS and "table=" not in link:  # a typed table is as long as its question
        with subtests.test("the first screen"):
            check_the_first_screen_of_a_phone(phone)
    if link in PLOTTED:
        with subtests.test("labels"):
            check_labels(page)
    with subtests.test("each control is seen with the answer"):
        assert page.evaluate(APART) == []
    unfold(phone)
    for theme in themes(phone):
        with subtests.test("all fits when unfolded", theme=theme):
            check_on_a_phone(page)
        with subtests.test("axe", theme=theme):
            assert audit(page) == []


def test_a_phone_fits_the_bayes_table_of_two_features(phone):
    table = phone.visit("/contours").table
    assert table.evaluate("table => table.scrollWidth - table.clientWidth") == 0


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
    expect(regular.main.locator("img, .nb-takeaway a")).to_have_count(0)
