"""The one figure theme, and each class's colour, marker and dashes.

Figures are plain dictionaries, which are cheap to make and safe to share between visitors. A colour
that starts with "--" is a CSS variable: the browser fills it in for the light or the dark theme.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import shorten
from typing import Any, Required, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nbviz.datasets.grid import Grid
from nbviz.text import escape

Figure = dict[str, Any]
Trace = dict[str, Any]
Shape = tuple[tuple[float, float], ...]
"""The corners of a marker."""

INK = "--nb-ink"
GRID = "rgba(128,128,128,0.18)"
SHADE = "rgba(128,128,128,0.28)"
GREY = "#8a8a8a"
CLEAR = "rgba(0,0,0,0)"
MOST_KEYED = 12

# Lengths of dash and gap, which plotly and SVG both read.
SOLID, DASHED, DOTTED = "1px,0px", "7px,4px", "2px,3px"
DASHES = (SOLID, DASHED, DOTTED, "10px,3px,2px,3px", "16px,4px")

# Far from zero, neighbouring ticks differ only in their last digits.
_LONG_TICKS = {"nticks": 4, "exponentformat": "none"}

# After Okabe and Ito's colour-blind-safe set, adjusted to show on both white and near-black.
COLOURS = ("#dd8500", "#2b83d6", "#009e73", "#cc79a7", "#d5500b", "#56b4e9", "#999933", "#9a66d9")


def _polygon(corners: int, offset: float = 0, radii: Sequence[float] = (1,)) -> Shape:
    """Corners round a unit circle, clockwise from the top."""
    angles = [2 * math.pi * (i + offset) / corners for i in range(corners)]
    reach = [radii[i % len(radii)] for i in range(corners)]
    return tuple(
        (round(r * math.sin(a), 2), round(-r * math.cos(a), 2))
        for a, r in zip(angles, reach, strict=True)
    )


# plotly's name, matplotlib's, and the outline. Seven shapes and eight colours make 56 pairs.
SHAPES = (
    ("circle", "o", _polygon(12)),
    ("square", "s", _polygon(4, 0.5, [1.2])),
    ("triangle-up", "^", ((0, -1), (1.1, 0.9), (-1.1, 0.9))),
    ("diamond", "D", _polygon(4, 0, [1.15])),
    ("triangle-down", "v", ((0, 1), (1.1, -0.9), (-1.1, -0.9))),
    ("star", "*", _polygon(10, 0, [1.2, 0.55])),
    ("pentagon", "p", _polygon(5, 0, [1.1])),
)
DISC, BLOCK = SHAPES[0][2], SHAPES[1][2]


@dataclass(frozen=True)
class Style:
    colour: str
    symbol: str
    marker: str
    shape: Shape
    dash: str

    def faded(self, opacity: float) -> str:
        red, green, blue = bytes.fromhex(self.colour[1:])
        return f"rgba({red},{green},{blue},{opacity})"


def style(k: int) -> Style:
    """The look of the k-th class, on every page."""
    hue, (symbol, marker, shape) = k % len(COLOURS), SHAPES[k % len(SHAPES)]
    return Style(COLOURS[hue], symbol, marker, shape, DASHES[hue % len(DASHES)])


class Key(TypedDict, total=False):
    """One entry of a legend. Its mark is a line's `dash`, a `shape`, or both."""

    label: Required[str]
    colour: str
    dash: str | None
    shape: Shape | None
    hollow: bool


def key(label: str, colour: str = INK, dash: str | None = None, shape: Shape | None = None) -> Key:
    return Key(label=label, colour=colour, dash=dash, shape=shape)


WRONG_VERDICT = Key(label="Wrong verdict", colour=INK, shape=DISC, hollow=True)


def class_keys(classes: Sequence[str], dashed: bool = False) -> list[Key]:
    """Each class's marker, and its dashes if the picture uses them. Past `MOST_KEYED`, a count."""
    keys = [
        key(name, look.colour, shape=look.shape, dash=look.dash if dashed else None)
        for name, look in zip(classes, map(style, range(MOST_KEYED)), strict=False)
    ]
    rest = len(classes) - MOST_KEYED
    return keys + ([Key(label=f"and {rest} more")] if rest > 0 else [])


def label(text: str, width: int = 44) -> str:
    fitted = text if len(text) <= width else shorten(text, width, placeholder="…")
    return escape.plotly(fitted if fitted != "…" else text[: width - 1] + "…")


def axis(title: str, low: float, high: float, **more: Any) -> dict[str, Any]:
    """Ranges and margins are fixed, so that the overlays know exactly where a value is drawn."""
    return {
        "title": {"text": label(title), "standoff": 4},
        "range": [low, high],
        "fixedrange": True,
        "zeroline": False,
        "gridcolor": GRID,
        "showline": True,
        "linecolor": GREY,
        "exponentformat": "e",
        "minexponent": 5,
        "tickangle": 0,
        **(_LONG_TICKS if max(abs(low), abs(high)) > 1000 * (high - low) else {}),
    } | more


def map_axis(title: str, grid: Grid) -> dict[str, Any]:
    return axis(title, grid.low, grid.high, showgrid=False, ticks="outside", ticklen=3)


def _left_margin(upright: dict[str, Any]) -> int:
    """Space for an axis's title and its widest tick, such as 0.0005. Longer ones get exponents."""
    if upright["exponentformat"] == "none":
        return 120
    low, high = upright["range"]
    places = max(0, -math.floor(math.log10(high - low) - math.log10(6)))  # about six ticks
    characters = max(len(f"{end:.{places}f}") for end in (low, high))
    return 30 + 8 * min(max(characters, 4), 8)


def figure(traces: Sequence[Trace], legend: Sequence[Key] = (), **layout: Any) -> Figure:
    """The page writes the legend above the plot, where nothing can run into it."""
    base = {
        "margin": {"l": _left_margin(layout["yaxis"]), "r": 14, "t": 10, "b": 48},
        "font": {"color": INK},
        "paper_bgcolor": CLEAR,
        "plot_bgcolor": CLEAR,
        "showlegend": False,
    }
    return {"data": list(traces), "layout": base | layout, "legend": legend}


def line(
    x: ArrayLike, y: ArrayLike, colour: str, width: float = 2, dash: str = SOLID, **more: Any
) -> Trace:
    return {
        "type": "scatter",
        "mode": "lines",
        "x": numbers(x),
        "y": numbers(y),
        "line": {"color": colour, "width": width, "dash": dash},
    } | more


def numbers(values: ArrayLike) -> list[float | None]:
    """Rounded to a hundred-thousandth of their range, which no screen can see, to save bytes."""
    array = np.asarray(values, dtype=float)
    known = array[np.isfinite(array)]
    span = float(np.ptp(known)) if known.size else 0
    places = 5 - math.floor(math.log10(span)) if span else 300
    return [round(x, places) if math.isfinite(x) else None for x in array.tolist()]


def ceiling(heights: NDArray[np.float64]) -> float:
    """The top of an axis. One class's spike may run off it, so that the others stay visible."""
    peaks = np.sort(heights.max(axis=0))
    return 1.15 * float(min(peaks[-1], 8 * peaks[(len(peaks) - 1) // 2] or peaks[-1]) or 1)


def percent_axis(title: str, low: float = 0) -> dict[str, Any]:
    return axis(title, low - 0.03, 1.07, tickformat=".0%")
