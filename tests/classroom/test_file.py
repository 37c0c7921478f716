"""A class's table and its file: whole after a journey, and refused clearly when damaged."""

import json
import pickle
from dataclasses import replace
from random import Random

import numpy as np
import pandas as pd
import pytest

from nbviz import practice
from nbviz.app.routes import ROUTES
from nbviz.classroom import file, table
from nbviz.classroom.classes import Class, Guess
from nbviz.classroom.file import Saved
from nbviz.datasets import drawing, load
from nbviz.lessons.shared.lesson import Mark
from nbviz.model import DataError
from nbviz.tables import Limits
from tests.classroom import rooms
from tests.pages.uploads import AWKWARD, as_csv
from tests.sweeps import some

WORDS = pd.DataFrame(
    np.random.default_rng(0).poisson(0.3, (40, 30)), columns=[f"w{n}" for n in range(30)]
).assign(label=["ham", "spam"] * 20)
TABLES = {
    "orchard": rooms.orchard,
    "frequencies": lambda: rooms.described(as_csv(load("titanic"))),
    "word counts": lambda: rooms.described(as_csv(WORDS), words="yes"),
    **{name: lambda name=name: rooms.described(as_csv(AWKWARD[name])) for name in AWKWARD},
}


def read(content):
    return file.read(content, ROUTES, Limits())


@pytest.mark.parametrize("name", some(TABLES))
def test_students_get_the_table_that_the_lecturer_had(name):
    ours = TABLES[name]()
    theirs = table.unpack(table.pack(ours), Limits())
    pd.testing.assert_frame_equal(theirs.table, ours.table, check_exact=True)
    assert [*theirs.columns.items()] == [*ours.columns.items()]
    for fact in ("title", "target", "noun", "nouns", "classes"):
        assert getattr(theirs, fact) == getattr(ours, fact)
    topic = practice.mixed_topic(ours, 1)
    assert practice.question(theirs, topic, 1).prompt == practice.question(ours, topic, 1).prompt


def test_a_drawing_can_be_the_table():
    ours = drawing.drawn(drawing.SHAPES["blobs"])
    pd.testing.assert_frame_equal(table.unpack(table.pack(ours), Limits()).rows, ours.rows)


def test_a_column_that_is_left_out_stays_behind_with_the_rest_of_the_file():
    content = b"Private: ask Flo\n\n" + rooms.ORCHARD
    assert b"Flo" not in table.pack(rooms.described(content, role_name="left out"))


def test_a_table_that_is_too_large_is_refused():
    rows = pd.DataFrame({"x": np.random.default_rng(0).random(300_000), "c": ["a", "b"] * 150_000})
    with pytest.raises(DataError, match="may take 5 MB"):
        table.pack(rooms.described(as_csv(rows)))


def test_a_file_gives_back_what_was_saved():
    room = rooms.saved().room.asking("1", 2).revealing("1")
    guesses = [*[Guess("1", 1, "apple")] * 3, Guess("1", 2, "lemon"), Guess("2", 1, 1 / 3)]
    for saved in (Saved(room, rooms.saved().table, guesses), Saved(Class("A", "tennis"), None, [])):
        assert read(file.write(saved)) == saved


def test_a_file_that_an_editor_has_saved_again_is_the_same_class():
    saved = replace(rooms.saved(), guesses=[])
    spread = json.dumps(json.loads(file.write(saved)), indent=4, ensure_ascii=False)
    assert read(spread.replace("\n", "\r\n").encode("utf-8-sig")) == saved


