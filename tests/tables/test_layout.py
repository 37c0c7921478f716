"""Finding the table among titles, units, totals and margins."""

import pytest
from pandas.testing import assert_frame_equal

from nbviz.model import DataError
from nbviz.tables import read_table
from tests.tables.samples import CLEAN, HEADER, ROWS, codes, delimited, message, read, values, xlsx

WORDS = [["sunny", "weak", "no"], ["rainy", "weak", "yes"], ["sunny", "strong", "yes"]] * 2


@pytest.mark.parametrize(
    "above",
    [
        "Harvest 2024\n",
        "Harvest 2024,,,\n,,,\n",
        "Harvest, by farm\n\n",
        "Harvest, by farm, in grams, 2024\n\n",
        "Exported by,Jo\nRows,6\nDate,2024-01-31\n\n",
        "# apples, pears, plums, figs, and more\n# second comment\n",
        ",Size,Size,\n",
        "What,Size,Size,Where\n",
        "A line of notes\n" * 40,
    ],
)
def test_rows_above_the_header(above):
    table = read(above + delimited())
    assert_frame_equal(table.frame, CLEAN)
    assert table.reading.skip == above.count("\n")
    assert codes(table.notes) == ["skipped-rows"]


@pytest.mark.parametrize("above", ["Tennis\n", "Tennis,,\n\n", "By,Jo\nPlace,Ely\n\n"])
def test_a_title_above_a_table_of_words(above):
    frame = read(above + delimited([["sky", "wind", "play"], *WORDS])).frame
    assert list(frame) == ["sky", "wind", "play"]
    assert frame.to_numpy().tolist() == WORDS


def test_export_details_as_wide_as_the_table():
    frame = read("Author,Jo\nRows,4\n\nsex,height\nm,1.8\nf,1.6\nm,1.7\nf,1.5\n").frame
    assert frame.to_dict("list") == {"sex": list("mfmf"), "height": [1.8, 1.6, 1.7, 1.5]}


def test_skip_can_be_given():
    table = read("a,b,c,d\ne,f,g,h\n" + delimited(), skip=2)
    assert_frame_equal(table.frame, CLEAN)
    assert table.notes == ()


@pytest.mark.parametrize(
    "rows",
    [
        ROWS,
        WORDS,
        [["foggy", "weak", "no"], *WORDS],
        [[1, 2, 3], [4, 5, 7], [2, 2, 9]],
        [["plum", 7.5, 1150, "Ely"], *ROWS],
        [["apple", 7.5]],
    ],
)
def test_no_header(rows):
    table = read(delimited(rows))
    assert table.frame.to_numpy().tolist() == rows
    assert list(table.frame)[:2] == ["Column 1", "Column 2"]
    assert codes(table.notes) == ["no-header"]


@pytest.mark.parametrize(
    "first", [["apple", "?", "NA", "Zoë's"], ["apple", "", "", ""], ["apple", "big", 900, "Zoë's"]]
)
def test_a_poor_first_row_is_still_data(first):
    table = read(delimited([first, *ROWS]))
    assert (len(table.frame), table.reading.header) == (7, False)


def test_sparse_first_rows_below_a_header_are_data():
    table = read(delimited([HEADER, ["plum", "", "", ""], ["fig", "", "", "Ely"], *ROWS]))
    assert (list(table.frame), len(table.frame)) == (HEADER, 8)


def test_first_rows_with_labels_of_their_own_are_data():
    rows = [["plum", "?", "?", "Ely"], ["fig", "?", "?", "Rye"], *ROWS]
    table = read(delimited([["fruit", "", "", "farm"], *rows]))
    assert table.frame["fruit"].tolist() == [row[0] for row in rows]


@pytest.mark.parametrize(
    "header",
    [
        ["fruit", "2023", "2024", "farm"],
        ["0", "1", "2", "3"],
        ["class", "400.5", "401.2", "farm"],
        ["fruit", "m", "g", "farm"],
    ],
)
def test_headers_that_look_like_something_else(header):
    assert_frame_equal(read(delimited([header, *ROWS])).frame, CLEAN.set_axis(header, axis=1))


