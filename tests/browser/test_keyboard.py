"""Tab and Enter lead from the start of a lesson to its control."""

import pytest
from playwright.sync_api import expect

BILL = '[name="bill_length_mm"][type=range]'
CONTROLS = {
    "/": BILL,
    "/densities": BILL,
    "/contours": ".nb-handle",
    "/contours?ask=1": ".st-key-ask button",
    "/data": ".st-key-options button",
    "/spam?view=text": ".nb-text textarea",
    "/confusion_matrix": ".nb-grid button",
    "/practice": ".stForm input",
}


def skip(page):
    page.keyboard.press("Tab")
    link = page.get_by_role("link", name="Skip to the controls")
    expect(link).to_be_focused()
    expect(link).to_be_in_viewport(ratio=1)
    page.keyboard.press("Enter")
    expect(link).not_to_be_in_viewport()


@pytest.mark.parametrize("link", CONTROLS)
def test_two_keys_reach_the_control(student, link):
    skip(student.open(link).page)
    expect(student.page.locator(CONTROLS[link]).first).to_be_focused()


@pytest.mark.parametrize("start", ["/prior", "/practice"])
def test_the_same_keys_move_the_point_after_a_sidebar_link(student, start):
    sidebar = student.open(start).page.get_by_test_id("stSidebar")
    with student.rerun():
        sidebar.locator('a[href*="contours"]').press("Enter")
    skip(student.page)
    student.page.keyboard.press("ArrowUp")
    assert float(student.settle().params["x.flipper_length_mm"]) > 195
    expect(sidebar).to_be_in_viewport(ratio=0.9)


def test_a_popover_takes_the_focus_and_gives_it_back(regular):
    opener = regular.visit("/densities").page.get_by_role("button", name="Curves")
    opener.press("Enter")
    expect(regular.settle().page.get_by_role("dialog")).to_be_focused()
    regular.page.keyboard.press("Tab")
    expect(regular.page.get_by_role("radio", name="Gaussian")).to_be_focused()
    regular.page.keyboard.press("Escape")
    expect(opener).to_be_focused()
