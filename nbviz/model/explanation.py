"""One worked example of Bayes' rule: prior × each likelihood = joint; joint ÷ total = posterior."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import reduce
from itertools import accumulate, compress
from typing import Any

import numpy as np
import pandas as pd

from nbviz.core.caching import cached_property
from nbviz.core.display import ShownAsTables
from nbviz.core.frozen import FrozenMap, by_class
from nbviz.core.notes import DataError, Note, quoted
from nbviz.model.arithmetic import Number, exp, finite, is_best, log, log_total, normalise
from nbviz.model.prior import as_mapping, check_labels, shares
from nbviz.model.working import Term


@dataclass(frozen=True)
class Product:
    """Naive Bayes in fractions. The joint starts as the prior, and each term multiplies it."""

    joint: Mapping[Any, Number]

    def multiply(self, term: Term) -> "Product":
        joint = {c: p * term.likelihood[c] ** term.times for c, p in self.joint.items()}
        return Product(FrozenMap(joint))

    @cached_property
    def evidence(self) -> Number:
        """The total of the joints: the law of total probability."""
        return sum(self.joint.values())

    @cached_property
    def posterior(self) -> Mapping[Any, Number]:
        return FrozenMap((c, joint / self.evidence) for c, joint in self.joint.items())

    @cached_property
    def winners(self) -> tuple[Any, ...]:
        best = max(self.joint.values())
        return tuple(c for c, joint in self.joint.items() if joint == best)


# That is the whole rule. The rest guards it against products that are too long, too small or 0.

# Beyond this many factors an exact fraction is too long to read, and slow.
MOST_EXACT_FACTORS = 50

RULED_OUT = Note(
    "ruled_out",
    "Every class has a prior or a likelihood of 0, so the evidence rules them all out and "
    "there is no posterior. Smoothing the counts, or leaving a feature out, can remove a zero.",
)


@dataclass(frozen=True)
class LogProduct:
    """The same product as a sum of logs, which cannot underflow."""

    logs: Mapping[Any, float]
    # The logs again, with each term divided by its best class. The posterior comes from these,
    # so that one enormous term which all classes share cannot round the others away.
    relative: Mapping[Any, float]
    exact: Product | None  # kept alongside while its fractions are short enough to read
    terms: int = 0
    factors: int = 0

    @classmethod
    def of(cls, prior: Mapping[Any, Number]) -> "LogProduct":
        logs = by_class(prior, map(log, prior.values()))
        return cls(logs, logs, Product(prior) if _is_exact(prior) else None)

    def multiply(self, term: Term) -> "LogProduct":
        factors, exact, new = self.factors + term.times, None, term.log_likelihood
        if self.exact and _is_exact(term.likelihood) and factors <= MOST_EXACT_FACTORS:
            exact = self.exact.multiply(term)
        best = max((x for x in new.values() if x > -math.inf), default=0.0)
        logs = FrozenMap((c, x + term.times * new[c]) for c, x in self.logs.items())
        relative = {c: x + term.times * (new[c] - best) for c, x in self.relative.items()}
        return LogProduct(logs, FrozenMap(relative), exact, self.terms + 1, factors)

    @cached_property
    def joint(self) -> Mapping[Any, Number]:
        return by_class(self.logs, map(exp, self.logs.values()))

    @cached_property
    def posterior(self) -> Mapping[Any, Number]:
        return by_class(self.logs, map(exp, normalise(np.array([*self.relative.values()]))))

    @cached_property
    def winners(self) -> tuple[Any, ...]:
        return tuple(compress(self.logs, is_best(np.array([*self.relative.values()]))))


@dataclass(frozen=True, repr=False)
class Explanation(ShownAsTables):
    """A Bayes table. Numbers are fractions while they can be, and otherwise come from logs."""

    prior: Mapping[Any, Number]
    prior_counts: Mapping[Any, int] | None
    _terms: tuple[Term, ...]  # shared between steps, each of which uses only the first few
    _notes: tuple[Note, ...]
    _product: LogProduct

    @property
    def joint(self) -> Mapping[Any, Number]:
        """Prior × likelihoods. As a float it can underflow to 0 where `log_joint` does not."""
        return (self._product.exact or self._product).joint

    @property
    def evidence(self) -> Number:
        return self._product.exact.evidence if self._product.exact else exp(self.log_evidence)

    @property
    def posterior(self) -> Mapping[Any, Number] | None:
        """Joint ÷ evidence, or None when every class is ruled out."""
        return None if self._ruled_out else (self._product.exact or self._product).posterior

    @property
    def winners(self) -> tuple[Any, ...]:
        """The class with the largest joint, and any that tie with it."""
        return () if self._ruled_out else (self._product.exact or self._product).winners

    @cached_property
    def _ruled_out(self) -> bool:
        return max(self.log_joint.values()) == -math.inf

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
    def log_evidence(self) -> float:
        return float(log_total(np.array([*self.log_joint.values()])))

    @property
    def notes(self) -> tuple[Note, ...]:
        return (*self._notes, RULED_OUT) if self._ruled_out else self._notes

    def steps(self) -> tuple["Explanation", ...]:
        """The same example after 0, 1, … n terms: naive Bayes is one update, repeated."""
        products = accumulate(self.terms, LogProduct.multiply, initial=LogProduct.of(self.prior))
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

    def expected_loss(self, losses: Mapping[Any, Mapping[Any, Any]]) -> Mapping[Any, Number] | None:
        """Σ posterior × loss, for each action of {action: {label: loss}}. The least is the best.

        A gain is a negative loss. With no posterior there is no expected loss, and this is None.
        """
        table = {}
        for action, row in as_mapping(losses, "The losses", "{action: {label: loss}}").items():
            name = f"action {quoted(action)}"
            row = as_mapping(row, f"The {name}", "{label: loss}")
            check_labels(name, row, allowed=self.classes, needed=self.classes)
            table[action] = {c: finite(row[c], f"The loss of {name} for {quoted(c)}") for c in row}
        if (posterior := self.posterior) is None:
            return None
        return FrozenMap(
            (action, sum(p * row[c] for c, p in posterior.items())) for action, row in table.items()
        )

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
                alone = LogProduct.of(dict.fromkeys(self.classes, Fraction(1))).multiply(term)
                yield f"{heading} ({term.times} times)", (alone.exact or alone).joint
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
    product = reduce(LogProduct.multiply, terms, LogProduct.of(prior))
    counts = None if prior_counts is None else FrozenMap(prior_counts)
    return Explanation(prior, counts, terms, tuple(notes), product)


def _is_exact(numbers: Mapping[Any, Number]) -> bool:
    return not any(isinstance(number, float) for number in numbers.values())


def _log_ratio(log_a: float, log_b: float) -> float:
    return 0.0 if log_a == log_b else log_a - log_b
