"""Adding the view to the class as a step, and editing one."""

import secrets
from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

import streamlit as st

from nbviz.app import address, sources
from nbviz.app.classroom import door
from nbviz.app.routes import ROUTES, Route
from nbviz.classroom import codes, polls
from nbviz.classroom.classes import LONGEST_TEXT, LONGEST_TITLE, Class, OwnStep, Poll, link_to
from nbviz.classroom.codes import Later
from nbviz.model import DataError
from nbviz.text import escape, numbers
from nbviz.text.typed import bounded

NONE, PAGES = "No question", "The page’s own"
CHOICES, CHANCE = "My own choices", "My own probability"

Typed = tuple[str, str, str, str]
"""The prompt, the choices, the right answer, and what is said with it."""


def offer(route: Route, heading: str) -> None:
    """Among the buttons at the top of the lecturer's pages."""
    seat = door.seat()
    with st.container(horizontal=True, vertical_alignment="center", width="content", key="desk"):
        if not (seat.key and seat.room) or route.name == "classroom":
            return
        with address.links("desk", width="content"):
            address.link(ROUTES["classroom"], f"Class {codes.spaced(seat.code)}")
        if st.button("Add to class", size="small"):
            _add(seat.room, route, heading, secrets.token_hex(4))


@st.dialog("Add this view to the class", width="large")
def _add(room: Class, route: Route, heading: str, draft: str) -> None:
    """`draft` names the boxes, so that nothing typed in one dialog turns up in the next."""
    query = address.owner().query
    if sources.name() == sources.YOURS or route.name == "your_data":
        st.info(
            "Students do not have this upload. Open a lesson with the class’s own data, under "
            "“Data set”, or start another class with this table."
        )
        return
    if query.get("view") == ["homework"]:
        st.info("This view would give the students the homework’s key. Add a practice question.")
        return
    link = link_to(route.name, query)
    here = next((step for step in room.steps if [step.name] == query.get("step")), None)
    if here and st.toggle("In place of the step that is open", key=f"{draft}:instead"):
        _form(here, link, f"{draft}:{here.name}")
    else:
        _form(OwnStep(heading[:LONGEST_TITLE], link), link, draft)


def edit(step: OwnStep) -> None:
    st.dialog("Edit the step", width="large")(_form)(step, step.link, secrets.token_hex(4))


def _pages_own(link: str) -> Poll | None:
    parts = urlsplit(link)
    query = parse_qs(parts.query, keep_blank_values=True)
    data = sources.of_a_step(query)
    return polls.of_the_page(parts.path[1:], query, data) if data else None


def _form(step: OwnStep, link: str, draft: str) -> None:
    """The step is saved with `link` as its view."""
    old, pages, (left, right) = step.poll, _pages_own(link), st.columns(2, gap="medium")
    title = left.text_input("Title", step.title, key=f"{draft}:title")
    words = left.text_area("Your words, for the students", step.words, 120, key=draft)
    with right:
        kind = _kind(step, pages, draft)
        typed = _boxes(kind, old, draft) if kind in (CHOICES, CHANCE) else None
    if old:
        left.caption("If you change the question’s choices, any guesses at it are deleted.")
    if left.button("Save the step", type="primary"):
        try:
            words = bounded(words, LONGEST_TEXT)
            poll = pages if kind == PAGES else typed and _poll(typed, old, kind)
            new = replace(step, title=title.strip(), link=link, words=words.strip(), poll=poll)
            door.change(*((Class.editing, new) if step.name else (Class.adding, [new])))
        except (DataError, Later) as error:
            left.error(escape.markdown(error))
        else:
            door.say("The step is saved." if step.name else "Added, as the class’s last step.")
            st.rerun()


def _kind(step: OwnStep, pages: Poll | None, draft: str) -> str:
    if urlsplit(step.link).path == "/practice":
        st.caption("Practice marks each student’s answer at once, so the room is not asked here.")
        return NONE
    was = NONE
    if old := step.poll:
        own = pages and replace(old, round=1, revealed=False) == _pages_own(step.link)
        was = PAGES if own else CHOICES if old.choices else CHANCE
    kinds = [NONE, *([PAGES] if pages else []), CHOICES, CHANCE]
    kind = st.radio(
        "A question for the room", kinds, kinds.index(was), key=f"{draft}:kind", horizontal=True
    )
    if pages and kind == PAGES:
        st.markdown(f"**{escape.markdown(pages.prompt)}**")
        st.caption(escape.markdown(" · ".join(pages.choices) or "Students guess a percentage."))
    return kind


def _typed(poll: Poll | None) -> Typed:
    if not poll:
        return "", "", "", ""
    truth = next((mark.guess for mark in poll.marks if not mark.mistake), "")
    right = truth if isinstance(truth, str) else f"{numbers.value(100 * truth)}%"
    return poll.prompt, "\n".join(poll.choices), right, poll.answer


def _boxes(kind: str, old: Poll | None, draft: str) -> Typed:
    """What gives the answer away is folded, since the screen may be a projector."""
    prompt, choices, right, answer = _typed(old)
    prompt = st.text_input("Your question", prompt, key=f"{draft}:prompt")
    if kind == CHOICES:
        choices = st.text_area("The choices, one on each line", choices, key=f"{draft}:choices")
    with st.expander("The answer, for when you reveal it"):
        like = "one of the choices" if kind == CHOICES else "such as 9% or 10/109"
        right = st.text_input(f"The right answer, if any: {like}", right, key=f"{draft}:right")
        answer = st.text_input("What to say with it", answer, key=f"{draft}:answer")
    return prompt, choices if kind == CHOICES else "", right, answer


def _poll(typed: Typed, old: Poll | None, kind: str) -> Poll:
    prompt, choices, right, answer = typed
    prompt, answer = bounded(prompt, LONGEST_TEXT), bounded(answer, LONGEST_TEXT)
    if kind == CHOICES and not choices.strip():
        raise DataError("Write the choices, one on each line.")
    if old and typed[1:3] == _typed(old)[1:3]:  # so its known mistakes still hold
        return replace(old, prompt=prompt.strip(), answer=answer.strip())
    return polls.written(prompt, choices.splitlines(), right, answer)
