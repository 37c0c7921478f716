"""A lesson's rhythm: the question, the live stage, and then what catches up on release."""

from collections.abc import Callable

import streamlit as st

from nbviz.ui import ask, shell
from nbviz.ui.live import mount
from nbviz.ui.live.scene import Scene


def teach(scene: Scene, question: ask.Question, conclude: Callable[[], object]) -> None:
    """`conclude` draws the takeaway and the arithmetic. It alone runs again after a move.

    While the student has yet to guess, the page ends here, since what follows gives it away.
    """
    if ask.pose(question):
        mount.stage(scene.concealed(), lambda: None)
        shell.finish()
        st.stop()
    mount.stage(scene, conclude)
