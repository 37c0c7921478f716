"""Homework: a different sheet for each student, the worked keys, and a table of the answers."""

import io
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from importlib.resources import files

import pandas as pd

from nbviz.datasets.dataset import Dataset
from nbviz.model import DataError
from nbviz.practice.catalogue import TOPICS, draw, identity, require
from nbviz.practice.dice import Dice
from nbviz.practice.problem import Question, written
from nbviz.practice.render import to_html
from nbviz.practice.tolerance import reach
from nbviz.tables import to_csv
from nbviz.text import escape

MOST_VARIANTS = 200
MOST_PER_TOPIC = 5
MOST_QUESTIONS = 2400  # some seconds of a server that a whole class may be sharing

INSTRUCTIONS = (
    "Show your working. Keep four figures along the way, and give each answer to three "
    "significant figures or as a fraction."
)
BLANK = '<span class="blank"></span>'
LETTERS, DIGITS = "ACDEFGHJKLMNPQRTUVWXY", "2345679"  # none is easily taken for another


@dataclass(frozen=True)
class Homework:
    title: str
    seed: int
    set_mark: str
    """On every page and every row of answers, so that a sheet can be matched with its key."""
    sheets: tuple[tuple[Question, ...], ...]

    def sheets_zip(self) -> bytes:
        """A file for each student, and one of them all for printing. None holds the seed."""
        articles = [self._sheet(number, sheet) for number, sheet in enumerate(self.sheets, 1)]
        pages = {f"sheet-{number:03}.html": [each] for number, each in enumerate(articles, 1)}
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for name, parts in {"all-sheets.html": articles, **pages}.items():
                entry = zipfile.ZipInfo(name)  # undated, so that a seed gives the same file
                entry.external_attr = 0o644 << 16
                page = _document(f"Homework: {self.title}", parts)
                archive.writestr(entry, page, zipfile.ZIP_DEFLATED)
        return buffer.getvalue()

    def keys_html(self) -> str:
        articles = [self._key(number, sheet) for number, sheet in enumerate(self.sheets, 1)]
        return _document(f"Homework keys: {self.title}", articles)

    def answers_csv(self) -> bytes:
        """A row for each question of each sheet."""
        rows = [
            {"sheet": number, "question": position, **_answer_row(question), "set": self.set_mark}
            for number, sheet in enumerate(self.sheets, 1)
            for position, question in enumerate(sheet, 1)
        ]
        return to_csv(pd.DataFrame(rows))

    def _sheet(self, number: int, sheet: Iterable[Question]) -> str:
        return _article(
            "sheet",
            f"Sheet {number}, set {self.set_mark}",
            f"Naive Bayes homework, sheet {number}: {self.title}",
            f'<p>Name {BLANK}</p><p class="note">{INSTRUCTIONS}</p>',
            (_section(i, question, _room(question)) for i, question in enumerate(sheet, 1)),
        )

    def _key(self, number: int, sheet: Sequence[Question]) -> str:
        answers = " ".join(
            f"<span>({i}) {escape.html(q.answer_text)}</span>" for i, q in enumerate(sheet, 1)
        )
        return _article(
            "key",
            f"Key to sheet {number}, set {self.set_mark}",
            f"Key to sheet {number}: {self.title}",
            f'<p class="note">Seed {self.seed}. Anyone with the seed can make this key.</p>'
            f'<p class="answers">{answers}</p>',
            (_section(i, question, _solution(question)) for i, question in enumerate(sheet, 1)),
        )


def homework(
    data: Dataset, topics: Iterable[str], variants: int, seed: int, per_topic: int = 1
) -> Homework:
    """Topics come in teaching order. More of anything leaves the other questions as they were."""
    ordered = check_homework(data, topics, variants, per_topic)
    sheets = tuple(
        tuple(
            each for topic in ordered for each in _questions(data, topic, seed, variant, per_topic)
        )
        for variant in range(1, variants + 1)
    )
    return Homework(data.title, seed, _set_mark(data, ordered, seed, per_topic), sheets)


def _set_mark(data: Dataset, topics: list[str], seed: int, per_topic: int) -> str:
    """One of only 3,087, so that it cannot single out a seed. More sheets leave it as it was."""
    dice = Dice(seed, "set", per_topic, *topics, *data.counts.values(), *data.columns)
    return "".join(map(dice.pick, (LETTERS, DIGITS, LETTERS)))


def check_homework(
    data: Dataset, topics: Iterable[str], variants: int, per_topic: int
) -> list[str]:
    """The topics in teaching order, or a `DataError`, without drawing any question."""
    wanted = list(topics)
    if not wanted:
        raise DataError("The homework has no topic. Choose at least one.")
    for topic in wanted:
        require(data, topic)
    _require_between("The number of sheets", variants, MOST_VARIANTS)
    _require_between("The number of questions on each topic", per_topic, MOST_PER_TOPIC)
    ordered = [topic for topic in TOPICS if topic in wanted]
    if (total := variants * len(ordered) * per_topic) > MOST_QUESTIONS:
        raise DataError(
            f"That makes {total:,} questions, and the limit is {MOST_QUESTIONS:,}. "
            "Choose fewer sheets, topics or questions on each topic."
        )
    return ordered


def _require_between(what: str, number: int, most: int) -> None:
    if not isinstance(number, int) or not 1 <= number <= most:
        raise DataError(f"{what} is {number}. Choose a whole number from 1 to {most}.")


def _questions(data: Dataset, topic: str, seed: int, variant: int, size: int) -> Iterator[Question]:
    taken: list[object] = []
    for number in range(size):
        question = draw(data, topic, seed, variant, number, taken)
        taken.append(identity(question))
        yield question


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


def _document(title: str, articles: Iterable[str]) -> str:
    style = files(__package__).joinpath("sheet.css").read_text(encoding="utf-8")
    return "\n".join(
        (
            '<!doctype html>\n<html lang="en-GB">\n<head>\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{escape.html(title)}</title>\n<style>\n{style}</style>\n</head>\n<body>",
            *articles,
            "</body>\n</html>\n",
        )
    )


def _article(style: str, running: str, heading: str, preamble: str, sections: Iterable[str]) -> str:
    opening = f'<article class="{style}"><header>{running}</header><h1>{escape.html(heading)}</h1>'
    return "\n".join((opening, preamble, *sections, "</article>"))


def _section(position: int, question: Question, ending: str) -> str:
    choices = [f"({letter}) {text}" for letter, text in question.choices.items()]
    heading = f"<h2>{position}. {escape.html(TOPICS[question.topic])}</h2>"
    return f"<section>{heading}\n{to_html([*question.prompt, *choices])}\n{ending}</section>"


def _room(question: Question) -> str:
    style = "choose" if question.choices else "room"
    return f'<p class="{style}">Answer {BLANK} {escape.html(question.unit)}</p>'


def _solution(question: Question) -> str:
    return (
        f"<p><strong>Answer: {escape.html(question.answer_text)}</strong></p>"
        f'<div class="working">{to_html(question.working)}</div>'
        f'<p class="note">Mistakes to look for. {escape.html(_known_mistakes(question))}.</p>'
    )
