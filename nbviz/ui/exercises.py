"""A practice question on the page, and the homework downloads."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

import streamlit as st

from nbviz import practice
from nbviz.datasets.dataset import Dataset
from nbviz.model import DataError
from nbviz.practice import KINDS, Question, Verdict, to_markdown
from nbviz.text import escape
from nbviz.ui import address, blocks, options
from nbviz.ui.routes import ROUTES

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


def pose(data: Dataset, kind: str, seed: int, onward: Callable[[], None]) -> None:
    """The effort outlasts a visit to a lesson, so that a mistake's link can be followed."""
    if st.session_state.get("effort", [None])[0] != (data, kind, seed):
        st.session_state["effort"] = (
            (data, kind, seed),
            Effort(practice.question(data, kind, seed)),
        )
    effort: Effort = st.session_state["effort"][1]
    question, key = effort.question, f"answer:{data.name}:{kind}:{seed}"

    asked, helped = st.columns(2, gap="large")
    with asked:
        st.subheader(KINDS[kind], anchor=False)
        st.markdown(to_markdown(question.prompt))
        _answer_form(effort, key)
        _feedback(effort)
        with st.container(horizontal=True):
            done = effort.solved or effort.given_up
            more = "Hint" if effort.hints < len(question.hints) else "Show the working"
            st.button(more, on_click=effort.help, disabled=done, key="help")
            st.button("Next question", type="primary" if done else "secondary", on_click=onward)
    with helped:
        if done:
            st.subheader("The working", anchor=False)
            st.markdown(to_markdown(question.working))
            st.markdown(f"The answer is **{escape.markdown(question.answer_text)}**.")
        elif effort.hints:
            st.subheader(f"Hint {effort.hints} of {len(question.hints)}", anchor=False)
            st.markdown("\n\n".join(map(to_markdown, question.hints[: effort.hints])))


def _answer_form(effort: Effort, key: str) -> None:
    choices, unit = effort.question.choices, effort.question.unit
    st.session_state.setdefault(key, effort.typed or (None if choices else ""))
    with (
        st.form("answer", border=False),
        st.container(horizontal=not choices, vertical_alignment="bottom"),
    ):
        if choices:
            worded = {
                letter: escape.markdown(f"{letter}. {text}") for letter, text in choices.items()
            }
            st.radio("Your answer", list(choices), None, worded.__getitem__, key=key)
        else:
            label = f"Your answer ({escape.markdown(unit)})" if unit else "Your answer"
            st.text_input(label, placeholder="0.65, 65% or 13/20", key=key, autocomplete="off")
        st.form_submit_button(
            "Check",
            type="primary",
            disabled=effort.solved,
            on_click=lambda: effort.answer(st.session_state[key] or ""),
        )


def _feedback(effort: Effort) -> None:
    if not (verdict := effort.verdict):
        return
    show = {"right": st.success, "unreadable": st.info}.get(verdict.outcome, st.warning)
    show(verdict.message)
    if verdict.mistake:
        link = verdict.mistake.link
        st.page_link(
            ROUTES[link.route].script,
            label=escape.markdown(link.text),
            icon=":material/arrow_forward:",
            query_params=address.file_params() | link.params,
        )
    st.caption(f"Attempts so far: {effort.attempts}")


def homework(data: Dataset, kinds: list[str]) -> None:
    if "seed" not in address.current():  # a default would be a key that every student has
        address.write({"seed": str(secrets.randbelow(LARGEST_SEED))})
    topics = options.several("topics", "Topics", {kind: KINDS[kind] for kind in kinds}, kinds[:4])
    with st.container(horizontal=True):
        sheets = options.whole("sheets", "Sheets, one a student", 30, 1, practice.MOST_VARIANTS)
        each = options.whole("each", "Questions on each topic", 1, 1, practice.MOST_PER_KIND)
        seed = options.whole("seed", "Seed", 0, 0, LARGEST_SEED)
    st.warning("Anyone with the seed can make the key, and this page’s link holds the seed.")
    try:
        practice.check_homework(data, topics, sheets, each)
        (sample,) = practice.homework(data, topics, 1, seed, each).sheets
    except DataError as error:
        blocks.problem(error)
        return

    made = cache(lambda: practice.homework(data, topics, sheets, seed, each))
    offer = partial(st.download_button, on_click="ignore")
    with st.container(horizontal=True):
        offer(
            "Sheets (ZIP)",
            lambda: made().sheets_zip(),
            "sheets.zip",
            "application/zip",
            type="primary",
        )
        offer("Worked keys (HTML)", lambda: made().keys_html(), "keys.html", "text/html")
        offer("Answers (CSV)", lambda: made().answers_csv(), "answers.csv", "text/csv")
    st.caption("A large class can take a few seconds. The files print from any browser, offline.")
    with st.expander("The questions of sheet 1"):
        for number, question in enumerate(sample, 1):
            listed = "".join(
                f"\n\n{escape.markdown(f'{a}. {b}')}" for a, b in question.choices.items()
            )
            st.markdown(f"**Question {number}**\n\n{to_markdown(question.prompt)}{listed}")
