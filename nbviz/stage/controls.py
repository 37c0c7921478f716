"""The live controls. Each keeps its value in the view, under its `key`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, ClassVar, Self, TypedDict

from nbviz.core.frozen import FrozenMap
from nbviz.datasets.grid import Grid
from nbviz.model import DataError
from nbviz.model.cut import SIDES
from nbviz.stage.view import View, one_of
from nbviz.text import numbers
from nbviz.text.parsing import parse_number

LONGEST_TEXT = 1000
PRIOR_ALPHA = "prior_alpha"

ChosenPrior = str | FrozenMap[Fraction]
"""A preset's name or the student's own weights. Either can be a cache key."""


class Preset(TypedDict):
    text: str
    label: str
    weights: Sequence[float]


class Settings(TypedDict, total=False):
    """What the browser needs in order to draw a control. Each kind has some of these."""

    low: float
    high: float
    step: float
    scale: int
    colour: str | None
    fold: str
    rungs: Sequence[float]
    optional: bool
    options: Sequence[str]
    unobserved: str
    spellings: Sequence[tuple[str, str]]
    titles: dict[str, str]
    clears: str
    of: "Control"
    at: "Control | float"
    presets: Sequence[Preset]
    counts: Sequence[float] | None


@dataclass(frozen=True, kw_only=True, eq=False)
class Control(ABC):
    type: ClassVar[str]
    """The name of the JS function that draws it."""
    key: str
    label: str = ""
    default: Any = None
    name: str = ""
    """The name of its input element, if that is not the key."""
    value: Any = None
    """Until it is `read`, it has none."""
    keeps_default: bool = False
    """Whether setting it to its default counts as a choice, which the address then holds."""
    is_chosen: bool = False
    """Whether the view that was `read` holds its value."""

    def read(self, view: View) -> Self:
        value = view.read(self.key, self.parse, self.default)
        return replace(self, value=value, is_chosen=self.key in view.query)

    @abstractmethod
    def parse(self, text: str) -> Any:
        """From the address. Raises `DataError`."""

    def describe(self) -> Settings:
        return {}

    @property
    def stops(self) -> Sequence[Any]:
        """The values that the browser can reach without asking."""
        return ()

    def nodes(self) -> list[Any]:
        """The values that tables are made for: the stops, and an exact value that is off them."""
        value = self.value
        return [*self.stops, *([] if value is None or value in self.stops else [value])]

    def accept(self, text: str) -> str | None:
        """What the address should hold after the browser sent `text`; None for nothing."""
        return None if self.parse(text) == self.default and not self.keeps_default else text

    def unwritten(self) -> str | None:
        """The browser's text for the default, if the address leaves that out."""
        if self.keeps_default or isinstance(self.default, Mapping):
            return None
        is_number = isinstance(self.default, int | float)
        return numbers.bare(self.default) if is_number else self.default or ""

    def sent(self) -> Any:
        """The value, for the browser."""
        return self.value


