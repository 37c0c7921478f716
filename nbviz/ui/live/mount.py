"""Putting a scene on the page, and hearing back from it.

The scene is large and is sent when the whole page runs. The values are small and live in a
fragment, so a move costs one short rerun: the values and the page's conclusion.
"""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from nbviz.model import DataError
from nbviz.ui import address
from nbviz.ui.live import assets
from nbviz.ui.live.controls import Control
from nbviz.ui.live.payload import Payload, pack
from nbviz.ui.live.scene import Scene

_RELEASED, _WIRE = "released", "wire"


@dataclass
class Wire:
    """Python's end of `static/wire.js`. Edits are numbered, so that each counts only once."""

    visit: str = field(default_factory=lambda: secrets.token_hex(4))
    """A browser that outlives a server still holds the edits that it sent to the last one."""
    serial: int = 0
    key: str = ""
    controls: dict[str, Control] = field(default_factory=dict)
    complaints: dict[str, dict[str, str]] = field(default_factory=dict)
    starts: int = 0

    def listen(self) -> bool:
        sent = asked(self.key)
        edits = sent["edits"] if sent.get("visit") == self.visit else []
        news = [edit for edit in edits if edit["serial"] > self.serial]
        for edit in news:
            key, text = edit["key"], str(edit["text"])
            self.complaints.pop(key, None)
            try:
                if key in self.controls:
                    address.write({key: self.controls[key].accept(text)})
            except DataError as error:
                self.complaints[key] = {"typed": text, "why": str(error)}
            self.serial = edit["serial"]
        return bool(news)

    def reply(self, key: str, payload: Payload) -> dict[str, Any]:
        view = address.view()
        if self.starts != view.starts:
            self.complaints.clear()
        self.key, self.controls, self.starts = key, payload.controls, view.starts
        view.listen(_WIRE, self.listen)
        told = {name: getattr(self, name) for name in ("visit", "serial", "starts", "complaints")}
        return payload.values() | told


def stage(scene: Scene, conclude: Callable[[], object]) -> None:
    """The page's main picture. `conclude` draws whatever catches up on release."""
    _released(_offer(scene, "main"), _name("main"), conclude)


def still(scene: Scene, key: str) -> None:
    """A further picture, with no controls."""
    _offer(scene, key)


def tool(name: str, /, **settings: object) -> None:
    """One of `static/tools.js`."""
    _mount("tool", tool_key(name), {"tool": name, **settings}, width="content")


def tool_key(name: str) -> str:
    return f"tool-{name}"


def asked(key: str) -> dict[str, Any]:
    """What a component last said. It stands until it says more, so no rerun can lose it."""
    return (st.session_state.get(key) or {}).get("asked") or {}


def _name(key: str) -> str:
    return f"{st.session_state['route'].name}-{key}"


def _offer(scene: Scene, key: str) -> Payload:
    plots = any(panel["type"] == "plot" for panel in (*scene.picture, *scene.aside))
    plotly = assets.plotly() if plots else None
    payload = pack(scene, name=_name(key), main=key == "main", plotly=plotly)
    _mount("scene", f"scene-{_name(key)}", payload.json)
    return replace(payload, json=b"")  # the rest is kept for as long as the session is


@st.fragment
def _released(payload: Payload, name: str, conclude: Callable[[], object]) -> None:
    address.resume(_WIRE)
    if not payload.covers_the_address():  # a typed value needs its exact terms
        st.rerun()
    key, wire = f"values-{name}", st.session_state.setdefault(_WIRE, Wire())
    with st.container(key=_RELEASED):
        _mount("values", key, wire.reply(key, payload) | {"name": name, "main": True})
        conclude()


def _mount(part: str, key: str, data: object, **layout: Any) -> None:
    """`part` is one of `static/main.js`'s exports."""
    component = st.components.v2.component(
        f"nbviz_{part}", js=assets.loader(), isolate_styles=False
    )
    component(key=key, data=data, on_asked_change=lambda: None, **layout)
