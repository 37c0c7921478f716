"""What a student sees before scrolling or unfolding anything."""

import pytest
from playwright.sync_api import expect

from tests.browser.layout import CONTROLS, check_in_view
from tests.browser.test_bayes_table import UNCOVERED, using

FILLS = "nodes => nodes.map((node) => getComputedStyle(node).fill)"
LINES = """(heads) => Math.max(...heads.map((head) => {
  const words = [...head.children].reduce((sum, part) => sum + part.offsetHeight, 0);
  return Math.round(words / parseFloat(getComputedStyle(head).lineHeight));
}))"""
RED, BLUE = "rgb(224, 53, 43)", "rgb(43, 131, 214)"


def test_six_features_leave_every_control_uncovered(regular):
    controls = regular.go(using(6)).page.locator(f"{CONTROLS}, .nb-side summary")
    assert controls.locator("visible=true").evaluate_all(UNCOVERED)
    check_in_view(regular.page.locator(".nb-verdict, .nb-table").locator("visible=true"))


def test_a_phone_keeps_the_headings_of_the_bayes_table_short(phone):
    for link, most in {"/densities": 2, "/joint_table": 2, "/contours": 3}.items():
        heads = phone.go(link).table.locator("thead th:not(:last-child)")
        assert heads.evaluate_all(LINES) <= most, link


def test_what_is_folded_is_one_click_away(regular):
    expect(regular.visit("/").table).to_be_hidden()
    regular.main.get_by_text("The numbers behind the answer").click()
    expect(regular.type("bill_length_mm", "44.44").table).to_be_visible()
    expect(regular.table).to_contain_text("44.44 mm")

    fold = regular.go("/classify?alpha=2").page.locator("summary", has_text="Add to every count")
    expect(fold).to_contain_text("2")
    fold.click()
    assert regular.type("alpha", "1").params == {"alpha": "1"}


def test_the_arithmetic_stays_open_when_a_note_comes_before_it(regular):
    regular.visit("/densities").unfold().type("bill_length_mm", "80.05")
    expect(regular.main).to_contain_text("No penguin in the data")
    expect(regular.main.locator(".katex-display", has_text="80.05").first).to_be_visible()


@pytest.mark.parametrize(("query", "filled"), [("", RED), ("then=other", BLUE)])
def test_the_chip_that_was_drawn_is_filled_with_its_own_colour(regular, query, filled):
    icons = regular.go(f"/bayes_rule?{query}").picture.locator("[data-count]")
    assert icons.evaluate_all(FILLS) == [filled, "none"] * 2


def test_renamed_evidence_is_no_longer_red(regular):
    icons = regular.go("/bayes_rule?e=green").picture.locator("[data-count]")
    assert RED not in icons.evaluate_all(FILLS)


def test_home_has_its_name_the_penguin_three_ways_in_and_the_five_views(regular):
    main = regular.visit("/").main
    expect(main.locator("h1")).to_contain_text("nbviz")
    views = main.get_by_role("navigation", name="The five views").get_by_role("link")
    expect(views.locator(".nb-panel")).to_have_count(5)
    expect(views.last.locator("tbody tr:first-child td")).to_have_text(["145", "4", "2"])
    check_in_view(views.or_(regular.picture).or_(main.locator(".st-key-welcome :is(button, a)")))
    regular.type("bill_length_mm", "45")
    with regular.rerun():
        views.nth(3).click(position={"x": 60, "y": 40})  # on its picture
    assert regular.page.url == f"{regular.url}/contours?x.bill_length_mm=45"


def test_each_of_home_s_bars_names_all_its_clues(regular):
    expect(regular.go("/").picture.locator(".nb-verdict > .nb-clip")).to_have_text(
        [
            *("Before any clue: the prior", "Body mass alone: ≤ 4,201.75 g"),
            *("Bill length alone", "Bill length and flipper length"),
        ]
    )


@pytest.mark.parametrize(
    ("query", "chips"),
    [("", [7, 2, 5, 9]), ("l1=0.8", [80, 20, 5, 9]), ("problem=coins", [2, 8, 5, 5, 9, 1])],
)
def test_the_bags_hold_what_the_story_or_the_sliders_say(regular, query, chips):
    drawn = regular.go(f"/bayes_rule?{query}").picture.locator("[data-chips]")
    assert drawn.evaluate_all("paths => paths.map((path) => +path.dataset.chips)") == chips


@pytest.mark.parametrize("screen", ["regular", "phone"])
@pytest.mark.parametrize(
    ("link", "title"), [("/densities", "Curves"), ("/classify", "Kind of likelihood")]
)
def test_a_popover_leaves_the_posterior_uncovered(request, screen, link, title):
    tab = request.getfixturevalue(screen).visit(link).press(title)
    expect(tab.page.get_by_role("dialog")).to_be_focused()
    assert tab.settle().page.locator(".nb-posterior > * > *").evaluate_all(UNCOVERED)
    expect(tab.page.get_by_role("dialog")).to_be_in_viewport(ratio=0.99)
    tab.page.keyboard.press("Escape")


def test_only_a_long_list_of_posteriors_scrolls(phone):
    posterior = phone.go("/contours").page.get_by_test_id("posterior")
    expect(posterior).to_have_css("overflow-y", "visible")
