"""A practice question on the page."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import streamlit as st

from nbviz import practice
from nbviz.app import address, tour
from nbviz.app.routes import ROUTES
from nbviz.classroom.steps import Step
from nbviz.datasets.dataset import Dataset
from nbviz.practice import TOPICS, Question, Verdict, to_markdown
from nbviz.practice.links import Link
from nbviz.practice.tolerance import Scale
from nbviz.text import escape

LARGEST_SEED = 10**9 - 1


@dataclass
class Effort:
    """How far the student has got with one question."""

    question: Question
    attempts: int = 0
    hints: int = 0
    typed: str = ""
    verdict: Verdict | None = None
    given_up: bool = False

    @property
    def solved(self) -> bool:
        return self.verdict is not None and self.verdict.outcome == "right"

    def answer(self, typed: str) -> None:
        self.typed, self.verdict = typed, practice.mark(self.question, typed)
        self.attempts += self.verdict.outcome != "unreadable"

    def help(self) -> None:
        self.given_up = self.hints == len(self.question.hints)
        self.hints += not self.given_up


def pose(
    data: Dataset, topic: str, seed: int, onward: Callable[[], None], step: Step | None
) -> None:
    """The effort outlasts a visit to a lesson, so that a mistake's link can be followed.

    `step` is the step of the course, if the question ends a chapter.
    """
    key = f"answer:{data.name}:{topic}:{seed}"
    if st.session_state.get("effort", [None])[0] != (data, topic, seed):
        st.session_state["effort"] = (
            (data, topic, seed),
            Effort(practice.question(data, topic, seed)),
        )
        if key in st.session_state:  # after Reset, and not after a server's restart
            st.session_state[key] = None if st.session_state["effort"][1].question.choices else ""
    effort: Effort = st.session_state["effort"][1]
    question = effort.question

    asked, helped = st.columns(2, gap="large")
    with asked:
        if not step:
            st.subheader(TOPICS[topic], anchor=False)
        st.markdown(to_markdown(question.prompt))
        _answer_form(effort, key)
        _feedback(effort, step)
        with st.container(horizontal=True):
            done = effort.solved or effort.given_up
            more = "Hint" if effort.hints < len(question.hints) else "Show the working"
            st.button(more, on_click=effort.help, disabled=done, key="help")
            if not step:
                kind: Any = "primary" if done else "secondary"
                st.button("Next question", type=kind, on_click=address.press(onward))
    with helped:
        if done:
            st.subheader("The working", anchor=False)
            st.markdown(to_markdown(question.working))
            st.markdown(f"The answer is **{escape.markdown(question.answer_text)}**.")
            if question.given:
                with st.container(key="way-on"):
                    _link(question.given)
        elif effort.hints:
            st.subheader(f"Hint {effort.hints} of {len(question.hints)}", anchor=False)
            st.markdown("\n\n".join(map(to_markdown, question.hints[: effort.hints])))


def _answer_form(effort: Effort, key: str) -> None:
    choices, unit = effort.question.choices, effort.question.unit
    with (
        st.form("answer", border=False),
        st.container(horizontal=not choices, vertical_alignment="bottom"),
    ):
        if choices:
            worded = {
                letter: escape.markdown(f"{letter}. {text}") for letter, text in choices.items()
            }
            index = list(choices).index(effort.typed) if effort.typed else None
            typed = st.radio("Your answer", list(choices), index, worded.__getitem__, key=key)
        else:
            label = f"Your answer ({escape.markdown(unit)})" if unit else "Your answer"
            whole = effort.question.scale is Scale.COUNT
            example = "A whole number" if whole else "0.65, 65% or 13/20"
            typed = st.text_input(
                label, effort.typed, placeholder=example, key=key, autocomplete="off"
            )
        # Not a callback, of which a server that has just restarted would know nothing.
        if st.form_submit_button("Check", type="primary", disabled=effort.solved):
            effort.answer(typed or "")
            st.rerun()


def _feedback(effort: Effort, step: Step | None) -> None:
    if not (verdict := effort.verdict):
        return
    show = {"right": st.success, "unreadable": st.info}.get(verdict.outcome, st.warning)
    show(verdict.message)
    if step and verdict.outcome in ("mistake", "wrong"):
        tour.send_back(step, verdict.mistake.name.name if verdict.mistake else "otherwise")
    elif verdict.mistake:
        _link(verdict.mistake.link)
    st.caption(f"Attempts so far: {effort.attempts}")


def _link(link: Link) -> None:
    params = address.only(address.FILE) | link.params
    st.page_link(ROUTES[link.route].script, label=escape.markdown(link.text), query_params=params)
