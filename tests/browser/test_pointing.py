"""Whatever is drawn says its values at the pointer, and a bird can become the test penguin."""

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy import stats

from nbviz.datasets.bundled import bundled
from tests.browser.gestures import outlast_timers, spot

BILL, FLIPPER, MASS = "bill_length_mm", "flipper_length_mm", "body_mass_g"
SPECIES = ["Adelie", "Chinstrap", "Gentoo"]
PENGUINS = bundled("penguins").rows
GROUPS = [PENGUINS[PENGUINS.species == name] for name in SPECIES]
SIZES = np.array([151, 68, 123])
LONER = (58, 181)  # a Chinstrap, far from any other bird
STRAY = (40.9, 214)  # the Gentoo with the shortest bill

# From plotly's own scales, and not from those of the code under test.
PIXEL = """(node, [x, y, up]) => {
  const { left, top } = node.getBoundingClientRect();
  const [across, down] = [node._fullLayout.xaxis, node._fullLayout[up]];
  return [left + across._offset + across.l2p(x), top + down._offset + down.l2p(y)];
}"""

SECTIONS = """(card) => [...card.children].map(({ children: [title, ...rows] }) => [
  title.textContent,
  rows.filter((row) => row.matches("div"))
    .map((row) => [...row.children].map((c) => c.textContent)),
])"""


def pixel(tab, x, y, plot=0, up="yaxis"):
    return tab.page.locator(".nb-backdrop").nth(plot).evaluate(PIXEL, [x, y, up])


def card(tab):
    return tab.page.locator(".nb-card")


def said(tab):
    expect(card(tab)).to_be_visible(timeout=5000)
    return {title: dict(rows) for title, rows in card(tab).evaluate(SECTIONS)}


def point(tab, *place, **where):
    tab.page.mouse.move(*pixel(tab, *place, **where))
    return said(tab)


def densities(column, x):
    return np.array([stats.norm(g[column].mean(), g[column].std()).pdf(x) for g in GROUPS])


def posterior(bird, prior=SIZES, tilted=False):
    pairs = [group[[BILL, FLIPPER]] for group in GROUPS]
    fits = [(p.mean(), p.cov() if tilted else np.diag(p.var())) for p in pairs]
    joint = prior * np.array([stats.multivariate_normal(*fit).pdf(bird) for fit in fits])
    return joint / joint.sum()


def numbers(section):
    return [float(section[name].rstrip("%")) for name in SPECIES]


@pytest.mark.parametrize(
    ("link", "plot", "prior", "tilted"),
    [
        ("/contours", 0, SIZES, False),
        ("/contours?prior=98,1,1", 0, np.array([98, 1, 1]), False),
        ("/independence", 0, SIZES, False),
        ("/independence", 1, SIZES, True),
    ],
)
def test_a_bird_tells_what_it_is_and_what_that_model_says(regular, link, plot, prior, tilted):
    chances = posterior(STRAY, prior, tilted)
    assert point(regular.go(link), *STRAY, plot=plot) == {
        "One penguin": {
            "Bill length": "40.9 mm",
            "Flipper length": "214 mm",
            "Truly": "Gentoo",
            "Verdict": SPECIES[chances.argmax()],
            "Its probability": f"{chances.max():.2%}",
        }
    }
    regular.page.mouse.move(*pixel(regular, 32, 228, plot=plot))
    expect(card(regular)).to_have_count(0)


def test_the_card_follows_the_prior_under_a_resting_pointer(regular):
    point(regular.go("/contours"), *LONER)
    regular.slider("prior.Gentoo").press("End")
    expect(card(regular)).to_contain_text("VerdictGentoo")
    regular.settle().page.keyboard.press("Escape")
    expect(card(regular)).to_have_count(0)


def test_a_click_beside_a_bird_adopts_it_and_a_drag_from_it_goes_on(regular):
    x, y = pixel(regular.go("/contours"), *LONER)
    mouse = regular.page.mouse
    mouse.click(x + 4, y - 4)
    expect(card(regular)).to_contain_text("This is the test penguin.")
    assert regular.settle().params == {f"x.{BILL}": "58", f"x.{FLIPPER}": "181"}

    mouse.down()
    mouse.move(*pixel(regular, 35, 220), steps=3)
    expect(card(regular)).to_have_count(0)
    mouse.up()
    assert regular.settle().params == {f"x.{BILL}": "35", f"x.{FLIPPER}": "220"}


def test_a_bird_between_the_stops_is_adopted_exactly(regular):
    # The slider for body mass moves in tens.
    regular.go("/contours?up=body_mass_g").page.mouse.click(*pixel(regular, 52.7, 3725))
    outlast_timers(regular)
    assert regular.settle().params == {"up": MASS, f"x.{BILL}": "52.7", f"x.{MASS}": "3725"}
    told = said(regular)["One penguin"]
    assert told["Body mass"] == "3,725 g"
    joint = SIZES * densities(BILL, 52.7) * densities(MASS, 3725)
    assert told["Its probability"] == f"{joint.max() / joint.sum():.2%}"
    assert list(regular.posterior.values()) == pytest.approx(joint / joint.sum())


def test_a_row_of_another_table(regular):
    told = point(regular.go("/contours?data=people"), 5, 100)["One person"]
    assert (told["Height"], told["Weight"], told["Truly"]) == ("5 ft", "100 lb", "female")


