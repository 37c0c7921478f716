"""The panels and layers that a picture is made of. `static/panels/` draws each by its `type`.

`alt` is the text alternative. Whatever `reveals` the answer is left out until the student guesses.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from nbviz.datasets.dataset import Column, Dataset
from nbviz.figures import theme
from nbviz.figures.theme import Figure, Key
from nbviz.stage.controls import Control
from nbviz.stage.scene import Factor, Lookup, Panel

Style = Literal["count", "figure", "fixed", "fromLog", "percent", "probability", "value", ""]
"""A function of `static/format.js`, or nothing for text."""

Item = tuple[str, Any, Style]
"""A label, a value or a table of values, and how to write it."""

Height = Literal["likelihood", "weighted", "posterior"]


def _panel(kind: str, alt: str, **settings: Any) -> Panel:
    return {"type": kind, "alt": alt, **settings}


def plot(
    figure: Figure, alt: str, *layers: Panel, caption: str = "", reveals: bool = False
) -> Panel:
    """The figure's own `legend` and `layers` come with it. A layer may add to the legend."""
    drawn = {"data": figure["data"], "layout": figure["layout"]}
    parts = {"layers": [*layers, *figure.get("layers", ())], "legend": figure["legend"]}
    return _panel("plot", alt, figure=drawn, **parts, caption=caption, reveals=reveals)


def point(across: Control, up: Control, label: str) -> Panel:
    return {"type": "point", "across": across, "up": up, "label": label}


def rule(at: Control) -> Panel:
    return {"type": "rule", "at": at}


def regions(across: Factor, up: Factor, rows: Lookup) -> Panel:
    """Each of `rows` is x, y, the position of its true class, and its log-likelihoods."""
    ring = theme.key("Wrong verdict", shape=theme.DISC, hollow=True)
    tables = {"across": across.log, "up": up.log, "rows": rows}
    return {"type": "regions", **tables, "legend": [ring], "reveals": True}


def training_points(
    data: Dataset, columns: Sequence[Column], rows: Lookup, controls: Sequence[Control] = ()
) -> Panel:
    """What pointing at one of the `rows` of `regions` tells. A press gives it to the `controls`."""
    words = {"columns": [(c.label, c.unit) for c in columns], "noun": (data.noun, data.nouns)}
    keys = [control.key for control in controls] or None
    return {"type": "trainingPoints", "rows": rows, "keys": keys, **words, "reveals": True}


def heights(factor: Factor, height: Height, *axes: str) -> Panel:
    """What pointing at the classes' curves tells. The measurement runs along the first axis."""
    name = {"likelihood": "Density", "weighted": "Prior × density"}.get(height)
    title = f"{name} {factor.per}".strip() if name else "Posterior"
    where = {"log": factor.log, "axes": axes, "title": title, "unit": factor.unit}
    return {"type": "heights", "height": height, "reveals": height != "likelihood", **where}


def curves(factor: Factor, height: Height) -> Panel:
    """`heights` that are drawn too, since they follow the prior or carry the test case."""
    told = heights(factor, height, "x", "y2" if height == "posterior" else "y")
    total = [theme.key("Sum", dash=theme.DASHED)] if height == "weighted" else []
    return told | {"type": "curves", "at": factor.observed, "legend": total}


def tips(xs: Any, ys: Any, *items: Item, reveals: bool = False) -> Panel:
    """What pointing near each of some places tells. Without `ys`, only x counts.

    An item has a value for each place, or for each place and class. The first is the heading.
    """
    return {"type": "tips", "xs": xs, "ys": ys, "items": _entries(items), "reveals": reveals}


def _entries(items: Sequence[Item]) -> list[dict[str, Any]]:
    return [{"label": label, "value": value, "style": style} for label, value, style in items]


def shade(factor: Factor, width: Control, of: int) -> Panel:
    return {"type": "shade", "log": factor.log, "at": factor.observed, "width": width, "of": of}


def trail(points: Lookup) -> Panel:
    """Each frame is a list of x, y and a radius in pixels."""
    return {"type": "trail", "points": points, "reveals": True}


def grid(
    cells: Any,
    columns: Lookup | Sequence[str],
    alt: str,
    *,
    shares: str = "counts",
    rows: Sequence[str] | None = None,
    margins: bool = True,
    lit: Control | int | None = None,
    pick: Control | None = None,
    corner: str = "",
    caption: str = "",
    reveals: bool = False,
) -> Panel:
    """A heat map of counts, with a row for each class unless `rows` are named.

    `shares` is "counts", "joint", "row" or "column"; or "rate" for cells that are not counts.
    `lit` chooses a column to light up, and `pick` receives a clicked cell as "row,column".
    """
    shape = {"cells": cells, "rows": rows, "columns": columns, "shares": shares, "margins": margins}
    words = {"corner": corner, "caption": caption}
    return _panel("grid", alt, **shape, **words, lit=lit, pick=pick, reveals=reveals)


def stacks(
    cells: Any, columns: Lookup | Sequence[str], alt: str, shares: str, lit: Control | int | None
) -> Panel:
    settings = {"cells": cells, "columns": columns, "shares": shares, "lit": lit}
    return _panel("stacks", alt, **settings, reveals=shares != "row")


def verdict(
    label: str,
    factors: Sequence[Factor],
    prior: Sequence[float] | None = None,
    naming: Factor | None = None,
) -> Panel:
    """One row of `verdicts`. What `naming` has observed is written after the label.

    With neither, the row is named after its factors.
    """
    return {"label": label, "factors": factors, "prior": prior, "naming": naming}


def verdicts(alt: str, *rows: Panel, places: int = 0) -> Panel:
    """Stacked posteriors. With `places`, the winner's is a probability and not a percentage."""
    return _panel("verdicts", alt, rows=rows, places=places, reveals=True)


def pulls(classes: Sequence[str], towards: str, against: str) -> Panel:
    return _panel(
        "pulls",
        f"Each observation’s pull on the log-odds of {towards} against {against}",
        caption=f"Natural log of the odds of {towards} against {against}",
        towards=classes.index(towards),
        against=classes.index(against),
        reveals=True,
    )


def population(kind: str, alt: str, caption: str, **settings: Any) -> Panel:
    """`kind` is "icons", "tree", "areas" or "formula"."""
    return _panel(kind, alt, caption=caption, reveals=True, **settings)


def readout(alt: str, *items: Item, caption: str = "", reveals: bool = True) -> Panel:
    return _panel("readout", alt, items=_entries(items), caption=caption, reveals=reveals)


def drawing(markup: str, alt: str, parts: Mapping[str, Lookup] | None = None) -> Panel:
    return _panel("drawing", alt, markup=markup, parts=parts or {})


def legend(keys: Sequence[Key]) -> Panel:
    """For the panels beside it."""
    return _panel("legend", "What each mark stands for", keys=keys)
