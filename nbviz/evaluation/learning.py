"""Overfitting made visible: accuracy on the training rows and on the rest, by training size."""

from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from nbviz.core.frozen import by_class, read_only
from nbviz.core.progress import track
from nbviz.evaluation.scoring import Labelled
from nbviz.evaluation.splits import at_most, hold_out, shuffle_within_classes
from nbviz.model import Note
from nbviz.model.arithmetic import Floats, Ints, first_winner, require_whole
from nbviz.model.features import Features
from nbviz.model.prior import Prior, choose_prior

# The work must not grow with the table: it is sampled, and so are the rows to be scored.
MOST_ROWS = 20_000
MOST_SCORED = 1_000


@dataclass(frozen=True, eq=False)
class LearningCurve:
    sizes: Ints
    training: Floats  # mean accuracy on the rows trained on
    held_out: Floats  # mean accuracy on the other rows
    notes: tuple[Note, ...]


def learning_curve(
    frame: pd.DataFrame,
    target: Any,
    features: Features = None,
    *,
    repeats: int = 10,
    seed: int = 0,
    prior: Prior = "empirical",
) -> LearningCurve:
    """Average over `repeats` stratified draws. The training sizes rise to 80% of the rows."""
    require_whole(repeats, "The number of repeats", least=1)
    table = Labelled.of(frame, target, features, prior)
    counts = np.bincount(table.truth, minlength=len(table.classes)).tolist()
    choose_prior(prior, by_class(table.classes, counts))  # only to refuse a bad one
    pool = at_most(shuffle_within_classes(table.truth, seed), MOST_ROWS)
    sizes = _training_sizes(table, len(pool))

    accuracy = np.zeros((2, len(sizes)))
    draws = [
        pool[shuffle_within_classes(table.truth[pool], seed * repeats + repeat)]
        for repeat in range(repeats)
    ]
    for order, (position, size) in track([*product(draws, enumerate(sizes))], "Learning"):
        rest, train = hold_out(order, size)
        accuracy[:, position] += _accuracies(table, train, rest)
    training, held_out = read_only(accuracy / repeats)

    notes = []
    if max(sizes[-1], len(pool) - sizes[0]) > MOST_SCORED:
        notes.append(Note("sampled", f"Each accuracy is measured on at most {MOST_SCORED:,} rows."))
    return LearningCurve(read_only(np.array(sizes, np.intp)), training, held_out, tuple(notes))


def _training_sizes(table: Labelled, rows: int) -> list[int]:
    largest = max(1, min(rows * 4 // 5, 2 * MOST_SCORED))
    smallest = min(2 * len(table.classes), largest)
    return sorted({round(size) for size in np.geomspace(smallest, largest, 8)})


def _accuracies(table: Labelled, train: Ints, rest: Ints) -> tuple[float, float]:
    seen, unseen = at_most(train, MOST_SCORED), at_most(rest, MOST_SCORED)
    rows = np.concatenate([seen, unseen])
    log_proba, _ = table.fit_and_predict(train, rows)
    right = first_winner(log_proba.T) == table.truth[rows]
    return float(right[: len(seen)].mean()), float(right[len(seen) :].mean())
