"""Rows that are not data: summaries and footnotes at a table's ends, and subtotals within it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from nbviz.core.notes import counted
from nbviz.model import Note
from nbviz.model.guessing import are_codes, is_prose
from nbviz.tables.layout.profile import Profile
from nbviz.tables.values.cells import is_value, parse_number
from nbviz.tables.values.columns import as_numbers
from nbviz.tables.wording import quoted_row

EDGE_ROWS = 12
"""How many rows at each end are looked at."""

_TOTAL = re.compile(r"(?i)(grand |sub)?(total[se]?|totaal|sum|summe|gesamt|somme|suma|итого)\W*")
_SUMMARY = re.compile(
    r"(?i)\b(mean|averages?|avg|median|minimum|maximum|sd|std|stdev|possible)\b"
    r"|^(sum|count|min|max)\W*(of\b|points|marks?|score|value|$)|^(all|total|full marks|out of)\b"
)
_SUBTOTAL = r"(?i)total|ergebnis|summe"
_LABEL_COLUMNS = 3
_FOOTNOTE = re.compile(r"(?i)[#*†©]|(source|notes?)\b|\(\d+ rows|```|~~~")


def case_rows(columns: list["pd.Series[str]"], notes: list[Note]) -> slice:
    """The rows that are left without the summaries and footnotes at either end."""
    start, end = 0, len(columns[0])
    if end < 3 or len(columns) < 2:
        return slice(start, end)
    near_an_end = sorted({*range(end)[: 2 * EDGE_ROWS], *range(end)[-2 * EDGE_ROWS :]})
    cells = zip(*(column.array.take(near_an_end).tolist() for column in columns), strict=True)
    rows = {at: [cell.strip() for cell in row] for at, row in zip(near_an_end, cells, strict=True)}
    numeric = Profile.of([*rows.values()]).numeric

    def edge(at: int, rest: range) -> _EdgeRow:
        sample = [rows[place] for place in sorted(rows.keys() & rest[:EDGE_ROWS] | {rest[-1]})]
        neighbour = rows[rest[0] if at < rest[0] else rest[-1]]
        return _EdgeRow(rows[at], neighbour, sample, columns, rest, numeric)

    while end - start >= 3 and len(columns[0]) - end < EDGE_ROWS and start < EDGE_ROWS:
        first, last = edge(start, range(start + 1, end)), edge(end - 1, range(start, end - 1))
        if last.is_summary():
            notes.append(Note("totals-row", f"Left out a summary row: {quoted_row(last.cells)}."))
            end -= 1
        elif last.is_footnote():
            message = f"Left out a note below the table: {quoted_row(last.cells)}."
            notes.append(Note("footnote", message))
            end -= 1
        elif first.is_summary():
            notes.append(Note("totals-row", f"Left out a summary row: {quoted_row(first.cells)}."))
            start += 1
        else:
            break
    return slice(start, end)


@dataclass(frozen=True)
class _EdgeRow:
    """A table's first or last row, beside the rest."""

    cells: list[str]
    neighbour: list[str]
    sample: list[list[str]]  # Some of the rest, down to its last row.
    columns: Sequence["pd.Series[str]"]
    rest: range
    numeric: frozenset[int]

    def is_summary(self) -> bool:
        """Whether it shows two of three signs. One is not enough: Max may be a name.

        It is named as a summary; it leaves blank what cases fill; its numbers are worked out from
        theirs, or it has remarks such as "(read only)" in their place.
        """
        cells = self.cells
        numbers = [i for i, cell in enumerate(cells) if parse_number(cell)]
        words = sorted({i for i, cell in enumerate(cells) if is_value(cell)} - {*numbers})
        remarks = {i for i in words if cells[i][0] == "(" and cells[i][-1] == ")"}
        labels = [i for i in words if i not in remarks and i not in self.numeric]
        named, remarked = _is_named_as_summary(cells), bool(remarks & self.numeric)
        # These hold even beside a label, which a formula may have filled down over the row.
        if named and (remarked or self._has_exact_means(numbers)):
            return True
        if len(labels) > 1 or not self._is_new(labels):
            return False
        if numbers and len(words) == 1 and _TOTAL.fullmatch(cells[words[0]]):
            return True
        gap = any(not cell and self._is_usually_filled(i) for i, cell in enumerate(cells))
        if not (named or gap):
            return False
        if remarked or not numbers:
            return gap and len(labels) < len(words) and (named or remarked or not labels)
        # A review may start with "All in all", and its 0 or 1 is always the least or the greatest.
        if all(map(self._is_a_code, numbers)) or (not gap and self._is_in_prose(labels)):
            return False
        if not named:
            return self._has_exact_means(numbers) or (
                len(numbers) > len(labels) and self._has_sums(numbers)
            )
        # Only their numbers tell a row of maxima from a pupil called Max.
        if (gap and not _is_person(cells)) or (
            _is_named_as_summary(self.neighbour) and not _is_person(self.neighbour)
        ):
            return True
        statistics = ["sum", "mean", "median", "min", "max", "std", "count"]
        return all(self._is_one_of(statistics, i, within=0.005) for i in numbers)

    def is_footnote(self) -> bool:
        cells = self.cells
        filled = [position for position, cell in enumerate(cells) if cell] or [0]
        text = cells[filled[0]]
        if _FOOTNOTE.match(text) and not any(map(parse_number, cells)):
            alone = len(filled) == 1 or len(filled) <= len(cells) / 2
        else:
            # A sentence by itself, in a column of shorter things.
            longest = max(len(row[0].split()) for row in self.sample[:-1] or self.sample)
            alone = filled == [0] and len(cells) > 2 and len(text.split()) > longest + 1
        return alone and self._is_new(filled[:1])

    def _rest(self, position: int) -> "pd.Series[str]":
        return self.columns[position].iloc[self.rest.start : self.rest.stop]

    def _is_new(self, positions: list[int]) -> bool:
        return not any((self._rest(i).str.strip() == self.cells[i]).any() for i in positions)

    def _is_usually_filled(self, position: int) -> bool:
        return 4 * sum(bool(row[position]) for row in self.sample) >= 3 * len(self.sample)

    def _numbers(self, position: int) -> tuple[float, "pd.Series[float]"]:
        """Its own and the rest's, read together so that they share a decimal mark."""
        own = pd.Series([self.cells[position]], dtype="str")
        values = as_numbers(pd.concat([own, self._rest(position)], ignore_index=True))
        return values.iloc[0], values.iloc[1:].dropna()

    def _is_a_code(self, position: int) -> bool:
        value, rest = self._numbers(position)
        codes = np.asarray(rest.unique())
        return are_codes(codes, len(rest)) and value in codes

    def _is_in_prose(self, positions: list[int]) -> bool:
        return any(is_prose(self._rest(i)) for i in positions)

    def _has_exact_means(self, numbers: list[int]) -> bool:
        """A case may happen to be at the mean, but hardly to the decimals, in several columns."""
        precise = len(numbers) > 1 and not all(self.cells[i].isdecimal() for i in numbers)
        return precise and all(self._is_one_of(["mean"], i) for i in numbers)

    def _has_sums(self, numbers: list[int]) -> bool:
        several = (self._numbers(numbers[0])[1] != 0).sum() > 2
        return bool(several) and all(self._is_one_of(["sum"], i) for i in numbers)

    def _is_one_of(self, statistics: list[str], position: int, within: float = 1e-6) -> bool:
        """To two decimals, or `within` a share of its size."""
        value, rest = self._numbers(position)
        return bool(np.isclose(value, rest.agg(statistics), rtol=within, atol=0.0051).any())


def _is_person(cells: list[str]) -> bool:
    return next(filter(None, cells), "") in ("Max", "Min")


def _is_named_as_summary(cells: list[str]) -> bool:
    return bool(_SUMMARY.search(next(filter(None, cells), "")[:60]))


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
