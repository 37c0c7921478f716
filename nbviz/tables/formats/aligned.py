"""Columns that are lined up with spaces, where a cell may be empty or hold several words."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np

from nbviz.model import DataError
from nbviz.tables.values.cells import Row

_FEWEST_LINES = 3
_LONGEST_LINE = 2000
# What is left in a cell if the lines only seemed to line up.
_TWO_CELLS = re.compile(r"  |\d [-+]?\.?\d")


def find_cuts(head: list[str]) -> list[int]:
    """Where each column after the first starts. Empty if counting words will do, or no cuts fit."""
    lines = [line.rstrip() for line in head if line.strip()]
    text = "\n".join(lines)
    if len(lines) < _FEWEST_LINES or len({len(line.split()) for line in lines}) == 1:
        return []
    if "  " not in text or "\t" in text or '"' in text or max(map(len, lines)) > _LONGEST_LINE:
        return []
    cuts = _gaps(lines)
    named = all(_cut(lines[0], cuts)[1:])
    tidy = not any(_TWO_CELLS.search(cell) for line in lines for cell in _cut(line, cuts))
    return cuts if named and tidy else []


def rows_at(lines: Iterable[str], cuts: list[int], first: int) -> Iterator[Row]:
    for number, line in enumerate(lines, first):
        if any(len(line[cut - 1 : cut + 1].strip()) == 2 for cut in cuts):
            raise DataError(
                f"Line {number} does not line up with the columns above it. Save the table as CSV."
            )
        yield number, _cut(line, cuts)


def _gaps(lines: list[str]) -> list[int]:
    """The middle of each strip that is blank in every line."""
    width = max(map(len, lines))
    filled = np.array([list(line.ljust(width)) for line in lines]) != " "
    header, body = filled[0], filled[1:].any(axis=0)
    spans = [slice(*run.span()) for run in re.finditer(rb"\x01+", (header | body).tobytes())]
    cuts: list[int] = []
    start = 0
    for left, right in pairwise(spans):
        # One space may also separate the words of a name or of a label. The only column that
        # may lack a header is the first, of row names.
        so_far = slice(start, left.stop)
        whole = body[so_far].any() and (header[so_far].any() or not cuts)
        if right.start - left.stop > 1 or (whole and header[right].any() and body[right].any()):
            cuts.append(start := (left.stop + right.start + 1) // 2)
    return cuts


def _cut(line: str, cuts: list[int]) -> list[str]:
    return [line[start:end].strip() for start, end in pairwise([0, *cuts, len(line)])]
