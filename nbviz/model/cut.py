"""A measurement turned into two categories by a threshold."""

import math
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from nbviz.core.notes import DataError, quoted
from nbviz.model.arithmetic import Ints, Number, non_negative
from nbviz.model.categorical import CategoricalLikelihood, count_by_class
from nbviz.model.columns import Grouping, as_numbers
from nbviz.model.family import Family, UnusableColumn, constant, gaps

SIDES = ("not above", "above")


@dataclass(frozen=True)
class Cut(Family):
    """`Categorical(alpha)` on whether the value is strictly above `at`."""

    observes = "category"
    at: float
    alpha: Number = 0

    def __post_init__(self) -> None:
        non_negative(self.alpha, "α")
        at: Any = self.at
        if not isinstance(at, Real) or not math.isfinite(at):
            raise DataError(f"The threshold is {quoted(at)}. Use a finite number.")

    @property
    def threshold(self) -> float:
        return self.at

    def fit(self, column: Any, values: Any, classes: Grouping) -> "CutLikelihood":
        sides = Grouping(SIDES, _sides(column, values, self.at))
        counts = count_by_class(sides, classes)
        notes = gaps(column, counts.sum(axis=1), classes, self.alpha)
        if not sides.sizes.all():
            raise one_sided(column, self.at)
        return CutLikelihood(column, classes.labels, SIDES, counts, self.alpha, notes, self.at)


@dataclass(frozen=True, eq=False)
class CutLikelihood(CategoricalLikelihood):
    at: float

    def sample(self, k: int, n: int, random: np.random.Generator) -> Any:
        raise DataError(
            f"{quoted(self.column)} cannot be sampled: the model knows only which side of "
            f"{float(self.at):g} its values lie on. Give it Gaussian() or KDE(), or leave it out."
        )

    def _positions(self, values: Any) -> Ints:
        return _sides(self.column, values, self.at)


def one_sided(column: Any, at: float) -> UnusableColumn:
    return constant(column, f"has its value on the same side of {float(at):g}")


def _sides(column: Any, values: Any, at: float) -> Ints:
    x = as_numbers(column, values)
    return np.where(np.isnan(x), -1, x > float(at))
