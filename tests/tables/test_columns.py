"""Numbers, missing markers and labels."""

import random

import pytest

from tests.tables.samples import codes, message, read, values


def column(cells, delimiter="\t", **options):
    """The values and the table for a column x, beside a column of labels."""
    lines = [f'{"ab"[i % 2]}{delimiter}"{cell}"' for i, cell in enumerate(cells)]
    table = read("\n".join([f"kind{delimiter}x", *lines]), **options)
    return values(table.frame["x"]), table


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1.5", "-2e3", "+.5", "7."], [1.5, -2000, 0.5, 7]),
        (["1,5", "-2,25", "3", "1,5E-3"], [1.5, -2.25, 3, 0.0015]),
        (["1,234.5", "1,234", "999"], [1234.5, 1234, 999]),
        (["1.234,5", "1.234", "999"], [1234.5, 1234, 999]),
        (["1,234,567", "1,234", "12,34,567"], [1234567, 1234, 1234567]),
        (["1.234.567", "1.234"], [1234567, 1234]),
        (["0,125", "1,234"], [0.125, 1.234]),
        (["1 234,5", "12\u00a0345", "1\u202f000"], [1234.5, 12345, 1000]),
        (["1'234.5", "2’000"], [1234.5, 2000]),
        (["−1.5", "１２．５", "(3.5)"], [-1.5, 12.5, -3.5]),
        (["1e-9", "2.5e9", "0.30000000000000004"], [1e-9, 2.5e9, 0.1 + 0.2]),
    ],
)
def test_numbers_as_people_write_them(cells, expected):
    found, table = column(cells)
    assert found == expected
    assert "ambiguous-decimal" not in codes(table.notes)


@pytest.mark.parametrize(
    ("cells", "expected", "unit"),
    [
        (["39.1 mm", "40mm", "41"], [39.1, 40, 41], "mm"),
        (["12%", "7,5 %"], [12, 7.5], "%"),
        (["$1,200.50", "-$3", "$-4"], [1200.5, -3, -4], "$"),
        (["12,50 €", "3 €"], [12.5, 3], "€"),
        (["3 apples", "12 apples"], [3, 12], "apples"),
        (["21°C", "-3 ℃"], [21, -3], "°C"),
        (["125K", "70k", "95 K", "4.1M", "0"], [125, 70, 95, 4100, 0], "K"),
        (["£900k", "£1.2m", "£750k"], [900, 1200, 750], "£k"),
        (["1.2K", "950", "15K", "3.4K", "40"], [1.2, 0.95, 15, 3.4, 0.04], "K"),
        (["15 / 20", "7,5/20", "9 out of 20", "12.00/20.00"], [15, 7.5, 9, 12], "out of 20"),
        (["21 mins 16 secs", "45 secs", "1 min 1 sec", "1 hour 2 mins"], [1276, 45, 61, 3720], "s"),
        (["1h 30m", "2h05m", "45m", "2 hours and 1 minute"], [90, 125, 45, 121], "min"),
        (["2 hours", "1 hour", "30 hours"], [2, 1, 30], "hours"),
        ([" $-   ", "$ 1,200.50", "$ (5.00)", "$ -"], [0, 1200.5, -5, 0], "$"),
        (["-   €", "12,50 €"], [0, 12.5], "€"),
    ],
)
def test_units_in_cells(cells, expected, unit):
    found, table = column(cells)
    assert (found, table.units) == (expected, {"x": unit})
    assert unit in message(table.notes, "units-in-cells")


def test_a_few_thousands_among_plain_counts():
    assert column(["120", "45", "980", "25K", "310"])[0] == [120, 45, 980, 25_000, 310]


def test_long_columns_are_read_as_short_ones_are():
    cells = ["1.5", "1,5", "1.234", "-1,234", "+7", "1,234.5", "−2", "(3)", "2e3", "x", "NA", ""]
    cells += ["$-", "– €", "$\u00a05", "$ (5)"]
    for decimal in (None, ".", ","):
        short, _ = column([*cells, *range(10, 130)], decimal=decimal)
        long, _ = column([*cells, *range(10, 50_000)], decimal=decimal)
        assert long[: len(short)] == short
        assert short[5] == 1234.5


def test_a_long_column_gives_pythons_floats_to_the_last_bit():
    draw = random.Random(0)
    cells = [f"{draw.uniform(-9, 9):+.20f}e{draw.randint(-300, 300)}" for _ in range(2000)]
    cells += ["7.", ".5", "00012", "1e-999", "9007199254740993"]
    assert column(cells)[0] == [float(cell) for cell in cells]


def test_a_bare_share_among_percentages_is_not_guessed():
    found, table = column(["5%", "0.07", "9%", "0", "12%"])
    assert found == [5, None, 9, 0, 12]
    assert "“0.07”" in message(table.notes, "bad-cells")


