"""Predict first: pose the page's question, and hide the answer until the student commits."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import streamlit as st

from nbviz.app import address
from nbviz.app.shell import Page
from nbviz.classroom.steps import Step
from nbviz.lessons.shared.lesson import Question
from nbviz.model import DataError
from nbviz.text import escape, numbers, sentences
from nbviz.text.parsing import parse_chance

MOST_BUTTONS = 6


def _of_step(step: Step) -> Question:
    """The step has put the question already, and its answer is for the step as it opens."""
    if step.right and step.in_course:
        return Question("Your guess?", partial(_marked, step), step.choices, when="")
    chance = "Guess (%)" if step.chance else ""
    return Question("Your guess?", lambda _: step.answer, step.choices, chance, "As the step opens")


def _marked(step: Step, guess: str | None) -> str:
    mark = "That is right." if guess == step.right else f"The answer is **{step.right}**."
    return f"{mark} {step.answer}"


def pose(page: Page, question: Question, latest: Callable[[], Question]) -> bool:
    """Whether the answer must stay hidden. `latest` has the answer after any moves."""
    if page.poll:  # the whole room guesses, and the lecturer says when
        return not page.poll.revealed
    if not (page.step.right if page.step and page.step.in_course else address.flag("ask")):
        st.session_state.pop("guesses", None)
        return False
    is_fixed = False
    if page.step and (page.step.choices or page.step.chance):
        is_fixed, question = True, _of_step(page.step)
    else:
        question = replace(question, answer=lambda guess: latest().answer(guess))
    params = address.current()
    place = (page.route.name, question.prompt, *map(params.get, ("data", "step")))
    guesses: dict[str, str] = st.session_state.setdefault("guesses", {})
    key = repr(place)
    with st.container(key="ask"):
        if key not in guesses:
            _form(question, is_fixed, lambda sentence: guesses.update({key: sentence}))
            return True
        with st.container(horizontal=True, vertical_alignment="center", key="answered"):
            st.markdown(guesses[key], width="stretch")
            st.button("Ask again", size="small", on_click=guesses.clear)
    return False


def _form(question: Question, is_fixed: bool, settle: Callable[[str], None]) -> None:
    """A step's answer `is_fixed`, so it is given after a skip too. The takeaway has any other."""
    when = f"{question.when}: " if question.when else ""

    def commit() -> None:
        option = st.session_state.get("guess_option") if question.options else None
        try:
            guess = _guess(question, option, st.session_state.get("guess_chance", ""))
        except DataError as error:
            st.session_state["guess_problem"] = str(error)
        else:
            settle(f"You guessed {guess}. {when}{question.answer(option)}")

    def skip() -> None:
        given = is_fixed or not question.when
        settle(f"{when}{question.answer(None)}" if given else "You skipped the guess.")

    with st.form("guess", border=False):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f"**{question.prompt}**", width="stretch")
            if question.options:
                _options(question.options)
            if question.chance:
                st.text_input(
                    question.chance,
                    placeholder=question.chance,
                    label_visibility="collapsed",
                    key="guess_chance",
                    width=125,
                )
            st.form_submit_button("Commit", type="primary", on_click=address.press(commit))
            st.form_submit_button("Skip", key="skip", on_click=address.press(skip))
        if problem := st.session_state.pop("guess_problem", None):
            st.error(escape.markdown(problem))


def _options(options: Sequence[str]) -> None:
    if len(options) > MOST_BUTTONS:
        st.selectbox("Your guess", options, None, key="guess_option", label_visibility="collapsed")
    else:
        st.pills(
            "Your guess",
            options,
            format_func=escape.markdown,
            key="guess_option",
            label_visibility="collapsed",
        )


def _guess(question: Question, option: str | None, typed: str) -> str:
    if option is None if question.options else not typed.strip():
        raise DataError("Make a guess first, or press Skip.")
    parts = [] if option is None else [sentences.bold(option)]
    if question.chance and typed.strip():
        parts.append(sentences.bold(numbers.chance(parse_chance(typed))))
    return ", at ".join(parts)
