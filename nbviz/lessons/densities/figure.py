"""One measurement: each class's histogram and curves, above a strip for the posterior."""

from itertools import pairwise

import numpy as np

from nbviz.datasets.cache import cached_per_dataset
from nbviz.datasets.dataset import Column, Dataset
from nbviz.figures import curves, theme
from nbviz.figures.theme import Figure, Key, Trace
from nbviz.lessons.shared.classifier import log_densities
from nbviz.model import KDE, Gaussian
from nbviz.model.arithmetic import Floats
from nbviz.model.family import Family
from nbviz.stage import panels
from nbviz.text import numbers, sentences

BINS = 36

Extra = tuple[list[Trace], Key, panels.Tips]
"""Something behind the live curves: its traces, its entry in the legend, and its tips."""


@cached_per_dataset
def backdrop(
    data: Dataset, column: Column, family: Family, extras: tuple[str, ...], weighted: bool
) -> Figure:
    """What stands still behind the live curves. `extras` holds "histogram", "other", "pooled"."""
    grid = data.grid(column.name)
    heights = np.exp(log_densities(data, column.name, family))
    parts: list[Extra] = []
    if weighted:
        parts.append(_curves(data, column, family, "Before × prior", 1, theme.DOTTED))
    if "histogram" in extras:
        parts.append(_histograms(data, column))
    if "other" in extras:
        other, name = (KDE(), "KDE") if family == Gaussian() else (Gaussian(), "Gaussian")
        parts.append(_curves(data, column, other, name, 2, theme.DASHED))
    if "pooled" in extras:
        parts.append(_pooled(data, column, heights))
    traces = [trace for drawn, _, _ in parts for trace in drawn]
    tallest = max((y or 0 for trace in traces for y in trace["y"]), default=0)
    top = max(theme.ceiling(heights), min(1.04 * tallest, 1.6 * theme.ceiling(heights)))

    height = f"{'Prior × density' if weighted else 'Density'} {column.per}"
    keys = [*theme.class_keys(data.classes), *(key for _, key, _ in parts)]
    along = curves.Measure(data.axis_title(column.name), grid, heights)
    figure = curves.above_the_posterior(along, traces, keys, height, top)
    return figure | {"layers": tuple(tips for _, _, tips in parts)}


def _tips(data: Dataset, column: Column, name: str, label: str, heights: Floats) -> panels.Tips:
    nodes = data.grid(column.name).nodes
    places = [sentences.measured(x, column) for x in nodes]
    return panels.Tips.of(nodes, None, (f"{name}, at", places, ""), (label, heights, "figure"))


def _curves(
    data: Dataset, column: Column, family: Family, name: str, width: float, dash: str
) -> Extra:
    """Dashes say which kind of curve it is, so a marker at the peak says whose."""
    x, heights = data.grid(column.name).nodes, np.exp(log_densities(data, column.name, family))
    traces = []
    for k, curve in enumerate(heights.T):
        look, peak = theme.style(k), int(curve.argmax())
        marker = {"symbol": f"{look.symbol}-open", "color": look.colour, "size": 9}
        traces += [
            theme.line(x, curve, look.colour, width, dash),
            theme.line([x[peak]], [curve[peak]], look.colour, mode="markers", marker=marker),
        ]
    return traces, theme.key(name, theme.GREY, dash=dash), _tips(data, column, name, "", heights)


def _pooled(data: Dataset, column: Column, heights: Floats) -> Extra:
    pooled = heights @ np.array([*data.counts.values()]) / len(data.rows)
    trace = theme.line(data.grid(column.name).nodes, pooled, theme.INK, 2, theme.DASHES[-1])
    key = theme.key("All pooled", dash=theme.DASHES[-1])
    return [trace], key, _tips(data, column, "All pooled", "Density", pooled)


def _histograms(data: Dataset, column: Column) -> Extra:
    """On the density scale, with edges on round values."""
    grid = data.grid(column.name)
    bins = min(BINS, max(6, len(data.rows) // 3))
    stride = min((5, 10, 20, 25, 50), key=lambda n: abs(len(grid.nodes) / n - bins))
    width = stride * grid.step
    edges = width * np.arange(np.floor(grid.low / width), np.ceil(grid.high / width) + 1)
    groups = data.rows.groupby(data.target.name, observed=False)[column.name]
    traces, working = [], []
    for k, (_, values) in enumerate(groups):
        # The nudge puts a value that lies on an edge in the bin to its right, whatever the unit.
        counts, _ = np.histogram(values.dropna() + 1e-6 * width, edges)
        density = counts / (max(values.count(), 1) * width)
        fill = {"fill": "tozeroy", "fillcolor": theme.style(k).faded(0.2)}
        traces.append(
            theme.line(edges.repeat(2), np.pad(density.repeat(2), 1), theme.CLEAR, 0, **fill)
        )
        whole = f"{values.count():,} ÷ {_tidy(width)}"
        bars = zip(counts, density, strict=True)
        working.append([f"{n:,}/{whole} = {numbers.figure(y)}" if n else "" for n, y in bars])
    spans = [f"{_tidy(a)} to {_tidy(b)} {column.unit}".strip() for a, b in pairwise(edges)]
    tips = panels.Tips.of(
        edges[:-1] + width / 2,
        None,
        ("Bars (share ÷ width),", spans, ""),
        ("", list(zip(*working, strict=True)), ""),
    )
    key = theme.key(f"Bars: the measured {data.nouns}", theme.SHADE, shape=theme.BLOCK)
    return traces, key, tips


def _tidy(x: float) -> str:
    return numbers.value(float(f"{x:.14g}"))
