"""Two measurements: the rows as points, with each class's contours or trend."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from nbviz.datasets.dataset import Column, Dataset
from nbviz.datasets.memo import remembered
from nbviz.evaluation import FullGaussian, correlations
from nbviz.figures import theme
from nbviz.figures.densities import ceiling, log_heights
from nbviz.figures.theme import Figure, Trace
from nbviz.model import Gaussian

CONTOURS = {0.5: 2.5, 0.95: 1.25}
"""The share of a fitted density that each contour encloses, and its line width."""
MAIN = {"domain": [0, 0.88]}
EDGE = {"domain": [0.89, 1], "visible": False}


@remembered
def full_model(data: Dataset, across: Column, up: Column) -> FullGaussian:
    return FullGaussian.fit(data.rows, data.target.name, [across.name, up.name])


@remembered
def with_marginals(data: Dataset, across: Column, up: Column) -> Figure:
    """The naive model's contours, and along each edge the curves whose product they are."""
    tops, sides = (np.exp(log_heights(data, c.name, Gaussian())) for c in (across, up))
    traces = [*_points(data, across, up), *_contours(data, across, up, tilted=False)]
    for k in range(len(data.classes)):
        look = theme.style(k)
        xs, ys = data.grid(across.name).nodes, data.grid(up.name).nodes
        shade: dict[str, Any] = {"fillcolor": look.faded(0.15)}
        traces += [
            theme.line(xs, tops[:, k], look.colour, yaxis="y3", fill="tozeroy", **shade),
            theme.line(sides[:, k], ys, look.colour, xaxis="x3", fill="tozerox", **shade),
        ]
    return theme.figure(
        traces,
        xaxis=_axis(data, across) | {"domain": [0, 0.93]},
        yaxis=_axis(data, up) | MAIN,
        xaxis3=theme.axis("", 0, ceiling(sides)) | EDGE | {"domain": [0.935, 1]},
        yaxis3=theme.axis("", 0, ceiling(tops)) | EDGE,
    )


@remembered
def ellipses(data: Dataset, across: Column, up: Column, tilted: bool) -> Figure:
    traces = [*_points(data, across, up, size=4), *_contours(data, across, up, tilted)]
    return theme.figure(traces, xaxis=_axis(data, across), yaxis=_axis(data, up))


@remembered
def trends(data: Dataset, across: Column, up: Column, pooled_only: bool = False) -> Figure:
    """Least-squares lines: one for each class, and a dashed one for all rows pooled."""
    names = [across.name, up.name]
    rows = data.rows.dropna(subset=names)
    found = correlations(data.rows, data.target.name, names)
    groups = [
        (rows[rows[data.target.name] == c], found.by_class[c], theme.style(k).colour, "solid")
        for k, c in enumerate(data.classes)
    ]
    traces = [*_points(data, across, up)]
    if pooled_only:
        groups, traces = [], [trace | {"marker": {"color": theme.GREY}} for trace in traces]
    for part, matrix, colour, dash in [*groups, (rows, found.pooled, theme.INK, "dash")]:
        x, y, r = part[across.name], part[up.name], matrix.to_numpy()[0, 1]
        if not math.isnan(r):
            ends = np.array([x.min(), x.max()])
            fitted = y.mean() + r * y.std() / x.std() * (ends - x.mean())
            traces.append(theme.line(ends, fitted, colour, 3.5, dash))
    return theme.figure(traces, xaxis=_axis(data, across), yaxis=_axis(data, up))


def _axis(data: Dataset, column: Column) -> dict[str, Any]:
    grid = data.grid(column.name)
    return theme.axis(column.title, grid.low, grid.high, showgrid=False, ticks="outside", ticklen=3)


def _points(data: Dataset, across: Column, up: Column, size: int = 6) -> Iterator[Trace]:
    rows = data.drawn.dropna(subset=[across.name, up.name])
    for k, (_, part) in enumerate(rows.groupby(data.target.name, observed=False)):
        look = theme.style(k)
        yield {
            "type": "scatter",
            "mode": "markers",
            "x": theme.numbers(part[across.name]),
            "y": theme.numbers(part[up.name]),
            "marker": {"color": look.faded(0.8), "symbol": look.symbol, "size": size},
        }


def _contours(data: Dataset, across: Column, up: Column, tilted: bool) -> Iterator[Trace]:
    model = full_model(data, across, up)
    angle = np.linspace(0, 2 * np.pi, 73)
    for k, name in enumerate(data.classes):
        sd = np.sqrt(model.covariance[name].diagonal())
        r = model.correlation[name][0, 1] if tilted else 0
        unit = np.array([np.cos(angle), r * np.cos(angle) + math.sqrt(1 - r**2) * np.sin(angle)])
        for share, width in CONTOURS.items():
            # A bivariate Gaussian holds 1 − exp(−radius²/2) within this Mahalanobis radius.
            radius = math.sqrt(-2 * math.log(1 - share))
            x, y = model.mean[name][:, None] + radius * sd[:, None] * unit
            yield theme.line(x, y, theme.style(k).colour, width)
