"""What lies behind the classes' density curves, whether they were fitted or stated."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from nbviz.datasets.grid import Grid
from nbviz.figures import theme
from nbviz.figures.theme import Figure, Key, Trace
from nbviz.model.arithmetic import Floats

_EDGE = {"domain": [0.89, 1], "visible": False}


class Measure(NamedTuple):
    title: str
    grid: Grid
    heights: Floats
    """Each class's density at each of the grid's nodes."""


def above_the_posterior(
    along: Measure, traces: Iterable[Trace], legend: Sequence[Key], height: str, top: float
) -> Figure:
    """One measurement: axes for the curves, and a strip for the posterior."""
    return theme.figure(
        # plotly draws an axis only if a trace uses it.
        [*traces, theme.line([], [], theme.INK), theme.line([], [], theme.INK, yaxis="y2")],
        legend,
        xaxis=theme.axis(along.title, along.grid.low, along.grid.high, anchor="y2"),
        yaxis=theme.axis(height, 0, top) | {"domain": [0.34, 1], "nticks": 5},
        yaxis2=theme.axis("Posterior", -0.06, 1.06, domain=[0, 0.23], tickvals=[0, 1]),
    )


def round_a_map(
    classes: Sequence[str], across: Measure, up: Measure, on_the_map: Iterable[Trace]
) -> Figure:
    """Two measurements: a map, and along each edge the curves whose product it shows."""
    traces = [*on_the_map]
    for k in range(len(classes)):
        look, tops, sides = theme.style(k), across.heights[:, k], up.heights[:, k]
        shade: dict[str, Any] = {"fillcolor": look.faded(0.15), "dash": look.dash}
        traces += [
            theme.line(across.grid.nodes, tops, look.colour, yaxis="y3", fill="tozeroy", **shade),
            theme.line(sides, up.grid.nodes, look.colour, xaxis="x3", fill="tozerox", **shade),
        ]
    return theme.figure(
        traces,
        theme.class_keys(classes, dashed=True),
        xaxis=theme.map_axis(across.title, across.grid) | {"domain": [0, 0.93]},
        yaxis=theme.map_axis(up.title, up.grid) | {"domain": [0, 0.88]},
        xaxis3=theme.axis("", 0, theme.ceiling(up.heights)) | _EDGE | {"domain": [0.935, 1]},
        yaxis3=theme.axis("", 0, theme.ceiling(across.heights)) | _EDGE,
    )
