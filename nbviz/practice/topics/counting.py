"""How many parameters a model needs, with the naive assumption and without it."""

from fractions import Fraction

from nbviz.datasets.dataset import Dataset
from nbviz.evaluation import parameters
from nbviz.practice import links
from nbviz.practice.blocks import Formula, raised
from nbviz.practice.problem import Mistake, Question, Slip, SolutionStep
from nbviz.practice.seeded_random import SeededRandom
from nbviz.practice.tolerance import Scale


def draw(data: Dataset, rng: SeededRandom) -> Question:
    classes, n, k = rng.between(2, 5), rng.between(3, 8), rng.pick((2, 2, 3, 4))
    naive, full = (sum(count(classes, [k] * n)) for count in (parameters.naive, parameters.full))
    if rng.chance(2, 3):
        model, key, other, shares, sets = "naive Bayes", naive, full, n * k, n
        advice = "Within one class, each feature has a set of shares of its own."
        within = f"{n} × ({k} − 1)"
        confused = "That is the full table. Naive Bayes counts each feature on its own."
    else:
        model = "the full table, which assumes no independence,"
        key, other, shares, sets = full, naive, k**n, 1
        advice = "Within one class, there is a share for every combination of the features’ values."
        within = f"{k}{raised(n)} − 1"
        confused = "That is naive Bayes. The full table has a share for every combination."
    each, prior = shares - sets, classes - 1

    prompt = (
        f"Suppose that {data.nouns} fall into {classes} classes, and that you observe {n} "
        f"features, each with {k} possible values.",
        f"How many parameters does {model} need? Include the prior, and leave out any number "
        "that follows from the others.",
    )
    steps = (
        SolutionStep(
            "Start with the prior. Shares add up to 1, so the last of a set follows from the rest.",
            Formula(classes, " − 1 = ", prior),
        ),
        SolutionStep(advice, Formula(within, " = ", each)),
        SolutionStep(
            "Every class needs as many. Add the prior’s.",
            Formula(classes, " × ", each, " + ", prior, " = ", key),
        ),
    )
    text = "See the count for two classes and yes-or-no features"
    link = links.link(data, "independence", text, {"view": "why", "n": str(n)})
    last = "They add up to 1, so the last of a set follows from the rest."
    slips = [
        (Slip.OTHER_MODEL, other, confused),
        (Slip.SUM_TO_ONE, classes * shares + classes, f"That counts all the shares. {last}"),
        (Slip.SUM_TO_ONE, classes * shares + prior, f"That counts all the likelihoods. {last}"),
        (Slip.SUM_TO_ONE, key + 1, f"That counts all the prior’s shares. {last}"),
        (Slip.PART_OF_MODEL, key - prior, "That counts the likelihoods, and not the prior."),
        (Slip.PART_OF_MODEL, each + prior, "That counts the likelihoods of one class only."),
    ]
    mistakes = tuple(Mistake(slip, Fraction(value), why, link) for slip, value, why in slips)
    return Question(prompt, steps, Fraction(key), mistakes, Scale.COUNT)
