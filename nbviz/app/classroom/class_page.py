"""/classroom, inside a class: the way in, the steps, and for its lecturer all that changes them."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from nbviz.app import address, downloads, mount, naming, sources, tour
from nbviz.app.classroom import editor, invitation, membership, start_page
from nbviz.app.downloads import File
from nbviz.app.fields import field
from nbviz.app.routes import ROUTES
from nbviz.classroom import codes, file, lecture, location, polls, steps
from nbviz.classroom.classes import DAYS, Class, OwnStep
from nbviz.classroom.codes import Later
from nbviz.classroom.file import Saved
from nbviz.classroom.renaming import renaming
from nbviz.classroom.steps import TOUR, Part
from nbviz.datasets.bundled import bundled
from nbviz.datasets.names import Names
from nbviz.model import DataError
from nbviz.stage.view import CLASS
from nbviz.text import escape


def show(room: Class) -> None:
    member = membership.current()
    if member.key:
        way_in, plan = st.columns([2, 3], gap="large")
    else:  # a student is in already
        plan, way_in = st.columns([3, 2], gap="large")
    with way_in:
        invitation.show(member.code)
    with plan:
        st.header(escape.markdown(room.title), anchor=False)
        if member.key:
            if location.will_be_wiped():
                st.warning(f"{start_page.WIPED} Save it as a file.")
            if member.is_new:
                with st.container(border=True):
                    _hand_over_the_key(room)
            if member.table:
                naming.draw(member.table, _rename)
            _plan(room)
            _files_and_settings(room)
        else:
            _for_a_student(room)


def _for_a_student(room: Class) -> None:
    with st.container(key="tour-plan", gap=None):
        for place, step in enumerate(room.path(), 1):
            tour.link(step, escape.markdown(f"{place}. {step.title}"))
    st.button("Leave the class", on_click=address.press(_leave))
    start_page.key_form(membership.current().code)


def _plan(room: Class) -> None:
    member = membership.current()
    try:
        answered = membership.store().answered(member.code, member.key)
    except (DataError, Later):
        answered = {}  # the top of the page says why
    if not room.steps:
        st.markdown(
            "Students who join now have its data in every lesson. To lead them, open any view "
            "and press **Add to class**, or begin from a ready lecture."
        )
    with st.container(key="tour-plan", gap=None):
        for place, (own, step) in enumerate(zip(room.steps, room.path(), strict=True), 1):
            guesses = sum(n for (name, _), n in answered.items() if name == own.name)
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                _place_menu(room, own, place)
                tour.link(step, escape.markdown(step.title), width="stretch")
                st.caption(_summary(own, guesses), width="content")
                _step_buttons(own, place, guesses)
    if minutes := sum(step.minutes for step in room.steps):
        st.caption(f"{minutes:,} minutes in all.")
    with st.container(horizontal=True, vertical_alignment="center"):
        kind: Any = "secondary" if room.steps else "primary"
        st.button("Add a ready lecture", type=kind, on_click=membership.press(_add_a_lecture, room))
        st.button("Add words alone", on_click=address.press(editor.add_words))
        with st.popover("Copy a tour’s steps", key=f"tours:{room.added}"):
            st.caption("They go after your own, and keep the data that their words are about.")
            for part in steps.parts(TOUR):
                st.button(f"{part.number}. {part.title}", on_click=membership.press(_copy, part))
        paced = field("paced", room.paced, partial(_set, "paced"))
        st.toggle("Students follow me", paced.value, key=paced.key)


def _place_menu(room: Class, step: OwnStep, place: int) -> None:
    def move(to: int) -> None:
        membership.press(membership.change, Class.moving, step.name, to)()

    places = range(1, len(room.steps) + 1)
    bound = field(f"place:{step.name}", place, move, places)
    label = f"Place of “{escape.markdown(step.title)}”"
    st.selectbox(label, places, place - 1, key=bound.key, label_visibility="collapsed", width=72)


def _summary(step: OwnStep, guesses: int) -> str:
    parts = [f"{step.minutes} min"] * bool(step.minutes)
    if step.poll:
        state = "revealed" if step.poll.revealed else "hidden"
        parts.append(f"{guesses:,} guess{'es' * (guesses != 1)}, {state}")
    return " · ".join(parts)


def _step_buttons(step: OwnStep, place: int, guesses: int) -> None:
    st.button("Edit", f"edit:{step.name}", on_click=address.press(editor.edit, step), size="small")
    with st.popover("Remove", size="small", key=f"removing:{step.name}"):
        label = f"Remove step {place}" + " and its guesses" * bool(guesses)
        st.button(label, on_click=membership.press(membership.change, Class.removing, step.name))


def _add_a_lecture(room: Class) -> None:
    membership.change(Class.adding, lecture.ready(membership.current().table or bundled(room.data)))


def _rename(changes: Names) -> None:
    member = membership.current()
    if member.room and member.table:
        edit = renaming(member.room, member.table, changes)
        membership.press(partial(membership.change, edit, renames=True))()


def _copy(part: Part) -> None:
    membership.change(Class.adding, polls.copy_of(part))


def _set(name: str, value: object) -> None:
    membership.press(membership.change, lambda room: replace(room, **{name: value}))()


def _hand_over_the_key(room: Class) -> None:
    """It is never on the screen, which may be a projector."""
    st.markdown(
        "**Keep the class’s key.** You need it to lead on another computer or at another address, "
        "and a browser may forget it."
    )
    code = membership.current().code
    mount.tool("classKey", "stretch", code=code, spaced=codes.spaced(code), title=room.title)


def _files_and_settings(room: Class) -> None:
    member = membership.current()

    def saved() -> Saved:
        try:
            return membership.store().saved(member.code, member.key)
        except Later as error:
            raise DataError(str(error)) from None

    def csv() -> bytes:
        return polls.guesses_csv((now := saved()).room, now.guesses)

    st.subheader("Keep it", anchor=False)
    downloads.offer(
        [
            File("Class file", lambda: file.write(saved()), "class.json", "application/json"),
            File("Guesses (CSV)", csv, "guesses.csv", "text/csv"),
        ]
    )
    st.caption(
        f"It lasts for {DAYS} days after you last use it. A class file loads with a new code."
    )
    with address.links("own-class"):
        address.link(ROUTES["teach"], "Publish it as a site, under Teach")
    if not member.is_new:
        _hand_over_the_key(room)
    with st.expander("The key, the title, and starting afresh"):
        if st.button("Show the key once. Turn the projector off first"):
            st.code(codes.spaced(member.key), None)
        title = field("class title", room.title, lambda text: _set("title", text.strip()))
        st.text_input("The class’s title", title.value, key=title.key)
        with st.container(horizontal=True):
            st.button("Leave the class", on_click=address.press(_leave))
            _confirmed("Clear the guesses", "They are deleted, and every answer is hidden.", _clear)
            _confirmed("Forget the key", "You will need it to change the class again.", _forget)
            _confirmed("Delete the class", "Its table, steps and guesses go for good.", _delete)


def _confirmed(label: str, cost: str, action: Callable[[], None]) -> None:
    # A new key closes it once the work is done.
    with st.popover(f"{label}…", key=f"{label}:{address.owner().starts}"):
        st.markdown(cost)
        st.button(label, type="primary", on_click=membership.press(action))


def _clear() -> None:
    membership.store().clear_guesses(membership.current().code, membership.current().key)
    address.replace(address.current())
    membership.say("The guesses are cleared, and every answer is hidden.")


def _delete() -> None:
    membership.store().delete(membership.current().code, membership.current().key)
    _forget()


def _forget() -> None:
    # The browser obeys each order once, since the key may be typed in again later.
    st.session_state[start_page.FORGET] = {
        "code": membership.current().code,
        "order": secrets.token_hex(4),
    }
    _leave()


def _leave() -> None:
    sources.switch(sources.usual())
    address.write({CLASS: None})
