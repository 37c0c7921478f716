"""seaborn's plots, as SVG whose ink is `currentColor`, so that one drawing suits both themes."""

import gc
import io
import sys
import threading
import time
import warnings
from collections.abc import Callable
from contextlib import suppress
from textwrap import fill
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from nbviz.core.progress import checkpoint, track
from nbviz.datasets.bundled import TITLES
from nbviz.datasets.cache import cached_per_dataset
from nbviz.datasets.dataset import Column, Dataset
from nbviz.figures import theme
from nbviz.text import escape

MOST_CURVES = 10
"""With more classes than this, the diagonal of a pair plot pools them."""
POOLED = "#7d8aa0"
WIDE, NARROW = (11.0, 5.2), (5.0, 6.4)  # inches; the narrow one is about life size on a phone
_INK = "#010203"  # stands for currentColor, which matplotlib does not know
_STYLE = {
    "figure.hooks": [f"{__name__}:stoppable"],
    "svg.fonttype": "none",
    "font.size": 12,
    "lines.scale_dashes": False,
    "axes.edgecolor": theme.GREY,
    "patch.edgecolor": theme.GREY,
    "axes.formatter.limits": (-5, 6),
    **dict.fromkeys(["text.color", "axes.labelcolor", "xtick.color", "ytick.color"], _INK),
}
_CURVES = {"warn_singular": False, "linewidth": 1.8}
_drawing = threading.Lock()  # pyplot and its settings are global
LOCK_TIMEOUT = 0.4  # seconds


class Busy(Exception):
    """seaborn is drawing for another visitor."""


class Layouts(NamedTuple):
    """One figure, laid out for a projector and for a phone."""

    wide: str
    narrow: str


@cached_per_dataset
def pairs(data: Dataset, columns: tuple[Column, ...], pooled: bool) -> Layouts:
    def draw(seaborn: Any) -> Any:
        rows, together = _rows(data, columns, "\n"), pooled or len(data.classes) > MOST_CURVES
        titles = [_title(column, i, "\n") for i, column in enumerate(columns)]
        # `pairplot` does just this, and then spends a second on a legend that we would remove.
        grid = seaborn.PairGrid(
            rows, vars=titles, diag_sharey=False, **({} if pooled else _hue(data))
        )
        if together:
            grid.map_diag(seaborn.histplot, bins=20, hue=None, color=POOLED)
        else:
            grid.map_diag(seaborn.kdeplot, fill=True, legend=False, **_CURVES)
        marks = {"color": POOLED} if pooled else _marks(data, rows)
        grid.map_offdiag(seaborn.scatterplot, s=14, linewidth=0, alpha=0.8, legend=False, **marks)
        return grid.figure

    return _render(data, draw)


@cached_per_dataset
def joint(data: Dataset, across: Column, up: Column, kind: str, pooled: bool) -> Layouts:
    """`kind` is "scatter", "hist" or "kde"."""

    def draw(seaborn: Any) -> Any:
        rows = _rows(data, (across, up)).dropna()
        colours = {"color": POOLED} if pooled else _hue(data)
        inside: dict[str, Any] = {
            "scatter": {"linewidth": 0} | ({} if pooled else _marks(data, rows)),
            "hist": {"bins": 18},
            "kde": {"warn_singular": False, "levels": 5},
        }
        # seaborn does not pass the palette on to a histogram's edges.
        edges = {} if pooled else {"palette": colours["palette"]}
        steps = {"bins": 18, "element": "step", "linewidth": 1.8}
        binned = kind == "hist" or (pooled and kind == "scatter")
        grid = seaborn.jointplot(
            rows,
            x=_title(across, 0),
            y=_title(up, 1),
            kind=kind,
            marginal_kws=(steps if binned else _CURVES) | edges,
            ratio=4,
            **inside[kind],
            **colours,
        )
        if kind == "hist":
            _fade(grid.ax_joint, [POOLED] if pooled else _colours(rows))
            if not pooled:
                _mark_cells(grid.ax_joint, _present(rows))
        return grid.figure

    return _render(data, draw)


