"""Rows to columns of text, without the rows and columns that are not data."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence

import pandas as pd

from nbviz.model import DataError, Note
from nbviz.tables.cells import Row, parse_number
from nbviz.tables.limits import Limits
from nbviz.tables.wording import counted, on_lines, quoted, quoted_row

# A spreadsheet can save every one of its million rows as bare separators.
_MOST_BLANK_ROWS = 2**21
_CHUNK_CELLS = 100_000
_FOOTER_ROWS = 12

_RULE = re.compile(r"[\s:+|]*[-=]{3}[-=\s:+|]*")
_TOTAL = re.compile(
    r"(?i)(grand |sub)?(totals?|totale|totaal|sum|summe|gesamt|somme|suma|итого|合计|合計)\b.{0,20}"
)
_SUMMARY = re.compile(r"(?i)(mean|average|avg|median|count|min|max|sd|std|stdev|all)\W*")
_FOOTNOTE = re.compile(r"(?i)[#*†©]|(source|notes?)\b|\(\d+ rows|```|~~~")


def without_blanks(rows: Iterable[Row]) -> Iterator[Row]:
    """Drop empty rows, and the ruled lines of Markdown and of database consoles."""
    blanks = 0
    for row in rows:
        text = "".join(row[1]).strip()
        if text and not (text[0] in "-=:+" and _RULE.fullmatch(text)):
            yield row
        elif (blanks := blanks + 1) > _MOST_BLANK_ROWS:
            raise DataError("The file has millions of empty rows. Delete them and save it again.")


def squared(
    rows: Iterable[Row], width: int, header: list[str] | None, notes: list[Note]
) -> Iterator[Row]:
    """Rows of exactly `width` cells, less comments and repeats of the header."""
    short: list[int] = []
    repeats: list[int] = []
    comments: list[int] = []
    for line, cells in rows:
        if len(cells) != width:
            if cells[0].startswith("#") and (len(cells) == 1 or cells[0].startswith("# ")):
                comments.append(line)
                continue
            if "".join(cells[width:]).strip():
                raise DataError(
                    f"Line {line} has {len(cells):,} cells where the table has "
                    f"{counted(width, 'column')}: {quoted_row(cells)}. Put quotes round any cell "
                    "that holds the delimiter, or set the delimiter or the rows to skip."
                )
            if len(cells) < width:
                short.append(line)
            cells = cells[:width] + [""] * (width - len(cells))
        if cells == header and width > 1:
            repeats.append(line)
        else:
            yield line, cells
    for code, lines, message in (
        ("short-rows", short, "Too few cells on {}: the last columns were read as missing there."),
        ("repeated-header", repeats, "Left out the header where it comes again, on {}."),
        ("comments", comments, "Left out the comments on {}."),
    ):
        if lines:
            notes.append(Note(code, message.format(on_lines(lines))))


def gather(rows: Iterable[Row], width: int, limits: Limits) -> list["pd.Series[str]"]:
    """Columns of text. Chunks keep few Python strings alive, and every call short."""
    limits.check_shape(0, width)
    chunk_size = max(_CHUNK_CELLS // width, 1000) * width
    chunks: list[list[pd.Series[str]]] = [[] for _ in range(width)]
    cells: list[str] = []
    count = 0

    def flush() -> None:
        # The footer is still among the rows, so the exact check comes later.
        limits.check_shape(count - _FOOTER_ROWS, width)
        for position, column in enumerate(chunks):
            column.append(pd.Series(cells[position::width], dtype="str"))
        cells.clear()

    for _, row in rows:
        cells += row
        count += 1
        if len(cells) >= chunk_size:
            flush()
    flush()
    return [pd.concat(column, ignore_index=True) for column in chunks]


def without_footer(columns: list["pd.Series[str]"], notes: list[Note]) -> list["pd.Series[str]"]:
    """Drop totals and footnotes from the end."""
    end = total = len(columns[0])
    tails = [column.iloc[-_FOOTER_ROWS:].tolist() for column in columns]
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


def _is_new(cell: str, column: "pd.Series[str]", end: int) -> bool:
    return not (column.iloc[:end].str.strip() == cell).any()


def _is_footnote(cells: list[str], columns: Sequence["pd.Series[str]"], end: int) -> bool:
    filled = [position for position, cell in enumerate(cells) if cell]
    text = cells[filled[0]]
    if _FOOTNOTE.match(text) and not any(map(parse_number, cells)):
        alone = len(filled) == 1 or len(filled) <= len(cells) / 2
    else:
        alone = filled == [0] and len(cells) > 2 and len(text.split()) > 2
    return alone and _is_new(text, columns[filled[0]], end)


def _is_total(cells: list[str], columns: Sequence["pd.Series[str]"], end: int) -> bool:
    words = [(i, cell) for i, cell in enumerate(cells) if any(map(str.isalpha, cell))]
    words = [(i, cell) for i, cell in words if not parse_number(cell)]
    numbers = [i for i, cell in enumerate(cells) if parse_number(cell)]
    if not numbers or len(words) > 1:
        return False
    if not words:
        return "" in cells and all(_adds_up(cells[i], columns[i].iloc[:end]) for i in numbers)
    position, word = words[0]
    # "Average" may be a class with one row; a summary has its name in the first filled cell.
    named = _TOTAL.fullmatch(word) or (_SUMMARY.fullmatch(word) and position < numbers[0])
    return bool(named) and _is_new(word, columns[position], end)


def _adds_up(cell: str, above: "pd.Series[str]") -> bool:
    """Whether an unlabelled cell is the sum of three or more others."""
    total = pd.to_numeric(pd.Series([cell]), errors="coerce").iloc[0]
    values = pd.to_numeric(above, errors="coerce").dropna()
    return bool((values != 0).sum() > 2) and math.isclose(total, values.sum(), rel_tol=1e-6)


def without_spare_columns(
    columns: list["pd.Series[str]"], header: list[str] | None, notes: list[Note]
) -> list[int]:
    """The positions worth keeping: not the empty margins, nor R's or pandas' row names."""
    names = header or [""] * len(columns)
    used = [i for i, name in enumerate(names) if name or (columns[i].str.strip() != "").any()]
    if not used:
        return []
    if header is None:
        return list(range(used[0], used[-1] + 1))
    first = columns[used[0]]
    if names[used[0]] in ("", "Unnamed: 0") and len(used) > 1 and first.is_unique:
        measured = first.str.fullmatch(r"\s*-?\d*[.,]\d+\s*").any()
        if not measured:
            message = (
                f"Left out the unnamed first column, which names the rows: {quoted(first.iloc[0])} "
                "and so on. To keep it, give it a name."
            )
            notes.append(Note("row-names", message))
            return used[1:]
    return used
