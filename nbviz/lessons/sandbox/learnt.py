"""What the engine learns from a drawing. `fit.js` follows it while the pointer is held."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from nbviz.core.caching import cached_property
from nbviz.datasets.drawing import AXES, CLASSES
from nbviz.evaluation import FullGaussian
from nbviz.model import Explanation, Gaussian, Model, Note, fit
from nbviz.model.arithmetic import first_winner, log
from nbviz.model.explanation import explain
from nbviz.model.gaussian import SharedGaussian

MODELS = {"naive": "Naive", "shared": "Shared variance", "full": "Full covariance"}


@dataclass(frozen=True, eq=False)
class Learnt:
    rows: pd.DataFrame
    kind: str

    @cached_property
    def counts(self) -> dict[str, int]:
        """Of the classes that have points."""
        return {c: n for c in CLASSES if (n := int((self.rows["class"] == c).sum()))}

    @cached_property
    def model(self) -> Model | FullGaussian | None:
        if len(self.counts) < 2:
            return None
        if self.kind == "full":
            return FullGaussian.fit(self.rows, "class", AXES)
        family = SharedGaussian() if self.kind == "shared" else Gaussian()
        return fit(self.rows, "class", dict.fromkeys(AXES, family))

    def explain(self, case: dict[str, float]) -> Explanation:
        """With nothing to tell apart there is only a prior, and with no points an even one."""
        if self.model is None:
            return explain(dict.fromkeys(CLASSES[:2], 0 if self.counts else 1) | self.counts, [])
        return self.model.explain(case)

    @cached_property
    def right(self) -> int:
        """How many of its own points it classifies as they were drawn."""
        if self.model is None:
            return len(self.rows)
        log_prior = np.array([log(n) for n in self.counts.values()])
        winners = first_winner((log_prior + self.model.log_likelihood(self.rows)).T)
        return int((winners == self.rows["class"].cat.codes).sum())

    def notes(self) -> Iterator[Note]:
        for label in CLASSES:
            points = self.rows.loc[self.rows["class"] == label, list(AXES)].to_numpy()
            if warning := self._warning(np.round(100 * (points - points[:1]))):
                yield Note("few_points", f"Class {label} {warning}")
        for axis in AXES if self.model else ():
            if self.rows[axis].nunique() == 1:
                message = f"Every point has the same {axis}, so {axis} is not used."
                yield Note("constant_column", message)

    def _warning(self, offsets: np.ndarray) -> str:
        if not len(offsets):
            return "has no points, so its prior is 0 and it never wins." * bool(self.counts)
        if self.model is None or np.linalg.matrix_rank(offsets) == 2:
            return ""
        if len(offsets) == 1:
            return "has one point, which has no spread, so it borrows one from the other points."
        if self.kind != "shared" and not offsets.any(axis=0).all():
            return (
                "has no spread along an axis. A tiny variance stands in for 0, so its oval is a "
                "line, and it wins nowhere else."
            )
        upright = "A tilted oval would have no width, so it keeps an upright one."
        unseen = "An upright oval cannot see that, and spreads beside it."
        return f"lies in a line. {upright if self.kind == 'full' else unseen}"
