"""/given: a question's table as it is typed or pasted, and its mistakes."""

import json
import math
import re
from fractions import Fraction as F
from urllib.parse import urlencode

import pytest

from nbviz.datasets.bundled import bundled
from nbviz.export.code import bayes_script
from nbviz.lessons.shared.lesson import Unfinished, Working
from nbviz.practice import topics_for
from nbviz.publish.site import offline_page
from nbviz.stage.view import View, changed
from nbviz.text.typed import as_csv
from tests.export.code.test_scripts import run_python
from tests.lessons.exam_questions import EXAMS
from tests.lessons.reading import Taught
from tests.lessons.test_offline import scene_in
from tests.pages.views import ROOT
from tests.practice.tables import every_table, question_on
from tests.sweeps import some

CASES = {
    name: (ROOT / f"tests/tables/files/given_{name}.csv").read_text(encoding="utf-8")
    for name in ("probabilities", "counts", "means", "costs")
}


def opened(query):
    return Taught(f"/given?{urlencode(query, doseq=True)}")


def typed(table, **more):
    return opened({"table": as_csv(line.split(";") for line in table.split("\n")), **more})


def edited(query, text="", pasted=""):
    return changed(query, Taught("/given").lesson.above[0].edit(View(query), text, pasted))


def worked(taught):
    return next(block for block in taught.blocks if isinstance(block, Working))


def posterior(taught):
    return [*worked(taught).explanation.posterior.values()]


@pytest.mark.parametrize("name", EXAMS)
def test_an_exam_question_gets_the_answer_that_was_worked_by_hand(name):
    exam = EXAMS[name]
    seen = {f"given.x.{feature}": value for feature, value in exam.seen.items()}
    taught = typed(exam.table, **seen, **{"given.alpha": exam.alpha or "0"})
    exact = isinstance(exam.first_class, F)
    assert posterior(taught)[0] == (exam.first_class if exact else pytest.approx(exam.first_class))
    assert exam.says in taught.text
    assert taught.problems == []
    kinds = {"one curve, with variances": "plot", "two curves": "plot"}
    assert [panel["type"] for panel in taught.pictures] == [kinds.get(name, "verdicts")]


def as_people_paste(text):
    rows = [line.split(",") for line in text.splitlines()]
    for table in (rows, [*zip(*rows, strict=True)]):
        yield "\n".join(",".join(row) for row in table)
        yield "\r\n".join("\t".join(row).upper() for row in table) + "\r\n\r\n"
        yield "Exercise 3\n\n" + "\n".join(";".join(row).replace(".", ",") for row in table)
        head, *body = (f"| {' | '.join(row)} |" for row in table)
        yield "\n".join([head, "|---" * len(table[0]) + "|", *body])
        yield "\n".join("\t".join(row) for row in table).partition("\t")[2]  # with no corner
    yield "\n".join(",".join([*row[1:], row[0]]) for row in rows)


@pytest.mark.parametrize(
    ("name", "first_class"),
    [("probabilities", F(28, 29)), ("counts", F(90, 307)), ("costs", F(19, 25)), ("means", 0.5866)],
)
def test_a_pasted_table_gives_one_answer_however_it_is_laid_out(name, first_class):
    for text in as_people_paste(CASES[name]):
        found = posterior(opened(edited({}, pasted=text) | {"given.x.measurement": "11"}))[0]
        assert (round(found, 4) if name == "means" else found) == first_class, text


@pytest.mark.parametrize(
    "text",
    [
        ",positive,negative,Total\nill,40,10,50\nwell,95,855,950\nTotal,135,865,1000",
        "test,P(test|ill),P(test|well)\nprior,0.05,0.95\npositive,0.8,0.1",
        ",positive,negative\nill,40,10\nwell,95,855",
        "feature,value,ill,well\nprior,,5%,95%\ntest,positive,0.8,0.1\n,negative,0.2,0.9",
        "class,P(class),P(+ | class),P(not + | class)\nill,1 in 20,40 of 50,\nwell,,1 out of 10,",
    ],
)
def test_a_medical_test_as_books_print_it(text):
    assert posterior(opened(edited({}, pasted=text)))[0] == F(8, 27)


def test_the_corner_may_say_that_the_rows_are_features():
    assert posterior(opened(edited({}, pasted="word,a,b\nwin,0.6,0.1\nnow,0.2,0.4")))[0] == F(3, 4)


