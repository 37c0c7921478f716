"""Homework: its settings, its files, and a look at the first sheet."""

import secrets

import streamlit as st

from nbviz import practice
from nbviz.app import address, blocks, downloads, options
from nbviz.app.downloads import File
from nbviz.datasets.dataset import Dataset
from nbviz.export.quiz.canvas import canvas_qti
from nbviz.export.quiz.moodle import moodle_xml
from nbviz.export.sheets import answers_csv, keys_html, sheets_zip
from nbviz.model import DataError
from nbviz.practice import TOPICS, to_markdown
from nbviz.stage.options import Options
from nbviz.text import escape

LARGEST_SEED = 10**15 - 1
SETTINGS = ("topics", "sheets", "each", "seed")


def show(data: Dataset, suited: list[str]) -> None:
    # A default seed would be a key that every student has. So one is drawn, and kept for the visit.
    last = st.session_state.setdefault("homework seed", secrets.randbelow(10**12))
    with address.reading() as view:
        offer, titles = Options(view), {slug: TOPICS[slug] for slug in suited}
        usual, star = practice.default_topics(data), practice.unnamed_topics(data)
        topics = offer.several("topics", "Topics", titles, usual, star=star)
        row = offer.group()
        sheets = row.typed_whole("sheets", "Sheets, one a student", 30, 1, practice.MOST_VARIANTS)
        each = row.typed_whole("each", "Questions on each topic", 1, 1, practice.MOST_PER_TOPIC)
        seed = row.typed_whole("seed", "Seed", last, 0, LARGEST_SEED)
    st.session_state["homework seed"] = seed
    if not address.only("seed"):
        address.write({"seed": str(seed)})
    mistakes = options.draw(offer)
    st.warning("Anyone with the seed can make the key, and this page’s link holds the seed.")
    try:
        if mistakes:
            raise DataError(str(mistakes[0]))
        _files(data, topics, sheets, seed, each)
    except DataError as error:
        blocks.problem(error)


def _files(data: Dataset, topics: list[str], sheets: int, seed: int, each: int) -> None:
    practice.check_homework(data, topics, sheets, each)
    first = practice.homework(data, topics, 1, seed, each)

    def made() -> practice.Homework:
        return practice.homework(data, topics, sheets, seed, each)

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
