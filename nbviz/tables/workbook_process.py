"""One sheet of a workbook, for `confined`."""

import datetime
import io
import re
import runpy
from collections import defaultdict
from collections.abc import Callable, Iterator
from decimal import Decimal
from itertools import islice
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
_LIKE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")


def text_of(cell: object, number_format: str = "") -> str:
    if isinstance(cell, str):
        return cell.replace("\r\n", "\n")
    if isinstance(cell, bool):
        return "TRUE" if cell else "FALSE"
    if isinstance(cell, float | int):
        if number_format == _STYLES["PERCENT"]:
            return text_of(float(Decimal(repr(cell)).scaleb(2))) + "%"  # 100 × 0.07 is not 7.
        text = repr(cell).removesuffix(".0").zfill(len(number_format))
        # A stored number is in no doubt, and 1.2340 cannot be taken for a thousand.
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


def rows_of(
    sheet: CalamineSheet, data: bytes, kind: str, say: Callable[..., object]
) -> Iterator[tuple[int, list[str]]]:
    """Numbered rows. A cell that is merged downwards gives its value to each of its rows."""
    if not (sheet.start and sheet.height):
        return
    first_column = sheet.start[1]
    merged_rows: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for (top, left), (bottom, _) in () if kind == "ods" else sheet.merged_cell_ranges:
        merged_rows[top][left] = bottom - top + 1
    running: dict[int, tuple[str, int]] = {}  # By column: a merged cell's text and last row.
    styles = _STYLES["row_styles"](data, kind, sheet.name)
    for index, (row, style) in enumerate(zip(sheet.iter_rows(), styles, strict=False)):
        columns = enumerate(row, first_column)
        cells = [text_of(cell, style.formats.get(column, "")) for column, cell in columns]
        running = {at: held for at, held in running.items() if held[1] >= index}
        for at, (text, _) in running.items():
            cells[at] = cells[at] or text
        for column, rows in (merged_rows.pop(index, None) or style.merged_rows).items():
            if rows > 1 and 0 <= (at := column - first_column) < len(cells):
                running[at] = cells[at], index + rows - 1
                say("merged")
        if any(cells):
            yield index + 1, cells


def read(data: bytes, request: dict[str, Any], say: Callable[..., object]) -> tuple[int, Any]:
    wanted, kind = request["sheet"], request["format"]
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except PasswordError:
        say("password")
        return 0, None
    sheets = [s for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
    names = [s.name for s in sheets]
    say("sheets", names)
    if wanted is None:
        choices = [s.name for s in sheets if s.visible == SheetVisibleEnum.Visible] or names
    else:
        choices = [name for i, name in enumerate(names) if wanted in (i, name)]

    def load(name: str) -> CalamineSheet:
        say("sheet", name)
        return book.get_sheet_by_name(name, load_merged_cells=kind != "ods")

    if not choices:
        say("no such sheet")
        return 0, None
    sheet = max(map(load, choices), key=table_size)
    say("sheet", sheet.name)
    return sheet.width, rows_of(sheet, data, kind, say)
