import re
from collections import Counter
from dataclasses import replace
from urllib.parse import urlsplit

from nbviz.classroom import guide, steps
from tests.pages.visit import ROOT, visit

STEPS = steps.path(steps.TOUR)


def links(page):
    found = page.app.main.get("page_link")
    return {
        link.proto.label.strip("*"): (link.proto.page, link.proto.query_string) for link in found
    }


def test_the_guide_is_written_from_the_tour_s_steps():
    written = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
    emptied = re.sub(r"(?m)^(\| \[\d|### |- (Ask|Answer|Then|Mistake)).*", "", written)
    assert emptied != written == guide.updated(emptied), "Run: python -m nbviz.classroom.guide"


def test_there_are_three_classes_of_75_minutes():
    minutes = Counter()
    for step in STEPS:
        minutes[step.part.number] += step.minutes
    assert minutes == {1: 75, 2: 75, 3: 75}


def test_next_and_back_keep_the_modes():
    page = visit("/bayes_rule?step=chips&present=1")
    assert "Class 1, 2 of 10" in page.text
    assert links(page)["Back"][1] == "present=1&step=hook"
    assert links(page)["Next"] == ("bayes_rule", "present=1&problem=test&step=base-rate")


def test_reset_returns_to_the_start_of_the_step():
    page = visit("/bayes_rule?problem=test&step=base-rate&p=0.5,0.5")
    assert "10/109" not in page.takeaway
    assert "10/109" in page.click("Reset").takeaway


def test_predict_first_asks_the_step_s_own_question():
    page = visit("/joint_table?step=table&ask=1")
    assert not page.takeaway
    assert page.widget("Your guess").options == ["Yes", "No"]
    page.widget("Your guess").set_value("Yes")
    assert "You guessed Yes. As the step opens: No: 61/68" in page.click("Commit").text
    assert not page.click("Reset").takeaway


def test_a_step_with_no_guess_of_its_own_asks_the_lesson_s(monkeypatch):
    plain = replace(steps.by_name()["map"], choices=())
    monkeypatch.setattr(steps, "by_name", lambda: {"map": plain})
    page = visit("/contours?step=map&ask=1")
    assert not page.takeaway
    assert "Which species is the most probable" in page.text


def test_the_sidebar_starts_the_tour():
    assert "Class 1, 1 of" in visit("/contours?data=people").click("Guided tour").text


def test_a_step_of_another_page_is_junk():
    assert visit(f"{urlsplit(STEPS[0].link).path}?step=chips").notices
