"""Experiments on a model: a moving cut, repeated evidence, a long product."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from nbviz.core.progress import labelled, track
from nbviz.evaluation.calibration import Reliability, reliability
from nbviz.model import Explanation, Model
from nbviz.model.arithmetic import Ints, first_winner, log, normalise
from nbviz.model.columns import as_groups
from nbviz.model.density import split_by_class
from nbviz.model.explanation import explain


def counts_by_cut(frame: pd.DataFrame, target: Any, column: Any, cuts: Sequence[float]) -> Ints:
    """What `Cut` would count, for every cut at once: cuts × classes × (not above, above)."""
    classes = as_groups(target, frame[target])
    samples = [sample.values for sample in split_by_class(column, frame[column], classes)]
    not_above = np.array([np.searchsorted(np.sort(x), cuts, side="right") for x in samples]).T
    return np.stack([not_above, np.array([len(x) for x in samples]) - not_above], axis=-1)


@dataclass(frozen=True)
class Overcounted:
    reliability: Reliability
    changed: int
    """How many rows get another verdict than when the evidence is counted once."""


def overcount(
    model: Model, frame: pd.DataFrame, target: Any, copies: Collection[int]
) -> Iterator[Overcounted]:
    """Score the rows with their evidence counted so many times, as identical columns would be."""
    truth = as_groups(target, frame[target]).recode(model.classes).codes
    log_prior = np.array([[log(p)] for p in model.prior.values()])
    with labelled("Classifying"):
        logs = model.log_likelihood(frame).T
    once = first_winner(log_prior + logs)
    for times in track(copies, "Scoring"):
        log_joint = log_prior + times * logs
        changed = int((first_winner(log_joint) != once).sum())
        yield Overcounted(reliability(np.exp(normalise(log_joint)).T, truth), changed)


def repeated(explanation: Explanation, times: int) -> Explanation:
    """The same example with all its evidence counted so many times."""
    terms = [replace(term, times=term.times * times) for term in explanation.terms]
    notes = [note for note in explanation.notes if note.code != "ruled_out"]
    return explain(explanation.prior, terms, notes, explanation.prior_counts)


def float_products(explanation: Explanation, label: Any, most: int) -> list[float]:
    """The joint after 0, 1, … `most` repeats, multiplied out in floats as a naive program would."""
    factors = [float(t.likelihood[label]) for t in explanation.terms for _ in range(t.times)]
    products = [float(explanation.prior[label])]
    for _ in range(most):
        products.append(math.prod(factors, start=products[-1]))
    return products