def test_a_column_named_after_one_of_its_labels():
    frame = read(
        "spam,text\nham,see you soon\nspam,win cash now\nham,are you in\nspam,a b c\n"
    ).frame
    assert (list(frame), len(frame)) == (["spam", "text"], 4)


def test_a_header_with_no_evidence_is_noted_and_can_be_refused():
    text = "red,round\ngreen,long\nblue,flat\n"
    assert codes(read(text).notes) == ["header-guessed"]
    assert len(read(text, header=False).frame) == 3
    assert list(read("1,2\n3,4\n", header=True).frame) == ["1", "2"]


@pytest.mark.parametrize("units", [["", "cm", "g", ""], ["-", "(cm)", "[g]", "-"]])
def test_a_units_row(units):
    table = read(delimited([HEADER, units, *ROWS]))
    assert_frame_equal(table.frame, CLEAN)
    assert table.units == {"width": "cm", "mass": "g"}
    assert codes(table.notes) == ["units-row"]


def test_a_row_of_descriptions_below_the_header():
    table = read(delimited([HEADER, ["Which fruit?", "How wide?", "How heavy?", "Where?"], *ROWS]))
    assert_frame_equal(table.frame, CLEAN)
    assert codes(table.notes) == ["second-header"]


@pytest.mark.parametrize(
    ("below", "code"),
    [
        ("Total,41,6535,\n", "totals-row"),
        ("\nGrand total:,,6535,\n", "totals-row"),
        ("Mean,6.83,1089,\n", "totals-row"),
        (",41,6535,\n", "totals-row"),
        (",41,6535,TOTAL\n", "totals-row"),
        ("Group average,7.1,1100,\nOverall average,6.83,1089,\n", "totals-row"),
        ("Overall average,6.83,1089.17,Hill Top\n", "totals-row"),
        ("Overall average,6.83 (6),1089.17 (6),\n", "totals-row"),
        ("Gesamtdurchschnitt,6.83,1089.17,\n", "totals-row"),
        ("Source: the farms,,,\n", "footnote"),
        ("\nAll fruit was weighed dry\n", "footnote"),
    ],
)
def test_rows_below_the_table(below, code):
    table = read(delimited() + below)
    assert_frame_equal(table.frame, CLEAN)
    assert codes(table.notes) == [code] * below.strip().count("\n") + [code]


@pytest.mark.parametrize(
    "top",
    [
        "    Points Possible,10.00,2000,\n",
        "Mögliche Punkte,10.00,(schreibgeschützt),\n",
        ",Manual Posting,,\n    Points Possible,10.00,(read only),(read only)\n",
        "Points Possible,10.00,(read only),Hill Top\n",
        "Full marks,10,2000,\n",
        "Total,41,6535,\n",
    ],
)
def test_a_summary_below_the_header(top):
    table = read(delimited([HEADER]) + top + delimited(ROWS))
    assert_frame_equal(table.frame, CLEAN)
    assert set(codes(table.notes)) == {"totals-row"}


@pytest.mark.parametrize(
    "row", ["Max Weber,,7,1", "Ann,,7,1", "Zoe,,absent,", "Al,35,6,", "Max,19,,", "Dee,,18,"]
)
def test_a_first_or_last_case_with_a_blank_stays(row):
    rows = "Bo,21,3,0\nCy,34,9,1\nDi,50,6,0\n"
    assert len(read(f"name,age,score,passed\n{row}\n{rows}").frame) == 4
    assert len(read(f"name,age,score,passed\n{rows}{row}\n").frame) == 4


