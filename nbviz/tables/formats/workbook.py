"""xlsx, xls and ods to rows of cells, unpacked in a process with a cap on memory and time."""

from typing import Any, NoReturn

from nbviz.model import DataError, Note
from nbviz.tables.formats import process
from nbviz.tables.formats.archives import ZIP, entries, workbook_format
from nbviz.tables.limits import MEGABYTE, Limits
from nbviz.tables.wording import quoted

_OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
# A sheet's XML is up to about ten times the size of the same table as CSV.
_XML_SIZE_RATIO = 10


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP, _OLE))


def read_sheet(
    data: bytes, wanted: str | int | None, limits: Limits, notes: list[Note]
) -> tuple[str, process.Reply]:
    """The workbook's format, and the sheet."""
    kind, size = _zipped(data, limits) if data.startswith(ZIP) else ("xls", len(data))
    reply = process.run(kind, data, size, wanted, limits)
    if "done" not in reply.messages:
        _refuse(reply.messages, kind, limits)
    if "merged" in reply.messages:
        notes.append(Note("merged-cells", "A merged cell gave its value to each row it spans."))
    return kind, reply


def _zipped(data: bytes, limits: Limits) -> tuple[str, int]:
    """The format, and the size once unpacked."""
    parts = entries(data)
    if (kind := workbook_format(parts)) is None:
        raise DataError("The file is an archive inside another. Unpack both, and choose the table.")
    if (size := sum(part.file_size for part in parts)) > _XML_SIZE_RATIO * limits.size:
        raise DataError(
            f"The workbook unpacks to {size // MEGABYTE:,} MB, far beyond the limit of "
            f"{limits.megabytes:,} MB. Save a sample of its rows as CSV."
        )
    return kind, size


def _refuse(messages: dict[str, Any], kind: str, limits: Limits) -> NoReturn:
    if "password" in messages:
        raise DataError("The workbook has a password. Save a copy without one.")
    excess = f"unpacks far beyond the limit of {limits.megabytes:,} MB"
    if "damaged" in messages or messages.get("sheets") == []:
        # For ods, Calamine reports both causes in the same words.
        cause = f", or {excess}" if kind == "ods" else " or incomplete"
        raise DataError(
            f"The workbook is damaged{cause}. Copy the table to a new workbook, or save it as CSV."
        )
    subject = f"The sheet {quoted(messages['sheet'])}" if "sheet" in messages else "The workbook"
    if messages.get("width", 0) > limits.columns:
        excess = f"spans {messages['width']:,} columns, and the limit is {limits.columns:,}"
    raise DataError(
        f"{subject} {excess}. A stray cell far from the table can do this: "
        "copy just the table to a new workbook, or save it as CSV."
    )
