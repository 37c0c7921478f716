"""Where a likelihood came from, kept so that it can be shown: 6/14 must not turn into 3/7."""

from dataclasses import dataclass
from fractions import Fraction

from nbviz.model.arithmetic import Number, as_written, non_negative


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
        return self.count + Fraction(self.alpha)

    @property
    def denominator(self) -> Fraction:
        return self.total + Fraction(self.alpha) * self.categories

    @property
    def share(self) -> Fraction:
        """The likelihood. It is 0 for a class with nothing to count."""
        return self.numerator / self.denominator if self.denominator else Fraction(0)


@dataclass(frozen=True)
class Normal:
    """The bell curve fitted to `n` values."""

    mean: float
    sd: float
    n: int


@dataclass(frozen=True)
class Kernel:
    """The average of `n` bell curves, one on each value, each with `bandwidth` as its sd."""

    bandwidth: float
    n: int


Working = Count | Normal | Kernel
