"""Arrays, and labels given apart from their table, as the named columns that the engine reads."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype, is_hashable, is_list_like

from nbviz.core.notes import DataError, Note, counted, quoted, quoted_names
from nbviz.model.columns import as_groups, as_numbers, as_series, column_of, is_missing

NUMBERS = ("integer", "floating", "mixed-integer-float", "decimal")
# In fewer rows than this, an honest column of 0s and 1s may equal the labels by chance.
FEWEST_ROWS_FOR_A_COPY = 20


def is_sparse(data: Any) -> bool:
    """Without importing scipy.sparse, which is slow."""
    return hasattr(type(data), "tocsc")


def holds_numbers(values: "pd.Series[Any]") -> bool:
    if values.dtype == object:
        return infer_dtype(values.dropna()) in NUMBERS
    return values.dtype.kind in "iuf"


def as_table(data: Any) -> pd.DataFrame:
    """A frame as it is. An array's columns are called 0, 1, …, and each has its own type."""
    if isinstance(data, pd.DataFrame):
        return data
    array = _as_array(data)
    if array.ndim != 2:
        raise DataError(
            f"The table has shape {array.shape}. Give a DataFrame, or rows of equal length. "
            "For one column use reshape(-1, 1), and for one row reshape(1, -1)."
        )
    if is_sparse(array):
        return _sparse_table(array)
    table = pd.DataFrame(array, copy=False)
    if array.dtype == object:
        for name, values in table.items():
            if holds_numbers(values):
                table[name] = as_numbers(name, values) if values.hasnans else pd.to_numeric(values)
    return table


def with_labels(table: pd.DataFrame, target: Any) -> tuple[pd.DataFrame, Any]:
    """The table with its classes in a column, and that column's name."""
    if isinstance(target, tuple):
        is_name = any(isinstance(name, tuple) for name in table.columns)
    else:
        is_name = not is_list_like(target) or (is_hashable(target) and target in table.columns)
    if is_name:
        return table, target
    if isinstance(target, pd.DataFrame) and target.shape[1] == 1:
        target = target.iloc[:, 0]
    keeps_order = isinstance(target, pd.Series | pd.Index | pd.Categorical)
    labels = target if keeps_order else _as_array(target)
    if not labels.shape or labels.shape[1:] not in ((), (1,)):
        raise DataError(
            f"The labels have shape {labels.shape}. Give a list or array with one label a row."
        )
    if labels.shape[0] != len(table):
        raise DataError(
            f"The table has {counted(len(table), 'row')} but {counted(labels.shape[0], 'label')}. "
            "Give one label for each row, or the name of the class column without brackets."
        )
    name, values = name_of(target), as_series(labels if labels.ndim == 1 else labels[:, 0])
    if name is not None and name in table.columns and _equal(column_of(table, name), values):
        table = table.copy(deep=False)
        table[name] = values.array  # for the labels' declared order
        return table, name
    return with_column(table, "class" if name is None else name, values)


def name_of(labels: Any) -> Any:
    if isinstance(labels, pd.DataFrame):
        return next(iter(labels.columns), None)
    return labels.name if isinstance(labels, pd.Series | pd.Index) else None


def copies_of_labels(
    table: pd.DataFrame, names: Iterable[Any], target: Any, source: Any
) -> dict[Any, Note]:
    """The columns that the labels in `target` were taken from. They came with the name `source`.

    To predict the class perfectly is not enough, since an honest feature may do that too.
    """
    labels = table[target]

    def is_copy(name: Any, values: "pd.Series[Any]") -> bool:
        if isinstance(source, str):
            return name == source and _recodes(values, labels)
        if isinstance(values.dtype, pd.SparseDtype):
            return False
        in_array = not isinstance(name, str) and values.dtype.kind in "biuf"
        return not (in_array and len(table) < FEWEST_ROWS_FOR_A_COPY) and _equal(values, labels)

    message = "{} holds the class itself, so it is left out. To use it, name it in features."
    return {
        name: Note("class_column", message.format(quoted(name)))
        for name in names
        if is_copy(name, table[name])
    }


