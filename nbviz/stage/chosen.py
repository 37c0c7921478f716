"""The model that a view describes. Its features, their families and α hold on every page."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any

from nbviz.datasets.dataset import Column, Dataset, Features
from nbviz.datasets.grid import Grid
from nbviz.model import KDE, Categorical, Counts, Gaussian, Note, Words
from nbviz.model.cut import Cut
from nbviz.model.family import Family
from nbviz.stage.controls import Ladder, Slider, added_to
from nbviz.stage.view import View, one_of, some_of
from nbviz.text import numbers

USE, FAMILY, ALPHA, WORD_ALPHA = "use", "as.", "alpha", "word_alpha"
RANGE = "range."

_MEASURED: dict[str, tuple[str, Family]] = {
    "gaussian": ("Gaussian", Gaussian()),
    "kde": ("KDE", KDE()),
    "cut": ("Above the mean or not", Cut(0)),
}
FAMILIES: dict[str, dict[str, tuple[str, Family]]] = {
    "numeric": _MEASURED,
    "counted": {"counts": ("Word counts", Counts()), **_MEASURED},
    "categorical": {"categories": ("Categories", Categorical())},
    "text": {
        "counts": ("Word counts", Words()),
        "presence": ("Word presence", Words(event="bernoulli")),
    },
}
"""For each kind of column, by its name in a link: its title, and itself. The first is usual."""

_SMOOTHING: dict[str, Any] = {
    "key": ALPHA,
    "label": "Smoothing α",
    "limits": (0, 1e6),
    "keeps_default": True,  # since some pages open on 0, and some on 1
}


def columns(data: Dataset, view: View, usual: Sequence[Column] = ()) -> list[Column]:
    """The chosen features, or `usual` if there are none."""
    names = view.read_all(USE, some_of(data.columns), [column.name for column in usual])
    return [data.columns[name] for name in names]


def first(data: Dataset, view: View, among: Iterable[Column]) -> list[Column]:
    """For a view of one or two features: the chosen ones, and then those that teach well."""
    place = {column.name: n for n, column in enumerate(columns(data, view))}
    return sorted(among, key=lambda c: (place.get(c.name, len(place)), data.is_unwieldy(c.name)))


def split(data: Dataset) -> list[str]:
    """The measurement that /classify cuts at its mean until its family is chosen, if any."""
    return [data.split] if data.split else []


def families(column: Column) -> dict[str, tuple[str, Family]]:
    return FAMILIES["counted" if column.counted else column.kind]


def family_name(view: View, column: Column, usual: str = "") -> str:
    names = families(column)
    return view.read(FAMILY + column.name, one_of(names), usual or next(iter(names)))


def family(data: Dataset, column: Column, name: str) -> Family:
    return data.cut(column.name) if name == "cut" else families(column)[name][1]


def smoothing(view: View, usual: float = 0) -> Slider:
    return Slider(**_SMOOTHING, default=usual, grid=Grid(0, 5, 0.1)).read(view)


def smoothing_ladder(view: View, rungs: Sequence[float]) -> Ladder:
    """The same α, for a page that opens on 1 and spans several powers of ten."""
    return Ladder.of(rungs, **_SMOOTHING, default=1).read(view)


def word_smoothing(view: View, usual: float = 1) -> Slider:
    """Words have their own α, since nearly every text has one that some class has never used."""
    return replace(added_to(WORD_ALPHA, "α for words", view, usual), keeps_default=True)


def smoothed_prior(alpha: float) -> Note:
    added = f"α = {numbers.value(alpha)} is added to each class’s count"
    return Note("smoothed_prior", f"A prior that comes from counts is smoothed: {added}.")


def counts_words(family: Family) -> bool:
    return family.observes in ("words", "count")


def smoothed(family: Any, view: View, alpha: float) -> Family:
    """With `alpha` if it counts categories, and with the view's α for words if it counts those."""
    if counts_words(family):
        family = replace(family, alpha=word_smoothing(view).value)
    found: Family = family.smoothed(alpha)
    return found


def features(
    data: Dataset,
    view: View,
    some: Iterable[Column],
    alpha: float | None = None,
    cut: Collection[str] = (),
) -> Features:
    """With their chosen families. Those in `cut` are cut at the mean unless another is chosen."""
    alpha = smoothing(view).value if alpha is None else alpha
    names = ((c, family_name(view, c, "cut" if c.name in cut else "")) for c in some)
    return tuple((c.name, smoothed(family(data, c, name), view, alpha)) for c, name in names)
