"""Naive Bayes in logs: from probabilities to a score, and from scores back to a probability."""

import math
from fractions import Fraction

from nbviz.core.notes import listed
from nbviz.datasets.dataset import Dataset
from nbviz.model import Term
from nbviz.model.arithmetic import log
from nbviz.model.explanation import explain
from nbviz.practice import links
from nbviz.practice.blocks import Formula, Over, P, Text, equals, shown, signed, table
from nbviz.practice.events import Event
from nbviz.practice.parameters import Observation, draw_classes, draw_observed, draw_prior, round_to
from nbviz.practice.posterior import bayes_link, odds, posterior
from nbviz.practice.problem import Mistake, Question, Slip, SolutionStep
from nbviz.practice.seeded_random import SeededRandom
from nbviz.practice.tolerance import Scale
from nbviz.text.numbers import fixed

MULTIPLIED = (
    "That multiplies the sum of logs by the prior. Taking logs turns a product into a sum, "
    "so the log of the prior is added."
)
NOT_LOGGED = "That adds the prior itself to the logs. Take its log first."


def draw(data: Dataset, rng: SeededRandom) -> Question:
    classes = draw_classes(data, rng)
    observed, prior = draw_observed(data, classes, rng, 3), draw_prior(classes, rng)
    return (_score if rng.chance(2, 5) else _posterior)(data, classes[0], prior, observed)


def _score(
    data: Dataset, c: Event, prior: dict[str, Fraction], observed: list[Observation]
) -> Question:
    rule = explain(prior, [each.term for each in observed])
    factors = {P(c.name): prior[c.name]}
    factors |= {P(each.event.name, c.name): each.rates[c.name] for each in observed}
    key, log_prior = rule.log_joint[c.name], log(prior[c.name])
    summed = key - log_prior

    prompt = (
        "Suppose that a naive Bayes model holds these probabilities.",
        table(("Factor", "Probability"), ((name, shown(p)) for name, p in factors.items())),
        f"For a new {data.noun}, {listed(each.event.that for each in observed)}. The model "
        f"scores by the natural log of prior × likelihood. What is the score for {c.name}?",
    )
    logs = [fixed(log(p), 4) for p in factors.values()]
    steps = (
        SolutionStep(
            "Take the natural log, ln, of every factor, including the prior.",
            *(Formula(f"ln {shown(p)} ≈ {x}") for p, x in zip(factors.values(), logs, strict=True)),
        ),
        SolutionStep(
            "The log of a product is the sum of the logs.",
            Formula(Text("score"), " = ", " + ".join(f"({x})" for x in logs), equals(key)),
            "This is not yet the log of the posterior. That also takes away the log of the total.",
        ),
    )
    link = _link(data, bayes_link(data, rule, c.name, _evidence_name(observed)))
    mistakes = (
        (Slip.PRIOR_TIMES_LOGS, prior[c.name] * summed, MULTIPLIED),
        (Slip.LOGS, prior[c.name] + summed, NOT_LOGGED),
        (Slip.BASE_RATE, summed, "That is the log of the likelihood alone. Add the prior's log."),
        (Slip.LOG_BASE, key / math.log(10), "That uses logs to base 10. Use the ln key."),
        (Slip.LOGS, rule.joint[c.name], "That is prior × likelihood itself. Now take its log."),
    )
    return Question(prompt, steps, key, tuple(Mistake(*m, link) for m in mistakes), Scale.LOG)


def _posterior(
    data: Dataset, c: Event, prior: dict[str, Fraction], observed: list[Observation]
) -> Question:
    a, b = prior
    summed = {
        name: round_to(math.fsum(log(each.rates[name]) for each in observed), Fraction(1, 100))
        for name in prior
    }
    term = Term.from_logs("evidence", None, {name: float(x) for name, x in summed.items()}, {})
    rule = explain(prior, [term])
    key, score = posterior(rule, a), rule.log_joint
    gap, asked = score[a] - score[b], P(a, "evidence")

    prompt = (
        f"For a new {data.noun}, {listed(each.event.that for each in observed)}. Suppose that "
        "a naive Bayes model has only these two answers. The logs are natural logs.",
        table(
            (data.target.label, "Prior", "Sum of log-likelihoods"),
            ((name, shown(prior[name]), fixed(summed[name])) for name in prior),
        ),
        f"What probability does the model give that {c.that}?",
    )
    text = {name: fixed(x, 4) for name, x in score.items()}
    steps = (
        SolutionStep(
            "Score each class: add the log of its prior to its sum of log-likelihoods.",
            *(
                Formula(Text(k), f": ln {shown(p)} + ({fixed(summed[k])}) ≈ {text[k]}")
                for k, p in prior.items()
            ),
        ),
        SolutionStep(
            "The difference between the scores is the log of the odds. Undo the log.",
            Formula(Text("odds"), f" = exp({text[a]} − {signed(text[b])}){equals(math.exp(gap))}"),
        ),
        SolutionStep(
            "Turn the odds into a probability: odds ÷ (1 + odds).",
            Formula(asked, " = ", Over(shown(odds(key)), f"1 + {shown(odds(key))}"), equals(key)),
        ),
    )

    def share(log_odds: Fraction) -> float:
        return 1 / (1 + math.exp(-log_odds))

    rounded = [Fraction(f"{term.likelihood[name]:.5e}") for name in prior]
    link = _link(data, links.bayes_rule(data, prior, _evidence_name(observed), rounded))
    unscaled = "Divide prior × likelihood by its total over both classes."
    mistakes = (
        (Slip.PRIOR_TIMES_LOGS, share(prior[a] * summed[a] - prior[b] * summed[b]), MULTIPLIED),
        (Slip.JOINT, rule.joint[a], f"That is exp(score), which is only the numerator. {unscaled}"),
        (Slip.JOINT, score[a], f"That is the score, the log of prior × likelihood. {unscaled}"),
        (Slip.BASE_RATE, share(summed[a] - summed[b]), "That leaves out the logs of the priors."),
        (Slip.ODDS, odds(key), "That is the odds. As a probability it is odds ÷ (1 + odds)."),
        (
            Slip.LOGS,
            score[a] / (score[a] + score[b]),
            "That divides one score by the total of the scores. They are logs: undo them first.",
        ),
        (Slip.OTHER_CLASS, 1 - key, f"That is for {b}, not for {a}."),
    )
    return Question(prompt, steps, key, tuple(Mistake(*m, link) for m in mistakes))


def _evidence_name(observed: list[Observation]) -> str:
    return observed[0].event.name if len(observed) == 1 else "all that was observed"


def _link(data: Dataset, pictures: links.Link) -> links.Link:
    """The lesson on logs, where the data has text for it to work on."""
    if data.of_kind("text"):
        return links.link(data, "spam", "See a product beside its sum of logs", {"view": "logs"})
    return pictures
