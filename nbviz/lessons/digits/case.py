"""The digit that is being read: a held-out one, or the student's own."""

from dataclasses import dataclass
from functools import partial

from nbviz.core.caching import cached_property
from nbviz.datasets.bundled import DIGITS_CREDIT
from nbviz.export.code import Recipe
from nbviz.lessons.digits import controls, pictures, words
from nbviz.lessons.digits.reader import (
    CLASSES,
    PIXELS,
    SIDE,
    TARGET,
    Reader,
    held_out,
    patterns,
    pixels,
    reader,
    training,
)
from nbviz.lessons.shared.lesson import Block, Question, Working
from nbviz.model import Explanation, Note, Term
from nbviz.stage import chosen
from nbviz.stage.controls import FixedPrior, Slider
from nbviz.stage.scene import Factor, Live, Lookup, Panel, Part, Scene
from nbviz.stage.view import View
from nbviz.text import sentences


class Digit(Part):
    row: controls.Row
    ink: controls.Ink
    logs: Lookup
    patterns: list[str]
    truths: list[str]


def observation(term: Term) -> str:
    """Plain text: ink at 3 down, 4 across."""
    down, across = divmod(PIXELS.index(term.column), SIDE)
    return f"{'ink' if term.value else 'no ink'} at {down + 1} down, {across + 1} across"


@dataclass(frozen=True)
class Case:
    alpha: Slider
    row: controls.Row
    ink: controls.Ink

    @classmethod
    def of(cls, view: View) -> "Case":
        ink = controls.Ink(key="ink", label="Painting").read(view)
        row = controls.Row.counting("row", "Held-out row", len(held_out())).read(view)
        return cls(chosen.smoothing_ladder(view, controls.ALPHAS), row, ink)

    @property
    def reader(self) -> Reader:
        return reader(self.alpha.value)

    @cached_property
    def pixels(self) -> dict[str, int]:
        return pixels(self.ink.value or patterns(held_out().loc[[self.row.value]])[0])

    @cached_property
    def explanation(self) -> Explanation:
        return self.reader.model.explain(self.pixels)

    @property
    def given(self) -> str:
        if self.ink.value:
            return "For your painting" if any(self.pixels.values()) else "For the empty pad"
        truth = held_out()[TARGET][self.row.value]
        return f"For held-out row {self.row.value:.0f}, which is {words.a(truth)}"

    def takeaway(self) -> str:
        return f"{self.given}, {sentences.verdict(self.explanation)}."

    def question(self) -> Question:
        prompt = "Which digit will the model take this for?"
        return Question.of_class(prompt, self.explanation, self.given, chance="")

    def worked(self) -> list[Block]:
        model = self.reader.model
        recipe = partial(Recipe, training(), TARGET, model.features, "empirical", self.pixels)
        notes = [note for note in self.explanation.notes if note.code != "constant_column"]
        if not any(self.pixels.values()):
            notes.append(Note("empty_pad", words.EMPTY))
        if not self.alpha.value:
            skipped = len(PIXELS) - len(model.likelihoods)
            notes.append(Note("unsmoothed", words.unsmoothed(skipped, *self.reader.ruled_out)))
        return [notes, Working(self.explanation, observation, partial(recipe, model=model))]

    def scene(self, *picture: Panel) -> Scene:
        """Each pixel is a factor, whose logs the browser looks up by whether it is ink."""
        rows, counts = held_out(), self.reader.model.prior_counts or {}
        logs = Lookup.frames(self.alpha, lambda a: reader(a).logs, self.reader.logs.size)
        return Scene(
            CLASSES,
            picture,
            [self.row, self.alpha],
            FixedPrior.of(counts, "prior").read(View()),
            [Factor(name, log=Live(str(i))) for i, name in enumerate(PIXELS)],
            layout="pair",
            looks=pictures.LOOKS,
            aside=[pictures.accuracy(self.alpha)],
            fold_table=True,
            credit=DIGITS_CREDIT,
            live=Digit(self.row, self.ink, logs, patterns(rows), [*rows[TARGET]]),
        )
