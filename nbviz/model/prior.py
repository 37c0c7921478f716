"""The prior: what is believed about the class before any feature is looked at."""

from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction
from typing import Any

from nbviz.core.frozen import by_class
from nbviz.core.notes import DataError, quoted, quoted_names
from nbviz.model.arithmetic import Number, non_negative

Prior = str | Mapping[Any, Any]


def shares(weights: Mapping[Any, Any]) -> Mapping[Any, Number]:
    """Scale weights so that they sum to 1."""
    checked = [non_negative(w, f"The prior of {quoted(label)}") for label, w in weights.items()]
    total = sum(Fraction(weight) for weight in checked)
    if total == 0:
        raise DataError("Every prior is 0. Give at least one class a prior above 0.")
    exact = all(isinstance(weight, Fraction) for weight in checked)
    scaled = [Fraction(weight) / total for weight in checked]
    return by_class(weights, [share if exact else float(share) for share in scaled])


def choose_prior(prior: Prior, counts: Mapping[Any, int]) -> Mapping[Any, Number]:
    """The prior for classes of these sizes. A class with no rows always gets 0."""
    seen = [label for label, count in counts.items() if count]
    if isinstance(prior, str) or not hasattr(prior, "items"):
        named = {"empirical": counts, "uniform": dict.fromkeys(seen, 1)}
        if str(prior) not in named:
            raise DataError(
                f"The prior is {quoted(prior)}. "
                "Use “empirical”, “uniform”, or a weight for each class by name."
            )
        prior = named[str(prior)]
    weights = dict(prior.items())
    check_labels("prior", weights, allowed=counts, needed=seen)
    shares(weights)  # a bad weight is an error even on a class that has no rows
    return shares({label: weights[label] if count else 0 for label, count in counts.items()})


def check_labels(
    what: str, given: Collection[Any], *, allowed: Collection[Any], needed: Iterable[Any]
) -> None:
    for label in given:
        if label not in allowed:
            use = quoted_names(allowed)
            raise DataError(f"The {what} names {quoted(label)}, which is not a class. Use {use}.")
    for label in needed:
        if label not in given:
            raise DataError(f"The {what} leaves out {quoted(label)}. Give one for every class.")


def as_mapping(given: Any, what: str, shape: str) -> dict[Any, Any]:
    """A dictionary, a Series or the like."""
    if not hasattr(given, "items"):
        raise DataError(f"{what} cannot be {quoted(given)}. Give {shape}.")
    return dict(given.items())
