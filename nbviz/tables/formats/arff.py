"""Weka's ARFF, dense or sparse. It declares its columns, so little is guessed."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from nbviz.model import DataError
from nbviz.tables.limits import Limits
from nbviz.tables.values.cells import Row
from nbviz.tables.values.declared import UNKNOWN, Attribute
from nbviz.tables.wording import quoted

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"(?i)@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.+)")
# Spaces round a comma, or alone, separate values, and % starts a comment.
_VALUE = re.compile(rf"({_QUOTED}|[^\s,%]+)\s*,?|(,)|%.*")
_NEEDS_PARSING = re.compile(r"""['"%\s]""")
_ESCAPES = {"n": "\n", "r": "\n", "t": "\t"}


def is_arff(lines: Iterable[str]) -> bool:
    for line in islice(lines, 10_000):
        if (text := line.strip()) and not text.startswith("%"):
            return bool(re.match(r"(?i)@(relation|attribute)(\s|$)", text))
    return False


def parse_arff(lines: Iterable[str], limits: Limits) -> tuple[list[Attribute], Iterator[Row]]:
    stripped = enumerate(map(str.strip, lines), 1)
    content = ((number, line) for number, line in stripped if line and line[0] != "%")
    attributes: list[Attribute] = []
    for number, line in content:
        keyword = line.split(maxsplit=1)[0].lower()
        if keyword == "@data" and attributes:
            return attributes, _rows(content, attributes)
        if keyword == "@attribute":
            # A long list of labels may run over several lines.
            parts = [line]
            while "{" in line and "}" not in parts[-1] and (more := next(content, None)):
                parts.append(more[1])
            attributes.append(_attribute(number, " ".join(parts)))
            limits.check_shape(0, len(attributes))
    raise DataError("The ARFF file needs @attribute lines, then @data. Add what is missing.")


def _attribute(number: int, line: str) -> Attribute:
    if match := _ATTRIBUTE.fullmatch(line):
        name, kind = _unquoted(match[1]), match[2]
        if kind.startswith("{") and "}" in kind:
            labels = _values(kind[1 : kind.rindex("}")])
            return Attribute(name, labels=[label for label in labels if label not in ("", UNKNOWN)])
        if kind.lower().startswith(("numeric", "real", "integer")):
            return Attribute(name, numeric=True)
        if kind.lower().startswith(("string", "date")):
            return Attribute(name)
    raise DataError(
        f"Line {number}, {quoted(line)}, cannot be read. "
        "An attribute needs a name, then numeric, string, date or {its labels}."
    )


def _rows(content: Iterable[tuple[int, str]], attributes: list[Attribute]) -> Iterator[Row]:
    # What a sparse row leaves out is zero, and a nominal attribute's zero is its first label.
    zeros = ["0" if a.numeric else next(iter(a.labels), "") for a in attributes]
    for number, line in content:
        cells = _sparse(line, zeros) if line[0] == "{" else _values(line)
        if cells is None or len(cells) != len(attributes):
            raise DataError(
                f"Line {number}, {quoted(line)}, does not give one value for each of the "
                f"{len(attributes)} attributes. Correct it, and remove any instance weight."
            )
        yield number, cells


def _sparse(line: str, zeros: list[str]) -> list[str] | None:
    values = _values(line[1:].removesuffix("}"))
    if len(values) % 2 or not line.endswith("}"):
        return None
    cells = zeros.copy()
    for index, value in zip(values[::2], values[1::2], strict=True):
        if not (index.isdecimal() and len(index) < 10 and int(index) < len(cells)):
            return None
        cells[int(index)] = value
    return cells


def _values(text: str) -> list[str]:
    """Only a bare question mark is a missing value. In quotes it is a label."""
    if text and not _NEEDS_PARSING.search(text):
        values = text.removesuffix(",").split(",")
        return [UNKNOWN if value == "?" else value for value in values] if "?" in text else values
    values = [value for value, comma in _VALUE.findall(text) if value or comma]
    return [UNKNOWN if value == "?" else _unquoted(value) for value in values]


def _unquoted(value: str) -> str:
    if len(value) > 1 and value[0] == value[-1] and value[0] in "'\"":
        return re.sub(r"\\(.)", lambda match: _ESCAPES.get(match[1], match[1]), value[1:-1])
    return value
