"""Words as evidence, from a table of counts."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

from nbviz.lessons.shared import pulls
from nbviz.lessons.shared.lesson import Block, Lesson, Question, Working
from nbviz.model import DataError, Explanation, Term
from nbviz.model.explanation import explain
from nbviz.model.prior import choose_prior
from nbviz.model.working import Count
from nbviz.stage import chosen, panels
from nbviz.stage.controls import Choice, ChosenPrior, Prior, prior_smoothing
from nbviz.stage.options import Options
from nbviz.stage.scene import Factor, Lookup, Scene
from nbviz.text import numbers, sentences, slots
from nbviz.text.parsing import parse_number
from nbviz.text.slots import either, phrase


@dataclass(frozen=True)
class Inbox:
    """How many emails of each kind there are, and how many of them contain each word."""

    emails: Mapping[str, int]
    words: Mapping[str, Mapping[str, int]]
    alpha: float = 0

    def __post_init__(self) -> None:
        for kind, total in self.emails.items():
            if total < 1:
                raise DataError(f"There are {total} {kind} emails. There must be at least 1.")
            for word, counts in self.words.items():
                if not 0 <= counts[kind] <= total:
                    raise DataError(
                        f"“{word}” cannot be in {counts[kind]} of {total} {kind} emails. "
                        f"Give a count from 0 to {total}."
                    )

    def term(self, word: str, state: str) -> Term:
        """`state` is "present" or "absent"."""
        working = {}
        for kind, n in self.words[word].items():
            total = self.emails[kind]
            working[kind] = Count(n if state == "present" else total - n, total, self.alpha, 2)
        return Term.from_counts(word, state, working)

    def explain(self, states: Mapping[str, str | None], prior: ChosenPrior) -> Explanation:
        """A word whose state is None is not looked at."""
        terms = [self.term(word, state) for word, state in states.items() if state]
        counts = self.emails if prior == "empirical" else None
        return explain(choose_prior(prior, self.emails), terms, prior_counts=counts)


INBOX = Inbox(
    {"normal": 30, "spam": 20},
    {
        "money": {"normal": 5, "spam": 20},
        "dear": {"normal": 30, "spam": 8},
        "password": {"normal": 0, "spam": 10},
    },
)
WORDS = {
    word: Choice(
        key=f"word.{word}",
        label=f"“{word}”",
        default="present" if word == "money" else None,
        options=("present", "absent"),
        unobserved="not looked at",
    )
    for word in INBOX.words
}


PROSE = "An absent word is evidence too. A word that is not looked at is no evidence."


def lesson(options: Options) -> Lesson:
    inbox, boxes, above = INBOX, options.group("Change the counts"), []
    try:
        inbox = _typed(boxes)
    except DataError as error:
        boxes.items.append(error)
        above.append(DataError(f"{error} Until then, the usual counts are shown."))
    alpha = chosen.word_smoothing(options.view)
    if options.switch("smooth", f"Smooth (α = {numbers.value(alpha.value)})"):
        inbox = replace(inbox, alpha=(smoothing := options.group("Smoothing")).number(alpha))
        smoothing.number(prior_smoothing(options.view))

    words = {word: choice.read(options.view) for word, choice in WORDS.items()}
    prior = Prior.of(inbox.emails, "inbox.prior").read(options.view)
    explanation = inbox.explain({word: choice.value for word, choice in words.items()}, prior.value)
    question = Question.of_class("Which is this email?", explanation, _given(words))
    scene, worked = partial(_scene, inbox, words, prior), Working(explanation, _word_state)
    smoothed = [chosen.smoothed_prior(prior.alpha)] if prior.alpha else []
    conclusion: list[Block] = [PROSE, pulls.WORDS, smoothed, worked]
    takeaway = _takeaway(explanation, _given(words))
    return Lesson(options, scene, question, takeaway, conclusion, above=above)


def _typed(boxes: Options) -> Inbox:
    typed = {}
    for row, counts in {"emails": INBOX.emails, **INBOX.words}.items():
        pair = boxes.group()
        for kind, n in counts.items():
            label = f"All {kind} emails" if row == "emails" else f"“{row}” in {kind}"
            typed[row, kind] = pair.text(f"n.{row}.{kind}", label, str(n))
    found = {row: {k: _count(typed[row, k]) for k in INBOX.emails} for row, _ in typed}
    return Inbox(found.pop("emails"), found)


def _count(text: str) -> int:
    number = parse_number(text, grouped=True)
    if number.denominator != 1 or number > 10**9:
        raise DataError(f"“{text}” is not a count. Give a whole number, up to a billion.")
    return int(number)


def _scene(inbox: Inbox, words: dict[str, Choice], prior: Prior) -> Scene:
    def ratios(word: str, state: str) -> list[tuple[float, float]]:
        counts = inbox.term(word, state).counts.values()
        return [(float(c.numerator), float(c.denominator)) for c in counts]

    kinds = list(inbox.emails)
    cells = [[*(counts[k] for counts in inbox.words.values()), inbox.emails[k]] for k in kinds]
    headings = [*(choice.label for choice in words.values()), "All emails"]
    caption = "Emails that contain each word"
    counts = panels.Grid(cells, headings, alt=caption, caption=caption)
    return Scene(
        kinds,
        [counts, panels.Pulls.of(kinds, "spam", "normal")],
        controls=[*words.values(), prior],
        prior=prior,
        factors=[
            Factor(choice.label, choice, ratios=Lookup.frames(choice, partial(ratios, word)))
            for word, choice in words.items()
        ],
        odds=True,
    )


def _word_state(term: Term) -> str:
    return f"“{term.column}” {term.value}"


def _given(words: dict[str, Choice]) -> str:
    states = ((choice.label, slots.value(choice)) for choice in words.values())
    seen = slots.listed(either(state, phrase("{} {}", word, state)) for word, state in states)
    return either(seen, phrase("Given {}", seen), "With no word looked at")


def _takeaway(explanation: Explanation, given: str) -> str:
    odds = sentences.odds(explanation, "normal")
    chance = sentences.chance(explanation, "normal", "fraction")
    found = phrase(
        "{}, the odds of **normal** are {}, so its probability is {}.",
        *(given, sentences.bold(odds), sentences.bold(chance)),
    )
    ruled_out = phrase(
        "{}, both kinds are ruled out: each has a 0 among its factors. Look at fewer words, or "
        "smooth with (count + 1) ÷ (emails + 2).",
        given,
    )
    return either(chance, found, ruled_out)
