"""A lecturer's class, as plain values. They are stored as they are here: see docs/formats.md.

Their words are plain text, and are escaped where they are shown, unless a step is `formatted`.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from urllib.parse import parse_qs, urlencode

from nbviz.classroom.steps import OWN, Part, Step
from nbviz.core.caching import cached_property
from nbviz.datasets.bundled import TITLES
from nbviz.lessons.shared.lesson import Mark
from nbviz.model import DataError
from nbviz.stage.view import MODES, Query
from nbviz.text import escape, formatting
from nbviz.text.parsing import parse_chance
from nbviz.text.typed import bounded

TABLE = "class"
"""The name of a class's own table, among the data sets."""
MOST_CLASSES, DAYS = 200, 180
MOST_STEPS, MOST_ROUNDS, MOST_CHOICES, MOST_GUESSES = 100, 5, 50, 50_000
LONGEST_TITLE, LONGEST_TEXT, MOST_MINUTES = 80, 1000, 240
LEAD_SECONDS = 2 * 3600
"""After this long on one step, the lecturer is taken to have left, and nobody follows."""

_NOT_IN_A_STEP = {*MODES, "step", "embed", "embed_options"}


def _check_title(title: str, whose: str) -> None:
    if not title.strip() or len(title) > LONGEST_TITLE:
        raise DataError(f"Give the {whose} a title of 1 to {LONGEST_TITLE} characters.")


@dataclass(frozen=True)
class Poll:
    """A question for the room. With no choices, the guess is a probability."""

    prompt: str
    choices: tuple[str, ...] = ()
    marks: tuple[Mark, ...] = ()
    answer: str = ""
    round: int = 1
    revealed: bool = False

    def __post_init__(self) -> None:
        if not self.prompt.strip():
            raise DataError("Write the question, or choose “No question”.")
        if len(self.choices) == 1 or len(self.choices) > MOST_CHOICES:
            raise DataError(f"A question needs 2 to {MOST_CHOICES} choices, one on each line.")
        if len(set(self.choices)) < len(self.choices):
            raise DataError("Two of the choices are the same. Remove one.")
        if not 1 <= self.round <= MOST_ROUNDS:
            raise DataError(f"A question can be asked {MOST_ROUNDS} times.")
        for mark in self.marks:
            if not self.allows(mark.guess):
                raise DataError(f"The right answer, “{mark.guess}”, must be one of the choices.")

    def read(self, text: str) -> str | float:
        """A guess, as a student sends it."""
        value = text if self.choices else float(parse_chance(text))
        if not self.allows(value):
            raise DataError("That is no longer one of the choices. Choose again.")
        return value

    def allows(self, guess: str | float) -> bool:
        if isinstance(guess, str):
            return guess in self.choices
        return not self.choices and 0 <= guess <= 1


@dataclass(frozen=True)
class Guess:
    """Anonymous: it does not say who made it."""

    step: str
    round: int
    value: str | float


@dataclass(frozen=True)
class OwnStep:
    title: str
    link: str
    words: str = ""
    poll: Poll | None = None
    name: str = ""
    """A number that the class gives it. It stays when the steps change places."""
    shows: tuple[str, ...] | None = None
    """These, and `look`, are as in `Step`. With nothing to show, it is words alone."""
    look: bool = False
    formatted: bool = False
    notes: str = ""
    """For the lecturer alone."""
    minutes: int = 0

    def __post_init__(self) -> None:
        _check_title(self.title, "step")
        if not 0 <= self.minutes <= MOST_MINUTES:
            raise DataError(f"A step can take up to {MOST_MINUTES} minutes.")
        if self.formatted:  # they are parsed
            bounded(self.words, LONGEST_TEXT)
        link = re.fullmatch(r"/\w*(?:\?(.*))?", self.link)
        if not link or parse_qs(link[1] or "", keep_blank_values=True).keys() & _NOT_IN_A_STEP:
            raise DataError(f"The step “{self.title}” does not link to a view of a lesson.")

    @property
    def says(self) -> str:
        """Its words, as Markdown."""
        return formatting.markdown(self.words) if self.formatted else escape.lines(self.words)

    def asks_as(self, old: "OwnStep") -> bool:
        """Whether guesses at `old` still count: they were about this view, among these choices."""
        if not (self.poll and old.poll):
            return False
        return (self.link, self.poll.choices) == (old.link, old.poll.choices)


