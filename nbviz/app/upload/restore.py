"""Getting a table again, when the session has none: from the browser, or else from the visitor."""

import streamlit as st

from nbviz.app import address, sources
from nbviz.app.fields import field
from nbviz.app.upload import intake, sync
from nbviz.app.upload.sync import StoredTable
from nbviz.model import DataError
from nbviz.text import escape, sentences

_CHOSEN = "Drop a table here, and the lessons will teach with it."
_LINKED = (
    "This view was made with an uploaded table, which does not travel with a link. "
    "Drop the same file here to carry on."
)


def take_back() -> None:
    """At the top of a page. Only this tab's own table comes unasked; any other needs a press."""
    browser = sync.state()
    sync.listen()
    if sources.awaits_upload():
        own = next((table for table in browser.tables if table.own), None)
        if own and not browser.tried:
            _want(own)
            address.publish()
        if browser.wanted:
            _receive(browser.wanted)


def _want(table: StoredTable) -> None:
    """A link says how the table is to be read. Without one, it is read as it last was."""
    browser = sync.state()
    browser.wanted, browser.cells, browser.tried, browser.order = table, None, True, {}
    if sources.name() != sources.YOURS or sources.just_chosen():
        sources.keep(None, table.choices)
        sources.choose(sources.YOURS)


def _receive(table: StoredTable) -> None:
    try:
        intake.limits().check_size(table.size)
    except DataError as error:
        sync.state().wanted = None
        st.error(escape.markdown(f"{table.name}: {error}"))
        return
    with st.container(key="returning-table"):
        # The browser fills each new uploader, and that would stop the reading of the last file.
        if not intake.waiting():
            intake.drop_zone("The table that this browser kept", "returning", intake.receive)
    if cells := sync.state().cells:
        intake.receive(table.name, cells)
        sync.state().cells = None
    if intake.waiting():
        intake.settle()
        sync.state().wanted = None  # it was refused, or the page would have run again


def offer() -> None:
    """Why a table is needed, and each that the browser has, by name."""
    browser = sync.state()
    with st.container():  # always there, so that what follows keeps its place
        if browser.wanted and sources.awaits_upload():
            st.markdown(
                f"Fetching {sentences.bold(browser.wanted.name)} from this browser… If it does not "
                "arrive, drop the file again."
            )
            return
        if sources.awaits_upload():
            st.info(_CHOSEN if sources.just_chosen() else _LINKED)
        for table in browser.tables:
            name = escape.markdown(table.name)
            with st.container(horizontal=True, vertical_alignment="center"):
                st.markdown(f"This browser has kept **{name}**.", width="content")
                use, forget = address.press(_want, table), address.press(sync.forget, table)
                st.button(f"Use {name}", f"use:{table.id}", on_click=use, type="primary")
                st.button("Forget this table", f"forget:{table.id}", on_click=forget)


def remember_box() -> None:
    """It says how the table in use is kept or, with none, how the next will be."""
    browser = sync.state()
    box = field(
        "remember", browser.using.remembered if browser.using else browser.ticked, sync.remember
    )
    st.checkbox("Remember on this computer", box.value, key=box.key)


def ask() -> None:
    """For a view of an upload that this session does not have. The rest of the link is kept."""
    offer()
    intake.offer()
    if (attempt := intake.settle()) and attempt.problem:
        intake.refusal(attempt)
    st.caption(intake.PRIVACY)
    st.button("Use Penguins instead", on_click=address.press(sources.switch, sources.DEFAULT))