@pytest.mark.parametrize(
    ("table", "says", "cells"),
    [
        ("c;prior\na;0.7\nb;0.2", "priors add up to 0.9, and not 1", [(1, 1), (2, 1)]),
        ("c;u = x;u = y\na;0.5;0.6\nb;1;0", "“u” for “a” add up to 1.1", [(1, 1), (1, 2)]),
        ("c;u = x;u = y;u = z\na;0.5;;\nb;1;0;0", "Only the last share", [(1, 2)]),
        ("c;u\na;-0.1\nb;1", "“u” for “a” is -0.1", [(1, 1)]),
        ("c;u\na;0.1\nb;30", "“u” for “b” is 30, and no probability is above 1", [(2, 1)]),
        ("c;u\na;0.1\nb;", "“u” for “b” is empty", [(2, 1)]),
        ("c;u\na;0.1\nb;half", "“half” is not a number", [(2, 1)]),
        ("c;total;u\na;5;6\nb;5;1", "more than its total of 5", [(1, 2)]),
        ("c;total;u\na;5.5;1\nb;5;1", "“total” for “a” is not whole", [(1, 1)]),
        ("c;mean;sd\na;1;2\nb;1;0", "“sd” for “b” is 0", [(2, 2)]),
        ("c;u: mean\na;1\nb;2", "A bell curve takes two headings", [(0, 1)]),
        ("c;mean;sd;var\na;1;1;1\nb;1;1;1", "“var” says what another heading does", [(0, 3)]),
        ("c;u;U\na;1;1\nb;0;0", "“U” says what another heading does", [(0, 2)]),
        ("c;u\na;1\na;0", "Two classes are called “a”", [(1, 0)]),
        ("c;u\na;1\n;0", "A class has no name", [(2, 0)]),
        ("c;\na;1\nb;0", "no heading", [(0, 1)]),
        ("c;u\na;1", "at least two classes", []),
        ("c\n" + "\n".join("abcdefg"), "There are 7 classes", []),
        (f"c;{';'.join('ABCDEFGHIJKLM')}\na{';1' * 13}\nb{';0' * 13}", "12 features", []),
        ("c;plus;minus\na;0.9;0.1\nb;0.2;0.8", "add up to 1 in every class", [(0, 1), (0, 2)]),
    ],
)
def test_a_mistake_is_named_with_its_cells_and_what_was_typed_stays(table, says, cells):
    with pytest.raises(Unfinished) as unfinished:
        typed(table)
    sheet, problem = unfinished.value.above
    assert says in str(problem)
    assert sorted(sheet.wrong) == cells
    assert sheet.cells == [line.split(";") for line in table.split("\n")]


def test_last_shares_fill_themselves_in_and_empty_rows_and_columns_count_for_nothing():
    taught = typed("c;prior;u = x;u = y;spare\na;30%;2/8;;\n;;;;\nb;;0.5;;")
    assert taught.lesson.above[0].filled == {(3, 1): "0.7", (1, 3): "6/8", (3, 3): "0.5"}
    assert posterior(taught)[0] == F(3, 17)


@pytest.mark.parametrize(
    "heading", ["loss of smell", "cost: high", "high density = yes", "age <= 30"]
)
def test_a_feature_may_be_named_like_one_of_our_words(heading):
    taught = typed(f"c;{heading}\na;0.9\nb;0.3")
    assert (posterior(taught)[0], worked(taught).losses) == (F(3, 4), {})


def test_what_cannot_be_smoothed_is_named():
    taught = typed(
        "c;prior;u;v\na;0.5;0/4;0.5\nb;;2/4;0.25", **{"given.alpha": 1, "given.prior_alpha": 1}
    )
    assert posterior(taught)[0] == F(2, 5)  # 1/6 × 1/2 against 3/6 × 1/4
    assert "Only counts can be smoothed, and not “v” or the prior" in taught.text


def test_an_observation_outlasts_an_edit_unless_its_value_has_gone():
    query = {"given.x.u": ["y"], "given.x.v": ["no"]}
    assert {*edited(query, "c,u = x,u = y,v\na,1,0,1\nb,0,1,0")} == {*query, "table"}
    assert {*edited(query, "c,u = x,u = z,v\na,1,0,1\nb,0,1,0")} == {"given.x.v", "table"}
    assert {*edited(query, "c,u = x,u = y,v\na,1,0,\nb,0,1,0")} == {*query, "table"}


def test_the_losses_reach_the_question_the_working_the_script_and_the_offline_page():
    taught = opened({"table": CASES["costs"]})
    assert (
        "sound, at 76.00%. The best action is scrapped, with an expected loss of 0.7600"
        in taught.takeaway
    )
    marks = [(mark.guess, bool(mark.mistake)) for mark in taught.lesson.question.marks()]
    assert marks == [("scrapped", False), ("passed", True)]
    assert r"0.76 \times 0 + 0.24 \times 8 = 1.92" in taught.text
    printed = run_python(bayes_script(worked(taught).explanation, worked(taught).losses).write())
    assert "Expected loss of passed: 1.92\nExpected loss of scrapped: 0.76" in printed
    saved = scene_in(offline_page(taught.lesson, bundled("penguins"), "A question"))
    assert re.search(r"loss if passed.*<td>8</td>", json.loads(saved)["views"][0]["above"], re.S)


OPEN_HERE = {"frequencies", "joint_table", "total_probability", "categorical", "two_features"}
OPEN_HERE |= {"smoothing", "odds", "costs"}


@pytest.mark.parametrize("name", every_table())
def test_a_practice_question_opens_with_numbers_that_give_its_answer(name):
    for topic in sorted(OPEN_HERE.intersection(topics_for(every_table()[name]))):
        for seed in some(range(6)):
            asked = question_on(name, topic, seed)
            taught = opened({k: v for k, v in asked.given.params.items() if k != "data"})
            found = worked(taught).explanation
            shares = [*found.posterior.values()] if found.posterior else []
            likelihoods = [*found.terms[0].likelihood.values()]
            could_be = {
                "total_probability": [found.evidence],
                "smoothing": likelihoods,
                "joint_table": [*shares, *likelihoods, *found.joint.values()],
                "odds": [shares[0], shares[0] / shares[1]] if topic == "odds" else [],
                "costs": [min((found.expected_loss(worked(taught).losses) or {0: 0}).values())],
            }.get(topic, shares)
            assert taught.problems == []
            assert any(math.isclose(x, asked.answer, rel_tol=1e-5) for x in could_be), (topic, seed)
