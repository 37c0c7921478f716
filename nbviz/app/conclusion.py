"""What is under the stage and only Python can write: prose with no slots, and the folds.

After a move, `moves.js` asks for them only while they are on the screen. That runs the inner of two
fragments, which leaves the closed folds alone. Opening a fold runs the outer one.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import streamlit as st

from nbviz.app import address, blocks, mount
from nbviz.app.downloads import File
from nbviz.app.host.runtime import Container
from nbviz.lessons.shared.lesson import Lesson


@dataclass(frozen=True)
class _Plan:
    scene: mount.Packed
    latest: Callable[[], Lesson] | None
    files: Sequence[File]
    titles: list[str]
    """Of the folds."""


def draw(
    scene: mount.Packed, latest: Callable[[], Lesson] | None = None, files: Sequence[File] = ()
) -> None:
    """Under the main picture. With no lesson, moves reach the view but nothing is shown."""
    kept = replace(scene, payload=replace(scene.payload, json=b""))  # the session holds it
    titles = [*blocks.folds(latest().conclusion)] if latest else []
    # When a fragment's run follows hard on the page's, Streamlit can remove it for a moment. What
    # came after it would move up, and be overwritten. So a fragment is the last thing in its box.
    with st.container():
        _on_unfolding(_Plan(kept, latest, files, titles))


@st.fragment
def _on_unfolding(plan: _Plan) -> None:
    with st.container(key="conclusion"):
        prose = st.container(key="prose")
        boxes = blocks.unfolded(plan.titles)
    with prose:
        _after_moves(plan, boxes)


@address.fragment
def _after_moves(plan: _Plan, boxes: Mapping[str, Container]) -> None:
    lesson = plan.latest() if plan.latest else None
    mount.values(plan.scene, lesson)
    if lesson:
        contents = blocks.folds(lesson.conclusion, plan.files)
        if [*contents] != plan.titles:
            st.rerun()
        blocks.draw(block for block in lesson.rest if not blocks.is_folded(block))
        blocks.fill(boxes, contents)
