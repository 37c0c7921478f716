"""Homework: a different sheet for each student. `nbviz.export` writes its files."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from nbviz.core.progress import track
from nbviz.datasets.cache import cached_per_dataset
from nbviz.datasets.dataset import Dataset
from nbviz.model import DataError
from nbviz.practice.catalogue import TOPICS, draw, identity, require
from nbviz.practice.problem import Question
from nbviz.practice.seeded_random import SeededRandom

MOST_VARIANTS = 200
MOST_PER_TOPIC = 5
MOST_QUESTIONS = 2400  # some seconds of a server that a whole class may be sharing
LETTERS, DIGITS = "ACDEFGHJKLMNPQRTUVWXY", "2345679"  # none is easily taken for another


@dataclass(frozen=True)
class Homework:
    title: str
    seed: int
    set_mark: str
    """On every page and every row of answers, so that a sheet can be matched with its key."""
    sheets: tuple[tuple[Question, ...], ...]
    heading: str = ""
    """The lecturer's own title, in place of the table's."""
    instructions: str = ""


def homework(
    data: Dataset, topics: Iterable[str], variants: int, seed: int, per_topic: int = 1
) -> Homework:
    """Topics come in teaching order. More of anything leaves the other questions as they were."""
    ordered = check_homework(data, topics, variants, per_topic)
    sheets = tuple(
        tuple(each for t in ordered for each in _questions(data, t, seed, variant, per_topic))
        for variant in track(range(1, variants + 1), "Setting the questions")
    )
    return Homework(data.title, seed, _set_mark(data, ordered, seed, per_topic), sheets)


def _set_mark(data: Dataset, topics: list[str], seed: int, per_topic: int) -> str:
    """Nine characters that differ when the questions do. More sheets leave them as they were.

    Only the first three depend on the seed, so that the mark cannot single out a seed.
    """
    seeded = SeededRandom(seed, "set", per_topic, *topics, *data.counts.values(), *data.columns)
    unseeded = SeededRandom(_fingerprint(data.unnamed or data), per_topic, *topics)
    return "".join(
        [*map(seeded.pick, (LETTERS, DIGITS, LETTERS)), *map(unseeded.pick, (DIGITS, LETTERS) * 3)]
    )


@cached_per_dataset
def _fingerprint(data: Dataset) -> str:
    """A hash of all that questions are drawn from: each column's role, unit and cells."""
    digest = hashlib.sha256()
    for column in track([data.target, *data.columns.values()], "Marking the set"):
        digest.update(ascii((column.name, column.kind, column.counted, column.unit)).encode())
        cells = data.rows[column.name]
        if isinstance(cells.dtype, pd.CategoricalDtype):
            digest.update(ascii(cells.cat.categories.tolist()).encode())
            cells = cells.cat.codes
        if column.kind == "text":
            for text in cells.fillna(np.nan):
                digest.update(ascii(text).encode())
        else:  # in one byte order, and without NaN, whose bits differ between machines
            digest.update(cells.to_numpy(dtype="<f8", na_value=np.inf).tobytes())
    return digest.hexdigest()


def check_homework(
    data: Dataset, topics: Iterable[str], variants: int, per_topic: int
) -> list[str]:
    """The topics in teaching order, or a `DataError`, without drawing any question."""
    wanted = list(topics)
    if not wanted:
        raise DataError("The homework has no topic. Choose at least one.")
    for topic in wanted:
        require(data, topic)
    for what, number, most in (
        ("sheets", variants, MOST_VARIANTS),
        ("questions on each topic", per_topic, MOST_PER_TOPIC),
    ):
        if not isinstance(number, int) or not 1 <= number <= most:
            raise DataError(
                f"The number of {what} is {number}. Choose a whole number from 1 to {most}."
            )
    ordered = [topic for topic in TOPICS if topic in wanted]
    if (total := variants * len(ordered) * per_topic) > MOST_QUESTIONS:
        raise DataError(
            f"That makes {total:,} questions, and the limit is {MOST_QUESTIONS:,}. "
            "Choose fewer sheets, topics or questions on each topic."
        )
    return ordered


def _questions(data: Dataset, topic: str, seed: int, variant: int, size: int) -> Iterator[Question]:
    taken: list[object] = []
    for number in range(size):
        question = draw(data, topic, seed, variant, number, taken)
        taken.append(identity(question))
        yield question
