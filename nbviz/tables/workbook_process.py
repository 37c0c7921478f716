"""Unpack one sheet of a workbook, as a program of its own.

Calamine lays a sheet out in full, so one cell at XFD1048576 asks for half a terabyte, and a failed
allocation ends the process. It must not be the server's. This file imports nothing from nbviz,
which keeps its start quick.

The request is a JSON argument, the workbook comes on standard input, and each line of standard
output is a JSON pair: a kind of message and its content.
"""

import contextlib
import datetime
import io
import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

_LIKE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")
_BATCH_CELLS = 20_000


def say(kind: str, content: object = None) -> int:
    line = json.dumps([kind, content], ensure_ascii=False, separators=(",", ":")) + "\n"
    size = sys.stdout.buffer.write(line.encode(errors="replace"))
    sys.stdout.buffer.flush()
    return size


def confine(memory: int, seconds: int) -> None:
    if sys.platform == "win32":
        return
    import resource

    # A core dump would save the upload to disk.
    caps = {resource.RLIMIT_CORE: 0, resource.RLIMIT_AS: memory, resource.RLIMIT_CPU: seconds}
    for kind, cap in caps.items():
        with contextlib.suppress(ValueError, OSError):  # The host's own cap is lower.
            resource.setrlimit(kind, (cap, cap))


def text_of(cell: object) -> str:
    if isinstance(cell, str):
        return cell.replace("\r\n", "\n")
    if isinstance(cell, bool):
        return "TRUE" if cell else "FALSE"
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0")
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


def rows_of(sheet: CalamineSheet) -> Iterator[tuple[int, list[str]]]:
    """Numbered rows. A cell that is merged downwards gives its value to each of its rows."""
    if not (sheet.start and sheet.height):
        return
    merged = defaultdict(list)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        if bottom > top:
            merged[top].append((left - sheet.start[1], bottom))
    running: dict[int, tuple[str, int]] = {}
    for index, row in enumerate(sheet.iter_rows()):
        cells = [text_of(cell) for cell in row]
        if running:
            running = {at: held for at, held in running.items() if held[1] >= index}
            for at, (text, _) in running.items():
                cells[at] = cells[at] or text
        for at, bottom in merged.get(index, ()):
            if 0 <= at < len(cells):
                running[at] = cells[at], bottom
        if any(cells):
            yield index + 1, cells
    if merged:
        say("merged")


def unpack(wanted: str | int | None, most_rows: int, most_columns: int, most_bytes: int) -> None:
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets = [s for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
    names = [s.name for s in sheets]
    say("sheets", names)
    if wanted is None:
        choices = [s.name for s in sheets if s.visible == SheetVisibleEnum.Visible] or names
    else:
        choices = [name for i, name in enumerate(names) if wanted in (i, name)]

    def load(name: str) -> CalamineSheet:
        say("sheet", name)
        return book.get_sheet_by_name(name)

    if not choices:
        say("no such sheet")
        return
    sheet = max(map(load, choices), key=table_size)
    say("sheet", sheet.name)
    say("width", sheet.width)
    if sheet.width > most_columns:
        return
    rows, count, size = rows_of(sheet), 0, 0
    while batch := list(islice(rows, max(1, _BATCH_CELLS // max(1, sheet.width)))):
        count += len(batch)
        size += say("rows", batch)
        if count > most_rows or size > most_bytes:
            say("too many rows" if count > most_rows else "too large")
            return
    say("done")


if __name__ == "__main__":
    request = json.loads(sys.argv[1])
    confine(request["memory"], request["seconds"])
    try:
        unpack(request["sheet"], request["rows"], request["columns"], request["bytes"])
    except PasswordError:
        say("password")
    except MemoryError:
        say("too large")
    except BaseException as error:  # A panic in Rust is not an Exception.
        say("too large" if re.search("(?i)limit|exceed", str(error)) else "damaged")
