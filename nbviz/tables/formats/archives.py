"""Compressed files and archives. The limit on size applies to what comes out of them."""

import bz2
import gzip
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable
from functools import partial
from typing import Any

from nbviz.model import DataError, Note
from nbviz.tables.limits import Limits
from nbviz.tables.wording import quoted, quoted_list

ZIP = b"PK\x03\x04"
_OPENERS: dict[bytes, Callable[[io.BytesIO], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d1AY": bz2.open,
    rb"\xfd7zXZ": lzma.open,
}
_WORKBOOK_PARTS = {"xl/workbook.xml": "xlsx", "xl/workbook.bin": "xlsb", "content.xml": "ods"}
_HIDDEN = re.compile(r"(?i)(^|/)(__MACOSX/|\.[^./]|(thumbs\.db|desktop\.ini)$)|/$")
_DOCUMENTS = re.compile(r"(?i)(^|/)(read_?me|licen[cs]e)[^/]*$|\.(names|md|pdf|docx?|png|jpe?g)$")
_UNPACK_ERRORS = (
    *(OSError, EOFError, ValueError, MemoryError, NotImplementedError),
    *(zlib.error, lzma.LZMAError, zipfile.BadZipFile),
)


def unpacked(data: bytes, limits: Limits, notes: list[Note]) -> bytes:
    """The file inside. R's files are compressed themselves, so a zip of one has two layers."""
    if data.startswith(ZIP) and not workbook_format(entries(data)):
        data = _only_table(data, limits, notes)
    for signature, opener in _OPENERS.items():
        if re.match(signature, data):
            return _read(partial(opener, io.BytesIO(data)), limits)
    return data


def entries(data: bytes) -> list[zipfile.ZipInfo]:
    # The zipfile module builds an object for every entry, before anything can be checked.
    if data.count(b"PK\x01\x02") > 20_000:
        raise DataError("The file is an archive of thousands of parts. Save the table as CSV.")
    try:
        return zipfile.ZipFile(io.BytesIO(data)).infolist()
    except _UNPACK_ERRORS:
        raise DataError(
            "The workbook or zip archive is damaged or incomplete. Save or download it again."
        ) from None


def workbook_format(parts: list[zipfile.ZipInfo]) -> str | None:
    names = {part.filename.lower() for part in parts}
    return next((kind for name, kind in _WORKBOOK_PARTS.items() if name in names), None)


def _only_table(data: bytes, limits: Limits, notes: list[Note]) -> bytes:
    files = [entry for entry in entries(data) if not _HIDDEN.search(entry.filename)]
    tables = [entry for entry in files if not _DOCUMENTS.search(entry.filename)] or files
    if len(tables) != 1:
        held = quoted_list(entry.filename for entry in tables) if tables else "no file"
        raise DataError(
            f"The file is a zip archive that holds {held}, where one table is needed. "
            "Unpack it and choose the table inside, or export the table as CSV."
        )
    (table,) = tables
    # The zipfile module puts no bound on what one piece of bzip2 or LZMA unpacks to.
    if table.flag_bits & 1 or table.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise DataError(
            "The zip archive has a password, or an unusual kind of compression. "
            "Unpack it and choose the table inside."
        )
    if others := [entry.filename for entry in files if entry is not table]:
        message = f"Read {quoted(table.filename)} in the archive, and not {quoted_list(others)}."
        notes.append(Note("archive", message))
    return _read(lambda: zipfile.ZipFile(io.BytesIO(data)).open(table), limits)


def _read(opened: Callable[[], Any], limits: Limits) -> bytes:
    try:
        with opened() as file:
            content: bytes = file.read(limits.size + 1)
    except _UNPACK_ERRORS:
        raise DataError("The compressed file is damaged or incomplete. Get a new copy.") from None
    if len(content) > limits.size:
        raise DataError(
            f"The file unpacks to more than the limit of {limits.megabytes:,} MB. "
            "Save a sample of its rows, or fewer columns."
        )
    return content
