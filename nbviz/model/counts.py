"""A document-term matrix: each column counts one word, and together they are one multinomial."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from nbviz.core.caching import cached_property
from nbviz.core.frozen import by_class, read_only
from nbviz.core.notes import DataError, Note, counted, quoted
from nbviz.model.arithmetic import Floats, Number, non_negative
from nbviz.model.columns import Grouping, as_numbers
from nbviz.model.family import Family, unobserved
from nbviz.model.working import Count, Estimates, Term

LARGEST = 1e15  # floats hold every whole number up to here


@dataclass(frozen=True)
class Counts(Family):
    """(count + α) / (n + αK), for a class whose K columns add up to n."""

    observes = "count"
    alpha: Number = 1

    def __post_init__(self) -> None:
        non_negative(self.alpha, "α")

    def fit(self, column: Any, values: Any, classes: Grouping) -> "CountLikelihood":
        """As if it were the only column, until `one_multinomial` joins it to the others."""
        x = _counts(column, values)
        blank, notes = np.isnan(x), []
        if missing := int(classes.tally(blank).sum()):
            message = f"{quoted(column)} is blank in {counted(missing, 'row')}, and is taken as 0."
            notes.append(Note("missing_values", message))
        x = np.where(blank, 0, x if classes.weights is None else x * classes.weights)
        sums = read_only(np.bincount(classes.codes, x, len(classes.labels)).astype(float))
        rows = int(classes.sizes.sum())
        return CountLikelihood(column, classes.labels, sums, self.alpha, (*notes,), rows, sums, 1)


@dataclass(frozen=True, eq=False)
class CountLikelihood:
    """Each occurrence is one more draw, so a count of x multiplies the share in x times."""

    column: Any
    classes: tuple[Any, ...]
    counts: Floats  # this column's sum in each class
    alpha: Number
    notes: tuple[Note, ...]
    rows: int
    totals: Floats  # the sum of all the columns in each class
    columns: int

    @property
    def size(self) -> int:
        return self.counts.size

    @cached_property
    def working(self) -> Mapping[Any, Count]:
        pairs = zip(self.counts.tolist(), self.totals.tolist(), strict=True)
        found = [Count(_plain(n), _plain(total), self.alpha, self.columns) for n, total in pairs]
        return by_class(self.classes, found)

    @cached_property
    def _once(self) -> Term:
        return Term.from_counts(self.column, 1, self.working)

    def log_likelihood(self, values: Any) -> Floats:
        occurs = (x := _counts(self.column, values)) > 0
        alpha, logs = float(self.alpha), np.zeros((len(x), self.size))
        with np.errstate(divide="ignore"):
            shares = np.log(self.counts + alpha) - np.log(self.totals + alpha * self.columns)
        # What never occurs is no factor, even where its share is 0.
        logs[occurs] = x[occurs, None] * shares
        return logs

    def explain(self, value: Any) -> Iterator[Term | Note]:
        (x,) = _counts(self.column, [value]).tolist()
        if np.isnan(x):
            yield unobserved(self.column)
        elif not x.is_integer():
            logs = by_class(self.classes, self.log_likelihood([x])[0].tolist())
            yield Term.from_logs(self.column, x, logs, {})
        elif x:
            yield replace(self._once, value=int(x), times=int(x))

    def estimates(self) -> Estimates:
        entries = ((own.column, own.working) for own in [self])  # lazily: there may be thousands
        return Estimates(None, "P(column | class), from counts", 1, entries)

    def sample(self, k: int, n: int, random: np.random.Generator) -> Any:
        """Rows have a Poisson length, as for `Words`. Each column is then a Poisson of its own."""
        length = self.totals.sum() / self.rows
        return random.poisson(length * float(self.working[self.classes[k]].share), n)


def one_multinomial(likelihoods: Mapping[Any, Any]) -> dict[Any, CountLikelihood]:
    """Those that are counts, each now out of the total of them all."""
    alone = {name: x for name, x in likelihoods.items() if isinstance(x, CountLikelihood)}
    if len({likelihood.alpha for likelihood in alone.values()}) > 1:
        raise DataError("The columns of Counts form one multinomial. Give them all the same α.")
    totals = read_only(np.asarray(sum(likelihood.counts for likelihood in alone.values())))
    joined = {name: replace(x, totals=totals, columns=len(alone)) for name, x in alone.items()}
    return {name: x if x.alpha or totals.all() else _borrowing(x) for name, x in joined.items()}


def _borrowing(own: CountLikelihood) -> CountLikelihood:
    """Without smoothing, a class whose counts are all 0 would have 0/0. It counts every row."""
    if not (lacking := own.totals == 0).all():
        counts, totals = (
            read_only(np.where(lacking, x.sum(), x)) for x in (own.counts, own.totals)
        )
        message = "A class whose counts are all 0 borrows the estimate of all rows."
        notes = (*own.notes, Note("missing_in_class", message))
        return replace(own, counts=counts, totals=totals, notes=notes)
    note = Note("missing_in_class", "Every count is 0, so each column gets an equal share.")
    return replace(own, alpha=1, notes=(*own.notes, note))


def _counts(column: Any, values: Any) -> Floats:
    x = as_numbers(column, values)
    if len(bad := x[(x < 0) | (x > LARGEST)]):
        raise DataError(
            f"{quoted(column)} holds {bad[0]:g}, which cannot be a count. Use numbers from 0 to "
            "10¹⁵, or treat the column as a measurement."
        )
    return x


def _plain(count: float) -> Any:
    return int(count) if count.is_integer() else count
