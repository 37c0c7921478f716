"""Receiving a file. The server keeps it in this visitor's session, and nowhere else."""

import os
from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from nbviz.app import address, sources
from nbviz.app.host import runtime
from nbviz.app.routes import ROUTES
from nbviz.app.upload import frame, memory, rereading, sync
from nbviz.app.upload.attempt import NAMING, Attempt
from nbviz.datasets import nouns
from nbviz.datasets.names import Names
from nbviz.lessons import given
from nbviz.model import DataError
from nbviz.stage.view import View
from nbviz.tables import Limits
from nbviz.text import escape, sentences

PRIVACY = (
    "This browser keeps your table for this tab alone, through a reload, unless “Remember on this "
    "computer” is ticked on Your data: then anyone who uses this browser can open it. On a shared "
    "computer, press “Forget this table” before you leave. On the server it is never saved: it "
    "stays in memory, for your visit only, and may be a temporary file while it arrives."
)
_FORMATS = "CSV or other text, xlsx, xls, ods, ARFF, or R’s rda, RData or rds, also in gz or zip"
_WAITING, _SHOWN, _GOOD = "upload:waiting", "upload:shown", "upload:good"
_SAID, _FORGOTTEN = "upload:said", "forgotten"


def limits() -> Limits:
    try:
        return Limits.from_env(os.environ).fitted_to(memory.allowed())
    except DataError as error:
        st.error(f"Uploads are off until the host mends a setting. {escape.markdown(error)}")
        st.stop()


def drop_zone(label: str, key: str, hand_over: Callable[[str, bytes], None]) -> None:
    """An uploader that hands each file over and is empty again, so that only we hold it."""
    serial = st.session_state.setdefault(f"{key}:serial", 0)

    def take() -> None:
        file = st.session_state.get(f"{key}:{serial}")
        if (
            not file or st.session_state[f"{key}:serial"] != serial
        ):  # a browser may tell of it twice
            return
        if runtime.was_lost(file):
            st.session_state[_SAID] = "The file was lost on its way, so it must be sent again."
        else:
            hand_over(file.name, file.getvalue())
        st.session_state[f"{key}:serial"] += 1
        runtime.discard(file)

    frame.uploader(label, take, key=f"{key}:{serial}", max_upload_size=limits().megabytes)


def receive(name: str, content: bytes) -> None:
    st.session_state[_WAITING] = Attempt(name, content)


def waiting() -> Attempt | None:
    found: Attempt | None = st.session_state.get(_WAITING)
    return found


def offer() -> None:
    """The two ways in: a file, or pasted cells."""
    box = f"pasted:{st.session_state.get(_FORGOTTEN, 0)}"  # forgetting leaves it empty too
    pastes = st.session_state.get("pastes", 0)

    def paste() -> None:
        st.session_state["pastes"] = pastes + 1  # a new popover, which is closed
        receive("Pasted cells", st.session_state[box].encode(errors="replace"))

    with st.container(horizontal=True, vertical_alignment="bottom"):
        drop_zone(f"Drop a table: {_FORMATS}", "table", receive)
        with st.popover("Or paste cells", key=f"paste:{pastes}"), st.form("paste", border=False):
            st.text_area("Cells from a spreadsheet", key=box, height=200, width=420)
            st.form_submit_button("Use these cells", on_click=paste)


def overrule(key: str, texts: list[str]) -> None:
    if last := waiting() or st.session_state.get(_SHOWN):
        st.session_state[_WAITING] = last.choosing({**last.choices, key: texts})


def rename(changes: Names) -> None:
    for key, text in changes.items():
        overrule(key, [text.strip()] if text.strip() else [])


def settle() -> Attempt | None:
    """Work through a waiting file, and give the latest attempt. A refusal changes no lesson."""
    slot = st.container()  # always there, so that what follows keeps its place
    if attempt := waiting():
        linked = sources.awaits_upload() and not attempt.choices  # a link waits for its file
        with slot:
            done, fitted = _as_linked(attempt) if linked else (_run(attempt), False)
        st.session_state[_SHOWN] = done
        if done.data:
            renamed, corrected = attempt.data is not None, _carry_over(done)
            _teach_with(done, keep_view=fitted or renamed or corrected)
        del st.session_state[_WAITING]
        if done.data:
            st.rerun()
    shown: Attempt | None = st.session_state.get(_SHOWN)
    return shown


