"""The confusion matrix, and the figures that are read from it."""

from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from nbviz.core.frozen import read_only
from nbviz.model.arithmetic import Floats, Ints

N = TypeVar("N", int, Ints)


class OneVsRest(NamedTuple, Generic[N]):
    """True and false positives and negatives, with one class taken as the positive one."""

    tp: N
    fp: N
    fn: N
    tn: N

    @property
    def precision(self) -> Floats:
        return ratio(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> Floats:
        return ratio(self.tp, self.tp + self.fn)

    @property
    def false_positive_rate(self) -> Floats:
        return ratio(self.fp, self.fp + self.tn)


@dataclass(frozen=True, eq=False)
class Confusion:
    """A row with no verdict is in `undecided`, not `counts`, and is a miss in every figure."""

    counts: Ints  # a row for each true class, a column for each predicted one
    undecided: Ints  # by true class

    @classmethod
    def of(cls, truth: Ints, predicted: Ints, classes: int) -> "Confusion":
        cells = np.zeros((classes, classes + 1), dtype=np.intp)
        np.add.at(cells, (truth, predicted), 1)  # no verdict is −1: the extra, last column
        read_only(cells)
        return cls(cells[:, :-1], cells[:, -1])

    @property
    def actual(self) -> Ints:
        """How many rows truly belong to each class."""
        return np.asarray(self.counts.sum(axis=1) + self.undecided)

    @property
    def called(self) -> Ints:
        """How many rows were given each class."""
        return np.asarray(self.counts.sum(axis=0))

    @property
    def total(self) -> int:
        return int(self.actual.sum())

    @property
    def correct(self) -> int:
        return int(self.counts.trace())

    @property
    def accuracy(self) -> float:
        return self.correct / self.total

    def always(self, k: int) -> float:
        """The accuracy of always guessing one class."""
        return int(self.actual[k]) / self.total

    @property
    def precision(self) -> Floats:
        return ratio(self.counts.diagonal(), self.called)

    @property
    def recall(self) -> Floats:
        return ratio(self.counts.diagonal(), self.actual)

    @property
    def f1(self) -> Floats:
        """2TP / (2TP + FP + FN), the harmonic mean of precision and recall."""
        return ratio(2 * self.counts.diagonal(), self.actual + self.called)

    def one_vs_rest(self, k: int) -> OneVsRest[int]:
        tp = int(self.counts[k, k])
        fp, fn = int(self.called[k]) - tp, int(self.actual[k]) - tp
        return OneVsRest(tp, fp, fn, self.total - tp - fp - fn)


def ratio(part: ArrayLike, whole: ArrayLike) -> Floats:
    """Part ÷ whole, and NaN for 0 ÷ 0."""
    with np.errstate(invalid="ignore"):
        return read_only(np.asarray(np.divide(part, whole), dtype=np.float64))
