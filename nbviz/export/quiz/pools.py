"""A homework as pools of questions, of which a quiz gives each student one apiece."""

import re
from dataclasses import dataclass
from fractions import Fraction

from nbviz.core.progress import track
from nbviz.export.quiz.markup import NOT_XML, html
from nbviz.practice import TOPICS, Homework, Question
from nbviz.practice.blocks import raised, shown
from nbviz.practice.problem import Answer
from nbviz.practice.tolerance import Scale, reach

_DECIMAL = "as a decimal, to three or more significant figures"
_POINT = "Use a decimal point, not a comma."  # English Moodle marks 0,168 wrong
_FORMS = {
    Scale.PROBABILITY: f"Type your answer {_DECIMAL}: not as a percentage or a fraction. {_POINT}",
    Scale.ODDS: f"For odds of a to b, work out a ÷ b. Type it {_DECIMAL}. {_POINT}",
    Scale.AMOUNT: f"Type the number alone, {_DECIMAL}. {_POINT}",
    Scale.LOG: f"Type your answer with its sign, to two or more decimal places. {_POINT}",
    Scale.COUNT: "Type a whole number, in digits alone.",
}


@dataclass(frozen=True)
class Band:
    """The typed numbers that are taken for the key, or for a mistake."""

    centre: Fraction
    margin: Fraction


@dataclass(frozen=True)
class Response:
    given: Band | str
    """A choice is its HTML."""
    right: bool
    feedback: str


@dataclass(frozen=True)
class Item:
    """All but its name is HTML."""

    name: str
    prompt: str
    solution: str
    numeric: bool
    responses: tuple[Response, ...]
    """Choices in their order, or the key and then its mistakes. No two bands overlap."""


def title(work: Homework) -> str:
    """Plain text. Moodle would split a category's name at a slash, and strip tags from it."""
    name = work.heading or f"Naive Bayes homework: {work.title[:100]}"
    plain = " ".join(re.sub(r"[/<>$\\]", " ", NOT_XML.sub(" ", name)).split())
    return f"{plain}, set {work.set_mark}"


def pools(work: Homework, step: Fraction) -> dict[str, list[Item]]:
    """A pool for each place on a sheet. `step` is the last decimal place that may matter."""
    rows = [
        [_item(f"Sheet {n:03}, question {i}", each, step) for i, each in enumerate(sheet, 1)]
        for n, sheet in enumerate(track(work.sheets, "Writing the quiz"), 1)
    ]
    return {
        f"{i + 1:02} {TOPICS[question.topic]}": [row[i] for row in rows]
        for i, question in enumerate(work.sheets[0])
    }


def _item(name: str, question: Question, step: Fraction) -> Item:
    key, prompt, answer = question.answer, question.prompt, f"Answer: {question.answer_text}"
    named: dict[Answer, str] = {m.value: f"{m.name}. {m.message}" for m in question.mistakes}
    if isinstance(key, str):
        # The working speaks of letters, and Canvas shows none of its own.
        responses = [
            Response(html(f"({a}) {text}"), a == key, html(named.get(a, "Right.")))
            for a, text in question.choices.items()
        ]
    else:
        slips = {x: text for x, text in named.items() if not isinstance(x, str)}
        right, *wrong = (Band(Fraction(x), reach(x, question.scale)) for x in (key, *slips))
        power = _power(right, wrong, step)
        texts = [f"If you got {shown(x)}: {text}" for x, text in slips.items()]
        responses = [
            Response(Band(b.centre * 10**power, b.margin * 10**power), b is right, html(text))
            for b, text in zip([right, *wrong], ["Right.", *texts], strict=True)
        ]
        prompt += (_how_to_type(question, power),)
        answer += f", typed as {shown(right.centre * 10**power)}" if power else ""
    solution = html(f"{answer}.", *question.working)
    return Item(name, html(*prompt), solution, not question.choices, tuple(responses))


def _power(right: Band, wrong: list[Band], step: Fraction) -> int:
    """The least exponent, of 0, 3, 6…, that scales the answers enough to survive `step`.

    The key must keep three figures, and no mistake may be rounded into its band. A fair
    question's bands never touch, so there is such an exponent.
    """
    gaps = [abs(b.centre - right.centre) - b.margin - right.margin for b in wrong]
    finest = min([abs(right.centre) / 100 or step, *(gap / 2 for gap in gaps)])
    return next(power for power in range(0, 400, 3) if finest * 10**power >= step)


def _how_to_type(question: Question, power: int) -> str:
    unit = f"The unit is “{question.unit}”. " if question.unit else ""
    factor = f"{10**power:,}" if power < 9 else f"10{raised(power)}"
    scaling = f" Multiply it by {factor} before you type it." if power else ""
    return unit + _FORMS[question.scale] + scaling
