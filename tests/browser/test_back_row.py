"""What a presenter does beyond showing a step, and a clicker that moves through the tour."""

import pytest
from playwright.sync_api import expect

from nbviz.classroom import steps
from tests.browser.back_row import faults

BILL = "bill_length_mm"
STEPS = {step.name: step.address for step in steps.path(steps.TOUR)}
ORDER = list(STEPS)


def present(tab, step, more=""):
    return tab.visit(f"{STEPS[step]}&present=1{more}")


def test_three_bags_fit_under_the_question_and_the_story(regular):
    assert list(faults(present(regular, "chips", "&problem=coins"))) == []


@pytest.mark.parametrize(
    ("spoiler", "fault"),
    [
        (".nb-side { zoom: 0.9 }", "Adelie is 25.2 px"),
        (".nb-backdrop svg { scale: 0.5 }", "50 is 10.0 px"),
        (".nb-side .nb-clip { max-width: 2em }", "Bill length (mm) is cut"),
        (".nb-posterior > div { grid-row: 1 }", "Chinstrap meets Adelie"),
        (".nb-side { translate: 0 100vh }", "Adelie is off the screen"),
    ],
)
def test_a_spoilt_step_is_noticed(regular, spoiler, fault):
    style = present(regular, "map").page.add_style_tag(content=spoiler)
    found = list(faults(regular))
    style.evaluate("style => style.remove()")
    assert fault in found


def press(tab, keys, *, arriving_at):
    for key in keys:
        tab.page.keyboard.press(key)
    tab.page.wait_for_url(lambda url: f"step={arriving_at}" in url)
    stays(tab, arriving_at)


def stays(tab, step):
    tab.settle().page.wait_for_timeout(500)  # for a press that should come to nothing
    assert tab.settle().params["step"] == step


@pytest.mark.parametrize(("on", "back"), [("PageDown", "PageUp"), ("ArrowRight", "ArrowLeft")])
def test_a_clicker_moves_between_steps(regular, on, back):
    present(regular, ORDER[0])
    press(regular, [on], arriving_at=ORDER[1])
    press(regular, [back], arriving_at=ORDER[0])


@pytest.mark.usefixtures("relay")
def test_quick_presses_all_count_and_one_beyond_the_end_does_not(student):
    present(student, ORDER[0])
    press(student, ["PageUp", *["PageDown"] * 7], arriving_at=ORDER[7])
    press(student, ["PageUp", "PageUp", "PageDown", "PageUp", "PageUp"], arriving_at=ORDER[4])


def test_a_slider_keeps_the_arrows_and_gives_up_the_page_keys(regular):
    slider = present(regular, ORDER[0]).slider(BILL)
    slider.press("ArrowRight")
    stays(regular, ORDER[0])
    moved = regular.params[f"x.{BILL}"]
    slider.press("PageUp")
    stays(regular, ORDER[0])
    assert regular.params[f"x.{BILL}"] == moved
    press(regular, ["PageDown"], arriving_at=ORDER[1])


def test_the_next_step_opens_at_its_top_even_from_a_menu(regular):
    present(regular, "density").main.get_by_role("combobox").first.focus()
    regular.main.evaluate("main => main.scrollTo(0, 300)")
    press(regular, ["PageDown"], arriving_at="height")
    assert regular.main.evaluate("main => main.scrollTop") == 0


def test_keys_are_left_to_whatever_else_uses_them(regular):
    present(regular, "density")
    for key in ("Shift+PageDown", "Shift+ArrowRight", "Meta+ArrowRight"):
        regular.page.keyboard.press(key)
    regular.box(BILL).press("ArrowLeft")
    regular.main.get_by_role("radio").first.press("ArrowRight")
    stays(regular, "density")


FOCUS = {
    "a box": ("PageDown", lambda tab: tab.box(BILL).click()),
    "a box that has been entered": ("ArrowRight", lambda tab: tab.type(BILL, "45")),
    "a dragged slider": ("ArrowRight", lambda tab: tab.slider(BILL).click()),
    "a clicked tab": ("ArrowRight", lambda tab: tab.click("× prior", "radio")),
    "an open menu": ("PageDown", lambda tab: tab.main.get_by_role("combobox").first.click()),
    "a popover": ("PageDown", lambda tab: tab.press("Curves")),
    "the glossary": ("PageDown", lambda tab: tab.press("Glossary")),
}


@pytest.mark.parametrize("place", FOCUS)
def test_a_clicker_works_whatever_has_the_focus(regular, place):
    key, focus = FOCUS[place]
    focus(present(regular, "density"))
    press(regular, [key], arriving_at="height")
    expect(regular.page.get_by_role("dialog")).to_have_count(0)


@pytest.mark.usefixtures("relay")
def test_the_next_key_reveals_the_answer_before_it_moves_on(student):
    present(student, "table", "&ask=1").page.keyboard.press("PageDown")
    expect(student.main).to_contain_text("61/193 of light penguins")
    stays(student, "table")
    press(student, ["PageDown"] * 3, arriving_at="height")
    expect(student.page.get_by_role("button", name="Skip")).to_be_visible()


@pytest.mark.parametrize("link", [STEPS["map"], "/contours?present=1"])
def test_page_down_scrolls_unless_a_step_is_being_presented(regular, link):
    regular.visit(link).takeaway.click()
    regular.main.evaluate("main => main.scrollTo(0, 0)")
    before = regular.params
    regular.page.keyboard.press("PageDown")
    regular.page.wait_for_function("document.querySelector('.stMain').scrollTop > 0")
    assert regular.settle().params == before
