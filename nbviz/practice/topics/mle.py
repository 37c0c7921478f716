"""The parameter that makes a sample most likely: a share, or a bell curve's width."""

import math
from fractions import Fraction

from nbviz.datasets.dataset import Dataset
from nbviz.practice import events, links
from nbviz.practice.blocks import Formula, Over, Text, equals, raised, shown
from nbviz.practice.parameters import draw_classes, draw_trials, measurements, round_to
from nbviz.practice.problem import Mistake, Question, Slip, SolutionStep
from nbviz.practice.seeded_random import SeededRandom
from nbviz.practice.tolerance import Scale, second_figure


def draw(data: Dataset, rng: SeededRandom) -> Question | None:
    return (_width if measurements(data) and rng.chance(1, 3) else _share)(data, rng)


def _share(data: Dataset, rng: SeededRandom) -> Question | None:
    trials = draw_trials(data, rng)
    k, n = trials.hits, trials.size
    if k in (0, n):
        return None
    key = Fraction(k, n)
    prompt = (trials.story, "What is the maximum-likelihood estimate of θ?")
    steps = (
        SolutionStep(
            "Write the likelihood: a factor θ each time that it is so, and 1 − θ each time that "
            "it is not.",
            Formula(Text("likelihood"), f" = θ{raised(k)} × (1 − θ){raised(n - k)}"),
        ),
        SolutionStep(
            "Its log has its peak in the same place. Set the slope of the log to 0.",
            Formula(Over(k, "θ"), " − ", Over(n - k, "1 − θ"), " = 0"),
        ),
        SolutionStep("Solve for θ.", Formula("θ = ", Over(k, n), equals(key))),
    )
    link = links.link(data, "estimates", "Drag a guess along a likelihood curve", {})
    smoothed = "That adds 1 to each count. Maximum likelihood uses the data alone, with no prior."
    height = "That is how high the likelihood gets. The estimate is the θ at which it gets there."
    odds = "That is the odds: those for which it is so, against the rest. θ is a share of them all."
    mistakes = (
        Mistake(Slip.MAP_AND_MLE, Fraction(k + 1, n + 2), smoothed, link),
        Mistake(Slip.PEAK_HEIGHT, key**k * (1 - key) ** (n - k), height, link),
        Mistake(Slip.ODDS, Fraction(k, n - k), odds, link),
    )
    return Question(prompt, steps, key, mistakes)


def _width(data: Dataset, rng: SeededRandom) -> Question:
    measurement, (c,) = rng.pick(measurements(data)), draw_classes(data, rng, 1)
    column, n = measurement.column, rng.between(4, 9)
    rough = n * measurement.invented(c, rng).sd ** 2
    squares = round_to(rough, second_figure(rough) / 10)
    variance = squares / n
    key = math.sqrt(variance)

    total = f"{shown(squares)} {events.squared(column.base_unit)}".strip()
    prompt = (
        f"Suppose that you measure {events.the_of(column)} {n} {data.nouns} {c.whose}. Their "
        f"squared distances from their own mean add up to {total}.",
        "You fit a Gaussian to them. What is the maximum-likelihood estimate of its standard "
        "deviation σ?",
    )
    steps = (
        SolutionStep(
            "The likelihood is greatest when the variance is the mean of the squared distances.",
            Formula("σ² = ", Over(shown(squares), n), equals(variance)),
        ),
        SolutionStep("Take the square root.", Formula("σ", equals(key))),
    )
    link = links.link(data, "densities", "See how a variance is worked out", {"by": column.name})
    bessel = (
        "That divides by n − 1, as the unbiased variance does. Maximum likelihood divides by n."
    )
    square = "That is the variance. The standard deviation is its square root."
    undivided = "That is the root of the sum of the squares. Take their mean first."
    mistakes = (
        Mistake(Slip.BESSEL, math.sqrt(squares / (n - 1)), bessel, link),
        Mistake(Slip.VARIANCE, variance, square, link),
        Mistake(Slip.NO_DIVISOR, math.sqrt(squares), undivided, link),
    )
    return Question(prompt, steps, key, mistakes, Scale.AMOUNT, column.unit)
