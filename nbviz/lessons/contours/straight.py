"""One variance for all classes: straight borders, and the form of logistic regression."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

import numpy as np
from msgspec import Struct

from nbviz.datasets.cache import cached_per_dataset
from nbviz.datasets.dataset import Column, Dataset, Features
from nbviz.datasets.nouns import article
from nbviz.evaluation import FullGaussian
from nbviz.figures import maps, theme
from nbviz.figures.theme import Figure
from nbviz.lessons.shared import choosing, training_points
from nbviz.lessons.shared.classifier import Classifier
from nbviz.lessons.shared.lesson import Block, Lesson, Working, require, sampled
from nbviz.model.gaussian import SharedGaussian
from nbviz.model.working import Normal
from nbviz.stage import panels
from nbviz.stage.controls import Control
from nbviz.stage.options import Options
from nbviz.stage.scene import Layer, Live, Lookup, Panel, Part, Plot, Scene
from nbviz.text import escape, numbers, sentences, slots, working
from nbviz.text.slots import either, phrase
from nbviz.text.working import CARRIED, WorkedStep

AXIS_END = 8
"""Log-odds beyond this are drawn at the end of the logistic curve."""


class Addend(Struct):
    """weight × value + offset"""

    label: str
    at: Control
    weight: float
    offset: float


class LogOdds(Part):
    terms: list[Addend]
    rivals: list[int]


@dataclass(frozen=True)
class Line:
    """The log of one class's density ÷ another's. With one sd, it is weight × value + offset."""

    ours: Normal
    theirs: Normal

    @property
    def variance(self) -> float:
        return self.ours.sd * self.ours.sd

    @property
    def weight(self) -> float:
        return (self.ours.mean - self.theirs.mean) / self.ours.sd / self.ours.sd

    @property
    def midpoint(self) -> float:
        """Where the two are equally high."""
        return (self.ours.mean + self.theirs.mean) / 2

    @property
    def offset(self) -> float:
        return -self.weight * self.midpoint


@dataclass(frozen=True)
class Border:
    """Between two classes, on the map of two measurements."""

    classifier: Classifier
    columns: tuple[Column, Column]
    towards: str
    against: str

    @property
    def lines(self) -> dict[Column, Line]:
        fitted = self.classifier.model().likelihoods
        curves = {column: fitted[column.name].working for column in self.columns}
        return {column: Line(c[self.towards], c[self.against]) for column, c in curves.items()}

    @property
    def straight(self) -> bool:
        return all(line.ours.sd == line.theirs.sd for line in self.lines.values())


def lesson(data: Dataset, options: Options) -> Lesson:
    measurements = require(data, options, 2, "numeric")
    folded = options.group("Axes and classes")
    data, across, up = choosing.axes(data, folded, measurements)
    options.items.append(f"Drag the point, or pick {article(data.noun)} {data.noun}.")
    features = tuple((column.name, SharedGaussian()) for column in (across, up))
    classifier = Classifier(data, options.view, features)
    border = Border(classifier, (across, up), *folded.two_classes(data))
    conclusion: list[Block] = [
        _prose(border) if border.straight else "",
        [*classifier.notes(), *sampled(data)],
        Working(classifier.explanation, classifier.observation, after=[*_steps(border)]),
    ]
    scene = partial(_scene, border)
    return Lesson(options, scene, classifier.question(), _takeaway(border), conclusion, [FOLDS])


def _logistic(log_odds: float) -> float:
    return math.exp(-np.logaddexp(0, -log_odds))


def _takeaway(border: Border) -> str:
    classifier, rivals = border.classifier, (border.towards, border.against)
    explanation, verdict = classifier.explanation, classifier.verdict
    if not border.straight:
        return phrase(
            "A measurement varies within no class, so there is no variance to share; {}.", verdict
        )
    start, pulls = explanation.log_odds(*rivals)
    log_odds = start + sum(pulls)
    chance = numbers.probability(min(max(_logistic(log_odds), 1e-300), 1 - 1e-15))
    found = phrase(
        "The log-odds of {} against {} are {}, which is a probability of {} between those two.",
        *map(sentences.bold, rivals),
        sentences.bold(slots.shown(numbers.fixed(log_odds, 4), Live("total"), "fixed", places=4)),
        sentences.bold(slots.shown(chance, Live("chance"), "probability")),
    )
    for label in reversed(rivals):
        prior = sentences.chance(explanation.steps()[0], label, steps=0)
        none = phrase(
            "{} has a prior of 0, so it has no border; {}.", sentences.bold(label), verdict
        )
        found = either(slots.same(prior, "0%"), none, found)
    return found


def _prose(border: Border) -> str:
    variances = sentences.listed(
        f"{numbers.figure(line.variance, CARRIED)} for {column.phrase}"
        for column, line in border.lines.items()
    )
    return (
        f"Here all classes share one variance for each measurement: {escape.markdown(variances)}. "
        "The **log-odds**, the natural log of one class’s posterior ÷ another’s, are then a "
        "**weight** times each measurement, plus a constant, the **intercept**. They are 0 along "
        "a straight line, and the prior only slides that line. The **logistic function** turns "
        "log-odds $z$ into a probability, $1 / (1 + e^{-z})$. This is the form of **logistic "
        "regression**, with the weights found another way."
    )


def _steps(border: Border) -> Iterator[WorkedStep]:
    explanation, case = border.classifier.explanation, border.classifier.case()
    prior = explanation.prior_counts or explanation.prior
    ours, theirs = prior[border.towards], prior[border.against]
    lines = {column: line for column, line in border.lines.items() if case[column.name] is not None}
    if not (border.straight and lines and ours and theirs):
        return

    def number(x: float) -> str:
        return f"({working.figure(x, CARRIED)})" if x < 0 else working.figure(x, CARRIED)

    yield WorkedStep(
        f"Each weight is the mean of {border.towards} less that of {border.against}, over the "
        "shared variance",
        [
            f"{escape.latex(column.label)} &: "
            + working.over(
                f"{number(line.ours.mean)} - {number(line.theirs.mean)}", number(line.variance)
            )
            + rf" \approx {working.figure(line.weight, CARRIED)}"
            for column, line in lines.items()
        ],
    )
    start, _ = explanation.log_odds(border.towards, border.against)
    intercept = start + sum(line.offset for line in lines.values())
    yield WorkedStep(
        "The intercept is the prior’s log-odds, less each weight × the midpoint of its two means",
        [
            rf"& \ln {working.stated(Fraction(ours))} - \ln {working.stated(Fraction(theirs))}",
            *(rf"& - {number(x.weight)} \times {number(x.midpoint)}" for x in lines.values()),
            rf"& \approx {working.figure(intercept, CARRIED)}",
        ],
    )


def _scene(border: Border) -> Scene:
    classifier, (across, up) = border.classifier, border.columns
    data, controls = classifier.data, classifier.controls
    figure, rows = _map(data, across, up, classifier.features)
    names = f"{border.towards} against {border.against}"
    key = theme.key("Log-odds 0", dash=theme.SOLID)
    the_map = Plot.of(
        figure,
        f"{across.label} against {up.phrase}, with contours all of one shape",
        training_points.regions(classifier, rows),
        *[Layer(type="border", legend=[key], reveals=True)] * border.straight,
        *training_points.layers(classifier, rows),
    )
    if not border.straight:
        return classifier.scene(the_map, shows_rows=True)
    curve = Plot.of(
        _curve(border.towards),
        f"The logistic function, with a dot at the log-odds of {names}",
        Layer(type="logistic"),
        caption="The logistic function",
        reveals=True,
    )
    alt = f"Log-odds of {names}"
    total = Panel(type="weighted", alt=alt, caption=alt, reveals=True)
    chance = panels.Item(f"{border.towards}, of the two", Live("chance"), "probability")
    terms = [
        Addend(c.phrase, controls[c.name], line.weight, line.offset)
        for c, line in border.lines.items()
    ]
    rivals = [data.classes.index(c) for c in (border.towards, border.against)]
    return classifier.scene(
        the_map,
        curve,
        total,
        layout="pair",
        table=False,
        aside=[panels.Readout([chance], alt=f"The probability of {names}", reveals=True)],
        live=LogOdds(terms, rivals),
        shows_rows=True,
    )


@cached_per_dataset
def _map(data: Dataset, across: Column, up: Column, features: Features) -> tuple[Figure, Lookup]:
    """The points and contours, and the rows behind them."""
    model = data.model(features)
    upright = FullGaussian(model, dict.fromkeys(data.classes, np.eye(2)), ())
    traces = [*maps.points(data, across, up, size=4), *maps.contours(data, upright, tilted=False)]
    rows = training_points.with_likelihoods(data, across, up, model)
    return maps.figure(data, across, up, traces), rows


def _curve(towards: str) -> Figure:
    log_odds = np.linspace(-AXIS_END, AXIS_END, 129)
    return theme.figure(
        [theme.line(log_odds, [*map(_logistic, log_odds)], theme.GREY, 3)],
        xaxis=theme.axis("Log-odds", -AXIS_END, AXIS_END),
        yaxis=theme.axis(f"{towards}, of the two", -0.05, 1.05, dtick=0.5),
    )


FOLDS = {
    "Why the border is straight": r"""
The shared variance $\sigma^2$ is the sum of every row’s squared distance from its own class’s mean,
divided by the number of rows less the number of classes. The log of a bell curve is
$-(x - \mu)^2 / 2\sigma^2$ plus a constant. Take class $b$’s from class $a$’s, and $x^2$ cancels:

$$
\begin{aligned}
\ln \frac{f(x \mid a)}{f(x \mid b)} &= w \left(x - \frac{\mu_a + \mu_b}{2}\right) \\
w &= \frac{\mu_a - \mu_b}{\sigma^2}
\end{aligned}
$$

The log-odds are the prior’s, plus one such term for each measurement. When each class has its own
variance, $x^2$ stays and the border curves. Where a third class beats both, the line is no longer
a border of the shading.

Naive Bayes gets the weights from means and variances. Logistic regression assumes no bell curves
and no independence: it searches for the weights that best predict the classes of the training rows.
""",
}
