"""xlsx, xls and ods to rows of cells, unpacked in a process with a cap on memory and time."""

import io
import json
import subprocess
import sys
import threading
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nbviz.model import DataError, Note
from nbviz.tables.cells import Row
from nbviz.tables.limits import MEGABYTE, Limits
from nbviz.tables.wording import quoted, quoted_list

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_PARTS = {"xl/workbook.xml": "xlsx", "xl/workbook.bin": "xlsb", "content.xml": "ods"}
# A sheet's XML is up to about ten times the size of the same table as CSV.
_UNPACKED = 10
_SECONDS = 60
_ROWS_AROUND_TABLE = 1000
_PROGRAM = Path(__file__).with_name("workbook_process.py")
# However many visitors upload at once, memory holds only two unpacked workbooks.
_TURNS = threading.Semaphore(2)

_DAMAGED = "The workbook is damaged or incomplete. Open it in a spreadsheet and save it again."


@dataclass(frozen=True)
class Sheet:
    format: str
    name: str
    names: tuple[str, ...]
    rows: Iterator[Row]


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLE))


def read_sheet(
    data: bytes,
    wanted: str | int | None,
    limits: Limits,
    notes: list[Note],
    advance: Callable[[float], None],
) -> Sheet:
    kind = _zipped_format(data, limits) if data.startswith(_ZIP) else "xls"
    output = _unpack(data, wanted, limits)
    said: dict[str, Any] = dict(
        json.loads(line)
        for line in io.BytesIO(output)
        if line.endswith(b"\n") and not line.startswith(b'["rows"')
    )
    if kind == "ods" and "damaged" in said:  # Calamine reports both causes in the same words.
        raise DataError(
            f"The workbook is damaged, or unpacks far beyond the limit of {limits.megabytes:,} MB. "
            "Copy just the table to a new workbook, or save it as CSV."
        )
    if "done" not in said:
        _refuse(said, wanted, limits)
    name, names = said["sheet"], tuple(said["sheets"])
    if wanted is None and len(names) > 1:
        others = quoted_list(other for other in names if other != name)
        message = f"Read the sheet {quoted(name)}, which has the largest table. The rest: {others}."
        notes.append(Note("sheet", message))
    if "merged" in said:
        notes.append(Note("merged-cells", "A merged cell gave its value to each row it spans."))
    return Sheet(kind, name, names, _rows(output, advance))


def _zipped_format(data: bytes, limits: Limits) -> str:
    # The zipfile module builds an object for every entry, before anything can be checked.
    if data.count(b"PK\x01\x02") > 20_000:
        raise DataError("The file is an archive of thousands of parts. Save the table as CSV.")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            sizes = {entry.filename.lower(): entry.file_size for entry in archive.infolist()}
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise DataError(_DAMAGED) from None
    kind = next((kind for part, kind in _PARTS.items() if part in sizes), None)
    if kind is None:
        raise DataError(
            "The file is a zip archive, but not an xlsx or ods workbook. "
            "Unpack it and choose the table inside, or export the table as CSV."
        )
    if (size := sum(sizes.values())) > _UNPACKED * limits.size:
        raise DataError(
            f"The workbook unpacks to {size // MEGABYTE:,} MB, far beyond the limit of "
            f"{limits.megabytes:,} MB. Save a sample of its rows as CSV."
        )
    return kind


def _unpack(data: bytes, wanted: str | int | None, limits: Limits) -> bytes:
    request = {
        "sheet": wanted[:200] if isinstance(wanted, str) else wanted,
        "rows": limits.rows + _ROWS_AROUND_TABLE,
        "columns": limits.columns,
        "bytes": 2 * limits.size,
        "memory": 200 * MEGABYTE + 8 * limits.size,
        "seconds": _SECONDS,
    }
    command = [sys.executable, "-P", str(_PROGRAM), json.dumps(request)]
    try:
        with _TURNS:
            run = subprocess.run(command, input=data, capture_output=True, timeout=2 * _SECONDS)
    except subprocess.TimeoutExpired:
        raise DataError("The workbook takes too long to open. Save the table as CSV.") from None
    except OSError:
        raise DataError("This server cannot open workbooks now. Save the table as CSV.") from None
    if b"ModuleNotFoundError" in run.stderr:
        raise DataError("Workbooks need python-calamine. Install it, or save the table as CSV.")
    return run.stdout


def _refuse(said: dict[str, Any], wanted: str | int | None, limits: Limits) -> None:
    if "password" in said:
        raise DataError("The workbook has a password. Save a copy without one.")
    if "damaged" in said or said.get("sheets") == []:
        raise DataError(_DAMAGED)
    if "no such sheet" in said:
        sheets = quoted_list(said["sheets"])
        raise DataError(f"The workbook has no sheet {quoted(wanted)}. Choose from {sheets}.")
    if "too many rows" in said:
        limits.check_shape(limits.rows + 1, 1)
    subject = f"The sheet {quoted(said['sheet'])}" if "sheet" in said else "The workbook"
    if said.get("width", 0) > limits.columns:
        excess = f"spans {said['width']:,} columns, and the limit is {limits.columns:,}"
    else:
        excess = f"unpacks far beyond the limit of {limits.megabytes:,} MB"
    raise DataError(
        f"{subject} {excess}. A stray cell far from the table can do this: "
        "copy just the table to a new workbook, or save it as CSV."
    )


def _rows(output: bytes, advance: Callable[[float], None]) -> Iterator[Row]:
    stream = io.BytesIO(output)
    for line in stream:
        if line.startswith(b'["rows"'):
            yield from json.loads(line)[1]
            advance(stream.tell() / len(output))
