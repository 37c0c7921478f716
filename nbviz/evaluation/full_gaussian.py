"""The Gaussian model without the naive assumption: its ellipses may tilt."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from nbviz.core.frozen import by_class, read_only
from nbviz.core.notes import quoted
from nbviz.model import Explanation, Gaussian, Model, Note, Term, fit
from nbviz.model.arithmetic import Floats
from nbviz.model.columns import as_numbers
from nbviz.model.density import LOG_ROOT_TWO_PI
from nbviz.model.explanation import explain
from nbviz.model.model import labelled_rows

# A correlation matrix with an eigenvalue below this describes rows that lie on a line or plane.
FLAT = 1e-10


@dataclass(frozen=True, eq=False)
class FullGaussian:
    """The naive model's means and sds, plus each class's correlations.

    A column that the naive model skips is skipped here too, and is not in `columns`.
    """

    naive: Model
    correlation: Mapping[Any, Floats]
    notes: tuple[Note, ...]

    @classmethod
    def fit(cls, frame: pd.DataFrame, target: Any, columns: Iterable[Any]) -> "FullGaussian":
        naive = fit(frame, target, dict.fromkeys(columns, Gaussian()))
        frame, classes, _ = labelled_rows(frame, target)
        points = _points(frame, tuple(naive.likelihoods))
        matrices, notes = [], [*naive.notes]
        for label, rows in zip(classes.labels, classes.rows, strict=True):
            matrix = _correlation(points[rows])
            if matrix is None and len(rows):
                notes.append(_singular(label))
            matrices.append(read_only(np.eye(points.shape[1]) if matrix is None else matrix))
        return cls(naive, by_class(classes.labels, matrices), tuple(notes))

    @property
    def classes(self) -> tuple[Any, ...]:
        return self.naive.classes

    @property
    def columns(self) -> tuple[Any, ...]:
        return tuple(self.naive.likelihoods)

    @property
    def mean(self) -> Mapping[Any, Floats]:
        return by_class(self.classes, [self._curves(label)[0] for label in self.classes])

    @property
    def covariance(self) -> Mapping[Any, Floats]:
        sds = [self._curves(label)[1] for label in self.classes]
        pairs = zip(self.correlation.values(), sds, strict=True)
        return by_class(self.classes, [r * np.outer(sd, sd) for r, sd in pairs])

    @property
    def naive_parameters(self) -> int:
        """A mean and a variance for each column and class. The prior is not counted."""
        return len(self.classes) * 2 * len(self.columns)

    @property
    def full_parameters(self) -> int:
        """The same, and a covariance for each pair of columns and class."""
        d = len(self.columns)
        return self.naive_parameters + len(self.classes) * d * (d - 1) // 2

    def log_likelihood(self, points: pd.DataFrame | ArrayLike) -> Floats:
        """A row for each point and a column for each class. A missing value is unobserved."""
        if not isinstance(points, pd.DataFrame):
            points = pd.DataFrame(np.atleast_2d(points), columns=list(self.naive.features))
        x = _points(points.reindex(columns=list(self.columns)), self.columns)
        for position, likelihood in enumerate(self.naive.likelihoods.values()):
            x[:, position] = np.clip(x[:, position], *likelihood.reach)
        logs, observed = np.zeros((len(x), len(self.classes))), ~np.isnan(x)
        for pattern in observed[:1] if observed.all() else np.unique(observed, axis=0):
            rows = (observed == pattern).all(axis=1)
            for k, label in enumerate(self.classes):
                logs[rows, k] = self._log_height(label, x[rows], pattern)
        return logs

    def explain(self, case: Mapping[Any, Any]) -> Explanation:
        """A Bayes table with a single term, since the columns no longer factorise."""
        naive = self.naive.explain(case)
        seen = {term.column: term.value for term in naive.terms}
        logs = by_class(self.classes, self.log_likelihood(pd.DataFrame([seen]))[0].tolist())
        terms = [Term.from_logs(tuple(seen), tuple(seen.values()), logs, {})] if seen else []
        return explain(naive.prior, terms, naive.notes, naive.prior_counts)

    def _curves(self, label: Any) -> tuple[Floats, Floats]:
        curves = [likelihood.working[label] for likelihood in self.naive.likelihoods.values()]
        return np.array([c.mean for c in curves]), np.array([c.sd for c in curves])

    def _log_height(self, label: Any, x: Floats, observed: Any) -> Floats:
        """Leaving a column out of a Gaussian just deletes its row and column of the matrix."""
        mean, sd = self._curves(label)
        root = np.linalg.cholesky(self.correlation[label][np.ix_(observed, observed)])
        z = np.linalg.solve(root, ((x - mean) / sd)[:, observed].T)
        log_scale = np.log(sd[observed]) + np.log(root.diagonal()) + LOG_ROOT_TWO_PI
        return np.asarray(-0.5 * (z**2).sum(axis=0) - log_scale.sum())


def _points(frame: pd.DataFrame, columns: tuple[Any, ...]) -> Floats:
    numbers = [as_numbers(name, frame[name]) for name in columns]
    return np.array(numbers).reshape(len(columns), len(frame)).T


def _correlation(points: Floats) -> Floats | None:
    """From the complete rows, or None if they do not spread out in every direction."""
    points = points[~np.isnan(points).any(axis=1)]
    rows, columns = points.shape
    if columns < 2:
        return np.eye(columns)
    if rows <= columns or not (span := np.ptp(points, axis=0)).all():
        return None
    matrix = np.asarray(np.corrcoef((points - points[0]) / span, rowvar=False))
    return matrix if np.linalg.eigvalsh(matrix)[0] > FLAT else None


def _singular(label: Any) -> Note:
    return Note(
        "singular_covariance",
        f"Class {quoted(label)} has too few rows, or rows that lie on a line or plane, so its "
        "covariances cannot be used. It keeps the naive model's upright ellipse.",
    )
