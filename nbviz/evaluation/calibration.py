"""Is a model that says 90% right nine times in ten?"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from nbviz.core.frozen import read_only
from nbviz.evaluation.confusion import ratio
from nbviz.model.arithmetic import Floats, Ints, first_winner, require_whole


@dataclass(frozen=True, eq=False)
class Reliability:
    """The arrays have an entry for each bin of confidence that holds any rows."""

    confidence: Floats
    accuracy: Floats
    count: Ints
    mean_confidence: float
    overall_accuracy: float
    calibration_error: float  # the gap between accuracy and confidence, averaged over rows
    undecided: int  # rows with no posterior have no confidence, and are left out


def reliability(proba: ArrayLike, truth: ArrayLike, bins: int = 10) -> Reliability:
    """Group rows by the winner's posterior, in equal bins that include their upper ends."""
    require_whole(bins, "The number of bins", least=1)
    posteriors = np.asarray(proba, dtype=np.float64)
    with np.errstate(divide="ignore"):
        predicted = first_winner(np.log(posteriors.T))
    decided = predicted >= 0
    confidence = posteriors[decided].max(axis=1)
    right = (predicted == np.asarray(truth))[decided]

    bin_of = np.searchsorted(np.arange(1, bins) / bins, confidence)
    count = np.bincount(bin_of)
    total_confidence, total_right = np.bincount(bin_of, confidence), np.bincount(bin_of, right)
    used, rows = count > 0, len(confidence)
    return Reliability(
        confidence=ratio(total_confidence[used], count[used]),
        accuracy=ratio(total_right[used], count[used]),
        count=read_only(count[used]),
        mean_confidence=float(ratio(total_confidence.sum(), rows)),
        overall_accuracy=float(ratio(total_right.sum(), rows)),
        calibration_error=float(ratio(np.abs(total_confidence - total_right).sum(), rows)),
        undecided=len(predicted) - rows,
    )
