"""A table as the lessons see it: a class column, described features, and a test case."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Literal

import numpy as np
import pandas as pd

from nbviz.core.caching import cached_property
from nbviz.core.progress import labelled
from nbviz.datasets import budget
from nbviz.datasets.cache import cached_per_column, cached_per_dataset
from nbviz.datasets.grid import Grid
from nbviz.model import Categorical, Counts, Gaussian, Model, Note, Words, fit
from nbviz.model.cut import Cut
from nbviz.model.family import Family

Kind = Literal["numeric", "categorical", "text"]
Features = tuple[tuple[str, Family], ...]
"""Columns with their families, in a form that can be a cache key."""

MOST_DRAWN, FEW_ROWS = 2000, 30
MANY_LABELS, LONG_TEXT = 20, 200
LARGER_UNITS = {"mm": ("cm", 10), "cm": ("m", 100), "g": ("kg", 1000)}


@dataclass(frozen=True)
class Column:
    name: str
    kind: Kind
    label: str
    """For a heading: "Bill length"."""
    phrase: str
    """For the middle of a sentence: "bill length"."""
    unit: str = ""
    scale: int = 1
    """How many of the table's own units make one `unit`."""
    counted: bool = False
    """Whether it is numbers that count one word, in a document-term matrix."""
    renamed: tuple[tuple[str, str], ...] = ()
    """Labels as the file spells them, each with the name that the rows now have in its place."""

    def spelled(self, label: Any) -> Any:
        """As the file has it, which is how links and scripts name it."""
        return next((own for own, shown in self.renamed if shown == label), label)

    def titles(self, labels: Iterable[str]) -> dict[str, str]:
        """For a menu: each label, by its spelling in a link."""
        spellings = {shown: own for own, shown in self.renamed}
        return {spellings.get(label, label): label for label in labels}

    @property
    def is_as_typed(self) -> bool:
        """Whether all that we can call it is what someone typed, which may not be a noun."""
        return self.phrase == self.label

    @property
    def title(self) -> str:
        return f"{self.label} ({self.unit})" if self.unit else self.label

    @property
    def base_unit(self) -> str:
        """The unit as "per" and "²" need it: a score that is "out of 20" rises by the point."""
        return "point" if self.unit.startswith("out of ") else self.unit

    @property
    def per(self) -> str:
        """The unit of a density: "per mm", "per 10 ft"."""
        unit = (
            self.unit.replace("tens of", "10").replace("tens", "10")
            if self.scale > 1
            else self.base_unit
        )
        return f"per {unit}" if unit else ""

    @property
    def larger(self) -> "Column":
        """The same measurement in a larger unit."""
        tens = f"tens of {self.unit}" if self.unit and self.unit == self.base_unit else "tens"
        unit, scale = LARGER_UNITS.get(self.unit, (tens, 10))
        return replace(self, unit=unit, scale=scale)


