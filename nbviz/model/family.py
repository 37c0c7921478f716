"""What every family of likelihoods has in common, and the rules that they all follow."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import compress
from typing import Any, ClassVar, Literal, Protocol

import pandas as pd
from numpy.random import Generator

from nbviz.core.notes import Note, counted, listed, quoted
from nbviz.model.arithmetic import Floats, Ints, Number
from nbviz.model.columns import Grouping
from nbviz.model.working import Estimates, Term


class Likelihood(Protocol):
    """P(value | class) for one column, fitted to the training rows."""

    @property
    def notes(self) -> tuple[Note, ...]: ...

    @property
    def size(self) -> int:
        """About how many numbers it holds."""

    def log_likelihood(self, values: Any) -> Floats:
        """A row for each value and a column for each class. A skipped value gets log 1 = 0."""

    def explain(self, value: Any) -> Iterator[Term | Note]:
        """The factors that one observed value brings, and a note for whatever is skipped."""

    def estimates(self) -> Estimates:
        """What was learnt, as a table to look at."""

    def sample(self, k: int, n: int, random: Generator) -> Any:
        """n values of the k-th class, or a `DataError` that says why there can be none."""


class Family(Protocol):
    """A way to model a column, as a frozen dataclass."""

    observes: ClassVar[Literal["measurement", "category", "words", "count"]]

    @property
    def threshold(self) -> float | None:
        """Where a measurement is cut, if that is how it becomes a category."""
        return None

    def smoothed(self, alpha: Number) -> "Family":
        """The same family with this α, if it counts categories."""
        family: Any = self
        return replace(family, alpha=alpha) if self.observes == "category" else self

    def fit(self, column: Any, values: "pd.Series[Any]", classes: Grouping) -> Likelihood:
        """Estimate the likelihood for each class, or raise `UnusableColumn`."""


class UnusableColumn(Exception):
    """The column cannot tell the classes apart, so the model goes on without it."""

    def __init__(self, note: Note) -> None:
        super().__init__(note.message)
        self.note = note


def gaps(column: Any, observed: Ints, classes: Grouping, alpha: Number = 0) -> tuple[Note, ...]:
    """What is done about blanks, given how many values each class has."""
    name, notes = quoted(column), []
    if not observed.any():
        message = f"{name} is blank in every row, so it is skipped."
        raise UnusableColumn(Note("missing_in_class", message))
    if missing := int((classes.sizes - observed)[observed > 0].sum()):
        rows = counted(missing, "row")
        message = f"{name} is blank in {rows}, so its likelihoods come from the other rows."
        notes.append(Note("missing_values", message))
    if lacking := listed(map(quoted, compress(classes.labels, classes.sizes * (observed == 0)))):
        instead = "gives each value an equal share" if alpha else "borrows the estimate of all rows"
        message = f"{name} is blank in every row of class {lacking}. Such a class {instead}."
        notes.append(Note("missing_in_class", message))
    return tuple(notes)


def constant(column: Any, how: str = "has the same value") -> UnusableColumn:
    message = (
        f"{quoted(column)} {how} in every row that has one, so it says nothing about the class "
        "and is skipped."
    )
    return UnusableColumn(Note("constant_column", message))


def unobserved(column: Any) -> Note:
    return Note("unobserved", f"{quoted(column)} was not observed, so it is skipped.")
