"""After a move the browser, not Python, brings the links to the other pages up to date."""

import pytest

from nbviz.app.routes import ROUTES

pytestmark = pytest.mark.usefixtures("relay")

BILL = "bill_length_mm"
MOVED = {f"x.{BILL}": "50.1"}


def test_a_link_carries_the_last_move_and_back_undoes_it(regular):
    regular.go("/contours").slider(BILL).press("ArrowRight")
    regular.settle().reveal("Densities").click("Densities", "link")
    assert regular.page.url == f"{regular.url}/densities?x.{BILL}=50.1"
    assert regular.box(BILL).input_value() == "50.1"
    with regular.rerun():
        regular.page.go_back()
    assert regular.page.url == f"{regular.url}/contours?x.{BILL}=50.1"


def test_a_link_has_a_move_that_python_has_yet_to_hear_of(regular):
    regular.go("/contours").slider(BILL).evaluate(
        """(slider) => {
          slider.stepUp();
          slider.dispatchEvent(new Event("input"));
          document.querySelector(".st-key-links-sidebar a").click();
        }"""
    )
    regular.page.wait_for_url(f"{regular.url}/?x.{BILL}=50.1")
    regular.page.get_by_role("heading", name="What is this penguin’s species?").wait_for()
    assert regular.settle().params == MOVED


def test_the_way_on_is_current_for_a_new_tab_and_opens_at_the_top(regular):
    regular.go("/contours").slider(BILL).press("ArrowRight")
    onward = regular.settle().page.locator(".st-key-links-onward a")
    assert onward.get_attribute("href") == f"independence?x.{BILL}=50.1"
    with regular.rerun():
        onward.click()
    assert regular.params == MOVED
    assert regular.main.evaluate("main => main.scrollTop") == 0


def test_every_page_in_the_sidebar_is_given_what_is_carried_and_no_more(regular):
    regular.go("/prior?prior=uniform&x.sex=male&by=sex")
    links = regular.page.locator(".st-key-links-sidebar a")
    queries = links.evaluate_all("links => links.map((a) => a.search)")
    assert queries == ["?prior=uniform&x.sex=male"] * len(ROUTES)
