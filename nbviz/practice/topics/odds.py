"""Bayes' rule as prior odds × likelihood ratio, and the way between odds and probability."""

from fractions import Fraction

from nbviz.datasets.dataset import Dataset
from nbviz.model import bayes
from nbviz.practice.blocks import Formula, Over, P, Text, equals, shown
from nbviz.practice.events import outcomes
from nbviz.practice.parameters import draw_classes, draw_observed
from nbviz.practice.posterior import bayes_link, given_link, odds, posterior
from nbviz.practice.problem import Mistake, Question, Slip, SolutionStep
from nbviz.practice.seeded_random import SeededRandom
from nbviz.practice.tolerance import Scale


def draw(data: Dataset, rng: SeededRandom) -> Question:
    a, b = classes = draw_classes(data, rng)
    (observed,) = draw_observed(data, classes, rng)
    before = Fraction(*rng.sample(range(1, 10), 2))
    stake, against = before.as_integer_ratio()
    rule = bayes({a.name: stake, b.name: against}, observed.rates)
    seen, key = observed.event, posterior(rule, a.name)
    ratio, after = observed.rates[a.name] / observed.rates[b.name], odds(key)
    wants_odds = rng.chance(1, 3)

    wanted = (
        f"What are the odds of {a.name} against {b.name} now?"
        if wants_odds
        else f"What is the probability now that {a.that}?"
    )
    rates = [f"{P(seen.name, name)} = {shown(rate)}" for name, rate in observed.rates.items()]
    prompt = (
        f"Suppose that there are just two {outcomes(data)}, and the prior odds of {a.name} "
        f"against {b.name} are {stake} to {against}. "
        f"Also, {rates[0]} and {rates[1]}.",
        f"For a new {data.noun}, {seen.that}. {wanted}",
    )
    quotient = Over(*map(shown, observed.rates.values()))
    steps = [
        SolutionStep(
            f"Find the likelihood ratio: the likelihood for {a.name} over that for {b.name}.",
            Formula(Text("ratio"), " = ", quotient, equals(ratio)),
        ),
        SolutionStep(
            "Posterior odds are prior odds × the likelihood ratio.",
            Formula(Text("odds"), " = ", Over(stake, against), " × ", quotient, equals(after)),
        ),
    ]
    if not wants_odds:
        share = Over(shown(after), f"1 + {shown(after)}")
        steps.append(
            SolutionStep(
                "Odds set one class against the other, and a probability sets it against both: "
                "odds ÷ (1 + odds).",
                Formula(P(a.name, seen.name), " = ", share, equals(key)),
            )
        )

    link = bayes_link(data, rule, a.name, seen.name)

    def mistake(name: Slip, its_odds: Fraction | float, message: str) -> Mistake:
        return Mistake(name, its_odds if wants_odds else its_odds / (1 + its_odds), message, link)

    swapped = (
        (key, "That is the probability. Odds set it against the other class: p ÷ (1 − p).")
        if wants_odds
        else (after, "That is the odds. As a probability it is odds ÷ (1 + odds).")
    )
    mistakes = [
        Mistake(Slip.ODDS, *swapped, link),
        mistake(Slip.BASE_RATE, ratio, "That uses the likelihood ratio without the prior odds."),
        mistake(Slip.NO_UPDATE, before, "That uses the prior odds without the likelihood ratio."),
        mistake(Slip.OTHER_CLASS, 1 / after, f"That is for {b.name}, not for {a.name}."),
    ]
    if before < 1:
        message = (
            f"That reads odds of {stake} to {against} as a probability of {stake}/{against}. "
            f"They are a probability of {stake}/{stake + against}."
        )
        mistakes.append(mistake(Slip.ODDS, odds(before) * ratio, message))
    answer, scale = (after, Scale.ODDS) if wants_odds else (key, Scale.PROBABILITY)
    given = given_link(data, rule.prior, [observed])
    return Question(prompt, tuple(steps), answer, tuple(mistakes), scale, given=given)
