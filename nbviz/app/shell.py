"""What every page has: the sidebar, the heading with its buttons, notices, and the way on."""

from itertools import groupby
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from nbviz.app import address, housekeeping, mount, options, routes, sources, tour
from nbviz.app.routes import ROUTES, Route
from nbviz.app.upload import intake
from nbviz.datasets.bundled import TITLES, bundled
from nbviz.datasets.dataset import Dataset, Kind
from nbviz.text import escape

SLOW_ROWS = 20_000
_HERE = Path(__file__).parent
_STYLE = f"<style>{(_HERE / 'shell.css').read_text(encoding='utf-8')}</style>"
_PRESENTER_STYLE = f"<style>{(_HERE / 'presenter.css').read_text(encoding='utf-8')}</style>"
_ICON = (_HERE / "icon.svg").read_text(encoding="utf-8")


def frame(name: str) -> Dataset | None:
    """Draw the top of a page. There is no data set if the address names a missing upload."""
    housekeeping.start()
    route = st.session_state["route"] = ROUTES[name]
    st.set_page_config(f"{route.title} · nbviz", _ICON, "wide", initial_sidebar_state=208)
    st.html(_STYLE)
    mount.stamp_run()
    top = st.container(horizontal=True, vertical_alignment="center", key="top")
    address.arrive(name)
    with address.notices():
        intake.follow_the_address()
    data, step = sources.current(), tour.current(route)
    with st.sidebar:
        sources.chooser()
        with links("sidebar"):
            _contents()
        tour.start()
        if not presenting():
            _modes()
    with top:
        st.title(heading(route, data), anchor=False)
        st.session_state["busy"] = busy = st.empty()
        if data and len(data.rows) > SLOW_ROWS:
            busy.badge(f"Working through {len(data.rows):,} rows…", icon=":material/hourglass:")
        _buttons(route)
    with st.container():
        if step:
            tour.bar(step)
    if presenting():
        st.html(_PRESENTER_STYLE)
    if data:
        address.check_case(data.columns)
    return data


def start(name: str) -> Dataset:
    """Draw the top of a lesson, and stop there if it has no data to teach with."""
    data = frame(name)
    if data is None:
        intake.ask_again()
        address.publish()
        st.stop()
    return data


def heading(route: Route, data: Dataset | None) -> str:
    noun, target = (data.noun, data.target.phrase) if data else ("row", "class")
    return route.question.format(noun=noun, target=target)


def presenting() -> bool:
    return address.flag("present")


def require(data: Dataset, count: int, *kinds: Kind) -> None:
    """Stop, say why, and offer data sets that suit, unless there are so many such columns."""
    found = len(data.of_kind(*kinds))
    if found >= count:
        return
    need = f"{'a' if count == 1 else 'two'} {' or '.join(kinds)} column{'s' * (count > 1)}"
    st.info(f"This needs {need}, and {escape.markdown(data.title)} has {found or 'none'}.")
    with st.container(horizontal=True):
        for name, title in TITLES.items():
            if len(bundled(name).of_kind(*kinds)) >= count:
                st.button(f"Use {title}", on_click=address.press(sources.switch, name, ["view"]))
    finish()
    st.stop()


def finish() -> None:
    """The way on, at the foot of every page. The tour has its own."""
    st.session_state["busy"].empty()
    address.publish()
    if tour.current(st.session_state["route"]):
        return
    route = routes.after(st.session_state["route"])
    with links("onward"):
        link(route, f"**Next:** {heading(route, sources.current())}", ":material/arrow_forward:")


def link(route: Route, label: str, icon: str | None = None) -> None:
    """To another page, with the test case and the prior."""
    st.page_link(route.script, label=label, icon=icon, query_params=address.carried())


def links(place: str, **layout: Any) -> DeltaGenerator:
    """After a move, `live/static/links.js` brings the links in here up to date."""
    return st.container(key=f"links-{place}", **layout)


def _contents() -> None:
    carried = address.carried()
    for section, members in groupby(ROUTES.values(), lambda route: route.section):
        if section:
            st.caption(section)
        for route in members:
            st.page_link(route.script, label=route.title, query_params=carried, width="stretch")


def _buttons(route: Route) -> None:
    if presenting():  # there is no sidebar to hold them
        _modes()
    mount.tool("page", carried=[*address.CARRIED, "embed", "embed_options"], routes=list(ROUTES))
    st.button("Reset", size="small", on_click=address.press(_reset, route))
    with st.container(width="content"):
        _copy_link()


def _reset(route: Route) -> None:
    """Back to how this view, or this step of the tour, opens."""
    for attempt in ("guesses", "effort"):
        st.session_state.pop(attempt, None)
    if step := tour.current(route):
        tour.restart(step)
    else:
        sources.switch(sources.name(), keep=["view", "problem"])


@st.fragment
def _copy_link() -> None:
    """It also answers the browser's question whether every edit has arrived."""
    address.resume()
    travels = "Your table does not travel with it: whoever opens it needs the same file."
    caveat = travels if sources.name() == sources.YOURS else ""
    mount.tool("copyLink", caveat=caveat, answer=mount.asked_by("copyLink"))


def _modes() -> None:
    options.switch("ask", "Predict first")
    options.switch("present", "Presenter mode")
