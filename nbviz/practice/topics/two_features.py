"""Naive Bayes in full: two classes and two features, each a category or a measurement."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from nbviz.core.notes import listed
from nbviz.datasets.dataset import Column, Dataset
from nbviz.model import Explanation, Term, bayes
from nbviz.model.arithmetic import Number
from nbviz.model.explanation import explain
from nbviz.practice import events, links
from nbviz.practice.blocks import Formula, P, Text, equals, joined, shown, stated, table
from nbviz.practice.events import Event
from nbviz.practice.parameters import (
    Bell,
    Observation,
    draw_classes,
    draw_observed,
    draw_prior,
    measurements,
)
from nbviz.practice.posterior import bayes_link, given_link, normalising, posterior, usual_mistakes
from nbviz.practice.problem import Mistake, Question, Slip, SolutionStep
from nbviz.practice.seeded_random import SeededRandom
from nbviz.practice.tallies import should_invent
from nbviz.text.numbers import shortest

FURTHEST = 3  # sds from a mean; beyond that, a little rounding in z moves the answer a lot


@dataclass(frozen=True)
class Measured:
    """A measurement, and a bell curve for each class."""

    column: Column
    x: Fraction
    bells: dict[str, Bell]

    @property
    def event(self) -> Event:
        return events.measured(self.column, self.x)

    @property
    def term(self) -> Term:
        return self.term_by(Bell.log_height)

    def term_by(self, log_likelihood: Callable[[Bell, Fraction], float]) -> Term:
        logs = {name: log_likelihood(bell, self.x) for name, bell in self.bells.items()}
        return Term.from_logs(self.column.name, float(self.x), logs, {})


Feature = Observation | Measured


def draw(data: Dataset, rng: SeededRandom) -> Question:
    classes = draw_classes(data, rng)
    observed = draw_observed(data, classes, rng, 2)
    features = [_as_gaussian(data, each, classes, rng) for each in observed]
    rule = explain(draw_prior(classes, rng), [feature.term for feature in features])
    c, names = classes[0], rule.classes
    asked = P(c.name, "both observations")
    measured = [feature for feature in features if isinstance(feature, Measured)]

    rows = [("Prior", *(shown(rule.prior[name]) for name in names))]
    rows += [row for feature in features for row in _rows(feature, data.target.phrase)]
    prompt = (
        f"Suppose that a naive Bayes model has these two {events.outcomes(data)} and two features."
        f"{' Its measurements are Gaussian.' if measured else ''}",
        table((data.target.label, *names), rows),
        f"For a new {data.noun}, {listed(feature.event.that for feature in features)}. "
        f"What probability does the model give that {c.that}?",
    )
    steps = (
        *map(_heights, measured),
        SolutionStep(
            "For each class, multiply the prior by both likelihoods. This is the naive step: "
            "within a class, the features are taken to be independent.",
            *(_product(rule, name) for name in names),
        ),
        *normalising(rule, asked),
    )

    if measured:
        link = _classify_link(data, rule, classes, features)
    else:
        link = bayes_link(data, rule, c.name, " and ".join(f.event.name for f in features))
    mistakes = [*usual_mistakes(rule, asked, link), *_naive_mistakes(data, rule, features, link)]
    if measured:
        mistakes += _curve_mistakes(data, rule, features, measured[0])
    given = _given_link(data, rule, features)
    return Question(prompt, steps, posterior(rule, c.name), tuple(mistakes), given=given)


def _given_link(data: Dataset, rule: Explanation, features: list[Feature]) -> links.Link:
    curves, seen = {}, {}
    for feature in features:
        if isinstance(feature, Measured):
            name, bells = links.plain_name(feature.column.label), feature.bells.values()
            curves[f"{name}: mean"] = [bell.mean for bell in bells]
            curves[f"{name}: sd"] = [bell.sd for bell in bells]
            seen[name] = shortest(feature.x)
    observed = [feature for feature in features if isinstance(feature, Observation)]
    return given_link(data, rule.prior, observed, curves, seen)


def _as_gaussian(
    data: Dataset, observed: Observation, classes: list[Event], rng: SeededRandom
) -> Feature:
    """As a Gaussian, if its column is a measurement on which the classes overlap."""
    found = next((m for m in measurements(data) if m.column == observed.column), None)
    if found is None:
        return observed
    invented = should_invent(data, rng)
    bells = {
        c.name: (None if invented else found.bells.get(c.value or "")) or found.invented(c, rng)
        for c in classes
    }
    x = rng.pick([*bells.values()]).at(rng.between(-25, 25))
    if found.allows(x) and all(abs(bell.z(x)) <= FURTHEST for bell in bells.values()):
        return Measured(observed.column, x, bells)
    return observed


def _rows(feature: Feature, outcome: str) -> Iterator[tuple[str, ...]]:
    if isinstance(feature, Observation):
        yield str(P(feature.event.name, outcome)), *map(shown, feature.rates.values())
    else:
        yield f"{feature.column.title}: mean", *(stated(b.mean) for b in feature.bells.values())
        yield f"{feature.column.title}: sd", *(stated(b.sd) for b in feature.bells.values())


def _heights(feature: Measured) -> SolutionStep:
    return SolutionStep(
        f"Find the likelihood of {events.the(feature.column)} in each class. It is the height of "
        "the bell curve, exp(−z²/2) ÷ (σ√(2π)), where z = (x − μ) ÷ σ.",
        *(
            Formula(
                (P(feature.event.heading, name, "p"), " = "),
                (bell.formula(feature.x), equals(bell.height(feature.x))),
            )
            for name, bell in feature.bells.items()
        ),
    )


def _product(rule: Explanation, name: str) -> Formula:
    factors = [rule.prior[name], *(term.likelihood[name] for term in rule.terms)]
    return Formula(
        Text(name), ": ", joined(" × ", [*map(shown, factors)]), equals(rule.joint[name])
    )


def _classify_link(
    data: Dataset, rule: Explanation, classes: list[Event], features: list[Feature]
) -> links.Link:
    """The same test case and priors, with the likelihoods fitted to the table."""
    weights = {c.value: shortest(rule.prior[c.name]) for c in classes}
    params: links.Params = {
        "use": [feature.column.name for feature in features],
        "prior": ",".join(weights.get(label, "0") for label in data.classes),
        "view": "steps",
    }
    for feature in features:
        params |= links.observing(feature.column, feature.event)
        measured = feature.column.kind == "numeric" and not feature.column.counted
        if isinstance(feature, Observation) and measured:
            params[f"as.{feature.column.name}"] = "cut"
    return links.link(data, "classify", "See the fitted model take the same steps", params)


def _naive_mistakes(
    data: Dataset, rule: Explanation, features: list[Feature], link: links.Link
) -> Iterator[Mistake]:
    name = rule.classes[0]
    alone = [explain(rule.prior, [term]) for term in rule.terms]
    yield Mistake(
        Slip.INDEPENDENT,
        rule.joint[name] / math.prod(each.evidence for each in alone),
        "That multiplies the two features' overall likelihoods to get the denominator. They are "
        "independent only within a class, so add up prior × likelihoods over the classes instead.",
        links.independence(data) or link,
    )
    twice = explain({c: p * p for c, p in rule.prior.items()}, rule.terms)
    yield Mistake(
        Slip.PRIOR_TWICE,
        posterior(twice, name),
        "That multiplies in the prior once for each feature. It goes in only once.",
        link,
    )
    if all(isinstance(feature, Observation) for feature in features):
        sums = {c: sum(term.likelihood[c] for term in rule.terms) for c in rule.classes}
        yield Mistake(
            Slip.ADDED,
            posterior(bayes(rule.prior, sums), name),
            "That adds the two likelihoods. Both things were observed, so they multiply.",
            link,
        )


def _curve_mistakes(
    data: Dataset, rule: Explanation, features: list[Feature], first: Measured
) -> Iterator[Mistake]:
    def using(log_likelihood: Callable[[Bell, Fraction], float]) -> Number:
        terms = [f.term_by(log_likelihood) if isinstance(f, Measured) else f.term for f in features]
        return posterior(explain(rule.prior, terms), rule.classes[0])

    yield Mistake(
        Slip.TAIL,
        using(lambda bell, x: math.log(bell.area_below(x))),
        "That uses the area under each curve below the value. A likelihood is the curve's height.",
        links.densities(data, first.column, "window", "See a height beside an area", first.event),
    )
    yield Mistake(
        Slip.VARIANCE,
        using(lambda bell, x: Bell(bell.mean, bell.sd**2).log_height(x)),
        "That puts the variance, σ², where the formula has the standard deviation, σ.",
        links.densities(data, first.column, "curves", "See the fitted curves", first.event),
    )
