"""A lesson's rhythm: the question, the live stage, and then what catches up on release."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from nbviz.app import ask, mount, shell
from nbviz.stage.scene import Scene


def teach(scene: Scene, question: ask.Question, conclude: Callable[[], object]) -> None:
    """`conclude` draws the takeaway and the arithmetic. It alone runs again after a move.

    While the student has yet to guess, the page ends here, since what follows gives it away.
    """
    if shell.presenting() and scene.table and len(scene.controls) > 2:
        scene = replace(scene, open_prior=False)  # larger type leaves no room for its sliders
    if ask.pose(question):
        mount.stage(scene.concealed(), lambda: None)
        shell.finish()
        st.stop()
    mount.stage(scene, conclude)
