"""What Calamine leaves out of a sheet: its cells' number formats, and the merged cells of an ods.

A cell that shows 86% holds 0.86, and one that shows 007 holds 7. Only its number format says so.
Like `workbook_process.py`, this runs under `confined.py`.
"""

import io
import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree import ElementTree
from zipfile import ZipFile

import xlrd

PERCENT = "%"

# The two formats that xlsx gives by number alone, and that show a percentage.
_BUILT_IN = {"9": "0%", "10": "0.00%"}
# Quoted text, an escaped or padding character, and a colour or a condition.
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]')
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


class RowStyle(NamedTuple):
    """By column, counted from the sheet's first."""

    formats: dict[int, str]
    """`PERCENT`, or a zero for each figure that a whole number is padded to."""
    merged_rows: dict[int, int]
    """How many rows a merged cell spans."""


def row_styles(data: bytes, kind: str, sheet: str) -> Iterator[RowStyle]:
    """One for each row from the sheet's first, without end."""
    if reader := {"xlsx": _xlsx, "xls": _xls, "ods": _ods}.get(kind):
        yield from reader(data, sheet)
    yield from itertools.repeat(RowStyle({}, {}))


def _format(code: str) -> str:
    """Nothing for a format that shows much the same number as the cell holds."""
    code = _LITERAL.sub("", code[:255]).split(";")[0]
    return PERCENT if "%" in code else code if re.fullmatch("0{2,20}", code) else ""


def _xls(data: bytes, name: str) -> Iterator[RowStyle]:
    book = xlrd.open_workbook(
        file_contents=data,
        logfile=io.StringIO(),
        formatting_info=True,
        on_demand=True,
        ragged_rows=True,
        ignore_workbook_corruption=True,
    )
    formats = [_format(book.format_map[xf.format_key].format_str or "") for xf in book.xf_list]
    if any(formats):
        for row in book.sheet_by_name(name).get_rows():
            yield RowStyle({at: formats[cell.xf_index] for at, cell in enumerate(row)}, {})


def _xlsx(data: bytes, name: str) -> Iterator[RowStyle]:
    """Not by openpyxl, which loads every text first and refuses some styles that Excel saves."""
    archive = ZipFile(io.BytesIO(data))
    paths = {path.lower(): path for path in archive.namelist()}

    def find(part: str, pattern: str) -> list[dict[str, str]]:
        found = ElementTree.parse(archive.open(paths[part])).iterfind(pattern)
        return [{_local(key): value for key, value in element.items()} for element in found]

    if "xl/styles.xml" not in paths:
        return
    custom = find("xl/styles.xml", "{*}numFmts/*")
    codes = _BUILT_IN | {each.get("numFmtId"): each.get("formatCode", "") for each in custom}
    styles = enumerate(find("xl/styles.xml", "{*}cellXfs/*"))
    formats = {str(i): _format(codes.get(style.get("numFmtId"), "")) for i, style in styles}
    if not any(formats.values()):
        return
    link = {each["name"]: each["id"] for each in find("xl/workbook.xml", "{*}sheets/*")}[name]
    target = {each["Id"]: each["Target"] for each in find("xl/_rels/workbook.xml.rels", "*")}[link]
    path = "xl/" + target.lower().removeprefix("/").removeprefix("xl/")
    rows = 0
    for _, row in ElementTree.iterparse(archive.open(paths[path])):
        if not row.tag.endswith("}row"):
            continue
        # A row or a cell that gives no place of its own follows the one before it.
        empty = int(row.get("r", rows + 1)) - rows - 1
        yield from itertools.repeat(RowStyle({}, {}), empty)
        style, column = RowStyle({}, {}), -1
        for cell in row:
            column = _column(place) if (place := cell.get("r")) else column + 1
            style.formats[column] = formats.get(cell.get("s", "0"), "")
        yield style
        rows += empty + 1
        row.clear()


def _column(place: str) -> int:
    """A1 is in column 0, and AA1 in column 26."""
    number = 0
    for letter in place.rstrip("0123456789").upper():
        number = 26 * number + ord(letter) - ord("A") + 1
    return number - 1


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _ods(data: bytes, name: str) -> Iterator[RowStyle]:
    """An ods cell gives its type, and its text as it is shown."""
    archive, sheet = ZipFile(io.BytesIO(data)), None
    for event, element in ElementTree.iterparse(archive.open("content.xml"), ("start", "end")):
        if event == "start" and element.tag == _TABLE + "table":
            sheet = element.get(_TABLE + "name")
        elif event == "end" and element.tag == _TABLE + "table-row":
            if sheet == name:
                times = int(element.get(_TABLE + "number-rows-repeated", 1))
                yield from itertools.repeat(_ods_row(element), times)
            element.clear()


def _ods_row(row: ElementTree.Element) -> RowStyle:
    style, end = RowStyle({}, {}), 0
    for cell in row:
        start, end = end, end + int(cell.get(_TABLE + "number-columns-repeated", 1))
        kind, shown = cell.get(_OFFICE + "value-type"), cell.findtext("{*}p", "")
        if kind == "percentage":
            style.formats.update(dict.fromkeys(range(start, end), PERCENT))
        elif kind == "float" and shown.startswith("0") and shown.isdecimal():
            style.formats.update(dict.fromkeys(range(start, end), _format("0" * len(shown))))
        if rows := cell.get(_TABLE + "number-rows-spanned"):
            style.merged_rows[start] = int(rows)
    return style
