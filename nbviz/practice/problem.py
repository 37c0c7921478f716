"""A question, the steps of its solution, and the wrong answers that it recognises."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from nbviz.model.arithmetic import Number
from nbviz.practice.blocks import Block, Blocks, shown
from nbviz.practice.links import Link
from nbviz.practice.tolerance import Scale

Answer = Number | str
"""A number, or the letter of a choice."""


class Slip(StrEnum):
    """The name of a mistake."""

    REVERSED = "Condition reversed"
    BASE_RATE = "Base rate ignored"
    ODDS = "Odds and probability confused"
    JOINT = "Prior × likelihood called the posterior"
    TAIL = "Tail area used as a likelihood"
    VARIANCE = "Variance and standard deviation confused"
    DENSITY = "Density and probability confused"
    PRIOR_TIMES_LOGS = "Prior multiplied into a sum of logs"
    BESSEL = "The n − 1 variance and the maximum-likelihood estimate confused"
    UNBIASED = "Sample standard deviation called unbiased"
    CENTRAL_LIMIT = "Central limit theorem offered as the reason for Gaussian features"
    INDEPENDENT = "Features taken as independent overall"
    UNION = "Union and intersection swapped"

    CONDITION = "Joint and conditional probability confused"
    NO_UPDATE = "Evidence ignored"
    OTHER_CLASS = "The other class"
    ADDED = "Likelihoods added"
    PRIOR_TWICE = "Prior counted twice"
    NO_WIDTH = "Curve's width left out"
    NO_DIVISOR = "Sum of squares not divided"
    UNSMOOTHED = "Count not smoothed"
    SMOOTHED_TOTAL = "Wrong total after smoothing"
    LOGS = "Logs and probabilities confused"
    LOG_BASE = "Logs to base 10"
    METRIC = "Another metric"
    MAP_AND_MLE = "MAP and maximum-likelihood estimates confused"
    MEAN_AND_PEAK = "The posterior's mean taken for its peak"
    PEAK_HEIGHT = "The peak's height taken for its place"
    SUM_TO_ONE = "Forgetting that shares add up to 1"
    OTHER_MODEL = "The full table and the naive model confused"
    PART_OF_MODEL = "Part of the model left out"
    MOST_PROBABLE = "The most probable class taken for the best action"
    LOSS_BY_PRIOR = "Losses weighed by the prior"
    LOSS_BY_LIKELIHOOD = "Losses weighed by the likelihood"
    COSTS_SWAPPED = "The two costs swapped"


@dataclass(frozen=True)
class Mistake:
    name: Slip
    value: Answer
    """What a student who makes it would answer."""
    message: str
    """Plain text. It says what went wrong, and leaves the answer to the student."""
    link: Link


@dataclass(frozen=True, init=False)
class SolutionStep:
    """What to do next, and what comes of doing it."""

    advice: str
    result: Blocks

    def __init__(self, advice: str, *result: Block) -> None:
        object.__setattr__(self, "advice", advice)
        object.__setattr__(self, "result", result)


@dataclass(frozen=True)
class Question:
    prompt: Blocks
    steps: tuple[SolutionStep, ...]
    answer: Answer
    mistakes: tuple[Mistake, ...]
    scale: Scale = Scale.PROBABILITY
    unit: str = ""
    choices: Mapping[str, str] = field(default_factory=dict)
    """Plain-text statements by letter. They are not repeated in the prompt."""
    topic: str = ""
    given: Link | None = None
    """Its own numbers on /given, if they are such a table."""

    def reworded(self, reword: Callable[[str], str]) -> "Question":
        def blocks(some: Blocks) -> Blocks:
            return tuple(reword(block) if isinstance(block, str) else block for block in some)

        return replace(
            self,
            prompt=blocks(self.prompt),
            steps=tuple(SolutionStep(reword(s.advice), *blocks(s.result)) for s in self.steps),
            mistakes=tuple(replace(m, message=reword(m.message)) for m in self.mistakes),
            choices={letter: reword(text) for letter, text in self.choices.items()},
        )

    @property
    def hints(self) -> tuple[Blocks, ...]:
        """Each hint finishes the step before it and sets the next. None finishes the last."""
        finished = [(), *(step.result for step in self.steps)]
        return tuple((*done, step.advice) for done, step in zip(finished, self.steps, strict=False))

    @property
    def working(self) -> Blocks:
        return tuple(block for step in self.steps for block in (step.advice, *step.result))

    @property
    def answer_text(self) -> str:
        """Plain text, which `mark` accepts."""
        return f"{written(self.answer)} {self.unit}".strip()


def written(answer: Answer) -> str:
    return answer if isinstance(answer, str) else shown(answer)
