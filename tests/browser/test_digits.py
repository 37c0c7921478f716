"""Painting a digit by mouse, finger and keyboard. The posterior must be scikit-learn's."""

import numpy as np
import pytest
from playwright.sync_api import expect
from pytest import approx

from nbviz.lessons.digits.controls import ALPHAS
from tests.browser import test_downloads
from tests.browser.back_row import faults
from tests.browser.gestures import readout, spot, touched
from tests.lessons.test_digits import CORNERED, HELD, TRUTH, log_joints, posteriors, unpacked

EMPTY, ONE = "0" * 16, "18" * 8
PAD = ".nb-is-pad svg"

# The posterior of some held-out digits at each α, before Python hears of any.
SWEEP = """([stops, rows]) => stops.map((stop) => rows.map((row) => {
  for (const [name, value] of Object.entries({ alpha: stop, row })) {
    if (value === null) continue;
    const slider = document.querySelector(`[type=range][name=${name}]`);
    slider.value = value;
    slider.dispatchEvent(new Event("input"));
  }
  return [...document.querySelectorAll("[data-testid=posterior] > *")]
    .map((node) => +node.dataset.value);
}))"""


def of(pattern, alpha=1):
    return approx(posteriors(alpha, [unpacked(pattern)])[0], rel=1e-9, abs=0)


def shown(tab):
    return [*tab.posterior.values()]


def pixel(down, across):
    """The middle of a pixel, counted from 1, as shares of the pad."""
    return (across - 0.5) / 8, (down - 0.5) / 8


def test_the_sliders_show_bernoulli_nb_at_every_stop(regular):
    """tests/js/ has every row."""
    stops = [*range(len(ALPHAS))]
    for link, rows, pixels in [
        ("/digits", [1, 300, 597], HELD[[0, 299, 596]]),
        (f"/digits?ink={CORNERED}", [None], [unpacked(CORNERED)]),
    ]:
        found = regular.go(link).page.evaluate(SWEEP, [stops, rows])
        regular.settle()
        expected = np.array([posteriors(alpha, pixels) for alpha in ALPHAS])
        np.testing.assert_allclose(np.array(found, float), expected, rtol=1e-9)


def test_the_posterior_follows_the_brush_and_the_link_holds_the_painting(regular, enrol, projector):
    pad = regular.visit("/digits").press("Clear").settle().page.locator(PAD)
    mouse = regular.page.mouse
    assert regular.params == {"ink": EMPTY}
    mouse.move(*spot(pad, 0.5, 1 / 16))
    mouse.down()
    sent = regular.frames_sent
    for down in range(2, 9):
        mouse.move(*spot(pad, 0.5, (down - 0.5) / 8))
        assert shown(regular) == of(("18" * down).ljust(16, "0"))
    assert regular.frames_sent == sent
    mouse.up()
    expect(regular.takeaway).to_contain_text("For your painting, the verdict is 1")
    link = regular.copy_link()
    assert link.endswith(f"/digits?ink={ONE}")
    assert shown(enrol(projector).open(link.removeprefix(regular.url))) == of(ONE)


def test_a_click_changes_one_pixel_and_the_eraser_takes_it_back(regular):
    pad, mouse = regular.go(f"/digits?ink={ONE}").page.locator(PAD), regular.page.mouse
    mouse.click(*spot(pad, *pixel(1, 1)))
    assert regular.settle().params == {"ink": CORNERED}
    regular.press("Erase")
    mouse.click(*spot(pad, *pixel(1, 1)))
    mouse.move(*spot(pad, *pixel(8, 4)))  # with no button held
    assert regular.settle().params == {"ink": ONE}
    regular.press("Ink")


def test_a_finger_paints_down_the_pad_without_scrolling(phone):
    pad = phone.visit(f"/digits?ink={EMPTY}").page.locator(PAD)
    expect(pad).to_be_in_viewport(ratio=0.99)
    with touched(phone, pad, 0.5, 15 / 16) as move:
        for down in (0.7, 0.4, 1 / 16):
            move(0.5, down)
        expect(phone.page.locator(".nb-posterior .nb-winner")).to_have_attribute("data-label", "1")
    assert phone.params == {"ink": ONE}
    assert phone.main.evaluate("main => main.scrollTop") == 0