def link_to(route: str, query: Query) -> str:
    """A view as a step keeps it: the modes are each visitor's own."""
    kept = {key: texts for key, texts in query.items() if key not in _NOT_IN_A_STEP}
    return f"/{route}?{urlencode(kept, doseq=True)}".removesuffix("?")


@dataclass(frozen=True)
class Class:
    title: str
    data: str
    """A bundled data set, or `TABLE`."""
    steps: tuple[OwnStep, ...] = ()
    added: int = 0
    """How many steps it has ever had, so that no name is used twice."""
    paced: bool = True
    """Whether students are taken to the lecturer's step."""
    current: str = ""
    shown: float = 0.0
    """When the lecturer came to the current step, or to the class, in seconds since 1970."""
    names: tuple[tuple[str, str], ...] = ()
    """What its table's columns and labels are shown as: see `datasets/names.py`."""

    def __post_init__(self) -> None:
        _check_title(self.title, "class")
        if self.data not in {*TITLES, TABLE}:
            raise DataError(f"There is no data set called “{self.data[:40]}”.")
        if len(self.steps) > MOST_STEPS:
            raise DataError(f"A class can have {MOST_STEPS} steps. Remove some, or start another.")
        names = {step.name for step in self.steps}
        given = (re.fullmatch("[0-9]{1,9}", name) and int(name) <= self.added for name in names)
        if len(names) < len(self.steps) or not all(given) or not 0 <= self.added < 10**9:
            raise DataError("Each step needs a number of its own.")

    def step(self, name: str) -> OwnStep:
        for step in self.steps:
            if step.name == name:
                return step
        raise DataError("That step is no longer in the class.")

    def poll(self, name: str) -> Poll | None:
        return next((step.poll for step in self.steps if step.name == name), None)

    def path(self) -> list[Step]:
        """To be shown as the tour's steps are."""
        return list(self._path)

    @cached_property
    def _path(self) -> list[Step]:
        """Every follower asks for it, and escaping the words is slow."""
        part = Part(OWN, 1, self.title)
        return [
            Step(s.name, part, s.minutes, s.title, s.link, s.says, s.shows, look=s.look, do=s.notes)
            for s in self.steps
        ]

    def is_led(self, now: float) -> bool:
        """Whether the lecturer is there, though perhaps at no step yet."""
        return self.paced and now - self.shown < LEAD_SECONDS

    def lead(self, now: float) -> Step | None:
        """The step that a student who follows the lecturer should be at."""
        leading = self.is_led(now)
        return next((step for step in self._path if leading and step.name == self.current), None)

    # What a lecturer can do. Each gives the class as it then is.

    def adding(self, new: Sequence[OwnStep]) -> "Class":
        named = (replace(step, name=str(n)) for n, step in enumerate(new, self.added + 1))
        return replace(self, steps=(*self.steps, *named), added=self.added + len(new))

    def editing(self, edited: OwnStep) -> "Class":
        """A poll whose guesses still count goes on where it was. Any other starts afresh."""
        old = self.step(edited.name)
        if new := edited.poll:
            was = old.poll if old.poll and edited.asks_as(old) else Poll(new.prompt)
            edited = replace(edited, poll=replace(new, round=was.round, revealed=was.revealed))
        return self._with(edited)

    def removing(self, name: str) -> "Class":
        return replace(self, steps=tuple(step for step in self.steps if step.name != name))

    def moving(self, name: str, place: int) -> "Class":
        """To this place, counting from 1."""
        step, others = self.step(name), self.removing(name).steps
        return replace(self, steps=(*others[: place - 1], step, *others[place - 1 :]))

    def revealing(self, name: str) -> "Class":
        step = self.step(name)
        return self._with(replace(step, poll=step.poll and replace(step.poll, revealed=True)))

    def asking(self, name: str, round: int) -> "Class":
        step = self.step(name)
        poll = step.poll and replace(step.poll, round=round, revealed=False)
        return self._with(replace(step, poll=poll))

    def _with(self, new: OwnStep) -> "Class":
        return replace(self, steps=tuple(new if s.name == new.name else s for s in self.steps))
