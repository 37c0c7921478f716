"""The numbers in the grid's cells: 0.3, 30%, 3/10 or a count. A mistake is named with its cells."""

import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from nbviz.core.frozen import by_class
from nbviz.core.notes import quoted
from nbviz.lessons.given.cells import Cells, as_a_number
from nbviz.model import DataError
from nbviz.model.working import Count
from nbviz.stage.options import Cell
from nbviz.text import numbers
from nbviz.text.parsing import canonical, parse_number

_DECIMAL_COMMA = re.compile(r"\b0,\d|\d,(?!\d{3}(?!\d))\d")


class CellError(DataError):
    def __init__(self, message: str, *cells: Cell) -> None:
        super().__init__(message)
        self.cells = cells


class Entry(NamedTuple):
    number: Fraction
    out_of: int | None
    """What is under the line, if it was written like 3/10."""
    is_whole: bool
    """Whether it was written as a bare whole number, which may be a count."""


class Entries:
    def __init__(self, cells: Cells) -> None:
        self.cells = [[" ".join(cell.split()) for cell in row] for row in cells]
        self.rows = {i: row[0] for i, row in enumerate(self.cells) if i and any(row)}
        """Each class, by its row. An empty row counts for nothing."""
        self.filled: dict[Cell, str] = {}
        # 1,250 is in the thousands, unless another cell has a comma that must be a decimal one.
        self._grouped = not any(_DECIMAL_COMMA.search(c) for row in cells[1:] for c in row[1:])

    def typed(self, columns: Iterable[int]) -> list[Cell]:
        return [(i, j) for j in columns for i in self.rows if self.cells[i][j]]

    def error(self, i: int, j: int, says: str) -> CellError:
        return CellError(f"{quoted(self.cells[0][j])} for {quoted(self.rows[i])} {says}", (i, j))

    def read(self, i: int, j: int, least: int | None = 0) -> Entry:
        text = as_a_number(self.cells[i][j])
        if not text:
            raise self.error(i, j, "is empty. Give it a number.")
        try:
            number = parse_number(text, grouped=self._grouped)
        except DataError as error:
            raise self.error(i, j, f"cannot be read. {error}") from None
        if least is not None and number < least:
            raise self.error(i, j, f"is {text}. Give a number from {least} up.")
        digits = re.sub("[ ,]" if self._grouped else " ", "", canonical(text))
        ratio = re.fullmatch(r"\d+/(\d+)", digits)
        return Entry(number, int(ratio[1]) if ratio else None, digits.isdigit())

    def column(self, j: int, least: int | None = 0) -> Mapping[str, Fraction]:
        return by_class(self.rows.values(), (self.read(i, j, least).number for i in self.rows))

    def own_total(self, cells: Sequence[Cell]) -> int | None:
        """Their sum, if they are all bare whole numbers."""
        found = [self.read(i, j) for i, j in cells if self.cells[i][j]]
        whole = len(found) == len(cells) and all(entry.is_whole for entry in found)
        return int(sum(entry.number for entry in found)) if whole else None

    def distribution(
        self, what: str, cells: Sequence[Cell | None], total: int | None = None
    ) -> list[Fraction] | list[Count]:
        """Shares that add up to 1. One cell may be empty, or None if it is only implied.

        With a `total`, whole numbers are counts. Shares that are all out of one total stay counts.
        """
        typed = {cell: self.read(*cell) for cell in cells if cell and self.cells[cell[0]][cell[1]]}
        empty = [cell for cell in cells if cell not in typed]
        if len(empty) > 1 and empty[0]:
            why = " Only the last share can fill itself in." if empty[1] else ""
            raise self.error(*empty[0], f"is empty. Give it a number.{why}")
        shares = {cell: self._share(cell, entry, total) for cell, entry in typed.items()}
        found = sum(shares.values(), Fraction(0))
        if found > 1 or (found < 1 and not empty):
            raise CellError(
                f"{what} add up to {numbers.shortest(found * (total or 1))}, and not {total or 1}. "
                "Correct one, or leave one empty and it will fill itself in.",
                *typed,
            )
        totals = {
            total if e.is_whole else e.out_of for e in typed.values() if total or not e.is_whole
        }
        total, rest = totals.pop() if len(totals) == 1 else None, 1 - found
        for cell in filter(None, empty):
            self.filled[cell] = f"{rest * total}/{total}" if total else numbers.shortest(rest)
        every = [shares.get(cell, rest) if cell else rest for cell in cells]
        return [Count(int(p * total), total, 0, len(every)) for p in every] if total else every

    def _share(self, cell: Cell, entry: Entry, total: int | None) -> Fraction:
        is_count, text = total and entry.is_whole, self.cells[cell[0]][cell[1]]
        if (share := entry.number / (total if total and is_count else 1)) <= 1:
            return share
        if is_count:
            raise self.error(*cell, f"is {text}, which is more than its total of {total:,}.")
        raise self.error(
            *cell,
            f"is {text}, and no probability is above 1. Write a percentage with %, give a count "
            "its total, or put “density” in the heading of a density.",
        )
