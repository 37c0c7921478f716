"""Columns that count: the cases that a row stands for, or the times that a word occurs in it."""

import numpy as np
import pandas as pd

from nbviz.core.notes import counted
from nbviz.model import DataError, Note
from nbviz.model.guessing import MOST_CODES
from nbviz.tables.limits import Limits
from nbviz.tables.roles.kinds import Summary
from nbviz.tables.values.columns import as_numbers
from nbviz.tables.wording import quoted, quoted_list

_COUNT_WORDS = frozenset({"freq", "frequency", "count", "counts", "n", "cases", "anzahl"})
_FEWEST_TERMS = 10


def find_frequency(columns: list[Summary], target: str | None) -> Summary | None:
    """A column such as R's Freq, beside labels of which no combination comes twice."""
    named = [c for c in columns if {*c.words} <= _COUNT_WORDS and c.name != target]
    named = [c for c in named if "row count" in c.allowed]
    if len(named) != 1 or len(columns) < 3:
        return None
    others = [column for column in columns if column is not named[0]]
    for column in others:
        values, rows = len(column.values), len(column.column)
        coded = column.whole and values <= min(MOST_CODES, rows / 2)
        if values == rows or (column.numeric and not coded):
            return None
    repeats = pd.DataFrame({column.name: column.column for column in others}).duplicated()
    return None if repeats.any() else named[0]


def may_count_words(column: Summary) -> bool:
    """A word may be "id" or "number", but then its counts repeat."""
    return column.from_zero and not (len(column.values) == column.filled and column.is_identifier)


def is_term_matrix(columns: list[Summary]) -> bool:
    """Many columns of counts, mostly 0. With only 0 and 1 they are answers of yes or no."""
    terms = [column for column in columns if may_count_words(column)]
    signed = any(c.numeric and c.filled and not c.from_zero for c in columns)
    if len(terms) < _FEWEST_TERMS or signed or not all(column.whole for column in terms):
        return False
    varying = [column for column in terms if len(column.values) > 1]
    repeating = sum(column.values.max() > 1 for column in varying)
    occurrences = sum(int((column.cells > 0).sum()) for column in terms)
    sparse = 3 * occurrences <= sum(column.filled for column in terms)
    small = sum(float(column.cells.sum()) for column in terms) <= 10 * occurrences
    return bool(sparse and small and 5 * repeating > len(varying))


def repeated(
    frame: pd.DataFrame, frequencies: pd.DataFrame, limits: Limits, notes: list[Note]
) -> pd.DataFrame:
    """Each row as many times as it has cases, so that no lesson needs to know of counts."""
    if len(frequencies.columns) > 1:
        raise DataError(
            f"Only one column can be the row count, and {quoted_list(frequencies.columns)} are. "
            "Give the others another role."
        )
    name, given = quoted(frequencies.columns[0]), frequencies.iloc[:, 0]
    counts = as_numbers(given).to_numpy()
    if len(wrong := np.flatnonzero(~((counts >= 0) & (counts == np.round(counts))))):
        cell = given.iloc[wrong[0]]
        raise DataError(
            f"{name} is {'missing' if pd.isna(cell) else quoted(cell)} in row {wrong[0] + 1:,}, "
            "and a row count must be a whole number from 0 up. "
            "Correct it, or give the column another role."
        )
    total, most = counts.sum(), min(limits.rows, limits.cells // len(frame.columns))
    if not 0 < total <= most:
        remedy = "Divide the counts by ten or more" if total else "Correct the counts"
        raise DataError(
            f"{name} adds up to {total:,.0f} cases, and this table may have from 1 to {most:,}. "
            f"{remedy}, or give the column another role."
        )
    lengths = (frame[n].str.len().fillna(0) for n in frame.columns if frame[n].dtype == "str")
    if sum(float(length @ counts) for length in lengths) > limits.size:
        raise DataError(
            f"Repeated as {name} says, the texts pass the limit of {limits.megabytes:,} MB. "
            "Divide the counts by ten or more, or give the column another role."
        )
    message = (
        f"{name} counts the cases in each row, so the lessons learn from "
        f"{counted(int(total), 'case')}, not {counted(len(frame), 'row')}."
    )
    notes.append(Note("row-counts", message))
    return frame.take(np.arange(len(frame)).repeat(counts.astype(int))).reset_index(drop=True)