def test_a_phone_keeps_the_pad_still_and_the_answer_in_view(phone):
    pad = phone.visit(f"/digits?alpha=0&ink={'ff' * 8}").page.locator(PAD)
    expect(phone.page.locator(".nb-answer")).to_contain_text("Everything is ruled out")
    before = pad.bounding_box()
    assert sum(shown(phone.type("row", "1"))) == approx(1)
    assert pad.bounding_box() == before
    phone.go("/digits?view=mistakes").picture.get_by_role("button").last.tap()
    expect(phone.page.get_by_test_id("posterior")).to_be_in_viewport(ratio=0.99)


def test_the_keyboard_paints(regular):
    pad = regular.go(f"/digits?ink={EMPTY}").page.locator(PAD)
    for key in ["ArrowUp"] * 8 + ["ArrowLeft"] * 8 + ["Space", "ArrowRight", "ArrowRight"]:
        pad.press(key)
    for key in ("Shift+ArrowDown", "Shift+ArrowDown", "Enter"):
        pad.press(key)
    expect(regular.picture.get_by_role("status")).to_have_text("3 down, 3 across: no ink")
    assert regular.settle().params == {"ink": "a020".ljust(16, "0")}


def test_picking_a_row_puts_the_painting_away_and_a_bad_one_does_not(regular):
    regular.go(f"/digits?ink={ONE}").type("row", "598")
    expect(regular.main).to_contain_text("from 1 to 597")
    assert regular.params == {"ink": ONE}
    assert regular.type("row", "42").params == {"row": "42"}
    assert shown(regular) == approx(posteriors(1, HELD)[41])
    expect(regular.picture).to_contain_text(f"Held-out row 42, a {TRUTH[41]}")


def test_alpha_of_zero_is_written_down_and_a_typed_one_is_exact(regular):
    regular.go(f"/digits?ink={ONE}").slider("alpha").press("Home")
    assert regular.settle().params["alpha"] == "0"
    assert [*readout(regular).values()] == ["504 of 597"]
    assert shown(regular.type("alpha", "2.5")) == of(ONE, 2.5)


def test_the_pulls_add_up_to_the_log_odds(regular):
    regular.go("/digits?view=pulls&row=10&of=3&against=8")
    texts = regular.page.locator(".nb-account span:last-child").all_text_contents()
    *parts, total = [float(text.replace("−", "-")) for text in texts]
    logs = log_joints(1, HELD)[9]
    assert total == approx(logs[3] - logs[8], abs=0.005)
    assert sum(parts) == approx(total, abs=0.02)


def test_a_mistake_is_chosen_by_a_click_or_an_arrow(regular):
    wrong = np.flatnonzero(posteriors(1, HELD).argmax(axis=1) != TRUTH)
    tiles = regular.go("/digits?view=mistakes").picture.get_by_role("button")
    expect(tiles).to_have_count(597 - 513)
    tiles.nth(20).click()
    clicked = int(regular.settle().params["row"])
    regular.page.keyboard.press("ArrowRight")
    expect(tiles.nth(21)).to_have_attribute("aria-pressed", "true")
    row = int(regular.settle().params["row"])
    assert len({clicked - 1, row - 1} & {*wrong}) == 2
    assert shown(regular) == approx(posteriors(1, HELD)[row - 1])


def test_predict_first_points_to_no_digit(regular):
    regular.visit("/digits?ask=1")
    expect(regular.picture).to_contain_text("Held-out row 1")
    expect(regular.picture).not_to_contain_text(f"a {TRUTH[0]}")
    expect(regular.main.locator(".nb-winner, .nb-table, .nb-readout")).to_have_count(0)


@pytest.mark.parametrize("view", ["paint", "pulls", "mistakes&alpha=1000", "dreams"])
def test_the_back_row_can_read_it(regular, view):
    assert list(faults(regular.go(f"/digits?present=1&view={view}"))) == []


@pytest.mark.parametrize(
    ("view", "words"),
    [("paint", "chance of ink"), ("pulls", "Log-odds"), ("mistakes", "1→9"), ("dreams", "Real")],
)
def test_the_figure_looks_like_the_page(regular, view, words):
    test_downloads.test_the_figure_looks_like_the_page(regular, f"/digits?view={view}", words)
