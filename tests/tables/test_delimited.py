import csv
import io
import random

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from nbviz.model import DataError
from nbviz.tables import read_table
from tests.sweeps import some
from tests.tables.samples import CLEAN, HEADER, ROWS, codes, delimited, message, read, values, xlsx

MESSAGES = [["ham", "see you at six"], ["spam", "win a prize now"]] * 3


@pytest.mark.parametrize("delimiter", [",", ";", "\t", "|", ", ", " ; ", " | "])
def test_delimiters(delimiter):
    table = read(delimited(delimiter=delimiter))
    assert_frame_equal(table.frame, CLEAN)
    assert table.reading.delimiter == delimiter.strip(" ")


@pytest.mark.parametrize("gap", [" ", "    "])
@pytest.mark.parametrize("decimal", [".", ","])
def test_spaces(gap, decimal):
    text = delimited(delimiter=gap).replace("Hill Top", '"Hill Top"').replace(".", decimal)
    assert_frame_equal(read(text).frame, CLEAN)


def test_columns_lined_up_with_spaces_and_a_tab():
    text = '18.0   8   307.0\t"ford torino"\n 9.5   4    97.0\t"fiat 128"\n15.0   6   250.0\t"vw"\n'
    assert read(text).frame.iloc[1].tolist() == [9.5, 4, 97, "fiat 128"]


def test_tabs_that_are_sometimes_doubled():
    text = "15.2\t14.8\t1\n14.8\t\t14.5\t1\n14.2\t14.1\t2\n"
    assert read(text).frame["Column 2"].tolist() == [14.8, 14.5, 14.1]


def test_names_with_spaces_above_cells_parted_by_spaces():
    with pytest.raises(DataError, match="header has 4 words"):
        read("sepal length width kind\n" + "5.1 3.5 a\n4.9 3.0 b\n" * 4)


@pytest.mark.parametrize("delimiter", " ,")
def test_the_header_that_numpy_writes(delimiter):
    text = "# " + delimited([["x", "y"], [1.5, 0], [2.5, 1]], delimiter)
    assert read(text).frame.to_dict("list") == {"x": [1.5, 2.5], "y": [0, 1]}


def test_rows_that_sit_whole_in_one_cell():
    lines = delimited().splitlines()
    for data in ("\n".join(f'"{line}"' for line in lines).encode(), xlsx({"S": zip(lines)})):
        table = read_table(data)
        assert_frame_equal(table.frame, CLEAN)
        assert codes(table.notes) == ["unwrapped"]


def test_a_sep_line_declares_the_delimiter():
    table = read("sep=~\n" + delimited(delimiter="~"))
    assert_frame_equal(table.frame, CLEAN)
    assert table.notes == ()


def test_a_delimiter_can_be_given():
    assert_frame_equal(read(delimited(delimiter=":"), delimiter=":").frame, CLEAN)


def test_a_markdown_table_in_a_code_fence():
    lines = [f"| {' | '.join(map(str, row))} |" for row in [HEADER, [":---"] * 4, *ROWS]]
    assert_frame_equal(read("\n".join(["```md", *lines, "```"])).frame, CLEAN)


def test_semicolons_inside_the_cells_of_a_csv():
    table = read("kind,tags\na,x;y\nb,y;z\na,x;z\n")
    assert table.frame["tags"].tolist() == ["x;y", "y;z", "x;z"]


def test_decimal_commas_are_not_delimiters_even_without_a_header():
    assert read("1,5;2,5;a\n3,5;4,5;b\n5,5;6,5;a\n").frame["Column 2"].tolist() == [2.5, 4.5, 6.5]


@pytest.mark.parametrize(
    "lines",
    [
        ["See you, then", "win a prize now", "ok", "Yes, no, or maybe"],
        ["win a prize", "see you soon", "call me now"],
        ["Hello, you", "Yes, please", "No, not now"],
    ],
)
def test_a_single_column_of_sentences_is_not_cut(lines):
    assert read("\n".join(["text", *lines])).frame["text"].tolist() == lines


def test_a_single_column_with_decimal_commas():
    assert read("width\n7,5\n6,25\n8,5\n").frame["width"].tolist() == [7.5, 6.25, 8.5]


def test_line_breaks_and_doubled_quotes_inside_quotes():
    text = delimited([["label", "text"], *MESSAGES]) + 'ham,"Dear Jo,\r\n\r\nso ""yes"""\n'
    table = read(text)
    assert table.frame["text"].iloc[-1] == 'Dear Jo,\n\nso "yes"'
    assert (len(table.frame), table.notes) == (7, ())


