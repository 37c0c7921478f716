"""Streamlit's widgets, tied to the address: each shows what the address says, and writes to it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from nbviz.datasets.dataset import Column, Dataset
from nbviz.model import DataError
from nbviz.text import escape
from nbviz.ui import address

MENU_WIDTH = 200


def row() -> DeltaGenerator:
    """The one line of options above the picture."""
    return st.container(horizontal=True, vertical_alignment="center", key="options")


def bound(
    key: str,
    value: Any,
    default: Any,
    text: Callable[[Any], str | list[str]] = str,
    clears: Sequence[str] = (),
) -> dict[str, Any]:
    """The arguments that make a widget show `value` and write its changes to the address.

    A change also resets the parameters in `clears`, which meant something only for the old value.
    """
    widget = f"option:{key}"
    st.session_state[widget] = value

    def store() -> None:
        chosen = st.session_state[widget]
        address.write(dict.fromkeys(clears) | {key: None if chosen == default else text(chosen)})

    return {"key": widget, "on_change": store}


def tabs(
    key: str,
    label: str,
    titles: Mapping[str, str],
    default: str | None = None,
    clears: Sequence[str] = (),
) -> str:
    """A few options side by side. The first is the default unless another is named."""
    default = default or next(iter(titles))
    value = address.read(key, address.one_of(titles), default)
    st.segmented_control(
        label,
        list(titles),
        format_func=titles.__getitem__,
        required=True,
        label_visibility="collapsed",
        **bound(key, value, default, clears=clears),
    )
    return value


def menu(
    key: str,
    label: str,
    titles: Mapping[str, str],
    default: str | None = None,
    clears: Sequence[str] = (),
) -> str:
    default = default if default and default in titles else next(iter(titles))
    value = address.read(key, address.one_of(titles), default)
    st.selectbox(
        escape.markdown(label),
        list(titles),
        format_func=titles.__getitem__,
        width=MENU_WIDTH + 7 * len(label),
        **bound(key, value, default, clears=clears),
    )
    return value


def several(
    key: str, label: str, titles: Mapping[str, str], default: Sequence[str], most: int = 40
) -> list[str]:
    """Any of the options, in the order chosen."""
    value = address.read_all(key, address.some_of(titles, most), list(default))
    st.multiselect(
        label,
        list(titles),
        format_func=titles.__getitem__,
        max_selections=most if most < len(titles) else None,
        placeholder="None",
        **bound(key, value, list(default), lambda chosen: list(chosen) or ""),
    )
    return value


def ticks(key: str, titles: Mapping[str, str], default: Sequence[str]) -> list[str]:
    """Any of a few options, as buttons."""
    value = address.read_all(key, address.some_of(titles, len(titles)), list(default))
    st.pills(
        "Show",
        list(titles),
        selection_mode="multi",
        format_func=titles.__getitem__,
        label_visibility="collapsed",
        **bound(key, value, list(default), lambda chosen: list(chosen) or ""),
    )
    return value


def switch(key: str, label: str) -> bool:
    value = address.flag(key)
    st.toggle(escape.markdown(label), **bound(key, value, False, lambda _: "1"))
    return value


def whole(key: str, label: str, default: int, least: int, most: int) -> int:
    def parse(text: str) -> int:
        if not (
            text.isascii() and text.isdigit() and len(text) < 12 and least <= int(text) <= most
        ):
            raise DataError(f"It takes a whole number from {least:,} to {most:,}.")
        return int(text)

    value = address.read(key, parse, default)
    st.number_input(label, least, most, width=MENU_WIDTH, **bound(key, value, default))
    return value


def typed(key: str, label: str, default: str, **more: Any) -> str:
    """Free text. The caller judges it, so that a mistake stays in the box to be mended."""
    value = address.read(key, str, default)
    st.text_input(escape.markdown(label), **bound(key, value, default), **more)
    return value


def column(
    key: str,
    label: str,
    columns: Sequence[Column],
    default: str | None = None,
    clears: Sequence[str] = (),
) -> Column:
    chosen = menu(key, label, {c.name: c.label for c in columns}, default, clears)
    return next(c for c in columns if c.name == chosen)


def columns(
    key: str, label: str, among: Sequence[Column], default: Sequence[Column], most: int = 40
) -> list[Column]:
    by_name = {c.name: c for c in among}
    titles = {c.name: c.label for c in among}
    return [by_name[name] for name in several(key, label, titles, [c.name for c in default], most)]


def make_way(key: str, taken: str) -> None:
    """Another option has just taken this value, so `key` lets go of it."""
    held: list[str] = address.read_all(key, lambda texts: texts, [])
    if taken in held:
        address.write({key: [text for text in held if text != taken] or None})


def pair(data: Dataset) -> tuple[Column, Column]:
    """Two different measurements."""
    measurements = data.of_kind("numeric")
    across = column("across", "Across", measurements)
    make_way("up", across.name)
    return across, column("up", "Up", [c for c in measurements if c != across])


def focus(data: Dataset, label: str) -> str:
    """One class to follow."""
    return menu("of", label, {c: c for c in data.classes}, data.rarest)


def rivals(data: Dataset) -> tuple[str, str]:
    """Two classes to weigh against each other. With only two there is nothing to choose."""
    commonest_first = sorted(data.classes, key=lambda c: -data.counts[c])
    if len(data.classes) == 2:
        return data.rarest, next(c for c in data.classes if c != data.rarest)
    towards = focus(data, "Odds of")
    make_way("against", towards)
    return towards, menu("against", "against", {c: c for c in commonest_first if c != towards})


def lines(key: str, label: str, default: Sequence[str], clears: Sequence[str] = ()) -> list[str]:
    """Free text, an item a line. A change in their number also resets the parameters `clears`."""
    value = address.read_all(key, lambda texts: texts, list(default))
    widget = f"option:{key}"
    st.session_state[widget] = "\n".join(value)

    def store() -> None:
        items = [line.strip() for line in st.session_state[widget].splitlines() if line.strip()]
        stale = dict.fromkeys(clears if len(items) != len(value) else ())
        address.write(stale | {key: None if items == list(default) else items or ""})

    st.text_area(label, key=widget, on_change=store)
    return value
