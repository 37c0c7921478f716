"""One data frame or contingency table of an R file. It runs under `confined.py`.

rdata parses the file. Its conversion is used only for names and classes: it would pad each text to
the length of the longest, and fail on a whole workspace for the sake of one function in it.
"""

import datetime
import math
from collections.abc import Callable, Iterator
from itertools import chain, product, repeat, zip_longest
from typing import Any

import numpy as np
from rdata.conversion import convert_char
from rdata.parser import DEFAULT_ALTREP_MAP, RObject, RObjectType, parse_data

_LONGEST_SEQUENCE = 10**7
_EPOCH = datetime.datetime(1970, 1, 1)
_DECLARES_MISSING = {"na_values", "na_range"}
_NUMBERS = (RObjectType.INT, RObjectType.REAL)

Declared = tuple[str, bool, list[str]]  # A column's name, whether it is numeric, and its labels.


def pairs(node: RObject | None) -> dict[str, RObject]:
    """R keeps attributes, and the objects of a workspace, in linked lists."""
    found = {}
    while node and node.info.type is RObjectType.LIST:
        if node.tag:
            found[text((node.tag.referenced_object or node.tag).value)] = node.value[0]
        node = node.value[1]
    return found


def text(char: RObject) -> str:
    value = convert_char(char, default_encoding="utf-8") or ""
    return value.decode(errors="replace") if isinstance(value, bytes) else value


def texts(vector: RObject | None, attribute: str) -> list[str]:
    found = pairs(vector.attributes).get(attribute) if vector else None
    return [*map(text, found.value)] if found and found.info.type is RObjectType.STR else []


def tables(name: str, node: RObject) -> Iterator[tuple[str, RObject]]:
    classes = texts(node, "class")
    if "data.frame" in classes or ("table" in classes and "dimnames" in pairs(node.attributes)):
        yield name, node
    elif node.info.type is RObjectType.VEC and not classes:
        for place, (key, item) in enumerate(zip_longest(texts(node, "names"), node.value), 1):
            yield from tables(f"{name}${key}" if key else f"{name}[[{place}]]", item)


def values(vector: RObject | None) -> Iterator[Any]:
    """Texts or numbers, with None for NA."""
    if vector is None:
        return iter(())
    if vector.info.type is RObjectType.STR:
        return (text(char) or None for char in vector.value)
    numbers = vector.value
    if "integer64" in texts(vector, "class"):  # Its bits are kept in a vector of floats.
        numbers = np.ma.masked_equal(np.asarray(numbers, float).view(np.int64), -(2**63))
    chunks = (numbers[at : at + 1000].tolist() for at in range(0, len(numbers), 1000))
    return (None if x is None or math.isnan(x) else x for x in chain.from_iterable(chunks))


def missing_codes(column: RObject) -> Callable[[Any], bool]:
    """Whether SPSS, by way of the package haven, declares a value to mean missing."""
    attributes = pairs(column.attributes)
    codes, span = {*values(attributes.get("na_values"))}, [*values(attributes.get("na_range"))]
    return lambda x: x is not None and (x in codes or (bool(span) and span[0] <= x <= span[-1]))


def value_labels(column: RObject) -> dict[Any, str]:
    """SPSS's or Stata's, if every value has one. With only a few labelled, it is a measurement."""
    attributes, is_missing = pairs(column.attributes), missing_codes(column)
    named = attributes.get("labels") or attributes.get("value.labels")
    labels = zip(values(named), texts(named, "names"), strict=False)
    found = {x: label for x, label in labels if x is not None and label and not is_missing(x)}
    complete = found and all(x is None or x in found or is_missing(x) for x in values(column))
    return dict(sorted(found.items())) if complete else {}


