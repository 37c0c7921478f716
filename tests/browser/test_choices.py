"""What a student has chosen outlasts a change of page, a correction and an empty drawing."""

import pytest
from playwright.sync_api import expect

from tests.browser.gestures import spot
from tests.pages.uploads import FRUIT

FLIPPER = "flipper_length_mm"


def choose(student, menu, option):
    box = student.page.get_by_role("combobox", name=menu)
    box.scroll_into_view_if_needed()  # a scroll that lands after the click would close it again
    student.settle()
    box.click()
    student.click(option, "option")
    student.page.keyboard.press("Escape")
    return student


def turn_to(student, title):
    return student.reveal(title).click(title, "link")


def test_smoothing_opens_on_the_model_that_was_chosen(regular):
    chosen = choose(regular.visit("/classify"), "Features", "Island").posterior
    expect(regular.takeaway).to_contain_text("Gentoo, at 73.57%")
    assert turn_to(regular, "Smoothing").posterior == pytest.approx(chosen)
    expect(regular.takeaway).to_contain_text("never has island Biscoe with Chinstrap")


def test_a_typical_value_that_was_chosen_is_no_longer_called_unset(regular):
    expect(regular.visit("/smoothing").main).to_contain_text("Until you set it")
    regular.press("Dream").settle().press("Biscoe").settle()
    assert regular.params == {"x.island": "Biscoe"}
    expect(regular.main).not_to_contain_text("Until you set it")


@pytest.mark.parametrize(("first", "alpha"), [("/digits", "1"), ("/smoothing", "0")])
def test_an_alpha_that_is_the_page_s_own_is_carried_too(regular, first, alpha):
    regular.visit(first).type("alpha", "2").type("alpha", alpha)
    turn_to(regular, "Smoothing" if first == "/digits" else "Digits")
    expect(regular.box("alpha")).to_have_value(alpha)


def test_a_changed_role_keeps_the_features_and_the_prior(student):
    file = {"name": "fruit.csv", "mimeType": "text/csv", "buffer": FRUIT}
    student.open("/your_data").page.locator("input[type=file]").first.set_input_files(file)
    expect(student.main).to_contain_text("has 6 rows")
    before = student.go("/classify?data=yours&use=weight&prior=1,3&x.weight=141").posterior
    choose(turn_to(student, "Your data"), "width", "Left out")
    expect(student.main).to_contain_text("2 features")
    assert turn_to(student, "Classify").posterior == before
    turn_to(student, "Your data").click("Forget this table")


@pytest.mark.usefixtures("relay")
def test_a_cleared_drawing_is_still_the_data_set(student):
    student.open("/sandbox").click("Use this drawing in every lesson").press("Clear").settle()
    expect(turn_to(student, "Contours").main).to_contain_text("needs points of two classes")
    student.click("Draw some in the sandbox", "link")
    for label, across in (("A", 0.2), ("A", 0.3), ("B", 0.7), ("B", 0.9)):
        student.press(label)
        student.page.mouse.click(*spot(student.picture.locator(".nb-plot"), across, across))
    assert [*turn_to(student, "Contours").posterior] == ["A", "B"]
    assert "was ignored" not in student.main.inner_text()


def test_a_bird_can_be_picked_again(regular):
    regular.visit("/confusion_matrix?cell=2,1")
    for _ in range(3):
        canvas = regular.page.get_by_test_id("data-grid-canvas")
        canvas.scroll_into_view_if_needed()
        expect(canvas.locator("td").first).to_be_attached()
        regular.page.locator(".dvn-scroller").click(position={"x": 300, "y": 52})
        expect(regular.box(FLIPPER)).to_have_value("203")
        expect(regular.settle().type(FLIPPER, "180").box(FLIPPER)).to_have_value("180")


def test_the_verdict_is_said_again_when_a_menu_changes_it(regular):
    region = regular.visit("/prior").page.get_by_test_id("announcement")
    expect(region).to_be_empty()
    regular.type("bill_length_mm", "50")
    expect(region).to_have_text("Gentoo, at 60.01%.")
    choose(regular, "Evidence", "Island")
    expect(region).to_have_text("Gentoo, at 73.65%.")  # 123 of Biscoe's 167
    regular.go("/prior?by=island&ask=1")
    expect(region).to_be_empty()


def test_the_next_step_does_not_keep_the_last_one_s_verdict(regular):
    region = regular.visit("/densities?step=curves").page.get_by_test_id("announcement")
    regular.type("bill_length_mm", "35")
    expect(region).to_contain_text("Adelie, at ")
    regular.click("Next", "link")  # it shows an area, and no verdict
    expect(region).not_to_contain_text("Adelie, at ")
