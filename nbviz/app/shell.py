"""What every page has: the sidebar, the heading with its buttons, notices, and the way on."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from threading import Event
from typing import Any

import streamlit as st

from nbviz.app import (
    address,
    mount,
    options,
    progress_bar,
    render_queue,
    routes,
    sidebar,
    sources,
    tour,
)
from nbviz.app.classroom import editor, live, membership
from nbviz.app.host import channel, housekeeping, styles
from nbviz.app.host.runtime import Container
from nbviz.app.routes import ROUTES, Route
from nbviz.app.upload import intake, restore, sync
from nbviz.classroom.classes import Poll
from nbviz.classroom.steps import TOUR, Step, glossary
from nbviz.datasets.bundled import bundled
from nbviz.datasets.dataset import Dataset
from nbviz.datasets.drawing import AXES, DRAWING
from nbviz.stage.view import View
from nbviz.text import escape

SLOW_ROWS = 20_000
_ICON = Path(__file__).with_name("icon.svg").read_text(encoding="utf-8")

NeedsData = bool | Callable[[View], bool]


@dataclass(frozen=True)
class Page:
    route: Route
    data: Dataset
    step: Step | None
    poll: Poll | None
    busy: Container
    turn: Event

    def finish(self, *, onward: bool = True) -> None:
        """The way on, at the foot of every page. The tour has it at the top."""
        self.turn.set()
        self.busy.empty()
        address.publish()
        if onward and not self.step:
            route = routes.after(self.route)
            label = f"**Next:** {heading(route, sources.current())}"
            with address.links("onward"):
                address.link(route, label)
        elif self.step and self.step.in_course:
            tour.way_on(self.step)


def start(name: str, *, needs_data: NeedsData = True) -> Page:
    """Draw the top of a page. If the data set is not there yet, ask for it and stop there."""
    housekeeping.start()
    route, turn = ROUTES[name], render_queue.wait_for_turn()
    st.set_page_config(f"{route.title} · nbviz", _ICON, "wide", initial_sidebar_state=208)
    st.html(styles.PAGE)
    mount.begin()
    top = st.container(horizontal=True, vertical_alignment="center", key="top")
    address.arrive(name)
    with address.notices():
        membership.arrive()
        restore.take_back()
        intake.follow_the_address()
    step, data = tour.current(route), sources.current()
    with st.sidebar:
        sidebar.draw(route)
        if not presenting():
            _modes()
    with top:
        titled = step and step.part.path != TOUR and escape.markdown(step.title)
        if not (name or step) and live.is_waiting():
            titled = (
                escape.markdown(room.title) if (room := membership.current().room) else "Your class"
            )
        elif not (name or step or presenting()):
            titled = f"nbviz *{escape.markdown(heading(route, data))}*"
        st.title(titled or heading(route, data), anchor=False)
        progress_bar.watch(busy := st.empty())
        if data and len(data.rows) > SLOW_ROWS:
            busy.badge(f"Working through {len(data.rows):,} rows…")
        editor.offer(route, heading(route, data))
        _buttons(route, step)
        wants_a_table = name == "your_data" and not sources.uploaded()
        sync.exchange(asking=wants_a_table or sources.awaits_upload())
    with address.notices():
        tour.say_if_the_data_changed(step)
    with st.container():
        if step:
            tour.bar(step)
        poll = live.show(step)
    if presenting():
        st.html(styles.PRESENTER)
    if data:
        # A drawing lacks a feature only while its points are in a line.
        address.check_case(AXES if data.name == DRAWING else data.columns)
    elif needs_data(View(address.owner().query)) if callable(needs_data) else needs_data:
        if sources.awaits_upload():
            restore.ask()
        else:
            _ask_for_points()
        address.publish()
        turn.set()
        st.stop()
    return Page(route, data or bundled(sources.DEFAULT), step, poll, busy, turn)


def _ask_for_points() -> None:
    st.info(
        "Your drawing needs points of two classes, in two places, before it can be learnt from."
    )
    with address.links("sandbox"):
        address.link(ROUTES["sandbox"], "Draw some in the sandbox")
    st.button("Use Penguins instead", on_click=address.press(sources.switch, sources.DEFAULT))


def heading(route: Route, data: Dataset | None) -> str:
    noun, target = (data.noun, data.target.phrase) if data else ("row", "class")
    return route.question.format(noun=noun, target=target)


def presenting() -> bool:
    return address.flag("present")


def _buttons(route: Route, step: Step | None) -> None:
    if presenting():  # there is no sidebar to hold them
        _modes()
    studying = step.name if step and step.in_course else None
    st.button("Reset", size="small", on_click=address.press(_reset, route))
    travels = "Your table does not travel with it: whoever opens it needs the same file."
    caveat = travels if sources.name() == sources.YOURS else ""
    # Whoever walks through steps will come to a plot, so plotly.js is fetched while they read.
    plotly = channel.plotly_url() if step or membership.current().code else None
    settings: dict[str, Any] = {"studying": studying, "caveat": caveat, "plotly": plotly}
    mount.tool("page", carried=address.CARRIED, routes=[*ROUTES], glossary=glossary(), **settings)


def _reset(route: Route) -> None:
    """Back to how this view, or this step of the tour, opens."""
    for attempt in ("guesses", "effort"):
        st.session_state.pop(attempt, None)
    if step := tour.current(route):
        tour.restart(step)
    else:
        sources.switch(sources.name(), keep=["view", "problem"])


def _modes() -> None:
    with options.offered() as modes:
        modes.switch("ask", "Predict first")
        modes.switch("present", "Presenter mode")
