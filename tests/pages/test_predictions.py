"""Classifying a second file. The figures for tennis are worked from Quinlan's fourteen days."""

import csv
import io
from fractions import Fraction as F
from math import prod

import pytest
from streamlit.dataframe_util import convert_arrow_bytes_to_pandas_df

from nbviz.tables import to_csv
from tests.pages.uploads import FRUIT, drop, uploaded
from tests.pages.visit import ROOT

TENNIS = (ROOT / "nbviz/datasets/tennis.csv").read_bytes()
CASES = ROOT / "tests/tables/files"
DAY = b"Sunny,Cool,High,Strong"


def classified(training, content, **view):
    page = uploaded(training)
    page.app.query_params.update(view)
    return drop(page, content, "new.csv", zone=1)


def table(page):
    assert "Classified" in page.text, page.said("error")
    return page.app.dataframe[-1].value


def share(these, those):
    return pytest.approx(float(prod(these) / (prod(these) + prod(those))))


def test_one_bare_row_is_classified():
    page = classified(TENNIS, DAY)
    no = [F(5, 14), F(4, 8), F(2, 8), F(5, 7), F(4, 7)]
    yes = [F(9, 14), F(3, 12), F(4, 12), F(4, 11), F(4, 11)]
    assert table(page)["P(no)"].tolist() == [share(no, yes)]
    assert list(table(page).columns[3:]) == ["outlook", "temperature", "humidity", "wind"]
    assert "every feature above, the empirical prior and α = 1 for categories" in page.text
    page.set("raw", True)
    assert table(page)["P(no)"][0] == pytest.approx(0.795, abs=5e-4)


def test_the_model_is_the_one_chosen_in_the_lessons():
    page = classified(TENNIS, DAY, use=["outlook", "wind"], alpha="2", prior="uniform")
    assert table(page)["P(no)"][0] == share([F(5, 11), F(5, 9)], [F(4, 15), F(5, 13)])
    assert "with outlook and wind, the uniform prior and α = 2 for categories" in page.text
    page.app.query_params["use"] = "wind"
    assert table(page.run())["P(no)"][0] == share([F(5, 9)], [F(5, 13)])


def test_a_chosen_alpha_of_zero_is_kept():
    page = classified(TENNIS, DAY, alpha="0")
    assert table(page)["P(no)"][0] == pytest.approx(486 / 611)


def test_with_no_feature_chosen_the_prior_decides():
    page = classified(TENNIS, DAY, use="")
    assert table(page)["P(no)"][0] == pytest.approx(5 / 14)
    assert "with no feature and the empirical prior" in page.text


def test_a_chosen_family_is_used_and_named():
    page = classified(FRUIT, b"weight\n141\n", use="weight", **{"as.weight": "cut"})
    # All three apples, and no lemon, are above the mean of 140.5.
    assert table(page)["P(apple)"][0] == share([F(4, 5)], [F(1, 5)])
    assert "weight (Above the mean or not for weight)" in page.text


def test_messages_with_one_comma_each():
    page = classified((CASES / "short_messages.csv").read_bytes(), b"free, cash\nsee you, mum\n")
    assert table(page)["text"].tolist() == ["free, cash", "see you, mum"]
    assert table(page)["P(spam)"][0] == pytest.approx(9 / 10)


def test_a_header_for_a_table_that_had_none():
    page = classified(b"1.5,a\n1.7,a\n8.1,b\n8.4,b\n", b"size\n8.2\n1.6\n")
    assert table(page)["Predicted Column 2"].tolist() == ["b", "a"]


@pytest.mark.parametrize(
    ("training", "new", "verdicts"),
    [
        ("messages_train.tsv", "messages_new.txt", ["junk", "fine"]),
        ("stones_train.data", "stones_new.csv", ["chalk", "flint", "chalk"]),
    ],
)
def test_a_second_file_for_a_table_with_no_header(training, new, verdicts):
    page = classified((CASES / training).read_bytes(), (CASES / new).read_bytes())
    assert table(page).iloc[:, 0].tolist() == verdicts


