"""The grid's cells: as a link keeps them, and from a table that was pasted or uploaded."""

import csv
import io
import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from nbviz.lessons.given import headings
from nbviz.lessons.given.headings import Role
from nbviz.model import DataError
from nbviz.text.parsing import parse_number
from nbviz.text.typed import as_csv, bounded

Cells = list[list[str]]
"""A row of headings, and then a row for each class, which starts with its name."""

MOST_CLASSES, MOST_COLUMNS = 6, 80
_OF_FEATURES = re.compile("(feature|word|attribute|symptom|clue)s?|evidence", re.I)
"""In the corner, it says that the rows are not the classes."""


def from_link(text: str) -> Cells:
    try:
        return _rectangle([*csv.reader(io.StringIO(text))] or [[""]])
    except csv.Error:
        raise DataError("It is not a table. Write a row on each line, with commas.") from None


def to_link(cells: Cells) -> str:
    return bounded(as_csv(cells))


def _rectangle(rows: Sequence[Sequence[str]]) -> Cells:
    width = max([1, *map(len, rows)])
    if max(len(rows), width) > MOST_COLUMNS + 1:
        raise DataError(f"The table is too large. It may have {MOST_COLUMNS} headings.")
    return [[*row, *[""] * (width - len(row))] for row in rows]


def from_table(rows: Sequence[Sequence[str]]) -> Cells:
    """As it was printed: perhaps under a title, on its side, or with totals both ways."""
    rows = [[" ".join(cell.split()) for cell in row] for row in rows if not _is_a_rule(row)]
    while rows and sum(map(bool, rows[0])) < 2 and len(rows) > 3:
        del rows[0]
    if len(rows) > 1 and len(rows[0]) == len(rows[1]) - 1:  # it has no corner
        rows[0] = ["", *rows[0]]
    cells = _turned([column for column in _turned(_rectangle(rows)) if any(column)])
    if len(cells) < 2 or len(cells[0]) < 2:
        raise DataError("That is not a table. Give one with its headings and the classes’ names.")
    cells = _names_first(cells)
    across, down = (_clues(line[1:]) for line in (cells[0], _turned(cells)[0]))
    if classes := headings.conditions(cells[0][1:]):
        cells = _turned([[cells[0][0], *classes], *cells[1:]])
    elif down > across or (down == across and _OF_FEATURES.fullmatch(cells[0][0])):
        cells = _turned(cells)
    if headings.read(cells[-1][0]).role is Role.TOTAL:  # of all the classes, which we add up too
        del cells[-1]
    if _is_one_feature(cells):
        cells[0][1:] = [h if _role(h) is Role.TOTAL else f"outcome = {h}" for h in cells[0][1:]]
    return cells


def states_numbers(cells: Cells) -> bool:
    """Whether its rows have names of their own, with only numbers beside them, under headings.

    If there are many, a heading must also be one that a question would have.
    """
    names, body = [row[0] for row in cells[1:]], [c for row in cells[1:] for c in row[1:] if c]
    few = len(names) <= MOST_CLASSES or _clues(cells[0][1:]) > 0
    headed = None in map(_number, cells[0][1:])
    return few and headed and len(set(names)) == len(names) > 1 and None not in map(_number, body)


def _is_a_rule(row: Sequence[str]) -> bool:
    """An empty row, or Markdown's line under the headings."""
    return not "".join(row).strip(" \t-:=+")


def _turned(cells: Cells) -> Cells:
    return [list(column) for column in zip(*cells, strict=True)]


def _role(heading: str) -> Role:
    return headings.read(heading[: headings.LONGEST]).role


def _clues(names: Sequence[str]) -> int:
    """How many of them read as headings, and not as the names of classes."""
    found = (headings.read(name[: headings.LONGEST]) for name in names)
    return sum(
        h.role is not Role.SHARE or bool(h.value) or h.name != n
        for h, n in zip(found, names, strict=True)
    )


def as_a_number(text: str) -> str:
    """For `parse_number`: "3 out of 10" is 3/10, and "$8" is 8."""
    return re.sub("[$£€]", "", re.sub(" (?:out of|of|in) ", "/", text))


def _number(text: str) -> Fraction | None:
    with suppress(DataError):
        return parse_number(as_a_number(text), grouped=True)
    return None


def _names_first(cells: Cells) -> Cells:
    """The classes may be in any column. Two columns of names are a feature and its value."""
    columns = _turned(cells)
    worded = [j for j, (_, *c) in enumerate(columns) if any(c) and {*map(_number, c)} == {None}]
    if worded == [0, 1]:
        names, feature = [columns[0][0]], ""
        for name, value in zip(columns[0][1:], columns[1][1:], strict=True):
            feature = name or feature  # a merged cell names only its first row
            names.append(f"{feature}: {value}" if value else feature)
        columns[:2] = [names]
    elif len(worded) == 1:
        columns.insert(0, columns.pop(worded[0]))
    return _turned(columns)


def _is_one_feature(cells: Cells) -> bool:
    """Whether it is a joint table: whole counts under plain headings, which make up any totals."""
    roles = [*map(_role, cells[0][1:])]
    if roles.count(Role.SHARE) < 2 or _clues(cells[0][1:]) != roles.count(Role.TOTAL):
        return False
    rows = [[_number(cell) for cell in row[1:]] for row in cells[1:]]
    counts = [[x for x in row if x is not None and x.denominator == 1] for row in rows]
    if counts != rows:
        return False
    at = roles.index(Role.TOTAL) if Role.TOTAL in roles else None
    return at is None or all(sum(row) == 2 * row[at] for row in counts)
