"""The part that each column plays in the lessons, and the frame that results."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, get_args

import numpy as np
import pandas as pd

from nbviz.core.notes import counted, listed
from nbviz.model import DataError, Note
from nbviz.model.inputs import holds_numbers
from nbviz.tables.limits import MOST_FEATURES, Limits
from nbviz.tables.provenance import recall, remember
from nbviz.tables.roles.counts import find_frequency, is_term_matrix, may_count_words, repeated
from nbviz.tables.roles.kinds import Kind, Summary
from nbviz.tables.roles.target import guess_class
from nbviz.tables.values.cells import number_label
from nbviz.tables.values.columns import MOST_CATEGORIES, as_numbers
from nbviz.tables.wording import quoted, quoted_list


@dataclass(frozen=True)
class Role:
    kind: Kind
    reason: str
    allowed: tuple[Kind, ...]


@dataclass(frozen=True)
class Roles:
    target: str
    target_reason: str
    candidates: tuple[str, ...]
    columns: Mapping[str, Role]  # Every column but the target.
    countable: tuple[str, ...] = ()
    """The columns that `word_counts=True` makes word counts."""

    @property
    def kinds(self) -> dict[str, Kind]:
        return {name: role.kind for name, role in self.columns.items()}

    @property
    def counts_words(self) -> bool:
        return "word count" in self.kinds.values()


def guess_roles(
    frame: pd.DataFrame,
    *,
    target: str | None = None,
    word_counts: bool | None = None,
    limits: Limits | None = None,
) -> Roles:
    """Guess the class column, unless `target` gives it, and the kind of every other column.

    `word_counts` settles whether the table is a document-term matrix.
    """
    limits, facts = limits or Limits(), recall(frame)
    markers, declared = facts.get("markers", {}), facts.get("roles", {})
    summaries = [Summary(n, frame[n], next(iter(markers.get(n, [])), "")) for n in frame.columns]
    if len(summaries) < 2:
        raise DataError(
            "The table has only one column, and needs a class and at least one feature. "
            "If the file has more, set the delimiter."
        )
    frequency = find_frequency(summaries, target)
    others = [summary for summary in summaries if summary is not frequency]
    candidates = [s for s in others if s.could_be_class(limits.classes) or s.name == target]
    if target is not None:
        _check_target(frame, target, limits)
        reason = "You chose it."
    else:
        target, reason = guess_class(candidates, others, declared, limits.classes)

    features = [summary for summary in summaries if summary.name != target]
    guesses = {summary.name: summary.guess for summary in features}
    possible_terms = [summary for summary in features if summary is not frequency]
    countable = [summary.name for summary in possible_terms if may_count_words(summary)]
    if word_counts is None:
        word_counts = is_term_matrix(possible_terms)
    if word_counts:
        guesses |= dict.fromkeys(countable, ("word count", "The table counts words."))
    if frequency:
        guesses[frequency.name] = "row count", "It says how many cases each row stands for."
    for s in features:
        if declared.get(s.name) in s.allowed:
            guesses[s.name] = declared[s.name], "The file says so."
    columns = {s.name: Role(*guesses[s.name], s.allowed) for s in features}
    return Roles(target, reason, tuple(s.name for s in candidates), columns, tuple(countable))


def apply_roles(
    frame: pd.DataFrame,
    target: str,
    kinds: Mapping[str, str],
    *,
    spellings: Mapping[str, "pd.Series[Any]"] | None = None,
    limits: Limits | None = None,
) -> tuple[pd.DataFrame, tuple[Note, ...]]:
    """The frame that lessons use. A column that `kinds` does not name is left out.

    `spellings` are the table's: they keep 1.1 and 1.10 apart in a column taken as labels.
    """
    limits = limits or Limits()
    _check_target(frame, target, limits)
    if unknown := [name for name in kinds if name not in frame.columns]:
        raise DataError(f"The table has no column {quoted_list(unknown)}. Check the spelling.")
    uses = {name: kinds.get(name, "left out") for name in frame.columns} | {target: "categorical"}
    count = sum(kind in ("numeric", "categorical", "text") for kind in uses.values()) - 1
    if count > MOST_FEATURES:
        raise DataError(
            f"The table has {count:,} features, and the limit is {MOST_FEATURES:,} besides word "
            "counts. If its columns count words, say so. If not, save only those that you need."
        )
    notes: list[Note] = []
    columns: dict[str, pd.Series[Any]] = {}
    for name, kind in uses.items():
        if kind == "categorical" and spellings and name in spellings:
            columns[name] = _as_kind(name, spellings[name].astype("str"), kind, notes)
        elif kind not in ("left out", "row count"):
            columns[name] = _as_kind(name, frame[name], kind, notes)
    if len(columns) < 2:
        raise DataError(f"No feature is left to predict {quoted(target)} from. {_remedy(frame)}")
    result = pd.DataFrame(columns, copy=False)
    if frequencies := [name for name, kind in uses.items() if kind == "row count"]:
        result = repeated(result, frame[frequencies], limits, notes)
    _check_target(result, target, limits)
    remember(
        result,
        target=target,
        # A file of new rows that has no header is matched to these by position.
        source_columns=[str(name) for name in frame.columns],
        measured=[n for n, kind in uses.items() if kind == "left out" and frame[n].dtype == float],
        row_count=frequencies,
        word_counts=[name for name, kind in uses.items() if kind == "word count"],
    )
    return result, tuple(notes)


def _remedy(frame: pd.DataFrame) -> str:
    for name, markers in recall(frame).get("markers", {}).items():
        if name in frame.columns and frame[name].nunique() == 1:
            return (
                f"Columns such as {quoted(name)} hold one value, or none. If none is an answer "
                f"too, choose {quoted(next(iter(markers)))} under “Keep as a category”."
            )
    return "Set at least one other column to numeric, categorical or text."


def as_categories(column: "pd.Series[Any]") -> "pd.Series[Any]":
    """Labels as text: in their declared order, else numbers by size, else alphabetically."""
    categorical = column.astype("category")
    found = categorical.cat.categories
    if holds_numbers(found.to_series()) or isinstance(column.dtype, pd.CategoricalDtype):
        labels = [number_label(v) if isinstance(v, float) else str(v) for v in found.tolist()]
        return categorical.cat.rename_categories(labels)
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
    if kind in ("numeric", "word count"):
        numbers = checked_numbers(name, column, notes, counts=kind == "word count")
        if np.isnan(numbers.to_numpy()).all():
            raise DataError(
                f"{quoted(name)} holds no numbers. Make it categorical, or leave it out."
            )
        return numbers
    raise DataError(
        f"{quoted(name)} cannot be {quoted(kind)}. Choose {listed(get_args(Kind), 'or', most=6)}."
    )


def checked_numbers(
    name: str, column: "pd.Series[Any]", notes: list[Note], *, counts: bool = False
) -> "pd.Series[float]":
    numbers = as_numbers(column)
    if counts and (numbers.to_numpy() < 0).any():
        raise DataError(
            f"{quoted(name)} holds {number_label(float(numbers.min()))}, and a word count cannot "
            "be negative. Correct it, or give the column another role."
        )
    if np.isnan(numbers.to_numpy()).any() and len(lost := column[numbers.isna() & column.notna()]):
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
