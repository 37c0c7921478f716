"""The table's body: its rows as columns of text, without whatever is not data."""

import re
from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd
import pyarrow as pa

from nbviz.core.notes import counted
from nbviz.core.progress import track
from nbviz.model import DataError, Note
from nbviz.tables.layout.summary_rows import EDGE_ROWS
from nbviz.tables.limits import Limits
from nbviz.tables.values.cells import Row
from nbviz.tables.values.texts import Texts, to_arrow, to_series
from nbviz.tables.wording import on_lines, quoted, quoted_row

# A spreadsheet can save every one of its million rows as bare separators.
_MOST_BLANK_ROWS = 2**21
_CHUNK_CELLS = 100_000
_SPARE_COLUMNS = 5

_RULE = re.compile(r"[-=\s:+|]+")


def without_blanks(rows: Iterable[Row]) -> Iterator[Row]:
    """Drop empty rows, and the ruled lines of Markdown and of database consoles."""
    blanks = 0
    for row in rows:
        if row[1] and row[1][0][:1].isalnum():  # Nearly every row, so it is tested first.
            yield row
            continue
        text = "".join(row[1]).strip()
        ruled = text[:1] in "-=:+" and _RULE.fullmatch(text) and any("---" in c for c in row[1])
        if text and not ruled:
            yield row
        elif (blanks := blanks + 1) > _MOST_BLANK_ROWS:
            raise DataError("The file has millions of empty rows. Delete them and save it again.")


class RowFitter:
    """Gives every row the table's width, and leaves out comments and repeats of the header."""

    def __init__(self, width: int, header: list[str] | None) -> None:
        self.width = width
        self.header = header or []
        self.named = max((i + 1 for i, name in enumerate(self.header) if name), default=width)
        self.short: dict[int, int] = {}  # Lines, by their place among the rows.
        self.repeats: list[int] = []
        self.comments: list[int] = []

    def rows(self, rows: Iterable[Row]) -> Iterator[Row]:
        last_name = self.header[self.named - 1] if self.header and self.named > 1 else None
        count = 0
        for line, cells in rows:
            if len(cells) != self.width:
                if cells[0].startswith("#") and (len(cells) == 1 or cells[0].startswith("# ")):
                    self.comments.append(line)
                    continue
                if len(cells) < self.named:
                    self.short[count] = line
                cells = self._fitted(line, cells)
            may_repeat = cells[self.named - 1].strip() == last_name  # A quick test first.
            if may_repeat and [cell.strip() for cell in cells] == self.header:
                self.repeats.append(line)
            else:
                count += 1
                yield line, cells

    def notes(self, kept: slice) -> list[Note]:
        """Notes on the rows that were `kept`: the others were not data."""
        short = [line for place, line in self.short.items() if kept.start <= place < kept.stop]
        kinds = (
            ("short-rows", short, "Too few cells on {}: the last columns are missing there."),
            ("repeated-header", self.repeats, "Left out the header where it comes again, on {}."),
            ("comments", self.comments, "Left out the comments on {}."),
        )
        return [Note(code, text.format(on_lines(lines))) for code, lines, text in kinds if lines]

    def _fitted(self, line: int, cells: list[str]) -> list[str]:
        if "".join(cells[self.width :]).strip():
            raise DataError(
                f"Line {line} has {len(cells):,} cells where the table has "
                f"{counted(self.width, 'column')}: {quoted_row(cells)}. Put quotes round any "
                "cell that holds the delimiter, or set the delimiter or the rows to skip."
            )
        return cells[: self.width] + [""] * (self.width - len(cells))


def to_columns(rows: Iterable[Row], width: int, limits: Limits) -> list["pd.Series[str]"]:
    """Columns of text. Chunks keep few Python strings alive, and every call short."""
    # Row names, margins and the footer are still here, so the exact check comes later.
    if width > limits.columns + _SPARE_COLUMNS:
        limits.check_shape(0, width)
    chunk_size = max(_CHUNK_CELLS // width, min(1000, 10 * _CHUNK_CELLS // width)) * width
    chunks: list[list[Texts]] = [[] for _ in range(width)]
    cells: list[str] = []
    count = 0

    def flush() -> None:
        limits.check_shape(count - 2 * EDGE_ROWS, min(width, limits.columns))
        # One conversion: thousands of small ones would starve other visitors' threads.
        block = to_arrow(cells)
        places = np.arange(0, len(cells), width)
        for position, column in enumerate(chunks):
            column.append(block.take(places + position))
        cells.clear()

    for _, row in rows:
        cells += row
        count += 1
        if len(cells) >= chunk_size:
            flush()
    flush()
    return [to_series(pa.concat_arrays(chunks.pop(0))) for _ in track(range(width))]


def used_positions(
    columns: list["pd.Series[str]"],
    header: list[str] | None,
    notes: list[Note],
    *,
    keep_places: bool,
) -> list[int]:
    """The positions worth keeping: not the empty margins, nor R's or pandas' row names."""
    names = header or [""] * len(columns)
    used = [i for i, name in enumerate(names) if name or (columns[i].str.strip() != "").any()]
    if not used:
        return []
    if keep_places:
        return used if header else list(range(len(columns)))
    if header is None:
        return list(range(used[0], used[-1] + 1))
    first = columns[used[0]]
    if names[used[0]] in ("", "Unnamed: 0") and len(used) > 1 and len(first) and first.is_unique:
        measured = first.str.fullmatch(r"\s*-?\d*[.,]\d+\s*").any()
        if not measured:
            message = (
                f"Left out the unnamed first column, which names the rows: {quoted(first.iloc[0])} "
                "and so on. To keep it, give it a name."
            )
            notes.append(Note("row-names", message))
            return used[1:]
    return used
