"""Words as evidence: from a table of counts, from a typed message, and at length."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from nbviz.datasets.bundled import bundled
from nbviz.datasets.dataset import Dataset
from nbviz.datasets.grid import Grid
from nbviz.datasets.problems import INBOX, Inbox
from nbviz.evaluation.experiments import float_products, repeated
from nbviz.figures import curves
from nbviz.model import DataError, Explanation, Note, Term, Words
from nbviz.model.working import Count
from nbviz.text import escape, numbers, sentences
from nbviz.ui.classifier import Classifier
from nbviz.ui.live import panels
from nbviz.ui.live.controls import Choice, Prior, Slider
from nbviz.ui.live.scene import Factor, Scene, Table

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


THOUSAND_WORDS = (
    "With probabilities near 0.01 the float is "
    f"**{numbers.figure(math.prod([0.01] * 1000))}**, and no error is raised."
)


def count(text: str) -> int:
    number = numbers.parse(text, grouped=True)
    if number.denominator != 1 or number > 10**9:
        raise DataError(f"“{text}” is not a count. Give a whole number, up to a billion.")
    return int(number)


def from_counts(inbox: Inbox) -> Scene:
    def ratios(word: str, state: str) -> list[tuple[int, int]]:
        counts = inbox.term(word, state).working.values()
        return [(c.count, c.total) for c in counts if isinstance(c, Count)]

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
        controls=list(WORDS.values()),
        prior=Prior.of(inbox.emails, "inbox.prior"),
        factors=[
            Factor(choice.label, choice, ratios=Table.frames(choice, partial(ratios, word)))
            for word, choice in WORDS.items()
        ],
        odds=True,
    )


def explain_counts(inbox: Inbox) -> Explanation:
    return inbox.explain({word: choice.value for word, choice in WORDS.items()})


def word_state(term: Term) -> str:
    return f"“{term.column}” {term.value}"


def given(explanation: Explanation) -> str:
    seen = sentences.listed(map(word_state, explanation.terms))
    return f"Given {seen}" if seen else "With no word looked at"


def counts_conclusion(explanation: Explanation) -> str:
    if explanation.posterior is None:
        return (
            f"{given(explanation)}, both kinds are ruled out: each has a count of 0 among the "
            "factors. Look at fewer words, or smooth the counts by adding 1 to each side."
        )
    p = explanation.posterior["normal"]
    return (
        f"{given(explanation)}, the odds of **normal** are {sentences.bold(numbers.odds(p))}, "
        f"so its probability is {sentences.bold(numbers.fraction(p))}."
    )


def corpus(data: Dataset) -> Dataset:
    """The chosen data set if it has text, and otherwise the bundled messages."""
    return data if data.of_kind("text") else bundled("messages")


def reader(data: Dataset, name: str, event: str) -> Classifier:
    texts = corpus(data)
    return Classifier(texts, ((name, Words(event=event)),), prefix="" if texts is data else "spam.")


def about(classifier: Classifier) -> list[Note]:
    """Where the word counts come from, and what to do about an empty box."""
    data, ((name, message),) = classifier.data, classifier.case().items()
    words = len(classifier.model().likelihoods[name].vocabulary)
    source = f"Learnt from {sentences.counted(len(data.rows), data)} with {words:,} different words"
    notes = [Note("corpus", f"{source}, smoothed with α = 1. {data.credit}")]
    if not message.strip():
        notes.append(Note("no_words", "The message is empty. Type a few words in the box."))
    return notes


def from_text(classifier: Classifier, towards: str, against: str) -> Scene:
    ((_, message),) = classifier.controls.items()

    def factor(term: Term) -> Factor:
        # A table of the message, so that a new message asks Python for new words.
        logs = Table((message,), lambda _: [list(term.log_likelihood.values())])
        counts = [c for c in term.working.values() if isinstance(c, Count)]
        ratios = [(float(c.numerator), float(c.denominator)) for c in counts] or None
        label = classifier.observation(term)
        return Factor(label, log=logs, ratios=ratios, times=term.times, measure="probability")

    # An empty table keeps the message watched even when it has no known word.
    watched = Factor("", log=Table((message,), lambda _: [None]))
    return classifier.scene(
        panels.pulls(classifier.data.classes, towards, against),
        factors=[*map(factor, classifier.explain().terms), watched],
        odds=True,
    )


def repeats_slider(once: Explanation) -> Slider:
    """It reaches well past the point where the likeliest class's product becomes 0."""
    each = max(sum(t.times * t.log_likelihood[c] for t in once.terms) for c in once.classes)
    most = min(10 * math.ceil(0.14 * curves.SMALLEST_FLOAT / each), 500) if each < 0 else 10
    grid = Grid(1, most, 1)
    return Slider(
        key="repeats", label="Repeats", default=1.0, grid=grid, limits=(1, 5000), whole=True
    )


def at_length(classifier: Classifier, repeats: Slider, label: str) -> Scene:
    once, most = classifier.explain(), int(repeats.grid.high)

    def products(nodes: Sequence[float]) -> list[float]:
        found = float_products(once, label, int(max(nodes)))
        return [found[int(n)] for n in nodes]

    ends = [list(repeated(once, n).log_joint.values()) for n in (1, most)]
    picture = panels.plot(
        curves.underflow(ends[0], ends[1], most),
        "Each class’s sum of logs, which falls steadily as the message is repeated",
        panels.rule(repeats),
    )
    readout = panels.readout(
        "The joint, worked out both ways",
        (f"Float product, {label}", Table((repeats,), products), "figure"),
        (
            f"Sum of logs, {label}",
            Table.frames(repeats, lambda n: repeated(once, int(n)).log_joint[label]),
            "fixed",
        ),
    )
    return classifier.scene(
        picture,
        controls=[repeats, *classifier.controls.values()],
        factors=[replace(factor, times=repeats) for factor in classifier.factors.values()],
        aside=[readout],
    )


def length_conclusion(classifier: Classifier, times: int, label: str) -> str:
    once = classifier.explain()
    product, long = float_products(once, label, times)[-1], repeated(once, times)
    words, log = times * sum(term.times for term in once.terms), long.log_joint[label]
    length = f"{words:,} known word{'s' * (words != 1)}"
    start = f"After {length}, the float product for {sentences.bold(label)} is"
    total = f"the sum of logs is {sentences.bold(numbers.fixed(log))}"
    if product == 0 and math.isfinite(log):
        return f"{start} **0**, which is wrong; {total}, and {sentences.verdict(long)}."
    return f"{start} {escape.markdown(numbers.figure(product))}, and {total}."