def test_a_number_that_may_have_lost_or_gained_its_k_is_not_guessed():
    assert column(["125K", "100K", "70", "120K", "60K"])[0] == [125, 100, None, 120, 60]
    assert column(["125", "100", "70K", "120", "60"])[0] == [125, 100, None, 120, 60]


@pytest.mark.parametrize(
    ("cells", "missing"),
    [
        ([3750, -999, 4200, -999, 6300, 2700], 2),
        ([20.1, "-99.0", 30.9, -99, 25.5], 2),
        ([-4.5, 3, -9999, 12, -9999, 0.5], 2),
        ([0, 52_000, -999, 18_000, 240_000, -999], 2),
        ([20.1, -999, 30.9, 25.5, 22], 1),
        ([1, 2, -99, 1, 2, 1, 2, -99], 2),
        ([-120, -99, -60, -99, 35, 80], 0),
        ([120, -99, 45, 300, 12], 0),
        ([-4.5, 3, -99, 12, 0.5], 0),
    ],
)
def test_a_code_for_missing(cells, missing):
    found, table = column(cells)
    assert found.count(None) == missing
    assert ("missing-codes" in codes(table.notes)) == bool(missing)


def test_genotypes_stay_apart_beside_a_blank():
    assert column(["AA", "aa", "", "aa"])[0] == ["AA", "aa", None, "aa"]
    assert column(["X", "x", "", "x"])[0] == ["x", "x", None, "x"]


def test_m_beside_days_is_not_taken_for_minutes():
    assert column(["3m", "6m", "9m", "24m", "2 days"])[0] == [3, 6, 9, 24, None]


def test_a_kept_code_joins_other_codes():
    assert column([1, 2, -99, 1, -99], keep=["-99"])[0] == ["1", "2", "-99", "1", "-99"]


@pytest.mark.parametrize(
    "cells", [["Yes", "yes", "Yes", "no"], ["Y", "y", "Y", "N"], ["II", "ii", "II", "I"]]
)
def test_the_case_of_an_ordinary_label_does_not_matter(cells):
    assert column(cells)[0] == [cells[0]] * 3 + cells[3:]


def test_another_unit_is_never_taken_for_the_usual_one():
    found, table = column(["900 g", "850 g", "1.2 kg", "990 g"])
    assert found == [900, 850, None, 990]
    assert "“1.2 kg”" in message(table.notes, "bad-cells")
    found, table = column(["900 g", "2 kg", "1.2 kg", "990 g", "3 lb"])
    assert found[0] == "900 g"
    assert codes(table.notes) == ["not-numeric"]


@pytest.mark.parametrize(
    ("cells", "delimiter", "guess", "decimal", "settled"),
    [
        (["1,234", "2,500"], ",", [1234, 2500], ",", [1.234, 2.5]),
        (["1,234", "2,500"], "\t", [1234, 2500], ",", [1.234, 2.5]),
        (["1,234", "2,500"], ";", [1.234, 2.5], ".", [1234, 2500]),
        (["1.234", "980"], ";", [1.234, 980], ",", [1234, 980]),
    ],
)
def test_an_ambiguous_number_is_noted_and_can_be_settled(cells, delimiter, guess, decimal, settled):
    found, table = column(cells, delimiter)
    assert found == guess
    assert cells[0] in message(table.notes, "ambiguous-decimal")
    found, table = column(cells, delimiter, decimal=decimal)
    assert (found, table.notes) == (settled, ())


def test_another_column_settles_the_decimal_mark():
    assert read("x;y\n1.234;0,5\n2.500;1,5\n").frame["x"].tolist() == [1234, 2500]
    assert read("x;y\n1,234;0.5\n2,500;1.5\n").frame["x"].tolist() == [1234, 2500]
    assert read("x,y\n1.234,1\n2.500,5\n").notes == ()


def test_mixed_decimal_marks_are_noted():
    found, table = column(["1.5", "2,5", "3.5"])
    assert found == [1.5, 2.5, 3.5]
    assert "mixed-decimals" in codes(table.notes)


def test_lists_stay_labels_when_the_point_is_the_decimal_mark():
    assert column(["1,2", "2,3", "1,3"], decimal=".")[0] == ["1,2", "2,3", "1,3"]


@pytest.mark.parametrize("marker", ["NA", "?", ".", "null", "NaN", "#N/A", "#DIV/0!", "n/a"])
def test_missing_markers(marker):
    assert column(["1.5", marker, "", "2"])[0] == [1.5, None, None, 2]
    found, table = column(["y", marker, "", "n"])
    assert found == ["y", None, None, "n"]
    assert table.reading.markers == {marker: 1, "(blank)": 1}
    assert marker in message(table.notes, "missing-markers")


