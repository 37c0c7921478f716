"""Fit on some rows, predict others, and keep the verdicts beside the truth."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd

from nbviz.evaluation.confusion import Confusion
from nbviz.evaluation.splits import Split, hold_out, k_folds, require_whole, shuffle_within_classes
from nbviz.model import DataError, Model, Note, fit
from nbviz.model.arithmetic import Floats, Ints, first_winner
from nbviz.model.categorical import CategoricalLikelihood
from nbviz.model.columns import as_groups
from nbviz.model.family import Family
from nbviz.model.frozen import read_only
from nbviz.model.model import Features, choose_families, labelled_rows
from nbviz.model.notes import counted, quoted
from nbviz.model.prior import Prior

Method = Literal["training", "holdout", "kfold"]


@dataclass(frozen=True, eq=False)
class Scored:
    """The scored rows, in the table's order. `truth` and `predicted` are positions in `classes`."""

    classes: tuple[Any, ...]
    index: "pd.Index[Any]"
    truth: Ints
    predicted: Ints  # −1 where every class is ruled out
    proba: Floats  # NaN in those rows
    notes: tuple[Note, ...]
    trained_on: int  # with folds, the smallest training part

    def confusion(self) -> Confusion:
        return Confusion.of(self.truth, self.predicted, len(self.classes))


@dataclass(frozen=True, eq=False)
class Labelled:
    """A table's labelled rows, ready to be fitted again and again on different parts."""

    frame: pd.DataFrame
    target: Any
    families: Mapping[Any, Family]
    prior: Prior
    classes: tuple[Any, ...]
    truth: Ints

    @classmethod
    def of(cls, frame: pd.DataFrame, target: Any, features: Features, prior: Prior) -> "Labelled":
        families = choose_families(frame, target, features)
        frame, classes, _ = labelled_rows(frame, target)
        frame = frame[list(families)].copy(deep=False)
        # Declaring the classes keeps them all in every part, even one that has no rows of some.
        declared = pd.Index(classes.labels, dtype=object, tupleize_cols=False)
        frame[target] = pd.Categorical.from_codes(classes.codes, declared)
        return cls(frame, target, families, prior, classes.labels, classes.codes)

    def fit_and_predict(self, train: Ints, test: Ints) -> tuple[Floats, list[Note]]:
        """The log posteriors of the test rows, and what was worked around to get them."""
        present = np.isin(np.arange(len(self.classes)), self.truth[train])
        allowed = [isinstance(self.prior, str) or self.prior.get(c, 0) > 0 for c in self.classes]
        possible = present & allowed
        if present.sum() < 2 or not possible.any():
            verdict = np.where(possible, 0.0, -np.inf if possible.any() else np.nan)
            message = "Fewer than two classes are possible, so the features make no difference."
            return np.tile(verdict, (len(test), 1)), [Note("one_class", message)]
        model = fit(self.frame.iloc[train], self.target, self.families, prior=self.prior)
        rows = self.frame.iloc[test]
        return model.predict_log_proba(rows).to_numpy(), [*model.notes, *_unseen(model, rows)]


def score(
    frame: pd.DataFrame,
    target: Any,
    features: Features = None,
    *,
    prior: Prior = "empirical",
    method: Method = "training",
    share: float = 0.1,
    folds: int = 10,
    seed: int = 0,
) -> Scored:
    """Score on the training rows, on a held-out `share`, or on each of `folds` folds in turn."""
    whole = fit(frame, target, features, prior=prior)
    table, notes = Labelled.of(frame, target, whole.features, prior), [*whole.notes]
    if method == "training":
        rows, trained_on = np.arange(len(table.truth)), len(table.truth)
        log_proba = whole.predict_log_proba(table.frame).to_numpy()
    else:
        splits = _splits(table.truth, method, share, folds, seed)
        if method == "kfold" and len(splits) < folds:
            message = f"There are only {len(splits)} rows, so each is a fold of its own."
            notes.append(Note("fewer_folds", message))
        rows, log_proba, found = _run_all(table, splits)
        trained_on = min(len(train) for train, _ in splits)
        notes += _new_notes(found, whole.notes)

    predicted = first_winner(log_proba.T)
    if undecided := int((predicted < 0).sum()):
        message = f"Every class is ruled out in {counted(undecided, 'row')}, counted as wrong."
        notes.append(Note("undecided_rows", message))
    return Scored(
        classes=whole.classes,
        index=table.frame.index[rows],
        truth=read_only(table.truth[rows]),
        predicted=read_only(predicted),
        proba=read_only(np.exp(log_proba)),
        notes=tuple(notes),
        trained_on=trained_on,
    )


def _splits(truth: Ints, method: str, share: float, folds: int, seed: int) -> list[Split]:
    order = shuffle_within_classes(truth, seed)
    if method == "kfold":
        require_whole(folds, "The number of folds", least=2)
        return k_folds(order, min(folds, len(order)))
    if method != "holdout":
        raise DataError(f"The method is {quoted(method)}. Use “training”, “holdout” or “kfold”.")
    if not 0 < share < 1:
        raise DataError(f"The share held out is {share}. Use a number between 0 and 1.")
    return [hold_out(order, min(max(round(share * len(order)), 1), len(order) - 1))]


def _run_all(table: Labelled, splits: list[Split]) -> tuple[Ints, Floats, list[Note]]:
    log_proba, notes = np.empty((len(table.truth), len(table.classes))), []
    for train, test in splits:
        log_proba[test], found = table.fit_and_predict(train, test)
        notes += found
    rows = np.sort(np.concatenate([test for _, test in splits]))
    return rows, log_proba[rows], notes


def _new_notes(found: list[Note], known: tuple[Note, ...]) -> Iterator[Note]:
    for note in dict.fromkeys(found):
        # Each part has its own number of blanks, and the whole table's note covers them all.
        if note not in known and note.code != "missing_values":
            yield Note(note.code, f"When trained on part of the table: {note.message}")


def _unseen(model: Model, rows: pd.DataFrame) -> Iterator[Note]:
    for name, likelihood in model.likelihoods.items():
        if type(likelihood) is CategoricalLikelihood:
            groups = as_groups(name, rows[name])
            if groups.recode(likelihood.categories).sizes.sum() < groups.sizes.sum():
                message = (
                    f"Some values of {quoted(name)} were not seen in training, and are skipped."
                )
                yield Note("unseen_category", message)
