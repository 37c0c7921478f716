"""A lesson's page: its options, the question, the live stage, and the conclusion."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import streamlit as st

from nbviz.app import address, ask, blocks, conclusion, mount, options, shell, sources
from nbviz.app.downloads import File
from nbviz.app.host import runtime, styles
from nbviz.app.shell import Page
from nbviz.classroom.focus import asking, focused
from nbviz.datasets.bundled import TITLES, bundled
from nbviz.datasets.cache import cached_per_dataset
from nbviz.datasets.dataset import Dataset
from nbviz.lessons.shared.lesson import Lesson, Unfinished, Unsuited
from nbviz.model import DataError
from nbviz.stage.options import Sheet
from nbviz.stage.view import View
from nbviz.text import escape

LARGEST_SHARED = 250_000  # bytes, packed

Teacher = Callable[[Dataset, View], Lesson]


def teach(
    route: str, lesson_of: Teacher, *, waiting: str = "", needs_data: shell.NeedsData = True
) -> None:
    """`waiting` is what to say while a slow lesson is worked out."""
    page = shell.start(route, needs_data=needs_data)
    show(page, lesson_of, waiting)
    page.finish()


def show(
    page: Page,
    lesson_of: Teacher,
    waiting: str = "",
    under_picture: Callable[[], None] | None = None,
) -> bool:
    """False if the page is to end here, as it does while what follows would give a guess away."""

    def current() -> Lesson:
        with address.reading() as view:
            return focused(lesson_of(page.data, view), page.step)

    def spinner() -> AbstractContextManager[Any]:
        return above.spinner(waiting) if waiting else nullcontext()

    if page.step and page.step.is_words_alone:
        if page.poll and not page.poll.revealed:
            st.html(styles.QUESTION)
        return False
    question, bar, above = st.container(), st.container(), st.container(key="above")
    try:
        with spinner():
            lesson = _shared(page).lesson or current()
    except Unsuited as need:
        with bar:
            options.bar(need.options)
        _offer_other_data(page.data, need)
        return False
    except Unfinished as typed:
        with bar:
            options.bar(typed.options)
        with above:
            blocks.draw(typed.above)
        return False
    with question:
        hidden = ask.pose(page, lesson.question, lambda: current().question)
    # A step's question, or one on the projector, has the screen to itself.
    spotlit = hidden and (shell.presenting() or bool(page.step and not page.step.in_course))
    with bar:
        mistakes = options.bar(lesson.options) if lesson.options.items and not spotlit else []
    with above:
        lasting = [DataError(f"{m} Until then, the last good entry is used.") for m in mistakes]
        sheets = [block for block in lesson.above if isinstance(block, Sheet)]
        blocks.draw([*sheets, lasting[0]] if lasting else lesson.above)
    if spotlit:
        st.html(styles.QUESTION)
    with spinner():
        scene, wait_for_picture = _packed(page, lesson, hidden)
    mount.picture(scene)
    under = st.container()  # always there: a conclusion that moved could repeat its old values
    if hidden:
        conclusion.draw(scene)
        return False
    if under_picture:
        with under:
            under_picture()

    def saved() -> str:
        from nbviz.publish import site  # it brings all of practice, which no lesson needs

        return site.offline_page(
            current(), page.data, shell.heading(page.route, page.data), page.step
        )

    files = [File("Offline page", saved, f"nbviz-{page.route.name or 'home'}.html", "text/html")]

    conclusion.draw(scene, lambda: current() if runtime.in_a_fragment_alone() else lesson, files)
    blocks.draw(lesson.more, files)
    if wait_for_picture:
        wait_for_picture()
        st.rerun()
    return True


def _packed(
    page: Page, lesson: Lesson, hidden: bool
) -> tuple[mount.Packed, Callable[[], object] | None]:
    """The scene and, if it is a stand-in, a function that waits until the real one is ready."""
    shared = _shared(page)
    if hidden in shared.scenes:
        return shared.scenes[hidden], None
    scene = lesson.scene_with_words()
    if shell.presenting() and scene.table and len(scene.controls) > 2:
        scene = replace(scene, open_prior=False)  # larger type leaves no space for its sliders
    packed = mount.Packed.of(asking(scene, page.step) if hidden else scene)
    if not scene.wait_for_picture and len(packed.payload.json) <= LARGEST_SHARED:
        shared.lesson, shared.scenes[hidden] = lesson, packed
    return packed, scene.wait_for_picture


@dataclass
class _SharedView:
    """What the first visitor to a view works out for the rest of the class."""

    lesson: Lesson | None = None
    scenes: dict[bool, mount.Packed] = field(default_factory=dict)
    """By whether the answer is hidden."""


def _shared(page: Page) -> _SharedView:
    if sources.name() == sources.YOURS:
        return _SharedView()
    view = tuple((key, *texts) for key, texts in sorted(address.owner().query.items()))
    return _shared_views(page.data, page.route.name, view)


@partial(cached_per_dataset, size=32)
def _shared_views(data: Dataset, *view: object) -> _SharedView:
    return _SharedView()


def _offer_other_data(data: Dataset, need: Unsuited) -> None:
    count, found = need.count, len(data.of_kind(*need.kinds))
    what = f"{'a' if count == 1 else 'two'} {' or '.join(need.kinds)} column{'s' * (count > 1)}"
    st.info(f"This needs {what}, and {escape.markdown(data.title)} has {found or 'none'}.")
    with st.container(horizontal=True):
        for name, title in TITLES.items():
            if need.suits(bundled(name)):
                st.button(f"Use {title}", on_click=address.press(sources.switch, name, ["view"]))
