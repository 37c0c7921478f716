"""A feature that is 0 or 1, such as whether a pixel is ink."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from nbviz.core.notes import DataError, quoted
from nbviz.model.arithmetic import Ints, Number, non_negative
from nbviz.model.categorical import CategoricalLikelihood, count_by_class
from nbviz.model.columns import Grouping, as_numbers
from nbviz.model.family import Family, constant, gaps

OUTCOMES = (0, 1)


@dataclass(frozen=True)
class Bernoulli(Family):
    """(count + α) / (n + 2α). Unlike `Categorical`, it smooths an outcome that never occurs.

    With α = 0 that outcome would rule out every class alike, so its column is skipped after all.
    """

    observes = "category"
    alpha: Number = 1

    def __post_init__(self) -> None:
        non_negative(self.alpha, "α")

    def fit(self, column: Any, values: Any, classes: Grouping) -> "BernoulliLikelihood":
        counts = count_by_class(Grouping(OUTCOMES, _outcomes(column, values)), classes)
        notes = gaps(column, counts.sum(axis=1), classes, self.alpha)
        if not self.alpha and not counts.any(axis=0).all():
            raise constant(column)
        return BernoulliLikelihood(column, classes.labels, OUTCOMES, counts, self.alpha, notes)


class BernoulliLikelihood(CategoricalLikelihood):
    def _positions(self, values: Any) -> Ints:
        return _outcomes(self.column, values)


def _outcomes(column: Any, values: Any) -> Ints:
    x = as_numbers(column, values)
    if len(other := x[(x != 0) & (x != 1) & ~np.isnan(x)]):
        raise DataError(f"{quoted(column)} holds {other[0]:g}. Use only 0 and 1.")
    return np.where(np.isnan(x), -1, x == 1)
