"""Bayes' rule by counting people, or penguins, out of a round number."""

from fractions import Fraction

from nbviz.datasets.dataset import Dataset
from nbviz.model import bayes
from nbviz.practice import events
from nbviz.practice.blocks import Formula, Over, P, Text, equals, shown
from nbviz.practice.parameters import draw_classes, draw_observed
from nbviz.practice.posterior import bayes_link, given_link, posterior, usual_mistakes
from nbviz.practice.problem import Question, SolutionStep
from nbviz.practice.seeded_random import SeededRandom

POPULATION = 10_000  # whole percentages of whole percentages of it are whole numbers
BASE_RATES = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40)


def draw(data: Dataset, rng: SeededRandom) -> Question:
    c, other = draw_classes(data, rng)
    rest = other if len(data.classes) == 2 else events.opposite(c)
    (observed,) = draw_observed(data, [c, rest], rng)
    base = Fraction(rng.pick(BASE_RATES), 100)
    rule = bayes({c.name: base, rest.name: 1 - base}, observed.rates)

    seen, asked = observed.event, P(c.name, observed.event.name)
    sizes = {name: int(POPULATION * p) for name, p in rule.prior.items()}
    found = {name: int(POPULATION * p) for name, p in rule.joint.items()}
    hits, alarms = found.values()
    key = posterior(rule, c.name)
    prompt = (
        f"Suppose that for {_percent(base)} of the {data.nouns} in some population, {c.that}. "
        f"For {_percent(observed.rates[c.name])} of those, {seen.that}. "
        f"For {_percent(observed.rates[rest.name])} of all the others, {seen.that}.",
        f"You pick {events.one(data.noun)} from it at random, and find that {seen.that}. "
        f"What is the probability that {c.that}?",
    )
    steps = (
        SolutionStep(
            f"Picture {POPULATION:,} {data.nouns}, and split them by "
            f"{events.mention(events.target(data))}.",
            *(_part(name, p, POPULATION, sizes[name]) for name, p in rule.prior.items()),
        ),
        SolutionStep(
            f"In each group, count those {seen.whose}.",
            *(_part(name, p, sizes[name], found[name]) for name, p in observed.rates.items()),
        ),
        SolutionStep(
            "Yours is one of those that you have just counted. "
            f"For what share of them is it true that {c.that}?",
            Formula(asked, " = ", Over(hits, (hits, " + ", alarms)), equals(key)),
        ),
    )
    link, flipped = (bayes_link(data, rule, c.name, seen.name, flip) for flip in (False, True))
    mistakes = tuple(usual_mistakes(rule, asked, link, flipped))
    return Question(prompt, steps, key, mistakes, given=given_link(data, rule.prior, [observed]))


def _percent(p: Fraction) -> str:
    return f"{shown(100 * p)}%"


def _part(name: str, share: Fraction | float, whole: int, part: int) -> Formula:
    return Formula(Text(name), ": ", shown(share), " × ", whole, " = ", part)
