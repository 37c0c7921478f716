"""Between releases the browser works out the posterior alone. It must be the engine's."""

import random

import numpy as np
import pytest
from scipy.stats import multivariate_normal

from nbviz.datasets import load
from nbviz.model import KDE, Categorical, Gaussian, Words, bayes, fit
from nbviz.model.cut import Cut

BILL, FLIPPER, MASS = "bill_length_mm", "flipper_length_mm", "body_mass_g"
BIRDS = load("penguins").dropna(subset=BILL)
SPECIES = ["Adelie", "Chinstrap", "Gentoo"]
POINTS = 60

SWEEP = """(positions) => positions.map((shares) => {
  const sliders = [...document.querySelectorAll("input[type=range]")];
  sliders.forEach((slider, i) => {
    slider.value = +slider.min + shares[i] * (slider.max - slider.min);
    slider.dispatchEvent(new Event("input"));
  });
  const all = (selector, read) => [...document.querySelectorAll(selector)].map(read);
  return {
    at: Object.fromEntries(sliders.map(({ name, value }) => [name, +value])),
    prior: all(".nb-prior", (node) => JSON.parse(node.dataset.weights))[0],
    posterior: all("[data-testid=posterior] > *", (node) => +node.dataset.value),
    verdicts: all(".nb-verdict", (node) => JSON.parse(node.dataset.posterior)),
  };
})"""


def sweep(student, link):
    """What the page shows with all its sliders at random places, before Python hears of any."""
    dice = random.Random(link)
    positions = [[dice.uniform(0.02, 0.98) for _ in range(12)] for _ in range(POINTS)]
    frames = student.go(link).page.evaluate(SWEEP, positions)
    student.settle()
    assert len({str(frame["at"]) for frame in frames}) > POINTS / 2
    return frames


def engine(frame, features, rows=BIRDS, target="species", **fixed):
    model = fit(rows, target, features)
    if frame.get("prior"):
        model = model.with_prior(dict(zip(model.classes, frame["prior"], strict=True)))
    case = {name: (frame["at"] | fixed)[name] for name in features}
    return close_to(model.explain(case).posterior.values())


def close_to(posterior):
    return pytest.approx([float(p) for p in posterior], abs=1e-4)


FEATURES = {
    "/": lambda at: [BILL, FLIPPER],
    "/prior": lambda at: [BILL],
    "/joint_table": lambda at: {MASS: Cut(at["cut"])},
    "/densities": lambda at: [BILL],
    f"/densities?family=kde&view=window&by={MASS}": lambda at: {MASS: KDE()},
    "/contours": lambda at: [BILL, FLIPPER],
    f"/contours?across={MASS}&up=bill_depth_mm": lambda at: [MASS, "bill_depth_mm"],
    f"/classify?as.{FLIPPER}=kde": lambda at: {
        MASS: Cut(4201.75, at["alpha"]),
        BILL: Gaussian(),
        FLIPPER: KDE(),
    },
    "/smoothing": lambda at: {
        "island": Categorical(at["alpha"]),
        BILL: Gaussian(),
        FLIPPER: Gaussian(),
    },
    "/confusion_matrix": lambda at: [BILL, FLIPPER],
}


@pytest.mark.parametrize("link", FEATURES)
def test_the_posterior_is_the_engines(regular, link):
    for frame in sweep(regular, link):
        assert frame["posterior"] == engine(frame, FEATURES[link](frame["at"]), island="Biscoe")


def test_in_a_larger_unit(regular):
    for frame in sweep(regular, "/densities?view=window&larger=1"):
        assert frame["posterior"] == engine(frame, [BILL], **{BILL: 10 * frame["at"][BILL]})


def test_on_a_small_table(regular):
    for frame in sweep(regular, "/contours?data=people"):
        features = ["height_ft", "weight_lb"]
        assert frame["posterior"] == engine(frame, features, load("people"), "sex")


def test_with_copies(regular):
    for frame in sweep(regular, "/independence?view=copies"):
        names = [f"copy {i}" for i in range(frame["at"]["copies"])]
        rows = BIRDS.assign(**dict.fromkeys(names, BIRDS[BILL]))
        case = dict.fromkeys(names, frame["at"][BILL])
        assert frame["posterior"] == engine(frame, names, rows, **case)


def test_with_full_covariance(regular):
    groups = [BIRDS.loc[BIRDS.species == name, [BILL, FLIPPER]] for name in SPECIES]
    curves = [multivariate_normal(group.mean(), group.cov()) for group in groups]
    for frame in sweep(regular, "/independence"):
        point = frame["at"][BILL], frame["at"][FLIPPER]
        joint = np.multiply(frame["prior"], [curve.pdf(point) for curve in curves])
        assert frame["verdicts"] == [engine(frame, [BILL, FLIPPER]), close_to(joint / joint.sum())]


def test_under_other_conventions(regular):
    ways = [Gaussian(), Gaussian(digits=3), Gaussian(), Gaussian(ddof=0)]
    priors = [None, None, [152, 68, 124], None]
    for frame in sweep(regular, "/classify?view=software"):
        assert frame["verdicts"] == [
            engine(frame | {"prior": prior}, {BILL: way, FLIPPER: way})
            for way, prior in zip(ways, priors, strict=True)
        ]


def test_with_two_observations(regular):
    for frame in sweep(regular, "/bayes_rule?problem=coins&then=other"):
        chances = [frame["at"][f"l{k}"] for k in (1, 2, 3)]
        both = {k: p * (1 - p) for k, p in enumerate(chances)}
        expected = bayes(dict(enumerate(frame["prior"])), both).posterior
        assert frame["posterior"] == close_to(expected.values())


def test_with_words(regular):
    messages, text = load("messages"), "call me now about dinner"
    for frame in sweep(regular, f"/spam?view=logs&spam.x.text={text}"):
        long = f"{text} " * frame["at"]["repeats"]
        assert frame["posterior"] == engine(frame, {"text": Words()}, messages, "label", text=long)
    for frame in sweep(regular, f"/spam?view=text&event=bernoulli&spam.x.text={text}"):
        presence = {"text": Words(event="bernoulli")}
        assert frame["posterior"] == engine(frame, presence, messages, "label", text=text)
