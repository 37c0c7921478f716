"""Tying one of Streamlit's widgets to the view, so that only a real edit changes it.

With every action a browser sends all its widgets' values, old or new, and a widget in a closed
popover never hears that it was given another. So Python never sets a widget's value. When the view
moves on without a widget, a new one takes its place, and any change in a widget is the visitor's.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import streamlit as st

from nbviz.app import address
from nbviz.model import DataError
from nbviz.text.typed import bounded

UNSENT = object()
"""What a component holds until it has been edited."""


@dataclass
class Field:
    name: str
    number: int
    options: object
    value: Any
    """What the widget holds."""
    apply: Callable[[Any], object]
    """Takes an edit into the view, or raises `DataError`."""
    read: Callable[[str], Any]
    """Takes the widget's key, and gives what the browser says it holds."""
    complaint: DataError | None = None
    drawn_for: tuple[Any, int] = (None, 0)

    @property
    def key(self) -> str:
        return f"{self.name}:{self.number}"

    def listen(self) -> bool:
        if self.key not in st.session_state or (value := self.read(self.key)) in (
            self.value,
            UNSENT,
        ):
            return False
        try:
            self.apply(bounded(value) if isinstance(value, str) else value)
            self.complaint = None
        except DataError as error:
            self.complaint = DataError(str(error))
        self.value = value
        return True


def field(
    name: str,
    value: Any,
    apply: Callable[[Any], object],
    options: object = None,
    read: Callable[[str], Any] = st.session_state.__getitem__,
) -> Field:
    """The widget that shows `value`. One that holds a mistake stays, so that it can be mended."""
    owner, fields = address.owner(), st.session_state.setdefault("fields", {})
    old: Field | None = fields.get(name)
    wanted = (value, owner.starts)
    stays = old and (old.drawn_for == wanted if old.complaint else old.value == value)
    if old and stays and old.options == options:
        new = old
    else:
        new = fields[name] = Field(name, old.number + 1 if old else 0, options, value, apply, read)
        # The widget before it is still on the screen for a moment, and its edits count too.
        owner.listeners.pop(f"{name}:{new.number - 2}", None)
    new.apply, new.drawn_for = apply, wanted
    owner.add_listener(new.key, new.listen)
    return new
