"""A ready lecture on any table, and renaming a table under a class that is running."""

import os
from contextlib import closing
from dataclasses import replace

import pytest

from nbviz.classroom import focus, lecture, polls, table
from nbviz.classroom.classes import TABLE, Class, OwnStep
from nbviz.classroom.file import Saved
from nbviz.classroom.renaming import renaming
from nbviz.classroom.store import Store
from nbviz.datasets.bundled import TITLES, bundled
from tests.classroom.rooms import described, orchard
from tests.lessons.reading import Taught
from tests.lessons.test_given import worked
from tests.lessons.test_names import FERRY, NAMED, NAMES, RAW
from tests.pages.uploads import AWKWARD, BLANK_IN_ONE_CLASS, FREQUENCIES, WORD_COUNTS, as_csv

UPLOADS = {name: as_csv(frame) for name, frame in AWKWARD.items()}
UPLOADS |= {"counts": WORD_COUNTS, "blanks": BLANK_IN_ONE_CLASS, "frequencies": FREQUENCIES}


@pytest.mark.parametrize("name", [*TITLES, *UPLOADS, "orchard"])
def test_any_table_gets_75_minutes_of_steps_that_open_on_their_answers(name):
    data = (
        bundled(name)
        if name in TITLES
        else described(UPLOADS[name])
        if name in UPLOADS
        else orchard()
    )
    room = Class("A", TABLE).adding(lecture.ready(data))
    assert 6 <= len(room.steps) <= 12
    assert sum(step.minutes for step in room.steps) == 75
    assert {"bayes_rule", "confusion_matrix"} <= {step.route for step in room.path()}
    for own, step in zip(room.steps, room.path(), strict=True):
        if step.route != "practice":
            taught = Taught(step.link, data)
            assert taught.problems == [], step.link
            assert {*(step.shows or ())} <= focus.parts(taught.lesson).keys()
            assert not own.poll or step.look or own.poll == polls.of_a_lesson(taught.lesson)


def test_it_chooses_a_case_whose_verdict_changes_and_reads_a_cell_as_pandas_does():
    steps = {step.title: step for step in lecture.ready(NAMED)}
    assert len(steps) == 12
    explanation = worked(Taught(steps["Naive Bayes, clue by clue"].link, NAMED)).explanation
    assert len({each.winners for each in explanation.steps()}) == 2
    read = steps["Read a likelihood from the table"]
    params = Class("A", TABLE).adding([read]).path()[0].params
    of_class = FERRY[FERRY.raw_lived == params["of"][0]]
    assert read.poll.marks[0].guess == (of_class.raw_class == params["x.raw_class"][0]).mean()


def test_a_step_that_the_table_cannot_support_is_left_out():
    def routes(name):
        return {step.link.partition("?")[0] for step in lecture.ready(bundled(name))}

    assert {"/contours", "/smoothing"} <= routes("penguins")
    assert not {"/contours", "/densities"} & routes("tennis")


def test_renaming_rewrites_what_we_wrote_and_keeps_the_lecturers_words_and_every_guess():
    own = polls.written("raw_no?", ["raw_yes", "raw_no"], "raw_no", "")
    steps = [*lecture.ready(RAW), OwnStep("Mine", "/prior", "On raw_no", own)]
    with closing(Store(os.environ["NBVIZ_DATABASE_URL"])) as store:
        code, key = store.create(Saved(Class("Ferry", TABLE).adding(steps), table.pack(RAW)))
        for step in ("2", "13"):
            store.guess(code, step, 1, "a", "raw_yes")
        room = store.change(code, key, lambda room: room.revealing("2"))
        room = store.change(code, key, renaming(room, RAW, NAMES), renames=True)
        assert [guess.value for guess in store.saved(code, key).guesses] == ["Saved", "Saved"]
    assert dict(room.names) == NAMES
    assert room.steps[:12] == Class("A", TABLE).adding(lecture.ready(NAMED)).revealing("2").steps
    mine = polls.written("raw_no?", ["Saved", "Lost"], "Lost", "")
    assert room.steps[12] == replace(steps[12], poll=mine, name="13")
