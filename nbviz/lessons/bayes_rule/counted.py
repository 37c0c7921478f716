"""A problem whose numbers are counted in the chosen table: one value of one feature."""

import math
from fractions import Fraction

import pandas as pd

from nbviz.datasets.cache import cached_per_dataset
from nbviz.datasets.dataset import Column, Dataset
from nbviz.lessons.bayes_rule.problems import MOST, Problem
from nbviz.lessons.shared.lesson import require
from nbviz.model.cut import SIDES
from nbviz.stage import chosen
from nbviz.stage.options import Options
from nbviz.text import sentences

NAME, TITLE = "table", "From the table"
MOST_ICONS = 1000
REST = "Any other"


def choose(data: Dataset, options: Options) -> tuple[Problem, str]:
    """The problem, and the hypothesis that is asked about."""
    require(data, options, 1, "categorical", "numeric")
    popover, among = (
        options.group("What is seen"),
        data.of_kind("categorical") + data.of_kind("numeric"),
    )
    used = chosen.columns(data, options.view)
    usual = next((column for column in used if column in among), among[0])
    column = popover.column("by", "Feature", among, usual.name)
    popover.resets("value", "p", *(f"l{k + 1}" for k in range(MOST)))
    if column.kind == "categorical":
        labels = data.categories(column.name)
        value = popover.label("value", "Its value", column, labels, data.start(column.name))
    else:
        sides = sentences.sides(data.mean(column.name), column)
        value = popover.menu("value", "Its value", dict(zip(SIDES[::-1], sides[::-1], strict=True)))
    popover.resets("p", *(f"l{k + 1}" for k in range(MOST)))
    counts = _counts(data, column, value)
    focus = popover.label(
        "of", "Ask about", data.target, counts.index, str(counts["size"].idxmin())
    )
    if len(counts) > MOST:
        popover.resets("p", "l1", "l2")
        rest = REST + "’" * (focus == REST)
        counts = counts.groupby(
            [focus if c == focus else rest for c in counts.index], sort=False
        ).sum()
    return _problem(data, column, value, counts), focus


@cached_per_dataset
def _counts(data: Dataset, column: Column, value: str) -> pd.DataFrame:
    """By class, the `sum` of the rows that have the value, and the `size` of all with no blank."""
    rows = data.rows.dropna(subset=column.name)
    x = rows[column.name]
    has = (
        x == value
        if column.kind == "categorical"
        else (x > data.mean(column.name)) == (value == SIDES[1])
    )
    return has.groupby(rows[data.target.name], observed=False).agg(["sum", "size"])


def _problem(data: Dataset, column: Column, value: str, counts: pd.DataFrame) -> Problem:
    if column.kind == "categorical":
        others = [label for label in data.categories(column.name) if label != value]
        seen = sentences.having(column, value)
        unseen = f"another {column.phrase}" if others[1:] else sentences.having(column, others[0])
    else:
        sides = [f"{column.phrase} {x}" for x in sentences.sides(data.mean(column.name), column)]
        seen, unseen = sides if value == SIDES[0] else sides[::-1]
    pairs, size = counts.to_numpy().tolist(), int(counts["size"].sum())
    each = (
        f"{n:,} of the {total:,} {c}" for c, (n, total) in zip(counts.index, pairs, strict=True)
    )
    blank = len(data.rows) - size
    story = f"{sentences.listed(each, most=MOST)} have {seen}."
    story += f" The {sentences.counted(blank, data)} with no {column.phrase} are left out." * bool(
        blank
    )
    return Problem(
        TITLE,
        story,
        tuple(counts.index),
        tuple(Fraction(total, size) for _, total in pairs),
        tuple(Fraction(n, total or 1) for n, total in pairs),
        *(seen, unseen, size, data.nouns),
        each=10 ** max(0, math.ceil(math.log10(size / MOST_ICONS))),
    )
