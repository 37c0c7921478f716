"""A stated feature on the stage: its control, its factor, and the words for what was observed."""

from dataclasses import dataclass
from functools import partial
from statistics import fmean

import numpy as np

from nbviz.datasets.grid import Grid
from nbviz.lessons.given.reader import OBSERVED, Feature
from nbviz.model import Term
from nbviz.model.gaussian import GaussianLikelihood
from nbviz.model.stated import StatedShares
from nbviz.stage.controls import Choice, Control, Measurement
from nbviz.stage.scene import Factor, Lookup
from nbviz.stage.view import View
from nbviz.text import numbers, slots
from nbviz.text.slots import either, phrase

CASE = "given.x."
"""Unlike `x.`, these do not follow the student to pages that have other features."""
SDS_SHOWN = 4


@dataclass(frozen=True)
class Clue:
    feature: Feature
    control: Control

    @classmethod
    def of(cls, feature: Feature, view: View) -> "Clue":
        key, name = CASE + feature.column, feature.column
        control: Control
        if isinstance(feature, StatedShares):
            values = feature.categories
            control = Choice(
                key=key, label=name, options=values, default=values[0], keeps_default=True
            )
        else:
            grid, middle = grid_of(feature), fmean(c.mean for c in feature.working.values())
            start = grid.nearest(middle)
            control = Measurement(
                key=key, name=name, label=name, grid=grid, default=start, keeps_default=True
            )
        return cls(feature, control.read(view))

    @property
    def terms(self) -> list[Term]:
        """One, or none while it is not observed."""
        return [x for x in self.feature.explain(self.control.value) if isinstance(x, Term)]

    @property
    def is_a_height(self) -> bool:
        return isinstance(self.feature, StatedShares) and self.feature.categories == (OBSERVED,)

    def factor(self) -> Factor:
        feature, control = self.feature, self.control
        named = partial(Factor, feature.column, phrase=feature.column)
        if isinstance(feature, GaussianLikelihood):
            logs = Lookup((control,), lambda xs: feature.log_likelihood(np.array(xs)))
            return named(control, log=logs, per="")
        if feature.term(feature.categories[0]).counts:
            return named(control, ratios=Lookup.frames(control, partial(_ratios, feature)))
        logs = Lookup((control,), feature.log_likelihood)
        return named(None if self.is_a_height else control, log=logs)

    def observed(self, value: str) -> str:
        """Plain text."""
        return (
            self.feature.column
            if self.is_a_height
            else phrase("{} = {}", self.feature.column, value)
        )

    def name(self, term: Term) -> str:
        return self.observed(
            term.value if isinstance(term.value, str) else numbers.value(term.value)
        )

    @property
    def seen(self) -> str:
        """Plain text, with slots. Empty while it is not observed."""
        return either(value := slots.value(self.control), self.observed(value))


def grid_of(feature: GaussianLikelihood) -> Grid:
    ends = [c.mean + side * SDS_SHOWN * c.sd for c in feature.working.values() for side in (-1, 1)]
    return Grid.around(min(ends), max(ends), margin=0)


def _ratios(feature: StatedShares, value: str) -> list[tuple[float, float]]:
    return [(float(c.numerator), float(c.denominator)) for c in feature.term(value).counts.values()]
