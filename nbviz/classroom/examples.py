"""The features and cases of a table that teach well. No choice here depends on a name."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from nbviz.datasets.dataset import Column, Dataset
from nbviz.model.arithmetic import Floats

MOST_LABELS = 6
MOST_FEATURES = 3
CONSIDERED = 12
"""A data set lists its most telling features first."""
ROWS_TRIED, SHORT_TEXT = 500, 60

Case = dict[str, Any]


@dataclass(frozen=True)
class Cell:
    """Of a joint table. A measurement's `value` is one on the side of its mean that is meant."""

    column: Column
    value: Any
    label: str
    count: int
    of_class: int
    with_value: int


def categories(data: Dataset) -> list[Column]:
    found = data.of_kind("categorical")[:CONSIDERED]
    return [column for column in found if len(data.categories(column.name)) <= MOST_LABELS]


def measurements(data: Dataset) -> list[Column]:
    """Those with many values come first, since a bell curve suits them."""
    found = [column for column in data.of_kind("numeric") if not column.counted][:CONSIDERED]
    return sorted(found, key=lambda column: data.rows[column.name].nunique() <= 10)


def features(data: Dataset) -> list[Column]:
    """A few for the running example, of both kinds if there are."""
    kinds = categories(data), measurements(data)
    both = [*kinds[0][:2], *kinds[1][:2], *kinds[0][2:], *kinds[1][2:]]
    return both[:MOST_FEATURES]


def flipped_cell(data: Dataset) -> Cell | None:
    """Where P(value | class) and P(class | value) differ most, among cells of some size."""
    if not (columns := features(data)):
        return None
    column, rows = columns[0], data.rows.dropna(subset=columns[0].name)
    values = rows[column.name]
    if column.kind == "numeric":
        above = values > data.mean(column.name)
        values = above.map(values.groupby(above).quantile(0.5, interpolation="nearest"))
    table = pd.crosstab(rows[data.target.name], values)
    cells = [
        Cell(column, value, str(label), int(n), int(row.sum()), int(table[value].sum()))
        for label, row in table.iterrows()
        for value, n in row.items()
        if n
    ]

    def merit(cell: Cell) -> tuple[bool, bool, float]:
        gap = abs(cell.count / cell.of_class - cell.count / cell.with_value)
        is_open = cell.count < min(cell.of_class, cell.with_value)
        return is_open, cell.count >= len(rows) / 20, gap * cell.count**0.5

    return max(cells, key=merit)


def surprising_case(data: Dataset, columns: list[Column]) -> Case:
    """A row whose verdict changes as these features are added, and ends right but not certain."""
    rows = _tried(data, columns)
    if rows.empty:
        return {column.name: data.start(column.name) for column in columns}
    joints = _log_joints(data, columns, rows)
    verdicts, last = joints.argmax(axis=2), np.sort(joints[-1], axis=1)
    changes = (verdicts[1:] != verdicts[:-1]).sum(axis=0)
    is_right = verdicts[-1] == rows[data.target.name].cat.codes.to_numpy()
    is_open = np.isfinite(last[:, -2:]).all(axis=1)
    lead = np.subtract(last[:, -1], last[:, -2], out=np.zeros(len(rows)), where=is_open)
    # By rising importance. Log-odds of 1.4 are a clear verdict that still leaves something to see.
    merits = -abs(lead - 1.4).round(9), changes, is_right, lead > 0.7, changes > 0, is_open
    best = np.lexsort(merits)[-1]
    return {column.name: rows[column.name].iloc[best] for column in columns}


def overruled_clue(data: Dataset) -> Case:
    """One value whose likelihood favours a class, though the prior wins it for another."""
    for column in features(data):
        rows = _tried(data, [column])
        prior, joint = _log_joints(data, [column], rows)
        if (overruled := (joint - prior).argmax(axis=1) != joint.argmax(axis=1)).any():
            values = rows[column.name][overruled].sort_values()
            return {column.name: values.iloc[len(values) // 2]}
    return {}


def unseen_value(data: Dataset) -> Case:
    """A category that some class never has, and is commonest among the rest."""
    for column in categories(data):
        table = pd.crosstab(data.rows[data.target.name], data.rows[column.name])
        if len(totals := table.sum()[(table == 0).any()]):
            return {column.name: totals.idxmax()}
    return {}


def _tried(data: Dataset, columns: list[Column]) -> pd.DataFrame:
    """Some whole rows that are on the sliders, with each number moved to the nearest stop."""
    rows = data.rows[[data.target.name, *(column.name for column in columns)]].dropna()
    for name in (column.name for column in columns if column.kind == "text"):
        rows = rows[rows[name].str.len() <= SHORT_TEXT]
    rows = rows.iloc[:: max(1, len(rows) // ROWS_TRIED)]
    for name in (column.name for column in columns if column.kind == "numeric"):
        grid = data.grid(name)
        rows = rows[rows[name].between(grid.low, grid.high)]
        stops = ((rows[name] - grid.low) / grid.step).round().astype(int)
        rows[name] = np.array(grid.nodes)[stops]
    return rows


def _log_joints(data: Dataset, columns: list[Column], rows: pd.DataFrame) -> Floats:
    """After none, one, two… of the features. Each has a row for each row, and a column a class."""
    model = data.model(data.features(columns))
    prior = np.tile(np.log([*map(float, model.prior.values())]), (len(rows), 1))
    logs = [model.select([column.name]).log_likelihood(rows) for column in columns]
    return np.cumsum([prior, *logs], axis=0)
