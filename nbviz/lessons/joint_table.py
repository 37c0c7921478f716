"""The class against one category, or against a measurement cut at a movable threshold."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

from nbviz.core.caching import cached_property
from nbviz.datasets.cache import cached_per_dataset
from nbviz.datasets.dataset import Column, Dataset
from nbviz.evaluation.experiments import counts_by_cut
from nbviz.lessons.shared.classifier import Classifier, sides
from nbviz.lessons.shared.labels import Labels
from nbviz.lessons.shared.lesson import Lesson, bold_percent, require
from nbviz.model import Note
from nbviz.model.arithmetic import Ints
from nbviz.model.categorical import or_borrowed
from nbviz.model.cut import Cut
from nbviz.model.family import Family
from nbviz.model.working import Count
from nbviz.stage import chosen, panels
from nbviz.stage.controls import Above, Control, Slider
from nbviz.stage.options import Options
from nbviz.stage.scene import Factor, Lookup, Panel, Scene
from nbviz.stage.view import View
from nbviz.text import escape, sentences

SHARES = {
    "counts": "Counts",
    "joint": "Joint shares",
    "row": "Row shares",
    "column": "Column shares",
}
CAPTIONS = {
    "counts": "How many {nouns} fall in each cell",
    "joint": "Each cell ÷ all {nouns}: P({target} and column)",
    "row": "Each cell ÷ its row’s total: the likelihood P(column | {target})",
    "column": "Each cell ÷ its column’s total: P({target} | column)",
}
WORDS = (
    "Each row is a **class**, one of the possible answers. The columns come from one **feature**, "
    "something that we can observe. A class’s likelihood is the lit cell ÷ its row’s total, and "
    "its **empirical** prior is its share of all that were counted."
)


class Stacks(Panel):
    """The same counts as a `Grid`, as stacked bars."""

    cells: Lookup | Ints
    columns: Lookup | Sequence[str]
    shares: str
    lit: Control | int | None


@cached_per_dataset
def _counts(data: Dataset, name: str, cuts: tuple[float, ...]) -> Ints:
    return counts_by_cut(data.rows, data.target.name, name, cuts)


@dataclass(frozen=True)
class Split(Classifier):
    """One measurement as two categories, with the threshold on a slider."""

    @property
    def column(self) -> Column:
        return self.data.columns[self.features[0][0]]

    @cached_property
    def threshold(self) -> Slider:
        data, column = self.data, self.column
        label = f"Threshold ({column.unit})" if column.unit else "Threshold"
        return Slider(
            key="cut",
            label=label,
            default=data.mean(column.name),
            grid=data.grid(column.name),
            unit=column.unit,
        ).read(self.view)

    def families(self) -> dict[str, Family]:
        return {self.column.name: Cut(self.threshold.value)}

    def which(self, name: str) -> Above:
        return Above.of(self.controls[name], self.threshold)

    def counts(self, cuts: Sequence[float]) -> Ints:
        return _counts(self.data, self.column.name, tuple(cuts))

    @cached_property
    def factors(self) -> dict[str, Factor]:
        def ratios(cuts: Sequence[float], _: object) -> list[Any]:
            counts = or_borrowed(self.counts(cuts), 0).swapaxes(1, 2)  # by cut, side and class
            totals = counts.sum(axis=1, keepdims=True)
            tables = np.stack(np.broadcast_arrays(counts, totals), axis=-1).tolist()
            # With every row on one side, the engine skips the column, and so must the browser.
            split = counts.sum(axis=2).min(axis=1) > 0
            return [table if used else None for table, used in zip(tables, split, strict=True)]

        column, which = self.column, self.which(self.column.name)
        table = Lookup((self.threshold, which), ratios, 2 * len(self.data.classes))
        return {column.name: Factor(column.label, sides(which, column), ratios=table)}

    def on_the_line(self) -> list[Note]:
        """Say that "above" is strict, where that decides some rows."""
        at, column = self.threshold.value, self.column
        ties = int((self.data.rows[column.name] == at).sum())
        message = (
            f"“Above” is strict. Exactly {sentences.measured(at, column)}, as in "
            f"{sentences.counted(ties, self.data)}, counts as not above."
        )
        return [Note("on_the_line", message)] if ties else []


def lesson(data: Dataset, view: View) -> Lesson:
    options = Options(view)
    require(data, options, 1, "categorical", "numeric")
    choices = data.of_kind("categorical") + data.of_kind("numeric")
    shares = options.tabs("shares", "Show", SHARES)
    column = options.column("by", "Against", choices, _default_feature(data, view, choices))
    options.resets("cut")
    label = options.group("Follow").one_class(data, "The class in the sentence")

    classifier: Classifier
    if column.kind == "numeric":
        classifier = Split(data, view, ((column.name, data.cut(column.name)),))
        notes = classifier.on_the_line()
    else:
        classifier = Classifier(data, view, data.features([column]))
        notes = Labels.of(classifier, column.name).notes
    scene = partial(_scene, classifier, column, shares)
    conclusion = [_agreement(classifier), WORDS, *classifier.worked(*notes)]
    return Lesson(
        options, scene, classifier.question(), _takeaway(classifier, label), conclusion, [FOLDS]
    )


def _default_feature(data: Dataset, view: View, choices: list[Column]) -> str:
    first = chosen.first(data, view, choices)[0]
    return first.name if first in chosen.columns(data, view) else data.split or first.name


def _scene(classifier: Classifier, column: Column, shares: str) -> Scene:
    data = classifier.data
    cells: Lookup | Ints
    names: Lookup | Sequence[str]
    lit: Control | int | None
    if isinstance(classifier, Split):
        cells = Lookup((classifier.threshold,), classifier.counts, 2 * len(data.classes))
        names = Lookup.frames(classifier.threshold, lambda at: sentences.sides(at, column))
        lit, scene = classifier.which(column.name), classifier.scene(sliders=[classifier.threshold])
    else:
        labels = Labels.of(classifier, column.name)
        cells, names, lit = labels.counts, labels.names, labels.lit
        scene = classifier.scene(updates_on_release=labels.updates_on_release)
    subject = f"{data.target.label} against {column.phrase}"
    heat = panels.Grid(
        cells,
        names,
        alt=f"{subject}, as a heat map",
        shares=shares,
        margins=True,
        lit=lit,
        caption=CAPTIONS[shares].format(nouns=data.nouns, target=data.target.phrase),
        reveals=shares != "row",
    )
    bars = Stacks(
        cells, names, shares, lit, alt=f"{subject}, as stacked bars", reveals=heat.reveals
    )
    return replace(scene, picture=[heat, bars])


def _column(classifier: Classifier) -> dict[str, Count]:
    """As in the table, even for a class that has only blanks and borrows its likelihood."""
    if not (terms := classifier.explanation.terms):
        return {}
    (likelihood,) = classifier.model().likelihoods.values()
    j = likelihood.categories.index(terms[0].value)
    rows = zip(likelihood.classes, likelihood.counts.tolist(), strict=True)
    return {label: Count(row[j], sum(row), 0, len(row)) for label, row in rows}


def _takeaway(classifier: Classifier, label: str) -> str:
    """The same cell, out of its row and out of its column."""
    if not (column := _column(classifier)) or not column[label].total:
        return classifier.takeaway()
    cell, in_column = column[label], sum(c.count for c in column.values())
    observed = escape.markdown(classifier.observation(classifier.explanation.terms[0]))

    def share(total: int) -> str:
        return f"{cell.count:,}/{total:,} ({bold_percent(cell.count / total, 0)})"

    name = sentences.bold(label)
    return (
        f"In the table, P({observed} | {name}) is {share(cell.total)} "
        f"and P({name} | {observed}) is {share(in_column)}."
    )


def _agreement(classifier: Classifier) -> str:
    """Reading down the column is Bayes' rule, as long as the prior comes from the same rows."""
    explanation, column = classifier.explanation, _column(classifier)
    if not column or not explanation.posterior:
        return ""
    total = sum(c.count for c in column.values())
    if all(Fraction(column[c].count, total) == p for c, p in explanation.posterior.items()):
        return f"Bayes’ rule agrees with the lit column: {sentences.verdict(explanation)}."
    why = (
        "its prior counts the rows with a blank too"
        if explanation.prior_counts
        else "of your prior"
    )
    return (
        f"Bayes’ rule differs from the lit column because {why}: {sentences.verdict(explanation)}."
    )


FOLDS = {
    "Rows are likelihoods, and columns are posteriors": """
Divide a row by its total, and you have that class’s **likelihood** for each column. With two
columns it is a Bernoulli distribution, and with more a categorical one. A row adds up to 1; the
likelihoods down a column need not.

Divide a column by its total, and you have the probability of each class given that column. It is
the same cell over a different total, which is why $P(A \\mid B)$ is not $P(B \\mid A)$.

With the empirical prior and no blanks, Bayes’ rule gives exactly the column’s shares: the row’s
total cancels in prior × likelihood. The rule earns its keep when the prior changes, or when there
are too many features for one table.
""",
}
