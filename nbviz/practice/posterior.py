"""What every question about a posterior shares: its last two steps, and its usual mistakes."""

import math
from collections.abc import Iterable, Iterator, Mapping

from nbviz.datasets.dataset import Dataset
from nbviz.model import Explanation
from nbviz.model.arithmetic import Number
from nbviz.model.explanation import explain
from nbviz.practice import links
from nbviz.practice.blocks import Formula, Over, P, equals, joined, shown
from nbviz.practice.links import Link
from nbviz.practice.parameters import Observation
from nbviz.practice.problem import Mistake, Slip, SolutionStep
from nbviz.practice.tallies import Tally


def posterior(explanation: Explanation, name: str) -> Number:
    """NaN where every class is ruled out: no such question is kept."""
    return explanation.posterior[name] if explanation.posterior else math.nan


def likelihood(explanation: Explanation, name: str) -> Number:
    product: Number = math.prod(term.likelihood[name] for term in explanation.terms)
    return product


def odds(p: Number) -> Number:
    return p / (1 - p) if p != 1 else math.inf


def bayes_link(
    data: Dataset, explanation: Explanation, name: str, evidence: str, flip: bool = False
) -> Link:
    """The explanation on the Bayes' rule page, with the class in question first."""
    order = sorted(explanation.classes, key=lambda c: c != name)
    prior = {c: explanation.prior[c] for c in order}
    likelihoods = [likelihood(explanation, c) for c in order]
    return links.bayes_rule(data, prior, evidence, likelihoods, flip)


def given_link(
    data: Dataset,
    prior: Mapping[str, Number],
    observed: Iterable[Observation],
    more: Mapping[str, Iterable[Number]] | None = None,
    seen: Mapping[str, str] | None = None,
) -> Link:
    """A question that states its prior, and the rates of what was observed."""
    rates = {links.heading(each.column, each.event): each.rates.values() for each in observed}
    return links.given(data, prior, {"prior": prior.values(), **rates, **(more or {})}, seen)


def tally_link(data: Dataset, tally: Tally, j: int) -> Link:
    """A question that states counts, of which those of the j-th outcome were observed."""
    counts = {links.heading(tally.column, tally.outcomes[j]): [row[j] for row in tally.counts]}
    return links.given(data, (c.name for c in tally.classes), {"total": tally.sizes, **counts})


def normalising(explanation: Explanation, asked: P) -> tuple[SolutionStep, SolutionStep]:
    joints = [shown(joint) for joint in explanation.joint.values()]
    share = Over(shown(explanation.joint[asked.event]), shown(explanation.evidence))
    return (
        SolutionStep(
            "Add the products. Their total is the denominator of Bayes' rule.",
            Formula(joined(" + ", joints), equals(explanation.evidence)),
        ),
        SolutionStep(
            f"Divide the product for {asked.event} by the total.",
            Formula(asked, " = ", share, equals(posterior(explanation, asked.event))),
        ),
    )


def usual_mistakes(
    explanation: Explanation,
    asked: P,
    link: Link,
    reversed_link: Link | None = None,
    prior_link: Link | None = None,
) -> Iterator[Mistake]:
    name, key = asked.event, posterior(explanation, asked.event)
    reverse = P(asked.given, name, "p" if isinstance(key, float) else "P")
    yield Mistake(
        Slip.REVERSED,
        likelihood(explanation, name),
        f"That is the likelihood, {reverse}; you were asked the reverse, {asked}.",
        reversed_link or link,
    )
    yield Mistake(
        Slip.BASE_RATE,
        posterior(explain(dict.fromkeys(explanation.classes, 1), explanation.terms), name),
        "That compares the likelihoods alone, as if the classes were equally common. "
        "Weight each by its prior.",
        prior_link or link,
    )
    yield Mistake(
        Slip.JOINT,
        explanation.joint[name],
        "That is prior × likelihood, the numerator of Bayes' rule. "
        "Divide it by the total of that product over all the classes.",
        link,
    )
    yield Mistake(
        Slip.ODDS,
        odds(key),
        f"That is the odds, which set {name} against the rest. "
        "A probability sets it against the total: odds ÷ (1 + odds).",
        link,
    )
    yield Mistake(
        Slip.NO_UPDATE,
        explanation.prior[name],
        f"That is the prior, {P(name)}, from before anything was observed.",
        prior_link or link,
    )
    if len(explanation.classes) == 2:
        (other,) = (c for c in explanation.classes if c != name)
        message = f"That is {P(other, asked.given)}; you were asked for {asked}."
        yield Mistake(Slip.OTHER_CLASS, 1 - key, message, link)