@pytest.mark.parametrize(
    "texts",
    [
        ['"never closed at all', "a plain old line"],
        ['"opened on this line', "a plain old line", 'closed on this one"'],
        ['"Yes" she said to me', '"one" and then "two"'],
    ],
)
def test_stray_quotes_lose_no_row(texts):
    rows = [*MESSAGES, *(["ham", text] for text in texts), *MESSAGES]
    table = read(delimited(rows, "\t"))
    assert table.frame.to_numpy().tolist() == rows
    assert " 7 " in message(table.notes, "stray-quotes")


def test_lines_that_might_have_been_rows_are_noted():
    table = read(delimited([["label", "text"], *MESSAGES]) + 'ham,"Dear Jo\nyes, do"\n')
    assert table.frame["text"].iloc[-1] == "Dear Jo\nyes, do"
    assert "line 8" in message(table.notes, "joined-lines")


def test_a_stray_quote_in_a_middle_column():
    text = 'kind,part,n\na,nail,1\nb,"5 screw,2\na,bolt,3\nb,nut 2",4\na,nail,5\n'
    assert read(text).frame["n"].tolist() == [1, 2, 3, 4, 5]


@pytest.mark.parametrize("cell", ['"Smith, Jo "JJ" Ann"', r'"Smith, Jo \"JJ\" Ann"'])
def test_quotes_that_were_not_doubled(cell):
    frame = read(f"name,age\nAl,30\n{cell},41\nBo,52\n").frame
    assert frame.iloc[1].tolist() == ['Smith, Jo "JJ" Ann', 41]


def test_a_space_after_a_closing_quote():
    frame = read('name,age,town\n"Li, Al" ,30,\n"Wu, Bo" ,41,"Ely"\n').frame
    assert frame["name"].tolist() == ["Li, Al", "Wu, Bo"]
    assert values(frame["town"]) == [None, "Ely"]


def test_a_quoted_cell_longer_than_the_csv_module_allows():
    long = "word, " * 30_000 + "end"
    text = delimited([["label", "text"], *MESSAGES]) + f'ham,"{long}"\n'
    assert read(text).frame["text"].iloc[-1] == long


def test_a_row_with_too_many_cells_names_its_line():
    rows = [HEADER, *ROWS[:3], ["pear", 5.5, 870, "Top, Hill"], *ROWS[3:]]
    with pytest.raises(DataError, match="Line 5 has 5 cells where the table has 4"):
        read(delimited(rows))


def test_a_row_with_too_few_cells_is_noted():
    table = read(delimited([HEADER, *ROWS[:2], ["pear", 5.5], *ROWS[2:]]))
    assert values(table.frame.iloc[2]) == ["pear", 5.5, None, None]
    assert codes(table.notes) == ["short-rows"]
    assert "line 4" in table.notes[0].message


@pytest.mark.parametrize("delimiter", ",;\t|")
def test_whatever_the_csv_module_writes_comes_back(delimiter):
    rng = random.Random(delimiter)
    pieces = ["win", "cash", "now", ",", ";", "|", "\t", '"', "\n", " ", "é", "'"]
    for _ in some(range(25)):
        rows = [
            [rng.choice(["ham", "spam"]), f"a b {''.join(rng.choices(pieces, k=8))} c", n / 4]
            for n in range(rng.randint(3, 30))
        ]
        file = io.StringIO()
        csv.writer(file, delimiter=delimiter).writerows([["label", "body", "score"], *rows])
        assert read(file.getvalue()).frame.to_numpy().tolist() == rows


LINED_UP = """\
species          bill length   flipper
Adelie Penguin          39.1       181
Gentoo penguin                     211
Chinstrap               46.5
"""


def test_lined_up_cells_may_be_empty_or_hold_several_words():
    table = read(LINED_UP)
    assert {name: values(column) for name, column in table.frame.items()} == {
        "species": ["Adelie Penguin", "Gentoo penguin", "Chinstrap"],
        "bill length": [39.1, None, 46.5],
        "flipper": [181, 211, None],
    }


def test_a_late_line_that_does_not_line_up_is_refused():
    rows = "Chinstrap               46.5       192\n" * 400
    with pytest.raises(DataError, match="Line 405 does not line up"):
        read(LINED_UP + rows + "Southern-Rockhopper-penguin 46.5 192\n")


@pytest.mark.parametrize("index", [True, False])
@pytest.mark.parametrize("seed", some(range(25)))
def test_a_table_as_pandas_prints_it(seed, index):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "kind": ["Red oak", "Ash", *random.choice(["Red oak", "Ash", "Sycamore"], 8)],
            "a": random.choice(["y", "n"], 10),
            "b": random.choice(["y", "n"], 10),
            "girth": np.where(np.arange(10) == seed % 10, np.nan, random.integers(5, 900, 10) / 4),
            "age": random.integers(1, 300, 10),
        }
    )
    pd.testing.assert_frame_equal(read(frame.to_string(index=index, na_rep="")).frame, frame)
