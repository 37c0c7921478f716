"""Which class this visitor is in, and whether they hold its key. A `room` holds a `Class`."""

import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

import streamlit as st
from cachetools import cached

from nbviz.app import address
from nbviz.app.routes import ROUTES
from nbviz.classroom import codes, expiry, location
from nbviz.classroom.classes import TABLE, Class
from nbviz.classroom.codes import Later, Tries
from nbviz.datasets.dataset import Dataset
from nbviz.datasets.names import named
from nbviz.model import DataError
from nbviz.stage.view import CLASS, MODES
from nbviz.tables import Limits
from nbviz.text import escape

if TYPE_CHECKING:
    from nbviz.classroom.store import Store

_MEMBERSHIP, _REFUSAL, _NEWS = "membership", "refusal", "news"
_tries = Tries()


@dataclass
class Membership:
    code: str = ""
    room: Class | None = None
    """As it last was, which lets the lessons go on while the store is out of reach."""
    table: Dataset | None = None
    read_at: float = 0
    """When `room` was last asked for, so that the browser can tell older news from newer."""
    trouble: str = ""
    key: str = ""
    """Only one that the store has accepted. Even so, it checks it again at each action."""
    remember: bool | None = None
    """While the browser is yet to take the key: whether it is to keep it beyond this tab."""
    is_new: bool = False
    """Whether this visitor has just started the class."""


def current() -> Membership:
    found: Membership = st.session_state.setdefault(_MEMBERSHIP, Membership())
    return found


def store() -> "Store":
    return _store(location.database_url())


@cached({}, condition=threading.Condition())
def _store(url: str) -> "Store":
    from nbviz.classroom.store import Store  # only for a visitor who uses a class

    return Store(url)


@cached(WeakValueDictionary(), condition=threading.Condition())
def _table(code: str, names: tuple[tuple[str, str], ...]) -> Dataset:
    """A class shares one, and all that is worked out from it, until its last member has left."""
    from nbviz.classroom.table import unpack

    if names:
        return named(_table(code, ()), dict(names))
    if (packed := store().table(code)) is None:
        raise DataError("The class has just been deleted.")
    return unpack(packed, Limits())


@contextmanager
def limited_try(secret: str, tries: Tries | None = None) -> Iterator[None]:
    """Around the test of a code or a phrase, where a `DataError` means that it was wrong."""
    visit = st.session_state.setdefault("visit", secrets.token_hex(8))
    where, tries = str(st.context.ip_address), tries or _tries
    tries.check(visit, where, secret)
    try:
        yield
    except DataError:
        tries.wrong(visit, where)
        raise
    tries.right(where, secret)


def arrive() -> None:
    """At the top of a page."""
    expiry.start()
    if typed := address.owner().query.get(CLASS):
        try:
            _enter(typed[-1])
        except DataError as error:
            _turn_away(error)
    else:
        st.session_state[_MEMBERSHIP] = Membership()
    if trouble := current().trouble:
        meanwhile = "as it last was" if current().room else "without the class or its answers"
        st.warning(escape.markdown(f"{trouble} The lessons go on {meanwhile}, and we keep trying."))
    if refusal := st.session_state.pop(_REFUSAL, None):
        st.error(escape.markdown(refusal))
    if news := st.session_state.pop(_NEWS, None):
        st.toast(news)


def say(news: str) -> None:
    """In the page's next run, since a toast does not outlast a rerun."""
    st.session_state[_NEWS] = news


def _enter(typed: str) -> None:
    if (code := codes.read(typed)) != current().code:
        st.session_state[_MEMBERSHIP] = Membership(code)
    refresh()


def is_on_a_step() -> bool:
    """Whether the address names a class's step. Only those are named by a number."""
    return address.owner().query.get("step", [""])[-1].isdigit()


def _turn_away(error: DataError) -> None:
    """One message, and none about the parts of the address that belonged to the class."""
    member, st.session_state[_MEMBERSHIP] = current(), Membership()
    on_a_step = is_on_a_step()
    if member.table or (on_a_step and not member.room):
        address.replace(address.only("view", "problem", *MODES))
    address.write({CLASS: None} | ({"step": None} if on_a_step else {}))
    st.warning(escape.markdown(error))
    if address.route() != "classroom":
        with address.links("another-class"):
            address.link(ROUTES["classroom"], "Type another code")


def refresh() -> None:
    """Raises `DataError` if there is no such class."""
    member = current()
    member.read_at = time.time()
    try:
        with nullcontext() if member.key or member.room else limited_try(member.code):
            room = store().read(member.code)
        _take(room)
        member.trouble = ""
    except Later as error:
        member.trouble = str(error)


def _take(room: Class) -> None:
    member = current()
    if room.data == TABLE and not (member.room and member.room.names == room.names):
        member.table = _table(member.code, room.names)
    member.room = room


def enter_as_lecturer(code: str, key: str) -> None:
    """In a class that this visitor has just started."""
    _tries.right(str(st.context.ip_address), code)
    st.session_state[_MEMBERSHIP] = Membership(code, key=key, remember=True, is_new=True)


def unlock(code: str, typed: str, remember: bool | None = None) -> None:
    """As its lecturer. A key is too long to guess, so no number of wrong tries holds this up."""
    key = codes.tidy(typed)
    try:
        store().check_key(code, key)
    except DataError:  # The same for a wrong code, or this would be a way to try codes freely.
        raise DataError("That is not this class’s key, or not its code.") from None
    _tries.right(str(st.context.ip_address), code)
    if code != current().code:
        st.session_state[_MEMBERSHIP] = Membership(code)
    current().key, current().remember = key, remember


def lose_key() -> None:
    """The host has given the class another."""
    current().key, current().remember = "", None
    say("The class has a new key. Enter it on the class’s page to lead again.")


def press(action: Callable[..., object], *args: object) -> Callable[[], None]:
    """The `on_click` of a button whose work may be refused. The page's top then says why."""

    def attempt() -> None:
        try:
            action(*args)
        except (DataError, Later) as error:
            st.session_state[_REFUSAL] = f"That was not done. {error}"

    return address.press(attempt)


def change(edit: Callable[..., Class], *args: object, renames: bool = False) -> None:
    """`edit` is given the class as the store has it, and then `args`."""
    member = current()
    member.read_at = time.time()
    _take(store().change(member.code, member.key, lambda room: edit(room, *args), renames=renames))
