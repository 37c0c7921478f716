"""Drawing options as Streamlit's widgets, each of which shows a part of the view and changes it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import streamlit as st

from nbviz.app import address
from nbviz.app.fields import Field, field
from nbviz.model import DataError
from nbviz.stage.options import Option, Options, Titles
from nbviz.stage.view import View
from nbviz.text import escape

MENU_WIDTH = 200
BOX_WIDTH = 150


@contextmanager
def offered() -> Iterator[Options]:
    """For a page's own options, which are drawn as the block ends."""
    with address.reading() as view:
        yield (options := Options(view))
    draw(options)


def bar(options: Options) -> list[DataError]:
    """The one line of options above the picture."""
    with st.container(horizontal=True, vertical_alignment="center", key="options"):
        return draw(options)


def draw(options: Options, *, in_a_row: bool = False) -> list[DataError]:
    """Gives what is wrong with the boxes that hold a mistake."""
    mistakes: list[DataError] = []
    for item in options.items:
        match item:
            case Option(widget="button"):
                st.button(item.label, on_click=address.press(_pressed, item))
            case Option():
                mistakes += filter(None, [_widget(item, in_a_row).complaint])
            case Options(title=""):
                with st.container(horizontal=True):
                    mistakes += draw(item, in_a_row=True)
            case Options():
                with st.popover(item.title):
                    for mistake in (inside := draw(item)):
                        st.error(escape.markdown(mistake))
                mistakes += inside
            case DataError():
                st.error(escape.markdown(item))
            case str() if not address.flag("present"):
                st.caption(item, width="stretch")
    return mistakes


def select(label: str, titles: Titles, bound: Field, **more: Any) -> None:
    index = None if bound.value is None else list(titles).index(bound.value)
    st.selectbox(
        escape.markdown(label), list(titles), index, titles.__getitem__, key=bound.key, **more
    )


def _pressed(option: Option) -> None:
    address.write(option.edit(View(address.owner().query), None))


def _bound(option: Option) -> Field:
    owner = address.owner()

    def store(new: Any) -> None:
        changes = dict(option.edit(View(owner.query), new))
        if option.own:
            owner.put_draft_aside()
            draft, blank = owner.drafted(f"{option.key}={new}"), dict.fromkeys(option.own)
            changes = blank | changes if draft is None else changes | blank | draft
        owner.change(changes)

    if option.own:
        owner.draft(f"{option.key}={option.value}", option.own)
    return field(f"option:{option.key}", option.value, store, option.titles)


def _widget(option: Option, in_a_row: bool) -> Field:
    """Screen readers read escapes out, so only labels that may hold a user's text are escaped."""
    bound, label, titles = _bound(option), option.label, option.titles
    value, key, (least, most) = bound.value, bound.key, option.limits
    choices: dict[str, Any] = {"options": [*titles], "format_func": titles.__getitem__, "key": key}
    match option.widget:
        case "tabs":
            st.segmented_control(
                label, default=value, required=True, label_visibility="collapsed", **choices
            )
        case "ticks":
            st.pills(
                label,
                default=value,
                selection_mode="multi",
                label_visibility="collapsed",
                **choices,
            )
        case "menu":
            select(label, titles, bound, width=MENU_WIDTH + 7 * len(label))
        case "several":
            limit = most if 0 < most < len(titles) else None
            st.multiselect(
                label, default=value, max_selections=limit, placeholder="None", **choices
            )
        case "switch":
            st.toggle(escape.markdown(label), value, key=key)
        case "whole":
            st.number_input(label, least, most, value, width=MENU_WIDTH, key=key)
        case "text":
            width: Any = BOX_WIDTH if in_a_row else "stretch"
            st.text_input(label, value, autocomplete="off", key=key, width=width)
        case "lines":
            st.text_area(label, value, key=key)
    return bound
