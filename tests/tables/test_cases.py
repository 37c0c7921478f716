"""Small files that each stand for a kind, from their bytes to the model that the lessons use."""

from itertools import product
from pathlib import Path

import pandas as pd
import pytest

from nbviz.app.upload.attempt import Attempt
from nbviz.tables import Limits, apply_roles, guess_roles, read_new_rows, read_table
from tests.sweeps import some
from tests.tables.samples import codes, message, read, values

FOLDER = Path(__file__).with_name("files")


def opened(file, **choices):
    content = file if isinstance(file, bytes) else (FOLDER / file).read_bytes()
    choices = {key: [text] for key, text in choices.items()}
    return Attempt("table", content, choices).run(Limits(), lambda share, step: None)


def posterior(attempt, case, alpha=1):
    data = attempt.data
    model = data.model(data.features([data.columns[name] for name in case], alpha))
    return model.predict_proba(pd.DataFrame([case])).iloc[0].to_dict()


def test_a_frequency_column_counts_the_cases():
    table = opened("frequency_column.csv")
    assert table.roles.kinds == {"ground": "categorical", "Freq": "row count"}
    assert table.data.counts == {"no": 65, "yes": 35}
    assert posterior(table, {"ground": "wet"}, alpha=0)["yes"] == pytest.approx(3 / 4)
    assert "100 cases, not 4 rows" in message(table.data.notes, "row-counts")


@pytest.mark.parametrize(("form", "kind"), some(product(["table", "frame"], ["csv", "rds", "rda"])))
def test_the_titanic_as_r_saves_it(form, kind):
    data = opened(f"r/titanic_{form}.{kind}").data
    assert (data.target.name, data.counts) == ("Survived", {"No": 1490, "Yes": 711})
    assert set(data.columns) == {"Class", "Sex", "Age"}
    saved = data.rows[data.rows["Survived"] == "Yes"]["Class"].value_counts().to_dict()
    assert saved == {"1st": 203, "2nd": 118, "3rd": 178, "Crew": 212}


def test_word_counts_are_offered():
    words = {"goal": 1, "match": 0, "vote": 1, "law": 0}
    offered = opened("word_counts.csv").roles.columns
    assert all("word count" in offered[word].allowed for word in words)
    table = opened("word_counts.csv", **{f"role.{word}": "word count" for word in words})
    assert posterior(table, words)["sport"] == pytest.approx(0.528548, abs=1e-6)


def test_a_column_that_is_blank_in_one_class():
    case = {"colour": "yellow", "shape": "long", "site": "north"}
    expected = {"apple": 0.018072, "banana": 0.885542, "other": 0.096386}
    assert posterior(opened("blank_in_one_class.csv"), case) == pytest.approx(expected, abs=1e-6)


def test_a_column_that_counts_the_rows_is_left_out():
    assert set(opened("row_counter.csv").data.columns) == {"sky", "wind"}
    assert set(opened(b"Day,sky,go\nD1,clear,y\nD2,grey,n\nD3,grey,y\n").data.columns) == {"sky"}
    assert set(opened(b"size,go\n6,y\n7,n\n8,y\n9,n\n").data.columns) == {"size"}


def test_a_ticket_s_class_gives_way_to_an_outcome():
    assert opened("class_is_a_feature.csv").data.target.name == "Survived"


@pytest.mark.parametrize(
    ("content", "labels"),
    [
        ((FOLDER / "codes.csv").read_bytes(), {"1.1": 4, "1.10": 4, "1.2": 4}),
        (b"section,class\n01,a\n1,b\n2,a\n01,b\n", {"01": 2, "1": 1, "2": 1}),
    ],
)
def test_codes_that_are_the_same_number_stay_apart_as_labels(content, labels):
    table = read_table(content)
    first, second, _ = labels
    assert f"“{first}” and “{second}” in “section”" in message(table.notes, "same-number")
    kinds = {"section": "categorical"}
    frame, _ = apply_roles(table.frame, "class", kinds, spellings=table.spellings)
    assert frame["section"].value_counts().to_dict() == labels
    new = read_new_rows(f"section\n{second}\n{first}\n".encode(), frame)
    assert values(new.features["section"]) == [second, first]


def test_one_and_one_point_nought_are_the_same_code():
    assert read("x,class\n1,a\n1.0,b\n2,a\n").notes == ()


def test_answers_to_tick_all_that_apply_are_labels():
    found = opened("tick_all.csv").data.categories("sources")
    assert set(found) == {"1", "2", "3", "1,2", "1,3", "2,3", "1,2,3"}


def test_questions_under_the_header_are_not_a_row():
    data = opened("description_row.csv").data
    assert data.counts == {"no": 6, "yes": 6}
    assert "line 2" in message(data.notes, "second-header")


def test_orange_s_types_and_roles():
    table = opened("three_headers.tab")
    assert (table.roles.target, table.data.counts) == ("kind", {"apple": 4, "banana": 4})
    assert table.roles.kinds == {"length": "numeric", "colour": "categorical", "name": "left out"}


