"""Buttons that give files.

Streamlit's own makes a file from the run that drew the button, which may be an edit behind, and
any visitor's rerun can sweep the file away. These ask for it in a run of their own, and it is kept
until the browser says that it has it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import streamlit as st

from nbviz.app import mount
from nbviz.app.host import runtime
from nbviz.model import DataError
from nbviz.text import escape

_TOOL = "downloads"


@dataclass(frozen=True)
class File:
    title: str
    make: Callable[[], str | bytes]
    name: str
    mime: str


def offer(files: Sequence[File]) -> None:
    """A page has one such row."""
    asked, made = mount.asked_by(_TOOL), st.session_state.setdefault("download", {})
    file = next((file for file in files if file.title == asked.get("title")), None)
    answer, problem = {"serial": asked.get("serial")}, None
    if file is None:
        made.clear()
    else:
        try:
            if made.get("serial") != asked["serial"]:
                made.update(content=file.make(), serial=asked["serial"])
            url = runtime.serve(made["content"], _TOOL, file.mime, is_for_static_download=True)
            answer |= {"url": url, "name": file.name}
        except DataError as error:
            problem = error
    mount.tool(_TOOL, titles=[file.title for file in files], answer=answer)
    if problem:
        st.error(escape.markdown(problem))
