"""A student's own table, described to the lessons as the bundled ones are."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from nbviz.core.progress import track
from nbviz.datasets.dataset import Column, Dataset, Kind
from nbviz.datasets.names import outcome_word
from nbviz.model import DataError, Model, Note
from nbviz.model.counts import CountLikelihood
from nbviz.tables.provenance import recall

YOURS = "yours"
RANKED_ON = 2000


def describe(
    table: pd.DataFrame, target: str, title: str, units: Mapping[str, str], notes: Iterable[Note]
) -> Dataset:
    """`table` has categoricals for its class and categories, floats for numbers, str for text."""
    rows = _without_unused_labels(table.dropna(subset=target))
    words = set(recall(table).get("word_counts", ()))
    columns = {
        name: Column(name, _kind(rows[name]), name, name, _unit(name, units), counted=name in words)
        for name in rows.columns.drop(target)
    }
    word = outcome_word(target, rows[target].cat.categories, columns)
    label = Column(target, "categorical", target, word)
    everything = Dataset(YOURS, title, table, rows, label, columns)
    model = everything.model(everything.features(columns.values(), alpha=1))
    skipped = [
        note
        for name in columns
        if name not in model.likelihoods
        for note in model.select([name]).notes
    ]
    if not model.likelihoods:
        raise DataError(
            f"No column can be a feature. {skipped[0].message} Give another column a role."
        )
    unused = [c for c in table[target].cat.categories if c not in everything.classes]
    empty = [Note("empty_class", f"Class “{c}” has no rows, so it is left out.") for c in unused]
    return replace(
        everything,
        columns={name: columns[name] for name in _most_informative_first(model, rows, target)},
        credit=f"Your table: {title}.",
        notes=(*notes, *empty, *skipped),
    )


def usual_noun(table: pd.DataFrame) -> str:
    """What a row is called by default. Where a column counts cases, one row is several."""
    return "case" if recall(table).get("row_count") else Dataset.noun


def _without_unused_labels(rows: pd.DataFrame) -> pd.DataFrame:
    rows = rows.copy(deep=False)
    for name in rows.select_dtypes("category"):
        rows[name] = rows[name].cat.remove_unused_categories()
    return rows


def _kind(values: "pd.Series[Any]") -> Kind:
    if isinstance(values.dtype, pd.CategoricalDtype):
        return "categorical"
    return "numeric" if values.dtype.kind in "iuf" else "text"


def _unit(name: str, units: Mapping[str, str]) -> str:
    """Nothing, where the name already says it."""
    unit = units.get(name, "")
    return "" if f"({unit})" in name else unit


def _most_informative_first(model: Model, rows: pd.DataFrame, target: str) -> list[str]:
    """By the posterior that each feature alone gives the true class, on average.

    Counts of words come first. There may be thousands, so they get a cheaper test.
    Homework draws on features in this order, so to change it is to change what a seed gives.
    """
    sample = rows.iloc[:: max(1, len(rows) // RANKED_ON)]
    truth = sample[target].cat.codes.to_numpy()

    def score(name: str) -> float:
        posteriors = model.select([name]).predict_proba(sample[[name]]).to_numpy()
        # Rounded, so that the last bits of a float cannot order two machines differently.
        return round(float(np.nan_to_num(posteriors[np.arange(len(truth)), truth]).mean()), 6)

    scores = {
        name: (1, _chi_square(likelihood))
        if model.features[name].observes == "count"
        else (0, score(name))
        for name, likelihood in track(model.likelihoods.items(), "Ranking the features")
    }
    return sorted(scores, key=scores.__getitem__, reverse=True)


def _chi_square(word: CountLikelihood) -> float:
    """How far its counts are from being shared out as all the words are."""
    expected = word.counts.sum() * word.totals / max(word.totals.sum(), 1)
    return round(float(((word.counts - expected) ** 2 / np.maximum(expected, 1e-9)).sum()), 6)
