"""Every guess about a file, each in a widget that overrules it."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import streamlit as st

from nbviz.app import options
from nbviz.app.fields import Field, field
from nbviz.app.upload import intake
from nbviz.app.upload.attempt import CLASS, KEEP, NOUN, NOUNS, READING, ROLE, WORDS, Attempt
from nbviz.datasets import nouns
from nbviz.datasets.dataset import Dataset
from nbviz.datasets.uploaded import usual_noun
from nbviz.tables import Reading, Roles
from nbviz.text import escape

MENUS_A_PAGE = 20
DOUBTS = ("encoding", "ambiguous-decimal", "mixed-decimals")
DELIMITERS = {",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Pipe", " ": "Spaces", "": "None"}
DECIMALS = {".": "Point", ",": "Comma"}
HEADERS = {"yes": "Names", "no": "Data"}
NUMBERS = {"no": "Separate features", "yes": "Counts of words"}
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16-le": "UTF-16",
    "utf-16-be": "UTF-16, big-endian",
    "cp1252": "Western",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "mac_roman": "Old Mac",
    "shift_jis": "Japanese",
    "gb18030": "Chinese",
    "cp949": "Korean",
}


def menu(
    name: str,
    label: str,
    titles: Mapping[str, str],
    value: str | None,
    overrule: Callable[[Any], None],
    width: int,
) -> None:
    """Left empty, the value is guessed. One that came by a link is shown even if it is unlisted."""
    titles = titles if value is None or value in titles else {**titles, value: value}
    bound = field(name, value, overrule, titles)
    options.select(label, titles, bound, placeholder="Guess", width=width)


def guessed(how: Reading | None) -> dict[str, Any]:
    """How a file was read, as the menus' values. Nothing is known of one that was refused."""
    return vars(how) | {"header": "yes" if how.header else "no"} if how else {}


def _overrule(key: str, chosen: Any) -> None:
    texts = chosen if isinstance(chosen, list) else [] if chosen is None else [str(chosen)]
    intake.overrule(key, texts)


def _menu(
    attempt: Attempt, key: str, label: str, titles: Mapping[str, str], guess: str | None, width: int
) -> None:
    value = guess if (chosen := attempt.chosen(key)) is None else chosen
    menu(f"guess:{key}", label, titles, value, partial(_overrule, key), width)


def reading(attempt: Attempt) -> None:
    """For a file that could not be read, every setting is offered."""
    how: Reading | None = attempt.table.reading if attempt.table else None
    guess = guessed(how).get
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if how and how.sheets:
            label = "Table" if how.format == "r" else "Sheet"
            _menu(attempt, "sheet", label, {s: s for s in how.sheets}, how.sheet, width=170)
        if how and how.markers:
            kept = [m for m in attempt.choices.get(KEEP, []) if m in how.markers]
            st.multiselect(
                "Keep as a category",
                list(how.markers),
                kept,
                lambda marker: f"{marker} ({how.markers[marker]:,})",
                placeholder="All are missing",
                width=210,
                key=field(f"guess:{KEEP}", kept, partial(_overrule, KEEP), dict(how.markers)).key,
            )
    if how and how.declared and not how.encoding:
        return
    fold = st.expander("Change how it is read", expanded=not _reads_cleanly(attempt))
    with fold, st.container(horizontal=True, vertical_alignment="bottom"):
        if not how or how.format == "text":
            _menu(attempt, "delimiter", "Separator", DELIMITERS, guess("delimiter"), width=140)
        if not how or how.encoding:
            _menu(attempt, "encoding", "Encoding", ENCODINGS, guess("encoding"), width=170)
        if not how or not how.declared:
            _menu(attempt, "decimal", "Decimal mark", DECIMALS, guess("decimal"), width=120)
            _menu(attempt, "header", "First row holds", HEADERS, guess("header"), width=120)
            skip = field("guess:skip", guess("skip", 0), partial(_overrule, "skip"))
            st.number_input("Lines above it", 0, 10**6, skip.value, width=140, key=skip.key)


def _reads_cleanly(attempt: Attempt) -> bool:
    """With no guess overruled, and none that a note asks the student to check."""
    if not (attempt.data and attempt.table):
        return False
    overruled = any(
        attempt.chosen(key) is not None for key in READING if key not in ("sheet", KEEP)
    )
    return not (overruled or any(note.code in DOUBTS for note in attempt.table.notes))


def naming(attempt: Attempt, data: Dataset) -> None:
    """An empty box shows the word that is used instead."""

    def box(key: str, label: str, otherwise: str) -> Field:
        def rename(text: str) -> None:
            intake.overrule(key, [noun] if (noun := nouns.checked(text)) else [])

        bound = field(f"guess:{key}", attempt.chosen(key) or "", rename)
        look: dict[str, Any] = {"placeholder": otherwise, "autocomplete": "off", "width": 170}
        st.text_input(label, bound.value, key=bound.key, **look)
        return bound

    with st.container(horizontal=True, vertical_alignment="bottom"):
        boxes = [
            box(NOUN, "One row is a…", usual_noun(data.table)),
            box(NOUNS, "Several are…", nouns.plural(data.noun)),
        ]
        st.caption("Such as student, wine or day. The lessons and questions use your word.")
    with st.container():
        for mistake in filter(None, (bound.complaint for bound in boxes)):
            st.error(escape.markdown(f"{mistake} Until then, the last good entry is used."))


def target(attempt: Attempt) -> None:
    """Without a guess, any column may be tried."""
    roles, table = attempt.roles, attempt.table
    names = roles.candidates if roles else list(table.frame.columns if table else [])
    with st.container(horizontal=True, vertical_alignment="bottom"):
        guess = roles.target if roles else None
        _menu(attempt, CLASS, "The class to predict", {n: n for n in names}, guess, width=280)
        if roles:
            st.caption(escape.markdown(roles.target_reason))


def paged(names: list[str], key: str) -> list[str]:
    """Those on the chosen page, where there are too many for one."""
    pages = math.ceil(len(names) / MENUS_A_PAGE)
    page = st.pagination(pages, key=f"{key}:{pages}") if pages > 1 else 1
    return names[(page - 1) * MENUS_A_PAGE :][:MENUS_A_PAGE]


def features(attempt: Attempt, roles: Roles) -> None:
    if len(roles.countable) > 1:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            guess = "yes" if roles.counts_words else "no"
            _menu(attempt, WORDS, "The columns of numbers are", NUMBERS, guess, width=280)
            st.caption("Choose counts if each column is a word, and says how often it occurs.")
    names = paged(list(roles.columns), "roles")
    with st.container(key="roles", gap="xsmall"):
        for name in names:
            role = roles.columns[name]
            kinds: dict[str, str] = {kind: kind.capitalize() for kind in role.allowed}
            overruled = attempt.chosen(ROLE + name) not in (None, role.kind)
            with st.container(horizontal=True, vertical_alignment="center"):
                _menu(attempt, ROLE + name, name, kinds, role.kind, width=400)
                why = f"You chose this; the guess was {role.kind}." if overruled else role.reason
                st.caption(escape.markdown(why))
