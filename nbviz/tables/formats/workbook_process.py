"""One sheet of a workbook. It runs under `confined.py`."""

import datetime
import io
import re
import runpy
from collections import defaultdict
from collections.abc import Callable, Iterator
from decimal import Decimal
from itertools import chain, islice
from pathlib import Path
from typing import Any

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

# Importing it would import all of nbviz.tables, and pandas with it.
_STYLES = runpy.run_path(str(Path(__file__).with_name("workbook_styles.py")))
_PERCENT = _STYLES["PERCENT"]
_HEAD_CELLS = 50_000
_LIKE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")


def text_of(cell: object, number_format: str = "") -> str:
    if isinstance(cell, str):
        return cell.replace("\r\n", "\n")
    if isinstance(cell, bool):
        return "TRUE" if cell else "FALSE"
    if isinstance(cell, float | int):
        if number_format == _PERCENT:
            return text_of(float(Decimal(repr(cell)).scaleb(2))) + "%"  # 100 × 0.07 is not 7.
        text = repr(cell).removesuffix(".0").zfill(len(number_format))
        # The extra zero stops 1.234 from being read later as a thousand and more.
        return text + "0" if _LIKE_THOUSANDS.fullmatch(text) else text
    if isinstance(cell, datetime.datetime):
        return cell.isoformat(" ")
    return str(cell)


def table_size(sheet: CalamineSheet) -> float:
    """Roughly how many cells are in rows that have several: a page of notes has few."""
    if not sheet.height:
        return -1
    filled = [sum(cell != "" for cell in row) for row in islice(sheet.iter_rows(), 200)]
    return sum(count for count in filled if count > 1) * max(1, sheet.height / 200)


def is_share(cell: object) -> bool:
    return isinstance(cell, float | int) and abs(cell) <= 1


def share_columns(head: list[tuple[list[Any], Any]], first_column: int) -> set[int]:
    """Columns of percentages, in which a cell that lacks the format holds a share such as 0.86."""
    formatted, other = set(), set()
    for row, style in head:
        for at, cell in enumerate(row, first_column):
            if isinstance(cell, float | int) and style.formats.get(at) == _PERCENT:
                formatted.add(at)
            elif isinstance(cell, float | int) and not is_share(cell):
                other.add(at)
    return formatted - other


def rows_of(
    sheet: CalamineSheet, data: bytes, kind: str, send: Callable[..., object]
) -> Iterator[tuple[int, list[str]]]:
    """Numbered rows. A cell that is merged downwards gives its value to each of its rows."""
    if not (sheet.start and sheet.height):
        return
    first_column = sheet.start[1]
    merged_rows: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for (top, left), (bottom, _) in () if kind == "ods" else sheet.merged_cell_ranges:
        merged_rows[top][left] = bottom - top + 1
    open_merges: dict[int, tuple[str, int]] = {}  # By column: a merged cell's text and last row.
    styled = zip(sheet.iter_rows(), _STYLES["row_styles"](data, kind, sheet.name), strict=False)
    head = list(islice(styled, max(1, _HEAD_CELLS // sheet.width)))
    shares = share_columns(head, first_column)
    for index, (row, style) in enumerate(chain(head, styled)):
        cells = [
            text_of(
                cell, _PERCENT if at in shares and is_share(cell) else style.formats.get(at, "")
            )
            for at, cell in enumerate(row, first_column)
        ]
        open_merges = {at: held for at, held in open_merges.items() if held[1] >= index}
        for at, (text, _) in open_merges.items():
            cells[at] = cells[at] or text
        for column, rows in (merged_rows.pop(index, None) or style.merged_rows).items():
            if rows > 1 and 0 <= (at := column - first_column) < len(cells):
                open_merges[at] = cells[at], index + rows - 1
                send("merged")
        if any(cells):
            yield index + 1, cells


def read(data: bytes, request: dict[str, Any], send: Callable[..., object]) -> tuple[int, Any]:
    wanted, kind = request["sheet"], request["format"]
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except PasswordError:
        send("password")
        return 0, None
    sheets = [s for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
    names = [s.name for s in sheets]
    send("sheets", names)
    if wanted is None:
        choices = [s.name for s in sheets if s.visible == SheetVisibleEnum.Visible] or names
    else:
        choices = [name for i, name in enumerate(names) if wanted in (i, name)]

    def load(name: str) -> CalamineSheet:
        send("sheet", name)
        return book.get_sheet_by_name(name, load_merged_cells=kind != "ods")

    if not choices:
        send("no such sheet")
        return 0, None
    sheet = max(map(load, choices), key=table_size)
    send("sheet", sheet.name)
    return sheet.width, rows_of(sheet, data, kind, send)
