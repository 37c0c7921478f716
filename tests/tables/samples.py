"""One small table, and ways to save it."""

import io
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

import openpyxl
import pandas as pd
import xlwt

from nbviz.tables import read_table

FILES = Path(__file__).with_name("files")
HEADER = ["fruit", "width", "mass", "farm"]
ROWS = [
    ["apple", 7.5, 1150, "Zoë's"],
    ["pear", 6.25, 980, "Hill Top"],
    ["apple", 8.0, 1210, "Hill Top"],
    ["pear", 5.5, 870, "Zoë's"],
    ["apple", 7.75, 1305, "Zoë's"],
    ["pear", 6.0, 1020, "Hill Top"],
]
CLEAN = pd.DataFrame(ROWS, columns=HEADER)


def delimited(rows=(HEADER, *ROWS), delimiter=",", end="\n"):
    return "".join(delimiter.join(map(str, row)) + end for row in rows)


def read(text, **options):
    return read_table(text.encode(), **options)


def codes(notes):
    return [note.code for note in notes]


def message(notes, code):
    (found,) = [note.message for note in notes if note.code == code]
    return found


def values(column):
    """A column as a list, with None for missing."""
    return [None if pd.isna(value) else value for value in column]


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def xlsx(sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return saved(book)


def xls(sheets):
    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for i, row in enumerate(rows):
            for j, cell in enumerate(row):
                sheet.write(i, j, cell)
    return saved(book)


def ods_cell(cell, repeat=1):
    start = f'<table:table-cell table:number-columns-repeated="{repeat}"'
    if cell is None:
        return start + "/>"
    if isinstance(cell, bool):
        return f'{start} office:value-type="boolean" office:boolean-value="{str(cell).lower()}"/>'
    if isinstance(cell, str):
        text = f"<text:p>{escape(cell)}</text:p>"
        return f'{start} office:value-type="string">{text}</table:table-cell>'
    return f'{start} office:value-type="float" office:value="{cell}"/>'


def ods_row(cells, repeat=1):
    return f'<table:table-row table:number-rows-repeated="{repeat}">{cells}</table:table-row>'


def ods(sheets):
    """Each sheet is its rows, or their XML."""
    tables = ""
    for name, rows in sheets.items():
        if not isinstance(rows, str):
            rows = "".join(ods_row("".join(map(ods_cell, row or [None]))) for row in rows)
        tables += f'<table:table table:name="{name}">{rows}</table:table>'
    spaces = " ".join(
        f'xmlns:{space}="urn:oasis:names:tc:opendocument:xmlns:{space}:1.0"'
        for space in ("office", "table", "text")
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f"{tables}</office:spreadsheet></office:body></office:document-content>",
        }
    )


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
