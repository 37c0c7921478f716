"""The options above a picture. Each method offers one, and gives its value in the view."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Literal

from nbviz.datasets.dataset import Column, Dataset
from nbviz.model import DataError
from nbviz.stage.controls import Slider
from nbviz.stage.view import ALL, Changes, View, one_of, some_of, whole_number
from nbviz.text import numbers
from nbviz.text.typed import LONGEST, bounded

MANY = 6
"""With more than this to choose from, a switch takes them all."""

Titles = Mapping[str, str]
Widget = Literal["tabs", "menu", "several", "ticks", "switch", "whole", "text", "lines", "button"]


@dataclass(frozen=True)
class Option:
    widget: Widget
    key: str
    label: str
    value: Any
    edit: Callable[[View, Any], Changes]
    """What a new value does to the view. If it raises `DataError`, the value stays in its box."""
    titles: Titles = field(default_factory=dict)
    limits: tuple[int, int] = (0, 0)
    own: Collection[str] = ()
    """Parameters of which each tab has its own, that come back when it is chosen again."""


Cell = tuple[int, int]
"""Its row and its column. The first of each holds the names."""


@dataclass(frozen=True)
class Sheet:
    """A grid to type in, with a row for each class. `app/sheet.js` draws it."""

    text: str
    """Its cells as CSV."""
    cells: Sequence[Sequence[str]]
    edit: Callable[[View, str, str], Changes]
    """Takes the new text, and any table that was pasted in its place."""
    readings: Mapping[int, str]
    """What each column was taken for."""
    filled: Mapping[Cell, str]
    """Empty cells whose numbers follow from the rest."""
    wrong: Collection[Cell]
    additions: Mapping[str, Sequence[str]]
    """For each button, the headings that it adds."""
    blank: Sequence[Sequence[str]]
    most_rows: int


def _stores(
    key: str, default: Any, text: Callable[[Any], Any] = str
) -> Callable[[View, Any], Changes]:
    """For an option whose default never varies, so that the address can leave it out."""
    return lambda _, new: {key: None if new == default else text(new)}


@dataclass
class Options:
    view: View
    title: str = ""
    """Of the button that opens them, if they are folded away."""
    items: list["Option | Options | DataError | str"] = field(default_factory=list)
    """Text is a hint on how to use the picture."""

    def group(self, title: str = "") -> "Options":
        """A popover, or with no title a row."""
        self.items.append(inner := Options(self.view, title))
        return inner

    def also(self, more: Callable[[View, Any], Changes]) -> None:
        """An edit of the last option makes these changes too."""
        last = self.items[-1]
        assert isinstance(last, Option)
        self.items[-1] = replace(last, edit=lambda *edit: {**last.edit(*edit), **more(*edit)})

    def resets(self, *keys: str) -> None:
        """An edit of the last option removes these parameters, which were for its old value."""
        self.also(lambda *_: dict.fromkeys(keys))

    def tabs(
        self, key: str, label: str, titles: Titles, default: str = "", own: Collection[str] = ()
    ) -> str:
        """A few choices, side by side. The first is the default unless another is named."""
        default = default or next(iter(titles))
        value = self.view.read(key, one_of(titles), default)
        self.items.append(Option("tabs", key, label, value, _stores(key, default), titles, own=own))
        return value

    def menu(self, key: str, label: str, titles: Titles, default: str | None = None) -> str:
        """Its default may differ in another view, so the address holds whatever is chosen."""
        default = default if default and default in titles else next(iter(titles))
        value = self.view.read(key, one_of(titles), default)
        self.items.append(Option("menu", key, label, value, lambda _, new: {key: new}, titles))
        return value

    def several(
        self,
        key: str,
        label: str,
        titles: Titles,
        default: Sequence[str],
        most: int | None = None,
        widget: Widget = "several",
        star: Sequence[str] = (),
        also: Callable[[View, Sequence[str]], Changes] = lambda *_: {},
    ) -> list[str]:
        """Any of them, in the order chosen. As with a menu, the address holds even the default.

        Where a later release may offer more, `star` is what `*` goes on meaning. `also` gives the
        further changes that a new choice makes.
        """

        def parse(texts: list[str]) -> list[str]:
            return list(star) if star and texts == [ALL] else some_of(titles, most)(texts)

        def edit(view: View, new: list[str]) -> Changes:
            return {key: new or "", **also(view, new)}

        def edit_all(view: View, on: bool) -> Changes:
            shorter = {key: ALL} if on and not star and ALL not in titles else {}
            return {**edit(view, [*titles] if on else [*titles][:2]), **shorter}

        value = self.view.read_all(key, parse, list(default))
        many = len(titles) > MANY and not most
        if not (every := many and len(value) == len(titles)):
            self.items.append(Option(widget, key, label, value, edit, titles, (0, most or 0)))
        if many:
            title = f"{label}: all {len(titles):,}"
            self.items.append(Option("switch", f"all {key}", title, every, edit_all))
        return value

    def switch(self, key: str, label: str) -> bool:
        value = self.view.flag(key)
        self.items.append(Option("switch", key, label, value, _stores(key, False, lambda _: "1")))
        return value

    def button(self, label: str, edit: Callable[[View], Changes]) -> None:
        self.items.append(Option("button", label, label, None, lambda view, _: edit(view)))

    def whole(self, key: str, label: str, default: int, least: int, most: int) -> int:
        value, edit = self.view.read(key, whole_number(least, most), default), _stores(key, default)
        self.items.append(Option("whole", key, label, value, edit, limits=(least, most)))
        return value

    def seed(self, most: int = 10**6) -> int:
        return self.whole("seed", "Seed", 0, 0, most)

    def typed_whole(self, key: str, label: str, default: int, least: int, most: int) -> int:
        """For a number that a file is made from. `whole` never sends a bad value to Python."""

        def edit(view: View, text: str) -> Changes:
            try:
                return _stores(key, default)(view, whole_number(least, most)(text))
            except DataError as error:
                raise DataError(f"“{label}” cannot be “{text[:40]}”. {error}") from None

        value = self.view.read(key, whole_number(least, most), default)
        self.items.append(Option("text", key, label, str(value), edit))
        return value

    def number(self, slider: Slider) -> float:
        """A box in place of a slider that has been read, for a number that shapes the scene."""

        def edit(_: View, text: str) -> Changes:
            return {slider.key: slider.accept(text)}

        text = numbers.shortest(slider.value)
        self.items.append(Option("text", slider.key, slider.label, text, edit))
        return float(slider.value)

    def text(self, key: str, label: str, default: str, longest: int = LONGEST) -> str:
        """Any text at all, for the lesson to judge."""
        checked = partial(bounded, longest=longest)
        value = self.view.read(key, checked, default)
        self.items.append(Option("text", key, label, value, _stores(key, default, checked)))
        return value

    def column(self, key: str, label: str, among: Sequence[Column], default: str = "") -> Column:
        chosen = self.menu(key, label, {c.name: c.label for c in among}, default)
        return next(c for c in among if c.name == chosen)

    def columns(
        self,
        key: str,
        label: str,
        among: Sequence[Column],
        default: Sequence[Column],
        **more: Any,
    ) -> list[Column]:
        by_name, titles = {c.name: c for c in among}, {c.name: c.label for c in among}
        names = self.several(key, label, titles, [c.name for c in default], **more)
        return [by_name[name] for name in names]

    def pair(self, measurements: Sequence[Column]) -> tuple[Column, Column]:
        """Two different measurements, for the axes of a map. Their menus are in a popover."""
        axes = self if self.title else self.group("Axes")
        across = axes.column("across", "Across", measurements)
        self.view.exclude("up", across.name)
        return across, axes.column("up", "Up", [c for c in measurements if c != across])

    def label(
        self, key: str, title: str, of: Column, among: Iterable[str], default: str = ""
    ) -> str:
        """One of a column's labels. The address has the file's spelling of it."""
        titles = of.titles(among)
        return titles[self.menu(key, title, titles, of.spelled(default))]

    def one_class(self, data: Dataset, label: str) -> str:
        return self.label("of", label, data.target, data.classes, data.rarest)

    def two_classes(self, data: Dataset) -> tuple[str, str]:
        """The classes whose odds are shown. With only two there is nothing to choose."""
        commonest_first = sorted(data.classes, key=lambda c: -data.counts[c])
        if len(data.classes) == 2:
            return data.rarest, next(c for c in data.classes if c != data.rarest)
        towards = self.one_class(data, "Odds of")
        self.view.exclude("against", data.target.spelled(towards))
        others = [c for c in commonest_first if c != towards]
        return towards, self.label("against", "against", data.target, others)
