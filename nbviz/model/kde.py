"""A kernel density estimate: a small bell curve on every training value, averaged by class."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from nbviz.core.frozen import by_class, read_only
from nbviz.core.notes import DataError, quoted
from nbviz.core.progress import batches
from nbviz.model.arithmetic import Floats, log_total
from nbviz.model.columns import Grouping, as_numbers
from nbviz.model.density import LOG_ROOT_TWO_PI, Density, Sample, reach, split_by_class, summarise
from nbviz.model.family import Family
from nbviz.model.working import Kernel

# How many (training value, test value) pairs are held in memory at once.
PAIRS_AT_ONCE = 2**16
# So many bandwidths beyond the nearest, a curve is under 10⁻³¹ as high.
NEGLIGIBLE = 12


@dataclass(frozen=True)
class KDE(Family):
    """`bandwidth` is "scott", "silverman", or a multiple of each class's sd, as in SciPy."""

    observes = "measurement"
    bandwidth: str | float = "scott"

    def __post_init__(self) -> None:
        given: Any = self.bandwidth
        is_multiple = isinstance(given, Real) and 1e-9 <= float(given) <= 1e9
        if not is_multiple and given not in ("scott", "silverman"):
            raise DataError(
                f"The bandwidth is {quoted(given)}. Use “scott”, “silverman”, "
                "or a multiple of the standard deviation, such as 0.3."
            )

    def fit(self, column: Any, values: Any, classes: Grouping) -> "KDELikelihood":
        samples = split_by_class(column, values, classes)
        curves, notes = summarise(column, samples, classes, ddof=1)
        kernels = [Kernel(self._multiple(curve.n) * curve.sd, curve.n) for curve in curves]
        everyone = Sample.of(as_numbers(column, values), ..., classes.weights)
        mixtures = by_class(
            classes.labels,
            (
                _Mixture.of(sample if sample.n else everyone, kernel)
                for sample, kernel in zip(samples, kernels, strict=True)
            ),
        )
        working = by_class(classes.labels, kernels)
        return KDELikelihood(column, working, notes, reach(curves), mixtures)

    def _multiple(self, n: int) -> float:
        if n <= 1:  # the borrowed variance is used whole
            return 1.0
        if self.bandwidth == "scott":
            return math.pow(n, -1 / 5)
        if self.bandwidth == "silverman":
            return math.pow(3 * n / 4, -1 / 5)
        return float(self.bandwidth)


@dataclass(frozen=True, eq=False)
class _Mixture:
    """One class's bell curves. Repeated values share a curve, with a larger weight."""

    centres: Floats
    weights: Floats
    bandwidth: float

    @classmethod
    def of(cls, sample: Sample, kernel: Kernel) -> "_Mixture":
        centres, position = np.unique(sample.values, return_inverse=True)
        counts = np.bincount(position, sample.weights)
        return cls(read_only(centres), read_only(counts / counts.sum()), kernel.bandwidth)

    def log_height(self, x: Floats) -> Floats:
        peaks = np.log(self.weights)[:, None] - math.log(self.bandwidth) - LOG_ROOT_TWO_PI
        heights = []
        for some in self._batches(x):
            near = self._near(some)
            z = (some - self.centres[near, None]) / self.bandwidth
            heights.append(log_total(peaks[near] - 0.5 * z**2))
        return np.concatenate(heights)

    def area(self, low: Floats, high: Floats) -> Floats:
        from scipy.special import ndtr

        # Neighbouring windows share their ends, so each end is worked out once.
        ends, position = np.unique([low, high], return_inverse=True)
        low_at, high_at = position.reshape(2, -1)
        zs = ((some - self.centres[:, None]) / self.bandwidth for some in self._batches(ends))
        tails = [(self.weights @ ndtr(z), self.weights @ ndtr(-z)) for z in zs]
        below, above = np.concatenate(tails, axis=1)
        # Far to the right both areas below round to 1; the areas above keep every digit.
        from_the_right = above[low_at] - above[high_at]
        from_the_left = below[high_at] - below[low_at]
        return np.asarray(np.where(below[low_at] > 0.5, from_the_right, from_the_left))

    def _batches(self, x: Floats) -> Iterator[Floats]:
        size = max(1, PAIRS_AT_ONCE // len(self.centres))
        return (x[some] for some in batches(max(len(x), 1), size))

    def _near(self, x: Floats) -> slice:
        """The centres that count. The rest are so much further that no float could show them."""
        if not len(x) or np.isnan(x).any():
            return slice(None)
        above = np.searchsorted(self.centres, x)
        neighbours = self.centres.take([above - 1, above], mode="clip")
        reach = np.abs(neighbours - x).min(axis=0) + NEGLIGIBLE * self.bandwidth
        first, last = np.searchsorted(self.centres, [(x - reach).min(), (x + reach).max()])
        return slice(min(first, max(above.min() - 1, 0)), max(last, above.max()) + 1)


@dataclass(frozen=True, eq=False)
class KDELikelihood(Density):
    title = "a kernel density estimate for each class"
    working: Mapping[Any, Kernel]
    mixtures: Mapping[Any, _Mixture]

    @property
    def size(self) -> int:
        return sum(len(mixture.centres) for mixture in self.mixtures.values())

    def sample(self, k: int, n: int, random: np.random.Generator) -> Floats:
        """A training value, moved by a draw from its own small bell curve."""
        each = [*self.mixtures.values()][k]
        return random.normal(random.choice(each.centres, n, p=each.weights), each.bandwidth)

    def _log_heights(self, x: Floats) -> Floats:
        distinct, position = np.unique(x, return_inverse=True)
        return np.array([each.log_height(distinct)[position] for each in self.mixtures.values()])

    def _area(self, label: Any, low: Floats, high: Floats) -> Floats:
        return self.mixtures[label].area(low, high)
