"""Homework: its settings, its files, and a look at the first sheet."""

import secrets
from dataclasses import replace
from typing import Any

import streamlit as st

from nbviz import practice
from nbviz.app import address, blocks, downloads, mount, options
from nbviz.app.downloads import File
from nbviz.datasets.dataset import Dataset
from nbviz.export.quiz.canvas import canvas_qti
from nbviz.export.quiz.moodle import moodle_xml
from nbviz.export.sheets import answers_csv, keys_html, sheets_zip
from nbviz.model import DataError
from nbviz.practice import TOPICS, to_markdown
from nbviz.stage.options import Options
from nbviz.stage.view import Changes, View, whole_number
from nbviz.text import escape

LARGEST_SEED = 10**15 - 1
SETTINGS = ("topics", "sheets", "each", "title", "instructions")
LONGEST_TITLE, LONGEST_INSTRUCTIONS = 80, 500

_TOOL, _SEED, _QUESTION = "homeworkSeed", "homework seed", "homework question"
_parse_seed = whole_number(0, LARGEST_SEED)


def opening(data: Dataset) -> dict[str, Any]:
    """The parameters of a new homework. A link that names no topics has others, for good."""
    return {"view": "homework", "topics": practice.first_topics(data)}


def show(data: Dataset, suited: list[str]) -> None:
    with address.reading() as view:
        offer, titles = Options(view), {slug: TOPICS[slug] for slug in suited}
        usual, star = practice.default_topics(data), practice.unnamed_topics(data)
        topics = offer.several("topics", "Topics", titles, usual, star=star)
        row = offer.group()
        sheets = row.typed_whole("sheets", "Sheets, one a student", 30, 1, practice.MOST_VARIANTS)
        each = row.typed_whole("each", "Questions on each topic", 1, 1, practice.MOST_PER_TOPIC)
        title = offer.text("title", "Title", "", LONGEST_TITLE)
        instructions = offer.text("instructions", "Instructions", "", LONGEST_INSTRUCTIONS)
        if (linked := view.read("seed", _parse_seed, None)) is not None:
            st.session_state[_SEED] = linked
    heading = {"heading": title.strip(), "instructions": instructions.strip()}
    _seed_and_files(data, topics, sheets, each, heading, options.draw(offer))


@address.fragment
def _seed_and_files(
    data: Dataset,
    topics: list[str],
    sheets: int,
    each: int,
    words: dict[str, str],
    mistakes: list[DataError],
) -> None:
    """A fragment, so that the tab's answer does not clear the page's notices."""
    if (seed := _seed_of_this_tab()) is None:
        return
    box = Options(View())
    box.typed_whole("seed", "Seed", seed, 0, LARGEST_SEED)
    box.also(_keep_out_of_the_address)
    mistakes = [*mistakes, *options.draw(box, in_a_row=True)]
    st.warning(
        "Anyone with the seed can make the key, so links leave it out. Only this tab keeps it: "
        "to make the same homework later, note it down or save the worked keys."
    )
    try:
        if mistakes:
            raise DataError(str(mistakes[0]))
        _files(data, topics, sheets, seed, each, words)
    except DataError as error:
        blocks.problem(error)


def _keep_out_of_the_address(_: View, typed: str) -> Changes:
    st.session_state[_SEED] = _parse_seed(typed)
    return {"seed": None}


def _seed_of_this_tab() -> int | None:
    """None until the tab has said whether it holds one from before a reload or a restart.

    A link's seed leaves the view only once the tab has taken it out of the address. Streamlit
    would add a step to the history, and leave the seed in the step before.
    """
    state, answer = st.session_state, mount.asked_by(_TOOL)
    if _QUESTION in state and answer.get("question") == state[_QUESTION]:
        try:
            held = _parse_seed(str(answer.get("seed")))
        except DataError:
            held = secrets.randbelow(10**12)  # a default would be a key that every student has
        state.setdefault(_SEED, held)
        address.write({"seed": None})
        address.publish()
        del state[_QUESTION]
    seed: int | None = state.get(_SEED)
    if seed is None or address.only("seed"):
        state.setdefault(_QUESTION, secrets.token_hex(4))  # a browser repeats its old answers
    mount.tool(_TOOL, seed=seed, question=state.get(_QUESTION))
    return seed


def _files(
    data: Dataset, topics: list[str], sheets: int, seed: int, each: int, words: dict[str, Any]
) -> None:
    practice.check_homework(data, topics, sheets, each)
    first = practice.homework(data, topics, 1, seed, each)

    def made() -> practice.Homework:
        return replace(practice.homework(data, topics, sheets, seed, each), **words)

    downloads.offer(
        [
            File("Sheets (ZIP)", lambda: sheets_zip(made()), "sheets.zip", "application/zip"),
            File("Worked keys (HTML)", lambda: keys_html(made()), "keys.html", "text/html"),
            File("Answers (CSV)", lambda: answers_csv(made()), "answers.csv", "text/csv"),
            File("Moodle XML", lambda: moodle_xml(made()), "moodle.xml", "application/xml"),
            File("Canvas QTI", lambda: canvas_qti(made()), "canvas-qti.zip", "application/zip"),
        ]
    )
    st.caption(
        f"Each page is marked “set {first.set_mark}”, which does not give the seed away. A large "
        "class can take a few seconds. Sheets and keys print from any browser, offline."
    )
    st.caption(
        "Moodle and Canvas draw each student’s questions from the sheets, and mark them. "
        "Moodle’s import form and a real Canvas are untried, so preview the quiz before you set it."
    )
    with st.expander("The questions of sheet 1"):
        for number, question in enumerate(first.sheets[0], 1):
            listed = "".join(
                f"\n\n{escape.markdown(f'{a}. {b}')}" for a, b in question.choices.items()
            )
            st.markdown(f"**Question {number}**\n\n{to_markdown(question.prompt)}{listed}")
