"""Correlations, pooled and within each class."""

import math
from functools import partial

import numpy as np

from nbviz.datasets.cache import cached_per_dataset
from nbviz.datasets.dataset import Column, Dataset
from nbviz.datasets.nouns import article
from nbviz.evaluation import Correlations, correlations
from nbviz.figures import maps, theme
from nbviz.figures.theme import Figure
from nbviz.lessons.shared.lesson import Block, FigureDownloads, Lesson, Question, require, sampled
from nbviz.model import Note
from nbviz.stage import chosen, panels
from nbviz.stage.options import Options
from nbviz.stage.scene import Plot, Scene
from nbviz.text import escape, numbers, sentences

MOST_CORRELATED = 5
MOST_MATRICES = 7
WORDS = (
    "A **correlation** runs from −1 to 1: how closely two measurements follow a falling or a "
    "rising line. Independent ones have 0, give or take chance. **Pooled** means all classes "
    "together."
)


def lesson(data: Dataset, options: Options) -> Lesson:
    measurements = require(data, options, 2, "numeric")
    across, up = options.pair(chosen.first(data, options.view, measurements))
    found = _conclusion(data, across, up)
    prompt = f"Within one {data.target.phrase}, how do the two measurements move?"
    question = Question(prompt, lambda _: found, ["Together", "Opposite ways", "Unrelated"])
    notes = [*_left_out(data), *sampled(data)]
    more: list[Block] = [partial(_matrices, data, across, up), notes, FigureDownloads()]
    return Lesson(options, partial(_scene, data, across, up), question, found, [WORDS], more)


@cached_per_dataset
def _correlations(data: Dataset, names: tuple[str, ...]) -> Correlations:
    return correlations(data.rows, data.target.name, names)


def _scene(data: Dataset, across: Column, up: Column) -> Scene:
    pooled, within = of_pair(data, across, up)
    picture = Plot.of(
        trends(data, across, up),
        f"{across.label} against {up.phrase}, with trends by {data.target.phrase} and overall",
        reveals=True,
    )
    cells = np.array([[r] for r in within.values()])
    alt = f"Correlation within each {data.target.phrase}"
    table = panels.Grid(cells, ["Correlation"], alt=alt, shares="rate", reveals=True)
    overall = panels.Readout.of(
        f"Correlation of all {data.nouns}", ("Pooled (dashed line)", numbers.fixed(pooled, 3), "")
    )
    alt = f"{across.label} against {up.phrase} for all {data.nouns} pooled, with their trend line"
    unlabelled = Plot.of(trends(data, across, up, pooled_only=True), alt)
    return Scene(
        data.classes, [picture], aside=[overall, table], instead=[unlabelled], shows_rows=True
    )


def _matrices(data: Dataset, across: Column, up: Column) -> Scene:
    columns = [*dict.fromkeys([across, up, *data.of_kind("numeric")])][:MOST_CORRELATED]
    found, labels = _correlations(data, tuple(c.name for c in columns)), [c.label for c in columns]
    named = [(f"All {data.nouns} pooled", found.pooled)]
    named += [(f"Within {label}", matrix) for label, matrix in found.by_class.items()]
    grids = [
        panels.Grid(r.to_numpy(), labels, labels, "rate", alt=f"Correlations: {of}", caption=of)
        for of, r in named[: MOST_MATRICES + 1]
    ]
    return Scene(data.classes, grids, layout="tiles")


def _left_out(data: Dataset) -> list[Note]:
    message = (
        f"The matrices show at most {MOST_CORRELATED} measurements and {MOST_MATRICES} classes."
    )
    many = len(data.of_kind("numeric")) > MOST_CORRELATED or len(data.classes) > MOST_MATRICES
    return [Note("some_matrices", message)] if many else []


def of_pair(data: Dataset, across: Column, up: Column) -> tuple[float, dict[str, float]]:
    found = _correlations(data, (across.name, up.name))
    within = {label: float(matrix.to_numpy()[0, 1]) for label, matrix in found.by_class.items()}
    return float(found.pooled.to_numpy()[0, 1]), within


def _conclusion(data: Dataset, across: Column, up: Column) -> str:
    pooled, within = of_pair(data, across, up)
    known = [r for r in within.values() if not math.isnan(r)]
    if not known:
        return "No class has enough varied rows to give a correlation."
    low, high = (sentences.bold(numbers.fixed(r, 3)) for r in (min(known), max(known)))
    span = f"from {low} to {high}" if len(known) > 1 else low
    return (
        f"The correlation is {sentences.bold(numbers.fixed(pooled, 3))} pooled, and {span} within "
        f"{article(data.target.phrase)} {escape.markdown(data.target.phrase)}. The naive "
        "assumption is about the latter."
    )


@cached_per_dataset
def trends(data: Dataset, across: Column, up: Column, pooled_only: bool = False) -> Figure:
    """Least-squares lines: one for each class, and a dashed one for all rows pooled."""
    names = [across.name, up.name]
    rows = data.rows[[*names, data.target.name]].dropna()
    found = _correlations(data, tuple(names))
    groups = [
        (rows[rows[data.target.name] == c], found.by_class[c], theme.style(k).colour, "solid")
        for k, c in enumerate(data.classes)
    ]
    traces = [*maps.points(data, across, up)]
    if pooled_only:
        groups, traces = [], [trace | {"marker": {"color": theme.GREY}} for trace in traces]
    for part, matrix, colour, dash in [*groups, (rows, found.pooled, theme.INK, "dash")]:
        x, y, r = part[across.name], part[up.name], matrix.to_numpy()[0, 1]
        if not math.isnan(r):
            ends = np.array([x.min(), x.max()])
            fitted = y.mean() + r * y.std() / x.std() * (ends - x.mean())
            traces.append(theme.line(ends, fitted, colour, 3.5, dash))
    return maps.figure(data, across, up, traces)
