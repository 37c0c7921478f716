"""Choosing α: one division of the rows, fitted and scored at each α in turn."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from nbviz.core.progress import track
from nbviz.evaluation.estimates import strictly_between
from nbviz.evaluation.learning import MOST_SCORED
from nbviz.evaluation.scoring import Labelled
from nbviz.evaluation.splits import Split, at_most, shuffle_within_classes
from nbviz.model import Note
from nbviz.model.arithmetic import TIE, Floats, Ints, first_winner
from nbviz.model.family import Family
from nbviz.model.prior import Prior

HALVINGS = 50


@dataclass(frozen=True, eq=False)
class Scores:
    """One for each α."""

    training: Floats
    held_out: Floats
    halves: Floats
    """For each of `halvings` of the held-out rows, a row for each half."""

    @property
    def best(self) -> Ints:
        """The positions of the α that tie for the highest held-out score."""
        return np.flatnonzero(self.held_out >= self.held_out.max() * (1 - TIE))

    def hope(self) -> tuple[float, float]:
        """The halves' mean score when each chooses its own α, and when each takes the other's."""
        own = self.halves.argmax(axis=-1, keepdims=True)
        by_own = np.take_along_axis(self.halves, own, -1)
        by_other = np.take_along_axis(self.halves, own[:, ::-1], -1)
        return float(by_own.mean()), float(by_other.mean())


@dataclass(frozen=True, eq=False)
class AlphaCurve:
    accuracy: Scores
    probability: Scores
    """The geometric mean of the posterior of each row's true class: exp(−log loss)."""
    notes: tuple[Note, ...]


def divide(truth: Ints, size: int, seed: int) -> Split:
    """`size` stratified rows, with every class among them, and up to `MOST_SCORED` of the rest."""
    order = shuffle_within_classes(truth, seed)
    firsts = np.unique(truth[order], return_index=True)[1]
    others = np.delete(np.arange(len(order)), firsts)
    train = np.union1d(firsts, at_most(others, size - len(firsts)))
    return order[train], at_most(np.delete(order, train), MOST_SCORED)


def halvings(rows: int) -> list[Split]:
    """Seeded ways to cut some rows in two. One row has none."""
    orders = (shuffle_within_classes(np.zeros(rows, np.intp), seed) for seed in range(HALVINGS))
    return [(order[::2], order[1::2]) for order in orders if rows > 1]


def alpha_curve(
    frame: pd.DataFrame,
    target: Any,
    features: Mapping[Any, Family],
    split: Split,
    alphas: Collection[float],
    prior: Prior = "empirical",
) -> AlphaCurve:
    """α smooths every family that counts, be it categories or words."""
    table = Labelled.of(
        frame[[*features, target]].iloc[np.concatenate(split)], target, features, prior
    )
    train, held = np.split(np.arange(len(table.truth)), [len(split[0])])
    seen = at_most(train, MOST_SCORED)
    rows = np.concatenate([seen, held])
    right, logs = [], []
    notes: list[Note] = []
    for alpha in track(alphas, "Trying each α"):
        families = {name: _smoothed(family, alpha) for name, family in features.items()}
        log_proba, notes = replace(table, families=families).fit_and_predict(train, rows)
        right.append(first_winner(log_proba.T) == table.truth[rows])
        logs.append(_log_proba_of_truth(log_proba, table.truth[rows]))

    def means(by_row: Floats) -> list[Floats]:
        own, rest = np.split(by_row, [len(seen)], axis=1)
        halves = [[rest[:, half].mean(axis=1) for half in two] for two in halvings(len(held))]
        return [own.mean(axis=1), rest.mean(axis=1), np.array(halves)]

    probability = Scores(*map(strictly_between, means(np.array(logs))))
    return AlphaCurve(Scores(*means(np.array(right))), probability, tuple(notes))


def _log_proba_of_truth(log_proba: Floats, truth: Ints) -> Floats:
    """It is 0 only where no other class is possible, and −∞ where every class is ruled out."""
    logs = np.fmax(log_proba[np.arange(len(truth)), truth], -np.inf)
    return np.where(np.isfinite(log_proba).sum(axis=1) > 1, np.minimum(logs, -1e-15), logs)


def _smoothed(family: Any, alpha: float) -> Any:
    return family if family.observes == "measurement" else replace(family, alpha=alpha)
