"""The course as written: its length, its names, and that each step has what it refers to."""

import pytest

from nbviz import practice
from nbviz.classroom import focus, steps
from nbviz.classroom.steps import COURSE, TOUR
from nbviz.datasets.bundled import bundled
from tests.lessons.reading import Taught

STEPS = steps.path(COURSE)
LESSONS = [step for step in STEPS if not step.back_to]
QUESTIONS = [step for step in STEPS if step.back_to]

# Links and students' browsers hold these.
RELEASED = """
hook chips base-rate flip twice data table density height prior map outside within copies software
zero spam logs accuracy overfit practice
two-bags likelihood posterior starting-belief the-rule rare-illness check-counting meet-the-penguins
rows-and-columns bayes-table check-table curves height-and-area highest-curve areas check-curves
multiply naive two-measurements too-sure check-naive never-seen spam-filter check-smoothing mistakes
recall new-birds check-judging
draw xor best-fit best-bell beta tuning why invented straight telling digits
one-outlier best-share best-curve imagined-birds choosing-alpha check-estimates why-naive
invented-birds straight-border telling-words paint-a-digit dreams check-parameters
costs umbrella
"""


def named(step):
    return step.name


def test_every_name_is_kept_and_none_is_used_twice():
    names = [step.name for step in [*steps.path(TOUR), *STEPS]]
    assert len(names) == len(set(names))
    assert set(RELEASED.split()) <= set(names)


def test_it_takes_about_an_hour_and_each_chapter_ends_with_practice():
    further = sum(step.minutes for step in STEPS if step.part.title.startswith("Further"))
    assert 50 <= sum(step.minutes for step in STEPS) - further <= 70
    assert further <= 30
    assert {chapter[-1].route for chapter in steps.parts(COURSE).values()} == {"practice"}


@pytest.mark.parametrize("step", LESSONS, ids=named)
def test_a_step_is_short_and_asks_for_a_prediction_or_a_move(step):
    assert len(step.says.split()) <= 90
    assert step.question
    assert step.answer
    assert bool(step.goal) != (step.right in step.choices)


@pytest.mark.parametrize("step", LESSONS, ids=named)
def test_a_step_shows_what_it_names_and_whatever_its_picture_can_move(step):
    taught = Taught(step.link)
    types = {panel["type"] for panel in [*taught.scene["picture"], *taught.scene["side"]]}
    assert set(step.shows) <= {*types, *taught.scene["controls"], *focus.EXTRAS}

    picture = focus.focused(taught.lesson, step).scene().picture
    layers = [layer for panel in picture for layer in getattr(panel, "layers", ())]
    dragged = {"rule": ["at"], "point": ["across", "up"]}
    moved = [getattr(layer, key) for layer in layers for key in dragged.get(layer.type, ())]
    moved += [panel.pick for panel in picture if panel.type == "grid" and panel.pick]
    assert picture
    assert {control.key for control in moved} <= set(step.shows)


@pytest.mark.parametrize("step", QUESTIONS, ids=named)
def test_a_mistake_leads_back_and_never_ahead(step):
    (topic,), (seed,) = step.params["topic"], step.params["q"]
    question = practice.question(bundled("penguins"), topic, int(seed))
    assert set(step.back_to) - {m.name.name for m in question.mistakes} == {"otherwise"}
    assert set(step.back_to.values()) <= {*map(named, STEPS[: STEPS.index(step)])}


def test_each_word_in_bold_is_in_the_glossary():
    bold = {word.lower() for step in STEPS for word in step.says.split("**")[1::2]}
    known = {word.lower() + ending for word in steps.glossary() for ending in ("", "s")}
    assert {word for word in bold - known if not word[0].isdigit()} == set()


def test_the_figures_that_no_picture_shows():
    rows = bundled("penguins").rows
    chinstraps = rows[rows.species == "Chinstrap"]
    light_females = (chinstraps.sex == "female") & (chinstraps.body_mass_g <= 4201.75)
    says = steps.by_name()["naive"].says
    assert (light_females.mean(), rows.sex.isna().sum()) == (0.5, 9)
    assert "50% of Chinstraps are light females" in says
    assert "nine birds" in steps.by_name()["multiply"].says
