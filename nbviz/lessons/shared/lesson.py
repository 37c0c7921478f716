"""What a lesson gives, as plain values, in the order in which a page shows them."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import wraps
from typing import Any

import pandas as pd

from nbviz.core.caching import cached_property
from nbviz.datasets.dataset import Column, Dataset, Kind
from nbviz.export.code import Recipe
from nbviz.model import DataError, Explanation, Note, Term
from nbviz.model.arithmetic import Number
from nbviz.model.explanation import explain
from nbviz.stage.controls import Control
from nbviz.stage.options import Options, Sheet
from nbviz.stage.scene import Lookup, Paragraph, Scene
from nbviz.stage.view import Changes, View
from nbviz.text import escape, numbers, sentences, slots, working
from nbviz.text.slots import Sentence
from nbviz.text.wording import rewording

ARITHMETIC = "The arithmetic, step by step"
FEW_SCORED = 20
BASE_RATE_IGNORED, EVIDENCE_IGNORED = "Base rate ignored", "Evidence ignored"
WARNINGS = ("beyond_the_data", "ruled_out", "no_words", "no_spread", "own_prior", "not_smoothed")
"""The notes that are shown as warnings. The rest are small print."""
FETCHED_NOTES = ("far_out", "missing_in_class")
"""These are rare, and have no slots, though a move may change them."""


@dataclass(frozen=True)
class Mark:
    """A guess that a poll's results label: a right one, or the result of a known mistake."""

    guess: str | float
    mistake: str = ""


@dataclass(frozen=True)
class Question:
    """For Predict first, and for a poll of the room."""

    prompt: str
    """Markdown."""
    answer: Callable[[str | None], str]
    """The true answer as a sentence, given the option that was chosen."""
    options: Sequence[str] = ()
    chance: str = ""
    """The label of a box for a percentage. It may be left empty if there are options."""
    when: str = "As things stood then"
    """The answer stays beside the guess while the controls move on."""
    marks: Callable[[], Sequence[Mark]] = tuple

    @classmethod
    def of_share(cls, prompt: str, answer: str, truth: float) -> "Question":
        marks = [] if pd.isna(truth) else [Mark(float(truth))]
        return cls(prompt, lambda _: answer, chance="Guess (%)", marks=lambda: marks)

    @classmethod
    def of_choice(cls, prompt: str, answer: str, options: Sequence[str], *right: str) -> "Question":
        return cls(prompt, lambda _: answer, options, marks=lambda: [*map(Mark, right)])

    @classmethod
    def of_class(
        cls, prompt: str, explanation: Explanation, given: str, chance: str = "How sure? (%)"
    ) -> "Question":
        def answer(guess: str | None) -> str:
            """The verdict, and what the guess got if it lost."""
            verdict, winners = sentences.verdict(explanation), explanation.winners
            if winners and guess in explanation.classes and guess not in winners:
                chance = escape.markdown(sentences.chance(explanation, guess))
                verdict += f"; {sentences.bold(guess)} gets {chance}"
            return f"{given}, {verdict}."

        return cls(prompt, answer, explanation.classes, chance, marks=lambda: _marks(explanation))


def _marks(explanation: Explanation) -> list[Mark]:
    """The winners, and any other class that would win alone with half of Bayes' rule left out."""
    if not explanation.winners:
        return []
    even = dict.fromkeys(explanation.classes, 1 / len(explanation.classes))
    halves = {
        BASE_RATE_IGNORED: explain(even, explanation.terms).winners,
        EVIDENCE_IGNORED: explanation.steps()[0].winners,
    }
    return [
        *map(Mark, explanation.winners),
        *(
            Mark(first, mistake)
            for mistake, (first, *tied) in halves.items()
            if not tied and first not in explanation.winners
        ),
    ]


@dataclass(frozen=True)
class Working:
    """The arithmetic, line by line, and its downloads. Each is worked out when it is unfolded."""

    explanation: Explanation
    name: Callable[[Term], str]
    recipe: Callable[[], Recipe] | None = None
    after: Sequence[working.WorkedStep] = ()
    printed: bool = True
    losses: Mapping[str, Mapping[str, Number]] | None = None
    """By action, for a script with no `recipe` to weigh."""

    @cached_property
    def steps(self) -> list[working.WorkedStep]:
        return [*working.steps(self.explanation, self.name), *self.after]

    @property
    def fold(self) -> "Folds":
        return {ARITHMETIC: lambda: working.markdown(self.steps)} if self.printed else {}


class FigureDownloads:
    """For a view that has no working."""


@dataclass(frozen=True)
class Caption:
    text: str


@dataclass(frozen=True)
class Rows:
    frame: pd.DataFrame
    alt: str
    most: int
    titles: Mapping[str, str] | None = None
    heading: str = ""
    adopt: Callable[[int], Changes] | None = None
    """If given, a click on a row makes it the test case."""


