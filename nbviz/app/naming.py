"""Boxes for the names that a table's columns and labels are shown by, and for units."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from nbviz.app import address, options
from nbviz.app.fields import field
from nbviz.app.upload.guesses import paged
from nbviz.datasets import names
from nbviz.datasets.dataset import Dataset
from nbviz.datasets.names import NAME, UNIT, Names
from nbviz.model import DataError
from nbviz.text import escape, sentences

_COLUMN = "column to name"


def draw(data: Dataset, store: Callable[[Names], None]) -> None:
    """`store` is given the names that have changed. An empty one goes back to the file's own."""
    raw, mistakes = data.unnamed or data, list[DataError]()

    def rename(changes: Names) -> None:
        names.named(data, {**data.names, **changes})
        store(changes)

    def box(key: str, label: str, otherwise: str, place: str = "") -> None:
        bound = field(f"naming{place}:{key}", data.names.get(key, ""), lambda x: rename({key: x}))
        title = escape.markdown(label)
        st.text_input(
            title, bound.value, key=bound.key, placeholder=otherwise, autocomplete="off", width=190
        )
        mistakes.extend(filter(None, [bound.complaint]))

    with st.container():
        if names.asks_for_names(data):
            with st.container(border=True, horizontal=True, vertical_alignment="bottom"):
                both = sentences.listed(map(sentences.bold, raw.classes))
                st.markdown(f"What do {both} mean? Sentences and buttons will say so.")
                for label in raw.classes:
                    box(
                        names.label_key(raw.target.name, label), f"{label} means", label, " at once"
                    )
                if suggested := names.suggested(data):
                    use = "Use " + " and ".join(f"“{name}”" for name in suggested.values())
                    accept = address.press(partial(store, suggested))
                    st.button(escape.markdown(use), type="primary", on_click=accept)
    with st.expander("Rename columns and labels, or give a unit"):
        titles = {name: column.label for name, column in names.columns_of(data).items()}
        name = st.session_state.get(_COLUMN) if st.session_state.get(_COLUMN) in titles else None
        column = names.columns_of(raw)[name or raw.target.name]
        with st.container(horizontal=True, vertical_alignment="bottom"):
            choose = partial(st.session_state.__setitem__, _COLUMN)
            options.select("Column", titles, field(_COLUMN, column.name, choose, titles), width=190)
            box(NAME + column.name, "Its name", column.label)
            if column.kind == "numeric":
                box(UNIT + column.name, "Its unit", column.unit)
            labels = [*raw.categories(column.name)] if column.kind == "categorical" else []
            for label in paged(labels, "labels"):
                box(names.label_key(column.name, label), f"Name for {label}", label)
    with st.container():
        for mistake in mistakes:
            st.error(escape.markdown(f"{mistake} Until then, the last good entry is used."))
