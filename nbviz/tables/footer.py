"""Totals and footnotes below a table, and subtotals within it."""

import math
import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from nbviz.model import Note
from nbviz.model.guessing import are_codes, is_prose
from nbviz.model.notes import counted
from nbviz.tables.cells import parse_number
from nbviz.tables.columns import as_numbers
from nbviz.tables.wording import quoted_row

FOOTER_ROWS = 12

_TOTAL = re.compile(r"(?i)(grand |sub)?(total[se]?|totaal|sum|summe|gesamt|somme|suma|итого)\W*")
_SUMMARY = re.compile(r"(?i)(total|sum|mean|average|avg|median|count|min|max|sd|std|stdev|all)\b.*")
_SUBTOTAL = r"(?i)total|ergebnis|summe"
_LABEL_COLUMNS = 3
_FOOTNOTE = re.compile(r"(?i)[#*†©]|(source|notes?)\b|\(\d+ rows|```|~~~")


def without_footer(columns: list["pd.Series[str]"], notes: list[Note]) -> list["pd.Series[str]"]:
    """Drop totals and footnotes from the end."""
    end = total = len(columns[0])
    tails = [column.iloc[-FOOTER_ROWS:].tolist() for column in columns]
    for row in reversed(list(zip(*tails, strict=True))):
        cells = [cell.strip() for cell in row]
        if end < 3 or len(columns) < 2:
            break
        if _is_total(cells, columns, end - 1):
            notes.append(Note("totals-row", f"Left out a row of totals: {quoted_row(cells)}."))
        elif _is_footnote(cells, columns, end - 1):
            notes.append(Note("footnote", f"Left out a note below the table: {quoted_row(cells)}."))
        else:
            break
        end -= 1
    return columns if end == total else [column.iloc[:end] for column in columns]


def without_subtotals(columns: list["pd.Series[str]"], notes: list[Note]) -> list["pd.Series[str]"]:
    """Drop the rows, such as "Adelie Total", in which every number sums the group above."""
    found = [column.str.contains(_SUBTOTAL).to_numpy(bool) for column in columns[:_LABEL_COLUMNS]]
    named = np.any(found, axis=0)
    ends = np.flatnonzero(named)
    if not 0 < 2 * len(ends) < len(named) or (np.diff(ends, prepend=-1) < 2).any():
        return columns
    starts, checked = np.concatenate([[0], ends[:-1] + 1]), np.zeros(len(ends), bool)
    for column in columns:
        stated = as_numbers(column.iloc[ends]).to_numpy()
        if (given := ~np.isnan(stated)).any():
            parts = as_numbers(column).fillna(0).to_numpy()[: ends[-1] + 1] * ~named[: ends[-1] + 1]
            if not np.allclose(stated[given], np.add.reduceat(parts, starts)[given], 1e-6, 0):
                return columns
            checked |= given & (stated != 0)
    if not checked.all():
        return columns
    first = quoted_row([column.iloc[ends[0]].strip() for column in columns])
    message = f"Left out {counted(len(ends), 'row')} of subtotals, from {first}."
    notes.append(Note("subtotals", message))
    return [column[~named].reset_index(drop=True) for column in columns]


def _is_new(cell: str, column: "pd.Series[str]", end: int) -> bool:
    return not (column.iloc[:end].str.strip() == cell).any()


def _is_footnote(cells: list[str], columns: Sequence["pd.Series[str]"], end: int) -> bool:
    filled = [position for position, cell in enumerate(cells) if cell] or [0]
    text = cells[filled[0]]
    if _FOOTNOTE.match(text) and not any(map(parse_number, cells)):
        alone = len(filled) == 1 or len(filled) <= len(cells) / 2
    else:
        # A sentence by itself, in a column of shorter things.
        longest = max(len(cell.split()) for cell in columns[0].iloc[: min(end - 1, 200)])
        alone = filled == [0] and len(cells) > 2 and len(text.split()) > longest + 1
    return alone and _is_new(text, columns[filled[0]], end)


def _is_total(cells: list[str], columns: Sequence["pd.Series[str]"], end: int) -> bool:
    words = [(i, cell) for i, cell in enumerate(cells) if any(map(str.isalpha, cell))]
    words = [(i, cell) for i, cell in words if not parse_number(cell)]
    numbers = [i for i, cell in enumerate(cells) if parse_number(cell)]
    if not numbers or len(words) > 1:
        return False
    above = (as_numbers(columns[i].iloc[: end + 1]) for i in numbers)
    if not words:
        return "" in cells and all(map(_ends_in_its_sum, above))
    position, word = words[0]
    if _TOTAL.fullmatch(word):
        return _is_new(word, columns[position], end)
    if not (_SUMMARY.fullmatch(word) and _is_new(word, columns[position], end)):
        return False
    # A review may start with "All in all", and its 0 or 1 is always the least or the greatest.
    if is_prose(columns[position]) or all(_ends_in_a_code(columns[i], end) for i in numbers):
        return False
    # Max may be a name and Average a class, so the word alone is not enough.
    before = [column.iloc[end - 1].strip() for column in columns]
    return (
        (cells.count("") > before.count("") and position < numbers[0])
        or bool(_SUMMARY.fullmatch(before[position]))
        or all(map(_ends_in_a_summary, above))
    )


def _ends_in_a_code(column: "pd.Series[str]", end: int) -> bool:
    values = as_numbers(column.iloc[: end + 1])
    codes = values.iloc[:-1].dropna().unique()
    return are_codes(np.asarray(codes), end) and values.iloc[-1] in codes


def _ends_in_its_sum(values: "pd.Series[float]") -> bool:
    parts = values.iloc[:-1].dropna()
    return bool((parts != 0).sum() > 2) and math.isclose(values.iloc[-1], parts.sum(), rel_tol=1e-6)


def _ends_in_a_summary(values: "pd.Series[float]") -> bool:
    summaries = values.iloc[:-1].agg(["sum", "mean", "median", "min", "max", "std", "count"])
    return any(math.isclose(values.iloc[-1], summary, rel_tol=0.005) for summary in summaries)