@pytest.mark.parametrize("bird", [LONER, (32.1, 188)])
def test_a_tap_adopts_a_bird_and_its_card_stays_on_the_screen(phone, bird):
    phone.visit("/contours").page.touchscreen.tap(*pixel(phone, *bird))
    outlast_timers(phone)
    assert tuple(map(float, phone.settle().params.values())) == bird
    assert said(phone)["One penguin"]["Bill length"] == f"{bird[0]} mm"
    expect(card(phone)).to_be_in_viewport(ratio=1)
    phone.page.locator("h1").tap()
    expect(card(phone)).to_have_count(0)


def test_no_verdict_is_told_before_the_guess(regular):
    regular.visit("/contours?ask=1").page.mouse.move(*pixel(regular, *LONER))
    expect(card(regular)).to_have_count(0)


def test_density_curves_and_bars(regular):
    heights, bars = point(regular.go("/densities"), 44.5, 0.05).items()
    assert heights[0] == "Density per mm at 44.5 mm"
    assert numbers(heights[1]) == pytest.approx(densities(BILL, 44.5), rel=1e-3)
    inside = [g[BILL].between(44, 45, "left").sum() for g in GROUPS]
    working = zip(SPECIES, inside, SIZES, strict=True)
    assert bars == (
        "Bars (share ÷ width), 44 to 45 mm",
        {name: f"{n}/{size} ÷ 1 = {n / size:.4g}" for name, n, size in working if n},
    )


def test_weighted_and_posterior_curves(regular):
    joint = densities(BILL, 44.5) * [0.5, 0.25, 0.25]
    regular.go("/densities?view=weighted&prior=2,1,1")
    weighted = point(regular, 44.5, 0.05)["Prior × density per mm at 44.5 mm"]
    assert numbers(weighted) == pytest.approx(joint, rel=1e-3)
    assert float(weighted["Their sum"]) == pytest.approx(joint.sum(), rel=1e-3)
    shares = point(regular, 44.5, 0.5, up="yaxis2")["Posterior at 44.5 mm"]
    assert numbers(shares) == pytest.approx(100 * joint / joint.sum(), abs=0.005)


def test_the_curves_along_the_edges_of_the_map(regular):
    top = point(regular.go("/contours"), 45, 0.05, up="yaxis3")["Density per mm at 45 mm"]
    assert numbers(top) == pytest.approx(densities(BILL, 45), rel=1e-3)
    x, y = pixel(regular, 63, 200)
    regular.page.mouse.move(x + 20, y)
    side = said(regular)["Density per mm at 200 mm"]
    assert numbers(side) == pytest.approx(densities(FLIPPER, 200), rel=1e-3)


def test_the_threshold_s_curves(regular):
    # At 0.5, 59 of the 68 Chinstraps are found, with 5 false alarms among the other 274.
    regular.go("/confusion_matrix?view=threshold")
    scores = [posterior(bird)[1] for bird in PENGUINS[[BILL, FLIPPER]].to_numpy()]
    title = f"At threshold {min(p for p in scores if p >= 0.5):.4f}"
    recall = {"Recall": f"{59 / 68:.2%}"}
    assert point(regular, 59 / 68, 59 / 64, plot=1) == {title: recall | {"Precision": "92.19%"}}
    (end,) = point(regular, 1.02, 1).values()
    assert end == {"False positive rate": "100%", "Recall": "100%"}


def test_a_dot_of_the_reliability_diagram(regular):
    joint = SIZES * densities(BILL, PENGUINS[BILL]).T
    sure = joint.max(axis=1) / joint.sum(axis=1)
    right = joint.argmax(axis=1) == PENGUINS.species.cat.codes.to_numpy()
    inside = (sure > 0.6) & (sure <= 0.7)
    place = sure[inside].mean(), right[inside].mean()
    assert point(regular.go("/independence?view=copies"), *place) == {
        f"Penguins in this dot: {inside.sum()}": {
            "Mean confidence": f"{place[0]:.2%}",
            "Verdicts right": f"{place[1]:.2%}",
        }
    }


def test_the_learning_curves(regular):
    regular.go("/confusion_matrix?view=overfit")
    drawn = regular.page.locator(".nb-backdrop").evaluate("node => node.data.map(({ y }) => y[0])")
    told = point(regular, 0, 0.9)["Accuracy after learning from 6"]
    assert [float(text[:-1]) / 100 for text in told.values()] == pytest.approx(drawn, abs=1e-4)


def test_the_sums_of_logs(regular):
    # The prior is 24/60, and the words' probability is 9.906 × 10⁻¹⁹.
    told = point(regular.go("/spam?view=logs"), 10, -300)["Sums of logs at repeat 10"]
    assert told["spam"] == f"−{-np.log(0.4) - 10 * np.log(9.906e-19):.2f}"


def test_a_stacked_bar_lists_the_pieces_that_are_too_thin_for_a_label(regular):
    regular.go("/independence").page.mouse.move(*spot(regular.page.locator(".nb-stack").first))
    assert numbers(said(regular)["Naive"]) == pytest.approx(100 * posterior((50, 195)), abs=0.005)
    regular.go("/joint_table").page.mouse.move(*spot(regular.page.locator(".nb-stack").first))
    assert [numbers(section) for section in said(regular).values()] == [[126, 61, 6]]
