"""Which statement is right? For the mistakes that are made in words."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from nbviz.datasets.dataset import Column, Dataset
from nbviz.practice import links
from nbviz.practice.links import Link
from nbviz.practice.problem import Mistake, Question, Slip, SolutionStep
from nbviz.practice.seeded_random import SeededRandom

LETTERS = "ABCD"
NEW_UNIT = "See a density change its unit"


@dataclass(frozen=True)
class Claim:
    """A true statement, the false one that is heard instead, and what sets them apart."""

    slip: Slip
    true: str
    false: str
    reason: str
    link: Link


def draw(data: Dataset, rng: SeededRandom) -> Question:
    claims = dict(zip(LETTERS, rng.sample([*_claims(data)], len(LETTERS)), strict=True))
    right = rng.pick(LETTERS)
    choices = {k: claim.true if k == right else claim.false for k, claim in claims.items()}
    wrong = {k: claims[k] for k in rng.sample([k for k in LETTERS if k != right], len(LETTERS))}
    first, second, last = wrong

    def ruled_out(letter: str) -> str:
        return f"{letter} is wrong. {wrong[letter].reason}"

    steps = (
        SolutionStep(f"Three of them are common mistakes. Look hard at {first}.", ruled_out(first)),
        SolutionStep(f"Now look at {second}.", ruled_out(second)),
        SolutionStep(
            f"That leaves {' and '.join(sorted((last, right)))}.",
            ruled_out(last),
            f"{right} is right. {claims[right].reason}",
        ),
    )
    mistakes = tuple(Mistake(c.slip, k, c.reason, c.link) for k, c in sorted(wrong.items()))
    return Question(
        ("Which one of these statements is right?",), steps, right, mistakes, choices=choices
    )


def _claims(data: Dataset) -> Iterator[Claim]:
    yield from _about_bayes_rule(data)
    if measured := data.of_kind("numeric"):
        yield from _about_gaussians(data, measured[0])


def _about_bayes_rule(data: Dataset) -> Iterator[Claim]:
    def problem(name: str, text: str, **params: str) -> Link:
        return links.link(data, "bayes_rule", text, {"problem": name, **params})

    measured = data.of_kind("numeric")
    chips = problem("chips", "See Bayes' rule in four pictures")
    steps = links.link(data, "classify", "See a model combine its features", {"view": "steps"})
    logs = links.link(data, "spam", "See a product beside its sum of logs", {"view": "logs"})
    yield Claim(
        Slip.REVERSED,
        "A test can flag 90% of the ill, while most of those that it flags are well.",
        "If a test flags 90% of the ill, then 90% of those that it flags are ill.",
        "P(flagged | ill) is a share of the ill, and P(ill | flagged) a share of the flagged. "
        "They can be far apart.",
        problem("test", "See the condition flipped", flip="1"),
    )
    yield Claim(
        Slip.BASE_RATE,
        "The class with the largest likelihood may not be the most probable class.",
        "The class with the largest likelihood is always the most probable class.",
        "The most probable class has the largest prior × likelihood, so a common class can beat "
        "a rare one that fits the evidence better.",
        problem("test", "See a rare illness and a good test"),
    )
    yield Claim(
        Slip.ODDS,
        "Odds of 1 to 4 in favour of a class give it a probability of 0.2.",
        "Odds of 1 to 4 in favour of a class give it a probability of 0.25.",
        "Odds of 1 to 4 are one chance for and four against: one in five.",
        links.link(data, "spam", "See odds beside a probability", {"view": "counts"}),
    )
    yield Claim(
        Slip.JOINT,
        "Prior × likelihood puts the classes in the same order as the posterior does.",
        "Prior × likelihood is the probability of the class, given the evidence.",
        "The posterior is prior × likelihood divided by its total over the classes. That changes "
        "the numbers, but not their order.",
        chips,
    )
    yield Claim(
        Slip.JOINT,
        "The log prior plus the log-likelihoods is the log posterior, up to a constant.",
        "The log prior plus the log-likelihoods is exactly the log of the posterior.",
        "The sum is the log of prior × likelihood. The log posterior also takes away the log of "
        "the total, which is the same for every class.",
        logs if data.of_kind("text") else chips,
    )
    yield Claim(
        Slip.PRIOR_TIMES_LOGS,
        "In logs, a class's score is its log prior plus the sum of its log-likelihoods.",
        "In logs, a class's score is its prior times the sum of its log-likelihoods.",
        "Logs turn a product into a sum, so the log of the prior is added like any other factor.",
        logs if data.of_kind("text") else steps,
    )
    yield Claim(
        Slip.DENSITY,
        "The posterior of a class is a probability, even when the features are continuous.",
        "The posterior of a class is a density whenever the features are continuous.",
        "Classes are discrete, so their posteriors are probabilities that add to 1. The units of "
        "a density cancel between the top and the bottom of Bayes' rule.",
        links.densities(data, measured[0], "window", NEW_UNIT) if measured else steps,
    )
    yield Claim(
        Slip.INDEPENDENT,
        "Features can be strongly correlated overall and still meet naive Bayes' assumption.",
        "Naive Bayes assumes that the features are independent in the population as a whole.",
        "The assumption is independence given the class. Two features that both vary with the "
        "class can be correlated overall, and independent within each class.",
        links.independence(data) or steps,
    )
    yield Claim(
        Slip.UNION,
        "For any events E and H, E is the union of “E and H” with “E and not H”.",
        "For any events E and H, E is the intersection of “E and H” with “E and not H”.",
        "The two pieces do not overlap, so their intersection is empty. E is their union, "
        "and that is why their probabilities add.",
        chips,
    )


def _about_gaussians(data: Dataset, column: Column) -> Iterator[Claim]:
    densities = partial(links.densities, data, column)
    spread = densities("curves", "See how a variance is worked out")
    yield Claim(
        Slip.TAIL,
        "A Gaussian likelihood is the height of the bell curve at the observed value.",
        "A Gaussian likelihood is the area under the bell curve beyond the observed value.",
        "An area is the probability of a range of values. The likelihood of the one value that "
        "was observed is the curve's height.",
        densities("window", "See a height beside an area"),
    )
    yield Claim(
        Slip.DENSITY,
        "A Gaussian likelihood can be greater than 1.",
        "A Gaussian likelihood is never greater than 1.",
        "A Gaussian likelihood is a density. The area under the curve is 1, so a narrow curve is "
        "a tall one.",
        densities("window", NEW_UNIT),
    )
    yield Claim(
        Slip.BESSEL,
        "The maximum-likelihood estimate of a Gaussian's variance divides by n.",
        "The maximum-likelihood estimate of a Gaussian's variance divides by n − 1.",
        "Dividing the sum of squares by n maximises the likelihood. Dividing it by n − 1 makes "
        "the variance unbiased.",
        spread,
    )
    yield Claim(
        Slip.UNBIASED,
        "Dividing by n − 1 gives an unbiased variance, but a biased standard deviation.",
        "Dividing by n − 1 gives an unbiased variance and an unbiased standard deviation.",
        "A square root does not keep an average: the sample standard deviation is, on average, "
        "a little too small.",
        spread,
    )
    yield Claim(
        Slip.CENTRAL_LIMIT,
        "A feature can be far from Gaussian within a class, however many rows there are.",
        "By the central limit theorem, a feature is Gaussian once there are enough rows.",
        "The central limit theorem is about sums and means, not single values. A Gaussian is "
        "a modelling choice, to be checked against the histogram.",
        densities("curves", "See the curves against the histograms"),
    )
