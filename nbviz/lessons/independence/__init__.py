"""What "naive" assumes, and what goes wrong when it is false."""

from dataclasses import replace

from nbviz.datasets.dataset import Dataset
from nbviz.lessons.independence import copies, correlation, ellipses, invented, why
from nbviz.lessons.shared.lesson import Lesson, in_the_tables_words
from nbviz.stage.options import Options
from nbviz.stage.view import View
from nbviz.text import escape

VIEWS = {
    "ellipses": ("Upright or tilted", ellipses.lesson),
    "correlation": ("Correlation", correlation.lesson),
    "copies": ("Count it again", copies.lesson),
    "why": ("Why be naive", why.lesson),
    "invented": ("Invented rows", invented.lesson),
}


@in_the_tables_words
def lesson(data: Dataset, view: View) -> Lesson:
    options = Options(view)
    shown = options.tabs("view", "View", {name: title for name, (title, _) in VIEWS.items()})
    _, make = VIEWS[shown]
    chosen = make(data, options)
    return replace(chosen, above=[_assumption(data), *chosen.above], more=[*chosen.more, FOLDS])


def _assumption(data: Dataset) -> str:
    return (
        "Naive Bayes multiplies the features’ likelihoods, since independent chances multiply. So "
        "it assumes that features are **independent within a class**: once you know the "
        f"{escape.markdown(data.target.phrase)}, one tells you nothing about another."
    )


FOLDS = {
    "The assumption in symbols": r"""
Naive Bayes does not assume that features $x_1, \dots, x_d$ are independent overall, but only given
the class $c$:

$$
P(x_1, \dots, x_d \mid c) = P(x_1 \mid c) \times \dots \times P(x_d \mid c)
$$

Two features can be strongly correlated over all rows merely because the classes differ in both,
and that breaks nothing. The reverse happens too. A correlation within a class, larger than
chance would give in so many rows, shows that the assumption is false there; a correlation of 0 does
not prove it true.
""",
}