@pytest.mark.parametrize(
    "text",
    [
        "eclipse,minutes\ntotal,4\npartial,9\npartial,8\ntotal,3\n",
        "score,grade\n9,good\n2,poor\n8,good\n5,average\n",
        "grade,score\ngood,9\npoor,2\ngood,8\naverage,5\n",
        "name,age\nAl,9\nBo,2\nCy,8\nMax,5\n",
        "name,age\nAl,9\nBo,2\nMax,18\nMin,5\n",
        "film,stars\nUp,9\nJaws,2\nAlien,8\nTotal Recall,5\n",
        "grade,score\ngood,9\npoor,2\ngood,8\n,5\n",
        "text,a,b\nx y z,1,2\nu v w,3,4\nr s t,5,6\nsee you at six,,\n",
    ],
)
def test_a_last_row_that_only_resembles_a_footer_stays(text):
    assert len(read(text).frame) == 4


@pytest.mark.parametrize(
    "text",
    [
        delimited([HEADER, [], *ROWS[:2], ["  "], [""] * 4, *ROWS[2:], [""] * 4]),
        delimited(end=",\n"),
        delimited(end=",,,\n"),
        delimited([HEADER]) + delimited(ROWS, end=",\n"),
        delimited([HEADER], end=",\n") + delimited(ROWS),
        delimited([["", *row] for row in [HEADER, *ROWS]]),
    ],
)
def test_blank_rows_and_margins(text):
    table = read(text)
    assert_frame_equal(table.frame, CLEAN)
    assert table.notes == ()


@pytest.mark.parametrize("corner", [['""'], [""], ["Unnamed: 0"], []])
@pytest.mark.parametrize("delimiter", [",", "\t"])
def test_row_names(corner, delimiter):
    rows = [corner + HEADER] + [[f'"{i}"', *row] for i, row in enumerate(ROWS, 1)]
    table = read(delimited(rows, delimiter))
    assert_frame_equal(table.frame, CLEAN)
    assert codes(table.notes) == ["row-names"]


def test_row_names_as_write_table_saves_them():
    text = '"x" "kind"\n"1" 1.5 "a b"\n"2" 2.5 "c"\n"3" NA "c"\n'
    frame = read(text).frame
    assert (list(frame), values(frame["x"])) == (["x", "kind"], [1.5, 2.5, None])


def test_an_unnamed_first_column_of_labels_is_kept():
    frame = read(delimited([["", *HEADER[1:]], *ROWS])).frame
    assert frame["Column 1"].tolist() == CLEAN["fruit"].tolist()


def test_repeated_and_empty_names():
    table = read("x,x,,x (2), y \n1,2,3,4,5\n6,7,8,9,0\n")
    assert list(table.frame) == ["x", "x (3)", "Column 3", "x (2)", "y"]
    assert "“x (3)” and “Column 3”" in message(table.notes, "renamed-columns")


def test_a_header_that_is_mostly_unnamed():
    rows = [["ham", "see you soon", "", "", ""], ["spam", "win it now", "", "", ""]] * 5
    frame = read(delimited([["v1", "v2", "", "", ""], *rows, ["ham", "a", "b", "c", "d"]])).frame
    assert (list(frame)[:2], len(frame)) == (["v1", "v2"], 11)


def test_a_row_of_signs_is_not_a_ruled_line():
    rows = [list("+---"), list("-+-+"), list("----"), list("++--")]
    assert read(delimited([list("abcd"), *rows])).frame.to_numpy().tolist() == rows


def test_several_rows_of_summaries():
    text = "kind;x\na;1,5\nb;2,5\na;5\nMean;3\nSD;1,8\n"
    assert read(text).frame["x"].tolist() == [1.5, 2.5, 5]


def test_two_files_joined():
    table = read(delimited([HEADER, *ROWS[:3], ["# second day"], HEADER, *ROWS[3:]]))
    assert_frame_equal(table.frame, CLEAN)
    assert codes(table.notes) == ["repeated-header", "comments"]


SUMMARY = [["Fruit", "Mean width", "Mean mass"], ["apple", 7.75, 1222], ["pear", 5.92, 957]]


