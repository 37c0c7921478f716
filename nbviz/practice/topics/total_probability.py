"""The denominator of Bayes' rule, as a question of its own."""

import math

from nbviz.datasets.dataset import Dataset
from nbviz.model import bayes
from nbviz.practice import events
from nbviz.practice.blocks import Formula, P, equals, joined, shown, table
from nbviz.practice.parameters import draw_classes, draw_observed, draw_prior
from nbviz.practice.posterior import bayes_link, given_link
from nbviz.practice.problem import Mistake, Question, Slip, SolutionStep
from nbviz.practice.seeded_random import SeededRandom


def draw(data: Dataset, rng: SeededRandom) -> Question:
    classes = draw_classes(data, rng, 3)
    (observed,) = draw_observed(data, classes, rng)
    rule = bayes(draw_prior(classes, rng), observed.rates)
    seen, names = observed.event, rule.classes

    prompt = (
        f"Suppose that every {data.noun} in some population has exactly one of these "
        f"{events.outcomes(data)}.",
        table(
            (data.target.label, "Prior", P(seen.name, data.target.phrase)),
            ((c, shown(rule.prior[c]), shown(observed.rates[c])) for c in names),
        ),
        f"You pick {events.one(data.noun)} at random. What is the probability that {seen.that}?",
    )
    pieces = [
        Formula(
            P(f"{c} and {seen.name}"),
            f" = {shown(rule.prior[c])} × {shown(observed.rates[c])}{equals(rule.joint[c])}",
        )
        for c in names
    ]
    total = joined(" + ", [shown(joint) for joint in rule.joint.values()])
    steps = (
        SolutionStep(
            f"Split the {data.nouns} {seen.whose} into one piece for each class. "
            "The probability of a piece is prior × likelihood.",
            *pieces,
        ),
        SolutionStep(
            "The pieces do not overlap, and the event is their union, so add them.",
            Formula(P(seen.name), " = ", total, equals(rule.evidence)),
        ),
    )

    link = bayes_link(data, rule, names[0], seen.name)
    mistakes = (
        Mistake(
            Slip.UNION,
            math.prod(rule.joint.values()),
            f"That multiplies the pieces, as if {events.one(data.noun)} had to be in all of them "
            "at once. It is in one or another: the event is their union, so they add.",
            link,
        ),
        Mistake(
            Slip.ADDED,
            sum(observed.rates.values()),
            "That adds the likelihoods, but each is a share of a different class. "
            "Multiply each by its prior first.",
            link,
        ),
        Mistake(
            Slip.BASE_RATE,
            bayes(dict.fromkeys(names, 1), observed.rates).evidence,
            "That is the plain average of the likelihoods, as if the classes were equally common. "
            "Weight each by its prior.",
            link,
        ),
    )
    given = given_link(data, rule.prior, [observed])
    return Question(prompt, steps, rule.evidence, mistakes, given=given)
