"""/classroom, for a visitor who is in no class: join one, start one, or load one."""

import os
import secrets
from collections.abc import Callable
from pathlib import Path

import streamlit as st

from nbviz.app import address, mount, sources
from nbviz.app.classroom import door
from nbviz.app.routes import ROUTES
from nbviz.app.upload import frame
from nbviz.classroom import codes, file, table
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
_WIPING_HOSTS = ("DYNO", "K_SERVICE", "SPACE_ID")  # Heroku, Cloud Run and Hugging Face set these


def show(data: Dataset) -> None:
    students, lecturers = st.columns([2, 3], gap="large")
    with students:
        _join()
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
                with door.a_try(code):
                    door.store().read(code)
            except (DataError, Later) as error:
                st.error(escape.markdown(error))
            else:
                st.switch_page(ROUTES[""].script, query_params={CLASS: code})


def _start(data: Dataset) -> None:
    st.header("Teach one", anchor=False)
    st.markdown(
        "Put your own table and steps on the students’ phones, and their guesses on the projector. "
        f"Nobody needs an account. A class lasts for {DAYS} days after you last use it."
    )
    warn_of_the_disk()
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
    given = st.text_input("This server’s host key", type="password") if _host_key() else ""

    def fresh() -> Saved:
        room = Class(title.strip(), sources.name() if bundled else TABLE)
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


def _host_key() -> str:
    return os.environ.get("NBVIZ_HOST_KEY", "").strip()


def _create(make: Callable[[], Saved], given: str, *, keep_view: bool = False) -> None:
    try:
        if _host_key():
            with door.a_try(given):
                if not secrets.compare_digest(*map(codes.digest, (given.strip(), _host_key()))):
                    raise DataError("To start a class here you need the host key. Ask the host.")
        code, key = door.store().create(make())
    except (DataError, Later) as error:
        st.error(escape.markdown(error))
        return
    door.take_seat(code, key)
    address.write(dict.fromkeys(address.only("data", address.FILE)) | {CLASS: code})
    if not keep_view:
        address.replace(address.only(CLASS, "present"))
    address.publish()
    st.rerun()


def warn_of_the_disk() -> None:
    wiped = Path("/mount/src").is_dir() or any(name in os.environ for name in _WIPING_HOSTS)
    if wiped and not door.database().startswith("postgres"):
        st.warning(
            "This host wipes its disk when the app restarts or sleeps, and **classes here will not "
            "last**. Save yours as a file, or have the host set `NBVIZ_DATABASE_URL`."
        )
