"""Putting a scene on the page, and hearing back from it.

The scene is large and is sent when the whole page runs. The values are small and live in a
fragment, so a move costs one short rerun: the values and the page's conclusion.
"""

import hashlib
from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import streamlit as st
from streamlit.components.v1 import declare_component

from nbviz.model import DataError
from nbviz.ui import address
from nbviz.ui.live.payload import Payload, pack
from nbviz.ui.live.scene import Scene

_RELEASED = "released"
_STATIC = Path(__file__).with_name("static")

# The folder of the first address is the app's root, under any sub-path and behind any proxy.
_LOADER = """
const [first] = performance.getEntriesByType("navigation");
const module = await import(new URL("component/{folder}/main.js", first?.name ?? location.href));
export default module.{export};
"""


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
    plotly = f"{_serve(*_plotly())}/plotly.min.js"
    payload = pack(scene, name=_name(key), main=key == "main", plotly=plotly)
    _component("scene")(key=f"scene-{_name(key)}", data=payload.json)
    return payload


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
    loader = _LOADER.format(folder=_serve(*_assets()), export=export)
    return st.components.v2.component(f"nbviz_{export}", js=loader, isolate_styles=False)


def _serve(name: str, folder: Path) -> str:
    """Streamlit serves a folder only for a first-generation component, so we declare one."""
    return declare_component(name, path=folder).name


@cache
def _assets() -> tuple[str, Path]:
    """Named by content, so that a browser never mixes two releases' files."""
    files = sorted(path for path in _STATIC.rglob("*") if path.is_file())
    digest = hashlib.blake2b(b"".join(path.read_bytes() for path in files), digest_size=5)
    return f"live-{digest.hexdigest()}", _STATIC


@cache
def _plotly() -> tuple[str, Path]:
    spec = find_spec("plotly")
    assert spec and spec.origin, "plotly is in requirements.txt"
    return f"plotly-{version('plotly')}", Path(spec.origin).with_name("package_data")
