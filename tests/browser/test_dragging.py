"""The picture, the answer and the words follow the hand. Python hears only when it must."""

import pytest
from playwright.sync_api import expect

from tests.browser.gestures import formulas, held, outlast_timers, readout, rows, spot
from tests.lessons.test_slots import CORE

BILL, FLIPPER = "bill_length_mm", "flipper_length_mm"
STYLE = "node => getComputedStyle(node).font"

WATCH_PLOTLY = """() => {
  const backdrop = document.querySelector(".nb-backdrop");
  let changes = 0;
  new MutationObserver((found) => (changes += found.length))
    .observe(backdrop, { childList: true, subtree: true });
  window.blinked = () => changes > 0 || !backdrop.isConnected;
}"""


def frame(student):
    point = student.page.locator(".nb-point")
    return (
        point.get_attribute("cx"),
        student.page.locator(".nb-bar").first.get_attribute("style"),
        student.table.text_content(),
        student.takeaway.text_content(),
    )


@pytest.mark.parametrize("grip", [f'[name="{BILL}"]', ".nb-plot"], ids=["slider", "map"])
def test_all_follows_while_held_and_an_open_fold_catches_up_when_it_is_seen(regular, grip):
    regular.go("/contours").unfold().page.evaluate(WATCH_PLOTLY)
    sent, before, frames = regular.frames_sent, formulas(regular), [frame(regular)]
    with held(regular, regular.page.locator(grip)) as move:
        for share in (0.3, 0.4, 0.45):
            move(share, 0.6)
            frames.append(frame(regular))
        outlast_timers(regular)
        assert regular.frames_sent == sent
        assert (regular.params, formulas(regular)) == ({}, before)
        expect(regular.page.locator("details[open] > div").last).to_have_css("opacity", "0.4")
        bill, posterior = regular.box(BILL).input_value(), regular.posterior

    assert all(len(set(seen)) == len(frames) for seen in zip(*frames, strict=True))
    assert regular.params[f"x.{BILL}"] == bill
    regular.scroll_to(regular.main.locator(".katex").first)
    assert regular.frames_sent == sent + 1
    assert rf"f({bill} \mid" in formulas(regular)
    expect(regular.takeaway).to_contain_text(f"{max(posterior.values()):.2%}")
    assert (frame(regular), regular.posterior) == (frames[-1], posterior)
    assert not regular.page.evaluate("blinked()")


@pytest.mark.parametrize("link", CORE)
def test_no_drag_or_key_on_a_core_view_sends_a_message(regular, link):
    sent, entries = regular.visit(link).frames_sent, regular.page.evaluate("history.length")
    look = regular.page.locator("h1").evaluate(STYLE)
    for fold in regular.page.locator(".nb-side details:not([open]) > summary").all():
        fold.click()
    for slider in regular.page.locator("[type=range]").all():
        for key in ("Home", "End", "ArrowLeft"):
            slider.press(key)
        with held(regular, slider) as move:
            move(0.4)
    for button in regular.page.locator(".nb-choice button").all():
        button.click()
    regular.scroll_to(regular.page.get_by_role("link", name="Next:"))
    words, copied = regular.page.locator(".nb-words").first.text_content(), regular.copy_link()
    assert (regular.frames_sent, regular.page.evaluate("history.length")) == (sent, entries)
    assert copied == regular.page.url != regular.url + link
    assert regular.page.locator("h1").evaluate(STYLE) == look
    regular.visit(copied.removeprefix(regular.url))
    assert regular.page.locator(".nb-words").first.text_content() == words


def test_a_sentence_with_no_slots_is_fetched_only_once_it_is_on_the_screen(phone):
    before, sent = phone.visit("/classify?view=pulls").takeaway.text_content(), phone.frames_sent
    phone.slider(BILL).press("Home")
    assert (phone.settle().frames_sent, phone.takeaway.text_content()) == (sent, before)
    expect(phone.takeaway).to_have_css("opacity", "0.4")
    phone.scroll_to(phone.takeaway)
    expect(phone.takeaway).to_have_css("opacity", "1")
    assert (phone.frames_sent, "28.8 mm" in phone.takeaway.text_content()) == (sent + 1, True)


def test_the_point_is_drawn_where_plotly_draws_that_value(regular):
    regular.go(f"/contours?x.{BILL}=45&x.{FLIPPER}=200")
    x, y = spot(regular.page.locator(".nb-point"))
    assert x == pytest.approx(spot(regular.page.locator(".xtick", has_text="45"))[0], abs=1.5)
    assert y == pytest.approx(spot(regular.page.locator(".ytick", has_text="200"))[1], abs=2.5)


