"""Every parser of typed text and links ends, with a value or a `DataError`.

On the longest text here a linear parser takes milliseconds, a quadratic one tens of seconds, and a
cubic one days. Set FUZZ_SEEDS=20 to try more texts.
"""

import json
import os
from contextlib import suppress
from fractions import Fraction
from functools import partial

import pytest

from nbviz.app.routes import ROUTES
from nbviz.classroom import codes, file, polls
from nbviz.classroom.classes import OwnStep
from nbviz.datasets import drawing, nouns
from nbviz.datasets.grid import Grid
from nbviz.export import latex
from nbviz.export.code import source
from nbviz.export.quiz import markup as quiz
from nbviz.lessons.bayes_rule.problems import PROBLEMS
from nbviz.lessons.digits.controls import Ink
from nbviz.lessons.given import cells
from nbviz.lessons.given.reader import Reader
from nbviz.model import DataError
from nbviz.model.tokens import tokenize
from nbviz.practice import Question, events, mark
from nbviz.practice.tolerance import Scale
from nbviz.stage.controls import Measurement, Prior, Slider, Text
from nbviz.stage.view import View, some_of, whole_number
from nbviz.tables import Limits
from nbviz.text import escape, html_markup
from nbviz.text.parsing import parse_chance
from nbviz.text.typed import LONGEST
from nbviz.text.working import WorkedStep
from tests.classroom import rooms
from tests.fuzzing import hang_limit, hostile_strings
from tests.sweeps import some

SEEDS = range(int(os.environ.get("FUZZ_SEEDS", "1")))
LONG = 150_000
HUGE_NUMBERS = [
    *("1e999999999", "1e-999999999", "0e999999999", "10^999999999", "1×10⁹⁹⁹⁹⁹⁹⁹⁹⁹", "9**9**9"),
    *("1e999/1e-999", "1e999/1e999", "9" * 5000, "1/" + "9" * 5000, "0." + "0" * 5000 + "1"),
]


def answering(scale, unit=""):
    return partial(mark, Question((), (), Fraction(1, 4), (), scale, unit))


PARSERS = {
    "slider": Slider(key="l1", grid=Grid(0, 1, 0.01), limits=(0, 1)).accept,
    "measurement": Measurement(key="x", grid=Grid(0, 7000, 10), unit="mm").accept,
    "prior": Prior.of({"a": 3, "b": 1}, "prior").accept,
    "message": Text(key="text").accept,
    "painting": Ink(key="ink").accept,
    "drawing": drawing.read,
    "whole number": whole_number(0, 10**15),
    "list": lambda text: some_of(["a", "1"])(text.split(",")),
    "query": View,
    "hypotheses": lambda text: PROBLEMS["own"].with_hypotheses(text.splitlines()),
    "given table": lambda text: Reader(cells.from_link(text)),
    "given heading": lambda text: Reader([["", text, "prior"], ["a", "1", text], ["b", text, ""]]),
    "given paste": lambda text: cells.from_table([[text, "b"], ["a", text], [text, text]]),
    "formatted words": lambda text: OwnStep("A", "/", text, formatted=True).says,
    "guess": parse_chance,
    **{f"answer: {scale.value}": answering(scale) for scale in Scale},
    "answer with a unit": answering(Scale.AMOUNT, "mm²"),
    "class code": codes.read,
    "poll": lambda text: polls.written("Which?", text.splitlines(), text, ""),
    "step": lambda text: OwnStep("A", f"/{text}"),
    "noun": lambda text: (noun := nouns.checked(text)) and events.one(nouns.plural(noun)),
    "words": tokenize,
    "markdown": lambda text: escape.plain(escape.lines(text)),
    "latex": lambda text: latex.document([WorkedStep("", [escape.latex(text)])]),
    "script": lambda text: (source.literal(text), source.comment(text)),
    "plotly": escape.plotly,
    "html": html_markup.text,
    "quiz": quiz.html,
}


def long_texts(length, seed=0):
    """Every other one, which has each piece between a start and an end."""
    return some([*hostile_strings(length, seed, mixed=20)][1::2])


def survives(parse, texts):
    for text in texts:
        with hang_limit(text), suppress(DataError):
            parse(text)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", PARSERS)
def test_no_text_hangs_a_parser_or_gives_a_traceback(name, seed):
    survives(PARSERS[name], HUGE_NUMBERS)
    for length in (*range(1, 9), 60, 200):
        survives(PARSERS[name], some(hostile_strings(length, seed), length))
    for length in (LONGEST, LONG):
        survives(PARSERS[name], long_texts(length, seed))


@pytest.mark.parametrize(
    "place",
    [
        ("class", "steps", 0, "link"),
        ("table", "noun"),
        ("table", "columns", 0, "name"),
    ],
)
def test_no_text_in_a_class_file_hangs_its_reader(place):
    whole = part = json.loads(file.write(rooms.saved()))
    for key in place[:-1]:
        part = part[key]

    def read(text):
        part[place[-1]] = f"//{text}" if place[-1] == "link" else text
        file.read(json.dumps(whole, ensure_ascii=False).encode(), ROUTES, Limits())

    survives(read, long_texts(LONG))