Folds = Mapping[str, str | Callable[[], str]]
"""Prose that is one click away, by title. A function costs nothing until it is opened."""

Block = (
    str  # prose, in Markdown, which presenter mode leaves out. In a `Sentence`, only bold.
    | list[Note]
    | DataError
    | Working
    | FigureDownloads
    | Folds
    | Caption
    | Rows
    | Sheet
    | Callable[[], Scene]
)


@dataclass(frozen=True)
class Lesson:
    options: Options
    scene: Callable[[], Scene]
    """A function, since a move never needs a new one unless the scene says so."""
    question: Question
    takeaway: str
    """If it is a `Sentence`, so is all the prose and every note that a move can change."""
    conclusion: Sequence[Block] = ()
    more: Sequence[Block] = ()
    """What no control changes."""
    above: Sequence[Block] = ()
    """Between the options and the picture."""
    fetched_after: Collection[Control] = ()
    """The exceptions: a move of one of these changes a block that is no `Sentence`."""

    @cached_property
    def words(self) -> list[Paragraph]:
        """What the stage writes under the picture: the takeaway, and all else that has slots."""
        prose = [block for block in self.conclusion if isinstance(block, Sentence)]
        live = [note for note in self._notes if isinstance(note.message, Sentence)]
        return [
            Paragraph("takeaway", self.takeaway),
            *(Paragraph("prose", text) for text in prose),
            *map(paragraph, sorted(live, key=lambda note: note.code not in WARNINGS)),
        ]

    @property
    def rest(self) -> list[Block]:
        """The conclusion without those."""
        return [
            [n for n in block if n.message and not isinstance(n.message, Sentence)]
            if isinstance(block, list)
            else block
            for block in self.conclusion
            if not isinstance(block, Sentence)
        ]

    @property
    def _notes(self) -> list[Note]:
        return [note for block in self.conclusion if isinstance(block, list) for note in block]

    def outdated_by(self, keys: Collection[str]) -> list[str]:
        """Of these controls, those after whose moves Python must write `rest` again."""
        plain = self.takeaway and not isinstance(self.takeaway, Sentence)
        if plain or any(note.code in FETCHED_NOTES for note in self._notes):
            return list(keys)
        return [control.key for control in self.fetched_after]

    def scene_with_words(self) -> Scene:
        scene = self.scene()
        return replace(scene, words=self.words) if isinstance(self.takeaway, Sentence) else scene


def in_the_tables_words(
    make: Callable[[Dataset, View], Lesson],
) -> Callable[[Dataset, View], Lesson]:
    """Its prose and folds call the outcome what the table does. A `Sentence` must do so itself."""

    @wraps(make)
    def lesson(data: Dataset, view: View) -> Lesson:
        made, reword = make(data, view), rewording(data)

        def block(given: Any) -> Any:
            if isinstance(given, Mapping):
                return {title: block(text) for title, text in given.items()}
            return reword(given) if type(given) is str else given

        parts = made.above, made.conclusion, made.more
        above, conclusion, more = ([*map(block, part)] for part in parts)
        return replace(made, above=above, conclusion=conclusion, more=more)

    return lesson


def paragraph(note: Note) -> Paragraph:
    return Paragraph("warning" if note.code in WARNINGS else "note", slots.escaped(note.message))


def looked_up(control: Control, write: Callable[[Any], str]) -> Sentence:
    """A text that follows one control alone, written beforehand for each of its stops."""
    text = "" if control.value is None else write(control.value)
    return slots.shown(text, Lookup.frames(control, write, width=1))


class Unsuited(Exception):
    """The data set lacks the columns that a view needs. The options lead to its other views."""

    def __init__(self, options: Options, count: int, kinds: Sequence[Kind]) -> None:
        self.options, self.count, self.kinds = options, count, kinds

    def suits(self, data: Dataset) -> bool:
        return len(data.of_kind(*self.kinds)) >= self.count


class Unfinished(Exception):
    """What was typed is not yet a model. The blocks hold it, and say what is wrong."""

    def __init__(self, options: Options, above: Sequence[Block]) -> None:
        self.options, self.above = options, above


def require(data: Dataset, options: Options, count: int, *kinds: Kind) -> list[Column]:
    if not (need := Unsuited(options, count, kinds)).suits(data):
        raise need
    return data.of_kind(*kinds)


def bold_percent(p: float, places: int = 2) -> str:
    return sentences.bold(numbers.percent(p, places))


def sampled(data: Dataset) -> list[Note]:
    message = (
        f"The points are a sample of {len(data.drawn):,} of the {len(data.rows):,} {data.nouns}. "
        "The model learns from all of them."
    )
    return [Note("sampled", message)] if len(data.drawn) < len(data.rows) else []


def few_scored(data: Dataset, rows: int) -> list[Note]:
    message = f"A score on {sentences.counted(rows, data)} owes much to luck."
    return [Note("few_scored", message)] if rows < FEW_SCORED else []