def test_the_prior_moves_the_regions_and_the_rings(regular):
    regular.go("/contours").page.evaluate(WATCH_PLOTLY)
    canvas, rings = regular.page.locator(".nb-regions"), regular.page.locator(".nb-wrong")
    expect(rings).to_have_attribute("data-count", str(342 - 326))
    before, sent = canvas.evaluate("canvas => canvas.toDataURL()"), regular.frames_sent
    with held(regular, regular.slider("prior.Gentoo")) as move:
        move(1.0)
        expect(rings).to_have_attribute("data-count", str(151 + 68))
        assert canvas.evaluate("canvas => canvas.toDataURL()") != before
        assert regular.frames_sent == sent
    assert regular.params == {"prior": "0,0,1"}
    assert not regular.page.evaluate("blinked()")

    regular.page.get_by_role("button", name="Empirical").click()
    assert regular.settle().params == {}
    assert canvas.evaluate("canvas => canvas.toDataURL()") == before


@pytest.mark.parametrize(
    ("link", "slider", "key"),
    [
        ("/", "body_mass_g", "x.body_mass_g"),
        ("/bayes_rule?problem=test", "p.Ill", "p"),
        ("/bayes_rule", "l2", "l2"),
        ("/prior", "prior.Adelie", "prior"),
        ("/joint_table", "cut", "cut"),
        ("/densities?view=window", "width", "width"),
        ("/densities?view=weighted", "prior.Adelie", "prior"),
        ("/independence?view=copies", "copies", "copies"),
        ("/smoothing", "alpha", "alpha"),
        ("/spam?view=logs", "repeats", "repeats"),
        ("/confusion_matrix?view=threshold", "threshold", "threshold"),
    ],
)
def test_a_slider_that_carries_the_point_moves_every_panel_while_held(regular, link, slider, key):
    panels = regular.go(link).picture.locator(".nb-panel:not(:has(figcaption:text('Raw')))")
    sent, frames = regular.frames_sent, []
    with held(regular, regular.slider(slider)) as move:
        for share in (0.2, 0.8):
            move(share)
            frames.append(panels.evaluate_all("panels => panels.map(panel => panel.innerHTML)"))
        assert regular.frames_sent == sent
    assert frames[0]
    assert all(early != late for early, late in zip(*frames, strict=True))
    assert key in regular.params


def test_the_mass_lights_its_column(regular):
    lit = regular.go("/joint_table").picture.locator("td.nb-lit")
    expect(lit).to_have_text(["126", "61", "6", "193"])
    with held(regular, regular.slider("body_mass_g")) as move:
        move(0.8)
        expect(lit).to_have_text(["25", "7", "117", "149"])


def test_the_keyboard_moves_a_slider_and_the_point(regular):
    regular.go("/contours").slider(BILL).press("ArrowLeft")
    expect(regular.box(BILL)).to_have_value("49.9")
    assert regular.settle().params == {f"x.{BILL}": "49.9"}
    expect(regular.slider(BILL)).to_be_focused()

    point = regular.page.get_by_role("button", name="The test penguin")
    point.press("ArrowRight")
    point.press("Shift+ArrowUp")
    assert regular.settle().params == {f"x.{BILL}": "50", f"x.{FLIPPER}": "200"}
    expect(point).to_be_focused()


def test_a_choice_does_not_wait_for_a_release_that_a_menu_may_swallow(regular):
    choice = regular.go("/smoothing").page.get_by_role("button", name="Dream")
    choice.dispatch_event("pointerdown")
    choice.dispatch_event("click")
    assert regular.settle().params == {"x.island": "Dream"}


def test_a_message_is_weighed_as_it_is_typed(regular):
    message = regular.go("/spam?view=text").page.locator(".nb-text textarea")
    message.fill("claim <b>prize</b>")
    assert regular.settle().params["spam.x.text"] == "claim <b>prize</b>"
    expect(regular.picture).to_contain_text("“prize”")
    expect(message).to_be_focused()

    message.fill("word " * 300)
    expect(regular.main.locator(".nb-text [role=alert]")).to_contain_text("1,500 characters")
    expect(message).to_have_value("word " * 300)

    message.fill("")
    expect(regular.main).to_contain_text("The message is empty")


def test_a_cell_lists_its_birds_and_a_bird_becomes_the_test_case(regular):
    regular.go("/confusion_matrix").picture.get_by_role("button", name="1", exact=True).click()
    assert regular.settle().params == {"cell": "2,1"}
    expect(regular.main).to_contain_text("Truly Gentoo, and called Chinstrap: 1 penguin")

    canvas = regular.page.get_by_test_id("data-grid-canvas")
    canvas.scroll_into_view_if_needed()
    expect(canvas.locator("td").first).to_be_attached()
    with regular.rerun():
        regular.page.locator(".dvn-scroller").click(position={"x": 300, "y": 52})
    # That Gentoo has the shortest flipper of its species, 203 mm.
    expect(regular.box(FLIPPER)).to_have_value("203")
    assert regular.params["x.body_mass_g"] == "4625"
    assert max(regular.posterior, key=regular.posterior.get) == "Chinstrap"
    assert rows(regular.picture)[2] == ["0", "1", "122", "123"]
    assert readout(regular)["Accuracy, 326/342"] == "95.32%"
