"""A class's news, which is the same for the whole room. The other end is `live.js`.

One thread reads a class for all its followers on this server, and pushes each change to them. No
script runs for that, unless a browser finds that its own page is out of date.
"""

import threading
import time
from dataclasses import dataclass
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

from nbviz.app.classroom import membership
from nbviz.app.host import runtime
from nbviz.classroom.classes import Class
from nbviz.classroom.codes import Later
from nbviz.classroom.steps import Step
from nbviz.model import DataError

EVERY = 0.3  # seconds

News = dict[str, Any]
UNREAD: News = {"outlines": {}}
"""The class is out of reach, or deleted. Each page finds out which for itself."""


@dataclass
class _Follower:
    code: str
    told: News


_followers: dict[str, _Follower] = {}  # by session
_watched: set[str] = set()
_lock = threading.Lock()


def of(room: Class, now: float) -> News:
    return _news(room, room.is_led(now), room.lead(now) is not None)


@lru_cache(maxsize=32)
def _news(room: Class, led: bool, at_a_step: bool) -> News:
    lead = next((step for step in room.path() if at_a_step and step.name == room.current), None)
    contents = hash(
        (room.title, room.names, *((step.name, step.title, step.link) for step in room.steps))
    )
    # What a page takes from the class, by its step. Python's hash has a secret salt, so these tell
    # nothing of an answer.
    outlines: dict[str, object] = {"": any(s.poll and not s.poll.revealed for s in room.steps)}
    cleared = 0 if room.current else room.shown  # see `Store.clear_guesses`
    for step in room.steps:
        is_led_to = lead and lead.name == step.name
        outlines[step.name] = step, step.poll and (bool(is_led_to), cleared)
    return {
        "title": room.title,
        "paced": room.paced and bool(room.steps),
        "led": led,
        "lead": lead and {"name": lead.name, "link": link(lead)},
        "first": link(room.path()[0]) if room.steps else None,
        "outlines": {name: str(hash((contents, part))) for name, part in outlines.items()},
    }


def link(step: Step) -> str:
    """Each browser adds its own modes."""
    return f"{step.route}?{urlencode(step.params, doseq=True)}"


def follow(code: str, told: News) -> None:
    """Keep this visitor up to date, from the news that their page has."""
    with _lock:
        _followers[runtime.session()] = _Follower(code, told)
        if code not in _watched:
            _watched.add(code)
            threading.Thread(target=_watch, args=[code], name="nbviz news", daemon=True).start()


def unfollow() -> None:
    with _lock:
        _followers.pop(runtime.session(), None)


def _watch(code: str) -> None:
    while True:
        time.sleep(EVERY)
        with _lock:
            for session in [s for s in _followers if not runtime.is_connected(s)]:
                del _followers[session]  # its page runs again when it reconnects
            ours = {s: follower for s, follower in _followers.items() if follower.code == code}
            if not ours:
                _watched.remove(code)
                return
        now = time.time()
        try:
            news = of(membership.store().read(code), now)
        except (Later, DataError):
            news = UNREAD
        if behind := [session for session, follower in ours.items() if follower.told != news]:
            runtime.push(behind, {"news": news | {"code": code, "at": now}})
            for session in behind:
                ours[session].told = news
