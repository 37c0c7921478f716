"""What a finger does, and what a narrow screen changes."""

import pytest
from playwright.sync_api import expect

from tests.browser.gestures import outlast_timers, spot, touched
from tests.browser.layout import audit

SLIDER = '[type=range][name="bill_length_mm"]'
GRIPS = [
    ("/contours", ".nb-plot"),
    ("/contours", SLIDER),
    ("/contours", '[name="prior.Adelie"]'),
    ("/densities", ".nb-plot"),
]


def scrolled(tab):
    return tab.main.evaluate("main => main.scrollTop")


def pixels(element, start, across, down):
    """The shares of an element at which a finger passes on its way to so many pixels away."""
    box = element.bounding_box()
    x, y = start
    return [
        (x + i / 5 * across / box["width"], y + i / 5 * down / box["height"]) for i in range(1, 6)
    ]


@pytest.mark.parametrize(("link", "selector"), GRIPS)
def test_a_swipe_scrolls_and_changes_nothing(phone, link, selector):
    grip = phone.open(link).page.locator(selector)
    before = phone.posterior
    with touched(phone, grip, 0.25, 0.5) as move:
        for shares in pixels(grip, (0.25, 0.5), 20, -150):
            move(*shares)
    outlast_timers(phone)
    assert scrolled(phone) > 50
    assert (phone.posterior, phone.params) == (before, {})


@pytest.mark.parametrize(("link", "selector"), GRIPS)
def test_a_drag_that_starts_sideways_may_turn_without_scrolling(phone, link, selector):
    grip = phone.visit(link).page.locator(selector)
    before, sent = phone.posterior, phone.frames_sent
    with touched(phone, grip, 0.9, 0.5) as move:
        for shares in [*pixels(grip, (0.9, 0.5), -100, 0), *pixels(grip, (0.3, 0.5), 0, -90)]:
            move(*shares)
        outlast_timers(phone)
        assert phone.posterior != before
        assert phone.frames_sent == sent
    assert phone.params
    assert scrolled(phone) == 0


@pytest.mark.parametrize(("link", "selector"), GRIPS)
def test_a_tap_does_what_a_mouse_does_there(phone, link, selector):
    grip = phone.visit(link).page.locator(selector)
    x, y = spot(grip, 0.3, 0.5)
    phone.page.touchscreen.tap(x, y)
    outlast_timers(phone)
    tapped = phone.settle().params
    assert tapped
    phone.go(link).page.mouse.click(x, y)
    outlast_timers(phone)
    assert phone.settle().params == tapped


def test_the_point_itself_drags_straight_up(phone):
    point = phone.visit("/contours").page.locator(".nb-point")
    with touched(phone, point) as move:
        for _ in range(3):
            move(0.5, -0.5)
    assert float(phone.params["x.flipper_length_mm"]) > 205
    assert scrolled(phone) == 0


@pytest.mark.parametrize("way", ['a[href*="contours"]', ".stButton button"])
def test_the_sidebar_uncovers_the_page_that_it_opens(phone, way):
    sidebar = phone.open("/prior").page.get_by_test_id("stSidebar")
    phone.page.get_by_test_id("stExpandSidebarButton").tap()
    sidebar.get_by_text("Naive Bayes").tap()
    with phone.rerun():
        sidebar.locator(way).tap()
    assert "/prior" not in phone.page.url
    expect(sidebar).not_to_be_in_viewport()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_top_bar_hides_what_scrolls_under_it(new_phone, scheme):
    new_phone.page.emulate_media(color_scheme=scheme)
    bar = new_phone.open("/contours").page.get_by_test_id("stHeader")
    looks = set()
    for top in (300, 900):
        new_phone.main.evaluate("(main, top) => main.scrollTo(0, top)", top)
        looks.add(new_phone.page.screenshot(clip=bar.bounding_box() | {"width": 370, "height": 41}))
    assert len(looks) == 1


def test_a_presenters_switches_are_not_under_the_top_bar(phone):
    with phone.visit("/contours?present=1").rerun():
        phone.main.get_by_text("Presenter mode").tap()
    assert "present" not in phone.params


def test_wrapped_working_reads_a_line_at_a_time_and_is_aligned_again_with_room(new_phone):
    new_phone.open("/densities").unfold()
    formula = new_phone.page.locator(".katex-display").nth(1).locator(".katex-html")

    def boxes():
        sides = [formula.get_by_text(text) for text in ("Adelie", "0.0000213650", "Chinstrap")]
        return [side.bounding_box() for side in sides]

    name, result, following = boxes()
    assert name["y"] + name["height"] < result["y"] < following["y"] - result["height"]
    new_phone.page.set_viewport_size({"width": 1280, "height": 720})
    outlast_timers(new_phone)
    name, result, _ = boxes()
    assert name["y"] == pytest.approx(result["y"], abs=2)


def test_a_formula_that_cannot_wrap_scrolls_by_keyboard(phone):
    page = phone.visit(f"/bayes_rule?h={'W' * 30}&h=b").unfold().page
    formula = page.locator(".katex-display").first
    assert formula.evaluate("node => node.scrollWidth > node.clientWidth")
    assert audit(page) == []
