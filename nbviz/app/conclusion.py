"""What is under the stage and only Python can write: prose with no slots, and the folds.

It is a fragment, which runs when a fold is opened, and when `moves.js` asks: after a move, that is
only while something that the move has outdated is on the screen.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

import streamlit as st

from nbviz.app import address, blocks, mount
from nbviz.app.downloads import File
from nbviz.lessons.shared.lesson import Lesson


def draw(
    scene: mount.Packed, latest: Callable[[], Lesson] | None = None, files: Sequence[File] = ()
) -> None:
    """With no lesson, moves reach the view but nothing is shown."""
    kept = replace(scene, payload=replace(scene.payload, json=b""))  # the session holds it
    # When a fragment's run follows hard on the page's, Streamlit can remove it for a moment. What
    # came after it would move up, and be overwritten. So a fragment is the last thing in its box.
    with st.container(key="conclusion"):
        _draw(kept, latest, files)


@address.fragment
def _draw(scene: mount.Packed, latest: Callable[[], Lesson] | None, files: Sequence[File]) -> None:
    lesson = latest() if latest else None
    with st.container(key="prose"):
        mount.values(scene, lesson)
        if not lesson:
            return
        blocks.draw(block for block in lesson.rest if not blocks.is_folded(block))
    blocks.draw_folds(lesson.conclusion, files)
