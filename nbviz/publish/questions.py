"""Practice questions worked out beforehand, with all that `static/marking.js` needs."""

from collections.abc import Sequence

from msgspec import Struct

from nbviz import practice
from nbviz.classroom.steps import Step
from nbviz.datasets.dataset import Dataset
from nbviz.model import DataError
from nbviz.practice import Question, to_html
from nbviz.practice.problem import Answer
from nbviz.practice.tolerance import final_rounding, intermediate_rounding
from nbviz.stage.view import View, one_of, whole_number

POOL = 8


class Known(Struct, rename="camel"):
    """The key, or the result of a mistake."""

    value: float | str
    final_rounding: float
    intermediate_rounding: float
    mistake: str = ""
    message: str = ""
    cure: str = ""
    """The name of the step to look at again."""


class Exercise(Struct):
    prompt: str
    """HTML, as are the hints and the working."""
    hints: Sequence[str]
    working: str
    answer: str
    known: Sequence[Known]
    """The key comes first."""
    scale: str
    unit: str
    choices: Sequence[tuple[str, str]]
    cure: str


def pool(step: Step, data: Dataset) -> list[Exercise]:
    """The step's own question, and those that "Next question" would give in the app."""
    view, found = View(step.params), []
    topic = view.read("topic", one_of([*practice.topics_for(data), "mixed"]), "mixed")
    first = view.read("q", whole_number(1, 10**9), 1)
    for seed in range(first, first + POOL):
        try:
            slug = practice.mixed_topic(data, seed) if topic == "mixed" else topic
            found.append(exercise(practice.question(data, slug, seed), step))
        except DataError:  # this table has no fair question for that seed
            continue
    return found


def exercise(question: Question, step: Step) -> Exercise:
    otherwise = step.back_to.get("otherwise", "")

    def known(x: Answer, *told: str) -> Known:
        if isinstance(x, str):
            return Known(x, 0, 0, *told)
        final, along = final_rounding(x, question.scale), intermediate_rounding(x, question.scale)
        return Known(float(x), float(final), float(along), *told)

    mistakes = [
        known(m.value, str(m.name), m.message, step.back_to.get(m.name.name, otherwise))
        for m in question.mistakes
    ]
    return Exercise(
        to_html(question.prompt),
        [*map(to_html, question.hints)],
        to_html(question.working),
        question.answer_text,
        [known(question.answer), *mistakes],
        question.scale.value,
        question.unit,
        [*question.choices.items()],
        otherwise,
    )
