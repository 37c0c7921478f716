"""One share that the model estimates: how often one class has one label, side or word."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from nbviz.core.progress import track
from nbviz.datasets.cache import cached_per_dataset
from nbviz.datasets.dataset import Column, Dataset
from nbviz.evaluation.estimates import Tally
from nbviz.evaluation.splits import shuffle_within_classes
from nbviz.lessons.estimates.controls import SLIDER_KEYS
from nbviz.lessons.shared import choosing
from nbviz.model import Note, Words
from nbviz.model.arithmetic import Floats
from nbviz.model.cut import SIDES
from nbviz.model.tokens import as_texts, bags
from nbviz.stage import chosen
from nbviz.stage.options import Options, Titles
from nbviz.text import numbers, sentences

MOST_WORDS = 500


@dataclass(frozen=True, eq=False)
class Counted:
    label: str
    """The class."""
    things: str
    """Plain text for what is counted: “Chinstrap” penguins."""
    outcome: str
    """And for what some of them do: have island Dream."""
    outcomes: int
    """How many the model tells apart, of which this is one."""
    running: Floats
    """The hits and misses after 0, 1, 2, … of the class's rows, in a fixed random order."""
    notes: tuple[Note, ...]

    @property
    def size(self) -> int:
        return self.running.size

    @property
    def rows(self) -> int:
        return len(self.running) - 1

    def after(self, rows: float) -> Tally:
        return Tally(*self.running[int(rows)].tolist())

    @property
    def tally(self) -> Tally:
        return self.after(self.rows)


def choose(data: Dataset, options: Options) -> Counted:
    view, options = options.view, options.group("What to count")
    label = options.one_class(data, "Among")
    options.resets(*SLIDER_KEYS)
    columns = sorted(data.columns.values(), key=lambda c: c.name != data.split)
    usual = chosen.first(data, view, columns)[0].name
    column = options.column("by", "Feature", columns, usual)
    options.resets("value", *SLIDER_KEYS)
    family = chosen.family_name(view, column)
    if column.kind == "text":
        choosing.families(options, [column])
        options.resets(*SLIDER_KEYS)
    elif column.counted and family == "counts":
        return _count(data, label, column, family, column.name)
    if column.kind == "categorical":
        value = options.label(
            "value", "Count", column, _values(data, column), data.start(column.name)
        )
    else:
        value = options.menu("value", "Count", _values(data, column))
    options.resets(*SLIDER_KEYS)
    return _count(data, label, column, family, value)


def number(x: float) -> str:
    """A count, to which α may have added a fraction."""
    return numbers.value(float(f"{x:.12g}"))


def ratio(tally: Tally) -> str:
    """7/68 = 0.1029"""
    if not tally.total:
        return "–"
    return f"{number(tally.hits)}/{number(tally.total)} = {numbers.figure(tally.peak)}"


@cached_per_dataset
def _values(data: Dataset, column: Column) -> Titles:
    if column.kind == "numeric":
        sides = sentences.sides(data.mean(column.name), column)
        return dict(zip(SIDES[::-1], sides[::-1], strict=True))
    if column.kind == "categorical":
        return {label: label for label in data.categories(column.name)}
    words = data.model(((column.name, Words()),)).likelihoods[column.name]
    commonest = np.argsort(-words.counts.sum(axis=0), kind="stable")[:MOST_WORDS]
    return {words.vocabulary[j]: words.vocabulary[j] for j in commonest}


@cached_per_dataset
def _count(data: Dataset, label: str, column: Column, family: str, value: str) -> Counted:
    own = (data.rows[data.target.name] == label).to_numpy()
    values, things = data.rows[column.name][own], f"“{label}” {data.nouns}"
    if column.counted and family == "counts":
        hits, outcomes = values.fillna(0).to_numpy(), len(data.lead)
        trials = _lengths(data)[own]
    elif column.kind == "text":
        hits, trials = _words(values.dropna(), value, once=family == "presence")
        known = data.model(((column.name, Words()),)).likelihoods[column.name].vocabulary
        outcomes = 2 if family == "presence" else len(known)
    else:
        x, outcomes = values.dropna(), len(_values(data, column))
        if column.kind == "numeric":
            x = (x > data.mean(column.name)).map(dict(zip((False, True), SIDES, strict=True)))
        hits, trials = (x == value).to_numpy(), np.ones(len(x))

    order = shuffle_within_classes(np.zeros(len(hits), np.intp), seed=0)
    steps = np.column_stack([hits, np.maximum(trials - hits, 0)])[order]
    running = np.pad(steps.cumsum(axis=0, dtype=float), [(1, 0), (0, 0)])
    notes = tuple(_notes(data, column, family, things, len(values) - len(hits)))
    if family == "counts":
        return Counted(label, f"words in {things}", f"are “{value}”", outcomes, running, notes)
    return Counted(label, things, _outcome(data, column, value), outcomes, running, notes)


def _words(texts: "pd.Series[str]", word: str, *, once: bool) -> tuple[Floats, Floats]:
    """For each text, how often it has the word, and out of how many chances."""
    rows, words = bags(as_texts(texts), once=once)
    by_text = partial(np.bincount, minlength=len(texts))
    hits = by_text(rows[words.recode([word]).codes == 0]).astype(float)
    return hits, np.ones(len(texts)) if once else by_text(rows).astype(float)


@cached_per_dataset
def _lengths(data: Dataset) -> Floats:
    """The number of words in each row of a document-term matrix."""
    return np.asarray(sum(np.nan_to_num(data.rows[c.name].to_numpy()) for c in track(data.lead)))


def _outcome(data: Dataset, column: Column, value: str) -> str:
    if column.kind == "numeric":
        return f"have {column.phrase} {_values(data, column)[value]}"
    return f"have {f'“{value}”' if column.kind == 'text' else sentences.having(column, value)}"


def _notes(data: Dataset, column: Column, family: str, things: str, blank: int) -> Iterator[Note]:
    if column.kind == "numeric" and family != "counts":
        yield from sentences.cut_at_the_mean(data, {column.name: data.cut(column.name)})
    if blank:
        message = f"Left out: {blank:,} of the {things}, where {column.phrase} is blank."
        yield Note("missing_values", message)
