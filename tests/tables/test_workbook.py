import datetime
import shutil

import openpyxl
import pytest
import xlwt
from pandas.testing import assert_frame_equal

from nbviz.model import DataError
from nbviz.tables import Limits, read_table
from nbviz.tables.formats import process
from nbviz.tables.reader import Job
from tests.sweeps import some
from tests.tables import samples
from tests.tables.samples import CLEAN, HEADER, ROWS, codes, saved, values, xlsx, zipped

KINDS = ["xlsx", "xls", "ods"]
FORMATS = pytest.mark.parametrize("kind", KINDS)


def read_book(kind, sheets, **options):
    return read_table(getattr(samples, kind)(sheets), **options)


@FORMATS
def test_a_clean_sheet(kind):
    table = read_book(kind, {"Fruit": [HEADER, *ROWS]})
    assert_frame_equal(table.frame, CLEAN)
    assert (table.reading.format, table.reading.sheet, table.notes) == (kind, "Fruit", ())


@pytest.mark.parametrize("kind", some(KINDS, 1))
def test_a_dressed_sheet(kind):
    rows = [[], ["Harvest"], [], HEADER, [None, "cm", "g"], *ROWS, [], ["Total", 41, 6535]]
    sheets = {"Fruit": [[None, *row] for row in rows]}
    table = read_book(kind, sheets)
    assert_frame_equal(table.frame, CLEAN)
    assert codes(table.notes) == ["skipped-rows", "units-row", "totals-row"]
    assert table.reading.skip == 3
    assert_frame_equal(read_book(kind, sheets, skip=3).frame, CLEAN)


@pytest.mark.parametrize("kind", some(KINDS))
def test_the_choice_of_sheet(kind):
    sheets = {
        "About": [["A note"]] * 40,
        "Empty": [],
        "All": [HEADER, *ROWS],
        "Few": [HEADER, ROWS[0]],
    }
    table = read_book(kind, sheets)
    assert_frame_equal(table.frame, CLEAN)
    assert (table.reading.sheets, codes(table.notes)) == (tuple(sheets), ["sheet"])
    assert len(read_book(kind, sheets, sheet="Few").frame) == 1
    assert read_book(kind, sheets, sheet=3).reading.sheet == "Few"
    with pytest.raises(DataError, match="no sheet “Other”"):
        read_book(kind, sheets, sheet="Other")
    with pytest.raises(DataError, match="no rows"):
        read_book(kind, sheets, sheet="Empty")


@FORMATS
def test_stored_numbers_are_never_in_doubt(kind):
    rows = [["stored", "typed", "ripe"], [1.234, "1,5", True], [2.125, "1.234,5", False]]
    table = read_book(kind, {"S": rows})
    assert table.frame.to_numpy().tolist() == [[1.234, 1.5, "TRUE"], [2.125, 1234.5, "FALSE"]]
    assert codes(table.notes) == ["decimal-comma"]


def test_dates_and_errors():
    rows = [
        ["day", "x"],
        [datetime.date(2024, 1, 31), 1.5],
        [datetime.datetime(2024, 2, 1, 9), "#N/A"],
    ]
    frame = read_table(xlsx({"S": rows})).frame
    assert frame["day"].tolist() == ["2024-01-31", "2024-02-01 09:00:00"]
    assert values(frame["x"]) == [1.5, None]


def test_a_label_merged_down_its_rows():
    book = openpyxl.Workbook()
    for row in [[], ["kind", "x"], ["a", 1], [None, 2], ["b", 3], [None, 4], [None, 5]]:
        book.active.append([None, *row])
    book.active.merge_cells("B3:B4")
    book.active.merge_cells("B5:B6")
    table = read_table(saved(book))
    assert values(table.frame["kind"]) == ["a", "a", "b", "b", None]
    assert codes(table.notes) == ["merged-cells"]


def test_a_label_merged_down_the_rows_of_an_ods():
    cell, covered = samples.ods_cell, "<table:covered-table-cell/>"
    merged = cell("a").replace(" office:", ' table:number-rows-spanned="2" office:')
    rows = [cell("kind") + cell("x"), merged + cell(1), covered + cell(2), cell(None) + cell(3)]
    table = read_book("ods", {"S": "".join(samples.ods_row(cell(None) + row) for row in rows)})
    assert (values(table.frame["kind"]), codes(table.notes)) == (["a", "a", None], ["merged-cells"])


FORMATTED = [(0.07, "0%"), (0.01234, "0.0%"), (1, "0.00%;[Red]-0.00%"), (86, '0"%"')]


