"""The best action is the one with the least expected loss, whichever class is more probable."""

from collections.abc import Mapping
from fractions import Fraction

from nbviz.datasets.dataset import Dataset
from nbviz.model import bayes
from nbviz.model.arithmetic import Number
from nbviz.practice.blocks import Formula, Over, P, Text, equals, shown, table
from nbviz.practice.parameters import draw_classes, draw_observed, draw_prior
from nbviz.practice.posterior import given_link, posterior
from nbviz.practice.problem import Mistake, Question, Slip, SolutionStep
from nbviz.practice.seeded_random import SeededRandom
from nbviz.practice.tolerance import Scale

FALSE_ALARMS, MISSES = (1, 2, 3, 4, 5), (6, 8, 10, 12, 15, 20, 25, 40, 50)
FLAG, PASS = "flagged", "passed"


def draw(data: Dataset, rng: SeededRandom) -> Question | None:
    c, other = classes = draw_classes(data, rng)
    (observed,), prior = draw_observed(data, classes, rng), draw_prior(classes, rng)
    alarm, miss = Fraction(rng.pick(FALSE_ALARMS)), Fraction(rng.pick(MISSES))
    losses = {
        FLAG: {c.name: Fraction(0), other.name: alarm},
        PASS: {c.name: miss, other.name: Fraction(0)},
    }
    rule, seen = bayes(prior, observed.rates), observed.event
    p, expected = posterior(rule, c.name), rule.expected_loss(losses) or {}
    if not (p < Fraction(1, 2) and expected[FLAG] < expected[PASS]):
        return None  # the more probable class would lead to the best action too

    prompt = (
        f"Suppose that each {data.noun} is one of these two, and must be {FLAG} or {PASS}. "
        "The last two columns say what each action loses.",
        table(
            (
                data.target.label,
                "Prior",
                P(seen.name, data.target.phrase),
                *(f"Loss if {a}" for a in losses),
            ),
            (
                (k, *map(shown, (prior[k], observed.rates[k], losses[FLAG][k], losses[PASS][k])))
                for k in prior
            ),
        ),
        f"For a new {data.noun}, {seen.that}. What is the expected loss of the best action?",
    )
    share = Over(shown(rule.joint[c.name]), " + ".join(map(shown, rule.joint.values())))
    steps = (
        SolutionStep(
            "Find the posterior: prior × likelihood, over the total of both such products.",
            Formula(P(c.name, seen.name), " = ", share, equals(p)),
            Formula(P(other.name, seen.name), equals(1 - p)),
        ),
        SolutionStep(
            "For each action, multiply its loss in each class by that class's posterior, and add. "
            "The best action is the one for which that is least.",
            Formula(Text(PASS), f": {shown(p)} × {miss}", equals(expected[PASS])),
            f"That action suits {other.name}, the more probable class. But this is less:",
            Formula(Text(FLAG), f": {shown(1 - p)} × {alarm}", equals(expected[FLAG])),
        ),
    )

    def least(weights: Mapping[str, Number]) -> Number:
        return min(weights[other.name] * alarm, weights[c.name] * miss)

    link = given_link(
        data, prior, [observed], {f"loss if {a}": x.values() for a, x in losses.items()}
    )
    mistakes = (
        (
            Slip.MOST_PROBABLE,
            expected[PASS],
            "That is for the action that suits the more probable class. Try the other one too.",
        ),
        (
            Slip.LOSS_BY_PRIOR,
            least(prior),
            "That weighs the losses by the prior, as if nothing was observed. Use the posterior.",
        ),
        (
            Slip.LOSS_BY_LIKELIHOOD,
            least(observed.rates),
            "That weighs the losses by the likelihoods. Use the posterior, which adds up to 1.",
        ),
        (
            Slip.COSTS_SWAPPED,
            min(p * alarm, (1 - p) * miss),
            "That swaps the two costs. Each loss goes with the posterior of the class in its row.",
        ),
        (
            Slip.JOINT,
            least(rule.joint),
            "That weighs the losses by prior × likelihood. Divide by the total of those first.",
        ),
    )
    known = tuple(Mistake(*mistake, link) for mistake in mistakes)
    return Question(prompt, steps, expected[FLAG], known, Scale.AMOUNT, given=link)
