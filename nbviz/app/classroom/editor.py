"""Adding the view to the class as a step, and editing one."""

import secrets
from contextlib import suppress
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qs, urlsplit

import msgspec
import streamlit as st

from nbviz.app import address, mount, sources
from nbviz.app.classroom import membership
from nbviz.app.classroom.draft import Boxes, Draft
from nbviz.app.routes import ROUTES, Route
from nbviz.classroom import codes, polls
from nbviz.classroom.classes import LONGEST_TEXT, LONGEST_TITLE, Class, OwnStep, Poll, link_to
from nbviz.classroom.codes import Later
from nbviz.lessons.shared.lesson import Lesson
from nbviz.model import DataError
from nbviz.stage.view import MODES
from nbviz.text import escape
from nbviz.text.typed import bounded

NONE, PAGES = "No question", "The page’s own"
CHOICES, CHANCE = "My own choices", "My own probability"

WORDS_ALONE = "/"
"""Such a step is on Home, of which it shows nothing."""

DRAFT, _CLOSED, _SEEKING = "draft", "closed drafts", "step that seeks a view"

Typed = tuple[str, str, str, str]
"""The prompt, the choices, the right answer, and what is said with it."""


def offer(route: Route, heading: str) -> None:
    """Among the buttons at the top of the lecturer's pages. An open editor outlasts every run."""
    member = membership.current()
    with st.container(
        horizontal=True, vertical_alignment="center", width="content", key="lecturer"
    ):
        if not (member.key and member.room):
            return
        if route.name != "classroom":
            with address.links("class", width="content"):
                address.link(ROUTES["classroom"], f"Class {codes.spaced(member.code)}")
            names = [step.name for step in member.room.steps]
            if (seeking := st.session_state.get(_SEEKING)) in names:
                use = f"Use this view for step {names.index(seeking) + 1}"
                st.button(
                    use, size="small", type="primary", on_click=address.press(_add, route, heading)
                )
            else:
                st.button(
                    "Add to class", size="small", on_click=address.press(_add, route, heading)
                )
        else:
            st.session_state.pop(_SEEKING, None)
        if (draft := st.session_state.get(DRAFT)) and draft.code == member.code:
            title = "Edit the step" if draft.step else "Add a step"
            title = "Add this view to the class" if draft.adding else title
            st.dialog(title, width="large", dismissible=False)(_dialog)(draft)


def _add(route: Route, heading: str) -> None:
    query, refusal = address.owner().query, ""
    if sources.name() == sources.YOURS or route.name == "your_data":
        refusal = (
            "Students do not have this upload. Open a lesson with the class’s own data, under "
            "“Data set”, or start another class with this table."
        )
    elif query.get("view") == ["homework"]:
        refusal = "This view would give the students the homework’s key. Add a practice question."
    link, here = link_to(route.name, query), query.get("step", [""])[-1]
    seeking = "" if refusal else st.session_state.pop(_SEEKING, "")
    _open(link, heading[:LONGEST_TITLE], seeking or here, adding=not seeking, refusal=refusal)


def add_words() -> None:
    _open(WORDS_ALONE, "A few words", "")


def edit(step: OwnStep) -> None:
    _open(step.link, step.title, step.name)


def _open(link: str, title: str, step: str, **more: Any) -> None:
    st.session_state[DRAFT] = Draft(
        secrets.token_hex(4), membership.current().code, link, title, step, **more
    )


def reopen(kept: object) -> None:
    """After a reload or a server's restart, with the draft that the browser kept."""
    with suppress(msgspec.ValidationError):
        draft = msgspec.convert(kept, Draft)
        if draft.id not in closed():
            st.session_state.setdefault(DRAFT, draft)


def closed() -> list[str]:
    found: list[str] = st.session_state.setdefault(_CLOSED, [])
    return found


def _close(draft: Draft) -> None:
    closed().append(draft.id)
    st.session_state.pop(DRAFT, None)
    st.rerun()


def _dialog(draft: Draft) -> None:
    address.take_edits()
    room = membership.current().room
    here = next((step for step in room.steps if step.name == draft.step), None) if room else None
    if draft.refusal:
        st.info(draft.refusal)
        if st.button("Close"):
            _close(draft)
        return
    instead = not draft.adding
    if here and draft.adding:
        was = bool(draft.typed.get("instead"))
        instead = st.toggle("In place of the step that is open", was, key=f"{draft.id}:instead")
    if here and instead:
        _form(here, draft)
    else:  # also for a step that was removed meanwhile, so that its words are not lost
        alone = not (draft.adding or draft.step)
        _form(OwnStep(draft.title, draft.link, shows=() if alone else None), draft)


def _lesson(link: str) -> Lesson | None:
    parts = urlsplit(link)
    query = parse_qs(parts.query, keep_blank_values=True)
    data = sources.of_a_step(query)
    return polls.lesson_at(parts.path[1:], query, data) if data else None


def _pages_own(link: str) -> Poll | None:
    return polls.of_a_lesson(lesson) if (lesson := _lesson(link)) else None


