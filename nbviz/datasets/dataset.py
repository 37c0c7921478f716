"""A table as the lessons see it: a class column, described features, and a test case."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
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

MOST_DRAWN = 2000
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

    @property
    def is_as_typed(self) -> bool:
        """Whether all that we can call it is the header of someone's file."""
        return self.phrase == self.label == self.name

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
    def grid(self, name: str) -> Grid:
        """Curves fitted to a few rows reach well beyond them, and get wider margins."""
        return Grid.around(*self.extent(name), margin=0.4 if len(self.rows) < 30 else 0.12)

    @cached_per_column
    def mean(self, name: str) -> float:
        """The mean, rounded far enough below the slider's step to be typed back in."""
        places = 3 - int(np.floor(np.log10(self.grid(name).step)))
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
                return self.grid(name).nearest(values.median())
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
        return replace(self, table=rows, rows=rows, columns={name: column}, case={name: start})
