"""A step is a view, some words and perhaps a question.

The tour, the course and a lecturer's own class are lists of them.
"""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any
from urllib.parse import parse_qs, urlencode, urlsplit

TOUR, COURSE, VIEWS, OWN = "tour", "course", "views", "own"


@dataclass(frozen=True)
class Part:
    """A class of the tour, a chapter of the course, or a lecturer's own class."""

    path: str
    number: int
    title: str


@dataclass(frozen=True)
class Step:
    name: str
    part: Part
    minutes: int
    title: str
    link: str
    says: str = ""
    """Markdown, for the student."""
    shows: Sequence[str] | None = None
    """If not the whole lesson: types of panel, keys of controls, and any of `focus.EXTRAS`."""

    question: str = ""
    answer: str = ""
    """What is said once the student has guessed, in Markdown, or has reached the goal."""
    choices: Sequence[str] = ()
    chance: bool = False
    """Whether the guess is a percentage."""
    right: str = ""
    """The right choice or chance. In the course, it makes the answer wait for a guess."""
    look: bool = False
    """Whether the picture is there to guess from."""
    goal: Mapping[str, Any] = field(default_factory=dict)
    """What the question asks the student to bring about. `stage/static/goal.js` watches for it."""
    back_to: Mapping[str, str] = field(default_factory=dict)
    """For a practice question: the step that cures each `Slip`, and one for "otherwise"."""
    closing: str = ""
    """Markdown, at the foot of a step that ends a stretch of the course."""

    do: str = ""
    """For the lecturer, as is `cures`."""
    cures: str = ""

    @property
    def route(self) -> str:
        return urlsplit(self.link).path.strip("/")

    @property
    def params(self) -> dict[str, list[str]]:
        return parse_qs(urlsplit(self.link).query, keep_blank_values=True) | {"step": [self.name]}

    @property
    def address(self) -> str:
        return f"/{self.route}?{urlencode(self.params, doseq=True)}"

    @property
    def is_words_alone(self) -> bool:
        return self.shows is not None and not self.shows

    @property
    def in_course(self) -> bool:
        return self.part.path == COURSE

    def beyond(self, count: int, every: Sequence["Step"]) -> "Step | None":
        """The step so many places on in its list, or back."""
        place = [step.name for step in every].index(self.name) + count
        return every[place] if 0 <= place < len(every) else None


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath(f"{name}.toml").read_text(encoding="utf-8"))


@cache
def parts(name: str) -> dict[Part, list[Step]]:
    listed = {Part(name, n, p["title"]): p["step"] for n, p in enumerate(_read(name)["part"], 1)}
    return {part: [Step(part=part, **step) for step in steps] for part, steps in listed.items()}


def path(name: str) -> list[Step]:
    return [step for steps in parts(name).values() for step in steps]


def by_name() -> dict[str, Step]:
    return {step.name: step for name in (TOUR, COURSE) for step in path(name)}


@cache
def glossary() -> dict[str, str]:
    return _read("glossary")
