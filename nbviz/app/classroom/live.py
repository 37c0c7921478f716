"""Keeping up with the class: this is the other end of `static/classroom/room.js`.

The browser asks every few seconds, and only a fragment runs to answer, unless the page has changed.
"""

import time
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlsplit

import streamlit as st

from nbviz.app import address, mount, sources, tour
from nbviz.app.classroom import door
from nbviz.classroom import polls
from nbviz.classroom.classes import MOST_ROUNDS, Class, Poll, link_to
from nbviz.classroom.codes import Later
from nbviz.classroom.steps import OWN, Step
from nbviz.model import DataError
from nbviz.stage.view import CASE, View

_TOOL = "room"
SOONEST, LATEST = 2.5, 10.0
"""Seconds until a student's browser asks again."""
MOST_ASKS = 25
"""In a second, from all the students together. That is up to a third of a core."""

_booked = 0.0


@dataclass
class _Heard:
    """What this browser has said in one class, and what came of it."""

    code: str
    browser: str = ""
    key: str | None = None
    serial: int = 0
    """Of its last guess."""
    complaint: str = ""
    delay: str = ""
    """Why its last guess is not stored yet."""
    mine: tuple[object, str] = (None, "")
    """A round of a poll, and its guess there."""
    shown: str = ""
    """The step that it last led the class to."""
    asked: object = None
    wait: float = SOONEST


def attend(step: Step | None) -> Poll | None:
    """On every page. Gives the question that the room is to guess at here."""
    seat = door.seat()
    if not seat.code:
        st.session_state.pop(_TOOL, None)
        return None
    here = step.name if step and step.part.path == OWN else ""
    poll = seat.room.poll(here) if seat.room else None
    _band(here, _outline(here))
    return poll if step else _given_away_at_home()


def _given_away_at_home() -> Poll | None:
    """Students wait on Home, which has the verdict for the usual test case."""
    seat = door.seat()
    if address.route() or seat.key or not (seat.room and seat.room.paced):
        return None
    if not (data := sources.current()):
        return None
    for step in seat.room.path():
        poll = seat.room.poll(step.name)
        usual = not any(key == "data" or key.startswith(CASE) for key in step.params)
        if usual and poll and not poll.revealed and poll.choices == data.classes:
            return poll
    return None


def _outline(here: str) -> object:
    """All that the rest of the page takes from the class."""
    seat = door.seat()
    steps = seat.room.steps if seat.room else ()
    rest = [s if s.name == here else (s.name, s.title, s.link) for s in steps]
    return seat.key, seat.trouble, seat.room and seat.room.title, rest, _given_away_at_home()


@st.fragment
def _band(here: str, drawn: object) -> None:
    address.resume()
    seat, heard = door.seat(), st.session_state.get(_TOOL)
    if not heard or heard.code != seat.code:
        heard = st.session_state[_TOOL] = _Heard(seat.code)
    facts: dict[str, Any] = {}
    try:
        if address.in_a_fragment_alone():
            door.refresh()
        if seat.room and here and all(step.name != here for step in seat.room.steps):
            address.write({"step": None})
            address.publish()
            door.say("The lecturer has removed that step.")
        elif seat.room and not seat.trouble:
            _listen(heard)
            _lead(heard, here)
            facts = _facts(seat.room, heard, here)
    except Later:
        pass  # the browser says it all again
    except DataError:  # the class has gone, which the page will say
        drawn = None
    if drawn != _outline(here) and (drawn or address.in_a_fragment_alone()):
        st.rerun()
    poll = seat.room and seat.room.poll(here)
    with st.container(horizontal=True, key="tour-room"):
        said = {"code": seat.code, "here": here, "key": seat.key, "home": not address.route()}
        if poll:
            asked = {"prompt": poll.prompt, "choices": poll.choices, "round": poll.round}
            said["poll"] = asked | {"revealed": poll.revealed}
        mount.tool(_TOOL, "stretch", wait=1 if seat.key else heard.wait, **said, **facts)
        if poll and seat.key:
            _controls(here, poll, facts.get("answered", 0))


def _listen(heard: _Heard) -> None:
    said, seat = mount.asked_by(_TOOL), door.seat()
    if said.get("code") != seat.code:
        return
    heard.browser, key = str(said.get("browser")), str(said.get("key"))
    if key and key not in (heard.key, seat.key):
        with suppress(DataError):  # then its holder is a student
            door.unlock(key)
    heard.key = key
    if said.get("at") != heard.asked and not (seat.key or said.get("guess")):
        heard.asked, heard.wait = said.get("at"), next_turn(time.monotonic())
    match said.get("guess"):
        case {"serial": int(n), "step": str(step), "round": int(round), "text": str(text)}:
            if n != heard.serial:
                _store_guess(heard, n, step, round, text)


def _store_guess(heard: _Heard, serial: int, step: str, round: int, text: str) -> None:
    seat = door.seat()
    assert seat.room
    try:
        guess = door.store().guess(seat.code, step, round, heard.browser, text)
        asked = step, seat.room.poll(step), seat.room.shown
        heard.mine, heard.complaint = (asked, polls.shown(guess)), ""
    except DataError as error:
        heard.complaint = str(error)
    except Later as error:  # the browser sends it again
        heard.delay = str(error)
        return
    heard.serial, heard.delay = serial, ""


def next_turn(now: float) -> float:
    """Seconds until this browser's next question. The fuller the room, the less often each asks."""
    global _booked
    _booked = min(max(_booked + 1 / MOST_ASKS, now + SOONEST), now + LATEST)
    return _booked - now


def _lead(heard: _Heard, here: str) -> None:
    """Only on coming to a step, so that a second tab of the lecturer's does not pull back."""
    if door.seat().key:
        if here and here != heard.shown:
            door.change(lambda room: replace(room, current=here, shown=time.time()))
        heard.shown = here


def _facts(room: Class, heard: _Heard, here: str) -> dict[str, Any]:
    seat, poll, lead = door.seat(), room.poll(here), room.lead(time.time())
    facts: dict[str, Any] = {
        "title": room.title,
        "paced": room.paced and bool(room.steps),
        "heard": heard.key is not None,
        "serial": heard.serial,
        "complaint": heard.complaint,
        "delay": heard.delay,
        "lead": lead and {"name": lead.name, "link": tour.href(lead)},
        "first": room.steps and not (here or lead) and tour.href(room.path()[0]),
    }
    if not poll:
        return facts
    now = urlsplit(link_to(address.route(), address.owner().query))
    facts["moved"] = View(now.query).query != View(urlsplit(room.step(here).link).query).query
    if poll.revealed:
        facts["tally"] = polls.tally(poll, door.store().revealed(seat.code, here))
    if seat.key:
        facts["answered"] = door.store().answered(seat.code, seat.key).get((here, poll.round), 0)
    elif heard.browser:
        if heard.mine[0] != (here, poll, room.shown):
            guess = door.store().guessed(seat.code, here, poll.round, heard.browser)
            heard.mine = (here, poll, room.shown), "" if guess is None else polls.shown(guess)
        facts["mine"] = heard.mine[1]
    return facts


def _controls(here: str, poll: Poll, answered: int) -> None:
    if not poll.revealed:
        reveal = door.press(door.change, Class.revealing, here)
        st.button("Reveal", type="primary", size="small", on_click=reveal)
    again = door.press(door.change, Class.asking, here, poll.round + 1)
    spent = poll.round == MOST_ROUNDS or not (answered or poll.revealed)
    st.button("Ask again", size="small", on_click=again, disabled=spent)
