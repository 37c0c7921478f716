"""What the two families for measurements share: each class's values, their spread, and areas."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from nbviz.core.frozen import by_class
from nbviz.core.notes import DataError, Note, quoted
from nbviz.model.arithmetic import Floats, Ints
from nbviz.model.columns import Grouping, as_numbers
from nbviz.model.family import constant, gaps, unobserved
from nbviz.model.working import Estimates, Normal, Term, Working

LOG_ROOT_TWO_PI = 0.5 * math.log(2 * math.pi)

# A class with no spread gets this share of its column's variance. No other column has a say.
VARIANCE_FLOOR = 1e-9
# An sd below this share of the column's own is rounding error, not spread.
NO_SPREAD = 1e-14
# Further out than this many of the widest curve's sds, floats can no longer tell one class's
# centre from another's, and later z² overflows. The verdict was settled long before.
REACH = 1e12


@dataclass(frozen=True, eq=False)
class Density(ABC):
    """A curve for each class. The likelihood is its height, which can exceed 1."""

    title: ClassVar[str]
    column: Any
    working: Mapping[Any, Working]
    notes: tuple[Note, ...]
    reach: tuple[float, float]

    @property
    def size(self) -> int:
        """Also how many bell curves are worked out for each value."""
        return len(self.working)

    @abstractmethod
    def _log_heights(self, x: Floats) -> Floats:
        """A row for each class and a column for each x."""

    @abstractmethod
    def _area(self, label: Any, low: Floats, high: Floats) -> Floats:
        """Under one class's curve, for each window."""

    def log_likelihood(self, values: Any) -> Floats:
        x = as_numbers(self.column, values)
        heights = self._log_heights(np.clip(x, *self.reach))
        heights[:, np.isnan(x)] = 0.0
        return heights.T

    def probability(
        self, low: ArrayLike, high: ArrayLike, classes: Iterable[Any] | None = None
    ) -> Floats:
        """P(low < value < high | class): a row for each window and a column for each class."""
        low, high = np.broadcast_arrays(np.atleast_1d(low), np.atleast_1d(high))
        low, high = low.astype(float), np.maximum(low, high).astype(float)
        with np.errstate(over="ignore"):
            return np.array([self._area(label, low, high) for label in classes or self.working]).T

    def explain(self, value: Any) -> Iterator[Term | Note]:
        x = as_numbers(self.column, [value])
        if np.isnan(x[0]):
            yield unobserved(self.column)
            return
        if (nearest := np.clip(x[0], *self.reach)) != x[0]:
            yield Note(
                "far_out",
                f"{quoted(self.column)} is {x[0]:.3g}, too far from the data to compute with, "
                f"so {nearest:.3g} stands in for it.",
            )
        logs = by_class(self.working, self.log_likelihood(x)[0].tolist())
        yield Term.from_logs(self.column, float(x[0]), logs, self.working)

    def estimates(self) -> Estimates:
        first = asdict(next(iter(self.working.values())))
        names = [name for name, number in first.items() if number or name != "n"]
        entries = ((n, {c: getattr(curve, n) for c, curve in self.working.items()}) for n in names)
        return Estimates(self.column, self.title, len(names), entries)


def reach(curves: list[Normal]) -> tuple[float, float]:
    low, high = min(c.mean for c in curves), max(c.mean for c in curves)
    margin = REACH * max(*(c.sd for c in curves), high - low)
    return low - margin, high + margin


@dataclass(frozen=True, eq=False)
class Sample:
    """Observed values, and how often each occurs if not just once."""

    values: Floats
    weights: Ints | None = None

    @classmethod
    def of(cls, x: Floats, rows: Any, weights: Ints | None) -> "Sample":
        x, weights = x[rows], None if weights is None else weights[rows]
        return cls.of(x, ~blank, weights) if (blank := np.isnan(x)).any() else cls(x, weights)

    @property
    def n(self) -> int:
        return len(self.values) if self.weights is None else int(self.weights.sum())

    def total(self, terms: Floats) -> float:
        """Of one term for each value."""
        return float((terms if self.weights is None else terms * self.weights).sum())


def split_by_class(column: Any, values: Any, classes: Grouping) -> list[Sample]:
    x = as_numbers(column, values)
    return [Sample.of(x, rows, classes.weights) for rows in classes.rows]


def summarise(
    column: Any, samples: list[Sample], classes: Grouping, ddof: int
) -> tuple[list[Normal], tuple[Note, ...]]:
    """Each class's mean and sd, with a stand-in wherever the rows give no usable sd."""
    notes = [*gaps(column, np.array([sample.n for sample in samples]), classes)]
    own = [mean_and_sd(column, sample, ddof) if sample.n else None for sample in samples]
    overall = _pool([curve for curve in own if curve], ddof)
    if overall.sd == 0:
        raise constant(column)

    curves = []
    for label, curve in zip(classes.labels, own, strict=True):
        if curve is None:
            curve = overall
        elif curve.n == 1:
            curve = Normal(curve.mean, overall.sd, 1)
            notes.append(_one_row(column, label))
        elif curve.sd <= NO_SPREAD * overall.sd:
            curve = Normal(curve.mean, math.sqrt(VARIANCE_FLOOR) * overall.sd, curve.n)
            notes.append(_no_spread(column, label))
        curves.append(curve)
    return curves, tuple(notes)


def mean_and_sd(column: Any, sample: Sample, ddof: int) -> Normal:
    """The variance is the sum of squared deviations from the mean, divided by n − ddof."""
    low, high, n = float(sample.values.min()), float(sample.values.max()), sample.n
    if (size := max(-low, high)) and not 1e-250 < size < 1e250:
        raise DataError(
            f"{quoted(column)} holds numbers of size {size:.3g}, which is beyond what can be "
            "computed with. Change the column's unit."
        )
    if low == high:
        return Normal(low, 0.0, n)
    mean = sample.total(sample.values) / n
    # Squares of very large or small numbers leave the range of floats. Counting in a power of
    # two near the sample's own range keeps them in it, and rounds nothing.
    unit = 2.0 ** math.frexp(high - low)[1]
    deviations = sample.values - mean
    deviations *= 1 / unit
    squares = sample.total(np.square(deviations, out=deviations))
    return Normal(mean, unit * math.sqrt(squares / (n - ddof)), n)


def _pool(curves: list[Normal], ddof: int) -> Normal:
    """The whole column's curve: its spread is that within the classes and that between them."""
    n, origin = sum(c.n for c in curves), curves[0].mean
    shift = sum((c.mean - origin) * c.n for c in curves) / n
    within = [c.sd * math.sqrt(c.n - ddof) for c in curves]
    between = [(c.mean - origin - shift) * math.sqrt(c.n) for c in curves]
    return Normal(origin + shift, math.hypot(*within, *between) / math.sqrt(max(n - ddof, 1)), n)


def _one_row(column: Any, label: Any) -> Note:
    return Note(
        "one_row_class",
        f"Class {quoted(label)} has only one value of {quoted(column)}, "
        "so it borrows the variance of the whole column.",
    )


def _no_spread(column: Any, label: Any) -> Note:
    return Note(
        "no_spread",
        f"{quoted(column)} does not vary within class {quoted(label)}, so a tiny variance stands "
        "in for 0 and the curve is a spike. Consider treating the column as categories.",
    )
