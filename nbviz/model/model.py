"""Naive Bayes: P(class | features) ∝ P(class) × P(feature 1 | class) × P(feature 2 | class) × …

Multiplying is the naive step: it takes the features to be independent within each class.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from nbviz.core.display import ShownAsTables
from nbviz.core.frozen import FrozenMap, by_class
from nbviz.core.notes import DataError, Note, counted, quoted, quoted_names
from nbviz.core.progress import batches, track
from nbviz.model.arithmetic import (
    Floats,
    Number,
    against_best,
    first_winner,
    log,
    normalise,
    require_whole,
)
from nbviz.model.columns import Grouping, as_groups, as_weights, check_names, column_of
from nbviz.model.counts import one_multinomial
from nbviz.model.explanation import Explanation, explain
from nbviz.model.family import Family, UnusableColumn, unobserved
from nbviz.model.features import (
    Defaults,
    Features,
    as_names,
    choose_families,
    counts_if_sparse,
    identifiers,
    named_columns,
)
from nbviz.model.inputs import Layout, as_table, copies_of_labels, name_of, with_labels
from nbviz.model.prior import Prior, choose_prior
from nbviz.model.working import Term

# Working on this many rows at a time keeps the sums in the processor's cache.
ROWS_AT_ONCE = 2**15


@dataclass(frozen=True, eq=False)
class Model(ShownAsTables):
    """A prior, and a likelihood for each feature. Make one with `fit` or `given`."""

    prior: Mapping[Any, Number]
    prior_counts: Mapping[Any, int] | None = field(repr=False)
    features: Mapping[Any, Family]
    # Each is a `Likelihood`; what else it offers depends on its family.
    likelihoods: Mapping[Any, Any] = field(repr=False)
    _sizes: Mapping[Any, int] | None = field(repr=False)  # None if it was given, with no rows
    _target: Any = field(repr=False)
    _columns: tuple[Any, ...] = field(repr=False)
    _layout: Layout = field(repr=False)
    _table_notes: tuple[Note, ...] = field(repr=False)
    _skipped: Mapping[Any, Note] = field(repr=False)

    @property
    def classes(self) -> tuple[Any, ...]:
        return tuple(self.prior)

    @property
    def notes(self) -> tuple[Note, ...]:
        notes = [*self._table_notes]
        for name in self.features:
            notes += (
                self.likelihoods[name].notes if name in self.likelihoods else [self._skipped[name]]
            )
        return tuple(dict.fromkeys(notes))

    def as_case(self, row: Any) -> dict[Any, Any]:
        return self._layout.case(row)

    def explain(self, case: Any) -> Explanation:
        """Work through {name: value}, or a row of an array. A feature left out is unobserved."""
        case = self.as_case(case)
        check_names(case, dict.fromkeys(self._columns))
        found: list[Term | Note] = []
        for name in track(self.features):
            if name in self._skipped:
                found.append(self._skipped[name])
            elif case.get(name) is None:
                found.append(unobserved(name))
            else:
                found += self.likelihoods[name].explain(case[name])
        terms = [item for item in found if isinstance(item, Term)]
        notes = [item for item in found if isinstance(item, Note)]
        return explain(self.prior, terms, notes, self.prior_counts)

    def predict(self, frame: Any) -> "pd.Series[Any]":
        """The first winner of each row, or a missing label where every class is ruled out."""
        frame = self._table(frame)
        winners = first_winner(self._log_joint(frame))
        # Whole numbers must not turn into floats so as to hold a missing label.
        labels = pd.Series(self.classes, dtype=object if (winners < 0).any() else None)
        return pd.Series(labels.array.take(winners, allow_fill=True), index=frame.index)

    def predict_log_proba(self, frame: Any) -> pd.DataFrame:
        frame = self._table(frame)
        return self._by_row(frame, normalise(self._log_joint(frame)))

    def predict_proba(self, frame: Any) -> pd.DataFrame:
        frame = self._table(frame)
        return self._by_row(frame, np.exp(normalise(self._log_joint(frame))))

    def sample(self, n: int, *, seed: int) -> pd.DataFrame:
        """Invent rows: a class from the prior, then each feature on its own, given that class."""
        require_whole(n, "n", least=0)
        require_whole(seed, "seed", least=0)
        random = np.random.default_rng(seed)
        classes = random.choice(len(self.classes), n, p=[*map(float, self.prior.values())])
        sizes, place = np.bincount(classes, minlength=1), classes.argsort(kind="stable").argsort()
        columns = {self._target: pd.Series(self.classes).take(classes).array}
        for name in self.features:
            if name in self._skipped:
                columns[name] = pd.array([None] * n, float)
                continue
            draws = (self.likelihoods[name].sample(k, size, random) for k, size in enumerate(sizes))
            columns[name] = pd.Series([*chain.from_iterable(draws)]).take(place).array
        return pd.DataFrame(columns)

    def with_prior(self, prior: Prior) -> "Model":
        empirical = isinstance(prior, str) and prior == "empirical"
        if empirical and not self._sizes:
            raise DataError("This model has no rows to count. Use “uniform”, or {label: weight}.")
        counts = self._sizes if empirical else None
        return replace(self, prior=choose_prior(prior, self._class_sizes), prior_counts=counts)

    @property
    def _class_sizes(self) -> Mapping[Any, int]:
        """A class of size 0 is ruled out. None of a given model's is."""
        return self._sizes or dict.fromkeys(self.classes, 1)

    def select(self, features: Iterable[Any]) -> "Model":
        """The same model with only these features, in this order."""
        names = as_names(features)
        check_names(names, self._columns)
        for name in names:
            if name not in self.features:
                raise DataError(
                    f"{quoted(name)} is not a feature of this model. Fit again with it."
                )
        return replace(
            self,
            features=FrozenMap((name, self.features[name]) for name in names),
            likelihoods=FrozenMap((n, self.likelihoods[n]) for n in names if n in self.likelihoods),
        )

    def log_likelihood(self, frame: pd.DataFrame) -> Floats:
        """Σ log P(feature | class), without the prior: a row for each row, a column a class."""
        total = np.tile(
            [0.0 if n else -np.inf for n in self._class_sizes.values()], (len(frame), 1)
        )
        for rows, logs in self._log_factors(frame):
            total[rows] += logs.T
        return total

    def _table(self, data: Any) -> pd.DataFrame:
        """A feature that is absent is unobserved, so one under a wrong name would go unnoticed."""
        frame = self._layout.table(data)
        absent = [name for name in self.likelihoods if name not in frame.columns]
        if not absent or frame.columns.empty:
            return frame
        if len(absent) == len(self.likelihoods):
            raise DataError(
                f"The table has none of the model's features: {quoted_names(absent)}. Its columns "
                f"are {quoted_names(frame.columns)}. Rename them to match."
            )
        known = set(self._columns)
        others = {_letters(name): name for name in frame.columns if name not in known}
        for name in absent:
            if (letters := _letters(name)) and letters in others:
                raise DataError(
                    f"The table has a column {quoted(others[letters])}, but the model's feature "
                    f"is {quoted(name)}. Rename it to match, or drop it if it is something else."
                )
        return frame

    def _log_joint(self, frame: pd.DataFrame) -> Floats:
        """log prior + Σ log likelihood, up to a constant in each case: a row for each class."""
        total = np.tile([[log(p)] for p in self.prior.values()], len(frame))
        for rows, logs in self._log_factors(frame):
            # An enormous term that all classes share would otherwise round the others away.
            total[:, rows] += against_best(logs)
        return total

    def _log_factors(self, frame: pd.DataFrame) -> Iterator[tuple[slice, Floats]]:
        for name, likelihood in track(self.likelihoods.items()):
            if name in frame.columns:
                values = column_of(frame, name)
                for rows in batches(len(frame), ROWS_AT_ONCE):
                    yield rows, likelihood.log_likelihood(values.iloc[rows]).T

    def _by_row(self, frame: pd.DataFrame, numbers: Floats) -> pd.DataFrame:
        columns = pd.Index(self.classes, tupleize_cols=False)
        return pd.DataFrame(numbers.T, index=frame.index, columns=columns)