def test_a_marker_can_be_kept_as_a_category():
    found, table = column(["y", "?", "NA", "?"], keep=["?"])
    assert found == ["y", "?", None, "?"]
    assert table.reading.markers == {"?": 2, "NA": 1}
    assert "?" not in message(table.notes, "missing-markers")


def test_a_kept_marker_joins_codes_but_not_measurements():
    assert column(["0", "1", "?", "1"], keep=["?"])[0] == ["0", "1", "?", "1"]
    assert column(["0.5", "1.5", "?", "1"], keep=["?"])[0] == [0.5, 1.5, None, 1]


@pytest.mark.parametrize("nothing", ["", [""]])
def test_an_empty_marker_keeps_nothing(nothing):
    assert column(["y", "", "n", "y"], keep=nothing)[0] == ["y", None, "n", "y"]


@pytest.mark.parametrize(
    "cells",
    [
        ["None", "Some", "None"],
        ["TRUE", "FALSE", "TRUE"],
        ["yes", "no", "yes"],
        ["+", "-", "+"],
        ["Na", "K", "Na"],
        ["1st", "2nd", "3rd"],
        ["3G", "4G", "5G"],
        ["4K", "8K", "4K"],
        ["1A", "1B", "2A", "2B"],
        ["120/80", "135/85", "118/76"],
        ["1/2020", "2/2020", "3/2020"],
        ["1 hour", "1 day", "2 days"] * 3,
        ["AA", "Aa", "aa", "Aa"],
        ["AaBb", "AABb", "aabb", "AAbb", "Aabb"],
        ["R", "r", "R"],
        ["XHY", "XhY", "XHXh", "XhXh"],
        ["1B", "2B", "3B", "C", "SS", "1B", "2B", "3B"],
        ["1/2", "1/4", "3/4", "1/4", "3/4", "1/4"],
        [*["20/20"] * 9, "20/40", "20/30"],
        ["18-25", "26-35", "18-25"],
        ["A+", "A", "A-"],
        ["2024-01-31", "31.01.2024", "1/31/2024"],
        ["<img src=x>", "$5 **or** 10%_{", "[a](b)", "=1+1"],
        ["12345678901234567891", "12345678901234567892"],
        ["0", "1", "2", "3+"] * 5,
        ["0", "1", "2"] * 20 + ["3+"] * 3,
        ["1", "2", "None", "1", "None", "2"],
    ],
)
def test_labels_stay_as_typed(cells):
    assert column(cells)[0] == cells


@pytest.mark.parametrize("bad", ["oops", "inf", "-Infinity", "1e999", "about 5", "<0.1", "1.2.3"])
def test_a_few_bad_cells_leave_a_column_numeric(bad):
    found, table = column(["1.5", "2.5", bad, "4.5", "5.5"])
    assert found == [1.5, 2.5, None, 4.5, 5.5]
    assert f"“{bad}”" in message(table.notes, "bad-cells")


def test_many_bad_cells_make_labels_with_a_note():
    found, table = column(["1.5", "2.5", "low", "4.5", "high", "3.5", "lost"])
    assert found[0] == "1.5"
    assert "“low”" in message(table.notes, "not-numeric")


@pytest.mark.parametrize(
    "other",
    ["CAFÉ NOIR", " café noir ", "café  noir", "cafe\u0301 noir", "café\u00a0noir", "café noir."],
)
def test_spellings_of_a_label_are_merged(other):
    found, table = column([other, "café noir", "tea"])
    assert found == ["café noir", "café noir", "tea"]
    assert "into “café noir”" in message(table.notes, "merged-labels")


def test_the_commonest_spelling_wins():
    assert column(["male", "MALE", "MALE", "FEMALE"])[0] == ["MALE", "MALE", "MALE", "FEMALE"]


def test_spellings_can_be_kept_apart():
    cells = ["AA", "Aa", "aa", "Aa"]
    found, table = column(cells, keep=["AA", "Aa", "aa"])
    assert (found, table.notes) == (cells, ())


def test_sentences_are_not_merged():
    cells = ["Call me right now", "CALL ME RIGHT NOW", "see you at six"]
    assert column(cells)[0] == cells


@pytest.mark.parametrize(
    ("group", "mark"), [("", "."), (",", "."), (".", ","), (" ", ","), ("", ",")]
)
def test_formatted_numbers_come_back(group, mark):
    rng = random.Random(1)
    numbers = [round(rng.uniform(-1, 1) * 10 ** rng.randint(0, 9), 2) for _ in range(300)]
    style = str.maketrans({",": group, ".": mark})
    assert column([f"{number:,}".translate(style) for number in numbers])[0] == numbers