@cached_per_dataset
def by_class(data: Dataset, column: Column) -> Layouts:
    """The joint histogram of the class and one measurement."""

    def draw(seaborn: Any) -> Any:
        rows, x = _rows(data, (column,)).dropna(), _title(column, 0)
        grid = seaborn.JointGrid(rows, x=x, y="class")
        seaborn.histplot(
            rows, x=x, y="class", bins=28, discrete=(False, True), ax=grid.ax_joint, **_hue(data)
        )
        _fade(grid.ax_joint, _colours(rows))
        seaborn.histplot(rows, x=x, bins=28, ax=grid.ax_marg_x, color=POOLED)
        # seaborn would draw every class's bar for every class.
        sizes = rows["class"].value_counts().sort_index()
        grid.ax_marg_y.barh(sizes.index, sizes, 1, color=_colours(rows), alpha=0.8)
        names = [_short(name, 24) for name in data.classes]
        grid.ax_joint.set_yticks(range(len(names)), names, fontsize=min(12, 220 / len(names)))
        grid.ax_joint.set(
            ylabel=escape.matplotlib(data.target.label), ylim=(len(names) - 0.5, -0.5)
        )
        return grid.figure

    return _render(data, draw)


def _title(column: Column, position: int, between: str = " ") -> str:
    """Also the name of its column, so trailing spaces keep alike titles apart."""
    unit = f"{between}({escape.matplotlib(column.unit)})" if column.unit else ""
    return _short(column.label, 40 if between == " " else 16) + unit + " " * (position + 1)


def _short(name: str, most: int) -> str:
    """Names that begin alike differ at the end, so the middle is cut."""
    half = most // 2
    return escape.matplotlib(name if len(name) <= most else f"{name[: half - 1]}…{name[-half:]}")


def _rows(data: Dataset, columns: tuple[Column, ...], between: str = " ") -> pd.DataFrame:
    named = {_title(c, i, between): data.drawn[c.name] for i, c in enumerate(columns)}
    return pd.DataFrame(named | {"class": data.drawn[data.target.name].cat.codes.astype(int)})


def _present(rows: pd.DataFrame) -> list[int]:
    return sorted(rows["class"].unique())


def _colours(rows: pd.DataFrame) -> list[str]:
    return [theme.style(k).colour for k in _present(rows)]


def _fade(axes: Any, colours: list[str]) -> None:
    """seaborn shades a bin from pale to dark, which reads backwards on a dark page."""
    from matplotlib.colors import LinearSegmentedColormap, to_rgba

    for bins, colour in zip(axes.collections, colours, strict=False):
        ends = [to_rgba(colour, 0.15), to_rgba(colour, 1)]
        bins.set_cmap(LinearSegmentedColormap.from_list("fade", ends))


def _mark_cells(axes: Any, classes: list[int]) -> None:
    """Each class's marker in every cell that holds any of it."""
    for bins, k in zip([*axes.collections], classes, strict=False):
        corners, filled = bins.get_coordinates(), ~np.ma.getmaskarray(bins.get_array())
        x, y = ((corners[:-1, :-1] + corners[1:, 1:]) / 2)[filled].T
        look = theme.style(k)
        axes.scatter(x, y, 30, look.colour, marker=look.marker, edgecolors="white", linewidths=0.4)


def _dash(figure: Any) -> None:
    """seaborn tells its curves and outlines apart by colour alone. Each gets its class's dashes."""
    from matplotlib.collections import PolyCollection
    from matplotlib.colors import to_hex
    from matplotlib.contour import ContourSet

    looks = {colour: theme.style(k) for k, colour in enumerate(theme.COLOURS)}
    for axes in figure.axes:
        outlines = [c for c in axes.collections if isinstance(c, PolyCollection | ContourSet)]
        edged: list[Any] = [(c, colour) for c in outlines for colour in c.get_edgecolor()[:1]]
        for curve, colour in [*edged, *((line, line.get_color()) for line in axes.lines)]:
            if (look := looks.get(to_hex(colour))) and look.dash != theme.SOLID:
                curve.set_linestyle((0, [0.75 * int(px[:-2]) for px in look.dash.split(",")]))


