"""A homework's files: the students' sheets, the worked keys, and a table of the answers."""

from functools import cache
from typing import Any

import pandas as pd

from nbviz.export.files import TEMPLATES, zipped
from nbviz.practice import TOPICS, Homework, Question, to_html
from nbviz.practice.problem import written
from nbviz.practice.tolerance import reach
from nbviz.tables import to_csv


def sheets_zip(work: Homework) -> bytes:
    """A file for each student, and one of them all for printing. None holds the seed."""
    articles = [_macros().sheet(work, n, sheet) for n, sheet in enumerate(work.sheets, 1)]
    pages = {f"sheet-{n:03}.html": [each] for n, each in enumerate(articles, 1)}
    return zipped(
        (name, _macros().page(work.heading or f"Homework: {work.title}", parts))
        for name, parts in {"all-sheets.html": articles, **pages}.items()
    )


def keys_html(work: Homework) -> str:
    articles = [_macros().key(work, n, sheet) for n, sheet in enumerate(work.sheets, 1)]
    return str(_macros().page(f"Homework keys: {work.heading or work.title}", articles))


def answers_csv(work: Homework) -> bytes:
    """A row for each question of each sheet."""
    rows = [
        {"sheet": number, "question": position, **_answer_row(question), "set": work.set_mark}
        for number, sheet in enumerate(work.sheets, 1)
        for position, question in enumerate(sheet, 1)
    ]
    return to_csv(pd.DataFrame(rows))


def _answer_row(question: Question) -> dict[str, object]:
    """Numbers and letters have a column each, so that a spreadsheet can calculate with numbers."""
    key = question.answer
    row: dict[str, object] = {"topic": TOPICS[question.topic]}
    if isinstance(key, str):
        row |= {"answer": None, "tolerance": None, "choice": key}
    else:
        answer, tolerance = (float(f"{float(x):.6g}") for x in (key, reach(key, question.scale)))
        row |= {"answer": answer, "tolerance": tolerance, "choice": ""}
    return row | {"unit": question.unit, "mistakes": _known_mistakes(question)}


def _known_mistakes(question: Question) -> str:
    return "; ".join(f"{m.name}: {written(m.value)}" for m in question.mistakes)


@cache
def _macros() -> Any:
    names = {"topics": TOPICS, "to_html": to_html, "known_mistakes": _known_mistakes}
    return TEMPLATES.get_template("sheet.html").make_module(names)
