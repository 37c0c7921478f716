"""Which data set the lessons use: a bundled one, an upload, a drawing, or the class's."""

from collections.abc import Collection, Mapping

import streamlit as st

from nbviz.app import address, options
from nbviz.app.classroom import membership
from nbviz.app.fields import field
from nbviz.classroom import polls
from nbviz.classroom.classes import TABLE
from nbviz.datasets.bundled import DEFAULT as DEFAULT
from nbviz.datasets.bundled import TITLES
from nbviz.datasets.dataset import Dataset
from nbviz.datasets.drawing import DRAWING, POINTS, SHAPE
from nbviz.datasets.uploaded import YOURS as YOURS
from nbviz.stage import sketch
from nbviz.stage.view import MODES, Query, one_of

_UPLOADED, _CHOICES, _CHOSEN = "uploaded", "overruled", "chosen"


def uploaded() -> Dataset | None:
    """The server keeps it in the session and nowhere else."""
    found: Dataset | None = st.session_state.get(_UPLOADED)
    return found


def keep(data: Dataset | None, choices: Mapping[str, list[str]]) -> None:
    st.session_state[_UPLOADED] = data
    st.session_state[_CHOICES] = {address.FILE + key: v for key, v in choices.items()}


def name() -> str:
    return address.read("data", one_of(dict.fromkeys([*TITLES, YOURS, DRAWING, usual()])), usual())


def usual() -> str:
    """The data set of an address that names none."""
    return room.data if (room := membership.current().room) else DEFAULT


def current() -> Dataset | None:
    """None for an upload that this visitor does not have, or a drawing with too few points."""
    if (chosen := name()) == YOURS:
        return uploaded()
    if chosen == DRAWING:
        with address.reading() as view:
            sketch.text(view)  # so that points which cannot be read get their notice
    return of_a_step(address.owner().query)


def awaits_upload() -> bool:
    return name() != DRAWING and current() is None


def switch(to: str, keep: Collection[str] = ()) -> None:
    """Columns and classes differ between data sets, so the rest of the address goes."""
    data = {} if to == usual() else {"data": to}
    choices = st.session_state.get(_CHOICES, {}) if to == YOURS else {}
    keep = [*keep, *([SHAPE, POINTS] if to == DRAWING else [])]
    address.replace(data | choices | address.only(*keep, *MODES))


def choose(to: str) -> None:
    switch(to, keep=["view", SHAPE, POINTS])
    st.session_state[_CHOSEN] = address.owner().starts


def just_chosen() -> bool:
    """Whether the visitor picked this data set here, and did not come to it by a link."""
    return bool(st.session_state.get(_CHOSEN) == address.owner().starts)


def chooser() -> None:
    """An upload is always on offer: the browser may have one that this session has not seen."""
    titles = TITLES | {YOURS: "Your data"}
    if usual() == TABLE:
        titles = {TABLE: "The class’s table"} | titles
    if name() == DRAWING or address.only(SHAPE, POINTS):
        titles[DRAWING] = "Your drawing"
    options.select("Data set", titles, field("data_set", name(), choose, titles))


def of_a_step(query: Query) -> Dataset | None:
    return polls.data_at(query, usual(), membership.current().table)