@dataclass(frozen=True, eq=False)
class Dataset:
    name: str
    title: str
    table: pd.DataFrame
    """Every row, as /data shows it."""
    rows: pd.DataFrame
    """The rows that the lessons learn from."""
    target: Column
    columns: Mapping[str, Column]
    """The features, with those that make the best first example first."""
    noun: str = "row"
    nouns: str = "rows"
    case: Mapping[str, Any] = field(default_factory=dict)
    """What is observed about the test case before anyone moves it."""
    split: str | None = None
    """A measurement that the course first meets as above or not above its mean."""
    credit: str = ""
    notes: tuple[Note, ...] = ()
    names: Mapping[str, str] = field(default_factory=dict)
    """What its columns and labels have been renamed to: see `names.py`."""
    unnamed: "Dataset | None" = field(default=None, repr=False)
    """The same table before that."""
    ranges: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    """For the axes whose ends have been chosen."""
    caches: dict[object, object] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def classes(self) -> tuple[str, ...]:
        return tuple(self.rows[self.target.name].cat.categories)

    @cached_property
    def counts(self) -> dict[str, int]:
        sizes = self.rows[self.target.name].value_counts()
        return {c: int(sizes[c]) for c in self.classes}

    @cached_property
    def rarest(self) -> str:
        """The class that a lesson follows unless told otherwise: base rates hit it hardest."""
        return min(self.classes, key=self.counts.__getitem__)

    @cached_property
    def commonest(self) -> str:
        return max(self.classes, key=self.counts.__getitem__)

    def of_kind(self, *kinds: Kind) -> list[Column]:
        return [column for column in self.columns.values() if column.kind in kinds]

    @property
    def size(self) -> int:
        return self.rows.size

    @cached_per_column
    def is_unwieldy(self, name: str) -> bool:
        """Too many labels, or too long a text, to make a first example."""
        if self.columns[name].kind == "text":
            return bool(self.rows[name].str.len().median() > LONG_TEXT)
        return self.columns[name].kind == "categorical" and len(self.categories(name)) > MANY_LABELS

    @cached_property
    def lead(self) -> list[Column]:
        """The running example: one or two features, or one text, or all the counts of words."""
        if counts := [column for column in self.columns.values() if column.counted]:
            return counts
        ranked = sorted(self.columns.values(), key=lambda c: self.is_unwieldy(c.name))
        return (
            ranked[:1] if ranked[0].kind == "text" else [c for c in ranked if c.kind != "text"][:2]
        )

    @cached_property
    def drawn(self) -> pd.DataFrame:
        """The rows to draw as points: all of them, or a sample in which every class appears."""
        most = min(MOST_DRAWN, budget.DRAWN // len(self.classes))
        if len(self.rows) <= most:
            return self.rows
        sample = self.rows.sample(most, random_state=0).index
        return self.rows.loc[sample.union(self.rows[self.target.name].drop_duplicates().index)]

    @cached_per_column
    def extent(self, name: str) -> tuple[float, float]:
        x = self.rows[name].to_numpy()
        return float(np.fmin.reduce(x)), float(np.fmax.reduce(x))

    @cached_per_column
    def whole_grid(self, name: str) -> Grid:
        """Curves fitted to a few rows reach well beyond them, and get wider margins."""
        return Grid.around(*self.extent(name), margin=0.4 if len(self.rows) < FEW_ROWS else 0.12)

    @cached_per_column
    def grid(self, name: str) -> Grid:
        """For sliders and axes. A long tail is left off, if it would take over half the room."""
        if name in self.ranges:
            return Grid.around(*self.ranges[name], margin=0)
        (least, most), (low, high) = self.extent(name), self._bulk(name)
        has_a_tail = len(self.rows) >= FEW_ROWS and 0 < high - low < (most - least) / 2
        return Grid.around(low, high) if has_a_tail else self.whole_grid(name)

    def _bulk(self, name: str) -> tuple[float, float]:
        """Within Tukey's far fences, with the middle 90% of the rows and each class's median."""
        x, (least, most) = self.rows[name], self.extent(name)
        low, first, third, high = x.quantile([0.05, 0.25, 0.75, 0.95])
        medians = x.groupby(self.rows[self.target.name], observed=True).median()
        reach = 3 * (third - first)
        low, high = min(low, first - reach, medians.min()), max(high, third + reach, medians.max())
        return max(float(low), least), min(float(high), most)

    @cached_per_column
    def axis_title(self, name: str) -> str:
        """It says how many rows the axis leaves out, so that a saved figure does too."""
        grid, title = self.grid(name), self.columns[name].title
        outside = int(((self.rows[name] < grid.low) | (self.rows[name] > grid.high)).sum())
        short = title if len(title) <= 28 else f"{title[:27]}…"
        return f"{short}: {outside:,} outside" if outside else title

    @partial(cached_per_dataset, size=8)
    def with_ranges(self, *ranges: tuple[str, tuple[float, float]]) -> "Dataset":
        return replace(self, ranges=dict(ranges))

    @cached_per_column
    def mean(self, name: str) -> float:
        """The mean, rounded far enough below the slider's step to be typed back in."""
        places = 3 - int(np.floor(np.log10(self.whole_grid(name).step)))
        mean, (least, most) = float(self.rows[name].mean()), self.extent(name)
        return rounded if least <= (rounded := round(mean, places)) < most else mean

    @cached_per_column
    def is_whole(self, name: str) -> bool:
        x = self.rows[name].to_numpy()
        return not (x > np.floor(x)).any()

    def categories(self, name: str) -> tuple[str, ...]:
        return tuple(self.rows[name].cat.categories.tolist())

    @cached_per_column
    def start(self, name: str) -> Any:
        """The test case's value until it is moved: as observed, or else a typical one."""
        if name in self.case:
            return self.case[name]
        if self.columns[name].counted:  # most words are in few rows, so a typical row has none
            return float(np.nan_to_num(self._first_with_words[name]))
        values = self.rows[name].dropna()
        match self.columns[name].kind:
            case "numeric":
                return self.whole_grid(name).nearest(values.median())
            case "categorical":
                return values.mode().iloc[0]
            case "text":
                text = values.iloc[0]
                return text if len(text) <= LONG_TEXT else text[:LONG_TEXT].rsplit(" ", 1)[0]

    @cached_property
    def _first_with_words(self) -> dict[Any, float]:
        some = self.rows.head(100)[[c.name for c in self.lead]]
        return some.iloc[int((some.sum(axis=1) > 0).argmax())].to_dict()

    def features(self, columns: Iterable[Column], alpha: float = 0) -> Features:
        """Each column with the usual family for its kind. `alpha` smooths the categories."""
        usual: dict[Kind, Family] = {
            "numeric": Gaussian(),
            "categorical": Categorical(alpha),
            "text": Words(),
        }
        return tuple((c.name, Counts() if c.counted else usual[c.kind]) for c in columns)

    def cut(self, name: str, alpha: float = 0) -> Cut:
        return Cut(self.mean(name), alpha)

    @cached_per_dataset
    def model(self, features: Features) -> Model:
        with labelled("Fitting"):
            return fit(self.rows, self.target.name, dict(features))

    @cached_per_dataset
    def in_larger_unit(self, name: str) -> "Dataset":
        """Only this measurement, converted: millimetres become centimetres."""
        column = self.columns[name].larger
        rows = self.rows[[self.target.name]].assign(**{name: self.rows[name] / column.scale})
        start = float(f"{self.start(name) / column.scale:.15g}")
        ranges = {n: (a / column.scale, b / column.scale) for n, (a, b) in self.ranges.items()}
        converted: dict[str, Any] = {"case": {name: start}, "ranges": ranges}
        return replace(self, table=rows, rows=rows, columns={name: column}, **converted)

    @cached_property
    def rows_as_spelled(self) -> pd.DataFrame:
        """With the file's own labels."""
        rows = self.rows.copy(deep=False)
        for column in (self.target, *self.columns.values()):
            if column.renamed:
                rows[column.name] = rows[column.name].cat.rename_categories(column.spelled)
        return rows
