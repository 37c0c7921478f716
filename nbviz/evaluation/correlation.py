"""Naive Bayes assumes independence within each class, which pooled correlations do not show."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from nbviz.core.frozen import by_class
from nbviz.model.columns import as_numbers
from nbviz.model.features import choose_families
from nbviz.model.model import labelled_rows


@dataclass(frozen=True, eq=False)
class Correlations:
    """Pearson's r, each from the rows that have both values. NaN where a column does not vary."""

    pooled: pd.DataFrame
    by_class: Mapping[Any, pd.DataFrame]


def correlations(frame: pd.DataFrame, target: Any, columns: Iterable[Any]) -> Correlations:
    names = choose_families(frame, target, columns)
    frame, classes, _ = labelled_rows(frame, target)
    numbers = pd.DataFrame(
        {name: as_numbers(name, frame[name]) for name in names}, index=range(len(frame))
    )
    within = [correlate(numbers.iloc[rows]) for rows in classes.rows]
    return Correlations(correlate(numbers), by_class(classes.labels, within))


def correlate(numbers: pd.DataFrame) -> pd.DataFrame:
    # On a scale of 0 to 1, no unit or offset can overflow a square or fake a spread.
    return ((numbers - numbers.min()) / (numbers.max() - numbers.min())).corr()


def between_classes(frame: pd.DataFrame, target: Any, column: Any) -> float:
    """The share of a measurement's variance that lies between the classes' means (η²)."""
    values = frame[column].dropna()
    scaled = (values - values.min()) / (values.max() - values.min())
    means = scaled.groupby(frame[target], observed=True).transform("mean")
    return min(float(means.var() / scaled.var()), 1.0)
