"""Walking through steps, on the tour, in the course or in a lecturer's own class."""

import re
from typing import Any
from urllib.parse import urlencode

import streamlit as st

from nbviz.app import address, mount, sources
from nbviz.app.classroom import membership
from nbviz.app.routes import ROUTES, Route
from nbviz.classroom import steps
from nbviz.classroom.classes import TABLE
from nbviz.classroom.steps import COURSE, OWN, Step
from nbviz.datasets.bundled import DEFAULT
from nbviz.model import DataError
from nbviz.stage.view import MODES, Query, one_of
from nbviz.text import escape


def current(route: Route) -> Step | None:
    member = membership.current()
    own = {step.name: step for step in (member.room.path() if member.room else ())}
    here = {name: s for name, s in (steps.by_name() | own).items() if s.route == route.name}

    def named(text: str) -> Step | None:
        if text.isdigit() and text not in here:
            if member.code and not member.room:
                return None  # it stays in the address until the class can be reached
            raise DataError("No step of a class has that number here. It may have been removed.")
        return here[one_of(here)(text)]

    step = address.read("step", named, None)
    if step and step.in_course:
        _hold_the_view(step)
    return step


def _hold_the_view(step: Step) -> None:
    """Its words are true of its own view, so only the controls that it shows may differ."""
    free = [*MODES, *(step.shows or ())]
    fixed = {key: texts for key, texts in _view(step).items() if key not in free}
    with address.reading() as view:
        for key, texts in view.query.items():
            if key not in free and texts != fixed.get(key):
                view.ignore(key, "This step of the course has its own.")
        view.query = view.query | fixed


def start(label: str, path: str, **look: Any) -> None:
    if st.button(label, **look):
        first = steps.path(path)[0]
        restart(first)
        st.switch_page(ROUTES[first.route].script, query_params=_params(first))


def say_if_the_data_changed(step: Step | None) -> None:
    """Our steps speak of the penguins. The notice stays for as long as that first step does."""
    before, said_at = st.session_state.get("own table in use", (False, None))
    is_own = sources.name() in (sources.YOURS, TABLE) and not sources.awaits_upload()
    ours = step.name if step and step.part.path != OWN and not is_own else None
    said_at = ours if before or said_at == ours else None
    st.session_state["own table in use"] = is_own, said_at
    if said_at:
        st.info(
            "These steps are written about our own data, so your table is set aside. It is still "
            "under **Data set**. For a lecture on it, start a class and **Add a ready lecture**."
        )


def restart(step: Step) -> None:
    address.replace(_params(step))


def link(step: Step, label: str, **look: Any) -> None:
    """In a container whose key begins with "tour", where `links.js` follows it."""
    st.page_link(ROUTES[step.route].script, label=label, query_params=_params(step), **look)


def href(step: Step) -> str:
    """For a link that the browser makes."""
    return f"{step.route}?{urlencode(_params(step), doseq=True)}"


def _path(step: Step) -> list[Step]:
    room = membership.current().room
    return room.path() if room and step.part.path == OWN else steps.path(step.part.path)


def bar(step: Step) -> None:
    part, question, every = step.part, escape.markdown(step.question), _path(step)
    siblings = [other.name for other in every if other.part == part]
    count = f"{siblings.index(step.name) + 1} of {len(siblings)}"
    apart = step.in_course or step.is_words_alone or _has_blocks(step.says)
    with st.container(horizontal=True, vertical_alignment="center", key="tour"):
        if step.in_course:
            unbroken = count.replace(" ", "\N{NO-BREAK SPACE}")
            st.markdown(f"**Chapter {part.number}.** {part.title}, {unbroken}", width="stretch")
        elif part.path == OWN:
            st.markdown(f"**Step {count}.** {step.says * (not apart)}", width="stretch")
            if membership.current().key and (step.do or step.minutes):
                _notes(step)
        else:
            st.markdown(f"**Class {part.number}, {count}.** {question}", width="stretch")
        for places, label in ((-1, "Back"), (1, "**Next**")):
            if other := step.beyond(places, every):
                link(other, label)
    if apart:
        with st.container(key="words-alone" if step.is_words_alone else "says"):
            st.markdown(step.says + (f"\n\n> **{question}**" if question else ""))


def _has_blocks(markdown: str) -> bool:
    """Whether it is more than one paragraph, or is a list or a formula."""
    return bool(re.search(r"\n\n|^(- |\d+\. |\$\$)", markdown))


def _notes(step: Step) -> None:
    """Closed until asked for, since the lecturer's screen may be a projector."""
    with st.popover("Notes", size="small"):
        st.markdown(f"**{step.minutes} min.** " * bool(step.minutes) + escape.lines(step.do))


def way_on(step: Step) -> None:
    """At the foot of a step of the course, where a student on a phone has scrolled to."""
    every = _path(step)
    following = step.beyond(1, every)
    if step.closing:
        with st.container(border=True):
            st.markdown(step.closing)
    with st.container(key="tour-onward", horizontal=True):
        if questions := {q.name: href(q) for q in every if step.name in q.back_to.values()}:
            mount.tool("backToQuestion", here=step.name, questions=questions)
        if following:
            link(following, f"**Next:** {following.title}")
        else:
            st.page_link(ROUTES["classify"].script, label="Now mix any features of the penguins")
            st.page_link(ROUTES["your_data"].script, label="Or bring a table of your own")


def send_back(question: Step, slip: str) -> None:
    """After a wrong answer to a chapter's question."""
    cure = steps.by_name()[question.back_to.get(slip, question.back_to["otherwise"])]
    with st.container(key="tour-cure"):
        link(cure, f"Look again at “{cure.title}”")


def progress(tool: str) -> None:
    """A tool of `course-progress.js`, since only the browser knows how far the student has come."""
    chapters = [
        {
            "title": part.title,
            "steps": [{"name": s.name, "title": s.title, "link": href(s)} for s in members],
        }
        for part, members in steps.parts(COURSE).items()
    ]
    width: Any = "content" if tool == "resume" else "stretch"
    with st.container(key=f"tour-{tool}", width=width):
        mount.tool(tool, width, chapters=chapters)


def _params(step: Step) -> dict[str, str | list[str]]:
    return {**address.only(*MODES), **_view(step)}


def _view(step: Step) -> Query:
    """Our own steps speak of the penguins, whatever table a class has."""
    foreign = step.part.path != OWN and sources.usual() != DEFAULT
    return ({"data": [DEFAULT]} if foreign else {}) | step.params
