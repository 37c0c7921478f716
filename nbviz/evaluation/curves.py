"""One class against the rest, as the threshold for saying it moves."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from nbviz.core.frozen import read_only
from nbviz.evaluation.confusion import OneVsRest
from nbviz.evaluation.scoring import Scored
from nbviz.model.arithmetic import Floats, Ints


@dataclass(frozen=True, eq=False)
class Curve:
    """A point for each threshold, highest first. NaN stands where a rate would be 0 ÷ 0."""

    x: Floats
    y: Floats
    thresholds: Floats
    area: float


def threshold_counts(scored: Scored, k: int, thresholds: ArrayLike) -> OneVsRest[Ints]:
    """The counts for "say class k when its posterior is at least t", for each t."""
    posterior, positive = _posterior(scored, k), scored.truth == k
    cuts = np.atleast_1d(np.asarray(thresholds, dtype=np.float64))
    fn = np.searchsorted(np.sort(posterior[positive]), cuts)
    tn = np.searchsorted(np.sort(posterior[~positive]), cuts)
    return OneVsRest(positive.sum() - fn, (~positive).sum() - tn, fn, tn)


def roc(scored: Scored, k: int) -> Curve:
    """The true positive rate (y) against the false positive rate (x), from (0, 0) to (1, 1)."""
    thresholds = np.append(np.inf, _thresholds(scored, k))
    counts = threshold_counts(scored, k, thresholds)
    x, y = counts.false_positive_rate, counts.recall
    return Curve(x, y, read_only(thresholds), float(np.diff(x) @ (y[1:] + y[:-1]) / 2))


def precision_recall(scored: Scored, k: int) -> Curve:
    """Precision (y) against recall (x). The area is taken in steps: the average precision."""
    thresholds = _thresholds(scored, k)
    counts = threshold_counts(scored, k, thresholds)
    x, y = counts.recall, counts.precision
    return Curve(x, y, read_only(thresholds), float(np.diff(x, prepend=0) @ y))


def _posterior(scored: Scored, k: int) -> Floats:
    # A row that rules out every class rules out this one too.
    return np.nan_to_num(scored.proba[:, k], nan=0.0)


def _thresholds(scored: Scored, k: int) -> Floats:
    return np.unique(_posterior(scored, k))[::-1]
