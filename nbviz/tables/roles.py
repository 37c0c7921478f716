"""The part that each column plays in the lessons, and the frame that results."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from nbviz.model import DataError, Note
from nbviz.model.notes import counted
from nbviz.tables.cells import number_label
from nbviz.tables.columns import as_numbers, holds_numbers
from nbviz.tables.guessing import MOST_CATEGORIES, Summary, Use, guess_class
from nbviz.tables.limits import Limits
from nbviz.tables.provenance import remember
from nbviz.tables.wording import quoted, quoted_list


@dataclass(frozen=True)
class Role:
    kind: Use
    reason: str
    allowed: tuple[Use, ...]


@dataclass(frozen=True)
class Roles:
    target: str
    target_reason: str
    candidates: tuple[str, ...]
    columns: Mapping[str, Role]  # Every column but the target.

    @property
    def kinds(self) -> dict[str, Use]:
        return {name: role.kind for name, role in self.columns.items()}


def guess_roles(
    frame: pd.DataFrame, *, target: str | None = None, limits: Limits | None = None
) -> Roles:
    """Guess the class column, unless `target` gives it, and the kind of every other column."""
    limits = limits or Limits()
    summaries = [Summary(name, frame[name]) for name in frame.columns]
    candidates = [
        summary
        for summary in summaries
        if summary.could_be_class(limits.classes) or summary.name == target
    ]
    if len(summaries) < 2:
        raise DataError(
            "The table has only one column, and needs a class and at least one feature. "
            "If the file has more, set the delimiter."
        )
    if target is not None:
        _check_target(frame, target, limits)
        reason = "You chose it."
    elif candidates:
        target, reason = guess_class(candidates, summaries)
    else:
        raise DataError(
            f"No column can be the class: none sorts the rows into 2 to {limits.classes} groups. "
            "Add a column of labels, such as “low” and “high”."
        )
    columns = {s.name: Role(*s.guess, s.allowed) for s in summaries if s.name != target}
    return Roles(target, reason, tuple(summary.name for summary in candidates), columns)


def apply_roles(
    frame: pd.DataFrame, target: str, kinds: Mapping[str, str], *, limits: Limits | None = None
) -> tuple[pd.DataFrame, tuple[Note, ...]]:
    """The frame that lessons use. A column that `kinds` does not name is left out."""
    _check_target(frame, target, limits or Limits())
    if unknown := [name for name in kinds if name not in frame.columns]:
        raise DataError(f"The table has no column {quoted_list(unknown)}. Check the spelling.")
    notes: list[Note] = []
    columns: dict[str, pd.Series[Any]] = {}
    for name in frame.columns:
        kind = "categorical" if name == target else kinds.get(name, "left out")
        if kind != "left out":
            columns[name] = _as_kind(name, frame[name], kind, notes)
    if len(columns) < 2:
        raise DataError(
            f"No feature is left to predict {quoted(target)} from. "
            "Set at least one other column to numeric, categorical or text."
        )
    result = pd.DataFrame(columns, copy=False)
    # For `conform`, which matches a file without a header to these columns by position.
    remember(result, target=target, source_columns=list(map(str, frame.columns)))
    return result, tuple(notes)


def as_categories(column: "pd.Series[Any]") -> "pd.Series[Any]":
    """Labels as text: in their declared order, else numbers by size, else alphabetically."""
    categorical = column.astype("category")
    found = categorical.cat.categories
    if holds_numbers(found.to_series()):
        labels = [number_label(v) if isinstance(v, float) else str(v) for v in found.tolist()]
        return categorical.cat.rename_categories(labels)
    if isinstance(column.dtype, pd.CategoricalDtype):
        return categorical.cat.rename_categories([str(label) for label in found])
    categorical = column.astype("str").astype("category")
    found = categorical.cat.categories
    # 2, 10 and "?" read better than 10, 2 and "?". Labels that are not numbers sort last.
    sizes = pd.to_numeric(found.to_series(), errors="coerce").to_numpy(np.float64)
    return categorical.cat.reorder_categories(found[np.argsort(sizes, kind="stable")])


def _as_kind(name: str, column: "pd.Series[Any]", kind: str, notes: list[Note]) -> "pd.Series[Any]":
    if kind == "text":
        return (as_categories(column) if holds_numbers(column) else column).astype("str")
    if kind == "categorical":
        if (count := column.nunique()) > MOST_CATEGORIES:
            raise DataError(
                f"{quoted(name)} has {count:,} different values, and a categorical column may "
                f"have {MOST_CATEGORIES:,}. Give it another role, or leave it out."
            )
        return as_categories(column)
    if kind == "numeric":
        numbers = checked_numbers(name, column, notes)
        if numbers.isna().all():
            raise DataError(
                f"{quoted(name)} holds no numbers. Make it categorical, or leave it out."
            )
        return numbers
    raise DataError(
        f"{quoted(name)} cannot be {quoted(kind)}. Choose numeric, categorical, text or left out."
    )


def checked_numbers(name: str, column: "pd.Series[Any]", notes: list[Note]) -> "pd.Series[float]":
    numbers = as_numbers(column)
    if len(lost := column[numbers.isna() & column.notna()]):
        message = (
            f"Not finite numbers, so read as missing: {counted(len(lost), 'cell')} of "
            f"{quoted(name)} ({quoted_list(lost.unique()[:3])})."
        )
        notes.append(Note("bad-cells", message))
    return numbers


def _check_target(frame: pd.DataFrame, target: str, limits: Limits) -> None:
    if target not in frame.columns:
        raise DataError(
            f"The table has no column {quoted(target)}. Choose from {quoted_list(frame.columns)}."
        )
    count = frame[target].nunique()
    if count < 2:
        held = (
            f"only {quoted(as_categories(frame[target]).dropna().iloc[0])}" if count else "nothing"
        )
        raise DataError(
            f"{quoted(target)} holds {held}, and there must be at least two classes. "
            "Choose another class column, or add rows of another class."
        )
    if count > limits.classes:
        raise DataError(
            f"{quoted(target)} has {count:,} different values, and the limit is "
            f"{limits.classes} classes. Choose another class column, or group its values."
        )
