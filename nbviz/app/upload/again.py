"""Getting a table again, when the session has none: from the browser, or else from the visitor."""

import streamlit as st

from nbviz.app import address, sources
from nbviz.app.fields import field
from nbviz.app.upload import intake, kept
from nbviz.app.upload.kept import Kept
from nbviz.model import DataError
from nbviz.text import escape, sentences

_CHOSEN = "Drop a table here, and the lessons will teach with it."
_LINKED = (
    "This view was made with an uploaded table, which does not travel with a link. "
    "Drop the same file here to carry on."
)


def take_back() -> None:
    """At the top of a page. Only this tab's own table comes unasked; any other needs a press."""
    shelf = kept.shelf()
    kept.listen()
    if sources.awaits_upload():
        own = next((table for table in shelf.tables if table.own), None)
        if own and not shelf.tried:
            _want(own)
            address.publish()
        if shelf.wanted:
            _receive(shelf.wanted)


def _want(table: Kept) -> None:
    """A link says how the table is to be read. Without one, it is read as it last was."""
    shelf = kept.shelf()
    shelf.wanted, shelf.cells, shelf.tried, shelf.order = table, None, True, {}
    if sources.name() != sources.YOURS or sources.just_chosen():
        sources.keep(None, table.choices)
        sources.choose(sources.YOURS)


def _receive(table: Kept) -> None:
    try:
        intake.limits().check_size(table.size)
    except DataError as error:
        kept.shelf().wanted = None
        st.error(escape.markdown(f"{table.name}: {error}"))
        return
    with st.container(key="returning-table"):
        # The browser fills each new uploader, and that would stop the reading of the last file.
        if not intake.waiting():
            intake.drop_zone("The table that this browser kept", "returning", intake.receive)
    if cells := kept.shelf().cells:
        intake.receive(table.name, cells)
        kept.shelf().cells = None
    if intake.waiting():
        intake.settle()
        kept.shelf().wanted = None  # it was refused, or the page would have run again


def offer() -> None:
    """Why a table is needed, and each that the browser has, by name."""
    shelf = kept.shelf()
    with st.container():  # always there, so that what follows keeps its place
        if shelf.wanted and sources.awaits_upload():
            st.markdown(
                f"Fetching {sentences.bold(shelf.wanted.name)} from this browser… If it does not "
                "arrive, drop the file again."
            )
            return
        if sources.awaits_upload():
            st.info(_CHOSEN if sources.just_chosen() else _LINKED)
        for table in shelf.tables:
            name = escape.markdown(table.name)
            with st.container(horizontal=True, vertical_alignment="center"):
                st.markdown(f"This browser has kept **{name}**.", width="content")
                use, forget = address.press(_want, table), address.press(kept.forget, table)
                st.button(f"Use {name}", f"use:{table.id}", on_click=use, type="primary")
                st.button("Forget this table", f"forget:{table.id}", on_click=forget)


def remember_box() -> None:
    """It says how the table in use is kept or, with none, how the next will be."""
    shelf = kept.shelf()
    box = field("remember", shelf.using.remembered if shelf.using else shelf.ticked, kept.remember)
    st.checkbox("Remember on this computer", box.value, key=box.key)


def ask() -> None:
    """For a view of an upload that this session does not have. The rest of the link is kept."""
    offer()
    intake.offer()
    if (attempt := intake.settle()) and attempt.problem:
        intake.refusal(attempt)
    st.caption(intake.PRIVACY)
    st.button("Use Penguins instead", on_click=address.press(sources.switch, sources.DEFAULT))