def test_a_workbook_s_percentages_are_a_csv_s():
    """By SciPy's normal densities."""
    files = (CASES / name for name in ("percent_train.xlsx", "percent_new.csv"))
    page = classified(*(file.read_bytes() for file in files))
    assert table(page)["P(yes)"][0] == pytest.approx(0.9593, abs=5e-5)


def test_the_page_shows_which_column_feeds_which_feature_and_can_swap_them():
    page = classified(*((CASES / f"stones_{f}").read_bytes() for f in ("train.data", "new.csv")))
    assert [page.widget(f"Column {i} comes from").value for i in (1, 2)] == ["Width", "Length"]
    page.set("Column 1 comes from", "Length")
    assert page.widget("Column 2 comes from").value == "Width"
    assert table(page).iloc[:, 0].tolist() == ["flint", "chalk", "flint"]


def test_a_posterior_is_shown_as_0_or_1_only_when_it_is_so():
    page = classified(*((CASES / f"stones_{f}").read_bytes() for f in ("train.data", "new.csv")))
    written = page.app.dataframe[-1].proto.arrow_data.styler.display_values
    assert convert_arrow_bytes_to_pandas_df(written).iloc[0, 1:3].tolist() == [">0.9999", "<0.0001"]


def test_columns_with_other_names_can_be_chosen():
    page = classified(FRUIT, b"grams,id\n160,1\n115,2\n")
    assert "none of the model's features" in page.said("error")[0]
    assert table(page.set("weight comes from", "grams")).iloc[:, 0].tolist() == ["apple", "lemon"]


def test_another_scale_gives_no_verdict_until_it_is_confirmed():
    page = classified(FRUIT, b"weight\n0.15 kg\n")
    assert "0.15 kg here, and 110.5 to 170.5" in page.said("error")[0]
    assert "Classified" not in page.text
    assert len(table(page.click("These columns are right as they are: classify"))) == 1
    assert "Classified" not in drop(page, b"weight\n0.15 kg\n", "next.csv", zone=1).text


def test_the_file_has_its_own_header_and_separator():
    page = classified(TENNIS, b"Foggy;Icy;Damp;Gale\nSunny;Cool;High;Strong\n")
    assert len(table(page.set("Its first row holds", "no"))) == 2
    assert "has 1 column" in page.set("Its separator", ",").said("error")[0]
    assert len(table(page.set("Its separator", ";"))) == 2
    assert page.widget("Separator").value == ","


def test_a_new_training_table_clears_the_file_and_a_correction_does_not():
    page = classified(FRUIT, b"weight\n150\n").set("width", "left out")
    assert len(table(page)) == 1
    assert "new.csv" not in drop(page, TENNIS, "tennis.csv").text


def test_the_download_has_the_cells_as_they_were_typed():
    cells = [["007", "150.50", "NA", "=1+1"], ["12", "1e2", "", "Red "]]
    content = "code,weight,width,colour\n" + "\n".join(map(",".join, cells))
    found = classified(FRUIT, content.encode()).app.session_state["upload:unlabelled"].found
    _, *rows = csv.reader(io.StringIO(to_csv(found.table).decode("utf-8-sig")))
    assert [row[3:] for row in rows] == [["007", "150.50", "NA", "'=1+1"], cells[1]]


def test_the_page_says_how_to_keep_a_blank():
    page = uploaded((CASES / "basket.arff").read_bytes())
    assert "choose “?” under “Keep as a category”" in page.said("error")[0]
    page = drop(page.set("Keep as a category", ["?"]), b"t,t,?\n", "new.csv", zone=1)
    assert table(page)["P(low)"][0] == share([F(4), F(3), F(5)], [F(3), F(3), F(2)])


def test_the_page_says_why_a_class_was_passed_over():
    rows = "".join(f"k{i % 51},{i / 7},{'lr'[i % 2]}\n" for i in range(204))
    assert "“class” was passed over" in uploaded(f"class,x,side\n{rows}".encode()).text
