"""A problem whose numbers are counted in the chosen table: one value of one feature."""

import math
from fractions import Fraction

import numpy as np
import pandas as pd

from nbviz.datasets.cache import cached_per_dataset
from nbviz.datasets.dataset import Column, Dataset, Kind
from nbviz.lessons.bayes_rule.names import LIKELIHOODS
from nbviz.lessons.bayes_rule.problems import MOST, Problem
from nbviz.model import Words
from nbviz.model.categorical import commonest_first
from nbviz.model.cut import SIDES
from nbviz.stage import chosen
from nbviz.stage.options import Options
from nbviz.text import sentences

NAME, TITLE = "table", "From the table"
MOST_ICONS, MOST_WORDS = 1000, 200
KINDS: tuple[Kind, ...] = ("categorical", "numeric", "text")
REST = "Any other"


def choose(data: Dataset, options: Options) -> tuple[Problem, str]:
    """The problem, and the hypothesis that is asked about."""
    popover = options.group("What is seen")
    among = [column for kind in KINDS for column in data.of_kind(kind)]
    usual = chosen.columns(data, options.view) or among
    column = popover.column("by", "Feature", among, usual[0].name)
    popover.resets("value", "p", *LIKELIHOODS)
    if column.kind == "categorical":
        labels = data.categories(column.name)
        value = popover.label("value", "Its value", column, labels, data.start(column.name))
    elif column.kind == "text":
        value = popover.menu(
            "value", "A word", {word: word for word in _words(data, column).columns}
        )
    else:
        sides = sentences.sides(data.mean(column.name), column)
        value = popover.menu("value", "Its value", dict(zip(SIDES[::-1], sides[::-1], strict=True)))
    popover.resets("p", *LIKELIHOODS)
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
def _words(data: Dataset, column: Column) -> pd.DataFrame:
    """By class, how many texts have each of the commonest words. The most telling come first."""
    words = data.model(((column.name, Words(event="bernoulli")),)).likelihoods[column.name]
    common = commonest_first(words.counts)[:MOST_WORDS]
    shares = words.counts[:, common] / np.maximum(words.totals, 1)[:, None]
    order = common[np.argsort(-np.ptp(shares, axis=0).round(9), kind="stable")]
    return pd.DataFrame(words.counts[:, order], data.classes, [words.vocabulary[j] for j in order])


@cached_per_dataset
def _counts(data: Dataset, column: Column, value: str) -> pd.DataFrame:
    """By class, the `sum` of the rows that have the value, and the `size` of all with no blank."""
    rows = data.rows.dropna(subset=column.name)
    if column.kind == "text":
        sizes = rows[data.target.name].value_counts(sort=False).to_numpy()
        return pd.DataFrame({"sum": _words(data, column)[value], "size": sizes})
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
    elif column.kind == "text":
        seen, unseen = f"“{value}”", f"no “{value}”"
    else:
        sides = [f"{column.phrase} {x}" for x in sentences.sides(data.mean(column.name), column)]
        seen, unseen = sides if value == SIDES[0] else sides[::-1]
    pairs, size = counts.to_numpy().tolist(), int(counts["size"].sum())
    each = (
        f"{n:,} of the {total:,} “{c}”" for c, (n, total) in zip(counts.index, pairs, strict=True)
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
