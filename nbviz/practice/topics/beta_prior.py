"""The MAP estimate of a share: the peak of the posterior that a Beta prior leads to."""

from fractions import Fraction

from nbviz.datasets.dataset import Dataset
from nbviz.practice import links
from nbviz.practice.blocks import Formula, Over, equals
from nbviz.practice.parameters import draw_trials
from nbviz.practice.problem import Mistake, Question, Slip, SolutionStep
from nbviz.practice.seeded_random import SeededRandom


def draw(data: Dataset, rng: SeededRandom) -> Question:
    trials, a = draw_trials(data, rng), rng.between(2, 6)
    b = a if rng.chance(1, 2) else rng.between(2, 9)
    k, n = trials.hits, trials.size
    hits, misses = a + k, b + n - k
    key = _peak(hits, misses)

    prompt = (
        trials.story,
        f"Your prior for θ is Beta({a}, {b}). What is the MAP estimate of θ, the peak of its "
        "posterior?",
    )
    steps = (
        SolutionStep(
            "The posterior is a Beta too. The prior’s first number gains the times that it was "
            "so, and its second the times that it was not.",
            f"The posterior is Beta({a} + {k}, {b} + {n - k}), or Beta({hits}, {misses}).",
        ),
        SolutionStep(
            "Beta(a, b) has its peak at (a − 1) ÷ (a + b − 2).",
            Formula("θ = ", Over(f"{hits} − 1", f"{hits} + {misses} − 2"), equals(key)),
        ),
    )
    link = links.link(data, "estimates", "See a Beta prior and its posterior", {"view": "beta"})
    mean = "That is the posterior’s mean, a ÷ (a + b). Its peak is elsewhere, since it is lopsided."
    raw = "That is the maximum-likelihood estimate, which leaves the prior out."
    before = "That is the peak of the prior. Add the counts to it first."
    all_of_them = f"That adds all {n} to the second number, and not only the other {n - k}."
    mistakes = (
        Mistake(Slip.MEAN_AND_PEAK, Fraction(hits, hits + misses), mean, link),
        Mistake(Slip.MAP_AND_MLE, Fraction(k, n), raw, link),
        Mistake(Slip.NO_UPDATE, _peak(a, b), before, link),
        *[Mistake(Slip.SMOOTHED_TOTAL, _peak(hits, b + n), all_of_them, link)] * (k > 0),
    )
    return Question(prompt, steps, key, mistakes)


def _peak(a: int, b: int) -> Fraction:
    return Fraction(a - 1, a + b - 2)
