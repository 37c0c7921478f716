"""Reading a number as a person types it."""

import re
import unicodedata
from fractions import Fraction
from functools import lru_cache

from nbviz.model import DataError
from nbviz.text.typed import bounded

_LONGEST_NUMBER = 200
_FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}  # as East Asian keyboards type
_ASCII = _FULL_WIDTH | str.maketrans("−‐‑‒–—―÷⁄×·⋅⁺⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-------//***+-0123456789")
_RAISED = re.compile("[⁺⁻⁰¹²³⁴-⁹]+")
_SPACED = re.compile(r"(?<![\d.,])\d{1,3}(?:[ '’]\d{3})+(?!\d)")
_POWER = re.compile(r"(?:(^[+-]?)|(?<=\d) ?[x*] ?)10 ?(?:\^|\*\*) ?\(?([+-]?\d+)\)?")
_DECIMAL = re.compile(r"[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d{1,3})?", re.ASCII)
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", re.ASCII)


def _folded(text: str) -> str:
    """In lower case and single-spaced, with what a keyboard has for −, ×, ² and the like."""
    return " ".join(_RAISED.sub(r"^\g<0>", text).translate(_ASCII).casefold().split())


def _spellings(unit: str) -> list[str]:
    """Of a folded unit, the longest first: mm^2 may be mm2, and per mm may be /mm or mm^-1."""
    found = {unit, unit.replace("^", "**"), unit.replace("^", "")}
    found.add(re.sub("(?<=[a-z])(?=[23]$)", "^", unit))
    if (base := unit.removeprefix("per ")) != unit:
        found |= {f"/{base}", f"/ {base}", f"{base}^-1"}
    if (total := unit.removeprefix("out of ")) != unit:
        found |= {f"/{total}", f"/ {total}"}
    if (base := unit.removesuffix("^2")) != unit:
        found |= {f"sq {base}", f"square {base}", f"{base} squared"}
    return sorted(found, key=len, reverse=True)


def canonical(text: str, unit: str = "") -> str:
    """A number as it was typed, in the one form that `parse_number` reads, with its figures kept.

    "≈ – 4 200" is "-4200", and "2.10 × 10⁻⁵ per mm" is "2.10e-5" if that is its unit.
    """
    typed = " ".join(text.split())
    if len(typed) > _LONGEST_NUMBER:
        raise _not_a_number(text)
    typed, unit = _folded(typed).lstrip("=≈~ "), _folded(unit[:_LONGEST_NUMBER])
    if after := next((each for each in _spellings(unit) if typed.endswith(each)), ""):
        typed = typed.removesuffix(after)
    elif unit and unicodedata.category(unit[0]) == "Sc":  # a currency comes first, as in $60K
        typed = typed.replace(unit[0], "", 1).removesuffix(unit[1:])
    typed = re.sub("^([+-]) ", r"\1", typed.strip())
    typed = _SPACED.sub(lambda groups: re.sub(r"\D", "", groups[0]), typed)
    return _POWER.sub(lambda p: f"e{p[2]}" if p[1] is None else f"{p[1]}1e{p[2]}", typed)


def _not_a_number(text: str) -> DataError:
    return DataError(f"“{text[:40]}” is not a number. Write it like 0.65, 65% or 13/20.")


@lru_cache(maxsize=256)  # a move reads each of its numbers four times
def parse_number(text: str, *, grouped: bool = False, unit: str = "") -> Fraction:
    """Read 0.65, 0,65, 65% or 126/193. With `grouped`, 3,750 is a number in the thousands.

    The number may come with `unit`, and with no other.
    """
    typed = canonical(text, unit)
    parts = [part.strip() for part in typed.removesuffix("%").split("/")]
    parts = [p.replace(",", "" if grouped and _GROUPED.fullmatch(p) else ".") for p in parts]
    if len(typed) > 60 or len(parts) > 2 or not all(map(_DECIMAL.fullmatch, parts)):
        if unit and re.fullmatch(r"[-+\d .,]+[^\W\d]+( \w+)?(\^\d)?", typed):
            held = unit if unit.startswith("per ") else f"in {unit}"
            raise DataError(f"This box is {held}. Convert “{text[:40]}” first.")
        raise _not_a_number(text)
    top, bottom = Fraction(parts[0]), Fraction(parts[1] if parts[1:] else 1)
    if bottom == 0:
        raise DataError(f"“{text}” divides by zero. Change the number under the line.")
    number = top / bottom / (100 if typed.endswith("%") else 1)
    if number and not 1e-100 <= abs(number) <= 1e100:
        raise DataError(f"“{text}” is too extreme. Keep its size between 1e-100 and 1e100.")
    return number


def parse_chance(typed: str) -> Fraction:
    """A guess at a percentage, with or without its sign."""
    bounded(typed)
    try:
        p = parse_number(typed)
    except DataError:
        why = f"“{typed[:40].removesuffix('%')}” is not a number."
        raise DataError(f"{why} Write a percentage, such as 65 for 65%.") from None
    if not {"%", "/"} & set(canonical(typed)):
        if 0 < p < 1:
            raise DataError(f"“{typed}” could be a probability or a percentage. Write it with %.")
        p /= 100
    if not 0 <= p <= 1:
        raise DataError(f"“{typed}” is not a chance. Give a percentage from 0 to 100.")
    return p
