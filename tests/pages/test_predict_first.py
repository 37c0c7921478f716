"""With ask=1, nothing gives the answer away until the student commits or skips."""

import pytest

from tests.pages.views import VIEWS, having
from tests.pages.visit import visit
from tests.sweeps import some

# Each of these shows a posterior, or the score that was asked about. Without an "answer", the
# Bayes table stops before the joints, which tests/browser/test_links.py holds.
TELLING = {"answer", "verdicts", "pulls", "regions", "trainingPoints", "trail"}
TELLING |= {"icons", "tree", "areas", "formula", "telling", "weighted", "border", "invented"}
TELLING |= {"pixelPulls", "gallery", "shading", "story"}


def parts(scene):
    panels = [*scene["picture"], *scene["side"], *scene["foot"]]
    return [*panels, *(layer for panel in panels for layer in panel.get("layers", []))]


def hidden(page):
    return not page.takeaway and "Commit" in page.buttons


@pytest.mark.parametrize("link", some(VIEWS, 2))
def test_the_answer_waits_for_the_student(link):
    usual, page = visit(link), visit(having(link, "ask=1"))
    assert "Commit" not in usual.buttons
    assert hidden(page)
    (scene,) = page.scenes
    assert not TELLING & {part["type"] for part in parts(scene)}
    assert not any(part.get("height") == "posterior" for part in parts(scene))
    assert parts(scene) != parts(usual.scene)
    assert r"\approx" not in page.text
    assert not page.app.dataframe
    guesses = [node for node in page.app.main if str(getattr(node, "key", "")).startswith("guess_")]
    assert guesses
    assert not any(guess.value for guess in guesses)

    assert hidden(page.click("Commit"))
    assert "Make a guess" in page.said("error")[0]

    page.click("Skip")
    assert (page.takeaway, page.scenes) == (usual.takeaway, usual.scenes)


def test_the_guess_stands_beside_the_answer():
    page = visit("/contours?ask=1")
    page.widget("Your guess").set_value("Gentoo")
    page.widget("How sure? (%)").set_value("70")
    (said,) = [text for text in page.click("Commit").said("markdown") if "You guessed" in text]
    assert all(part in said for part in ["Gentoo, at 70%", "Chinstrap, at 99.49%", "0.47%"])

    assert hidden(page.click("Ask again"))
    assert page.widget("Your guess").value is None


@pytest.mark.parametrize(("typed", "reason"), [("150", "0 to 100"), ("lots", "not a number")])
def test_a_guess_that_cannot_be_read_is_kept(typed, reason):
    page = visit("/bayes_rule?ask=1")
    page.widget("Guess (%)").set_value(typed)
    assert hidden(page.click("Commit"))
    assert reason in page.said("error")[0]
    assert page.widget("Guess (%)").value == typed


@pytest.mark.parametrize(
    ("link", "option", "value"),
    [
        ("/bayes_rule", "problem", "test"),
        ("/prior", "Data set", "people"),
        ("/independence", "view", "copies"),
    ],
)
def test_a_new_question_is_asked_afresh(link, option, value):
    assert hidden(visit(f"{link}?ask=1").click("Skip").set(option, value))


def test_the_switch():
    page = visit("/prior").set("Predict first", True)
    assert page.params == {"ask": "1"}
    assert hidden(page)
