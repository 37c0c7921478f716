"""Fitting a bell curve by hand: divide by n, or by n − 1?"""

import math
from fractions import Fraction

from nbviz.datasets.dataset import Dataset
from nbviz.practice import events, links
from nbviz.practice.blocks import Formula, Over, Text, equals, joined, shown, stated, table
from nbviz.practice.parameters import draw_classes, measurements
from nbviz.practice.problem import Mistake, Question, Slip, SolutionStep
from nbviz.practice.seeded_random import SeededRandom
from nbviz.practice.tolerance import Scale


def draw(data: Dataset, rng: SeededRandom) -> Question | None:
    measurement, (c,) = rng.pick(measurements(data)), draw_classes(data, rng, 1)
    column, bell = measurement.column, measurement.bells.get(c.value or "", measurement.overall)
    n = rng.pick((4, 5))  # either way, the mean is a short decimal
    values = [bell.at(rng.between(-17, 17)) for _ in range(n)]
    mean = sum(values, Fraction(0)) / n
    squares = sum(((x - mean) ** 2 for x in values), Fraction(0))
    if squares == 0 or not all(map(measurement.allows, values)):
        return None

    if rng.chance(1, 2):
        wanted, divisor, other = "the maximum-likelihood estimate of the variance", n, n - 1
        advice = "The maximum-likelihood estimate divides the sum of squares by n."
        message = "That divides by n − 1, which gives the unbiased estimate. " + advice
    else:
        wanted, divisor, other = "the unbiased estimate of the variance", n - 1, n
        advice = "The unbiased estimate divides the sum of squares by n − 1: Bessel's correction."
        message = "That divides by n, which gives the maximum-likelihood estimate. " + advice
    key = squares / divisor

    prompt = (
        f"Suppose that you measure {events.the_of(column)} {n} {data.nouns} {c.whose}.",
        table(
            (events.sentence(data.noun), *range(1, n + 1)), [(column.title, *map(stated, values))]
        ),
        f"You fit a Gaussian to these values. What is {wanted}?",
    )
    steps = (
        SolutionStep(
            "Start with the mean.",
            Formula(Text("mean"), " = ", Over(stated(n * mean), n), f" = {stated(mean)}"),
        ),
        SolutionStep(
            "Square each value's distance from the mean, and add the squares.",
            Formula(joined(" + ", [_square(x - mean) for x in values]), equals(squares)),
        ),
        SolutionStep(
            advice, Formula(Text("variance"), " = ", Over(shown(squares), divisor), equals(key))
        ),
    )
    link = links.link(data, "densities", "See how a variance is worked out", {"by": column.name})
    root = "That is the standard deviation. The variance is its square."
    undivided = "That is the sum of the squares. A variance is an average of them."
    mistakes = (
        Mistake(Slip.BESSEL, squares / other, message, link),
        Mistake(Slip.VARIANCE, math.sqrt(key), root, link),
        Mistake(Slip.NO_DIVISOR, squares, undivided, link),
    )
    return Question(prompt, steps, key, mistakes, Scale.AMOUNT, events.squared(column.base_unit))


def _square(deviation: Fraction) -> str:
    text = stated(abs(deviation))
    return f"({text})²" if "×" in text else f"{text}²"