@dataclass(frozen=True, kw_only=True, eq=False)
class Slider(Control):
    type = "slider"
    grid: Grid
    limits: tuple[float, float] | None = None
    """What may be typed. Without limits, anything may."""
    whole: bool = False
    scale: int = 1
    """The address is in the table's own unit, which is this many times smaller."""
    colour: str | None = None
    unit: str = ""
    fold: str = ""
    """The title of a fold that holds it, if it is rarely wanted."""

    @classmethod
    def counting(cls, key: str, label: str, last: int, most: int = 0, default: float = 1) -> Self:
        """The whole numbers from 1 to `last`. A typed one may go on to `most`."""
        grid, limits = Grid(1, last, 1), (1, most or last)
        return cls(key=key, label=label, default=default, grid=grid, limits=limits, whole=True)

    @property
    def stops(self) -> Sequence[float]:
        return self.grid.nodes

    def parse(self, text: str) -> Any:
        x = float(parse_number(text, grouped=self._grouped) / self.scale)
        least, most = self.limits or (x, x)
        if not least <= x <= most or (self.whole and x != round(x)):
            kind = "a whole number" if self.whole else "a number"
            span = f"from {numbers.value(least)} to {numbers.value(most)}"
            raise DataError(f"{self.label} cannot be {text.strip()}. Give {kind} {span}.")
        return x

    def accept(self, text: str) -> str | None:
        stored = parse_number(text, grouped=self._grouped, unit=self.unit) * self.scale
        return super().accept(numbers.shortest(stored))

    def describe(self) -> Settings:
        low, high, step = self.grid.low, self.grid.high, self.grid.step
        look: Settings = {"colour": self.colour, "fold": self.fold}
        return {"low": low, "high": high, "step": step, "scale": self.scale, **look}

    @property
    def _grouped(self) -> bool:
        """3,750 is in the thousands on a slider that reaches them, and a decimal otherwise."""
        return max(self.grid.high, -self.grid.low) >= 1000


@dataclass(frozen=True, kw_only=True, eq=False)
class Ladder(Slider):
    """A slider whose stops are unevenly spaced, such as 1, 2, 5, 10. Its `grid` counts them."""

    rungs: Sequence[float]

    @classmethod
    def of(cls, rungs: Sequence[float], **settings: Any) -> Self:
        return cls(rungs=rungs, grid=Grid(0, len(rungs) - 1, 1), **settings)

    @classmethod
    def of_whole(
        cls, key: str, label: str, rungs: Sequence[int], limits: tuple[int, int], default: int = 1
    ) -> Self:
        return cls.of(rungs, key=key, label=label, default=default, limits=limits, whole=True)

    @property
    def stops(self) -> Sequence[float]:
        return self.rungs

    def describe(self) -> Settings:
        return super().describe() | {"rungs": self.rungs}

    @property
    def _grouped(self) -> bool:
        return self.rungs[-1] >= 1000


def added_to(key: str, label: str, view: View, usual: float = 0) -> Slider:
    """An α: what smoothing adds to some counts."""
    return Slider(key=key, label=label, default=usual, grid=Grid(0, 5, 0.1), limits=(0, 1e6)).read(
        view
    )


def prior_smoothing(view: View) -> Slider:
    return added_to(PRIOR_ALPHA, "α for the prior", view)


class Measurement(Slider):
    """A number of the test case. Left empty, it is not observed."""

    def parse(self, text: str) -> float | None:
        return super().parse(text) if text.strip() else None

    def accept(self, text: str) -> str | None:
        return super().accept(text) if text.strip() else ""

    def describe(self) -> Settings:
        return super().describe() | {"optional": True}


@dataclass(frozen=True, kw_only=True, eq=False)
class Choice(Control):
    type = "choice"
    options: Sequence[str]
    unobserved: str = "not observed"
    spellings: Mapping[str, str] = field(default_factory=dict)
    """By option, its text in the address, where that is another."""

    @property
    def stops(self) -> Sequence[str]:
        return self.options

    def parse(self, text: str) -> str | None:
        options = {self.spellings.get(option, option): option for option in self.options}
        return options[one_of(options)(text)] if text else None

    def describe(self) -> Settings:
        return {
            "options": self.options,
            "unobserved": self.unobserved,
            "spellings": [*self.spellings.items()],
        }


@dataclass(frozen=True, kw_only=True, eq=False)
class Pick(Control):
    """One of a few buttons, where there is no such thing as not observing it."""

    type = "pick"
    titles: Mapping[str, str]
    clears: str = ""
    """The key of a text that takes its place, until a button is pressed again."""

    def parse(self, text: str) -> str:
        return one_of(self.titles)(text)

    def describe(self) -> Settings:
        return {"titles": dict(self.titles), "clears": self.clears}


