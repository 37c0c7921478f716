"""A scene: a picture, its controls, and the tables in which the browser looks up each frame."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from msgspec import Struct, structs

from nbviz.figures.theme import Figure, Key, Style
from nbviz.stage.controls import Control, Prior

MOST_COLUMNS = 6
"""The Bayes table shows more factors than this as their product."""

Layout = Literal["stack", "short", "pair", "four", "portrait", "tiles"]


@dataclass(frozen=True, eq=False)
class Lookup:
    """Something worked out beforehand for every position of some controls."""

    by: tuple[Control, ...]
    compute: Callable[..., Any]
    """Takes each control's nodes, and gives an array or nested lists with an axis for each."""
    width: int | None = None
    """How many numbers it has at each position, if not one for each class."""
    cost: int = 0
    """How many are worked out to get them, if that is many."""

    @classmethod
    def frames(
        cls, control: Control, frame: Callable[[Any], Any], width: int | None = None
    ) -> Self:
        return cls((control,), lambda nodes: [frame(node) for node in nodes], width)


class Live(Struct):
    """One of the results of `Scene.live`. It can stand wherever a `Lookup` can."""

    live: str


@dataclass(frozen=True)
class Factor:
    """One likelihood of the Bayes table. It has one of `log`, `ratios` and `chances`."""

    label: str
    observed: Control | Lookup | None = None
    unit: str = ""
    log: Lookup | Live | Sequence[float] | None = None
    ratios: Lookup | Sequence[Sequence[float]] | None = None
    """A count and a total for each class."""
    chances: Sequence[Control] | None = None
    """A slider for each class, whose value, or its `complement`, is the likelihood."""
    complement: bool = False
    times: Control | Lookup | int = 1
    """What the log is multiplied by."""
    per: str | None = None
    """For a density: "per mm", or nothing if it has no unit."""
    phrase: str = ""
    """The label, for the middle of a sentence."""
    unused: str = "not observed"
    """What to say of it while it gives no likelihood."""
    likelihoods: int = 1
    """How many it is the product of."""


class Part(Struct, kw_only=True):
    """The settings of one JS function. The browser resolves any lookups and controls among them."""

    type: str = ""
    """The function's name, if that is not the class's: `PixelPulls` goes to `pixelPulls`."""

    def __post_init__(self) -> None:
        name = self.__class__.__name__
        self.type = self.type or name[0].lower() + name[1:]


class Layer(Part, kw_only=True):
    """Something that is drawn on a plot, or shown at the pointer."""

    legend: Sequence[Key] = ()
    reveals: bool = False
    """Whether it gives the answer away. If so, it is left out until the student guesses."""


class Panel(Part, kw_only=True):
    alt: str
    """The text alternative."""
    caption: str = ""
    legend: Sequence[Key] = ()
    reveals: bool = False


class Plot(Panel):
    figure: Figure
    layers: Sequence[Layer]

    @classmethod
    def of(
        cls, figure: Figure, alt: str, *layers: Layer, caption: str = "", reveals: bool = False
    ) -> Self:
        """The figure's own `legend` and `layers` come with it."""
        drawn = {"data": figure["data"], "layout": figure["layout"]}
        layers += figure.get("layers", ())
        return cls(
            drawn, layers, alt=alt, caption=caption, legend=figure["legend"], reveals=reveals
        )


@dataclass(frozen=True)
class Paragraph:
    style: Literal["takeaway", "prose", "warning", "note"]
    text: str
    """Markdown with nothing but bold. It may be a `Sentence`, and may be empty just now."""


@dataclass(frozen=True)
class Scene:
    classes: Sequence[str]
    picture: Sequence[Panel]
    controls: Sequence[Control] = ()
    prior: Prior | None = None
    factors: Sequence[Factor] = ()
    layout: Layout = "stack"
    looks: Sequence[Style] = ()
    """Each class's colour and marker, if not the usual ones."""
    heading: str = "Posterior"
    """Over the posterior bars. A scene without a prior has none."""
    credited: bool = False
    """Whether the heading goes on to name the factors that are in use."""
    aside: Sequence[Panel] = ()
    """Under the controls."""
    instead: Sequence[Panel] = ()
    """What to reason from before guessing, if the whole picture gives the answer away."""
    words: Sequence[Paragraph] = ()
    """Under the picture, to be written again on each frame."""
    odds: bool = False
    open_prior: bool = False
    answer: bool = True
    """Without it, the Bayes table stops before the joints."""
    table: bool = True
    fold_table: bool = False
    """Whether the Bayes table is one click away."""
    updates_on_release: Sequence[Control] = ()
    """The scene was made for their present values, so a move of one asks for a new scene."""
    live: Part | None = None
    """The settings of a function that the lesson's own JS runs for each frame."""
    wait_for_picture: Callable[[], object] | None = None
    """If the picture is a placeholder, this waits until the real one can be had."""
    shows_rows: bool = False
    """Whether it draws the data set's rows one by one, so that a saved copy holds them."""
    credit: str = ""
    """The attribution of its data, for a saved copy."""

    @property
    def has_plots(self) -> bool:
        return any(isinstance(panel, Plot) for panel in (*self.picture, *self.aside))

    def concealed(self) -> "Scene":
        """Without the posterior, or whatever gives it away."""

        def without_answer(panel: Panel) -> Panel:
            if not isinstance(panel, Plot):
                return panel
            return structs.replace(panel, layers=[x for x in panel.layers if not x.reveals])

        def safe(panels: Sequence[Panel]) -> Sequence[Panel]:
            return [without_answer(panel) for panel in panels if not panel.reveals]

        picture = safe(self.picture)
        if all(panel.type == "legend" for panel in picture):
            picture = self.instead or [Panel(type="curtain", alt="A hidden picture")]
        # The table may state the prior and the likelihoods, but a product is part of the answer.
        multiplies = len(self.factors) > MOST_COLUMNS or any(f.times != 1 for f in self.factors)
        table = self.table and not multiplies
        aside = safe(self.aside)
        return replace(self, picture=picture, aside=aside, words=(), answer=False, table=table)
