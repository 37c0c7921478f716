"""Exact numbers, and logs for when a product is too small for a float."""

import math
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Rational, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nbviz.core.notes import DataError, quoted

Number = Fraction | float
Floats = NDArray[np.float64]
Ints = NDArray[np.intp]

# Equal products, summed as logs in different orders, differ in their last few bits.
TIE = 1e-12


def finite(value: Any, what: str, least: float = -math.inf) -> Number:
    """Check a number. Whole numbers and fractions stay exact."""
    number: Number = math.nan
    if isinstance(value, Rational):
        number = Fraction(int(value.numerator), int(value.denominator))
    elif isinstance(value, Real | Decimal) and math.isfinite(value):
        number = float(value)
    if not number >= least:
        limit = f" that is {least} or more" if least > -math.inf else ""
        raise DataError(f"{what} is {quoted(value)}. Use a finite number{limit}.")
    return number


def non_negative(value: Any, what: str) -> Number:
    """Check a weight or a likelihood."""
    return finite(value, what, least=0)


def require_whole(number: Any, what: str, least: int) -> None:
    if not isinstance(number, Integral) or int(number) < least:
        raise DataError(f"{what} is {quoted(number)}. Use a whole number from {least} up.")


def as_written(value: Number) -> Fraction:
    """0.1 as 1/10, rather than as the binary fraction nearest to it."""
    return value if isinstance(value, Fraction) else Fraction(str(value))


def log(value: Number) -> float:
    """The natural log, with log 0 = −∞, even of a fraction that no float can hold."""
    if value == 0:
        return -math.inf
    above, below = value.as_integer_ratio() if isinstance(value, Fraction) else (1, 1)
    if abs(above.bit_length() - below.bit_length()) > 1000:
        return math.log(above) - math.log(below)
    return math.log(value)


def exp(value: float) -> float:
    try:
        return math.exp(value)
    except OverflowError:  # densities can exceed 1, so their product has no upper bound
        return math.inf


def against_best(logs: Floats) -> Floats:
    """Subtract the largest along the first axis: that is, divide every class by the best one.

    A factor common to all classes cancels in Bayes' rule, so no posterior changes.
    """
    best = logs.max(axis=0)
    return logs - np.where(np.isneginf(best), 0.0, best)


def log_total(logs: Floats) -> Floats:
    """log Σ exp along the first axis. The best class becomes exp(0), so the sum cannot vanish."""
    with np.errstate(divide="ignore", under="ignore"):
        return np.asarray(logs.max(axis=0) + np.log(np.exp(against_best(logs)).sum(axis=0)))


def normalise(log_joint: Floats) -> Floats:
    """Joint ÷ total, in logs, with classes on the first axis. NaN where the total is 0."""
    relative = against_best(log_joint)
    with np.errstate(invalid="ignore"):
        return relative - log_total(relative)


def is_best(log_joint: Floats) -> NDArray[np.bool_]:
    """The MAP rule, with classes on the first axis: the largest wins, along with its ties."""
    return against_best(log_joint) >= -TIE


def first_winner(log_joint: Floats) -> Ints:
    """The position of the first winning class, or −1 where every class is ruled out."""
    best = is_best(log_joint)
    return np.where(best.any(axis=0), best.argmax(axis=0), -1)
