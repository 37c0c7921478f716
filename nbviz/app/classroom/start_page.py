"""/classroom, for a visitor who is in no class: join one, start one, or load one."""

import os
from collections.abc import Callable

import streamlit as st

from nbviz.app import address, mount, sources
from nbviz.app.classroom import host_key, membership
from nbviz.app.routes import ROUTES
from nbviz.app.upload import frame
from nbviz.classroom import codes, file, location, table
from nbviz.classroom.classes import DAYS, TABLE, Class
from nbviz.classroom.codes import Later
from nbviz.classroom.file import Saved
from nbviz.datasets.bundled import TITLES
from nbviz.datasets.dataset import Dataset
from nbviz.model import DataError
from nbviz.stage.view import CLASS
from nbviz.tables import Limits
from nbviz.text import escape, sentences

FORGET = "forget class"
MOST_NAMED = 12
WIPED = "This host wipes its disk when the app restarts or sleeps, so a class would be lost."


def show(data: Dataset) -> None:
    students, lecturers = st.columns([2, 3], gap="large")
    with students:
        _join()
        key_form()
        mount.tool("ownClasses", "stretch", forget=st.session_state.get(FORGET))
    with lecturers:
        _start(data)


def _join() -> None:
    st.header("Join a class", anchor=False)
    with st.form("join", border=False):
        typed = st.text_input("The code on the lecturer’s screen", autocomplete="off")
        if st.form_submit_button("Join"):
            try:
                code = codes.read(typed)
                with membership.limited_try(code):
                    membership.store().read(code)
            except (DataError, Later) as error:
                st.error(escape.markdown(error))
            else:
                st.switch_page(ROUTES[""].script, query_params={CLASS: code})


def key_form(code: str = "") -> None:
    """The lecturer's way in. Outside a class, it asks for the code too."""

    def unlock() -> None:
        typed = st.session_state
        found = code or codes.read(typed["typed code"])
        membership.unlock(found, typed["typed key"], typed["remember key"])
        address.write({CLASS: found})

    with st.expander("I am its lecturer"), st.form("key", border=False):
        if not code:
            st.text_input("The class’s code", autocomplete="off", key="typed code")
        st.text_input("The class’s key", type="password", autocomplete="off", key="typed key")
        st.checkbox("Remember on this computer", key="remember key")
        st.form_submit_button("Use this key", on_click=membership.press(unlock))
        st.caption("If the key is lost, the host can make a new one with `nbviz classes`.")


def _start(data: Dataset) -> None:
    st.header("Teach one", anchor=False)
    st.markdown(
        "Put your own table and steps on the students’ phones, and their guesses on the projector. "
        f"Nobody needs an account. A class lasts for {DAYS} days after you last use it."
    )
    if location.will_be_wiped():
        st.error(
            f"{WIPED} Before one can be started, the host must name a PostgreSQL database: set "
            "`NBVIZ_DATABASE_URL` to `postgresql://user:password@host/database`, in the app’s "
            "secrets or environment, and restart it."
        )
        return
    bundled = sources.name() in TITLES
    if bundled:
        st.markdown(
            f"The class will use {sentences.bold(data.title)}. To teach with a table of your own, "
            "first drop it on **Your data**."
        )
    else:
        names = [*map(escape.markdown, data.table.columns[:MOST_NAMED])]
        more = len(data.table.columns) - len(names)
        st.warning(
            f"**Anyone with the code will see this table:** all {len(data.table):,} rows of "
            f"{sentences.bold(data.title)}, with "
            f"{sentences.listed([*names, *[f'{more:,} more'] * bool(more)])}. It will be stored on "
            "this server. Columns that are left out stay behind."
        )
    title = st.text_input("The class’s title", "Naive Bayes")
    needs_key = host_key.needs_key()
    given = st.text_input("This server’s host key", type="password") if needs_key else ""
    if needs_key and not host_key.chosen_key():
        host_key.made_key()
        st.caption("nbviz has printed it where it runs: in the host’s terminal, or the app’s log.")

    def fresh() -> Saved:
        room = Class(
            title.strip(), sources.name() if bundled else TABLE, names=(*data.names.items(),)
        )
        return Saved(room, None if bundled else table.pack(data))

    if st.button("Start a class", type="primary"):
        _create(fresh, given, keep_view=True)
    with st.expander("Or load a class file"):
        st.caption("It gets a new code and key. Anyone with the code will see its table.")
        upload = frame.uploader("A saved class", max_upload_size=file.MEGABYTES)
        if upload and st.button("Load the class"):
            _create(
                lambda: file.read(upload.getvalue(), ROUTES, Limits.from_env(os.environ)), given
            )


def _create(make: Callable[[], Saved], given: str, *, keep_view: bool = False) -> None:
    try:
        host_key.check(given)
        code, key = membership.store().create(make())
    except (DataError, Later) as error:
        st.error(escape.markdown(error))
        return
    membership.enter_as_lecturer(code, key)
    address.write(dict.fromkeys(address.only("data", address.FILE)) | {CLASS: code})
    if not keep_view:
        address.replace(address.only(CLASS, "present"))
    address.publish()
    st.rerun()
