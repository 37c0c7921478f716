"""Prose, tables and formulas as plain values. `render.py` writes them as Markdown or HTML.

A paragraph is a plain string. Nothing here is escaped yet.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from nbviz.model.arithmetic import Number
from nbviz.text.numbers import MINUS, SUPERSCRIPT, figure, value

PLAIN = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")


@dataclass(frozen=True)
class P:
    """P(event | given), or p(event | given) for a density. It reads the same in a sentence."""

    event: str
    given: str = ""
    letter: str = "P"

    def __str__(self) -> str:
        return f"{self.letter}({self.event}{' | ' if self.given else ''}{self.given})"


@dataclass(frozen=True)
class Text:
    """Upright words inside a formula."""

    text: str


@dataclass(frozen=True)
class Over:
    top: "Maths"
    bottom: "Maths"


Maths: TypeAlias = "str | int | P | Text | Over | tuple[Maths, ...]"
"""A bare string holds only numbers and symbols. A user's text goes in `P` or `Text`."""


@dataclass(frozen=True, init=False)
class Formula:
    parts: tuple[Maths, ...]

    def __init__(self, *parts: Maths) -> None:
        object.__setattr__(self, "parts", parts)


@dataclass(frozen=True)
class Tabular:
    """The first cell of each row is its heading."""

    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


Block: TypeAlias = str | Formula | Tabular
Blocks: TypeAlias = tuple[Block, ...]


def table(header: Iterable[object], rows: Iterable[Iterable[object]]) -> Tabular:
    def cells(row: Iterable[object]) -> tuple[str, ...]:
        return tuple(f"{cell:,}" if isinstance(cell, int) else str(cell) for cell in row)

    return Tabular(cells(header), tuple(map(cells, rows)))


def joined(sign: str, parts: Sequence[Maths]) -> tuple[Maths, ...]:
    return tuple(piece for part in parts for piece in (sign, part))[1:]


def is_short(x: Number) -> bool:
    """Whether six figures are enough to write `x` exactly."""
    return isinstance(x, Fraction) and Fraction(f"{float(x):.5e}") == x


def stated(x: Number) -> str:
    """In full, with any power of ten written as it is by hand: 4,201.75, or 1.5 × 10⁻⁹."""
    if "e" not in (text := value(x)):
        return text
    mantissa, _, power = text.partition("e")
    return f"{mantissa} × 10{power.replace(MINUS, '-').translate(SUPERSCRIPT)}"


def raised(power: int) -> str:
    return str(power).translate(SUPERSCRIPT)


def shown(x: Number) -> str:
    """A short decimal in full, and anything else to four figures."""
    return stated(x) if is_short(x) else figure(x)


def equals(x: Number) -> str:
    """The end of a formula: " = 0.25" or " ≈ 0.3333"."""
    return f" {'=' if is_short(x) else '≈'} {shown(x)}"


def signed(text: str) -> str:
    """In brackets if it is negative, so that it can follow another sign."""
    return f"({text})" if text.startswith(MINUS) else text
