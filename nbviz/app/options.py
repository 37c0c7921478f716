"""Streamlit's widgets, tied to the view: each shows one of its parameters, and changes it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from nbviz.app import address
from nbviz.app.fields import Field, field
from nbviz.datasets.dataset import Column, Dataset
from nbviz.model import DataError
from nbviz.text import escape

MENU_WIDTH = 200


def row() -> DeltaGenerator:
    """The one line of options above the picture."""
    return st.container(horizontal=True, vertical_alignment="center", key="options")


def _bound(
    key: str,
    value: Any,
    default: Any,
    text: Callable[[Any], str | list[str]] = str,
    clears: Sequence[str] = (),
    options: object = None,
) -> Field:
    """A change also resets the parameters in `clears`, which belonged to the old value."""

    def store(chosen: Any) -> None:
        address.write(dict.fromkeys(clears) | {key: None if chosen == default else text(chosen)})

    return field(f"option:{key}", value, store, options)


def tabs(
    key: str,
    label: str,
    titles: Mapping[str, str],
    default: str | None = None,
    own: Collection[str] = (),
) -> str:
    """A few options side by side. The first is the default unless another is named.

    Each has its `own` values of some parameters, which come back when it is chosen again.
    """
    default = default or next(iter(titles))
    value, view = address.read(key, address.one_of(titles), default), address.view()

    def store(chosen: str) -> None:
        changes: dict[str, Any] = {key: None if chosen == default else chosen}
        if own:
            view.put_draft_aside()
            changes |= dict.fromkeys(own) | view.drafted(f"{key}={chosen}")
        view.change(changes)

    if own:
        view.draft(f"{key}={value}", own)
    st.segmented_control(
        label,
        list(titles),
        default=value,
        format_func=titles.__getitem__,
        required=True,
        label_visibility="collapsed",
        key=field(f"option:{key}", value, store, titles).key,
    )
    return value


def select(label: str, titles: Mapping[str, str], bound: Field, **more: Any) -> None:
    """A menu for any field."""
    index = None if bound.value is None else list(titles).index(bound.value)
    st.selectbox(
        escape.markdown(label), list(titles), index, titles.__getitem__, key=bound.key, **more
    )


def menu(
    key: str,
    label: str,
    titles: Mapping[str, str],
    default: str | None = None,
    clears: Sequence[str] = (),
) -> str:
    default = default if default and default in titles else next(iter(titles))
    value = address.read(key, address.one_of(titles), default)
    bound = _bound(key, value, default, clears=clears, options=titles)
    select(label, titles, bound, width=MENU_WIDTH + 7 * len(label))
    return value


def _some(key: str, titles: Mapping[str, str], default: Sequence[str], most: int) -> Field:
    value = address.read_all(key, address.some_of(titles, most), list(default))
    return _bound(key, value, list(default), lambda chosen: chosen or "", options=titles)


def several(
    key: str, label: str, titles: Mapping[str, str], default: Sequence[str], most: int = 40
) -> list[str]:
    """Any of the options, in the order chosen."""
    bound = _some(key, titles, default, most)
    st.multiselect(
        label,
        list(titles),
        bound.value,
        titles.__getitem__,
        key=bound.key,
        max_selections=most if most < len(titles) else None,
        placeholder="None",
    )
    return list(bound.value)


def ticks(key: str, titles: Mapping[str, str], default: Sequence[str]) -> list[str]:
    """Any of a few options, as buttons."""
    bound = _some(key, titles, default, len(titles))
    st.pills(
        "Show",
        list(titles),
        default=bound.value,
        selection_mode="multi",
        format_func=titles.__getitem__,
        label_visibility="collapsed",
        key=bound.key,
    )
    return list(bound.value)


def switch(key: str, label: str) -> bool:
    value = address.flag(key)
    st.toggle(escape.markdown(label), value, key=_bound(key, value, False, lambda _: "1").key)
    return value


def _whole_number(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        digits = text.strip()
        if not (
            digits.isascii() and digits.isdigit() and len(text) < 20 and least <= int(text) <= most
        ):
            raise DataError(f"It takes a whole number from {least:,} to {most:,}.")
        return int(text)

    return parse


def whole(key: str, label: str, default: int, least: int, most: int) -> int:
    value = address.read(key, _whole_number(least, most), default)
    st.number_input(
        label, least, most, value, width=MENU_WIDTH, key=_bound(key, value, default).key
    )
    return value


def checked_whole(key: str, label: str, default: int, least: int, most: int) -> int | DataError:
    """For a number that a file will be made from. `whole` keeps a mistake from Python's sight."""
    parse = _whole_number(least, most)
    value = address.read(key, parse, default)

    def store(text: str) -> None:
        try:
            number = parse(text)
        except DataError as error:
            raise DataError(f"“{label}” cannot be “{text[:40]}”. {error}") from None
        address.write({key: None if number == default else str(number)})

    return checked(key, label, str(value), store) or value


def checked(
    key: str, label: str, text: str, store: Callable[[str], object], *, lines: bool = False
) -> DataError | None:
    """Free text that `store` may refuse. Then it stays in the box, and this gives the reason."""
    bound = field(f"option:{key}", text, store)
    if lines:
        st.text_area(label, bound.value, key=bound.key)
    else:
        st.text_input(label, bound.value, autocomplete="off", key=bound.key)
    return bound.complaint


def typed(key: str, label: str, default: str, **more: Any) -> str:
    """Free text. The caller judges it, so that a mistake stays in the box to be mended."""
    value = address.read(key, str, default)
    st.text_input(escape.markdown(label), value, key=_bound(key, value, default).key, **more)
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
