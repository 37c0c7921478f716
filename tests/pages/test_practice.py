from unittest import mock
from urllib.parse import urlencode

import pytest

from nbviz import practice
from nbviz.datasets.bundled import TITLES, bundled
from nbviz.practice.problem import written
from tests.pages.uploads import FRUIT, uploaded
from tests.pages.visit import visit
from tests.sweeps import some

QUESTION = practice.question(bundled("penguins"), "joint_table", 7)


@pytest.fixture
def page():
    return visit("/practice?topic=joint_table&q=7")


def answer(page, text):
    page.widget("Your answer").set_value(text)
    return page.click("Check")


def test_the_right_answer_brings_the_working(page):
    assert "The working" not in page.text
    assert answer(page, QUESTION.answer_text).said("success")
    assert "The working" in page.text


def test_a_mistake_is_named_and_linked(page):
    mistake = QUESTION.mistakes[0]
    assert mistake.name in answer(page, written(mistake.value)).said("warning")[0]
    assert mistake.link.route in [link.proto.page for link in page.app.main.get("page_link")]
    assert "Attempts so far: 1" in page.text


def test_an_unreadable_answer_costs_no_attempt_and_stays(page):
    assert "Attempts so far: 0" in answer(page, "about half").text
    assert page.widget("Your answer").value == "about half"


def test_hints_come_one_at_a_time_and_then_the_working(page):
    for number in range(1, len(QUESTION.hints) + 1):
        assert f"Hint {number} of" in page.click("Hint").text
        assert "The answer is" not in page.text
    assert f"The answer is {QUESTION.answer_text}" in page.click("Show the working").text


def test_the_next_question_starts_clean(page):
    before = answer(page, "0.999").text
    page.click("Next question")
    assert page.widget("Question").value == 8
    assert page.widget("Your answer").value == ""
    assert "Attempts" in before
    assert "Attempts" not in page.text


def test_no_statement_is_preselected():
    page = visit("/practice?topic=statements")
    assert page.widget("Your answer").value is None
    key = practice.question(bundled("penguins"), "statements", 1).answer
    assert answer(page, key).said("success")


@pytest.mark.parametrize("name", TITLES)
def test_each_mistake_s_link_opens_as_it_is(name):
    data = bundled(name)
    questions = [practice.question(data, kind, 3) for kind in practice.topics_for(data)]
    links = {
        f"/{m.link.route}?{urlencode(m.link.params, doseq=True)}"
        for question in questions
        for m in question.mistakes
    }
    assert len(links) > 8
    for link in some(sorted(links)):
        lesson = visit(link)
        assert lesson.takeaway, link
        assert not lesson.notices + lesson.said("error"), link


def homework_in_a_tab(holding):
    page = visit("/practice?view=homework")
    assert "downloads" not in page.tools  # they might be for another seed
    answer = {"question": page.tools["homeworkSeed"]["question"], "seed": holding}
    with mock.patch("nbviz.app.mount.asked_by", lambda tool: answer):
        return page.run()


def test_homework_gets_a_seed_of_its_own_and_a_warning():
    pages = [homework_in_a_tab(holding) for holding in (None, None, "damaged", "9" * 16)]
    assert len({int(page.widget("Seed").value) for page in pages}) == 4
    assert "Anyone with the seed can make the key" in pages[0].text
    assert pages[0].params == {"view": "homework"}


def test_homework_takes_the_seed_that_the_tab_holds_and_gives_it_a_typed_one():
    page = homework_in_a_tab("0")
    assert page.widget("Seed").value == "0"
    assert page.set("Seed", "4242").tools["homeworkSeed"]["seed"] == 4242
    assert page.params == {"view": "homework"}


def test_homework_is_offered_as_quizzes_that_own_up_to_being_untried():
    page = visit("/practice?view=homework&seed=1")
    assert page.tools["downloads"]["titles"][3:] == ["Moodle XML", "Canvas QTI"]
    assert "Moodle’s import form and a real Canvas are untried" in page.text


@pytest.mark.parametrize(
    ("query", "complaint"),
    [("topics=", "no topic"), ("sheets=200&each=5", "limit is 2,400")],
)
def test_impossible_homework_is_explained(query, complaint):
    assert complaint in visit(f"/practice?view=homework&seed=1&{query}").said("error")[0]


def test_a_seed_on_an_uploaded_table_never_changes():
    data = uploaded(FRUIT).app.session_state["uploaded"]
    (sheet,) = practice.homework(data, ["categorical", "gaussian", "two_features"], 1, 2026).sheets
    assert list(data.columns) == ["width", "weight", "colour"]
    assert [question.answer_text for question in sheet] == ["0.7143", "0.2411", "0.8576"]


def test_all_topics_in_a_released_link_are_still_the_first_twelve():
    link = "/practice?view=homework&seed=5&sheets=200"
    page = visit(f"{link}&topics=*")
    assert len(page.widget("topics").value) == 12
    assert page.said("error") == []
    assert "Question 15" in "".join(
        page.set("all topics", True).set("sheets", "2").said("markdown")
    )


def test_a_new_homework_includes_naive_bayes_and_a_link_with_no_topics_keeps_its_own():
    assert "two_features" in visit("/practice").set("view", "homework").params["topics"]
    old = visit("/practice?view=homework").set("view", "questions").set("view", "homework")
    assert old.widget("topics").value == [
        "frequencies",
        "joint_table",
        "total_probability",
        "categorical",
    ]
