"""The one number formatter. `stage/static/format.js` does the same during a drag."""

import math
import re
from collections.abc import Mapping
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from typing import Any

from nbviz.model import Explanation
from nbviz.model.arithmetic import Number

MINUS = "−"
SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def _decimal(x: Number) -> Decimal:
    # Dropping the float noise first lets 5/32 = 0.15625 round up, as it does on paper, even when
    # it arrives as exp(log(5/32)).
    return Decimal(f"{float(x):.10e}")


def fixed(x: Number, places: int = 2) -> str:
    """So many decimal places: 4,201.75."""
    if not abs(float(x)) < 1e9:
        return figure(x)
    rounded = _decimal(x).quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)
    return f"{rounded + 0:,f}".replace("-", MINUS)


def figure(x: Number, digits: int = 4) -> str:
    """So many significant figures: 0.1124, 0.00002137, 9.677 × 10⁻⁷."""
    if math.isnan(x):
        return "undefined"
    if x < 0:
        return MINUS + figure(-x, digits)
    if x == 0 or math.isinf(x):
        return "∞" if x else "0"
    number = _decimal(x)
    for _ in range(2):  # twice, since 9.9996 carries into another digit
        last = Decimal(1).scaleb(number.adjusted() - digits + 1)
        number = number.quantize(last, ROUND_HALF_UP)
    power = number.adjusted()
    if -5 <= power < 6:
        return f"{number:,f}"
    return _scientific(f"{number.scaleb(-power):f}", power)


def from_log(log: float, digits: int = 4) -> str:
    """exp(log) as a figure, even where a float could not hold it."""
    if abs(log) < 690 or math.isinf(log):
        return figure(math.exp(log), digits)
    if abs(log) > 1e8:  # too few digits are left for a mantissa
        return f"exp({figure(log, digits)})"
    power = math.floor(log / math.log(10))
    mantissa = figure(math.exp(log - power * math.log(10)), digits)
    if mantissa.startswith("10"):
        return _scientific(figure(1, digits), power + 1)
    return _scientific(mantissa, power)


def _scientific(mantissa: str, power: int) -> str:
    return f"{mantissa} × 10{str(power).translate(SUPERSCRIPT)}"


def probability(p: Number, places: int = 4) -> str:
    """0.9949; and 0 or 1 only when it is exactly so."""
    return _bounded(p, 1, places)


def percent(p: Number, places: int = 2) -> str:
    """99.49%; and 0% or 100% only when it is exactly so."""
    return "undefined" if math.isnan(p) else _bounded(p, 100, places) + "%"


def _bounded(p: Number, whole: int, places: int) -> str:
    if p in (0, 1):
        return str(int(p) * whole)
    text, last = fixed(p * whole, places), 10.0**-places
    if text == fixed(0, places):
        return "<" + fixed(last, places)
    if text == fixed(whole, places):
        return ">" + fixed(whole - last, places)
    return text


def posteriors(explanation: Explanation) -> Mapping[Any, Number]:
    """The posterior, kept off 0 and 1 wherever only a float's rounding put it there."""
    if explanation.posterior is None:
        return {}
    possible = [c for c, log in explanation.log_joint.items() if log > -math.inf]
    return {
        c: min(max(p, 1e-300), 1 - 1e-15) if c in possible and len(possible) > 1 else p
        for c, p in explanation.posterior.items()
    }


def value(x: Number) -> str:
    """A measurement as it was given, with nothing rounded away: 50, 4,201.75, 1.5e-9."""
    text = bare(x)
    return (text if "e" in text else f"{Decimal(text):,f}").replace("-", MINUS)


def count(x: Number) -> str:
    """A count that may be fractional, such as a total of costs: 1,204, or 12.5."""
    return value(float(f"{float(x):.4g}")) if 0 < x < 1 else re.sub(r"\.?0+$", "", fixed(x, 3))


def bare(x: Number) -> str:
    """The shortest text that a machine reads back as the same number: 4201.75."""
    return re.sub(r"e\+?(-?)0*", r"e\1", repr(float(x) + 0.0).removesuffix(".0"))


def exact(x: Number) -> Fraction:
    """The fraction that a float stands for: 0.09 is 9/100, and 0.7777777777777778 is 7/9."""
    if isinstance(x, Fraction):
        return x
    simple = Fraction(x).limit_denominator(10**6)
    return simple if float(simple) == x else Fraction(repr(float(x)))


def shortest(x: Number) -> str:
    """Exactly this number, as a decimal or, where that never ends, a fraction: 0.09, 7/9."""
    decimal = bare(x)
    return decimal if len(decimal) < 12 else min(decimal, str(exact(x)), key=len)


def chance(p: Number) -> str:
    """A guess, as it is said back: 90%, 9.17%."""
    return percent(p).replace(".00%", "%")


def odds(p: Number) -> str:
    """The odds for a probability: 1 to 4, 98 to 45, 2.178 to 1."""
    if isinstance(p, Fraction) and p.denominator <= 10**4:
        return f"{p.numerator:,} to {p.denominator - p.numerator:,}"
    if p in (0, 1):
        return "1 to 0" if p else "0 to 1"
    return f"{figure(p / (1 - p))} to 1" if p >= 0.5 else f"1 to {figure((1 - p) / p)}"


def fraction(p: Number) -> str:
    """A probability as a fraction where that is short, and as a percentage: 1/5 (20.00%)."""
    short = isinstance(p, Fraction) and 1 < p.denominator <= 10**4
    return f"{p} ({percent(p)})" if short else percent(p)
