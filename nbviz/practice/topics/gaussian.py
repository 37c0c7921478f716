"""The height of a bell curve."""

import math
from fractions import Fraction

from nbviz.datasets.dataset import Dataset
from nbviz.practice import events, links
from nbviz.practice.blocks import Formula, Over, P, equals, shown, signed, stated
from nbviz.practice.parameters import Bell, draw_classes, measurements, round_to
from nbviz.practice.problem import Mistake, Question, Slip, SolutionStep
from nbviz.practice.seeded_random import SeededRandom
from nbviz.practice.tallies import should_invent
from nbviz.practice.tolerance import Scale, second_figure


def draw(data: Dataset, rng: SeededRandom) -> Question | None:
    measurement, (c,) = rng.pick(measurements(data)), draw_classes(data, rng, 1)
    column, fitted = measurement.column, measurement.bells.get(c.value or "")
    model = measurement.invented(c, rng) if should_invent(data, rng) or not fitted else fitted
    x = model.at(rng.pick((-1, 1)) * rng.between(3, 22))
    if not measurement.allows(x):
        return None

    steps: list[SolutionStep] = []
    if rng.chance(1, 2):
        bell, variance = model, model.sd**2
        spread = f"standard deviation {events.amount(column, bell.sd)}"
    else:
        variance = round_to(model.sd**2, second_figure(model.sd**2) / 10)
        bell = Bell(model.mean, Fraction(math.sqrt(variance)))
        spread = f"variance {stated(variance)} {events.squared(column.base_unit)}".strip()
        steps.append(
            SolutionStep(
                "The formula needs the standard deviation, σ, which is the square root of the "
                "variance.",
                Formula(f"σ{equals(bell.sd)}"),
            )
        )

    seen, key, z = events.measured(column, x), bell.height(x), bell.z(x)
    asked = P(seen.name, c.name, "p")
    prompt = (
        f"{'Model' if model is fitted else 'Suppose that you model'} {events.the_of(column)} "
        f"{data.nouns} {c.whose} as Gaussian, with mean {events.amount(column, bell.mean)} and "
        f"{spread}.",
        f"{events.sentence(events.one(data.noun))} is measured, and {seen.that}. "
        f"What likelihood does naive Bayes use for {c.name}?",
    )
    distance = Over(f"{stated(x)} − {signed(stated(bell.mean))}", shown(bell.sd))
    steps += [
        SolutionStep(
            "How many standard deviations is the value from the mean?",
            Formula("z = ", Over("x − μ", "σ"), " = ", distance, equals(z)),
        ),
        SolutionStep(
            "The likelihood is the height of the bell curve there: exp(−z²/2) ÷ (σ√(2π)).",
            Formula(asked, " = ", bell.formula(x), equals(key)),
            "It is a density, not a probability, so it may exceed 1.",
        ),
    ]

    curves = links.densities(data, column, "curves", "See the fitted curves at this value", seen)
    beside = "See a curve's height beside an area under it"
    window = links.densities(data, column, "window", beside, seen)
    below = bell.area_below(x)
    area = "That is the area under the curve {} the value. The likelihood is the curve's height."
    mistakes = [
        Mistake(Slip.TAIL, below, area.format("below"), window),
        Mistake(Slip.TAIL, 1 - below, area.format("above"), window),
        Mistake(
            Slip.VARIANCE,
            Bell(bell.mean, variance).height(x),
            "That puts the variance, σ², where the formula has the standard deviation, σ.",
            curves,
        ),
        Mistake(
            Slip.NO_WIDTH,
            key * bell.sd,
            "That is the height of the standard bell curve at z. Divide it by σ: "
            "a wider curve is a lower one, since its area is still 1.",
            curves,
        ),
    ]
    if bell is model:
        rooted = Bell(bell.mean, Fraction(math.sqrt(bell.sd))).height(x)
        message = "That takes the standard deviation for the variance. You were given σ itself."
        mistakes.append(Mistake(Slip.VARIANCE, rooted, message, curves))
    return Question(prompt, tuple(steps), key, tuple(mistakes), Scale.AMOUNT, column.per)