def _form(step: OwnStep, draft: Draft) -> None:
    """The step is saved with the draft's link as its view."""
    old, pages, (left, right) = step.poll, _pages_own(draft.link), st.columns(2, gap="medium")
    boxes = Boxes(step, draft)
    with left:
        details = boxes.words()
    with right:
        kind = _kind(step, pages, draft)
        typed = _boxes(kind, step, draft) if kind in (CHOICES, CHANCE) else None
        details |= boxes.panels(_lesson(draft.link), asks=kind != NONE)
        chosen = {**boxes.chosen, draft.box_name("kind", step): kind, "instead": step.name}
        mount.tool("draft", draft=msgspec.to_builtins(draft), chosen=chosen)
    with left.container(horizontal=True):
        saving = st.button("Save the step", type="primary")
        seeks = bool(step.name) and st.button("Save, and choose another view")
        if st.button("Cancel"):
            _close(draft)
    sure = st.session_state.get(f"{draft.id}:sure", False)
    if not (saving or sure or seeks):
        return
    try:
        bounded(details["words"], LONGEST_TEXT)
        bounded(details["notes"], LONGEST_TEXT)
        poll = pages if kind == PAGES else typed and _poll(typed, old, kind)
        new = replace(step, link=draft.link, poll=poll, **details)
        if old and not (sure or new.asks_as(step)) and (lost := _guesses_at(step)):
            many = f"{lost:,} guess{'es' * (lost != 1)}"
            left.warning(
                f"The room has made {many} at the old question, which would not fit the new."
            )
            left.button(f"Save, and delete {many}", key=f"{draft.id}:sure")
            return
        membership.change(*((Class.editing, new) if step.name else (Class.adding, [new])))
    except (DataError, Later) as error:
        left.error(escape.markdown(error))
    else:
        membership.say("The step is saved." if step.name else "Added, as the class’s last step.")
        if seeks:
            _seek_a_view(new, draft)
        _close(draft)


def _seek_a_view(step: OwnStep, draft: Draft) -> None:
    """Go to its view, but not to the step, so that the students stay where they are."""
    closed().append(draft.id)
    del st.session_state[DRAFT]
    st.session_state[_SEEKING] = step.name
    membership.say("Go to any view, and press “Use this view” at the top.")
    link = urlsplit(step.link)
    params = address.only(*MODES) | parse_qs(link.query, keep_blank_values=True)
    address.replace(params)
    st.switch_page(ROUTES[link.path[1:]].script, query_params=params)


def _guesses_at(step: OwnStep) -> int:
    answered = membership.store().answered(membership.current().code, membership.current().key)
    return sum(count for (name, _), count in answered.items() if name == step.name)


def _kind(step: OwnStep, pages: Poll | None, draft: Draft) -> str:
    if urlsplit(step.link).path == "/practice":
        st.caption("Practice marks each student’s answer at once, so the room is not asked here.")
        return NONE
    was = NONE
    if old := step.poll:
        own = pages and replace(old, round=1, revealed=False) == _pages_own(step.link)
        was = PAGES if own else CHOICES if old.choices else CHANCE
    kinds = [NONE, *([PAGES] if pages else []), CHOICES, CHANCE]
    box = draft.box("kind", step, was)
    place = kinds.index(box["value"] if box["value"] in kinds else was)
    kind = st.radio("A question for the room", kinds, place, key=box["key"], horizontal=True)
    if pages and kind == PAGES:
        st.markdown(f"**{escape.markdown(pages.prompt)}**")
        st.caption(escape.markdown(" · ".join(pages.choices) or "Students guess a percentage."))
    return kind


def _typed(poll: Poll | None) -> Typed:
    if not poll:
        return "", "", "", ""
    truth = next((mark.guess for mark in poll.marks if not mark.mistake), "")
    right = truth if isinstance(truth, str) else f"{100 * truth:.6g}%"
    return poll.prompt, "\n".join(poll.choices), right, poll.answer


def _boxes(kind: str, step: OwnStep, draft: Draft) -> Typed:
    """What gives the answer away is folded, since the screen may be a projector."""
    prompt, choices, right, answer = _typed(step.poll)

    def box(name: str, usual: str) -> dict[str, Any]:
        return draft.box(name, step, usual)

    prompt = st.text_input("Your question", **box("prompt", prompt))
    if kind == CHOICES:
        choices = st.text_area("The choices, one on each line", **box("choices", choices))
    with st.expander("The answer, for when you reveal it"):
        like = "one of the choices" if kind == CHOICES else "such as 9% or 10/109"
        right = st.text_input(f"The right answer, if any: {like}", **box("right", right))
        answer = st.text_input("What to say with it", **box("answer", answer))
    return prompt, choices if kind == CHOICES else "", right, answer


def _poll(typed: Typed, old: Poll | None, kind: str) -> Poll:
    prompt, choices, right, answer = typed
    prompt, answer = bounded(prompt, LONGEST_TEXT), bounded(answer, LONGEST_TEXT)
    if kind == CHOICES and not choices.strip():
        raise DataError("Write the choices, one on each line.")
    if old and typed[1:3] == _typed(old)[1:3]:  # so its known mistakes still hold
        return replace(old, prompt=prompt.strip(), answer=answer.strip())
    return polls.written(prompt, choices.splitlines(), right, answer)
