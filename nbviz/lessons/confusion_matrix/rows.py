"""A list of rows, any one of which can become the test case."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from nbviz.datasets.dataset import Column, Dataset
from nbviz.lessons.shared.classifier import control_for
from nbviz.lessons.shared.lesson import Rows
from nbviz.stage.controls import LONGEST_TEXT
from nbviz.text import numbers

MOST_ROWS = 500
MOST_COLUMNS = 40


def listing(data: Dataset, title: str, rows: pd.DataFrame, first: Sequence[Column]) -> Rows:
    every = [*dict.fromkeys([*first, *data.columns.values()])]
    columns, adopted = every[:MOST_COLUMNS], every[: max(MOST_COLUMNS, len(first))]
    title += f" Select one to make it the test {data.noun}." if len(rows) else ""
    texts = (rows[c.name].head(MOST_ROWS) for c in adopted if c.kind == "text")
    if any((text.str.len() > LONGEST_TEXT).any() for text in texts):
        title += f" Of a long text it takes the first {LONGEST_TEXT:,} characters."
    return Rows(
        rows[[column.name for column in columns]],
        "The rows in the selected cell",
        MOST_ROWS,
        {column.name: column.title for column in columns},
        title,
        lambda i: dict(_as_address(data, c, rows[c.name].iloc[i]) for c in adopted),
    )


def _as_address(data: Dataset, column: Column, value: Any) -> tuple[str, str | None]:
    control = control_for(data, column)
    if pd.isna(value):
        return control.key, ""
    text = numbers.bare(value) if column.kind == "numeric" else str(value)
    return control.key, control.accept(text[:LONGEST_TEXT])
