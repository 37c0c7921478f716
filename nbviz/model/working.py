"""A term of the product, and its working, kept to be shown: 6/14 must not turn into 3/7."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

import numpy as np

from nbviz.core.frozen import FrozenMap
from nbviz.core.notes import DataError, quoted
from nbviz.model.arithmetic import Number, as_written, exp, log, non_negative


@dataclass(frozen=True)
class Count:
    """`count` out of `total`, after adding `alpha` to each of `categories` counts."""

    count: int
    total: int
    alpha: Number
    categories: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "alpha", as_written(non_negative(self.alpha, "α")))

    @property
    def numerator(self) -> Fraction:
        return as_written(self.alpha) + Fraction(self.count)

    @property
    def denominator(self) -> Fraction:
        return as_written(self.alpha) * self.categories + Fraction(self.total)

    @property
    def share(self) -> Fraction:
        """The likelihood. It is 0 for a class with nothing to count."""
        return self.numerator / below if (below := self.denominator) else Fraction(0)


@dataclass(frozen=True)
class Normal:
    """The bell curve fitted to `n` values, or stated outright if `n` is 0."""

    mean: float
    sd: float
    n: int


@dataclass(frozen=True)
class Kernel:
    """The average of `n` bell curves, one on each value, each with `bandwidth` as its sd."""

    bandwidth: float
    n: int


Working = Count | Normal | Kernel


@dataclass(frozen=True)
class Estimates:
    """A fitted table: under each of `width` headings, a count or a number for each class."""

    column: Any  # None if several columns share the table
    title: str
    width: int
    entries: Iterable[tuple[Any, Mapping[Any, Count | Number]]]  # worked out only as they are read


@dataclass(frozen=True)
class Term:
    """One factor, P(column = value | class), which is multiplied in `times` times."""

    column: Any
    value: Any
    likelihood: Mapping[Any, Number]
    log_likelihood: Mapping[Any, float]
    working: Mapping[Any, Working] = field(default_factory=FrozenMap)
    times: int = 1

    def __post_init__(self) -> None:
        for name in ("likelihood", "log_likelihood", "working"):
            object.__setattr__(self, name, FrozenMap(getattr(self, name)))
        if not isinstance(self.times, int | np.integer) or self.times < 1:
            raise DataError(f"A term is counted {self.times} times. Use a whole number from 1 up.")
        object.__setattr__(self, "times", int(self.times))

    @property
    def counts(self) -> Mapping[Any, Count]:
        """The count behind each likelihood. It is empty if the term was not counted."""
        return {label: found for label, found in self.working.items() if isinstance(found, Count)}

    @classmethod
    def given(cls, column: Any, value: Any, likelihood: Mapping[Any, Any]) -> "Term":
        """A term whose likelihoods are simply stated."""
        checked = {
            label: non_negative(number, f"The likelihood for {quoted(label)}")
            for label, number in likelihood.items()
        }
        return cls(column, value, checked, {label: log(p) for label, p in checked.items()})

    @classmethod
    def from_counts(cls, column: Any, value: Any, working: Mapping[Any, Count]) -> "Term":
        stated = cls.given(column, value, {label: c.share for label, c in working.items()})
        return replace(stated, working=working)

    @classmethod
    def from_logs(
        cls, column: Any, value: Any, logs: Mapping[Any, float], working: Mapping[Any, Working]
    ) -> "Term":
        return cls(column, value, {label: exp(x) for label, x in logs.items()}, logs, working)
