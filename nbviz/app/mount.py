"""Putting a scene or a tool on the page. The other end is `mount.js`.

The scene is large and is sent when the whole page runs. The values are small, and are sent again
whenever the browser asks.
"""

import json
import time
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from nbviz.app import address
from nbviz.app.edits import Edits
from nbviz.app.host import channel
from nbviz.lessons.shared.lesson import Lesson
from nbviz.stage import assets
from nbviz.stage.payload import Payload, pack
from nbviz.stage.scene import Scene


def begin() -> None:
    """At the top of a page. Its stage repeats the stamp once it has caught up with this run."""
    st.session_state["stamp"] = stamp = time.time_ns() // 1000
    _state("run", stamp)


def _state(name: str, value: object) -> None:
    """Streamlit hands components their data some time after a run. Tests see here what is due."""
    st.html(f'<style data-sent-{name}="{value}">/**/</style>')  # a style takes no space


@dataclass(frozen=True)
class Packed:
    """A scene that is gzipped and ready to send. It holds nothing of any one visitor."""

    payload: Payload
    classes: tuple[str, ...]

    @classmethod
    def of(cls, scene: Scene, key: str = "main") -> "Packed":
        plotly = channel.plotly_url() if scene.has_plots else None
        payload = pack(scene, name=_name(key), main=key == "main", plotly=plotly)
        payload = replace(payload, json=assets.packed(payload.json, level=3))
        return cls(payload, tuple(scene.classes))


def picture(scene: Packed, key: str = "main") -> None:
    channel.send("scene", f"scene-{_name(key)}", scene.payload.json)
    _state("scene", scene.payload.id)


def still(scene: Scene, key: str) -> None:
    """A further picture, with no controls."""
    picture(Packed.of(scene, key), key)


def values(scene: Packed, lesson: Lesson | None) -> None:
    """Where the main picture's controls stand, and Python's words for that.

    The browser runs the fragment that this is in when it needs either.
    """
    with address.reading() as view:
        payload = scene.payload.read(view)
    if not payload.covers_the_values():  # a typed value needs its exact terms
        st.rerun()
    name, edits = _name("main"), st.session_state.setdefault("edits", Edits())
    key = f"values-{name}"
    message = {
        **payload.values(lesson.words if lesson else ()),
        **edits.expect(key, scene.classes, payload.controls),
        "outdatedBy": lesson.outdated_by(payload.controls) if lesson else [],
        "name": name,
        "main": True,
        "run": st.session_state.pop("stamp", None) or time.time_ns() // 1000,
    }
    # As bytes, since Streamlit would scan a dict for data frames.
    channel.send("values", key, json.dumps(message).encode())


def tool(name: str, /, width: str = "content", **settings: object) -> None:
    """One of the tools that `mount.js` lists."""
    channel.send("tool", f"tool-{name}", {"tool": name, **settings}, width=width)


def asked_by(tool: str) -> dict[str, Any]:
    return channel.received(f"tool-{tool}")


def _name(key: str) -> str:
    return f"{address.route()}-{key}"
