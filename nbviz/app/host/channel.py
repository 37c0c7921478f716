"""Messages between Python and our scripts, through Streamlit's components. See `channel.js`."""

from functools import cache
from typing import Any

import streamlit as st

from nbviz.app.host import runtime
from nbviz.stage import assets


def send(part: str, key: str, data: object, **layout: Any) -> None:
    """Calls `part`, one of the exports of `app/mount.js`, at this place on the page.

    The callback declares the state `asked`. When the browser sets that, this fragment runs again.
    """
    _component(part)(key=key, data=data, on_asked_change=lambda: None, **layout)


def received(key: str) -> dict[str, Any]:
    """What a component last sent. It stands until it sends more, so no rerun can lose it."""
    return (st.session_state.get(key) or {}).get("asked") or {}


def serve_scripts() -> str:
    return runtime.serve(assets.bundle("app/mount.js"), "modules")


@cache
def _component(part: str) -> Any:
    script = assets.loader(serve_scripts())
    return st.components.v2.component(f"nbviz_{part}", js=script, isolate_styles=False)
