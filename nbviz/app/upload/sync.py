"""The tables that the visitor's browser keeps: the other end is `upload-sync.js`."""

import secrets
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import Any

import streamlit as st

from nbviz.app import address, mount
from nbviz.app.host import runtime
from nbviz.stage.view import Query

_TOOL, _STATE = "uploadSync", "upload sync"
FAILURES = {
    "keep": "This browser could not keep your table: its storage is blocked or full. The lessons "
    "work as usual, but after a reload you will need to drop the file again.",
    "forget": "This browser could not be made to forget the table. To be sure that it is gone, "
    "clear this site’s data in the browser’s settings.",
    "return": "This browser no longer has your table. Drop the file again.",
}


@dataclass(frozen=True)
class StoredTable:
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
class SyncState:
    """What the browser is to do, and what it last said. An order stands until it is answered."""

    using: StoredTable | None = None
    content: bytes = b""
    unsaved: bool = False
    ticked: bool = False
    """Whether this visitor asked for remembering. Opening a remembered table is not asking."""
    forgetting: list[str] = field(default_factory=list)
    wanted: StoredTable | None = None
    cells: bytes | None = None
    """The wanted table, from a frame that may not upload it."""
    tables: list[StoredTable] = field(default_factory=list)
    tried: bool = False
    """A table is handed back unasked only once, since it may be refused."""
    order: dict[str, Any] = field(default_factory=dict)
    serial: str = ""
    heard: bool = False
    failed: list[str] = field(default_factory=list)
    """Not yet told to the visitor."""
    blocked: bool = False
    """A browser that could not keep a table has nothing to forget."""


def state() -> SyncState:
    found: SyncState = st.session_state.setdefault(_STATE, SyncState())
    return found


def keep(name: str, content: bytes, choices: Query, *, new: bool) -> StoredTable | None:
    """A file has worked. If it is the one that the browser was asked for, gives its entry."""
    browser, returned = state(), None
    if new or not browser.using:
        digest = sha256(name.encode(errors="replace") + b"\0")
        digest.update(content)
        key = digest.hexdigest()
        returned = browser.wanted if browser.wanted and browser.wanted.id == key else None
        known = filter(None, [returned, *browser.tables])
        remembered = browser.ticked or any(table.remembered for table in known if table.id == key)
        browser.unsaved = not returned or returned.remembered != remembered
        browser.content, browser.order = content, {}
        browser.forgetting = [other for other in browser.forgetting if other != key]
    else:
        key, remembered = browser.using.id, browser.using.remembered
    browser.using = StoredTable(key, name, len(content), choices, remembered)
    browser.wanted, browser.tables = None, []
    return returned


def remember(ticked: bool) -> None:
    """Store the table in use afresh, for every tab or for this one alone. Later uploads follow."""
    browser = state()
    browser.ticked = ticked
    if browser.using:
        browser.using, browser.unsaved, browser.order = (
            replace(browser.using, remembered=ticked),
            True,
            {},
        )
        if not ticked:
            browser.forgetting.append(browser.using.id)


def forget(table: StoredTable | None) -> None:
    browser = state()
    if table:
        browser.forgetting.append(table.id)
        browser.tables = [other for other in browser.tables if other.id != table.id]
    if table is browser.using:
        browser.using, browser.content, browser.unsaved, browser.ticked = None, b"", False, False
    browser.wanted, browser.tried = None, True


def listen() -> bool:
    """Take in the answer to the last order. True if the page has something new to show."""
    browser, said = state(), mount.asked_by(_TOOL)
    if browser.heard or not browser.order or said.get("serial") != browser.serial:
        return False
    before = browser.tables
    browser.tables = [*filter(None, map(_entry, said["tables"]))]
    browser.blocked |= "keep" in said["failed"]
    told = [part for part in FAILURES if not (part == "forget" and browser.blocked)]
    browser.failed += [part for part in told if part in said["failed"]]
    if "return" in said["failed"]:
        browser.wanted = None
    elif said.get("lost") and not browser.tried:
        browser.failed.append("return")
        browser.tried = True
    if browser.wanted and isinstance(cells := said.get("cells"), str):
        browser.cells = cells.encode(errors="replace")
    # What has been done leaves the order, without making it a new one.
    if browser.order["saving"]:
        browser.unsaved = False
    browser.forgetting = [key for key in browser.forgetting if key not in browser.order["forget"]]
    browser.order, browser.heard = browser.order | {"saving": False, "forget": []}, True
    return browser.tables != before or bool(browser.failed or browser.cells)


def _entry(said: Any) -> StoredTable | None:
    """None for one that is damaged."""
    match said:
        case {"id": str(key), "name": str(name), "size": int(size), "choices": dict(choices)}:
            lists = all(isinstance(texts, list) for texts in choices.values())
            query = {k: [*map(str, texts)] for k, texts in choices.items()} if lists else {}
            flags = {flag: bool(said.get(flag)) for flag in ("remembered", "own", "reloaded")}
            return StoredTable(key, name, size, query, **flags)
    return None


def exchange(*, asking: bool) -> None:
    """`asking` is whether the page needs to know which tables the browser has."""
    browser = state()
    while browser.failed:
        address.notices().warning(FAILURES[browser.failed.pop(0)])
    if asking or browser.using or browser.forgetting:
        _send_order(asking)
    else:
        browser.order = {}


@address.fragment
def _send_order(asking: bool) -> None:
    """A fragment, so that an answer neither costs a run of the page nor clears its notices."""
    browser = state()
    if listen():
        st.rerun()
    using, wanted = browser.using, browser.wanted if asking else None
    stored = ("id", "name", "size", "choices", "remembered")
    order: dict[str, Any] = {
        "table": using and {k: getattr(using, k) for k in stored},
        "saving": browser.unsaved,
        "forget": [*browser.forgetting],
        "wanted": wanted and {"id": wanted.id, "name": wanted.name},
        "asking": asking,
    }
    if order != browser.order:
        # Random, since a browser that outlives a server still holds its answer to the last one.
        browser.order, browser.serial, browser.heard = order, secrets.token_hex(4), False
    url = runtime.serve(browser.content, _TOOL) if browser.unsaved else None
    mount.tool(_TOOL, **order, url=url, serial=browser.serial, heard=browser.heard)
