"""One measurement: each class's histogram and curves, above a strip for the posterior."""

from collections.abc import Iterator

import numpy as np

from nbviz.datasets.dataset import Column, Dataset
from nbviz.datasets.memo import remembered
from nbviz.figures import theme
from nbviz.figures.theme import Figure, Trace
from nbviz.lessons.fitted import log_densities
from nbviz.model import KDE, Gaussian
from nbviz.model.arithmetic import Floats
from nbviz.model.family import Family

BINS = 36
MOST_NAMED = 6


@remembered
def backdrop(
    data: Dataset, column: Column, family: Family, extras: tuple[str, ...], weighted: bool
) -> Figure:
    """What stands still behind the live curves. `extras` holds "histogram", "other", "pooled"."""
    grid = data.grid(column.name)
    heights = np.exp(log_densities(data, column.name, family))
    traces: list[Trace] = []
    if weighted:
        traces += _curves(grid.nodes, heights, width=1, dash="dot")
    if "histogram" in extras:
        traces += _histograms(data, column)
    if "other" in extras:
        (other,) = {Gaussian(), KDE()} - {family}
        traces += _curves(grid.nodes, np.exp(log_densities(data, column.name, other)), 2, "dash")
    if "pooled" in extras:
        shares = np.array([*data.counts.values()]) / len(data.rows)
        traces.append(theme.line(grid.nodes, heights @ shares, theme.INK, 2, "dash"))
    tallest = max((y or 0 for trace in traces for y in trace["y"]), default=0)
    top = max(theme.ceiling(heights), min(1.04 * tallest, 1.6 * theme.ceiling(heights)))

    height = f"{'Prior × density' if weighted else 'Density'} {column.per}"
    return theme.figure(
        # plotly draws an axis only if a trace uses it.
        [*traces, theme.line([], [], theme.INK), theme.line([], [], theme.INK, yaxis="y2")],
        xaxis=theme.axis(column.title, grid.low, grid.high, anchor="y2"),
        yaxis=theme.axis(height, 0, top) | {"domain": [0.3, 1], "nticks": 5},
        yaxis2=theme.axis("Posterior", -0.06, 1.06, domain=[0, 0.23], tickvals=[0, 1]),
        annotations=list(_names(data, grid.nodes, heights, top)),
        meta={"named": len(data.classes) <= MOST_NAMED},
    )


def _curves(x: tuple[float, ...], heights: Floats, width: float, dash: str) -> Iterator[Trace]:
    for k, curve in enumerate(heights.T):
        yield theme.line(x, curve, theme.style(k).colour, width, dash)


def _histograms(data: Dataset, column: Column) -> Iterator[Trace]:
    """On the density scale, with edges on round values."""
    grid = data.grid(column.name)
    bins = min(BINS, max(6, len(data.rows) // 3))
    stride = min((5, 10, 20, 25, 50), key=lambda n: abs(len(grid.nodes) / n - bins))
    width = stride * grid.step
    edges = width * np.arange(np.floor(grid.low / width), np.ceil(grid.high / width) + 1)
    groups = data.rows.groupby(data.target.name, observed=False)[column.name]
    for k, (_, values) in enumerate(groups):
        # The nudge puts a value that lies on an edge in the bin to its right, whatever the unit.
        counts, _ = np.histogram(values.dropna() + 1e-6 * width, edges)
        density = counts / (max(counts.sum(), 1) * width)
        fill = {"fill": "tozeroy", "fillcolor": theme.style(k).faded(0.2)}
        yield theme.line(edges.repeat(2), np.pad(density.repeat(2), 1), theme.CLEAR, 0, **fill)


def _names(data: Dataset, x: tuple[float, ...], heights: Floats, top: float) -> Iterator[Trace]:
    """Each curve's name at its peak, leaning away from the nearest other peak."""
    if len(data.classes) > MOST_NAMED:
        return
    peaks = heights.argmax(axis=0)
    for k, name in enumerate(data.classes):
        gap = min((peaks[k] - p for j, p in enumerate(peaks) if j != k), key=abs)
        crowded = bool(abs(gap) < len(x) / 7)
        yield {
            "text": theme.label(name, 16),
            "x": x[peaks[k]],
            "y": min(float(heights[peaks[k], k]), 0.88 * top),
            "xanchor": ("left" if gap > 0 else "right") if crowded else "center",
            "yanchor": "bottom",
            "xshift": 12 * int(np.sign(gap)) * crowded,
            "showarrow": False,
        }
