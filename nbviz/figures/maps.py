"""Two measurements: the rows as points, and each class's contours."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from nbviz.datasets.cache import cached_per_dataset
from nbviz.datasets.dataset import Column, Dataset
from nbviz.evaluation import FullGaussian
from nbviz.figures import theme
from nbviz.figures.theme import Figure, Key, Trace
from nbviz.model.arithmetic import Floats

FEW = 30  # so few points can be larger
CONTOURS = {0.5: 2.5, 0.95: 1.25}
"""The share of a fitted density that each contour encloses, and its line width."""


def axis(data: Dataset, column: Column) -> dict[str, Any]:
    return theme.map_axis(data.axis_title(column.name), data.grid(column.name))


def figure(
    data: Dataset, across: Column, up: Column, traces: Iterable[Trace], legend: Sequence[Key] = ()
) -> Figure:
    return theme.figure([*traces], legend, xaxis=axis(data, across), yaxis=axis(data, up))


def points(data: Dataset, across: Column, up: Column, size: int = 6) -> Iterator[Trace]:
    rows = data.drawn[[*{across.name, up.name, data.target.name}]].dropna()
    size += 3 * (len(rows) < FEW)
    for k, (_, part) in enumerate(rows.groupby(data.target.name, observed=False)):
        look = theme.style(k)
        yield {
            "type": "scatter",
            "mode": "markers",
            "x": theme.numbers(part[across.name]),
            "y": theme.numbers(part[up.name]),
            "marker": {"color": look.faded(0.8), "symbol": look.symbol, "size": size},
        }


@cached_per_dataset
def full_gaussian(data: Dataset, across: Column, up: Column) -> FullGaussian:
    return FullGaussian.fit(data.rows, data.target.name, [across.name, up.name])


def contours(data: Dataset, model: FullGaussian, tilted: bool) -> Iterator[Trace]:
    for k, name in enumerate(data.classes):
        sd = np.sqrt(model.covariance[name].diagonal())
        yield from ovals(k, model.mean[name], sd, model.correlation[name][0, 1] if tilted else 0)


def ovals(k: int, mean: Floats, sd: Floats, r: float = 0) -> Iterator[Trace]:
    """The k-th class's contours, from its two means, its two sds and their correlation."""
    angle = np.linspace(0, 2 * np.pi, 73)
    unit = np.array([np.cos(angle), r * np.cos(angle) + math.sqrt(1 - r**2) * np.sin(angle)])
    for share, width in CONTOURS.items():
        # A bivariate Gaussian holds 1 − exp(−radius²/2) within this Mahalanobis radius.
        radius = math.sqrt(-2 * math.log(1 - share))
        x, y = mean[:, None] + radius * sd[:, None] * unit
        yield theme.line(x, y, theme.style(k).colour, width, theme.style(k).dash)
