"""A column of text as numbers: the decimal mark, the unit, and the cells that are neither."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from nbviz.model import Note
from nbviz.model.arithmetic import Floats
from nbviz.tables.values.cells import parse_number
from nbviz.tables.values.texts import Mask, Texts, matching, texts_where
from nbviz.tables.values.units import conversion, has_magnitude
from nbviz.tables.wording import quoted, quoted_list

_CHUNK = 50_000
_FEW = 30
_PLAIN = r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?"
_PLAIN_COMMA = r"[-+]?[0-9]+,[0-9]+"
_EITHER_WAY = r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}"
_MAY_BE_NUMBER = r"[-+−－–—(.,$€£¥₹\pZ]*[0-9０-９$€£¥₹].{0,60}"
# How many times larger than the rest a number must be to look as if it lacked, or had, a K.
_FAR = 100


@dataclass(frozen=True)
class Numerals:
    """Some texts, each read under both decimal marks. NaN marks an impossible reading."""

    with_point: Floats
    with_comma: Floats
    unit: str
    all_units: tuple[str, ...]
    ambiguous: str  # A text such as 1,234, if there is one, whose two readings differ.

    @classmethod
    def of(cls, texts: Texts, counts: NDArray[np.int32]) -> Self:
        point, comma = np.full(len(texts), np.nan), np.full(len(texts), np.nan)
        units = np.full(len(texts), "", dtype=object)
        for start in range(0, len(texts), _CHUNK):
            part = slice(start, start + _CHUNK)
            _parse(texts[part], point[part], comma[part], units[part])

        tally: Counter[str] = Counter()
        has_unit = units != ""
        for unit, count in zip(units[has_unit], counts[has_unit].tolist(), strict=True):
            tally[unit] += count
        values = np.fmin(point, comma)
        bare = counts[~has_unit & ~np.isnan(values)].sum()
        unit = next((unit for unit, count in tally.most_common(1) if count >= bare), "")
        if tally:
            factors = _factors(values, units, unit)
            point, comma = _converted(point, factors), _converted(comma, factors)
        differ = np.flatnonzero((point != comma) & ~np.isnan(point) & ~np.isnan(comma))
        return cls(point, comma, unit, tuple(tally), str(texts[differ[0]]) if len(differ) else "")

    @property
    def marks(self) -> set[str]:
        """The decimal marks that some text can only be read with."""
        point, comma = np.isnan(self.with_point), np.isnan(self.with_comma)
        return {mark for mark, only in ((".", comma & ~point), (",", point & ~comma)) if only.any()}

    def values(self, decimal: str) -> Floats:
        """Each text under `decimal` or, where that is impossible, under the other mark."""
        first, second = self.with_point, self.with_comma
        if decimal == ",":
            first, second = second, first
        return np.where(np.isnan(first), second, first)

    def without_decimal_commas(self) -> "Numerals":
        return Numerals(self.with_point, self.with_point, self.unit, self.all_units, "")


def _factors(values: Floats, units: NDArray[np.object_], wanted: str) -> Floats:
    """What brings each value to the column's unit. NaN where nothing does: 4 kg is not 4 grams."""
    by_unit = {unit: conversion(unit, wanted) or np.nan for unit in set(units)}
    if not has_magnitude(wanted):
        by_unit[""] = 1.0  # The unit was left off, as in 39 mm, 40 mm, 41.
    factors = np.array([by_unit[unit] for unit in units])
    sizes = np.abs(values * factors)
    if wanted == "%":  # One cannot tell whether a bare 0.07 among percentages means 7%.
        factors[(units == "") & (sizes > 0) & (sizes < 1)] = np.nan
    # 950 beside 1.2K is 950, but 70 among 60K and 125K may be 70K, and 3B may be a slip.
    odd = np.array([*map(has_magnitude, units)]) != has_magnitude(wanted)
    few, usual = sizes[odd & (sizes > 0)], sizes[~odd & (sizes > 0)]
    if len(few) and len(usual) and max(few.min() / usual.max(), usual.min() / few.max()) > _FAR:
        factors[odd & (sizes > 0)] = np.nan
    return factors


