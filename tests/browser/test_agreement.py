"""Between releases the browser works out the posterior alone. It must be the engine's."""

import math
import random
from importlib.resources import files

import numpy as np
import pytest
from scipy.stats import multivariate_normal

from nbviz.datasets import load
from nbviz.model import KDE, Categorical, Gaussian, Words, bayes, fit
from nbviz.model.cut import Cut
from nbviz.text import numbers
from tests.text.as_typed import AS_TYPED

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


def awkward_numbers():
    dice = random.Random(0)
    found = [0, 1, 5 / 32, 0.99995, 0.00005, 9.9995, 999999.5, 1e9, 1e-5, 1e-4, 1e16, 5e-324]
    found += [a / b for b in (8, 16, 32, 160, 342, 2000, 20_000) for a in range(0, b, b // 150 + 1)]
    found += [10 ** dice.uniform(-12, 18) for _ in range(1500)]
    found += [10 ** dice.uniform(-300, 300) for _ in range(300)]
    found += [round(dice.uniform(0, 5000), dice.randrange(5)) for _ in range(1000)]
    found += [1 - 10 ** dice.uniform(-16, 0) for _ in range(300)]
    return [*found, *(-x for x in found[1:])]


ANY = awkward_numbers()
CHANCES = [x for x in ANY if 0 <= x <= 1]
FORMATS = [
    ("fixed", numbers.fixed, ANY, []),
    ("fixed", numbers.fixed, ANY, [4]),
    ("figure", numbers.figure, [*ANY, math.inf, math.nan], []),
    ("fromLog", numbers.from_log, [*ANY, -math.inf], []),
    ("fromLog", numbers.from_log, ANY, [5]),
    ("value", numbers.value, ANY, []),
    ("probability", numbers.probability, CHANCES, []),
    ("probability", numbers.probability, CHANCES, [5]),
    ("percent", numbers.percent, [*CHANCES, math.nan], []),
    ("percent", numbers.percent, CHANCES, [0]),
]


def test_the_browser_writes_and_reads_numbers_as_python_does(regular):
    formatter = regular.go("/prior").page.evaluate_handle(
        "text => import(URL.createObjectURL(new Blob([text], { type: 'text/javascript' })))",
        files("nbviz.stage").joinpath("static/format.js").read_text(encoding="utf-8"),
    )
    for name, function, values, more in FORMATS:
        written = formatter.evaluate(
            "(format, [name, texts, more]) => texts.split(' ')"
            ".map(text => format[name](+text.replace('inf', 'Infinity'), ...more)).join('|')",
            [name, " ".join(map(repr, values)), more],
        )
        pairs = zip(values, written.split("|"), strict=True)
        assert [(name, x, text) for x, text in pairs if text != function(x, *more)] == []
    read = formatter.evaluate("(format, all) => all.map(t => format.readNumber(t))", [*AS_TYPED])
    assert read == [*map(float, AS_TYPED.values())]
