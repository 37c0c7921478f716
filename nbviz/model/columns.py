"""Reading a column as numbers or as categories, the same way for fitting and for predicting."""

import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from nbviz.core.caching import cached_property
from nbviz.core.frozen import read_only
from nbviz.core.notes import DataError, quoted, quoted_names
from nbviz.model.arithmetic import Floats, Ints

MOST_CASES = 10**12  # sums of weights pass through floats, and must stay exact


@dataclass(frozen=True, eq=False)
class Grouping:
    """The distinct values of a column, and each row's position among them (−1 if missing)."""

    labels: tuple[Any, ...]
    codes: Ints
    weights: Ints | None = None  # how many cases each row stands for, if not one

    @cached_property
    def sizes(self) -> Ints:
        return read_only(self.tally(...))

    def tally(self, rows: Any) -> Ints:
        """How many cases of each group some of the rows hold."""
        weights = None if self.weights is None else self.weights[rows]
        return np.bincount(self.codes[rows] + 1, weights, len(self.labels) + 1)[1:].astype(np.intp)

    @cached_property
    def rows(self) -> list[Ints]:
        """The row numbers of each group."""
        return [np.flatnonzero(self.codes == k) for k in range(len(self.labels))]

    def recode(self, labels: Iterable[Any]) -> "Grouping":
        """The same rows against other labels. A value that is not among them becomes missing."""
        position = {label: k for k, label in enumerate(labels)}
        lookup = np.array([*(position.get(label, -1) for label in self.labels), -1], dtype=np.intp)
        return Grouping(tuple(position), lookup[self.codes], self.weights)


def check_names(names: Iterable[Any], columns: Collection[Any]) -> None:
    for name in names:
        if name not in columns:
            raise DataError(
                f"The table has no column {quoted(name)}. Use one of {quoted_names(columns)}."
            )


def column_of(frame: pd.DataFrame, name: Any) -> "pd.Series[Any]":
    values: pd.Series[Any] | pd.DataFrame = frame[name]
    if isinstance(values, pd.DataFrame):
        raise DataError(f"More than one column is called {quoted(name)}. Rename all but one.")
    return values


def is_missing(value: Any) -> bool:
    if isinstance(value, str):
        return not value.strip()
    return bool(pd.api.types.is_scalar(value) and pd.isna(value))


def as_series(values: Any) -> "pd.Series[Any]":
    if isinstance(values, pd.Series):
        return values
    if isinstance(values, np.ndarray | pd.Index | pd.api.extensions.ExtensionArray):
        return pd.Series(values, copy=False)
    return pd.Series(list(values), dtype=object)


def as_groups(column: Any, values: Any) -> Grouping:
    """Group equal values, in their declared order if they have one, and otherwise sorted."""
    series = as_series(values)
    if isinstance(series.dtype, pd.CategoricalDtype):
        found = Grouping(
            tuple(series.cat.categories.tolist()), np.asarray(series.cat.codes, np.intp)
        )
        order = [label for label in found.labels if not is_missing(label)]
    else:
        try:
            codes, distinct = series.factorize()
        except TypeError:
            raise DataError(
                f"{quoted(column)} holds lists or other compound values. Give one value a cell."
            ) from None
        found = Grouping(tuple(map(_plain, distinct.tolist())), codes)
        order = _sorted([label for label in found.labels if not is_missing(label)])
    for label in order:
        if isinstance(label, float) and math.isinf(label):
            raise _infinite(column, label)
    return found.recode(order)


def as_numbers(column: Any, values: Any) -> Floats:
    """Floats, with NaN for a missing value."""
    if hasattr(values, "dtype") and values.dtype.kind in "biuf":
        numbers = np.ascontiguousarray(values, dtype=np.float64)
    else:
        numbers = np.array([_number(column, value) for value in values], dtype=np.float64)
    if (infinite := np.isinf(numbers)).any():
        raise _infinite(column, numbers[infinite][0])
    return numbers


def as_weights(column: Any, values: Any) -> Ints:
    x = as_numbers(column, values)
    if len(bad := x[~(x >= 0) | (x != np.round(x))]):
        found = "a blank" if np.isnan(bad[0]) else f"{bad[0]:g}"
        raise DataError(
            f"{quoted(column)} holds {found}, which cannot be a number of cases. "
            "Give each row a whole number from 0 up."
        )
    if x.sum() > MOST_CASES:
        raise DataError(f"{quoted(column)} adds up to more than 10¹² cases. Use smaller weights.")
    return x.astype(np.intp)


def _number(column: Any, value: Any) -> float:
    try:
        return math.nan if is_missing(value) else float(value)
    except (TypeError, ValueError, OverflowError):
        raise DataError(
            f"{quoted(column)} holds {quoted(value)}, which is not a usable number. "
            "Correct it, leave it blank, or treat the column as categories."
        ) from None


def _infinite(column: Any, value: float) -> DataError:
    return DataError(
        f"{quoted(column)} holds an infinite value ({value}). Use a finite one, or leave it blank."
    )


def _plain(value: Any) -> Any:
    return value.item() if isinstance(value, np.number | np.bool_ | np.str_) else value


def _sorted(labels: list[Any]) -> list[Any]:
    try:
        return sorted(labels)
    except TypeError:  # numbers mixed with text
        return sorted(labels, key=lambda label: (str(label), type(label).__name__))
