"""Round figures modelled on the data: rates and bell curves that a question states outright.

Each is an exact decimal, so what is printed is what the key is worked from.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice

from nbviz.datasets.cache import cached_per_dataset
from nbviz.datasets.dataset import Column, Dataset
from nbviz.model import Term
from nbviz.model.density import LOG_ROOT_TWO_PI
from nbviz.practice import events
from nbviz.practice.blocks import Over, P, shown
from nbviz.practice.events import Event
from nbviz.practice.seeded_random import SeededRandom
from nbviz.practice.tallies import MOST_FEATURES, Tally, features
from nbviz.practice.tolerance import second_figure


@dataclass(frozen=True)
class Observation:
    """An observation, and its probability in each of some classes."""

    column: Column
    event: Event
    rates: dict[str, Fraction]

    @property
    def term(self) -> Term:
        return Term.given(self.column.name, self.event.value, self.rates)


@dataclass(frozen=True)
class Bell:
    mean: Fraction
    sd: Fraction

    def z(self, x: Fraction) -> Fraction:
        return (x - self.mean) / self.sd

    def log_height(self, x: Fraction) -> float:
        return -float(self.z(x) ** 2) / 2 - math.log(self.sd) - LOG_ROOT_TWO_PI

    def height(self, x: Fraction) -> float:
        return math.exp(self.log_height(x))

    def formula(self, x: Fraction) -> Over:
        """The height, with the numbers in it."""
        return Over(f"exp(−{shown(abs(self.z(x)))}²/2)", f"{shown(self.sd)} × √(2π)")

    def area_below(self, x: Fraction) -> float:
        return math.erfc(-self.z(x) / math.sqrt(2)) / 2

    def at(self, tenths: int) -> Fraction:
        """A round value, so many tenths of an sd from the mean."""
        return round_to(self.mean + self.sd * tenths / 10, second_figure(self.sd))


def round_to(x: Fraction | float, step: Fraction) -> Fraction:
    """Halves go up, as on paper. Float noise is dropped first, so that machines agree."""
    steps = round(Fraction(x) / step, 6)
    return math.floor(steps + Fraction(1, 2)) * step


def draw_classes(data: Dataset, rng: SeededRandom, size: int = 2) -> list[Event]:
    return [events.class_of(data, label) for label in rng.sample(data.classes, size)]


def draw_prior(classes: Sequence[Event], rng: SeededRandom) -> dict[str, Fraction]:
    """Twentieths, of which every class has at least one."""
    edges = [0, *sorted(rng.sample(range(1, 20), len(classes) - 1)), 20]
    return {c.name: Fraction(edges[i + 1] - edges[i], 20) for i, c in enumerate(classes)}


def draw_observed(
    data: Dataset, classes: Sequence[Event], rng: SeededRandom, size: int = 1
) -> list[Observation]:
    """Observations of different features, with rates within ten points of the real ones."""
    return [_observed(rng.pick(ways), classes, rng) for ways in rng.sample(features(data), size)]


def _observed(tally: Tally, classes: Sequence[Event], rng: SeededRandom) -> Observation:
    j = 0 if tally.of_a_word else rng.below(len(tally.outcomes))
    rows = dict(zip(tally.classes, tally.counts, strict=True))
    others = [row for c, row in rows.items() if c not in classes] or tally.counts
    rest = [sum(column) for column in zip(*others, strict=True)]

    def rate(row: Sequence[int]) -> Fraction:
        real = 100 * row[j] // sum(row)
        return Fraction(rng.between(max(real - 10, 2), min(real + 10, 98)), 100)

    rates = {c.name: rate(rows.get(c, rest)) for c in classes}
    return Observation(tally.column, tally.outcomes[j], rates)


@dataclass(frozen=True)
class Trials:
    """A small sample of one class, from which to estimate a likelihood, θ."""

    hits: int
    size: int
    story: str


def draw_trials(data: Dataset, rng: SeededRandom) -> Trials:
    (c,) = draw_classes(data, rng, 1)
    (observed,), size = draw_observed(data, [c], rng), rng.between(5, 24)
    rate, seen = observed.rates[c.name], observed.event
    hits = sum(rng.chance(rate.numerator, rate.denominator) for _ in range(size))
    story = (
        f"Suppose that you see {size} {data.nouns} {c.whose}. For {hits or 'none'} of them, "
        f"{seen.that}. Let θ stand for {P(seen.name, c.name)}."
    )
    return Trials(hits, size, story)


@dataclass(frozen=True)
class Measurement:
    column: Column
    bells: dict[str, Bell]
    """By label, for the classes whose values vary."""
    overall: Bell
    signed: bool

    def allows(self, x: Fraction) -> bool:
        return self.signed or x >= 0

    def invented(self, c: Event, rng: SeededRandom) -> Bell:
        like = self.bells.get(c.value or "", self.overall)
        return _rounded(like.at(rng.between(0, 8)), like.sd * rng.between(6, 18) / 10)


@cached_per_dataset
def measurements(data: Dataset) -> tuple[Measurement, ...]:
    """The first few numeric columns that a calculator could cope with."""
    found = (_measurement(data, column) for column in data.of_kind("numeric") if not column.counted)
    return tuple(islice(filter(None, found), MOST_FEATURES))


def _measurement(data: Dataset, column: Column) -> Measurement | None:
    values = data.rows[column.name].dropna()
    if not (overall := _fit(values.tolist())):
        return None
    groups = values.groupby(data.rows[data.target.name], observed=True)
    bells = {str(label): bell for label, group in groups if (bell := _fit(group.tolist()))}
    return Measurement(column, bells, overall, signed=bool(values.min() < 0))


def _fit(values: list[float]) -> Bell | None:
    """The sample mean and sd. `fsum` is exact, so every machine rounds the same numbers."""
    if len(values) < 2 or not max(map(abs, values)) < 1e40:
        return None
    mean = math.fsum(values) / len(values)
    sd = math.sqrt(math.fsum((x - mean) * (x - mean) for x in values) / (len(values) - 1))
    # Any narrower, and a float could not hold the mean to the sd's third figure.
    return _rounded(mean, sd) if sd > max(1e-40, 1e-11 * abs(mean)) else None


def _rounded(mean: Fraction | float, sd: Fraction | float) -> Bell:
    """The sd to three figures, and the mean to the same place."""
    step = second_figure(sd) / 10
    return Bell(round_to(mean, step), round_to(sd, step))
