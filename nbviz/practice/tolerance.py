"""How close an answer must be to count. Drawing a question and marking it share these rules.

They decide which draws are kept, so changing one changes what a seed gives.
"""

from decimal import Decimal
from enum import Enum
from fractions import Fraction
from itertools import pairwise

from nbviz.model.arithmetic import Number


class Scale(Enum):
    """What sort of number a question asks for."""

    PROBABILITY = "probability"
    ODDS = "odds"
    AMOUNT = "amount"
    LOG = "log"
    COUNT = "count"
    """A whole number, which must be exact."""


def second_figure(x: Number) -> Fraction:
    """The place value of the second significant figure: 0.01 for 0.65, and 100 for 4,201."""
    return Fraction(10) ** (Decimal(f"{float(x):.10e}").adjusted() - 1)


def final_rounding(x: Number, scale: Scale) -> Fraction:
    """The most that rounding the final answer may lose: two figures stay, or a log's tenths."""
    if scale is Scale.LOG:
        return Fraction(1, 20)
    return second_figure(x) / 2 if x and scale is not Scale.COUNT else Fraction(0)


def intermediate_rounding(x: Number, scale: Scale) -> Fraction:
    """The most that rounding along the way may lose. An exponential magnifies it."""
    if scale is Scale.LOG:
        return Fraction(1, 50)
    if scale is Scale.COUNT:
        return Fraction(0)
    share = abs(Fraction(x)) / (100 if isinstance(x, Fraction) else 50)
    return min(share, Fraction(1, 200)) if scale is Scale.PROBABILITY and 0 < x <= 1 else share


def reach(x: Number, scale: Scale) -> Fraction:
    """No answer further than this from `x` is taken for it."""
    return max(final_rounding(x, scale), intermediate_rounding(x, scale))


def told_apart(values: list[Number], scale: Scale) -> bool:
    """Whether no answer could be taken for two of the values."""
    return all(
        Fraction(low) + reach(low, scale) < Fraction(high) - reach(high, scale)
        for low, high in pairwise(sorted(values))
    )
