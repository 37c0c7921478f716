"""Keeping up with the class: this is the other end of `static/classroom/room.js`.

The browser asks every few seconds, and only a fragment runs to answer, unless the page has changed.
"""

import time
from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit

import streamlit as st

from nbviz.app import address, mount, tour
from nbviz.app.classroom import door, editor, hearing
from nbviz.app.classroom.hearing import Heard
from nbviz.classroom import polls
from nbviz.classroom.classes import MOST_ROUNDS, Class, Poll, link_to
from nbviz.classroom.codes import Later, WrongKey
from nbviz.classroom.steps import OWN, Step
from nbviz.model import DataError
from nbviz.stage.view import View

_TOOL = "room"
_UNKNOWN = Poll("?")
"""Stands for the question of a step that cannot be read now, so that its answer stays hidden."""
_STALE = "stale"


def attend(step: Step | None) -> Poll | None:
    """On every page. Gives the question that the room is to guess at here."""
    seat = door.seat()
    if not seat.code:
        hearing.forget()
        return None
    here = step.name if step and step.part.path == OWN else ""
    _band(here, _outline(here))
    if not seat.room and door.is_on_a_step():
        return _UNKNOWN
    return hearing.poll_at(here)


def is_waiting() -> bool:
    """Whether a student gets the waiting page in place of Home, which gives answers away."""
    seat = door.seat()
    if not seat.code or seat.key:
        return False
    return not seat.room or any(step.poll and not step.poll.revealed for step in seat.room.steps)


def _outline(here: str) -> object:
    """All that the rest of the page takes from the class."""
    seat = door.seat()
    steps = seat.room.steps if seat.room else ()
    rest = [s if s.name == here else (s.name, s.title, s.link) for s in steps]
    waiting = not address.route() and is_waiting()
    editing = st.session_state.get(editor.DRAFT)
    return (
        seat.key,
        seat.trouble,
        seat.room and seat.room.title,
        rest,
        hearing.poll_at(here),
        waiting,
        editing,
    )


@st.fragment
def _band(here: str, drawn: object) -> None:
    address.resume()
    seat, heard = door.seat(), hearing.so_far()
    facts: dict[str, Any] = {}
    try:
        if address.in_a_fragment_alone():
            door.refresh()
        if (said := mount.asked_by(_TOOL)).get("code") == seat.code:
            hearing.hear_the_key(heard, said)
        if seat.room and not _keep_to_the_step(seat.room, heard, here):
            drawn = _STALE
        elif seat.room and not seat.trouble:
            stored = (
                hearing.hear_a_guess(heard, said, here) if said.get("code") == seat.code else ""
            )
            _lead(seat.room, heard, here)
            facts = _facts(seat.room, heard, here, stored)
    except Later:
        pass  # the browser says it all again
    except WrongKey:  # the host has given the class a new one
        seat.key, seat.remember = "", None
        door.say("The class has a new key. Enter it on the class’s page to lead again.")
    except DataError:  # the class has gone, which the page will say
        drawn = None
    if drawn != _outline(here) and (drawn or address.in_a_fragment_alone()):
        st.rerun()
    poll = hearing.poll_at(here)
    with st.container(horizontal=True, key="tour-room"):
        told = {
            "code": seat.code,
            "here": here,
            "leads": bool(seat.key),
            "home": not address.route(),
        }
        told |= {"heard": heard.key is not None, "closed": editor.closed()[-1:]}
        if seat.remember is not None:
            told["grant"] = {"key": seat.key, "remember": seat.remember}
        if poll and seat.room:
            asked = {"prompt": poll.prompt, "choices": poll.choices, "round": poll.round}
            alone = poll != seat.room.poll(here)
            told["poll"] = asked | {"revealed": poll.revealed, "alone": alone}
        mount.tool(_TOOL, "stretch", wait=1 if seat.key else heard.wait, **told, **facts)
        if poll and seat.key:
            _controls(here, poll, facts.get("answered", 0))


def _keep_to_the_step(room: Class, heard: Heard, here: str) -> bool:
    """False if the step was removed or given another view, so that the page must run again."""
    step = next((step for step in room.path() if step.name == here), None)
    before, heard.view = heard.view, (here, step.link if step else "")
    if here and not step:
        address.write({"step": None})
        door.say("The lecturer has removed that step.")
    elif step and before[0] == here and before[1] != step.link:
        tour.restart(step)
        if not door.seat().key:
            door.say("The lecturer has changed this step.")
    else:
        return True
    address.publish()
    return False


def _lead(room: Class, heard: Heard, here: str) -> None:
    """Only on coming to a step, so that a second tab of the lecturer's does not pull back."""
    if not door.seat().key:
        return
    # Students wait for a lecturer who has the code on the screen, and has opened no step yet.
    inviting = address.route() == "classroom" and heard.key and room.paced
    if (here and here != heard.shown) or (inviting and not room.is_led(time.time())):
        try:
            door.change(lambda room: replace(room, current=here, shown=time.time()))
        except Later as error:  # It is tried again at the browser's next question.
            heard.delay = f"The students are not following you yet. {error}"
            return
    heard.shown, heard.delay = here, ""


def _facts(room: Class, heard: Heard, here: str, stored: str) -> dict[str, Any]:
    seat, poll, lead = door.seat(), hearing.poll_at(here), room.lead(time.time())
    facts: dict[str, Any] = {
        "title": room.title,
        "paced": room.paced and bool(room.steps),
        "led": room.is_led(time.time()),
        "serial": heard.serial,
        "delay": heard.delay,
        "lead": lead and {"name": lead.name, "link": tour.href(lead)},
        "first": tour.href(room.path()[0]) if room.steps and not (here or lead) else None,
    }
    if not poll:
        return facts
    about, complaint = heard.complaint
    facts["complaint"] = complaint if about == (here, poll.round) else ""
    now = urlsplit(link_to(address.route(), address.owner().query))
    facts["moved"] = View(now.query).query != View(urlsplit(room.step(here).link).query).query
    if poll.revealed:
        facts["tally"] = polls.tally(poll, door.store().revealed(seat.code, here))
        facts["own"] = heard.seen[here]
    if seat.key:
        facts["answered"] = door.store().answered(seat.code, seat.key).get((here, poll.round), 0)
    elif stored:
        facts["mine"] = stored
    elif heard.browser and poll == room.poll(here):  # Each time: another tab may have changed it.
        guess = door.store().guessed(seat.code, here, poll.round, heard.browser)
        facts["mine"] = "" if guess is None else polls.shown(guess)
    return facts


def _controls(here: str, poll: Poll, answered: int) -> None:
    if not poll.revealed:
        reveal = door.press(door.change, Class.revealing, here)
        st.button("Reveal", type="primary", size="small", on_click=reveal)
    again = door.press(door.change, Class.asking, here, poll.round + 1)
    spent = poll.round == MOST_ROUNDS or not (answered or poll.revealed)
    st.button("Ask again", size="small", on_click=again, disabled=spent)
