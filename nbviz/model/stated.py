"""A model whose numbers are stated, as in an exam question, and not fitted to any rows."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from statistics import NormalDist
from typing import Any

import numpy as np

from nbviz.core.frozen import FrozenMap, by_class
from nbviz.core.notes import DataError, Note, quoted, quoted_names
from nbviz.model.arithmetic import Floats, Ints, Number, log, non_negative
from nbviz.model.categorical import Categorical
from nbviz.model.columns import as_groups, is_missing
from nbviz.model.density import reach
from nbviz.model.family import unobserved
from nbviz.model.gaussian import Gaussian, GaussianLikelihood
from nbviz.model.inputs import Layout
from nbviz.model.model import Model
from nbviz.model.prior import as_mapping, check_labels, shares
from nbviz.model.working import Count, Estimates, Normal, Term

# Shares that are floats may miss 1 by this much: 0.1 + 0.2 + 0.7 does.
ROUNDING = 1e-9


def given(prior: Mapping[Any, Any], likelihoods: Mapping[Any, Mapping[Any, Any]]) -> Model:
    """A `Model` from stated numbers. Fractions stay exact.

    `prior` is {label: weight}, and is normalised. `likelihoods` is {feature: {label: likelihood}},
    where a likelihood is {value: share}, adding up to 1, or a `statistics.NormalDist`.
    """
    prior = as_mapping(prior, "The prior", "{label: weight}")
    if len(prior) < 2:
        raise DataError("Bayes' rule compares classes, so give a prior for at least two.")
    tables = as_mapping(likelihoods, "The likelihoods", "{feature: {label: likelihood}}")
    found = FrozenMap((name, stated(name, table, (*prior,))) for name, table in tables.items())
    target = "class"
    while target in found:
        target += "_"
    return Model(
        prior=shares(prior),
        prior_counts=None,
        features=FrozenMap(
            (name, Categorical() if isinstance(each, StatedShares) else Gaussian())
            for name, each in found.items()
        ),
        likelihoods=found,
        _sizes=None,
        _target=target,
        _columns=(*found, target),
        _layout=Layout((*found,), named=True),
        _table_notes=(),
        _skipped=FrozenMap(),
    )


def stated(name: Any, table: Any, classes: tuple[Any, ...]) -> "StatedShares | GaussianLikelihood":
    """One feature of `given`."""
    table = as_mapping(table, quoted(name), "{label: likelihood}")
    check_labels(f"feature {quoted(name)}", table, allowed=classes, needed=classes)
    cells = {label: f"{quoted(name)} for {quoted(label)}" for label in classes}
    if not any(isinstance(each, NormalDist) for each in table.values()):
        rows = [_distribution(table[label], cells[label]) for label in classes]
        values = dict.fromkeys(value for row in rows for value in row)
        by_value = (
            (v, by_class(classes, (row.get(v, Fraction(0)) for row in rows))) for v in values
        )
        return StatedShares(name, FrozenMap(by_value))
    curves = [_curve(table[label], cells[label]) for label in classes]
    widest = max(max(abs(curve.mean), curve.sd) for curve in curves)
    if not 1e-250 < widest < 1e250 or min(curve.sd for curve in curves) < 1e-100 * widest:
        raise DataError(
            f"The means and sds of {quoted(name)} are too extreme to compute with. Change their "
            "unit, or widen the narrowest curve."
        )
    return GaussianLikelihood(name, by_class(classes, curves), (), reach(curves))


def _distribution(row: Any, cell: str) -> Mapping[Any, Number | Count]:
    row = as_mapping(row, cell, "{value: share}, such as {'yes': 0.7, 'no': 0.3}, or a NormalDist")
    if any(map(is_missing, row)):
        raise DataError(f"{cell} has a share for a missing value. Give that value a name.")
    checked = {
        value: p
        if isinstance(p, Count)
        else non_negative(p, f"The share of {quoted(value)} in {cell}")
        for value, p in row.items()
    }
    total = sum(map(_share, checked.values()))
    if abs(float(total - 1)) > (ROUNDING if isinstance(total, float) else 0):
        raise DataError(
            f"The shares of {cell} add up to {float(total):.12g}. Give every value its share, so "
            "that they add up to 1."
        )
    return checked


def _curve(curve: Any, cell: str) -> Normal:
    if not isinstance(curve, NormalDist):
        raise DataError(f"{cell} is not a NormalDist, though another class's is. Give each one.")
    if not math.isfinite(curve.mean):
        raise DataError(f"The mean of {cell} is {curve.mean}. Use a finite number.")
    if not 0 < curve.stdev < math.inf:
        raise DataError(f"The sd of {cell} is {curve.stdev:g}. Use a finite number above 0.")
    return Normal(curve.mean, curve.stdev, n=0)


def _share(p: Number | Count) -> Number:
    return p.share if isinstance(p, Count) else p


@dataclass(frozen=True, eq=False)
class StatedShares:
    column: Any
    shares: Mapping[Any, Mapping[Any, Number | Count]]
    """By value, and then by class. A `Count` keeps 6/14 from turning into 3/7."""
    notes: tuple[Note, ...] = ()

    @property
    def categories(self) -> tuple[Any, ...]:
        return tuple(self.shares)

    @property
    def size(self) -> int:
        return sum(map(len, self.shares.values()))

    def term(self, value: Any) -> Term:
        found = self.shares[value]
        counts = {label: p for label, p in found.items() if isinstance(p, Count)}
        if len(counts) == len(found):
            return Term.from_counts(self.column, value, counts)
        return Term.given(self.column, value, {label: _share(p) for label, p in found.items()})

    def log_likelihood(self, values: Any) -> Floats:
        logs = [[log(_share(p)) for p in row.values()] for row in self.shares.values()]
        # A missing value has position −1, and so finds this last row of zeros.
        return np.pad(logs, [(0, 1), (0, 0)])[self._positions(values)]

    def explain(self, value: Any) -> Iterator[Term | Note]:
        (position,) = self._positions([value])
        yield self.term(self.categories[position]) if position >= 0 else unobserved(self.column)

    def estimates(self) -> Estimates:
        return Estimates(self.column, "P(value | class)", len(self.shares), self.shares.items())

    def sample(self, k: int, n: int, random: np.random.Generator) -> list[Any]:
        p = np.array([_share([*row.values()][k]) for row in self.shares.values()], dtype=float)
        return [self.categories[j] for j in random.choice(len(p), n, p=p / p.sum())]

    def _positions(self, values: Any) -> Ints:
        """Every possible value was stated, so any other is a slip, and not just unseen."""
        groups = as_groups(self.column, values)
        positions = groups.recode(self.categories).codes
        if len(strays := groups.codes[(groups.codes >= 0) & (positions < 0)]):
            raise DataError(
                f"{quoted(self.column)} cannot be {quoted(groups.labels[strays[0]])}. Use one of "
                f"{quoted_names(self.categories)}, or leave it out."
            )
        return positions
