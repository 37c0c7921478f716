"""Putting a scene on the page, and hearing back from it.

The scene is large and is sent when the whole page runs. The values are small and live in a
fragment, so a move costs one short rerun: the values and the page's conclusion.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

import streamlit as st

from nbviz.model import DataError
from nbviz.ui import address
from nbviz.ui.live import assets
from nbviz.ui.live.payload import Payload, pack
from nbviz.ui.live.scene import Scene

_RELEASED = "released"


def stage(scene: Scene, conclude: Callable[[], object]) -> None:
    """The page's main picture. `conclude` draws whatever catches up on release."""
    _released(_offer(scene, "main"), _name("main"), conclude)


def still(scene: Scene, key: str) -> None:
    """A further picture, with no controls."""
    _offer(scene, key)


def tool(name: str, /, **settings: str) -> None:
    _component("tool")(key=f"tool-{name}", data={"tool": name, **settings}, width="content")


def _name(key: str) -> str:
    return f"{st.session_state['route'].name}-{key}"


def _offer(scene: Scene, key: str) -> Payload:
    plots = any(panel["type"] == "plot" for panel in (*scene.picture, *scene.aside))
    plotly = assets.plotly() if plots else None
    payload = pack(scene, name=_name(key), main=key == "main", plotly=plotly)
    _component("scene")(key=f"scene-{_name(key)}", data=payload.json)
    return replace(payload, json=b"")  # the rest is kept for as long as the session is


@st.fragment
def _released(payload: Payload, name: str, conclude: Callable[[], object]) -> None:
    key, reply = f"values-{name}", f"reply-{name}"

    def commit() -> None:
        st.session_state[reply] = _store(payload, st.session_state[key].get("commit"))

    if not payload.covers_the_address():  # a typed value needs its exact terms
        st.rerun()
    with st.container(key=_RELEASED):
        data = payload.values() | st.session_state.pop(reply, {})
        data |= {"name": name, "main": True, "carried": urlencode(address.carried(), doseq=True)}
        _component("values")(key=key, data=data, on_commit_change=commit)
        conclude()


def _store(payload: Payload, commit: dict[str, Any] | None) -> dict[str, Any]:
    """Write the browser's edits to the address. One that cannot be used gets a complaint."""
    changes, errors = {}, {}
    for key, text in (commit or {}).get("texts", {}).items():
        if key in payload.controls:
            try:
                changes[key] = payload.controls[key].accept(str(text))
            except DataError as error:
                errors[key] = str(error)
    address.write(changes)
    return {"serial": (commit or {}).get("serial"), "errors": errors}


def _component(export: str) -> Callable[..., object]:
    script = assets.loader(export)
    return st.components.v2.component(f"nbviz_{export}", js=script, isolate_styles=False)
