"""The tables that the visitor's browser keeps: this is the other end of `static/keeper.js`."""

import secrets
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import Any

import streamlit as st

from nbviz.app import address, mount
from nbviz.stage.view import Query

_TOOL, _SHELF = "keeper", "shelf"
FAILURES = {
    "keep": "This browser could not keep your table: its storage is blocked or full. The lessons "
    "work as usual, but after a reload you will need to drop the file again.",
    "forget": "This browser could not be made to forget the table. To be sure that it is gone, "
    "clear this site’s data in the browser’s settings.",
    "return": "This browser no longer has your table. Drop the file again.",
}


@dataclass(frozen=True)
class Kept:
    id: str
    name: str
    size: int
    choices: Query
    remembered: bool = False
    """Whether every tab of this browser may open it, and not only the one that it came in."""
    own: bool = False
    """Whether it is the one that this tab last used."""
    reloaded: bool = False
    """Whether this very page used it, before a reload or a server's restart."""


@dataclass
class Shelf:
    """What the browser is to do, and what it last said. An order stands until it is answered."""

    using: Kept | None = None
    content: bytes = b""
    unsaved: bool = False
    ticked: bool = False
    """Whether this visitor asked for remembering. Opening a remembered table is not asking."""
    forgetting: list[str] = field(default_factory=list)
    wanted: Kept | None = None
    cells: bytes | None = None
    """The wanted table, from a frame that may not upload it."""
    tables: list[Kept] = field(default_factory=list)
    tried: bool = False
    """A table is handed back unasked only once, since it may be refused."""
    order: dict[str, Any] = field(default_factory=dict)
    serial: str = ""
    heard: bool = False
    failed: list[str] = field(default_factory=list)
    """Not yet told to the visitor."""
    blocked: bool = False
    """A browser that could not keep a table has nothing to forget."""


def shelf() -> Shelf:
    found: Shelf = st.session_state.setdefault(_SHELF, Shelf())
    return found


def keep(name: str, content: bytes, choices: Query, *, new: bool) -> Kept | None:
    """A file has worked. If it is the one that the browser was asked for, gives its entry."""
    mine, returned = shelf(), None
    if new or not mine.using:
        digest = sha256(name.encode(errors="replace") + b"\0")
        digest.update(content)
        key = digest.hexdigest()
        returned = mine.wanted if mine.wanted and mine.wanted.id == key else None
        known = filter(None, [returned, *mine.tables])
        remembered = mine.ticked or any(table.remembered for table in known if table.id == key)
        mine.unsaved = not returned or returned.remembered != remembered
        mine.content, mine.order = content, {}
        mine.forgetting = [other for other in mine.forgetting if other != key]
    else:
        key, remembered = mine.using.id, mine.using.remembered
    mine.using = Kept(key, name, len(content), choices, remembered)
    mine.wanted, mine.tables = None, []
    return returned


def remember(ticked: bool) -> None:
    """Store the table in use afresh, for every tab or for this one alone. Later uploads follow."""
    mine = shelf()
    mine.ticked = ticked
    if mine.using:
        mine.using, mine.unsaved, mine.order = replace(mine.using, remembered=ticked), True, {}
        if not ticked:
            mine.forgetting.append(mine.using.id)


def forget(table: Kept | None) -> None:
    mine = shelf()
    if table:
        mine.forgetting.append(table.id)
        mine.tables = [other for other in mine.tables if other.id != table.id]
    if table is mine.using:
        mine.using, mine.content, mine.unsaved, mine.ticked = None, b"", False, False
    mine.wanted, mine.tried = None, True


def listen() -> bool:
    """Take in the answer to the last order. True if the page has something new to show."""
    mine, said = shelf(), mount.asked_by(_TOOL)
    if mine.heard or not mine.order or said.get("serial") != mine.serial:
        return False
    before = mine.tables
    mine.tables = [*filter(None, map(_entry, said["tables"]))]
    mine.blocked |= "keep" in said["failed"]
    told = [part for part in FAILURES if not (part == "forget" and mine.blocked)]
    mine.failed += [part for part in told if part in said["failed"]]
    if "return" in said["failed"]:
        mine.wanted = None
    elif said.get("lost") and not mine.tried:
        mine.failed.append("return")
        mine.tried = True
    if mine.wanted and isinstance(cells := said.get("cells"), str):
        mine.cells = cells.encode(errors="replace")
    # What has been done leaves the order, without making it a new one.
    if mine.order["saving"]:
        mine.unsaved = False
    mine.forgetting = [key for key in mine.forgetting if key not in mine.order["forget"]]
    mine.order, mine.heard = mine.order | {"saving": False, "forget": []}, True
    return mine.tables != before or bool(mine.failed or mine.cells)


def _entry(said: Any) -> Kept | None:
    """None for one that is damaged."""
    match said:
        case {"id": str(key), "name": str(name), "size": int(size), "choices": dict(choices)}:
            lists = all(isinstance(texts, list) for texts in choices.values())
            query = {k: [*map(str, texts)] for k, texts in choices.items()} if lists else {}
            flags = {flag: bool(said.get(flag)) for flag in ("remembered", "own", "reloaded")}
            return Kept(key, name, size, query, **flags)
    return None


def attend(*, asking: bool) -> None:
    """`asking` is whether the page needs to know which tables the browser has."""
    mine = shelf()
    while mine.failed:
        address.notices().warning(FAILURES[mine.failed.pop(0)])
    if asking or mine.using or mine.forgetting:
        _converse(asking)
    else:
        mine.order = {}


@st.fragment
def _converse(asking: bool) -> None:
    """A fragment, so that an answer neither costs a run of the page nor clears its notices."""
    address.resume()
    mine = shelf()
    if listen():
        st.rerun()
    using, wanted = mine.using, mine.wanted if asking else None
    stored = ("id", "name", "size", "choices", "remembered")
    order: dict[str, Any] = {
        "table": using and {k: getattr(using, k) for k in stored},
        "saving": mine.unsaved,
        "forget": [*mine.forgetting],
        "wanted": wanted and {"id": wanted.id, "name": wanted.name},
        "asking": asking,
    }
    if order != mine.order:
        # Random, since a browser that outlives a server still holds its answer to the last one.
        mine.order, mine.serial, mine.heard = order, secrets.token_hex(4), False
    url = mount.serve(mine.content, _TOOL) if mine.unsaved else None
    mount.tool(_TOOL, **order, url=url, serial=mine.serial, heard=mine.heard)
