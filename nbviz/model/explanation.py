"""One worked example of Bayes' rule: prior × each likelihood = joint; joint ÷ total = posterior."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, reduce
from itertools import accumulate
from typing import Any

import numpy as np
import pandas as pd

from nbviz.model.arithmetic import Number as Number
from nbviz.model.arithmetic import exp, is_best, log, log_total, non_negative, normalise
from nbviz.model.frozen import FrozenMap, by_class
from nbviz.model.notes import DataError, Note, quoted
from nbviz.model.prior import check_labels, shares
from nbviz.model.working import Count, Working

# Beyond this many factors an exact fraction is too long to read, and slow.
MOST_EXACT_FACTORS = 50

RULED_OUT = Note(
    "ruled_out",
    "Every class has a prior or a likelihood of 0, so the evidence rules them all out and "
    "there is no posterior. Smoothing the counts, or leaving a feature out, can remove a zero.",
)


@dataclass(frozen=True)
class Term:
    """One factor, P(column = value | class), which is multiplied in `times` times."""

    column: Any
    value: Any
    likelihood: Mapping[Any, Number]
    log_likelihood: Mapping[Any, float]
    working: Mapping[Any, Working] = field(default_factory=FrozenMap)
    times: int = 1

    def __post_init__(self) -> None:
        for name in ("likelihood", "log_likelihood", "working"):
            object.__setattr__(self, name, FrozenMap(getattr(self, name)))
        if not isinstance(self.times, int | np.integer) or self.times < 1:
            raise DataError(f"A term is counted {self.times} times. Use a whole number from 1 up.")
        object.__setattr__(self, "times", int(self.times))

    @property
    def counts(self) -> Mapping[Any, Count]:
        """The count behind each likelihood. It is empty if the term was not counted."""
        return {label: found for label, found in self.working.items() if isinstance(found, Count)}

    @classmethod
    def given(cls, column: Any, value: Any, likelihood: Mapping[Any, Any]) -> "Term":
        """A term whose likelihoods are simply stated."""
        checked = {
            label: non_negative(number, f"The likelihood for {quoted(label)}")
            for label, number in likelihood.items()
        }
        return cls(column, value, checked, {label: log(p) for label, p in checked.items()})

    @classmethod
    def from_counts(cls, column: Any, value: Any, working: Mapping[Any, Count]) -> "Term":
        stated = cls.given(column, value, {label: c.share for label, c in working.items()})
        return replace(stated, working=working)

    @classmethod
    def from_logs(
        cls, column: Any, value: Any, logs: Mapping[Any, float], working: Mapping[Any, Working]
    ) -> "Term":
        return cls(column, value, {label: exp(x) for label, x in logs.items()}, logs, working)


@dataclass(frozen=True)
class _Product:
    """The prior times the first few terms, for each class."""

    terms: int
    factors: int
    exact: Mapping[Any, Number] | None
    logs: Mapping[Any, float]
    # The logs again, with each term divided by its best class. The posterior comes from these,
    # so that one enormous term which all classes share cannot round the others away.
    relative: Mapping[Any, float]

    @classmethod
    def of(cls, prior: Mapping[Any, Number]) -> "_Product":
        logs = by_class(prior, map(log, prior.values()))
        return cls(0, 0, prior if _is_exact(prior) else None, logs, logs)

    def multiply(self, term: Term) -> "_Product":
        factors, exact = self.factors + term.times, None
        if self.exact and _is_exact(term.likelihood) and factors <= MOST_EXACT_FACTORS:
            exact = FrozenMap(
                (label, p * term.likelihood[label] ** term.times) for label, p in self.exact.items()
            )
        best = max((x for x in term.log_likelihood.values() if x > -math.inf), default=0.0)

        def add(logs: Mapping[Any, float], less: float) -> Mapping[Any, float]:
            return FrozenMap(
                (label, x + term.times * (term.log_likelihood[label] - less))
                for label, x in logs.items()
            )

        return _Product(self.terms + 1, factors, exact, add(self.logs, 0), add(self.relative, best))


@dataclass(frozen=True, repr=False)
class Explanation:
    """A Bayes table. Numbers are fractions while they can be, and otherwise come from logs."""

    prior: Mapping[Any, Number]
    prior_counts: Mapping[Any, int] | None
    _terms: tuple[Term, ...]  # shared between steps, each of which uses only the first few
    _notes: tuple[Note, ...]
    _product: _Product

    @property
    def classes(self) -> tuple[Any, ...]:
        return tuple(self.prior)

    @property
    def terms(self) -> tuple[Term, ...]:
        return self._terms[: self._product.terms]

    @property
    def log_joint(self) -> Mapping[Any, float]:
        return self._product.logs

    @cached_property
    def joint(self) -> Mapping[Any, Number]:
        """Prior × likelihoods. As a float it can underflow to 0 where `log_joint` does not."""
        return self._product.exact or by_class(self.classes, map(exp, self.log_joint.values()))

    @cached_property
    def log_evidence(self) -> float:
        return float(log_total(np.array([*self.log_joint.values()])))

    @cached_property
    def evidence(self) -> Number:
        """The total of the joints: the law of total probability."""
        return sum(self.joint.values()) if self._product.exact else exp(self.log_evidence)

    @cached_property
    def posterior(self) -> Mapping[Any, Number] | None:
        """Joint ÷ evidence, or None when every class is ruled out."""
        if self.log_evidence == -math.inf:
            return None
        if self._product.exact:
            return by_class(self.classes, [joint / self.evidence for joint in self.joint.values()])
        log_posterior = normalise(np.array([*self._product.relative.values()]))
        return by_class(self.classes, map(exp, log_posterior))

    @cached_property
    def winners(self) -> tuple[Any, ...]:
        """The class with the largest joint, and any that tie with it."""
        if self._product.exact:
            best = max(self.joint.values())
            return tuple(label for label, joint in self.joint.items() if joint == best != 0)
        wins = is_best(np.array([*self._product.relative.values()]))
        return tuple(label for label, won in zip(self.classes, wins, strict=True) if won)

    @property
    def notes(self) -> tuple[Note, ...]:
        return self._notes if self.posterior else (*self._notes, RULED_OUT)

    def steps(self) -> tuple["Explanation", ...]:
        """The same example after 0, 1, … n terms: naive Bayes is one update, repeated."""
        products = accumulate(self.terms, _Product.multiply, initial=_Product.of(self.prior))
        return tuple(replace(self, _product=product) for product in products)

    def log_odds(self, a: Any, b: Any) -> tuple[float, tuple[float, ...]]:
        """The prior log-odds of `a` against `b`, and what each term adds to them.

        Ruling out one of the two pulls by ±∞. Ruling out both favours neither, and pulls by 0.
        """
        check_labels("comparison", (a, b), allowed=self.classes, needed=())
        pulls = tuple(
            term.times * _log_ratio(term.log_likelihood[a], term.log_likelihood[b])
            for term in self.terms
        )
        return _log_ratio(log(self.prior[a]), log(self.prior[b])), pulls

    def table(self) -> pd.DataFrame:
        """A row for each class: prior, a column for each term, joint and posterior."""
        headings, columns = zip(*self._columns(), strict=True)
        return pd.DataFrame(
            [[column[label] for column in columns] for label in self.classes],
            index=pd.Index(self.classes, tupleize_cols=False),
            columns=list(headings),
        )

    def _columns(self) -> Iterator[tuple[str, Mapping[Any, Number]]]:
        yield "prior", self.prior
        for term in self.terms:
            heading = str(term.column) if term.value is None else f"{term.column} = {term.value}"
            if term.times == 1:
                yield heading, term.likelihood
            else:
                alone = _Product.of(dict.fromkeys(self.classes, Fraction(1))).multiply(term)
                power = alone.exact or by_class(self.classes, map(exp, alone.logs.values()))
                yield f"{heading} ({term.times} times)", power
        yield "joint", self.joint
        yield "posterior", self.posterior or dict.fromkeys(self.classes, math.nan)

    def __repr__(self) -> str:
        return f"Explanation(prior={self.prior}, joint={self.joint}, posterior={self.posterior})"


def bayes(prior: Mapping[Any, Any], likelihood: Mapping[Any, Any]) -> Explanation:
    """Bayes' rule for one observation. Both are by label; the prior's weights are normalised."""
    return explain(prior, [Term.given("likelihood", None, likelihood)])


def explain(
    prior: Mapping[Any, Any],
    terms: Iterable[Term],
    notes: Iterable[Note] = (),
    prior_counts: Mapping[Any, int] | None = None,
) -> Explanation:
    """Multiply any terms into a prior."""
    if len(prior) < 2:
        raise DataError("Bayes' rule compares classes, so give a prior for at least two.")
    prior, terms = shares(prior), tuple(terms)
    for term in terms:
        check_labels("likelihood", term.likelihood, allowed=prior, needed=prior)
    product = reduce(_Product.multiply, terms, _Product.of(prior))
    counts = None if prior_counts is None else FrozenMap(prior_counts)
    return Explanation(prior, counts, terms, tuple(notes), product)


def _is_exact(numbers: Mapping[Any, Number]) -> bool:
    return not any(isinstance(number, float) for number in numbers.values())


def _log_ratio(log_a: float, log_b: float) -> float:
    return 0.0 if log_a == log_b else log_a - log_b