def cells(column: RObject) -> Iterator[str]:
    levels, classes = texts(column, "levels"), texts(column, "class")
    labels, is_missing = value_labels(column), missing_codes(column)

    def cell(value: Any) -> str:
        if value is None or is_missing(value):
            return ""
        if labels or isinstance(value, str):
            return str(labels.get(value, value))
        if column.info.type is RObjectType.LGL:
            return "TRUE" if value else "FALSE"
        if levels:
            return levels[int(value) - 1]
        if ("Date" in classes or "POSIXct" in classes) and math.isfinite(value):
            moment = _EPOCH + datetime.timedelta(0, value * 86400 if "Date" in classes else value)
            return moment.isoformat(" ", "seconds").removesuffix(" 00:00:00")
        return repr(value).removesuffix(".0")

    return map(cell, values(column))


def declared(name: str, column: RObject) -> Declared:
    labels = [label for label in texts(column, "levels") or value_labels(column).values() if label]
    coded = labels or {"factor", "Date", "POSIXct"} & {*texts(column, "class")}
    return name, column.info.type in _NUMBERS and not coded, labels


def is_plain(column: RObject) -> bool:
    """Not a list or a matrix. What `scale` returns is a matrix of one column, and will do."""
    shape = pairs(column.attributes).get("dim")
    simple = column.info.type in (*_NUMBERS, RObjectType.LGL, RObjectType.STR)
    return simple and not (shape and shape.value[0] != len(column.value))


def frame_rows(frame: RObject, send: Callable[..., object]) -> tuple[list[Declared], Iterator[Any]]:
    columns = list(zip(chain(texts(frame, "names"), repeat("")), frame.value, strict=False))
    send("nested", [name for name, column in columns if not is_plain(column)])
    send("row names", [name for name in texts(frame, "row.names")[:1] if not name.isdecimal()])
    columns = [(name, column) for name, column in columns if is_plain(column)]
    coded = [(name, c) for name, c in columns if pairs(c.attributes).keys() & _DECLARES_MISSING]
    send("coded", [name for name, c in coded if any(map(missing_codes(c), values(c)))])
    rows = zip(*(cells(column) for _, column in columns), strict=True)
    return [declared(name, column) for name, column in columns], rows


def table_rows(table: RObject) -> tuple[list[Declared], Iterator[Any]]:
    """As R's `as.data.frame` has it: the first variable changes fastest, and Freq comes last."""
    margins = pairs(table.attributes)["dimnames"]
    levels = [[*map(text, margin.value)] for margin in margins.value]
    named = enumerate(zip_longest(texts(margins, "names"), levels), 1)
    columns = [(name or f"Var{i}", False, [*filter(None, labels)]) for i, (name, labels) in named]
    counted = zip(product(*reversed(levels)), cells(table), strict=True)
    return [*columns, ("Freq", True, [])], ((*reversed(row), count) for row, count in counted)


def short_sequence(state: RObject) -> Any:
    """R saves 1:1e9 in a few bytes."""
    if state.value[0] > _LONGEST_SEQUENCE:
        raise MemoryError
    return DEFAULT_ALTREP_MAP[b"compact_intseq"](state)


def size(table: RObject) -> int:
    if table.info.type is not RObjectType.VEC:
        return len(table.value)
    return sum(len(column.value) for column in table.value if is_plain(column))


def read(data: bytes, request: dict[str, Any], send: Callable[..., object]) -> tuple[int, Any]:
    sequences = {**DEFAULT_ALTREP_MAP, b"compact_intseq": short_sequence}
    top = parse_data(data, altrep_constructor_dict=sequences).object
    objects = pairs(top) if data.startswith(b"RD") else {"data": top}
    found = dict(table for name, node in objects.items() for table in tables(name, node))
    send("sheets", list(found))
    choices = [name for i, name in enumerate(found) if request["sheet"] in (None, i, name)]
    if not choices:
        send("no such sheet")
        return 0, None
    name = max(choices, key=lambda name: size(found[name]))
    send("sheet", name)
    is_frame = "data.frame" in texts(found[name], "class")
    columns, rows = frame_rows(found[name], send) if is_frame else table_rows(found[name])
    send("columns", columns)
    return len(columns), enumerate(rows, 1)