def fit(
    data: Any,
    target: Any,
    features: Features = None,
    *,
    prior: Prior = "empirical",
    weights: Any = None,
) -> Model:
    """Estimate the prior from the classes, and a likelihood for each feature.

    `data` is a frame, or an array, whose columns are then called 0, 1, …
    `target` is a column's name, or a label for each row, matched by position.
    `features` holds names, or {name: family}; None, or one family, means every other column. Unless
    a family is given, numbers are `Gaussian()`, sentences are `Words()`, a sparse matrix of word
    counts is `Counts()`, and anything else is `Categorical()`.
    `prior` is "empirical", "uniform", or {label: weight}.
    `weights` names a column that says how many cases each row stands for.
    """
    if not pd.api.types.is_hashable(weights):
        raise DataError("weights is a column's name. Put the weights in the table, and name them.")
    given, named, source = as_table(data), isinstance(data, pd.DataFrame), name_of(target)
    features = counts_if_sparse(data, features)
    data, target = with_labels(given, target)
    families = choose_families(data, target, features, weights)
    data, classes, notes = labelled_rows(data, target, weights)
    if named_columns(features) is None:
        if target not in given.columns:
            copies = copies_of_labels(data, families, target, source)
            families, notes = _leave_out(copies, families, notes)
        if features is None or isinstance(features, Defaults):
            families, notes = _leave_out(identifiers(data, families, classes), families, notes)
    likelihoods, skipped = {}, {}
    for name, family in track(families.items()):
        try:
            likelihoods[name] = family.fit(name, column_of(data, name), classes)
        except UnusableColumn as unusable:
            skipped[name] = unusable.note
    likelihoods |= one_multinomial(likelihoods)
    sizes = by_class(classes.labels, classes.sizes.tolist())
    taken = {target} if weights is None else {target, weights}
    return Model(
        prior=choose_prior("empirical", sizes),
        prior_counts=sizes,
        features=families,
        likelihoods=FrozenMap(likelihoods),
        _sizes=sizes,
        _target=target,
        _columns=tuple(data.columns),
        _layout=Layout(tuple(name for name in data.columns if name not in taken), named),
        _table_notes=notes,
        _skipped=FrozenMap(skipped),
    ).with_prior(prior)


