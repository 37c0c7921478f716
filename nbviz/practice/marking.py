"""What a typed answer is: right, a known mistake, wrong, or not yet an answer."""

import re
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Literal

from nbviz.model import DataError
from nbviz.model.arithmetic import Number
from nbviz.practice.problem import Mistake, Question
from nbviz.practice.tolerance import Scale, final_rounding, intermediate_rounding, reach
from nbviz.text import escape
from nbviz.text.parsing import canonical, parse_number
from nbviz.text.typed import bounded

Outcome = Literal["right", "mistake", "wrong", "unreadable"]

_TO = re.compile(r"(?<=\d)\s*(:|to)\s*(?=[\d.])", re.IGNORECASE)
_PER_TENS = re.compile(r"\d+ ?/ ?1(,?00+)")
REPLIES = {
    "rough": "That is too rough to mark. Give more figures: another one or two.",
    "range": "A probability lies between 0 and 1. If you mean a percentage, add the % sign.",
    "count": "This is a count. Give a whole number.",
    "close": "Close, but not right. Check each number, and round only at the end.",
    "wrong": "That is not the answer. Check your working, or take a hint.",
    "empty": "Type an answer first, such as 0.65, 65% or 13/20.",
    "odds": "That is written as odds. Give a probability, such as 0.65 or 13/20.",
}
"""`publish/static/marking.js` follows the same rules, and is given these."""


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    """Only "mistake" and "wrong" cost an attempt."""
    message: str
    """Markdown."""
    mistake: Mistake | None = None


@dataclass(frozen=True)
class TypedNumber:
    """A typed number, and how finely it was written."""

    number: Fraction
    last_place: Fraction
    """0.01 for 0.65 or 65%, and 0 for a fraction."""

    def matches(self, x: Number, scale: Scale) -> bool:
        gap = self.gap(x)
        rounds_to_it = 2 * gap <= self.last_place and gap <= final_rounding(x, scale)
        return rounds_to_it or gap <= intermediate_rounding(x, scale)

    def is_rounded(self, x: Number) -> bool:
        """Whether `x` rounds to this, however coarsely. A bare 0 is meant as exactly 0."""
        is_bare_zero = self.number == 0 and self.last_place == 1
        return 2 * self.gap(x) <= self.last_place and not is_bare_zero

    def gap(self, x: Number) -> Fraction:
        return abs(self.number - Fraction(x))


def mark(question: Question, typed: str) -> Verdict:
    key, scale = question.answer, question.scale
    if isinstance(key, str):
        return _mark_choice(question, typed)
    try:
        numbers = _read(typed, question)
    except DataError as error:
        return _say("unreadable", str(error))

    if any(given.matches(key, scale) for given in numbers):
        return _right(question)
    known = [(m.value, m) for m in question.mistakes if not isinstance(m.value, str)]
    for value, mistake in known:
        if any(given.matches(value, scale) for given in numbers):
            # 0.1 may be a mistake's 0.104, but it may as well be the key's 0.094.
            doubtful = scale is not Scale.COUNT and any(given.is_rounded(key) for given in numbers)
            return _say("unreadable", REPLIES["rough"]) if doubtful else _mistaken(mistake)
    return _mark_other(numbers[0], key, [value for value, _ in known], scale)


def _mark_other(given: TypedNumber, key: Number, mistaken: list[Number], scale: Scale) -> Verdict:
    if scale is Scale.PROBABILITY and not 0 <= given.number <= 1:
        return _say("unreadable", REPLIES["range"])
    if scale is Scale.COUNT and given.number.denominator > 1:
        return _say("unreadable", REPLIES["count"])
    # A rough mistake gets the same reply as a rough key, so that the reply is no clue.
    if scale is not Scale.COUNT and any(given.gap(x) < given.last_place for x in (key, *mistaken)):
        return _say("unreadable", REPLIES["rough"])
    if given.gap(key) <= 3 * reach(key, scale):
        return _say("wrong", REPLIES["close"])
    return _say("wrong", REPLIES["wrong"])


def _mark_choice(question: Question, typed: str) -> Verdict:
    letter = typed.strip().strip("().").upper()
    if letter == question.answer:
        return _right(question)
    for mistake in question.mistakes:
        if letter == mistake.value:
            return _mistaken(mistake)
    return _say("unreadable", f"Choose one of {', '.join(question.choices)}.")


def _read(typed: str, question: Question) -> list[TypedNumber]:
    """Every way to read the answer: 1,234 is a thousand and more to some, and 1.234 to others."""
    if not (text := bounded(typed).strip()):
        raise DataError(REPLIES["empty"])
    if _TO.search(text) and question.scale is Scale.PROBABILITY:
        raise DataError(REPLIES["odds"])
    if question.scale is Scale.ODDS:
        text = _TO.sub("/", text)
    numbers = [_typed_number(text, question.unit, grouped=True)]
    with suppress(DataError):
        numbers.append(_typed_number(text, question.unit, grouped=False))
    return numbers


def _typed_number(typed: str, unit: str, grouped: bool) -> TypedNumber:
    number, text = parse_number(typed, grouped=grouped, unit=unit), canonical(typed, unit)
    if tens := _PER_TENS.fullmatch(text):  # 65/100 is a rounded 0.65
        return TypedNumber(number, Fraction(1, 10 ** tens[1].count("0")))
    if "/" in text:
        return TypedNumber(number, Fraction(0))
    digits = re.sub(r"\D", "", text.partition("e")[0])
    if not number:
        return TypedNumber(number, Fraction(1, 10 ** (len(digits) - 1)))
    figures = digits.lstrip("0")
    if "." not in text and (grouped or "," not in text) and number.denominator == 1:
        figures = figures.rstrip("0")  # 4,200 may be 4,201.75 to two figures
    first_place = (Decimal(number.numerator) / number.denominator).adjusted()
    return TypedNumber(number, Fraction(10) ** (first_place - len(figures) + 1))


def _right(question: Question) -> Verdict:
    return _say("right", f"Right: the answer is {question.answer_text}.")


def _mistaken(mistake: Mistake) -> Verdict:
    name, message = escape.markdown(mistake.name), escape.markdown(mistake.message)
    return Verdict("mistake", f"Not quite. **{name}.** {message}", mistake)


def _say(outcome: Outcome, message: str) -> Verdict:
    return Verdict(outcome, escape.markdown(message))
