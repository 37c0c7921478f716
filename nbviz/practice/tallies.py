"""Any column as counts: its categories, the two sides of a cut, or whether a word appears."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice

import numpy as np
import pandas as pd

from nbviz.datasets.cache import cached_per_dataset
from nbviz.datasets.dataset import Column, Dataset
from nbviz.model import Explanation, bayes
from nbviz.model.arithmetic import Ints
from nbviz.model.tokens import tokenize
from nbviz.practice import events
from nbviz.practice.blocks import Tabular, table
from nbviz.practice.events import Event
from nbviz.practice.seeded_random import SeededRandom
from nbviz.practice.tolerance import second_figure

MOST_FEATURES = 12
MOST_SHOWN = 4
COMMON_WORDS = 200
SMALL_TABLE = 30

Cells = tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class Tally:
    """A row of counts for each class, and a column for each outcome."""

    column: Column
    classes: tuple[Event, ...]
    outcomes: tuple[Event, ...]
    counts: Cells
    cut: float | None = None
    made_up: bool = False

    @property
    def sizes(self) -> list[int]:
        return [sum(row) for row in self.counts]

    @property
    def seen(self) -> list[int]:
        return [sum(column) for column in zip(*self.counts, strict=True)]

    @property
    def total(self) -> int:
        return sum(self.sizes)

    @property
    def of_a_word(self) -> bool:
        return self.column.kind == "text" or self.column.counted

    @property
    def pooled(self) -> bool:
        return any(event.value is None for event in (*self.classes, *self.outcomes))

    def pick_cell(self, rng: SeededRandom) -> tuple[int, int]:
        """A row and a column, of which neither is the pooled one."""
        i, j = (
            rng.pick([k for k, event in enumerate(side) if event.value is not None])
            for side in (self.classes, self.outcomes)
        )
        return i, j

    def explain(self, j: int) -> Explanation:
        """Bayes' rule, given outcome `j`."""
        rows = {c.name: row for c, row in zip(self.classes, self.counts, strict=True)}
        sizes = {name: sum(row) for name, row in rows.items()}
        return bayes(sizes, {name: Fraction(row[j], sizes[name]) for name, row in rows.items()})

    def without(self, i: int, j: int) -> "Tally":
        """With a count of 0 in one cell."""
        row = (*self.counts[i][:j], 0, *self.counts[i][j + 1 :])
        return replace(self, counts=(*self.counts[:i], row, *self.counts[i + 1 :]))

    def table(self, corner: str, margins: bool = False) -> Tabular:
        header = [corner, *(outcome.heading for outcome in self.outcomes)]
        rows: list[list[object]] = [
            [c.heading, *row] for c, row in zip(self.classes, self.counts, strict=True)
        ]
        if not margins:
            return table(header, rows)
        rows = [[*row, size] for row, size in zip(rows, self.sizes, strict=True)]
        return table([*header, "Total"], [*rows, ["Total", *self.seen, self.total]])


@cached_per_dataset
def features(data: Dataset) -> tuple[tuple[Tally, ...], ...]:
    """The first few features that vary, each with its ways to be counted. A word is a feature."""

    def each() -> Iterator[list[Tally]]:
        for column in data.columns.values():
            if column.kind == "text":
                yield from ([tally] for tally in _by_word(data, column))
            elif column.counted:
                yield [_by_occurrence(data, column)]
            else:
                yield [*(_by_cut if column.kind == "numeric" else _by_category)(data, column)]

    usable = ([t for t in ways if min(len(t.classes), len(t.outcomes)) > 1] for ways in each())
    return tuple(islice((tuple(ways) for ways in usable if ways), MOST_FEATURES))


def draw_tally(data: Dataset, rng: SeededRandom, small: bool = False) -> Tally:
    """A table that fits on a page. `small` favours counts that a pseudo-count can move."""
    tally = rng.pick(rng.pick(features(data)))
    rows, columns = _groups(tally.sizes, rng), _groups(tally.seen, rng)
    tally = replace(
        tally,
        classes=_named(tally.classes, rows),
        outcomes=_named(tally.outcomes, columns),
        counts=_summed(tally.counts, rows, columns),
    )
    if should_invent(data, rng) or (small and (tally.pooled or rng.chance(1, 2))):
        largest = 20 if small else 90
        counts = tuple(_invented_row(row, rng.between(8, largest), rng) for row in tally.counts)
        return replace(tally, counts=counts, made_up=True)
    return tally


def should_invent(data: Dataset, rng: SeededRandom) -> bool:
    """Whether to make the figures up.

    A small table holds few questions, and any table may hold none that is fair: with equal
    classes, to ignore the base rate is to get the right answer.
    """
    return rng.chance(5 if len(data.rows) < SMALL_TABLE else 1, 6)


def introduce(data: Dataset, tally: Tally) -> str:
    classes = events.mention(events.target(data))
    by = f"{classes} and {events.mention(tally.column)}"
    if tally.of_a_word:
        by = f"{classes}, and by whether {tally.outcomes[0].that}"
    if tally.made_up:
        return f"A made-up survey counts {tally.total:,} {data.nouns} by {by}."
    blanks = " It leaves out those with no value." if tally.total < len(data.rows) else ""
    return f"The table counts {tally.total:,} {data.nouns} by {by}.{blanks}"


