"""The band under a page's heading: the class, its question, and Reveal. `live.js` draws it."""

from typing import Any
from urllib.parse import urlencode

import streamlit as st

from nbviz.app import address, mount
from nbviz.app.classroom import editor, invitation, membership, news, reports
from nbviz.classroom import polls
from nbviz.classroom.classes import MOST_ROUNDS, Class, Poll
from nbviz.stage.view import MODES

COUNT_EVERY, RETRY = 1, 3
"""Seconds until the lecturer's browser asks how many have guessed, and until any tries again."""


def draw(here: str, facts: dict[str, Any]) -> None:
    """`here` names the class's step that is open, if any. With no store there are no `facts`."""
    member, past, poll = membership.current(), reports.history(), reports.poll_at(here)
    told = {
        "code": member.code,
        "here": here,
        "leads": bool(member.key),
        "home": not address.route(),
        "keyReported": past.key is not None,
        "closed": editor.closed()[-1:],
        "modes": urlencode(address.only(*MODES), doseq=True),
        "wait": COUNT_EVERY if member.key else RETRY if past.delay or not member.room else None,
    }
    if member.remember is not None:
        told["grant"] = {"key": member.key, "remember": member.remember}
    if poll and member.room:
        asked = {"prompt": poll.prompt, "choices": poll.choices, "round": poll.round}
        told["poll"] = asked | {
            "revealed": poll.revealed,
            "catchingUp": poll != member.room.poll(here),
        }
    with st.container(horizontal=True, key="tour-room"):  # links.js follows "tour" links
        mount.tool(reports.TOOL, "stretch", **told, **facts)
        if poll and member.key:
            _lecturers_buttons(here, poll, facts.get("answered", 0))
            if not poll.revealed:  # for latecomers
                invitation.card(member.code, "content", small=True)


def facts(room: Class, here: str, stored: str) -> dict[str, Any]:
    """What the store says now. `stored` is a guess that it has just taken, if any."""
    member, poll, past = membership.current(), reports.poll_at(here), reports.history()
    known: dict[str, Any] = {"serial": past.serial, "delay": past.delay}
    if not poll:
        return known
    about, complaint = past.complaint
    known["complaint"] = complaint if about == (here, poll.round) else ""
    known["opens"] = news.link(next(step for step in room.path() if step.name == here))
    if poll.revealed:
        known["tally"] = membership.store().tally(member.code, here)
        known["own"] = past.seen.get(here, "")
    if member.key:
        known["answered"] = (
            membership.store().answered(member.code, member.key).get((here, poll.round), 0)
        )
    elif stored:
        known["mine"] = stored
    elif past.browser and poll == room.poll(here):  # Each time: another tab may have changed it.
        guess = membership.store().guessed(member.code, here, poll.round, past.browser)
        known["mine"] = "" if guess is None else polls.shown(guess)
    return known


def _lecturers_buttons(here: str, poll: Poll, answered: int) -> None:
    if not poll.revealed:
        reveal = membership.press(membership.change, Class.revealing, here)
        st.button("Reveal", key="reveal", type="primary", size="small", on_click=reveal)
    again = membership.press(membership.change, Class.asking, here, poll.round + 1)
    spent = poll.round == MOST_ROUNDS or not (answered or poll.revealed)
    st.button("Ask again", size="small", on_click=again, disabled=spent)
