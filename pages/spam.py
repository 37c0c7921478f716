"""A spam filter: from counts, from typed text, and why it needs logs."""

from dataclasses import replace

import streamlit as st

from nbviz.app import ask, blocks, lesson, options, shell
from nbviz.datasets.problems import INBOX, Inbox
from nbviz.lessons import classify, inbox, message, underflow
from nbviz.lessons.classifier import Classifier
from nbviz.model import DataError

VIEWS = {"counts": "From counts", "text": "From text", "logs": "Why logs"}
EVENTS = {"multinomial": "Word counts", "bernoulli": "Word presence"}

data = shell.start("spam")
corpus = message.corpus(data)

bar = options.row()
with bar:
    view = options.tabs("view", "View", VIEWS, default="text" if corpus is data else None)
complaints = st.container()


def edit_inbox() -> Inbox:
    typed = {}
    for row, counts in {"emails": INBOX.emails, **INBOX.words}.items():
        with st.container(horizontal=True):
            for kind, n in counts.items():
                label = f"All {kind} emails" if row == "emails" else f"“{row}” in {kind}"
                typed[row, kind] = options.typed(f"n.{row}.{kind}", label, str(n), width=150)
    found = {row: {k: inbox.count(typed[row, k]) for k in INBOX.emails} for row, _ in typed}
    return Inbox(found.pop("emails"), found)


def from_counts() -> None:
    with bar, st.popover("Change the counts"):
        try:
            counts = edit_inbox()
        except DataError as error:
            counts = INBOX
            blocks.problem(error)
            with complaints:
                blocks.problem(DataError(f"{error} Until then, the usual counts are shown."))

    with bar:
        counts = replace(counts, alpha=int(options.switch("smooth", "Smooth (α = 1)")))

    def answer(guess: str | None) -> str:
        explanation = inbox.explain(counts)
        return ask.reveal(explanation, inbox.given(explanation), guess)

    def conclude() -> None:
        explanation = inbox.explain(counts)
        blocks.takeaway(inbox.conclusion(explanation))
        blocks.prose("An absent word is evidence too. A word that is not looked at is no evidence.")
        blocks.arithmetic(explanation, inbox.word_state)

    question = ask.Question("Which is this email?", answer, list(counts.emails), "How sure? (%)")
    lesson.teach(inbox.scene(counts), question, conclude)


def reader(event: str) -> Classifier:
    texts = corpus.of_kind("text")
    with bar:
        column = options.column("by", "Text", texts) if texts[1:] else texts[0]
    return message.reader(data, column.name, event)


def from_text() -> None:
    with bar:
        classifier = reader(options.tabs("event", "Model", EVENTS))
        rivals = options.rivals(corpus)

    def conclude() -> None:
        advice = message.nothing_known(classifier)
        blocks.takeaway(advice or classify.pulls_conclusion(classifier, *rivals))
        blocks.worked(classifier, *message.about(classifier))

    lesson.teach(message.scene(classifier, *rivals), ask.verdict(classifier), conclude)


def why_logs() -> None:
    classifier = reader("multinomial")
    repeats, label = underflow.repeats_slider(classifier.explain()), corpus.rarest

    def conclude() -> None:
        advice = message.nothing_known(classifier)
        blocks.takeaway(advice or underflow.conclusion(classifier, int(repeats.value), label))
        blocks.notes([*classifier.notes(classifier.explain()), *message.about(classifier)])
        blocks.prose(r"""
A float cannot hold a positive number below about $5 \times 10^{-324}$. Once every class’s product
is 0, the posterior is 0 ÷ 0. So programs add logs, and the log of the prior is added like the rest:

$$
\ln \text{joint} = \ln P(c) + \sum_i \ln P(w_i \mid c)
$$

That sum is the log posterior only up to a constant. To get probabilities, subtract the largest
class’s sum from each, exponentiate, and divide by the total.
""")
        blocks.take_away()

    question = ask.Question(
        "Multiply a thousand word probabilities on a computer. What comes out?",
        lambda _: underflow.THOUSAND_WORDS,
        ["A tiny number", "Exactly 0", "An error"],
    )
    lesson.teach(underflow.scene(classifier, repeats, label), question, conclude)


{"counts": from_counts, "text": from_text, "logs": why_logs}[view]()
shell.finish()
