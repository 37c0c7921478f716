"""The guided tour: the steps of the teacher's guide, with Next and Back."""

import streamlit as st

from nbviz.app import address
from nbviz.app.routes import ROUTES, Route
from nbviz.classroom import guide
from nbviz.classroom.guide import Step
from nbviz.stage.view import one_of
from nbviz.text import escape


def current(route: Route) -> Step | None:
    steps = {name: step for name, step in guide.steps().items() if step.route == route.name}
    return address.read("step", lambda text: steps[one_of(steps)(text)], None)


def _link(step: Step, label: str) -> None:
    st.page_link(ROUTES[step.route].script, label=label, query_params=_params(step))


def start() -> None:
    if st.button("Guided tour", size="small", width="stretch"):
        first = next(iter(guide.steps().values()))
        restart(first)
        st.switch_page(ROUTES[first.route].script, query_params=_params(first))


def restart(step: Step) -> None:
    address.replace(_params(step))


def bar(step: Step) -> None:
    steps = list(guide.steps().values())
    here, siblings = steps.index(step), [s for s in steps if s.lecture == step.lecture]
    place = f"Class {step.lecture}, {siblings.index(step) + 1} of {len(siblings)}"
    with st.container(horizontal=True, vertical_alignment="center", key="tour"):
        st.markdown(f"**{place}.** {escape.markdown(step.question)}", width="stretch")
        if here:
            _link(steps[here - 1], "Back")
        if here + 1 < len(steps):
            _link(steps[here + 1], "**Next**")


def _params(step: Step) -> dict[str, str | list[str]]:
    return {**address.only(*address.MODES), **step.params}