def test_a_file_of_version_1_opens_whole():
    """The sample was saved by a released version, and never changes."""
    saved = rooms.sample()
    first, second, third = saved.room.steps
    assert (saved.room.title, saved.room.paced, saved.room.current) == ("Fruit", False, "2")
    assert (first.title, first.link, first.words) == (
        "Weigh it",
        "/densities?x.weight+%28g%29=120",
        "Drag it.",
    )
    assert (first.poll.choices, first.poll.round) == (("apple", "lemon"), 2)
    assert (first.poll.answer, first.poll.revealed) == ("It is light.", True)
    assert second.poll.marks == (Mark(10 / 109), Mark(0.9, "Condition flipped"))
    assert (third.name, third.poll) == ("3", None)
    assert saved.guesses == [
        *[Guess("1", 1, "apple")] * 2,
        Guess("1", 2, "lemon"),
        Guess("2", 1, 0.9),
    ]
    data = table.unpack(saved.table, Limits())
    assert (data.counts, data.nouns) == ({"apple": 3, "lemon": 3}, "specimens")
    assert data.rows["weight (g)"].fillna(0).tolist() == [150.5, 170, 160, 110, 0, 125]
    assert data.rows["colour"].tolist()[:2] == ["red", "green"]
    assert data.rows["note"].fillna("").tolist()[1:3] == ["a sweet one from the top", ""]


def test_a_file_of_version_2_opens_whole():
    room = rooms.sample(2).room
    first, *_, last = room.steps
    assert dict(room.names) == {"label.fruit.lemon": "Citron", "unit.weight (g)": "gram"}
    assert (first.shows, first.look, first.poll.choices) == (("plot.1",), True, ("apple", "Citron"))
    assert (last.shows, last.formatted, last.notes, last.minutes) == ((), True, "Slowly.", 5)
    assert last.words == "- *One*\n- $x^2$"


def changed(*path, to):
    whole = part = json.loads(file.write(rooms.saved()))
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = to
    return json.dumps(whole).encode()


def test_a_newer_file_is_refused_as_newer():
    with pytest.raises(DataError, match="from a newer nbviz: it has version 3"):
        read(b'{"format": "nbviz class", "version": 3, "class": "something else"}')


DAMAGED = {
    "empty": lambda: b"",
    "a table": lambda: rooms.ORCHARD,
    "a pickle": lambda: pickle.dumps(rooms.saved()),
    "cut short": lambda: file.write(rooms.saved())[:-40],
    "deep": lambda: b'{"x":' + b"[" * 100_000,
    "another format": lambda: changed("format", to="notebook"),
    "no table": lambda: changed("table", to=None),
    "a noun that is markup": lambda: changed("table", "noun", to="![x](y)"),
    "a short column": lambda: changed("table", "columns", 0, "values", to=[1]),
    "no such class column": lambda: changed("table", "target", to="note"),
    "another site": lambda: changed("class", "steps", 0, "link", to="//example.org/"),
    "another class": lambda: changed("class", "steps", 0, "link", to="/?class=K7QF3MXR"),
    "no such page": lambda: changed("class", "steps", 0, "link", to="/nowhere"),
    "a name of the tour's": lambda: changed("class", "steps", 0, "name", to="hook"),
    "endless words": lambda: changed("class", "steps", 0, "words", to="*" * 5_000_000),
    "a stray guess": lambda: changed("guesses", "1", to=[[["pear", 1]]]),
    "endless guesses": lambda: changed("guesses", "1", to=[[["apple", 10**12]]]),
}


@pytest.mark.parametrize("name", DAMAGED)
def test_a_damaged_file_gets_a_message(name):
    with pytest.raises(DataError, match=r"not a class file: |is damaged: |cannot be loaded\. \S"):
        read(DAMAGED[name]())


def test_a_table_or_too_many_steps_is_named_in_plain_words():
    with pytest.raises(DataError, match=r"^This is not a class file: choose one [^.]+\.$"):
        read(rooms.ORCHARD)
    steps = [{"title": "T", "link": "/prior", "name": str(n)} for n in range(101)]
    with pytest.raises(DataError, match=r"can have 100 steps\. Remove some, or start another\.$"):
        read(changed("class", "steps", to=steps))


def test_no_wrong_value_anywhere_in_a_file_gives_a_traceback():
    def places(part, path=()):
        keys = (
            part if isinstance(part, dict) else range(len(part)) if isinstance(part, list) else ()
        )
        for key in keys:
            yield (*path, key)
            yield from places(part[key], (*path, key))

    random, every = Random(0), [*places(json.loads(file.write(rooms.saved())))]
    refused = 0
    for path in random.sample(every, 100):
        try:
            read(changed(*path, to=random.choice([None, -2, 7, 10**30, 1e308, "", "x", [], {}])))
        except DataError:
            refused += 1
    assert refused > 50