def _hue(data: Dataset) -> dict[str, Any]:
    return {"hue": "class", "palette": {k: theme.style(k).colour for k in range(len(data.classes))}}


def _marks(data: Dataset, rows: pd.DataFrame) -> dict[str, Any]:
    shapes = {k: theme.style(k).marker for k in range(len(data.classes))}
    return {"style": rows["class"], "markers": shapes}


def stoppable(figure: Any) -> None:
    """A pair plot takes seconds, so the run may be stopped at any change to its figure."""
    # pyplot sets this callback itself after its hooks, so ours waits for the first axes.
    figure.add_axobserver(lambda _: setattr(figure, "stale_callback", lambda *_: checkpoint()))


def wait_and_draw(draw: Callable[[], Layouts]) -> None:
    """Try again until the lock is free. The plot is then in the data set's cache."""
    for _ in track(range(sys.maxsize), "Waiting for seaborn"):
        with suppress(Busy):
            draw()
            return
        time.sleep(LOCK_TIMEOUT / 2)


def _render(data: Dataset, draw: Callable[[Any], Any]) -> Layouts:
    # Only a bundled table waits for the lock, so it goes first: a whole class may want its plot.
    if not _drawing.acquire(timeout=LOCK_TIMEOUT if data.name in TITLES else 0):
        raise Busy
    try:
        import matplotlib

        matplotlib.use("Agg")
        import seaborn
        from matplotlib import pyplot

        with warnings.catch_warnings(action="ignore"), matplotlib.rc_context(_STYLE):  # type: ignore[arg-type]
            try:
                checkpoint("Drawing", 0.1)
                return _layouts(draw(seaborn))
            finally:
                pyplot.close("all")
                gc.collect()  # a figure's reference cycles hold tens of megabytes
    finally:
        _drawing.release()


def _layouts(figure: Any) -> Layouts:
    from matplotlib.collections import PathCollection, QuadMesh

    _dash(figure)
    figure.legends.clear()  # the page shows the same legend as everywhere else
    for axes in figure.axes:
        if axes.get_legend():
            axes.get_legend().remove()
        for marks in axes.collections:  # thousands of points are lighter as pixels
            marks.set_rasterized(isinstance(marks, PathCollection | QuadMesh))
    checkpoint("Drawing", 0.6)
    wide = _as_svg(figure, WIDE)
    checkpoint("Drawing", 0.8)
    _narrow(figure)
    return Layouts(wide, _as_svg(figure, NARROW))


def _narrow(figure: Any) -> None:
    """Titles are folded to the width of their own plot, and crowded ticks stand upright."""
    across = len(
        {axes.get_xlabel() for axes in figure.axes if axes.xaxis.label.get_visible()} - {""}
    )
    for axes in figure.axes:
        for title in (axes.xaxis.label, axes.yaxis.label):
            title.set_text(fill(title.get_text(), 44 // max(across, 1)))
        if across > 2:
            axes.tick_params("x", labelrotation=90)
            axes.locator_params(nbins=3)


def _as_svg(figure: Any, size: tuple[float, float]) -> str:
    figure.set_size_inches(size)
    figure.tight_layout(pad=0.4)
    figure.set_layout_engine(None)  # or it is drawn twice
    file = io.StringIO()
    blank = dict.fromkeys(["Creator", "Date", "Format", "Type"])
    figure.savefig(file, format="svg", dpi=150, transparent=True, metadata=blank)
    markup = file.getvalue()
    return markup[markup.index("<svg") :].replace(f": {_INK}", ": currentColor")
