"""The panels and layers that several lessons use. `static/panels/` draws each by its `type`."""

from collections.abc import Mapping, Sequence
from typing import Literal, Self

from msgspec import Struct
from numpy.typing import ArrayLike

from nbviz.figures import theme
from nbviz.figures.theme import Key
from nbviz.stage.controls import Control
from nbviz.stage.scene import Factor, Layer, Live, Lookup, Panel

Format = Literal["count", "figure", "fixed", "fromLog", "percent", "probability", "value", ""]
"""A function of `static/format.js`, or nothing for text."""
Height = Literal["likelihood", "weighted", "posterior"]


class LeastLoss(Struct):
    """The least expected loss under the stage's posterior or, with `actions`, whose that is."""

    losses: Sequence[Sequence[float]]
    """For each action, its loss in each class."""
    actions: Sequence[str] = ()


Value = Lookup | Live | LeastLoss | ArrayLike | None


class Item(Struct):
    label: str
    value: Value
    style: Format


class Point(Layer):
    """The test case, which can be dragged."""

    across: Control
    up: Control
    label: str


class Rule(Layer):
    """A vertical line at a slider's value."""

    at: Control


class Heights(Layer):
    """The values of the classes' curves at the pointer."""

    log: Value
    height: Height
    axes: Sequence[str]
    """The measurement runs along the first."""
    title: str
    unit: str
    at: Control | Lookup | None

    @classmethod
    def of(cls, factor: Factor, height: Height, *axes: str) -> Self:
        name = {"likelihood": "Density", "weighted": "Prior × density"}.get(height)
        title = f"{name} {factor.per}".strip() if name else "Posterior"
        layer = cls(factor.log, height, axes, title, factor.unit, factor.observed)
        layer.legend = [theme.key("Sum", dash=theme.DASHED)] if height == "weighted" else []
        layer.reveals = height != "likelihood"
        return layer


class Curves(Heights):
    """The curves are drawn too, since they follow the prior or carry the test case."""


class Tips(Layer):
    """A tooltip for the nearest of some places. Without `ys`, only x counts."""

    xs: Value
    ys: Value
    items: Sequence[Item]
    """Each has a value for each place, or for each place and class. The first is the heading."""

    @classmethod
    def of(
        cls, xs: Value, ys: Value, *items: tuple[str, Value, Format], reveals: bool = False
    ) -> Self:
        return cls(xs, ys, [Item(*item) for item in items], reveals=reveals)


class Trail(Layer, kw_only=True):
    points: Lookup
    """Each frame is a list of x, y and a radius in pixels."""
    hollow: bool = False
    reveals: bool = True


class Grid(Panel):
    """A heat map of counts, with a row for each class unless `rows` are named."""

    cells: Value
    columns: Lookup | Sequence[str]
    rows: Sequence[str] | None = None
    shares: str = "counts"
    """Or "joint", "row" or "column"; or "rate" for cells that are not counts."""
    margins: bool = False
    lit: Control | int | None = None
    """The column to highlight."""
    pick: Control | None = None
    """It receives a clicked cell as "row,column"."""
    corner: str = ""


class Verdict(Struct):
    """With no `label`, it is named after its factors."""

    label: str
    factors: Sequence[Factor]
    prior: Sequence[float] | None = None
    naming: Factor | None = None
    """What this has observed is written after the label."""


class Verdicts(Panel, kw_only=True):
    """Stacked posteriors. With `places`, the winner's is a probability and not a percentage."""

    rows: Sequence[Verdict]
    places: int = 0
    reveals: bool = True

    @classmethod
    def step_by_step(cls, factors: Sequence[Factor]) -> Self:
        rows = [Verdict("and ", factors[: i + 1], naming=f) for i, f in enumerate(factors)]
        alt = "The posterior after each feature is added"
        return cls(alt=alt, rows=[Verdict("The prior", []), *rows])


class Pulls(Panel):
    towards: int
    against: int

    @classmethod
    def of(cls, classes: Sequence[str], towards: str, against: str) -> Self:
        alt = f"Each observation’s pull on the log-odds of {towards} against {against}"
        caption = f"Natural log of the odds of {towards} against {against}"
        ours, theirs = classes.index(towards), classes.index(against)
        return cls(ours, theirs, alt=alt, caption=caption, reveals=True)


class Areas(Panel, kw_only=True):
    """Prior × likelihood as rectangles, which fill a unit `square` if they are probabilities."""

    square: bool
    reveals: bool = True


class Readout(Panel):
    items: Sequence[Item]

    @classmethod
    def of(
        cls, alt: str, *items: tuple[str, Value, Format], caption: str = "", reveals: bool = True
    ) -> Self:
        return cls([Item(*item) for item in items], alt=alt, caption=caption, reveals=reveals)


class Drawing(Panel):
    markup: str
    narrow: str = ""
    """Another SVG, for a phone."""
    parts: Mapping[str, Lookup] = {}
    """The transform of each element that has a `data-part`."""


class Legend(Panel, kw_only=True):
    """For the panels beside it."""

    keys: Sequence[Key]
    alt: str = "What each mark stands for"
