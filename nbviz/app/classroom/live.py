"""Keeping up with the class: the other end is `live.js`.

`news.py` tells a browser of each change. When it has something to report, such as a guess, only a
fragment runs to answer, unless the page has changed.
"""

import time
from dataclasses import replace
from typing import Any

import streamlit as st

from nbviz.app import address, tour
from nbviz.app.classroom import band, editor, membership, news, reports
from nbviz.app.host import runtime
from nbviz.classroom.classes import Class, Poll
from nbviz.classroom.codes import Later, WrongKey
from nbviz.classroom.steps import OWN, Step
from nbviz.model import DataError

_UNKNOWN = Poll("?")
"""Stands for the question of a step that cannot be read now, so that its answer stays hidden."""


def show(step: Step | None) -> Poll | None:
    """On every page. Gives the question that the room is to guess at here."""
    member = membership.current()
    if not member.code:
        reports.forget()
        news.unfollow()
        return None
    here = step.name if step and step.part.path == OWN else ""
    _update(here, _outline(here))
    if not member.room and membership.is_on_a_step():
        return _UNKNOWN
    return reports.poll_at(here)


def is_waiting() -> bool:
    """Whether a student gets the waiting page in place of Home, which gives answers away."""
    member = membership.current()
    if not member.code or member.key:
        return False
    return not member.room or any(
        step.poll and not step.poll.revealed for step in member.room.steps
    )


def _outline(here: str) -> object:
    """All that the rest of the page takes from the class."""
    member = membership.current()
    steps = member.room.steps if member.room else ()
    rest = [s if s.name == here else (s.name, s.title, s.link) for s in steps]
    waiting = not address.route() and is_waiting()
    editing = st.session_state.get(editor.DRAFT)
    return (
        member.key,
        member.trouble,
        member.room and (member.room.title, member.room.names),
        rest,
        reports.poll_at(here),
        waiting,
        editing,
    )


@address.fragment
def _update(here: str, drawn: object) -> None:
    """`drawn` is the `_outline` that the rest of the page was drawn from."""
    facts: dict[str, Any] = {}
    try:
        facts = _take_report(here)
    except Later:
        pass  # the browser reports it all again
    except WrongKey:
        membership.lose_key()
    except DataError:  # the class has been deleted, which the top of the page will say
        if runtime.in_a_fragment_alone():
            st.rerun()
    if drawn != _outline(here):
        st.rerun()
    if (member := membership.current()).room:  # a code that has not been checked gets no news
        latest = news.of(member.room, time.time()) if facts else news.UNREAD
        news.follow(member.code, latest)
        facts["news"] = latest | {"code": member.code, "at": member.read_at}
    band.draw(here, facts)


def _take_report(here: str) -> dict[str, Any]:
    """Read the class, act on the browser's report, and give the facts for the band."""
    if runtime.in_a_fragment_alone():  # a whole page has just read it
        membership.refresh()
    member = membership.current()
    reports.take_key()
    if not member.room:
        return {}
    _follow_edits(member.room, here)
    reports.mark_seen(here)
    if member.trouble:
        return {}
    stored = reports.take_guess(here)
    if member.key:
        _lead(member.room, here)
    return band.facts(member.room, here, stored)


def _follow_edits(room: Class, here: str) -> None:
    """Run the page again if the lecturer has removed this step, or given it another view."""
    past, step = reports.history(), next((s for s in room.path() if s.name == here), None)
    before, past.view = past.view, (here, step.link if step else "")
    if here and not step:
        address.write({"step": None})
        membership.say("The lecturer has removed that step.")
    elif step and before[0] == here and before[1] != step.link:
        tour.restart(step)
        if not membership.current().key:
            membership.say("The lecturer has changed this step.")
    else:
        return
    address.publish()
    st.rerun()


def _lead(room: Class, here: str) -> None:
    """Make this the class's step, but only on arriving, or a second tab would pull it back."""
    past = reports.history()
    # Students wait for a lecturer who has the code on the screen, and has opened no step yet.
    inviting = address.route() == "classroom" and past.key and room.paced
    if (here and here != past.shown) or (inviting and not room.is_led(time.time())):
        try:
            membership.change(lambda room: replace(room, current=here, shown=time.time()))
        except Later as error:  # It is tried again at the browser's next request.
            past.delay = f"The students are not following you yet. {error}"
            return
    past.shown, past.delay = here, ""
