"""The network stops for ten seconds. Whatever the student does meanwhile counts, and in order."""

import pytest
from playwright.sync_api import expect

from tests.browser.gestures import outlast_timers
from tests.browser.test_one_view import choose, view

BILL, FLIPPER = "bill_length_mm", "flipper_length_mm"
STALL = 10


def test_a_link_keeps_a_move_a_typed_value_and_an_option(regular, relay):
    regular.visit("/densities").reveal("Contours").press("Curves")
    expect(regular.page.get_by_role("radio", name="KDE")).to_be_visible()
    relay.stall(STALL)
    regular.press("KDE", "radio").page.keyboard.press("Escape")
    regular.box(BILL).fill("44.44")
    regular.page.locator(".nb-prior summary").click()
    regular.press("Uniform").press("Contours", "link")
    regular.page.wait_for_url("**/contours?*")
    assert view(regular) == {f"as.{BILL}": "kde", f"x.{BILL}": "44.44", "prior": "uniform"}
    expect(regular.takeaway).to_contain_text("44.44 mm")


def test_a_move_is_in_the_address_and_the_links_at_once(regular, relay):
    regular.visit("/contours").reveal("Densities")
    relay.stall(STALL)
    regular.slider(BILL).press("ArrowRight")
    expect(regular.takeaway).to_contain_text("50.1 mm", timeout=1000)
    expect(regular.press("Copy link").page.locator(".nb-said")).to_contain_text(
        "Link copied", timeout=1000
    )
    assert regular.page.evaluate("navigator.clipboard.readText()").endswith(f"?x.{BILL}=50.1")
    with regular.rerun():
        regular.press("Densities", "link")
        assert regular.page.url == f"{regular.url}/densities?x.{BILL}=50.1"
    expect(regular.box(BILL)).to_have_value("50.1")


def test_reset_undoes_only_what_came_before_it(regular, relay):
    regular.visit("/densities?prior=uniform")
    relay.stall(STALL)
    regular.slider(BILL).press("Home")
    regular.press("Reset").press("× prior", "radio").box(BILL).fill("41.25")
    regular.press("Copy link")
    expect(regular.page.locator(".nb-said")).to_contain_text("Waiting for the server")
    assert view(regular) == {"view": "weighted", f"x.{BILL}": "41.25"}


def test_an_option_that_is_changed_and_changed_back_leaves_the_address(regular, relay):
    regular.visit("/densities")
    relay.stall(2)
    regular.press("× prior", "radio").press("Likelihoods", "radio")
    assert view(regular) == {}


def test_a_press_counts_once_however_long_it_is_held(student, relay):
    student.open("/practice?topic=odds&q=3")
    relay.stall(STALL)
    student.press("Next question")
    assert view(student) == {"topic": "odds", "q": "4"}
    outlast_timers(student, 1000)
    assert student.settle().params["q"] == "4"


def test_a_button_with_no_callback_outlasts_the_repeats_too(student, relay):
    student.open("/")
    relay.stall(STALL)
    expect(student.press("Start here").page.locator("h1")).to_have_text("Two bags of chips")


@pytest.mark.usefixtures("relay")
def test_a_new_data_set_drops_a_move_and_back_brings_it_back(regular):
    regular.visit("/contours").slider(BILL).press("ArrowRight")
    choose(regular, "Data set", "People")
    assert view(regular) == {"data": "people"}
    with regular.rerun():
        regular.page.go_back()
    assert (regular.params, regular.box(BILL).input_value()) == ({f"x.{BILL}": "50.1"}, "50.1")


@pytest.mark.usefixtures("relay")
def test_a_guess_is_marked_for_the_case_as_it_was_moved(student):
    student.open("/densities?ask=1").slider(BILL).press("Home")
    student.press("Adelie", "radio").click("Commit")
    expect(student.main.locator(".st-key-ask")).to_contain_text("28.8 mm, the verdict is Adelie")