def _converted(values: Floats, factors: Floats) -> Floats:
    values, changed = values * factors, factors != 1
    # Without the rounding, 4.1M would be 4099.999999999999K.
    values[changed] = [float(f"{value:.15g}") for value in values[changed].tolist()]
    return values


def _parse(texts: Texts, point: Floats, comma: Floats, units: NDArray[np.object_]) -> None:
    """Fill in the readings. Bulk operations pay only for many texts."""
    rest = _parse_in_bulk(texts, point, comma) if len(texts) > _FEW else np.ones(len(texts), bool)
    for position, text in zip(np.flatnonzero(rest).tolist(), texts_where(texts, rest), strict=True):
        if number := parse_number(text):
            point[position], comma[position], units[position] = number


def _parse_in_bulk(texts: Texts, point: Floats, comma: Floats) -> Mask:
    """Read the likes of 12.5 and 12,5, and say which other texts may be numbers."""
    plain = matching(texts, _PLAIN)
    point[plain] = _floats(texts.filter(plain))
    whole = plain & matching(texts, r"[^.]*")
    comma[whole] = point[whole]
    either = matching(texts, _EITHER_WAY)
    comma[either & plain] = np.round(1000 * point[either & plain])
    if plain.all():
        return ~plain
    with_comma = matching(texts, _PLAIN_COMMA)
    comma[with_comma] = _floats(pc.replace_substring(texts.filter(with_comma), ",", "."))
    point[either & with_comma] = np.round(1000 * comma[either & with_comma])
    return ~plain & ~with_comma & matching(texts, _MAY_BE_NUMBER)


def _floats(texts: Texts) -> Floats:
    """Arrow's cast gives the same floats as Python's."""
    return np.asarray(texts.cast("float64"), dtype=np.float64)


def choose_decimals(
    columns: Mapping[str, Numerals], given: str | None, delimiter: str | None, notes: list[Note]
) -> dict[str, str]:
    """Each column's decimal mark: by its own cells, else by the other columns', else a guess."""
    if given:
        return dict.fromkeys(columns, given)
    own = {name: numerals.marks for name, numerals in columns.items()}
    shared = set().union(*own.values())
    chosen, doubtful = {}, []
    for name, numerals in columns.items():
        marks = own[name] or shared
        if len(marks) == 1:
            (chosen[name],) = marks
            continue
        # Semicolons are what spreadsheets write where the comma is the decimal mark.
        chosen[name] = "," if delimiter == ";" and "," in numerals.ambiguous else "."
        if numerals.ambiguous and (marks or delimiter != "," or "," in numerals.ambiguous):
            doubtful.append(name)

    if commas := [name for name in columns if "," in own[name]]:
        message = f"Commas were read as decimal marks in {quoted_list(commas)}."
        notes.append(Note("decimal-comma", message))
    if mixed := [name for name in columns if len(own[name]) == 2]:
        message = f"Both the point and the comma are used as decimal marks in {quoted_list(mixed)}."
        notes.append(Note("mixed-decimals", message))
    for mark in ".,":
        if names := [name for name in doubtful if chosen[name] == mark]:
            notes.append(_ambiguity_note(names, columns[names[0]].ambiguous, mark))
    return chosen


def _ambiguity_note(names: Collection[str], text: str, mark: str) -> Note:
    number = parse_number(text)
    assert number is not None
    taken, other = number[:2] if mark == "." else number[1::-1]
    return Note(
        "ambiguous-decimal",
        f"In {quoted_list(names)}, {quoted(text)} could mean {taken:g} or {other:g}, and nothing "
        f"in the file settles it. It was read as {taken:g}; if that is wrong, "
        "set the decimal mark.",
    )
