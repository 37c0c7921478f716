"""What one cell can hold: a number as people write it, a label, or a mark for missing."""

import re
from itertools import pairwise
from typing import NamedTuple

from nbviz.model.guessing import TEXT_NAMES
from nbviz.model.tokens import normalized
from nbviz.tables.values.units import CURRENCIES, SECONDS, has_magnitude, is_unit

# A row's line in the file (or its number in the sheet), counted from 1, and its cells.
Row = tuple[int, list[str]]

# The spellings are exact: Na is sodium and Nan is a name.
MARKERS = frozenset(
    {"?", ".", "NA", "N/A", "n/a", "N.A.", "n.a.", "<NA>", "NaN", "nan", "NaT", "\\N"}
    | {"null", "NULL", "Null", "(null)"}
    | {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"}
    | {"#NV", "#WERT!", "#BEZUG!", "#ZAHL!", "#VALEUR!", "#N/D", "#¡VALOR!", "#¡DIV/0!", "#ERROR!"}
)
# An empty cell, when it is kept as a category: it needs a name that a page and a link can hold.
BLANK = "(blank)"
# What statistics programs put in a column of numbers where there is none.
MISSING_CODES = (-99.0, -999.0, -9999.0, -99999.0, -99.9, -999.9, -9999.9)
# Among labels these are answers like any other. Among numbers, in any case, they mean missing.
_MARKERS_AMONG_NUMBERS = frozenset(
    {"-", "--", "---", "–", "—", "..", "...", "*", "na", "n/a", "nan", "nd", "n.d.", "null"}
    | {"none", "missing", "unknown"}
)

# Words that head a column far more often than they fill one.
USUAL_NAMES = TEXT_NAMES | {"class", "label", "target", "category", "id", "name"}

_NUMBER = re.compile(
    rf"(?P<sign>[-+]?)(?:(?P<currency>[{CURRENCIES}]) *(?P<late_sign>-?))?"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,'’ ]*[0-9])?\.?)(?P<exponent>[eE][-+]?[0-9]+)?"
    r"(?: *(?:/|out of) *(?P<total>[1-9][0-9]{0,2}|1000)(?:[.,]00?)?"
    rf"|(?P<gap> ?)(?P<unit>(?:[^\W\d_]|[%‰°{CURRENCIES}])\S{{0,11}})?)"
)
# Accountants write a minus as brackets, and zero as a dash beside the currency.
_IN_BRACKETS = re.compile(rf"([{CURRENCIES}]?) *\((.*)\)")
_DASH_FOR_ZERO = re.compile(rf"([{CURRENCIES}]) *[-–—]|[-–—] *([{CURRENCIES}])")
_PART_OF_DURATION = r"([0-9]+(?:\.[0-9]+)?) ?([a-z]+)(?:,? and |,? ?)"
_DURATION = re.compile(f"(?:{_PART_OF_DURATION}){{2,4}}")
# Thousands come in threes, or as in 12,34,567.
_WITH_POINT = re.compile(r"(?:\d*|[1-9]\d{0,2}(?:,\d\d)*(?:[,'’ ]\d{3})+)(?:\.\d*)?")
_WITH_COMMA = re.compile(r"(?:\d*|[1-9]\d{0,2}(?:[.'’ ]\d{3})+)(?:,\d+)?")
_NO_GROUPING = str.maketrans("", "", ",'’ ")
_COMMA_TO_POINT = str.maketrans(",", ".", ".'’ ")
_INVISIBLE = re.compile(r"[\s\u00ad\u200b\u200e\u200f\u2060]+")
NAN = float("nan")


class Number(NamedTuple):
    """A cell's value under each decimal mark: NaN where that reading is impossible."""

    with_point: float
    with_comma: float
    unit: str


def parse_number(cell: str) -> Number | None:
    """Read 12.5, 1.234,5, −3e4, ($5), 39.1 mm, $125K, 15 / 20 or 2 mins 5 secs. Else None."""
    if len(cell) > 60:
        return None
    if cell.isascii() and cell.isdigit():  # Most cells of a wide table, so it is tested first.
        return Number(float(cell), float(cell), "")
    text = normalized("NFKC", cell).strip().replace("−", "-")
    if zero := _DASH_FOR_ZERO.fullmatch(text):
        return Number(0.0, 0.0, zero[1] or zero[2])
    if negative := _IN_BRACKETS.fullmatch(text):
        text = "-" + negative[1] + negative[2]
    if _DURATION.fullmatch(text):
        return _duration(text)
    if not (match := _NUMBER.fullmatch(text)):
        return None
    sign, currency, late_sign, digits, exponent, total, gap, unit = match.groups("")
    unit = "M" if currency and unit == "m" else unit
    # 1st, 3A, 2B and 4G are labels.
    if unit == "B" and digits.isdecimal() and not (currency or gap):
        return None
    if unit and not has_magnitude(unit) and (currency or not (gap or is_unit(unit))):
        return None
    sign = late_sign or sign
    point, comma = _WITH_POINT.fullmatch(digits), _WITH_COMMA.fullmatch(digits)
    if not (point or comma):
        return None
    return Number(
        float(sign + digits.translate(_NO_GROUPING) + exponent) if point else NAN,
        float(sign + digits.translate(_COMMA_TO_POINT) + exponent) if comma else NAN,
        f"out of {total}" if total else currency + unit,
    )


def _duration(text: str) -> Number | None:
    """In the smallest of its units: 1 h 5 min is 65 min."""
    parts = re.findall(_PART_OF_DURATION, text)
    sizes = [SECONDS.get(unit, 0) for _, unit in parts]
    if not all(larger > smaller > 0 for larger, smaller in pairwise(sizes)):
        return None
    value = sum(float(number) * (SECONDS[unit] / sizes[-1]) for number, unit in parts)
    return Number(value, value, next(unit for unit in SECONDS if SECONDS[unit] == sizes[-1]))


def is_missing_marker(cell: str) -> bool:
    return cell in MARKERS or cell.lower() in _MARKERS_AMONG_NUMBERS


def is_value(cell: str) -> bool:
    return bool(cell.strip()) and not is_missing_marker(cell.strip())


def label_key(label: str) -> str:
    """What is left of a label without its case, spaces, Unicode form or final full stop."""
    key = _INVISIBLE.sub("", normalized("NFKC", label).casefold())
    return key.removesuffix(".") or key


def name_key(name: str) -> str:
    """As `label_key`, and without what programs put in place of spaces."""
    return re.sub(r"[_.\-]", "", label_key(name)) or name


def number_label(value: float) -> str:
    """A number as a label: 1, never 1.0."""
    return str(int(value)) if value.is_integer() and abs(value) < 1e16 else repr(value)


def value_key(label: str) -> str:
    """As `label_key`, and the same for 01, 1 and 1.0."""
    number = parse_number(label)
    if number and not number.unit and label.isascii() and "," not in label:
        return number_label(number.with_point)
    return label_key(label)
