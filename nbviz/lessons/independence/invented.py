"""Rows that the naive model invents, beside the real ones: the correlations are gone."""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from nbviz.datasets.cache import cached_per_dataset
from nbviz.datasets.dataset import Column, Dataset
from nbviz.evaluation.correlation import correlate
from nbviz.figures import maps, theme
from nbviz.lessons.independence import correlation, ellipses
from nbviz.lessons.shared import choosing
from nbviz.lessons.shared.lesson import (
    Block,
    FigureDownloads,
    Lesson,
    Question,
    looked_up,
    require,
    sampled,
)
from nbviz.stage import panels
from nbviz.stage.controls import Ladder
from nbviz.stage.options import Options
from nbviz.stage.scene import Layer, Lookup, Plot, Scene
from nbviz.text import escape, numbers, sentences

RUNGS = (10, 20, 30, 50, 75, 100, 150, 200, 300, 500, 750, 1000, 1500, 2000)
MOST = RUNGS[-1]


class Invented(Layer):
    points: list[tuple[float | None, ...]]
    """Each is x, y and its class."""
    count: Ladder


@dataclass(frozen=True)
class Invention:
    data: Dataset
    across: Column
    up: Column
    label: str
    """The class whose correlations are reported."""
    real: float
    """Its correlation in the real rows."""
    seed: int

    def first(self, n: float) -> pd.DataFrame:
        """Of one fixed sample, so that more rows leave the earlier ones where they were."""
        return _sample(self.data, self.across, self.up, self.seed).head(int(n))

    def within(self, n: float) -> pd.DataFrame:
        rows = self.first(n)
        return rows[rows[self.data.target.name] == self.label]

    def correlation(self, n: float) -> float:
        pair = self.within(n)[[self.across.name, self.up.name]]
        return float(correlate(pair).to_numpy()[0, 1]) if len(pair) > 2 else math.nan


def lesson(data: Dataset, options: Options) -> Lesson:
    measurements = require(data, options, 2, "numeric")
    folded = options.group("Axes and class")
    data, across, up = choosing.axes(data, folded, measurements)
    _, real = correlation.of_pair(data, across, up)
    strongest = max(real, key=lambda c: abs(np.nan_to_num(real[c])))
    label = folded.label("of", "Correlation within", data.target, data.classes, strongest)
    invention = Invention(data, across, up, label, real[label], options.seed())
    as_many = min(len(data.drawn), MOST)
    rungs, title = sorted({*RUNGS, as_many}), f"Invented {data.nouns}"
    size = Ladder.of_whole("rows", title, rungs, (1, MOST), default=as_many).read(options.view)

    takeaway = looked_up(size, partial(_takeaway, invention))
    question = Question.of_choice(
        f"The model invents {escape.markdown(data.nouns)}. Within one {data.target.phrase}, how do "
        "their two "
        "measurements move?",
        takeaway,
        ["As in life", "More in step", "Unrelated"],
        "Unrelated",
    )
    model = maps.full_gaussian(data, across, up).naive
    notes = [*choosing.notes(data, options.view, model.features), *sampled(data)]
    notes += sentences.relabelled(data, model.notes)
    conclusion: list[Block] = [_prose(data), notes, FigureDownloads()]
    return Lesson(options, partial(_scene, invention, size), question, takeaway, conclusion)


@cached_per_dataset
def _sample(data: Dataset, across: Column, up: Column, seed: int) -> pd.DataFrame:
    return maps.full_gaussian(data, across, up).naive.sample(MOST, seed=seed)


def _r(r: float) -> str:
    return "none" if math.isnan(r) else numbers.fixed(r, 3)


def _takeaway(invention: Invention, n: float) -> str:
    label, real, found = sentences.bold(invention.label), invention.real, invention.correlation(n)
    names = escape.markdown(f"{invention.across.phrase} and {invention.up.phrase}")
    life = (
        f"{label} has too few varied rows for a correlation in life, and it is **0** in the model"
        if math.isnan(real)
        else f"Within {label}, {names} correlate at **{_r(real)}** in life and **0** in the model"
    )
    if math.isnan(found):
        return f"{life}. Invent more to see it."
    return f"{life}; the {len(invention.within(n)):,} that it invents give {_r(found)} by chance."


def _prose(data: Dataset) -> str:
    noun, target = escape.markdown(data.noun), escape.markdown(data.target.phrase)
    return (
        f"To invent one {noun}, the model draws the {target} by its share of the rows, and then "
        "each measurement, on its own, from that class’s bell curve. So it gets each mean and "
        "spread right, and loses the **correlation**: how closely, from −1 to 1, the two follow a "
        "falling or a rising line. The ovals hold 50% and 95% of each class’s fitted density. "
        "Another **seed** gives another draw."
    )


def _scene(invention: Invention, size: Ladder) -> Scene:
    data, across, up = invention.data, invention.across, invention.up
    rows = invention.first(MOST)
    kinds = [*map(data.classes.index, rows[data.target.name])]
    points = [*zip(*(theme.numbers(rows[c.name]) for c in (across, up)), kinds, strict=True)]
    ovals = maps.contours(data, maps.full_gaussian(data, across, up), tilted=False)
    axes = f"{across.label} against {up.phrase}"
    real = Plot.of(
        ellipses.figure(data, across, up, True),
        f"{axes} for the real {data.nouns}",
        caption=f"Real {data.nouns}",
    )
    made = Plot.of(
        maps.figure(data, across, up, ovals),
        f"{axes} for invented {data.nouns}, whose clouds are upright",
        Invented(points, size),
        caption="Invented by the naive model",
        reveals=True,
    )
    readout = panels.Readout.of(
        f"Correlations within {invention.label}",
        ("Real", _r(invention.real), ""),
        ("Invented", Lookup.frames(size, lambda n: _r(invention.correlation(n))), ""),
        caption=f"Correlation within {invention.label}",
    )
    legend = panels.Legend(keys=theme.class_keys(data.classes, dashed=True))
    return Scene(
        data.classes, [made, real, legend], [size], layout="pair", aside=[readout], shows_rows=True
    )
