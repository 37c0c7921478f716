"""Counting: the likelihood of a category is its share of the class's rows."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np

from nbviz.core.frozen import by_class, read_only
from nbviz.core.notes import Note, quoted
from nbviz.model.arithmetic import Floats, Ints, Number, as_written, log, non_negative
from nbviz.model.columns import Grouping, as_groups, is_missing
from nbviz.model.family import Family, constant, gaps, unobserved
from nbviz.model.working import Count, Estimates, Term


@dataclass(frozen=True)
class Categorical(Family):
    """(count + α) / (n + αK), for a class with n observed values and a column of K categories."""

    observes = "category"
    alpha: Number = 0

    def __post_init__(self) -> None:
        non_negative(self.alpha, "α")

    def fit(self, column: Any, values: Any, classes: Grouping) -> "CategoricalLikelihood":
        groups = as_groups(column, values)
        # A category that is declared but never occurs is unseen, like any other.
        groups = groups.recode(compress(groups.labels, groups.sizes))
        counts = count_by_class(groups, classes)
        if len(groups.labels) == 1:
            raise constant(column)
        notes = gaps(column, counts.sum(axis=1), classes, self.alpha)
        if counts.size > 10_000 and counts.max() < 2**15:  # a thousand of these must fit in memory
            counts = read_only(counts.astype(np.int16))
        table = column, classes.labels, groups.labels, counts
        return CategoricalLikelihood(*table, self.alpha, notes)


@dataclass(frozen=True, eq=False)
class CategoricalLikelihood:
    column: Any
    classes: tuple[Any, ...]
    categories: tuple[Any, ...]
    counts: Ints  # raw, with a row for each class and a column for each category
    alpha: Number
    notes: tuple[Note, ...]

    @property
    def size(self) -> int:
        return self.counts.size

    def log_likelihood(self, values: Any) -> Floats:
        counts = or_borrowed(self.counts, self.alpha)
        logs = log_shares(counts, counts.sum(axis=1), self.alpha, len(self.categories))
        # A skipped value has position −1, and so finds this last column of zeros.
        return np.pad(logs, [(0, 0), (0, 1)])[:, self._positions(values)].T

    def explain(self, value: Any) -> Iterator[Term | Note]:
        position = self._positions([value])[0]
        if position >= 0:
            yield Term.from_counts(self.column, self.categories[position], self._working(position))
        elif is_missing(value):
            yield unobserved(self.column)
        else:
            yield Note(
                "unseen_category",
                f"{quoted(self.column)} is never {quoted(value)} in the training rows, "
                "so it is skipped.",
            )

    def estimates(self) -> Estimates:
        entries = ((self.categories[j], self._working(j)) for j in commonest_first(self.counts))
        title = "P(category | class), commonest first"
        return Estimates(self.column, title, len(self.categories), entries)

    def sample(self, k: int, n: int, random: np.random.Generator) -> Any:
        weights = or_borrowed(self.counts, self.alpha)[k] + float(self.alpha)
        return [
            self.categories[j] for j in random.choice(len(weights), n, p=weights / weights.sum())
        ]

    def _working(self, position: int) -> Mapping[Any, Count]:
        counts, k = or_borrowed(self.counts, self.alpha), len(self.categories)
        working = [Count(int(n[position]), int(n.sum()), self.alpha, k) for n in counts]
        return by_class(self.classes, working)

    def _positions(self, values: Any) -> Ints:
        return as_groups(self.column, values).recode(self.categories).codes


def count_by_class(groups: Grouping, classes: Grouping, rows: Any = ...) -> Ints:
    """How often each label occurs with each class. `rows` says which row each one is from."""
    seen, height, width = groups.codes >= 0, len(classes.labels), len(groups.labels)
    cells = classes.codes[rows][seen] * width + groups.codes[seen]
    weights = None if classes.weights is None else classes.weights[rows][seen]
    counts = np.bincount(cells, weights, height * width).astype(np.intp, copy=False)
    return read_only(counts.reshape(height, width))


def commonest_first(counts: Ints) -> Ints:
    return np.argsort(-counts.sum(axis=0), kind="stable")


def or_borrowed(counts: Ints, alpha: Number, totals: Ints | None = None) -> Ints:
    """Without smoothing, a class with nothing to count would have 0/0. It counts every row."""
    lacking = (counts.sum(axis=-1) if totals is None else totals) == 0
    if alpha or not lacking.any():
        return counts
    return np.where(lacking[..., None], counts.sum(axis=-2, keepdims=True), counts)


def log_shares(counts: Ints, totals: Ints, alpha: Number, categories: int) -> Floats:
    """`Count.share` for a whole table at once, in logs. Zero stays zero: its log is −∞."""
    extra = as_written(alpha) * categories
    log_totals = np.array([[log(int(total) + extra)] for total in totals])
    with np.errstate(divide="ignore"):
        return np.asarray(np.log(counts + float(alpha)) - log_totals)
