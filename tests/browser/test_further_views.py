"""What moves in why be naive, invented rows, straight borders and the telling words."""

import math
import re

import pytest
from playwright.sync_api import expect
from pytest import approx
from scipy.special import expit

from nbviz.datasets import load
from nbviz.model import Words, fit
from nbviz.model.gaussian import SharedGaussian
from tests.browser.back_row import faults
from tests.browser.gestures import spot
from tests.browser.test_agreement import BILL, BIRDS, FLIPPER, engine, sweep

STRAIGHT = f"/contours?view=straight&x.{BILL}=44&x.{FLIPPER}=192"
SHARED = dict.fromkeys([BILL, FLIPPER], SharedGaussian())
WORDS = "/spam?view=words&data=messages&x.text=hello"


def log_odds(tab):
    return float(tab.page.locator(".nb-weighted [data-value]").get_attribute("data-value"))


def test_the_networks_grow_while_the_slider_is_held(regular):
    page = regular.go("/independence?view=why").page
    expect(page.locator(".nb-network").last.locator("text")).to_have_text(
        ["Class: 1", "2", "4", "8", "16"]
    )
    slider = regular.slider("n")
    page.mouse.move(*spot(slider, 0.5))
    page.mouse.down()
    page.mouse.move(*spot(slider, 1))
    expect(page.locator(".nb-readout dd")).to_have_text(["61", "2,147,483,647"])
    arrows = [path.get_attribute("d").count("M") for path in page.locator(".nb-arrows").all()]
    page.mouse.up()
    assert arrows == [30, 30 + math.comb(30, 2)]
    assert regular.settle().params["n"] == "30"


def test_the_slider_invents_more_rows(regular):
    def drawn():
        clouds = regular.page.locator(".nb-invented").all()
        return sum(cloud.get_attribute("d").count("M") for cloud in clouds)

    regular.go("/independence?view=invented&rows=10")
    assert drawn() == 10
    regular.slider("rows").press("ArrowRight")
    assert drawn() == 20
    assert regular.settle().params["rows"] == "20"
    expect(regular.takeaway).to_contain_text(
        regular.page.locator(".nb-readout dd").last.inner_text()
    )


def test_the_weighted_sum_is_written_out(regular):
    parts = regular.go(STRAIGHT).page.locator(".nb-weighted > div > :first-child")
    expect(parts).to_have_text(["1.14630 × 44", "+ 0.133074 × 192", "− 76.6887", "≈ −0.7012"])
    expect(regular.page.locator(".nb-readout dd")).to_have_text("0.3315")


def test_with_a_shared_variance_the_posterior_is_the_engines(regular):
    for frame in sweep(regular, "/contours?view=straight"):
        assert frame["posterior"] == engine(frame, SHARED)


@pytest.mark.parametrize("more", ["", "&prior=1,9,3", f"&x.{FLIPPER}="])
def test_the_weighted_sum_gives_the_posterior_between_the_two(regular, more):
    found = regular.go(STRAIGHT + more).posterior
    between = found["Chinstrap"] / (found["Chinstrap"] + found["Adelie"])
    assert expit(log_odds(regular)) == approx(between)


def test_a_point_on_the_line_is_a_tie(regular):
    line = regular.go(f"{STRAIGHT}&prior=1,9,3").page.locator(".nb-border")
    ends = [*map(float, re.findall(r"[\d.]+", line.get_attribute("d")))]
    box = regular.page.locator(".nb-plot").first.bounding_box()
    regular.page.mouse.move(box["x"] + ends[0], box["y"] + ends[1])
    regular.page.mouse.down()
    regular.page.mouse.move(box["x"] + sum(ends[::2]) / 2, box["y"] + sum(ends[1::2]) / 2)
    in_mid_drag = log_odds(regular)
    regular.page.mouse.up()
    case = {name: float(regular.settle().params[f"x.{name}"]) for name in SHARED}
    model = fit(BIRDS, "species", SHARED, prior={"Adelie": 1, "Chinstrap": 9, "Gentoo": 3})
    start, pulls = model.explain(case).log_odds("Chinstrap", "Adelie")
    assert in_mid_drag == approx(start + sum(pulls))
    assert abs(in_mid_drag) < 0.2  # a step of each slider


@pytest.mark.parametrize("prior", ["1,0,1", "0,1,1", "0,0,1"])
def test_a_prior_of_zero_leaves_no_line_and_no_fault(regular, prior):
    regular.visit(f"{STRAIGHT}&prior={prior}")
    assert regular.page.locator(".nb-border").get_attribute("d") == ""
    assert not re.search("NaN|undefined|null", regular.main.inner_text())
    assert regular.faults == []


def test_a_click_or_a_key_puts_a_word_into_the_message(regular):
    first, second = regular.go(WORDS).picture.get_by_role("button").all()[:2]
    text = f"hello {first.inner_text()} {second.inner_text()}"
    first.click()
    second.press("Enter")
    expect(regular.page.locator("textarea")).to_have_value(text)
    expect(regular.picture.get_by_role("img", name="in the message")).to_have_count(2)
    assert regular.settle().params["x.text"] == text
    expect(second).to_be_focused()
    expected = engine({"at": {"text": text}}, {"text": Words()}, load("messages"), "label")
    assert [*regular.posterior.values()] == expected


def test_the_floor_drops_rare_words(regular):
    def rarest():
        rows = regular.picture.locator("tbody tr").all()
        return min(sum(map(int, row.locator("td").all_inner_texts()[:2])) for row in rows)

    regular.go(WORDS)
    assert rarest() < 10
    regular.type("floor", "10")
    assert rarest() >= 10


def test_a_phone_keeps_the_answer_in_view_above_the_last_word(phone):
    phone.go(WORDS).picture.get_by_role("button").last.tap()
    expect(phone.settle().page.get_by_test_id("posterior")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize(
    "link",
    [
        *(f"/independence?view=why&n={n}" for n in (1, 6, 30)),
        *("/independence?view=invented", STRAIGHT, "/spam?view=words"),
    ],
)
def test_the_back_row_can_read_it(regular, link):
    assert list(faults(regular.go(f"{link}&present=1"))) == []
