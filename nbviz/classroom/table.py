"""A class's table, as it is stored: the finished one, so that no release has to guess it again.

It has only the columns that the lessons use. Whatever else the lecturer's file held stays behind,
and so do the notes on how it was read, which may quote it.
"""

from dataclasses import dataclass, replace
from typing import Any

import msgspec
import pandas as pd

from nbviz.core.progress import track
from nbviz.datasets import nouns, uploaded
from nbviz.datasets.dataset import Dataset
from nbviz.model import DataError
from nbviz.tables.limits import MEGABYTE, MOST_FEATURES, Limits
from nbviz.tables.provenance import recall, remember

MEGABYTES = 5


class _Column(msgspec.Struct, frozen=True, tag_field="kind"):
    name: str


class Numbers(_Column, frozen=True, tag="numbers"):
    values: list[float | None]
    unit: str = ""
    counts_a_word: bool = False


class Labels(_Column, frozen=True, tag="labels"):
    labels: list[str]
    values: list[int]
    """Places among the labels, or -1 where there is none."""


class Texts(_Column, frozen=True, tag="texts"):
    values: list[str | None]


@dataclass(frozen=True)
class _Table:
    title: str
    target: str
    noun: str
    nouns: str
    columns: list[Numbers | Labels | Texts]


def pack(data: Dataset) -> bytes:
    """In the file's own spelling. The class keeps any names."""
    data = data.unnamed or data
    _check_size(2 * data.table.size)  # a cell takes a figure and a comma at the least
    columns = [_column(data, name) for name in track(data.table.columns, "Saving the table")]
    table = _Table(data.title, data.target.name, data.noun, data.nouns, columns)
    _check_size(len(packed := msgspec.json.encode(table)))
    return packed


def _check_size(size: int) -> None:
    if size > MEGABYTES * MEGABYTE:
        raise DataError(
            f"A class’s table may take {MEGABYTES} MB, and this one takes more. Use a sample of "
            "its rows, or fewer columns."
        )


def _column(data: Dataset, name: str) -> Numbers | Labels | Texts:
    values, described = data.table[name], data.columns.get(name)
    if isinstance(values.dtype, pd.CategoricalDtype):
        return Labels(name, values.cat.categories.tolist(), values.cat.codes.tolist())
    if values.dtype.kind not in "iuf":
        return Texts(name, [x if isinstance(x, str) else None for x in values.tolist()])
    # Whole numbers are shorter without their ".0".
    cells = [int(x) if x % 1 == 0 and abs(x) < 1e15 else x for x in values.tolist()]
    counted = name in recall(data.table).get("word_counts", ())
    return Numbers(name, cells, described.unit if described else "", counted)


def unpack(packed: bytes, limits: Limits) -> Dataset:
    """It may come from anyone's file, so it is held to what an upload could have been."""
    _check_size(len(packed))
    table = msgspec.json.decode(packed, type=_Table)
    columns = {column.name: column for column in table.columns}
    numbers = [column for column in table.columns if isinstance(column, Numbers)]
    words = [column.name for column in numbers if column.counts_a_word]
    lengths = {len(column.values) for column in table.columns}
    if len(lengths) != 1 or len(columns) < len(table.columns):
        raise DataError("The table’s columns do not fit together.")
    limits.check_shape(lengths.pop(), len(columns))
    if len(columns) - len(words) > MOST_FEATURES + 1:
        raise DataError(f"The table has more than {MOST_FEATURES:,} features.")
    target = columns.get(table.target)
    if not (isinstance(target, Labels) and 2 <= len({*target.values} - {-1}) <= limits.classes):
        raise DataError(f"The table needs a column with 2 to {limits.classes} classes.")
    frame = pd.DataFrame({name: _series(column) for name, column in track(columns.items())})
    remember(frame, word_counts=words)
    units = {column.name: column.unit for column in numbers}
    data = uploaded.describe(frame, table.target, table.title, units, ())
    return replace(
        data,
        noun=nouns.checked(table.noun) or data.noun,
        nouns=nouns.checked(table.nouns) or data.nouns,
        credit=f"The class’s table: {table.title}.",
    )


def _series(column: Numbers | Labels | Texts) -> "pd.Series[Any]":
    if isinstance(column, Numbers):
        return pd.Series(column.values, dtype=float)
    if isinstance(column, Texts):
        return pd.Series(column.values, dtype="str")
    try:
        return pd.Series(pd.Categorical.from_codes(column.values, pd.Index(column.labels)))
    except (ValueError, OverflowError):
        raise DataError(f"The labels of “{column.name[:40]}” do not fit its rows.") from None
