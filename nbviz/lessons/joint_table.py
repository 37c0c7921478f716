"""The class against one category, or against a measurement cut at a movable threshold."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from nbviz.core.caching import cached_property
from nbviz.datasets.cache import cached_per_dataset
from nbviz.datasets.dataset import Column, Dataset
from nbviz.evaluation.experiments import counts_by_cut
from nbviz.lessons.shared.classifier import Classifier, sides
from nbviz.lessons.shared.labels import Labels
from nbviz.lessons.shared.lesson import Lesson, in_the_tables_words, looked_up, require
from nbviz.model import Note
from nbviz.model.arithmetic import Ints
from nbviz.model.categorical import or_borrowed
from nbviz.model.cut import Cut, one_sided
from nbviz.model.family import Family
from nbviz.stage import chosen, panels
from nbviz.stage.controls import Above, Control, Slider
from nbviz.stage.options import Options
from nbviz.stage.scene import Factor, Lookup, Panel, Scene
from nbviz.stage.view import View
from nbviz.text import numbers, sentences, slots
from nbviz.text.slots import either, phrase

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


@cached_per_dataset
def _ties(data: Dataset, name: str) -> "pd.Series[int]":
    """How many rows have each value."""
    return data.rows[name].value_counts()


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

    def model_notes(self) -> list[Note]:
        """Each is written beforehand for every threshold."""
        data, column = self.data, self.column
        (least, most), ties = data.extent(column.name), _ties(data, column.name)

        def at_the_mean(at: float) -> str:
            return "".join(
                n.message for n in sentences.cut_at_the_mean(data, {column.name: Cut(at)})
            )

        def on_one_side(at: float) -> str:
            return "" if least <= at < most else one_sided(column.label, at).note.message

        def on_the_line(at: float) -> str:
            if at not in ties:
                return ""
            return (
                f"“Above” is strict. Exactly {sentences.measured(at, column)}, as in "
                f"{sentences.counted(ties[at], data)}, counts as not above."
            )

        blanks = [
            note for note in data.model(self.features).notes if note.code != "constant_column"
        ]
        live = (at_the_mean, on_one_side, on_the_line)
        return [
            *(Note(write.__name__, looked_up(self.threshold, write)) for write in live),
            *sentences.relabelled(data, blanks),
        ]


@in_the_tables_words
def lesson(data: Dataset, view: View) -> Lesson:
    options = Options(view)
    require(data, options, 1, "categorical", "numeric")
    choices = data.of_kind("categorical") + data.of_kind("numeric")
    shares = options.tabs("shares", "Show", SHARES)
    column = options.column("by", "Against", choices, _default_feature(data, view, choices))
    options.resets("cut")
    label = options.group("Pick a row to explain").one_class(data, "The sentence is about")

    classifier: Classifier
    if column.kind == "numeric":
        classifier = Split(data, view, ((column.name, data.cut(column.name)),))
        notes = []
    else:
        classifier = Classifier(data, view, data.features([column]))
        notes = Labels.of(classifier, column.name).notes
    scene = partial(_scene, classifier, column, shares)
    conclusion = [_agreement(classifier, column), WORDS, *classifier.worked(*notes)]
    takeaway = _takeaway(classifier, column, label)
    return Lesson(options, scene, classifier.question(), takeaway, conclusion, [FOLDS])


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


def _lit(
    classifier: Classifier, name: str, pick: Callable[[Ints, Ints], Any]
) -> tuple[Any, Lookup]:
    """Something of the lit column: its value now, if one is lit, and for every other.

    `pick` takes columns of counts and the rows' totals, each with the classes along its last axis.
    They are as in the table, even for a class that has only blanks and borrows its likelihood.
    """

    def each_column(counts: Ints) -> Any:
        columns = counts.swapaxes(-1, -2)
        with np.errstate(invalid="ignore"):
            return pick(
                columns, np.broadcast_to(columns.sum(axis=-2, keepdims=True), columns.shape)
            )

    which, now = classifier.which(name), None
    fitted: Any = classifier.model().likelihoods.get(name)
    for term in classifier.explanation.terms:
        now = each_column(fitted.counts)[fitted.categories.index(term.value)]
    if isinstance(classifier, Split):
        by = (classifier.threshold, which)
        return now, Lookup(by, lambda cuts, _: each_column(classifier.counts(cuts)))
    return now, Lookup(
        (which,), lambda labels: each_column(fitted.counts)[[*map(fitted.categories.index, labels)]]
    )


def _takeaway(classifier: Classifier, column: Column, label: str) -> str:
    """The same cell, out of its row and out of its column."""
    if column.name not in classifier.factors:
        return classifier.takeaway()
    k = classifier.data.classes.index(label)

    def count(pick: Callable[[Ints, Ints], Any]) -> str:
        now, table = _lit(classifier, column.name, pick)
        return slots.shown("" if now is None else f"{now:,}", table)

    def share(total: Callable[[Ints, Ints], Any]) -> str:
        now, table = _lit(classifier, column.name, lambda c, rows: c[..., k] / total(c, rows))
        percent = slots.shown(
            "" if now is None else numbers.percent(now, 0), table, "percent", places=0
        )
        return phrase("{}/{} ({})", cell, count(total), sentences.bold(percent))

    def of_row(_: Ints, rows: Ints) -> Any:
        return rows[..., k]

    cell, seen, name = count(lambda c, _: c[..., k]), classifier.seen, sentences.bold(label)
    both = phrase(
        "In the table, P({} | {}) is {} and P({} | {}) is {}.",
        *(seen, name, share(of_row)),
        *(name, seen, share(lambda c, _: c.sum(axis=-1))),
    )
    usual = classifier.takeaway()
    return either(seen, either(slots.same(count(of_row), "0"), usual, both), usual)


def _agreement(classifier: Classifier, column: Column) -> str:
    """Reading down the column is Bayes' rule, as long as the prior comes from the same rows."""
    if column.name not in classifier.factors:
        return ""
    explanation, prior, verdict = classifier.explanation, classifier.prior, classifier.verdict
    now, shares = _lit(classifier, column.name, lambda c, _: c / c.sum(axis=-1, keepdims=True))
    posterior = [*map(float, (explanation.posterior or {}).values())]
    agrees = slots.close(now, posterior, of=(shares, {"state": "posterior"}))
    counted = [n / len(classifier.data.rows) for n in classifier.data.counts.values()]
    is_counted = slots.close(prior.sent(), counted, of=(prior, counted))
    why = either(is_counted, "its prior counts the rows with a blank too", "of your prior")
    said = either(
        agrees,
        phrase("Bayes’ rule agrees with the lit column: {}.", verdict),
        phrase("Bayes’ rule differs from the lit column because {}: {}.", why, verdict),
    )
    return either(either(classifier.seen, sentences.names(explanation)), said)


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