def _invented_row(row: Sequence[int], size: int, rng: SeededRandom) -> tuple[int, ...]:
    """About `size` cases, spread roughly as in the real row."""
    weights = [20 * count // sum(row) + rng.below(8) for count in row]
    return tuple(size * weight // sum(weights) for weight in weights)


def _groups(sizes: list[int], rng: SeededRandom) -> list[list[int]]:
    """Each on its own if there are few; otherwise some of the largest, and then all the rest."""
    positions = range(len(sizes))
    if len(sizes) <= MOST_SHOWN:
        return [[i] for i in positions]
    largest = sorted(positions, key=lambda i: -sizes[i])[: 3 * MOST_SHOWN]
    kept = sorted(rng.sample(largest, MOST_SHOWN - 1))
    return [*([i] for i in kept), [i for i in positions if i not in kept]]


def _named(options: Sequence[Event], groups: list[list[int]]) -> tuple[Event, ...]:
    kept = tuple(options[group[0]] for group in groups if len(group) == 1)
    return kept if len(kept) == len(groups) else (*kept, events.the_rest(kept))


def _summed(counts: Cells, rows: list[list[int]], columns: list[list[int]]) -> Cells:
    return tuple(
        tuple(sum(counts[i][j] for i in down for j in across) for across in columns)
        for down in rows
    )


def _by_category(data: Dataset, column: Column) -> Iterator[Tally]:
    outcomes = [events.category(column, str(label)) for label in data.categories(column.name)]
    codes = np.asarray(data.rows[column.name].cat.codes, dtype=np.intp)
    yield _tally(data, column, outcomes, _crosstab(data, codes, len(outcomes)))


def _by_cut(data: Dataset, column: Column) -> Iterator[Tally]:
    """Cuts at round numbers near the middle deciles."""
    x = data.rows[column.name].to_numpy(dtype=float, na_value=np.nan)
    ordered = np.sort(x[~np.isnan(x)])
    if len(ordered) == 0 or ordered[0] == ordered[-1]:
        return
    deciles = [float(ordered[(len(ordered) - 1) * i // 10]) for i in range(11)]
    step = second_figure(deciles[9] - deciles[1] or deciles[10] - deciles[0])
    rounded = {float(round(Fraction(repr(at)) / step) * step) for at in deciles[2:9]}
    for cut in sorted(at for at in rounded if deciles[0] <= at < deciles[10]) or deciles[:1]:
        halves = ordered[ordered <= cut], ordered[ordered > cut]
        outcomes = [
            events.side(column, cut, above, float(half[len(half) // 2]))
            for above, half in zip((False, True), halves, strict=True)
        ]
        counts = _crosstab(data, np.where(np.isnan(x), -1, x > cut), 2)
        yield replace(_tally(data, column, outcomes, counts), cut=cut)


def _by_occurrence(data: Dataset, column: Column) -> Tally:
    """A blank is a count of 0, as it is in the model."""
    absent = ~(data.rows[column.name].to_numpy(dtype=float, na_value=0) > 0)
    outcomes = [events.counted_word(column, present) for present in (True, False)]
    return _tally(data, column, outcomes, _crosstab(data, absent.astype(np.intp), 2))


def _by_word(data: Dataset, column: Column) -> Iterator[Tally]:
    """The common words, with those whose use differs most between the classes first."""
    with_word: list[Counter[str]] = [Counter() for _ in data.classes]
    sizes = [0] * len(data.classes)
    for k, text in zip(_class_codes(data).tolist(), data.rows[column.name], strict=True):
        if not pd.isna(text):
            with_word[k].update(set(tokenize(str(text))))
            sizes[k] += 1
    overall: Counter[str] = Counter()
    for words in with_word:
        overall.update(words)

    def contrast(word: str) -> Fraction:
        rates = [Fraction(words[word], n) for words, n in zip(with_word, sizes, strict=True) if n]
        return max(rates) - min(rates)

    common = sorted(overall, key=lambda word: (-overall[word], word))[:COMMON_WORDS]
    for word in sorted(common, key=contrast, reverse=True):
        outcomes = [events.word(column, word, present) for present in (True, False)]
        counts = [(words[word], n - words[word]) for words, n in zip(with_word, sizes, strict=True)]
        yield _tally(data, column, outcomes, np.array(counts))


def _class_codes(data: Dataset) -> Ints:
    return np.asarray(data.rows[data.target.name].cat.codes, dtype=np.intp)


def _crosstab(data: Dataset, codes: Ints, outcomes: int) -> Ints:
    counts = np.zeros((len(data.classes), outcomes), dtype=np.intp)
    np.add.at(counts, (_class_codes(data)[codes >= 0], codes[codes >= 0]), 1)
    return counts


def _tally(data: Dataset, column: Column, outcomes: list[Event], counts: Ints) -> Tally:
    """Without the classes and outcomes that have nothing to count."""
    rows, columns = np.flatnonzero(counts.sum(axis=1)), np.flatnonzero(counts.sum(axis=0))
    return Tally(
        column,
        tuple(events.class_of(data, data.classes[i]) for i in rows),
        tuple(outcomes[j] for j in columns),
        tuple(map(tuple, counts[np.ix_(rows, columns)].tolist())),
    )
