import io

import pytest
from pandas.testing import assert_frame_equal

from nbviz.app.upload.guesses import ENCODINGS
from nbviz.model import DataError
from nbviz.tables import Reading, read_table
from tests.tables.samples import CLEAN, HEADER, ROWS, codes, delimited, read

TEXT = delimited()


def test_a_clean_file_needs_no_notes():
    table = read(TEXT)
    assert_frame_equal(table.frame, CLEAN)
    assert table.notes == ()
    assert table.reading == Reading("text", encoding="utf-8", delimiter=",")


@pytest.mark.parametrize("name", ["fruit.csv", "fruit.xlsx", "fruit.DATA", "fruit"])
def test_the_content_decides_the_format(tmp_path, name):
    path = tmp_path / name
    path.write_text(TEXT, encoding="utf-8")
    with path.open("rb") as binary, path.open(encoding="utf-8") as text:
        for source in (path, str(path), binary, text):
            assert_frame_equal(read_table(source).frame, CLEAN)


def test_pasted_cells_can_be_read_twice():
    pasted = io.StringIO(delimited(delimiter="\t", end="\r\n").rstrip())
    for _ in range(2):
        assert_frame_equal(read_table(pasted).frame, CLEAN)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_encodings(encoding):
    table = read_table(TEXT.encode(encoding))
    assert_frame_equal(table.frame, CLEAN)
    assert codes(table.notes) == (["encoding"] if encoding == "cp1252" else [])


def test_an_encoding_can_be_given():
    data = "город,x\nМосква,1\nТула,2\n".encode("cp1251")
    assert read_table(data, encoding="cp1251").frame["город"].tolist() == ["Москва", "Тула"]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_without_its_mark_is_chosen_in_the_menu(encoding):
    assert_frame_equal(read_table(TEXT.encode(encoding)).frame, CLEAN)  # Latin letters need none.
    data = "город,x\nМосква,1\nТула,2\n".encode(encoding)
    with pytest.raises(DataError, match="Choose the encoding"):
        read_table(data)
    assert encoding in ENCODINGS
    assert read_table(data, encoding=encoding).frame["город"].tolist() == ["Москва", "Тула"]


def test_one_windows_letter_far_down_a_file_is_found():
    data = b"farm,x\n" + b"Hill,1\n" * 100_000 + "Zoë,2\n".encode("cp1252")
    assert read_table(data).frame["farm"].iloc[-1] == "Zoë"


@pytest.mark.parametrize("end", ["\r\n", "\r", "\r\r\n", "\n\n"])
def test_line_ends(end):
    assert_frame_equal(read(delimited(end=end)).frame, CLEAN)


def test_padding_and_the_dos_end_of_file_are_not_data():
    assert_frame_equal(read(TEXT.replace("pear", "pear\0\0") + "\x1a").frame, CLEAN)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no rows"),
        (b" \n,,\n", "no rows"),
        (b"fruit,width\n", "no rows"),
        (b"%PDF-1.7\n", "a PDF"),
        (b"\x1f\x8b\x08\x00", "compressed"),
        (b'[{"a": 1}, {"a": 2}]', "JSON"),
        (b"<html><table><tr><td>1", "web page"),
        (bytes(range(256)), "neither text nor a workbook"),
        ("цвет,x\nжук,1\n".encode("utf-16")[:-1], "encoding was not recognised"),
    ],
)
def test_what_is_not_a_table_is_named(data, cause):
    with pytest.raises(DataError, match=cause):
        read_table(data)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"encoding": "klingon"}, "no encoding called"),
        ({"encoding": "zip"}, "no encoding called"),
        ({"encoding": "ascii"}, "not valid “ascii”"),
        ({"decimal": ";"}, "decimal mark"),
        ({"delimiter": "::"}, "one character"),
        ({"skip": -1}, "Cannot skip"),
        ({"skip": 99}, "no rows"),
    ],
)
def test_bad_options_are_named(options, cause):
    with pytest.raises(DataError, match=cause):
        read(TEXT, **options)


def test_an_absent_file_is_a_data_error(tmp_path):
    with pytest.raises(DataError, match="cannot be read"):
        read_table(tmp_path / "absent.csv")


def test_giving_back_the_guesses_changes_nothing():
    text = "Harvest\n\n" + delimited(delimiter=";").replace(".", ",")
    guessed = read(text)
    options = ("encoding", "delimiter", "decimal", "header", "skip")
    given = read(text, **{option: getattr(guessed.reading, option) for option in options})
    assert_frame_equal(given.frame, CLEAN)
    assert given.reading == guessed.reading


def test_a_long_file_reports_progress_and_keeps_its_order():
    shares = []
    text = delimited([HEADER, *ROWS * 10_000])
    frame = read(text, progress=lambda share, step: shares.append(share)).frame
    assert frame["mass"].tolist() == CLEAN["mass"].tolist() * 10_000
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)
    assert len(set(shares)) > 8
