"""Python's end of the channel to our scripts, which `channel.js` explains."""

from functools import cache
from typing import Any
from urllib.parse import parse_qs

import streamlit as st

from nbviz.app.host import runtime
from nbviz.stage import assets

_HEARD = "last message"


def send(part: str, key: str, data: object, **layout: Any) -> None:
    """Calls `part`, one of the exports of `app/mount.js`, at this place on the page.

    The callback declares the state `asked`. That is where its `send` and `keep` put a message.
    """
    _component(part)(key=key, data=data, on_asked_change=lambda: None, **layout)


def received(key: str) -> dict[str, Any]:
    """What a component last sent. It stands until it sends more, so no rerun can lose it."""
    return (st.session_state.get(key) or {}).get("asked") or {}


def address_bar() -> dict[str, list[str]] | None:
    """As the visitor sees it, with the moves that Python has not heard of."""
    if (text := runtime.envelope().get("address")) is None:
        return None
    found = parse_qs(text, keep_blank_values=True).items()
    return {key: texts for key, texts in found if key.lower() not in ("embed", "embed_options")}


def is_a_repeat() -> bool:
    """Whether this run's message has been taken before."""
    serial = runtime.envelope().get("serial")
    return serial is not None and serial == st.session_state.get(_HEARD)


def acknowledge(**more: object) -> None:
    """Lets the browser send its next message. Every run must, once it has taken in this one."""
    if (serial := runtime.envelope().get("serial")) is not None:
        st.session_state[_HEARD] = serial
        runtime.reply({"heard": serial, **more})


@cache
def scripts_url() -> str:
    return runtime.serve_for_good(assets.bundle("app/mount.js"), "modules")


@cache
def plotly_url() -> str:
    return runtime.serve_for_good(assets.packed_plotly(), "plotly.js")


@cache
def _component(part: str) -> Any:
    script = assets.loader(scripts_url())
    return st.components.v2.component(f"nbviz_{part}", js=script, isolate_styles=False)
