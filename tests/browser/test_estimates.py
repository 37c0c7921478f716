"""The estimates lesson follows a held pointer, and draws SciPy's curves."""

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy import stats

from nbviz.datasets import load
from tests.browser.back_row import faults
from tests.browser.gestures import held, readout, spot

BILLS = load("penguins").query("species == 'Chinstrap'")["bill_length_mm"]

# A path's points in the plot's own units, by way of the ticks that plotly drew.
POINTS = """(path) => {
  const plot = path.closest(".nb-plot");
  const axis = (name, side) => {
    const ticks = [...plot.querySelectorAll(`.${name}tick text`)].map((node) => ({
      value: node.__data__.x,
      pixel: node.transform.baseVal[0].matrix[side],
    }));
    const [a, b] = [ticks[0], ticks.at(-1)];
    return (pixel) => a.value + ((pixel - a.pixel) * (b.value - a.value)) / (b.pixel - a.pixel);
  };
  const [x, y] = [axis("x", "e"), axis("y", "f")];
  return path.getAttribute("d").slice(1).split("L").map((pair) => pair.split(",").map(Number))
    .map(([a, b]) => [x(a), y(b)]);
}"""


def drawn(path):
    return np.array(path.evaluate(POINTS)).T


def value(tab, name):
    return float(tab.box(name).input_value())


def test_theta_follows_the_pointer_along_the_curve(regular):
    with held(regular.go("/estimates"), regular.picture.locator(".nb-plot")) as move:
        move(0.2, 0.5)
        theta = value(regular, "theta")
        share = stats.binom.pmf(7, 68, theta) / stats.binom.pmf(7, 68, 7 / 68)
        assert share > 0.5
        assert readout(regular)["Share of the peak"] == f"{share:.2%}"
    expect(regular.takeaway).to_contain_text(f"{share:.2%}")
    assert float(regular.params["theta"]) == theta


def test_the_bell_curve_follows_the_point(regular):
    hill = regular.go("/estimates?view=gaussian").picture.locator(".nb-plot").last
    with held(regular, hill) as move:
        move(0.6, 0.6)
        curve = stats.norm(value(regular, "mean"), value(regular, "sd"))
        x, y = drawn(regular.picture.locator(".nb-bell"))
        assert y == pytest.approx(curve.pdf(x), abs=0.002)
        assert readout(regular)["Log-likelihood"] == f"−{-curve.logpdf(BILLS).sum():.2f}"
    regular.page.keyboard.press("ArrowUp")
    assert value(regular, "sd") > curve.std()
    assert set(regular.settle().params) == {"view", "mean", "sd"}


@pytest.mark.parametrize("query", ["", "alpha=10", "alpha=0&by=island&value=Biscoe"])
def test_the_three_curves_are_beta_curves(regular, query):
    regular.go(f"/estimates?view=beta&{query}")
    with held(regular, regular.slider("seen")) as move:
        move(0.3, 0.5)
        alpha, n = value(regular, "alpha"), value(regular, "seen")
        k = int(readout(regular)["Counted"].split("/")[0])
        assert 10 < n < 30
        powers = [(alpha, alpha), (k, n - k), (k + alpha, n - k + alpha)]
        for path, (a, b) in zip(regular.picture.locator(".nb-curve").all(), powers, strict=True):
            x, y = drawn(path)
            heights = stats.beta.pdf(x.clip(0, 1), a + 1, b + 1)
            assert y == pytest.approx(heights / heights.max(), abs=0.02)


def test_nothing_seen_and_no_smoothing_has_no_peak(regular):
    regular.go("/estimates?view=beta&alpha=0&seen=0")
    assert readout(regular)["Peak (MAP)"] == "–"
    assert "NaN" not in regular.picture.inner_html()


def test_alpha_snaps_to_the_log_axis_and_follows_the_student(regular):
    regular.visit("/estimates?view=alpha&alpha=0")
    assert "NaN" not in regular.picture.inner_html()
    x, _ = spot(regular.picture.locator(".xtick").get_by_text("10", exact=True))
    regular.page.mouse.click(x, spot(regular.picture)[1])
    shown = readout(regular)["Held out"]
    expect(regular.takeaway).to_contain_text(f"{shown} held out")
    assert regular.settle().params["alpha"] == "10"

    for _ in range(3):
        regular.slider("alpha").press("ArrowLeft")
    expect(regular.takeaway).to_contain_text("At α = 1 it")
    with regular.settle().rerun():
        regular.main.get_by_role("link", name="Next").click()
    assert regular.params == {"alpha": "1"}


@pytest.mark.parametrize("view", ["counts", "gaussian", "beta", "alpha"])
def test_the_back_row_can_read_it(regular, view):
    assert list(faults(regular.go(f"/estimates?view={view}&present=1"))) == []
