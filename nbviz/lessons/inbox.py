"""Words as evidence, from a table of counts."""

from functools import partial

from nbviz.datasets.problems import INBOX, Inbox
from nbviz.model import DataError, Explanation, Term
from nbviz.model.working import Count
from nbviz.stage import panels
from nbviz.stage.controls import Choice, Prior
from nbviz.stage.scene import Factor, Scene, Table
from nbviz.text import numbers, sentences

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


def count(text: str) -> int:
    number = numbers.parse(text, grouped=True)
    if number.denominator != 1 or number > 10**9:
        raise DataError(f"“{text}” is not a count. Give a whole number, up to a billion.")
    return int(number)


def _prior(inbox: Inbox) -> Prior:
    return Prior.of(inbox.emails, "inbox.prior")


def scene(inbox: Inbox) -> Scene:
    def ratios(word: str, state: str) -> list[tuple[int, int]]:
        counts = inbox.term(word, state).working.values()
        return [(int(c.numerator), int(c.denominator)) for c in counts if isinstance(c, Count)]

    kinds = list(inbox.emails)
    cells = [[*(counts[k] for counts in inbox.words.values()), inbox.emails[k]] for k in kinds]
    headings = [*(choice.label for choice in WORDS.values()), "All emails"]
    caption = "Emails that contain each word"
    return Scene(
        kinds,
        [
            panels.grid(cells, headings, caption, margins=False, caption=caption),
            panels.pulls(kinds, "spam", "normal"),
        ],
        controls=[*WORDS.values(), _prior(inbox)],
        prior=_prior(inbox),
        factors=[
            Factor(choice.label, choice, ratios=Table.frames(choice, partial(ratios, word)))
            for word, choice in WORDS.items()
        ],
        odds=True,
    )


def explain(inbox: Inbox) -> Explanation:
    return inbox.explain(
        {word: choice.value for word, choice in WORDS.items()}, _prior(inbox).value
    )


def word_state(term: Term) -> str:
    return f"“{term.column}” {term.value}"


def given(explanation: Explanation) -> str:
    seen = sentences.listed(map(word_state, explanation.terms))
    return f"Given {seen}" if seen else "With no word looked at"


def conclusion(explanation: Explanation) -> str:
    if explanation.posterior is None:
        return (
            f"{given(explanation)}, both kinds are ruled out: each has a 0 among its "
            "factors. Look at fewer words, or smooth with (count + 1) ÷ (emails + 2)."
        )
    p = explanation.posterior["normal"]
    return (
        f"{given(explanation)}, the odds of **normal** are {sentences.bold(numbers.odds(p))}, "
        f"so its probability is {sentences.bold(numbers.fraction(p))}."
    )
