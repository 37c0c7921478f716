"""Fit on some rows, predict others, and keep the verdicts beside the truth."""

import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd

from nbviz.core.frozen import read_only
from nbviz.core.notes import counted, quoted
from nbviz.core.progress import labelled, track
from nbviz.evaluation.confusion import Confusion
from nbviz.evaluation.splits import Split, at_most, hold_out, k_folds, shuffle_within_classes
from nbviz.model import DataError, Model, Note, fit
from nbviz.model.arithmetic import Floats, Ints, first_winner, require_whole
from nbviz.model.categorical import CategoricalLikelihood
from nbviz.model.columns import as_groups
from nbviz.model.family import Family
from nbviz.model.features import Features, choose_families
from nbviz.model.model import labelled_rows
from nbviz.model.prior import Prior
from nbviz.model.tokens import tokenized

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

    @property
    def size(self) -> int:
        return self.proba.size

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
    notes: tuple[Note, ...]

    @classmethod
    def of(cls, frame: pd.DataFrame, target: Any, features: Features, prior: Prior) -> "Labelled":
        families = choose_families(frame, target, features)
        frame, classes, notes = labelled_rows(frame, target)
        frame = frame[[*families, target]].copy(deep=False)
        for name in (name for name, family in families.items() if family.observes == "words"):
            frame[name] = pd.Series(tokenized(frame[name]), frame.index, object)
        # Declaring the classes keeps them all in every part, even one that has no rows of some.
        declared = pd.Index(classes.labels, dtype=object, tupleize_cols=False)
        frame[target] = pd.Categorical.from_codes(classes.codes, declared)
        return cls(frame, target, families, prior, classes.labels, classes.codes, notes)

    def fit_and_predict(self, train: Ints, test: Ints) -> tuple[Floats, list[Note]]:
        """The log posteriors of the test rows, and what was worked around to get them."""
        present = np.bincount(self.truth[train], minlength=len(self.classes)) > 0
        allowed = [isinstance(self.prior, str) or self.prior.get(c, 0) > 0 for c in self.classes]
        possible = present & allowed
        if present.sum() < 2 or not possible.any():
            verdict = np.where(possible, 0.0, -np.inf if possible.any() else np.nan)
            message = "Fewer than two classes are possible, so the features make no difference."
            return np.tile(verdict, (len(test), 1)), [Note("one_class", message)]
        with labelled("Fitting"):
            model = fit(self.frame.iloc[train], self.target, self.families, prior=self.prior)
        rows = self.frame.iloc[test]
        return _log_posteriors(model, rows), [*model.notes, *_unseen(model, rows)]


def _log_posteriors(model: Model, rows: pd.DataFrame) -> Floats:
    with labelled("Classifying"):
        return model.predict_log_proba(rows).to_numpy()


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
    most: int = sys.maxsize,
    fitted: Model | None = None,
) -> Scored:
    """Score on the training rows, on a held-out `share`, or on each of `folds` folds in turn.

    If that is more rows than `most`, a stratified sample of them is scored. `fitted` is the model
    of the whole table, if there already is one.
    """
    table = Labelled.of(frame, target, features, prior)
    with labelled("Fitting"):
        whole = (fitted or fit(table.frame, target, table.families)).with_prior(prior)
    notes = [*dict.fromkeys([*table.notes, *whole.notes])]
    if method == "training":
        rows, due = np.arange(len(table.truth)), len(table.truth)
        if due > most:
            rows = np.sort(at_most(shuffle_within_classes(table.truth, seed), most))
        log_proba, trained_on = _log_posteriors(whole, table.frame.iloc[rows]), due
    else:
        splits = _splits(table.truth, method, share, folds, seed)
        if (due := sum(len(test) for _, test in splits)) > most:
            splits = [(train, at_most(test, max(most // len(splits), 1))) for train, test in splits]
        if method == "kfold" and len(splits) < folds:
            message = f"There are only {len(splits)} rows, so each is a fold of its own."
            notes.append(Note("fewer_folds", message))
        rows, log_proba, found = _run_all(table, splits)
        trained_on = min(len(train) for train, _ in splits)
        notes += _new_notes(found, whole.notes)
    if len(rows) < due:
        message = f"To keep it quick, a sample of {len(rows):,} of the {due:,} rows is scored."
        notes.append(Note("sampled", message))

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
    rows = np.sort(np.concatenate([test for _, test in splits]))
    log_proba, notes = np.empty((len(rows), len(table.classes))), []
    for train, test in track(splits, "Scoring the folds" if splits[1:] else ""):
        log_proba[np.searchsorted(rows, test)], found = table.fit_and_predict(train, test)
        notes += found
    return rows, log_proba, notes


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