def test_a_last_review_is_not_a_total():
    assert opened("last_row_starts_with_all.txt").data.counts == {"0": 4, "1": 4}
    assert len(read("Loved it\t1\nDull\t0\nFine\t1\nAll wrong\t0\n", header=False).frame) == 4


def test_single_quotes_are_taken_off():
    assert opened("single_quotes.csv").table.frame.iloc[0].tolist() == ["20-29", "left", "yes"]
    assert read("said,n\n'tis so,1\nthe dogs',2\n").frame["said"].tolist() == [
        "'tis so",
        "the dogs'",
    ]


BASKET = b"bread,milk,wine,total\nt,,,low\nt,t,,low\n,t,,low\nt,,,low\n"
BASKET += b",,t,high\nt,,t,high\n,t,t,high\nt,t,,high\n"


@pytest.mark.parametrize(("file", "marker"), [("basket.arff", "?"), (BASKET, "(blank)")])
def test_a_blank_can_be_a_value_of_its_own(file, marker):
    refused = opened(file)
    assert f"choose “{marker}” under “Keep as a category”" in str(refused.problem)
    assert marker in refused.table.reading.markers
    kept = opened(file, keep=marker)
    assert posterior(kept, {"wine": "t"}, alpha=0) == pytest.approx({"low": 0, "high": 1})
    assert posterior(kept, {"wine": marker}, alpha=0)["low"] == pytest.approx(4 / 5)


def test_only_a_quoted_question_mark_is_a_label():
    sky = opened("question_mark.arff").table.frame["sky"]
    assert values(sky) == ["clear", "?", None, "grey", "clear", "grey"]


@pytest.mark.parametrize(
    ("file", "text", "label", "expected"),
    [
        ("short_messages.csv", "free cash", "spam", 9 / 10),
        ("no_spaces.csv", "面条很好吃", "good", 0.982551),
    ],
)
def test_short_or_unspaced_messages_are_text(file, text, label, expected):
    assert posterior(opened(file), {"text": text})[label] == pytest.approx(expected, abs=1e-6)
    renamed = (FOLDER / file).read_bytes().replace(b"label,text", b"label,body")
    assert opened(renamed).roles.kinds == {"body": "text"}


def test_a_compressed_table():
    data = opened("compressed.csv.gz").data
    assert (data.counts, codes(data.notes)) == ({"a": 3, "b": 3}, [])


def test_a_class_of_too_many_values_is_not_passed_over_in_silence():
    frame = pd.DataFrame({"class": [f"k{i % 51}" for i in range(204)], "side": ["l", "r"] * 102})
    roles = guess_roles(frame)
    assert roles.target == "side"
    why = "“class” was passed over: it has 51 different values, and the limit is 50 classes"
    assert why in roles.target_reason
    alone = frame.assign(side=[i / 7 for i in range(204)]).to_csv(index=False)
    assert why in str(opened(alone.encode()).problem)


@pytest.mark.parametrize(
    ("file", "case", "unit", "label", "expected"),
    [
        ("thousands_k.csv", {"salary": 60}, "K", "yes", 0.2366),
        ("score_out_of.csv", {"Score": 12}, "out of 20", "yes", 0.5437),
        ("duration.csv", {"Time taken": 1000}, "s", "yes", 0.6245),
        ("accounting_zero.csv", {"debt": 0}, "$", "yes", 0.5509),
        ("missing_code.csv", {"height": 24}, "", "short", 0.6572),
        ("overall_average.csv", {"Q. 1 /1.00": "1"}, "", "yes", 5 / 8),
    ],
)
def test_numbers_as_course_sites_and_accountants_write_them(file, case, unit, label, expected):
    """By SciPy's normal densities, or by counting."""
    table = opened(file)
    assert posterior(table, case, alpha=0)[label] == pytest.approx(expected, abs=5e-5)
    assert table.data.columns[next(iter(case))].unit == unit


@pytest.mark.parametrize(
    ("file", "counts"),
    [
        ("overall_average.csv", {"no": 6, "yes": 6}),
        ("points_possible.csv", {"B": 6, "D": 6}),
        ("codebook_below.csv", {"no": 6, "yes": 6}),
    ],
)
def test_rows_that_are_no_case(file, counts):
    table = opened(file)
    assert (len(table.table.frame), table.data.counts) == (12, counts)


def test_a_code_for_missing_is_noted_and_can_be_kept():
    table = opened("missing_code.csv")
    assert "-999 in 3 cells of “height”" in message(table.data.notes, "missing-codes")
    assert table.table.reading.markers == {"-999": 3}
    kept = opened("missing_code.csv", keep="-999")
    assert posterior(kept, {"height": 24})["short"] == pytest.approx(0.4139, abs=5e-5)
    assert (kept.table.reading.markers, kept.table.notes) == ({"-999": 3}, ())


def test_genotypes_stay_apart():
    found = opened("genotypes.csv").data.rows["genotype"].value_counts().to_dict()
    assert found == {"AA": 5, "Aa": 10, "aa": 5}


def test_a_score_s_density_is_per_point():
    score = opened("score_out_of.csv").data.columns["Score"]
    assert (score.title, score.per) == ("Score (out of 20)", "per point")
