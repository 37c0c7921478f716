"""A table of counts by class and label, in which rare labels share a column if there are many."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from nbviz.lessons.shared.classifier import Classifier
from nbviz.model import Note
from nbviz.model.arithmetic import Floats, Ints
from nbviz.stage.controls import Control

MOST_COLUMNS = 30
KEPT = 10


@dataclass(frozen=True)
class Labels:
    names: list[str]
    counts: Ints
    sizes: Ints
    """How many labels each column holds."""
    lit: Control | int | None
    updates_on_release: tuple[Control, ...] = ()
    """The test case's label always has a column, so a new one may need a new table."""

    @classmethod
    def of(cls, classifier: Classifier, name: str) -> "Labels":
        likelihood, which = classifier.model().likelihoods[name], classifier.which(name)
        names, counts = list(likelihood.categories), likelihood.counts
        if len(names) <= MOST_COLUMNS:
            return cls(names, counts, np.ones(len(names), int), which)
        own = [] if which.value is None else [names.index(which.value)]
        kept = sorted({*np.argsort(-counts.sum(axis=0), kind="stable")[:KEPT].tolist(), *own})
        rest = np.delete(counts, kept, axis=1)
        return cls(
            [*(names[j] for j in kept), f"{rest.shape[1]:,} others"],
            np.column_stack([counts[:, kept], rest.sum(axis=1)]),
            np.array([1] * len(kept) + [rest.shape[1]]),
            kept.index(own[0]) if own else None,
            (which,),
        )

    def smoothed(self, alphas: Any) -> Floats:
        return np.asarray(self.counts + np.multiply.outer(alphas, self.sizes)[:, None, :])

    @property
    def notes(self) -> list[Note]:
        message = (
            f"The {self.sizes[-1]:,} rarer labels share the table’s last column. "
            "The model counts each by itself."
        )
        return [Note("shared_column", message)] if self.updates_on_release else []
