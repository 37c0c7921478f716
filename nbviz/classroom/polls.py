"""Where a class's questions come from, and the tallies of its guesses."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import pandas as pd

from nbviz.classroom import steps
from nbviz.classroom.classes import TABLE, Class, Guess, OwnStep, Poll, link_to
from nbviz.classroom.steps import Part, Step
from nbviz.datasets.bundled import DEFAULT, TITLES, bundled
from nbviz.datasets.dataset import Dataset
from nbviz.datasets.drawing import DRAWING, drawn
from nbviz.lessons.shared.lesson import Lesson, Mark, Unfinished, Unsuited
from nbviz.model import DataError
from nbviz.stage import sketch
from nbviz.stage.view import Query, View
from nbviz.tables.download import to_csv
from nbviz.text import escape, numbers
from nbviz.text.parsing import parse_chance
from nbviz.text.typed import bounded

NEAR = 0.02
"""Probabilities that differ by at most this share one label."""


def data_at(query: Query, usual: str, table: Dataset | None) -> Dataset | None:
    """The data of a step's view, where `table` is its class's. A step never has an upload."""
    chosen = query.get("data", [usual])[-1]
    if chosen == DRAWING:
        with suppress(DataError):
            return drawn(sketch.text(View(query)))
    return table if chosen == TABLE else bundled(chosen) if chosen in TITLES else None


def lesson_at(route: str, query: Query, data: Dataset) -> Lesson | None:
    """Not every page is a lesson, and not every lesson suits the table."""
    if not find_spec(module := f"nbviz.lessons.{route or 'home'}"):
        return None
    try:
        lesson: Lesson = import_module(module).lesson(data, View(query))
    except (Unsuited, Unfinished):
        return None
    return lesson


def of_the_page(route: str, query: Query, data: Dataset) -> Poll | None:
    lesson = lesson_at(route, query, data)
    return of_a_lesson(lesson) if lesson else None


def of_a_lesson(lesson: Lesson) -> Poll | None:
    """Its own question, with its answer for this view."""
    if len((question := lesson.question).options) == 1:  # a drawing of one class
        return None
    prompt, answer = map(escape.plain, (question.prompt, question.answer(None)))
    return Poll(prompt, tuple(question.options), tuple(question.marks()), answer)


def written(prompt: str, choices: Sequence[str], right: str, answer: str) -> Poll:
    """A question as a person types it. It need not have a right answer."""
    options = tuple(filter(None, (bounded(choice).strip() for choice in choices)))
    truth: str | float = bounded(right).strip()
    if truth and options:
        alike = [option for option in options if option.casefold() == right.strip().casefold()]
        truth = alike[0] if len(alike) == 1 else truth
    elif truth:
        truth = float(parse_chance(right))
    return Poll(prompt.strip(), options, (Mark(truth),) if right.strip() else (), answer.strip())


def copy_of(part: Part) -> list[OwnStep]:
    """One class of the tour, to begin from. Its words are true of its own data."""
    return [copied(step) for step in steps.parts(steps.TOUR)[part]]


def copied(step: Step) -> OwnStep:
    query = {"data": [DEFAULT]} | step.params
    link = link_to(step.route, query)
    notes = f"{step.do}\nIt cures: {step.cures}"
    copy = OwnStep(step.title, link, notes=notes, minutes=step.minutes)
    if not (step.choices or step.chance):
        return replace(copy, words=step.question)
    poll = written(step.question, step.choices, step.right, escape.plain(step.answer))
    own = of_the_page(step.route, query, bundled(query["data"][0]))
    if own and own.choices == poll.choices and poll.marks and own.marks[:1] == poll.marks:
        poll = Poll(poll.prompt, poll.choices, own.marks, poll.answer)  # with its known mistakes
    return replace(copy, poll=poll)


def shown(guess: str | float) -> str:
    return guess if isinstance(guess, str) else numbers.chance(guess)


def tally(poll: Poll, guesses: Mapping[Guess, int]) -> dict[str, Any]:
    """From how often each guess was made. Probabilities are counted by whole percent."""

    def counts(round: int) -> list[tuple[str | int, int]]:
        found: Counter[str | int] = Counter()
        for guess, n in guesses.items():
            if guess.round == round:
                value = guess.value
                found[value if isinstance(value, str) else int(100 * value + 0.5)] += n
        return [(option, found[option]) for option in poll.choices or sorted(found)]

    rounds = [counts(round) for round in range(1, poll.round + 1)]
    return {"rounds": rounds, "marks": _labels(poll.marks), "answer": poll.answer}


def _labels(marks: Sequence[Mark]) -> list[dict[str, Any]]:
    """Mistakes that lead to one place share a label. One that leads to the truth has none."""

    def together(a: str | float, b: str | float) -> bool:
        return a == b if isinstance(a, str) or isinstance(b, str) else abs(a - b) <= NEAR

    places: list[list[Mark]] = []
    for mark in sorted(marks, key=lambda mark: bool(mark.mistake)):
        if near := [place for place in places if together(place[0].guess, mark.guess)]:
            near[0].append(mark)
        else:
            places.append([mark])

    def label(first: Mark, *others: Mark) -> dict[str, Any]:
        names = [first.mistake, *(other.mistake.lower() for other in others)]
        text = ", or ".join(names) if first.mistake else "Right"
        if not isinstance(first.guess, str):
            about = "about " * bool(first.mistake and others)
            figure = numbers.percent(first.guess, 0) if about else shown(first.guess)
            text = f"{text}: {about}{figure}"
        return {"at": first.guess, "right": not first.mistake, "text": text}

    return [label(*place) for place in places]


def guesses_csv(room: Class, guesses: Sequence[Guess]) -> bytes:
    """A row for each guess. They are sorted, so that their order says nothing of who made them."""

    def cell(value: str | float) -> str:
        return value if isinstance(value, str) else numbers.bare(value)

    rows = [
        (place, step.title, poll.prompt, guess.round, cell(guess.value), truth)
        for place, step in enumerate(room.steps, 1)
        if (poll := step.poll)
        for truth in [" or ".join(cell(mark.guess) for mark in poll.marks if not mark.mistake)]
        for guess in sorted(
            (guess for guess in guesses if guess.step == step.name),
            key=lambda guess: (guess.round, guess.value),
        )
    ]
    names = ["step", "title", "question", "round", "guess", "right answer"]
    return to_csv(pd.DataFrame(rows, columns=names))
