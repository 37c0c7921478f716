import io
import re
import zipfile
from dataclasses import replace
from itertools import combinations

import pandas as pd
import pytest

from nbviz.datasets.bundled import bundled
from nbviz.export.sheets import answers_csv, keys_html, sheets_zip
from nbviz.model import DataError
from nbviz.practice import TOPICS, homework, mark, question
from tests.practice.oracle import solve
from tests.practice.tables import awkward, opened

PENGUINS, SEED = bundled("penguins"), 987654321


@pytest.fixture(scope="module")
def work():
    return homework(PENGUINS, TOPICS, variants=3, seed=SEED)


def pages(work):
    with zipfile.ZipFile(io.BytesIO(sheets_zip(work))) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_there_is_a_different_sheet_for_each_student_and_one_file_of_them_all(work):
    files = pages(work)
    assert list(files) == ["all-sheets.html", *(f"sheet-00{i}.html" for i in (1, 2, 3))]
    together = files.pop("all-sheets.html")
    bodies = [page[page.index("<section>") : page.index("</article>")] for page in files.values()]
    assert len(set(bodies)) == 3
    assert all(body in together for body in bodies)


def test_a_sheet_gives_away_neither_the_seed_nor_the_working(work):
    for secret in (str(SEED), "Answer: ", 'class="working"', "Base rate ignored"):
        assert secret in keys_html(work)
        assert not any(secret in page for page in pages(work).values())


def test_sheets_keys_and_answers_carry_one_mark(work):
    found = [re.findall(r", set (\w+)<", page) for page in (*pages(work).values(), keys_html(work))]
    assert [len(marks) for marks in found] == [3, 1, 1, 1, 3]
    answers = pd.read_csv(io.BytesIO(answers_csv(work)))
    assert {each for marks in found for each in marks} == set(answers["set"]) == {work.set_mark}


def test_the_mark_changes_with_the_key_and_not_with_the_size_of_the_class():
    def marked(data=PENGUINS, topics=("odds",), variants=1, seed=SEED, per_topic=1):
        return homework(data, topics, variants, seed, per_topic).set_mark

    assert marked(variants=2) == marked()
    others = [{"data": bundled("people")}, {"topics": ["logs"]}, {"seed": 1}, {"per_topic": 2}]
    assert marked() not in [marked(**other) for other in others]


def test_the_mark_changes_with_a_role_or_a_cell_and_not_from_one_reading_to_the_next():
    rows = [f"{i % 4 + 2 * (i % 2)},{'ab'[i % 2]}" for i in range(40)]

    def made(rows=rows, **choices):
        content = "\n".join(["floor,kind", *rows]).encode()
        data = opened(content, **{"class": ["kind"]}, **choices)
        return homework(data, ["categorical"], 3, SEED)

    numeric, labels = (made(**{"role.floor": [role]}) for role in ("numeric", "categorical"))
    assert numeric.sheets != labels.sheets
    assert numeric.set_mark != labels.set_mark
    assert made().set_mark == made().set_mark != made(["2,a", *rows[1:]]).set_mark


def test_no_two_choices_of_topics_share_a_mark():
    choices = [*combinations(["odds", "logs", "smoothing", "mle", "map", "statements"], 3)]
    marks = {homework(PENGUINS, c, 1, SEED, n).set_mark for c in choices for n in range(1, 6)}
    assert len(marks) == 5 * len(choices)


def test_a_mark_begins_as_it_did_on_sheets_that_are_already_printed():
    assert homework(PENGUINS, ["odds"], 1, 7).set_mark.startswith("K6N")


def test_many_seeds_share_a_mark():
    # 2,000 draws from 3,087 marks give 3,087 × (1 − e^(−2,000/3,087)) = 1,472 different ones.
    marks = {homework(PENGUINS, ["statements"], 1, seed).set_mark for seed in range(2000)}
    assert 1400 < len(marks) < 1550


def test_sheets_and_keys_need_nothing_from_outside(work):
    for page in (*pages(work).values(), keys_html(work)):
        assert not re.search(r"<script|<link|src=|href=|url\(|@import|http", page)


def test_the_csv_answers_the_sheets_as_printed(work):
    answers, files = pd.read_csv(io.BytesIO(answers_csv(work))), pages(work)
    assert len(answers) == 3 * len(TOPICS)
    for row in answers.itertuples():
        asked = work.sheets[row.sheet - 1][row.question - 1]
        assert row.topic == TOPICS[asked.topic]
        if asked.choices:
            assert mark(asked, row.choice).outcome == "right"
            continue
        printed = files[f"sheet-00{row.sheet}.html"].split("<section>")[row.question]
        assert row.answer == pytest.approx(solve(asked.topic, printed)[0], rel=1e-5)
        assert mark(asked, f"{row.answer + (1.1 * row.tolerance or 1):.9f}").outcome != "right"


def test_asking_for_more_leaves_the_questions_already_set_as_they_were(work):
    fewer = homework(PENGUINS, ["odds", "gaussian", "odds"], variants=2, seed=SEED, per_topic=2)
    assert [asked.topic for asked in fewer.sheets[1]] == ["gaussian", "gaussian", "odds", "odds"]
    assert all(asked in work.sheets[1] for asked in fewer.sheets[1][::2])


def test_practice_with_the_same_seed_is_not_the_homework(work):
    assert question(PENGUINS, "odds", SEED) not in sum(work.sheets, ())


def test_no_sheet_asks_for_the_same_answer_twice_on_one_topic():
    for topic in ("categorical", "statements"):
        for sheet in homework(bundled("football"), [topic], 10, seed=1, per_topic=5).sheets:
            assert len({asked.choices.get(asked.answer, asked.answer) for asked in sheet}) == 5


def test_a_users_text_stays_text_on_paper_and_in_a_spreadsheet():
    data = awkward()["hostile"]
    columns = {name: replace(column, unit="=cmd<i>") for name, column in data.columns.items()}
    work = homework(replace(data, title="<script>", columns=columns), TOPICS, 1, seed=1)
    for page in (*pages(work).values(), keys_html(work)):
        assert not re.search("<script|<img|<b>|<i>", page)
    assert "'=cmd<i>²" in set(pd.read_csv(io.BytesIO(answers_csv(work)))["unit"])


@pytest.mark.parametrize(
    ("topics", "variants", "per_topic", "message"),
    [
        ([], 1, 1, "at least one"),
        (["sums"], 1, 1, "no topic"),
        (["gaussian"], 1, 1, "needs a measurement"),
        (["odds"], 0, 1, "from 1 to 200"),
        (["odds"], 201, 1, "from 1 to 200"),
        (["odds"], 2.5, 1, "whole number"),
        (["odds", "logs", "smoothing"], 200, 5, "3,000 questions"),
        (["odds"], 1, 6, "from 1 to 5"),
    ],
)
def test_a_bad_order_is_refused_with_the_remedy(topics, variants, per_topic, message):
    with pytest.raises(DataError, match=message):
        homework(bundled("football"), topics, variants, 1, per_topic)
