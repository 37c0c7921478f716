"""A list of rows, any one of which can become the test case."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
import streamlit as st

from nbviz.app import address
from nbviz.datasets.dataset import Column, Dataset
from nbviz.lessons.classifier import control_for
from nbviz.stage.controls import LONGEST_TEXT
from nbviz.text import numbers

MOST_ROWS = 500
MOST_COLUMNS = 40


def pick(data: Dataset, title: str, rows: pd.DataFrame, first: Sequence[Column]) -> None:
    st.markdown(title + (f" Select one to make it the test {data.noun}." if len(rows) else ""))
    if not len(rows):
        return
    columns = [*dict.fromkeys([*first, *data.columns.values()])][:MOST_COLUMNS]
    shown = rows[[column.name for column in columns]].head(MOST_ROWS)
    key = f"rows:{title}:{address.view().starts}"

    def adopt(selection: Any) -> None:
        for position, _ in selection.cells:
            address.write(dict(_as_address(data, c, shown[c.name].iloc[position]) for c in columns))

    st.dataframe(
        shown,
        hide_index=True,
        height=min(38 + 35 * len(shown), 250),
        column_config={column.name: column.title for column in columns},
        placeholder="missing",
        selection_mode="single-cell",
        on_select=lambda: address.press(adopt, st.session_state[key].selection)(),
        key=key,
        alt="The rows in the selected cell",
    )
    if len(shown) < len(rows):
        st.caption(f"The first {len(shown):,} are listed.")


def _as_address(data: Dataset, column: Column, value: Any) -> tuple[str, str | None]:
    control = control_for(data, column)
    if pd.isna(value):
        return control.key, ""
    text = numbers.bare(value) if column.kind == "numeric" else str(value)
    return control.key, control.accept(text[:LONGEST_TEXT])
