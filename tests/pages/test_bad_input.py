"""A mistake is explained where it was made, and what was typed is still there."""

import re

import pytest

from nbviz.datasets import drawing
from nbviz.lessons.shared.lesson import ARITHMETIC
from tests.lessons.reading import posterior_lines
from tests.pages.visit import visit


@pytest.mark.parametrize(
    ("link", "key", "typed", "reason"),
    [
        ("/spam", "n.money.spam", "-3", "-3"),
        ("/spam", "n.money.spam", "21", "0 to 20"),
        ("/spam", "n.dear.normal", "2.5", "whole number"),
        ("/spam", "n.dear.normal", "", "not a number"),
        ("/spam", "n.emails.spam", "0", "at least 1"),
        ("/bayes_rule", "h", "Alone", "2 to 6"),
        ("/bayes_rule", "h", "a\nb\nc\nd\ne\nf\ng", "2 to 6"),
        ("/bayes_rule", "h", "Twin\nTwin", "same name"),
        ("/bayes_rule", "h", "", "2 to 6"),
        ("/bayes_rule", "e", " ", "no name"),
        pytest.param("/bayes_rule", "e", "a" + " " * 10_000, "10,001 characters", id="too long"),
    ],
)
def test_a_mistake_stays_in_its_box(link, key, typed, reason):
    page = visit(link)
    before = page.widget(key).value
    page.set(key, typed)
    assert reason in page.said("error")[0]
    assert page.widget(key).value == typed
    assert page.takeaway

    assert page.set(key, before).said("error") == []
    assert page.params == {}


@pytest.mark.parametrize("key", ["n.money.spam", "file.class", "unknown"])
def test_an_overlong_parameter_leaves_the_link_with_a_notice(key):
    page = visit(f"/spam?smooth=1&{key}={'1' * 10_001}")
    assert "10,001 characters" in page.notices[0]
    assert page.params == {"smooth": "1"}


@pytest.mark.parametrize(
    ("link", "box", "button"),
    [
        ("/practice", "Your answer", "Check"),
        ("/bayes_rule?ask=1", "Guess (%)", "Commit"),
        ("/classroom", "The code on the lecturer’s screen", "Join"),
    ],
)
def test_an_overlong_entry_in_a_form_is_refused(link, box, button):
    assert "10,001 characters" in visit(link).submit(box, "1" * 10_001, button).text


def test_the_largest_drawing_fits_in_a_link():
    points = drawing.written(*(("AB"[i % 2], i / 250, i % 7 / 7) for i in range(500)))
    page = visit(f"/sandbox?points={points}")
    assert (page.notices, page.params) == ([], {"points": points})


@pytest.mark.parametrize("view", ["text", "logs"])
def test_an_empty_message(view):
    page = visit(f"/spam?view={view}&spam.x.text=")
    assert "The message is empty" in page.said("warning")[0]
    assert page.values["spam.x.text"] == ""


@pytest.mark.parametrize(
    "link",
    [
        "/bayes_rule?l1=0&l2=0",
        "/bayes_rule?l1=1&l2=1&then=other&flip=1",
        "/spam?word.password=present&word.money=absent",
        "/smoothing?prior=0,1,0",
        "/prior?by=island&x.island=Torgersen&prior=0,1,1",
        "/joint_table?by=island&x.island=Torgersen&prior=0,1,1",
        "/classify?use=island&x.island=Torgersen&prior=0,1,1",
        "/classify?view=pulls&use=island&x.island=Torgersen&prior=0,1,1",
        "/independence?view=copies&by=island&x.island=Torgersen&prior=0,1,1&copies=3",
    ],
)
def test_evidence_that_every_class_rules_out(link):
    page = visit(link)
    assert re.search(r"(?i)(every|both) [^.]*rule[sd] [^.]*out", page.text)
    assert posterior_lines(page.unfold(ARITHMETIC).text) == []
    assert page.notices == []
    assert len(page.params) == link.count("=")