class Text(Control):
    type = "text"

    def parse(self, text: str) -> str:
        if len(text) > LONGEST_TEXT:
            raise DataError(
                f"The text has {len(text):,} characters. Shorten it to {LONGEST_TEXT:,} or fewer."
            )
        return text


@dataclass(frozen=True, kw_only=True, eq=False)
class Above(Control):
    """Which side of a threshold a measurement is on. It follows from other controls."""

    type = "above"
    measurement: Control
    at: Control | float

    @classmethod
    def of(cls, measurement: Control, at: Control | float) -> "Above":
        return cls(key=f"side of {measurement.key}", measurement=measurement, at=at)

    def read(self, view: View) -> Self:
        """The browser works it out, and the engine does so for itself."""
        return self

    @property
    def stops(self) -> Sequence[str]:
        return SIDES

    def parse(self, text: str) -> None:
        raise DataError("Move the measurement or the threshold instead.")

    def describe(self) -> Settings:
        return {"of": self.measurement, "at": self.at}


@dataclass(frozen=True, kw_only=True, eq=False)
class Prior(Control):
    """A slider for each class. Its value is what `Model.with_prior` takes."""

    type = "prior"
    classes: Sequence[str]
    counts: Sequence[int] | None = None
    presets: Mapping[str, Sequence[float]] = field(default_factory=dict)
    step: float = 0.01
    alpha: float = 0
    """What smoothing adds to each of the `counts`."""

    @classmethod
    def of(cls, counts: Mapping[str, int], key: str) -> "Prior":
        """A data set's prior, which starts from its counts."""
        sizes = list(counts.values())
        presets = {"empirical": sizes, "uniform": [1] * len(sizes)}
        common: dict[str, Any] = {"key": key, "label": "Prior", "default": "empirical"}
        return cls(**common, classes=list(counts), counts=sizes, presets=presets)

    def read(self, view: View) -> Self:
        """If the view smooths the prior, the smoothed counts take the empirical ones' place."""
        prior = replace(super().read(view), alpha=prior_smoothing(view).value if self.counts else 0)
        smoothed = prior.alpha and prior.value == "empirical"
        return replace(prior, value=prior.smoothed_counts) if smoothed else prior

    @property
    def smoothed_counts(self) -> FrozenMap[Fraction]:
        counts = (n + numbers.exact(self.alpha) for n in self.counts or ())
        return FrozenMap(zip(self.classes, counts, strict=False))

    def parse(self, text: str) -> ChosenPrior:
        if text in self.presets:
            return text
        weights = [numbers.exact(float(parse_number(part))) for part in text.split(",")]
        if len(weights) != len(self.classes) or min(weights) < 0 or not any(weights):
            raise DataError(
                f"A prior takes {len(self.classes)} weights, none negative and not all zero."
            )
        return FrozenMap(zip(self.classes, weights, strict=True))

    def accept(self, text: str) -> str | None:
        value = self.parse(text)
        tidy = value if isinstance(value, str) else ",".join(map(numbers.shortest, value.values()))
        return super().accept(tidy)

    def sent(self) -> list[float]:
        value = self.value
        return shares(self.presets[value] if isinstance(value, str) else list(value.values()))

    def describe(self) -> Settings:
        presets = {
            name: Preset(text=name, label=name.capitalize(), weights=shares(weights))
            for name, weights in self.presets.items()
        }
        counts: Sequence[float] | None = self.counts
        if self.alpha:
            counts = [*map(float, self.smoothed_counts.values())]
            presets["empirical"] |= {"label": "Smoothed", "weights": shares(counts)}
        return {"step": self.step, "presets": [*presets.values()], "counts": counts}


class FixedPrior(Prior):
    def read(self, view: View) -> Self:
        """Whatever prior was set on another page."""
        return replace(self, value=self.default)


def shares(weights: Sequence[float | Fraction]) -> list[float]:
    return [float(weight / sum(weights)) for weight in weights]