def formatted(kind):
    """Percentages and padded codes, from B3 of the second sheet."""
    cells = {(2, 1): ("share", "General"), (2, 2): ("code", "General")}
    cells |= {(3 + i, 1): cell for i, cell in enumerate(FORMATTED)}
    cells |= {(3 + i, 2): (code, "000") for i, code in enumerate([7, 70, 700, 7000])}
    if kind == "xls":
        book = xlwt.Workbook()
        _, sheet = book.add_sheet("First"), book.add_sheet("Second")
        for place, (value, code) in cells.items():
            sheet.write(*place, value, xlwt.easyxf(num_format_str=code))
    else:
        sheet = (book := openpyxl.Workbook()).create_sheet("Second")
        for (row, column), (value, code) in cells.items():
            sheet.cell(row + 1, column + 1, value).number_format = code
    return saved(book)


@FORMATS
def test_a_number_is_on_the_scale_that_the_workbook_shows(kind):
    """The ods is the xlsx as LibreOffice 7.4 saves it."""
    data = (samples.FILES / "formatted.ods").read_bytes() if kind == "ods" else formatted(kind)
    table = Job(Limits(), (), as_typed=True).read(data)
    assert (table.frame["share"].tolist(), table.units) == ([7, 1.234, 100, 86], {"share": "%"})
    assert table.typed["code"].tolist() == ["007", "070", "700", "7000"]


def test_a_share_that_lacks_its_column_s_percent_format():
    sheet = (book := openpyxl.Workbook()).active
    for row in [["share", "size"], [0.6, 0.5], [0.86, 3.2], [1, 0.25], [0.07, 4.5]]:
        sheet.append(row)
    sheet["A3"].number_format = sheet["B1"].number_format = "0%"
    found = read_table(saved(book)).frame.to_dict("list")
    assert found == {"share": [60, 86, 100, 7], "size": [0.5, 3.2, 0.25, 4.5]}


@pytest.mark.parametrize(
    ("right", "wrong", "logged"),
    [
        ('load_merged_cells=kind != "ods"', "load_merged_cells=True", "MergedCellsNotSupported"),
        ("zip(sheet.iter_rows(),", "zip(sheet.rows(),", "AttributeError"),
        ("    PasswordError,", "    PassphraseError,", "ImportError"),
    ],
)
def test_a_fault_of_ours_is_not_blamed_on_the_file(
    right, wrong, logged, tmp_path, monkeypatch, caplog
):
    reader = shutil.copytree(process._FOLDER, tmp_path / "tables") / "workbook_process.py"
    reader.write_text(reader.read_text("utf-8").replace(right, wrong), "utf-8")
    monkeypatch.setattr(process, "_FOLDER", reader.parent)
    with pytest.raises(DataError, match="nbviz failed while opening this file"):
        read_book("ods", {"S": [HEADER, *ROWS]})
    assert logged in caplog.text


def test_a_header_of_two_rows_with_merged_cells():
    book = openpyxl.Workbook()
    for row in [["fruit", "Size", None, "farm"], [None, "width", "mass"], *ROWS]:
        book.active.append(row)
    for cells in ("A1:A2", "B1:C1", "D1:D2"):
        book.active.merge_cells(cells)
    assert_frame_equal(read_table(saved(book)).frame, CLEAN)


def test_a_hidden_sheet_is_not_the_guess():
    book = openpyxl.Workbook()
    hidden = book.create_sheet("Lists")
    hidden.sheet_state = "hidden"
    for row in [HEADER, *ROWS]:
        book.active.append(row)
        hidden.append(row * 2)
    assert_frame_equal(read_table(saved(book)).frame, CLEAN)


def test_the_empty_million_rows_that_libreoffice_saves():
    rows = "".join(
        samples.ods_row("".join(map(samples.ods_cell, row)) + samples.ods_cell(None, 16380))
        for row in [HEADER, *ROWS]
    )
    rows += samples.ods_row(samples.ods_cell(None, 16384), 1_048_569)
    assert_frame_equal(read_book("ods", {"S": rows}).frame, CLEAN)


@FORMATS
def test_half_a_workbook(kind):
    data = getattr(samples, kind)({"S": [HEADER, *ROWS]})
    with pytest.raises(DataError, match="damaged"):
        read_table(data[: len(data) // 4])


def test_an_archive_that_is_neither_a_workbook_nor_one_table():
    with pytest.raises(DataError, match=r"“fruit.csv” and “nuts.csv”.*Unpack it"):
        read_table(zipped({"fruit.csv": "a,b\n1,2\n", "nuts.csv": "a,b\n1,2\n"}))