def _carry_over(now: Attempt) -> bool:
    """If this is the lessons' own file read another way, keep what still fits, and give True."""
    before: Attempt | None = st.session_state.get(_GOOD)
    if not before or before.content is not now.content or sources.name() != sources.YOURS:
        return False
    changes, lost = rereading.carry_over(address.owner().query, before, now)
    corrections = {address.FILE + key: texts for key, texts in _made(now).items()}
    address.write({**changes, **dict.fromkeys(address.only(address.FILE)), **corrections})
    if lost:
        _say(f"Read this way, the table cannot use what you chose for {sentences.listed(lost)}.")
    return True


def _say(sentence: str) -> None:
    st.session_state[_SAID] = f"{st.session_state.get(_SAID, '')} {sentence}".strip()


def follow_the_address() -> None:
    """After Back, the table is read again with the corrections that it had then."""
    good: Attempt | None = st.session_state.get(_GOOD)
    if good and sources.name() == sources.YOURS:
        with address.reading() as view:
            _check_nouns(view, address.FILE)
        if address.file_choices() != _made(good):
            done, fitted = _as_linked(good)
            st.session_state[_SHOWN] = done = done if done.data else good
            _teach_with(done, keep_view=fitted)
    if said := st.session_state.pop(_SAID, None):
        st.info(escape.markdown(said))


def _check_nouns(view: View, prefix: str = "") -> None:
    for key in NAMING:
        view.read_all(prefix + key, lambda texts: [*map(nouns.checked, texts)], None)


def _made(attempt: Attempt) -> dict[str, list[str]]:
    return {key: texts for key, texts in attempt.choices.items() if texts}


def _as_linked(attempt: Attempt) -> tuple[Attempt, bool]:
    """Read with the address's corrections, and say whether they fit: it may be another file."""
    _check_nouns(link := View(address.file_choices()))  # the next run gives the notice
    choices = link.query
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
        _say(
            f"Read this way, the table has no column {sentences.listed(attempt.dropped, 'or')}, "
            "so what you chose for it is guessed again."
        )
    before: Attempt | None = st.session_state.get(_GOOD)
    new = before is None or before.content is not attempt.content
    returned = sync.keep(attempt.name, attempt.content, _made(attempt), new=new)
    if returned:
        _name_the_source(returned, as_it_was=keep_view and returned.choices == _made(attempt))
    st.session_state[_GOOD] = attempt
    sources.keep(attempt.data, _made(attempt))
    if not keep_view:
        sources.switch(sources.YOURS)


def _name_the_source(table: sync.StoredTable, *, as_it_was: bool) -> None:
    """A link does not say which file it was made with, so it may be someone else's."""
    how = st.session_state.pop(_SAID, "")
    said = [] if as_it_was else [how]
    if not (table.reloaded or sources.just_chosen()):
        said.insert(
            0,
            f"This is {table.name}, which this browser kept. If the link was made with another "
            "file, drop that on the page “Your data”.",
        )
    st.session_state[_SAID] = " ".join(said)


def _run(attempt: Attempt) -> Attempt:
    slot = st.empty()
    done = attempt.run(limits(), _progress(slot))
    slot.empty()
    return done


def _progress(slot: runtime.Container) -> Callable[[float, str], None]:
    last = (-1, "")

    def report(share: float, step: str) -> None:
        nonlocal last
        if (now := (int(50 * share), step)) != last:  # a message for each column would be too many
            last = now
            slot.progress(share, f"{step}…")

    return report


def refusal(attempt: Attempt) -> None:
    good: Attempt | None = st.session_state.get(_GOOD)
    still = f" The lessons keep the last table that worked, from {good.name}." if good else ""
    (st.info if attempt.given else st.error)(
        escape.markdown(f"{attempt.name}: {attempt.problem}{still}")
    )
    if attempt.given:
        params = address.only(*address.CARRIED) | {given.TABLE: attempt.given}
        label = "**Open this table in Given numbers**"
        st.container(key="way-on").page_link(
            ROUTES["given"].script, label=label, query_params=params
        )
    if good:
        st.button("Back to that table", on_click=lambda: st.session_state.update({_SHOWN: good}))


def forget() -> None:
    for key in [key for key in st.session_state if str(key).startswith("upload:")]:
        del st.session_state[key]
    st.session_state[_FORGOTTEN] = st.session_state.get(_FORGOTTEN, 0) + 1
    sync.forget(sync.state().using)
    sources.keep(None, {})
    sources.switch(sources.DEFAULT)
