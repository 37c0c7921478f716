"""Correlations, pooled and within each class."""

import math

import numpy as np

from nbviz.datasets.dataset import Column, Dataset
from nbviz.datasets.memo import remembered
from nbviz.evaluation import Correlations, correlations
from nbviz.figures import maps
from nbviz.model import Note
from nbviz.stage import panels
from nbviz.stage.scene import Scene
from nbviz.text import escape, numbers, sentences

MOST_CORRELATED = 5


MOST_MATRICES = 7


@remembered
def _correlations(data: Dataset, names: tuple[str, ...]) -> Correlations:
    return correlations(data.rows, data.target.name, names)


def scene(data: Dataset, across: Column, up: Column) -> Scene:
    pooled, within = _pair(data, across, up)
    picture = panels.plot(
        maps.trends(data, across, up),
        f"{across.label} against {up.phrase}, with a trend line for each class and one for all",
        reveals=True,
    )
    cells = np.array([[r] for r in within.values()])
    table = panels.grid(
        cells,
        ["Correlation"],
        "Correlation within each class",
        shares="rate",
        margins=False,
        reveals=True,
    )
    everyone = panels.readout("Correlation of all rows", ("Pooled (dashed line)", _r(pooled), ""))
    alt = f"{across.label} against {up.phrase} for all rows pooled, with their trend line"
    blind = panels.plot(maps.trends(data, across, up, pooled_only=True), alt)
    return Scene(data.classes, [picture], aside=[everyone, table], instead=[blind])


def matrices(data: Dataset, across: Column, up: Column) -> Scene:
    columns = [*dict.fromkeys([across, up, *data.of_kind("numeric")])][:MOST_CORRELATED]
    found, labels = _correlations(data, tuple(c.name for c in columns)), [c.label for c in columns]
    named = [(f"All {data.nouns} pooled", found.pooled)]
    named += [(f"Within {label}", matrix) for label, matrix in found.by_class.items()]
    shown = named[: MOST_MATRICES + 1]
    grids = [
        panels.grid(
            matrix.to_numpy(),
            labels,
            f"Correlations: {title}",
            shares="rate",
            rows=labels,
            margins=False,
            caption=title,
        )
        for title, matrix in shown
    ]
    return Scene(data.classes, grids, layout="tiles")


def left_out(data: Dataset) -> list[Note]:
    message = (
        f"The matrices show at most {MOST_CORRELATED} measurements and {MOST_MATRICES} classes."
    )
    many = len(data.of_kind("numeric")) > MOST_CORRELATED or len(data.classes) > MOST_MATRICES
    return [Note("some_matrices", message)] if many else []


def _pair(data: Dataset, across: Column, up: Column) -> tuple[float, dict[str, float]]:
    found = _correlations(data, (across.name, up.name))
    within = {label: float(matrix.to_numpy()[0, 1]) for label, matrix in found.by_class.items()}
    return float(found.pooled.to_numpy()[0, 1]), within


def _r(r: float) -> str:
    return numbers.fixed(r, 3)


def conclusion(data: Dataset, across: Column, up: Column) -> str:
    pooled, within = _pair(data, across, up)
    known = [r for r in within.values() if not math.isnan(r)]
    if not known:
        return "No class has enough varied rows to give a correlation."
    span = sentences.bold(_r(min(known)))
    span = f"from {span} to {sentences.bold(_r(max(known)))}" if len(known) > 1 else span
    return (
        f"The correlation is {sentences.bold(_r(pooled))} pooled, and {span} within a "
        f"{escape.markdown(data.target.phrase)}. The naive assumption is about the latter."
    )