def labelled_rows(
    data: pd.DataFrame, target: Any, weights: Any = None
) -> tuple[pd.DataFrame, Grouping, tuple[Note, ...]]:
    """The rows that have a class, their classes, and notes on what is left out."""
    check_names([target], data.columns)
    cases = None if weights is None else as_weights(weights, column_of(data, weights))
    if cases is not None:
        data, cases = data[cases > 0], cases[cases > 0]
    classes, notes = replace(as_groups(target, column_of(data, target)), weights=cases), []
    seen = [label for label, size in zip(classes.labels, classes.sizes, strict=True) if size]
    if len(seen) < 2:
        found = f"only one class, {quoted(seen[0])}" if seen else "no classes"
        raise DataError(
            f"{quoted(target)} has {found}. Choose a class column with at least two values."
        )
    if not (labelled := classes.codes >= 0).all():
        rows = counted(int((~labelled if cases is None else cases[~labelled]).sum()), "row")
        notes.append(Note("unlabelled_rows", f"Left out: {rows} where {quoted(target)} is blank."))
        cases = None if cases is None else cases[labelled]
        data, classes = data[labelled], Grouping(classes.labels, classes.codes[labelled], cases)
    notes += [
        Note("empty_class", f"Class {quoted(label)} has no training rows, so its probability is 0.")
        for label, size in zip(classes.labels, classes.sizes, strict=True)
        if not size
    ]
    return data, classes, tuple(notes)


def _leave_out(
    unfit: Mapping[Any, Note], families: Mapping[Any, Family], notes: tuple[Note, ...]
) -> tuple[Mapping[Any, Family], tuple[Note, ...]]:
    """If no feature would be left, the caller must have meant these, and they stay."""
    kept = FrozenMap((name, family) for name, family in families.items() if name not in unfit)
    return (kept, (*notes, *unfit.values())) if kept else (families, notes)


def _letters(name: Any) -> str:
    """A name without its case, spaces and punctuation."""
    return "".join(filter(str.isalnum, str(name).casefold()))
