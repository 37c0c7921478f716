"""A bell curve for each class: the likelihood is the curve's height at the observed value."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import Any

import numpy as np

from nbviz.core.frozen import by_class
from nbviz.core.notes import DataError, quoted
from nbviz.model.arithmetic import Floats
from nbviz.model.columns import Grouping
from nbviz.model.density import (
    LOG_ROOT_TWO_PI,
    Density,
    mean_and_sd,
    reach,
    split_by_class,
    summarise,
)
from nbviz.model.family import Family
from nbviz.model.working import Normal


@dataclass(frozen=True)
class Gaussian(Family):
    """The variance divides by n − `ddof`. `digits` rounds each mean and sd, as one does by hand."""

    observes = "measurement"
    ddof: int = 1
    digits: int | None = None

    def __post_init__(self) -> None:
        if self.ddof not in (0, 1):
            raise DataError(f"ddof is {quoted(self.ddof)}. Use 1 to divide by n − 1, or 0 for n.")
        if self.digits is not None and self.digits not in range(1, 18):
            raise DataError(f"digits is {quoted(self.digits)}. Use a whole number from 1 to 17.")

    def fit(self, column: Any, values: Any, classes: Grouping) -> "GaussianLikelihood":
        samples = split_by_class(column, values, classes)
        curves, notes = summarise(column, samples, classes, self.ddof)
        curves = [Normal(self._round(c.mean), self._round(c.sd), c.n) for c in curves]
        return GaussianLikelihood(column, by_class(classes.labels, curves), notes, reach(curves))

    def _round(self, number: float) -> float:
        if self.digits is None:
            return number
        # By hand 2.675 rounds up, though the float nearest to it is 2.67499…
        return float(Context(int(self.digits), ROUND_HALF_UP).plus(Decimal(f"{number:.15g}")))


@dataclass(frozen=True)
class SharedGaussian(Family):
    """Each class has its own mean, and all have one variance. Their borders are then straight."""

    observes = "measurement"

    def fit(self, column: Any, values: Any, classes: Grouping) -> "GaussianLikelihood":
        """Σ (value − its class's mean)² ÷ (n − classes). If that is 0, `Gaussian` stands in."""
        samples = split_by_class(column, values, classes)
        curves, notes = summarise(column, samples, classes, ddof=1)
        own = [mean_and_sd(column, sample, ddof=1) for sample in samples if sample.n > 1]
        if spread := math.hypot(*(curve.sd * math.sqrt(curve.n - 1) for curve in own)):
            sd = spread / math.sqrt(sum(curve.n - 1 for curve in own))
            curves = [Normal(curve.mean, sd, curve.n) for curve in curves]
            notes = tuple(note for note in notes if note.code not in ("one_row_class", "no_spread"))
        return GaussianLikelihood(column, by_class(classes.labels, curves), notes, reach(curves))


@dataclass(frozen=True, eq=False)
class GaussianLikelihood(Density):
    title = "a bell curve for each class"
    working: Mapping[Any, Normal]

    def sample(self, k: int, n: int, random: np.random.Generator) -> Floats:
        curve = [*self.working.values()][k]
        return random.normal(curve.mean, curve.sd, n)

    def _log_heights(self, x: Floats) -> Floats:
        """The log of exp(−z²/2) / (sd √2π)."""
        log_sd = np.log([[curve.sd] for curve in self.working.values()])
        return np.asarray(-0.5 * self._z(x) ** 2 - (log_sd + LOG_ROOT_TWO_PI))

    def _area(self, label: Any, low: Floats, high: Floats) -> Floats:
        from scipy.special import ndtr

        curve = self.working[label]
        low, high = (low - curve.mean) / curve.sd, (high - curve.mean) / curve.sd
        # Far to the right both areas round to 1; their mirror images keep every digit.
        return np.asarray(np.where(low > 0, ndtr(-low) - ndtr(-high), ndtr(high) - ndtr(low)))

    def _z(self, x: Floats) -> Floats:
        """How many sds each x lies from each class's mean."""
        mean = np.array([[curve.mean] for curve in self.working.values()])
        sd = np.array([[curve.sd] for curve in self.working.values()])
        return np.asarray((x - mean) / sd)