def with_column(table: pd.DataFrame, name: Any, values: Any) -> tuple[pd.DataFrame, Any]:
    """One more column, matched by position, and the name that it got: no other is replaced."""
    names = table.columns.tolist()
    while name in names:
        name = f"{name}_"
    column = as_series(values).set_axis(table.index).to_frame()
    return _renamed(pd.concat([_renamed(table, names), column], axis=1), [*names, name]), name


@dataclass(frozen=True)
class Layout:
    """What an array's columns stand for: the training table's, less the class and the weight."""

    columns: tuple[Any, ...]
    named: bool  # False if the training table was itself an array

    def table(self, data: Any) -> pd.DataFrame:
        if isinstance(data, pd.DataFrame) and (self.named or self._is_numbered_alike(data)):
            return data
        table = as_table(data)
        self._check_width(table.shape[1])
        return _renamed(table, self.columns)

    def case(self, case: Any) -> dict[Any, Any]:
        if hasattr(case, "keys") and not is_sparse(case):
            return dict(case)
        if self.named and is_list_like(case) and not hasattr(case, "shape"):
            case = list(case)
            if all(is_list_like(pair) and len(pair) == 2 for pair in case):
                return dict(case)
        row = _as_array(case)
        if not row.shape or row.shape[:-1] not in ((), (1,)):
            raise DataError(f"The case has shape {row.shape}. Give one row, or {{name: value}}.")
        self._check_width(row.shape[-1])
        values = (row.toarray() if is_sparse(row) else row).ravel()
        return dict(zip(self.columns, values, strict=True))

    def _is_numbered_alike(self, frame: pd.DataFrame) -> bool:
        """Columns 1, 2, 3 are not the array's 0, 1, 2, though two of the names agree."""
        known = frame.columns.isin(self.columns)
        shifted = frame.columns.dtype.kind == "i" and len(known) == len(self.columns)
        return bool(known.all() if shifted else known.any())

    def _check_width(self, width: int) -> None:
        if width != len(self.columns):
            raise DataError(
                f"The model was fitted on {counted(len(self.columns), 'column')}, not {width:,}. "
                f"Give {quoted_names(self.columns)}, in that order, with NaN for a missing value."
            )


def _equal(a: "pd.Series[Any]", b: "pd.Series[Any]") -> bool:
    """Row by row, whatever their types. It stops at the first row that differs."""
    return all(
        is_missing(x) == is_missing(y) and (is_missing(x) or x == y)
        for x, y in zip(a.array, b.array, strict=True)
    )


def _recodes(values: "pd.Series[Any]", labels: "pd.Series[Any]") -> bool:
    """Whether values repeat, and each always has the same label, as after `map` or `> 5`."""
    codes = as_groups(values.name, values).codes
    pairs = set(zip(codes, as_groups(labels.name, labels).codes, strict=True))
    return len(pairs) == len(set(codes)) < len(values)


def _as_array(data: Any) -> Any:
    if is_sparse(data):
        return data
    if np.ma.isMaskedArray(data):
        return np.where(np.ma.getmaskarray(data), np.array(None), data.data)
    # Left to itself, numpy would turn the numbers of a mixed list into text.
    return np.asarray(data, dtype=None if hasattr(data, "__array__") else object)


def _sparse_table(matrix: Any) -> pd.DataFrame:
    """Its columns are filled out one at a time, as they are read."""
    matrix = matrix.tocsc(copy=True)
    matrix.sum_duplicates()
    columns = {}
    for j in range(matrix.shape[1]):
        column, stored = np.zeros(matrix.shape[0], matrix.dtype), slice(*matrix.indptr[j : j + 2])
        column[matrix.indices[stored]] = matrix.data[stored]
        columns[j] = pd.arrays.SparseArray(column, fill_value=matrix.dtype.type(0))
    return pd.DataFrame(columns, index=range(matrix.shape[0]), copy=False)


def _renamed(table: pd.DataFrame, names: Collection[Any]) -> pd.DataFrame:
    return table.set_axis(pd.Index([*names], dtype=object, tupleize_cols=False), axis=1)
