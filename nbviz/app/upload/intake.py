"""Receiving a file. It is kept in this visitor's session, and nowhere else."""

import os
from collections.abc import Callable
from dataclasses import replace

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx

from nbviz.app import address, sources
from nbviz.app.upload.attempt import Attempt
from nbviz.model import DataError
from nbviz.tables import Limits
from nbviz.text import escape, sentences

PRIVACY = (
    "Your table stays in this server’s memory, for your visit only: it is never saved, and no one "
    "else can reach it. The server may hold a temporary file while it is being transferred."
)
_WAITING, _SHOWN, _GOOD = "upload:waiting", "upload:shown", "upload:good"
_SAID = "upload:said"


def limits() -> Limits:
    try:
        return Limits.from_env(os.environ)
    except DataError as error:
        st.error(f"Uploads are off until the host mends a setting. {escape.markdown(error)}")
        st.stop()


def drop_zone(label: str, key: str, receive: Callable[[str, bytes], None]) -> None:
    """An uploader that hands each file over and is empty again, so that only we hold it."""
    turn = st.session_state.setdefault(f"{key}:turn", 0)

    def take() -> None:
        if file := st.session_state[f"{key}:{turn}"]:
            receive(file.name, file.getvalue())
            st.session_state[f"{key}:turn"] += 1
            # Streamlit would keep every file until the session ends.
            context = get_script_run_ctx()
            if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
                context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)

    st.file_uploader(label, key=f"{key}:{turn}", on_change=take, max_upload_size=limits().megabytes)


def offer() -> None:
    """The two ways in: a file, or pasted cells."""

    def receive(name: str, content: bytes) -> None:
        st.session_state[_WAITING] = Attempt(name, content)

    def paste() -> None:
        receive("Pasted cells", st.session_state["pasted"].encode(errors="replace"))

    with st.container(horizontal=True, vertical_alignment="bottom"):
        drop_zone("Drop a table: CSV or other text, xlsx, xls, ods or ARFF", "table", receive)
        with st.popover("Or paste cells"), st.form("paste", border=False):
            st.text_area("Cells from a spreadsheet", key="pasted", height=200, width=420)
            st.form_submit_button("Use these cells", on_click=paste)


def overrule(key: str, texts: list[str]) -> None:
    if last := st.session_state.get(_WAITING) or st.session_state.get(_SHOWN):
        st.session_state[_WAITING] = last.choosing({**last.choices, key: texts})


def settle() -> Attempt | None:
    """Work through a waiting file, and give the latest attempt. A refusal changes no lesson."""
    room = st.container()  # always there, so that what follows keeps its place
    if waiting := st.session_state.get(_WAITING):
        linked = sources.current() is None and not waiting.choices  # a link waits for its file
        with room:
            done, fitted = _as_linked(waiting) if linked else (_run(waiting), False)
        st.session_state[_SHOWN] = done
        if done.data:
            _teach_with(done, keep_view=fitted)
        del st.session_state[_WAITING]
        if done.data:
            st.rerun()
    shown: Attempt | None = st.session_state.get(_SHOWN)
    return shown


def follow_the_address() -> None:
    """After Back, the table is read again with the corrections that it had then."""
    good: Attempt | None = st.session_state.get(_GOOD)
    if good and sources.name() == sources.YOURS and address.file_choices() != _made(good):
        done, fitted = _as_linked(good)
        st.session_state[_SHOWN] = done = done if done.data else good
        _teach_with(done, keep_view=fitted)
    if said := st.session_state.pop(_SAID, None):
        st.info(escape.markdown(said))


def _made(attempt: Attempt) -> dict[str, list[str]]:
    return {key: texts for key, texts in attempt.choices.items() if texts}


def _as_linked(attempt: Attempt) -> tuple[Attempt, bool]:
    """Read with the address's corrections, and say whether they fit: it may be another file."""
    choices = address.file_choices()
    done = _run(replace(attempt.choosing(choices), former_columns=()))
    if (done.data and not done.dropped) or not choices:
        if choices and not attempt.data:
            listed = sentences.listed(f"{key} {', '.join(texts)}" for key, texts in choices.items())
            st.session_state[_SAID] = f"{attempt.name} was read as the link says: {listed}."
        return done, bool(done.data)
    afresh = _run(attempt.choosing({}))
    if afresh.data:
        st.session_state[_SAID] = (
            f"The link’s corrections do not fit {attempt.name}, so it was read without them."
        )
    return (afresh if afresh.data else done), False


def _teach_with(attempt: Attempt, *, keep_view: bool) -> None:
    if attempt.dropped:
        st.session_state[_SAID] = (
            f"Read this way, the table has no column {sentences.listed(attempt.dropped, 'or')}, "
            "so what you chose for it is guessed again."
        )
    st.session_state[_GOOD] = attempt
    sources.keep(attempt.data, _made(attempt))
    if not keep_view:
        sources.switch(sources.YOURS)


def _run(attempt: Attempt) -> Attempt:
    room = st.empty()
    done = attempt.run(limits(), _progress(room))
    room.empty()
    return done


def _progress(room: st.delta_generator.DeltaGenerator) -> Callable[[float, str], None]:
    last = (-1, "")

    def report(share: float, step: str) -> None:
        nonlocal last
        if (now := (int(50 * share), step)) != last:  # a message for each column would be too many
            last = now
            room.progress(share, f"{step}…")

    return report


def refusal(attempt: Attempt) -> None:
    good: Attempt | None = st.session_state.get(_GOOD)
    still = f" The lessons keep the last table that worked, from {good.name}." if good else ""
    st.error(escape.markdown(f"{attempt.name}: {attempt.problem}{still}"))
    if good:
        st.button("Back to that table", on_click=lambda: st.session_state.update({_SHOWN: good}))


def forget() -> None:
    for key in [key for key in st.session_state if str(key).startswith("upload:")]:
        del st.session_state[key]
    sources.keep(None, {})
    sources.switch(sources.DEFAULT)


def ask_again() -> None:
    """For a link to an upload that this visitor does not have. The rest of the link is kept."""
    st.info(
        "This view was made with an uploaded table, which does not travel with a link and does not "
        "outlast a visit. Drop the same file here to carry on."
    )
    offer()
    if (attempt := settle()) and attempt.problem:
        refusal(attempt)
    st.caption(PRIVACY)
    st.button("Use Penguins instead", on_click=address.press(sources.switch, sources.DEFAULT))
