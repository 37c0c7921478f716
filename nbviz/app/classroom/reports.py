"""What a browser tells its class: its key, a guess, and an editor's draft."""

import time
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from nbviz.app import mount
from nbviz.app.classroom import editor, membership
from nbviz.app.host import runtime
from nbviz.classroom import polls
from nbviz.classroom.classes import Poll
from nbviz.classroom.codes import Later
from nbviz.model import DataError

TOOL = "room"
_HISTORY, _BROWSER = "class history", "browser's name"


@dataclass
class History:
    """What this browser has said in one class, and what came of it."""

    code: str
    browser: str = ""
    key: str | None = None
    serial: int = 0
    """Of its last guess."""
    complaint: tuple[object, str] = (None, "")
    """The step and round of its last guess, and what was wrong with that."""
    delay: str = ""
    """Why its last guess, or a lecturer's step, is not stored yet."""
    seen: dict[str, str] = field(default_factory=dict)
    """The steps whose revealed answer it may see, each with any guess that it made on its own."""
    view: tuple[str, str] = ("", "")
    """The step that it is on, and that step's link."""
    shown: str = ""
    """The step that it last led the class to."""


def history() -> History:
    past: History | None = st.session_state.get(_HISTORY)
    if not past or past.code != membership.current().code:
        past = st.session_state[_HISTORY] = History(membership.current().code)
    return past


def forget() -> None:
    st.session_state.pop(_HISTORY, None)


def _latest() -> dict[str, Any]:
    said = mount.asked_by(TOOL)
    return said if said.get("code") == membership.current().code else {}


def poll_at(here: str) -> Poll | None:
    """As this visitor has it. A student who comes on their own tries a revealed one first."""
    room = membership.current().room
    if not (room and (poll := room.poll(here))):
        return None
    return poll if here in history().seen or _is_led_to(here) else replace(poll, revealed=False)


def mark_seen(here: str) -> None:
    """Whoever was at a question with the lecturer may still see its answer afterwards."""
    room = membership.current().room
    if room and room.poll(here) and _is_led_to(here):
        history().seen.setdefault(here, "")


def _is_led_to(here: str) -> bool:
    member = membership.current()
    lead = member.room.lead(time.time()) if member.room else None
    return bool(member.key or (lead and lead.name == here))


def take_key() -> None:
    """Once the browser has stored a key, it is the lecturer's only for as long as it has it."""
    if not (said := _latest()):
        return
    member, past, key = membership.current(), history(), str(said.get("key"))
    if key == member.key:
        member.remember = None
    elif member.remember is None and key != past.key:
        member.key = ""
        with suppress(DataError):  # then its holder is a student
            if key:
                membership.unlock(member.code, key)
                membership.refresh()
    past.key = key
    # Only from a new request: a new session is first told the last one again, which may be old.
    if member.key and said.get("draft") and runtime.in_a_fragment_alone():
        editor.reopen(said["draft"])


def take_guess(here: str) -> str:
    """Gives the guess, as it is shown, if one has just been stored for this step."""
    if not (said := _latest()):
        return ""
    member, past, poll = membership.current(), history(), poll_at(here)
    # A visit keeps the first name that it gives, so it has one guess in each round.
    past.browser = st.session_state.setdefault(_BROWSER, str(said.get("browser")))
    match said.get("guess"):
        case {"serial": int(n), "step": str(step), "round": int(round), "text": str(text)}:
            if n == past.serial:
                return ""
        case _:
            return ""
    stored, complaint = "", ""
    try:
        if said["guess"].get("catchingUp"):
            if poll and step == here:
                past.seen[step] = text and polls.shown(poll.read(text))
        else:
            stored = polls.shown(
                membership.store().guess(member.code, step, round, past.browser, text)
            )
            past.seen[step] = ""
    except DataError as error:
        complaint = str(error)
    except Later as error:  # the browser sends it again
        past.delay = str(error)
        return ""
    past.serial, past.complaint, past.delay = n, ((step, round), complaint), ""
    return stored if poll and (step, round) == (here, poll.round) else ""