@pytest.mark.parametrize(
    "below",
    [
        SUMMARY,
        [["Summary"], *SUMMARY],
        [[*row, "more", "cells"] for row in SUMMARY],
        [["Codebook"], ["width", "in centimetres"], ["mass", "in grams"]],
    ],
    ids=["summary", "titled", "wider", "codebook"],
)
def test_a_second_table_below_is_left_out(below):
    rows = [HEADER, *ROWS, [], *below]
    for table in (read(delimited(rows)), read_table(xlsx({"Sheet": rows}))):
        assert_frame_equal(table.frame, CLEAN)
        assert f"{len(below)} rows from line 9" in message(table.notes, "second-table")


@pytest.mark.parametrize(
    "below",
    [
        [["code", "meaning"], ["sunny", "clear"], ["rainy", "wet"]],
        [["Codebook"], ["sunny", "clear all day"], ["rainy", "wet at noon"]],
        [["sky", "the weather at noon"], ["wind", "how hard it blew"]],
        [["sky", "the weather", "categorical"], ["wind", "its force", "categorical"]],
        [["sunny = clear all day"], ["rainy = wet at noon"]],
    ],
)
def test_a_codebook_below_a_table_of_words(below):
    table = read(delimited([["sky", "wind", "play"], *WORDS, [], *below]))
    assert table.frame.to_numpy().tolist() == WORDS
    assert f"{len(below)} rows from line 9" in message(table.notes, "second-table")


@pytest.mark.parametrize(
    "below",
    [
        [["foggy", "calm", "maybe"], ["snowy", "gale", "maybe"]],
        [["foggy", "calm", "maybe"], ["snowy", "gale", "never"]],
        [["foggy", "weak", "no"], ["snowy", "gale", "yes"]],
        [["foggy", "calm", "maybe"], [], ["snowy", "gale", "never"]],
    ],
)
def test_new_labels_below_a_blank_line_are_more_cases(below):
    assert len(read(delimited([["sky", "wind", "play"], *WORDS, [], *below])).frame) == 8


def test_a_longer_second_table_is_refused_and_can_be_chosen():
    text = delimited([HEADER, *ROWS[:3], [], ["tree", "height", "age", "soil"], *ROWS])
    with pytest.raises(DataError, match=r"second table starts on line 6.*skip 5 rows"):
        read(text, skip=0)
    assert list(read(text, skip=5).frame) == ["tree", "height", "age", "soil"]


@pytest.mark.parametrize("odd", [["pear", "lost", "rotten", "Zoë's"], ["plum", "lost", "lost", ""]])
def test_bad_cells_below_a_blank_line_do_not_end_the_table(odd):
    table = read(delimited([HEADER, *ROWS, [], odd, *ROWS]))
    assert (len(table.frame), codes(table.notes)) == (13, ["bad-cells"])


def test_the_title_of_a_further_section_is_not_a_row():
    table = read(delimited([HEADER, *ROWS[:3], [], ["Second day", "", "", ""], HEADER, *ROWS[3:]]))
    assert_frame_equal(table.frame, CLEAN)
    assert codes(table.notes) == ["section-titles", "repeated-header"]


def with_subtotals(first, second):
    return delimited([HEADER, *ROWS[:3], [*first, ""], *ROWS[3:], [*second, ""]])


@pytest.mark.parametrize("end", ["", "Grand Total,41,6535,\n"])
def test_subtotals_are_left_out(end):
    table = read(with_subtotals(["May Total", 21.75, 3340], ["June Total", 19.25, 3195]) + end)
    assert_frame_equal(table.frame, CLEAN)
    assert "2 rows of subtotals" in message(table.notes, "subtotals")


def test_a_label_that_says_total_but_sums_nothing_is_data():
    table = read(with_subtotals(["total loss", 7, 900], ["total loss", 6, 950]))
    assert (len(table.frame), codes(table.notes)) == (8, [])
