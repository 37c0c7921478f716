"""Any mix of features: the posterior step by step, each one's pull, and other software's answer."""

import math

from nbviz.datasets.dataset import Column, Dataset
from nbviz.model import KDE, Categorical, Explanation, Gaussian, Words
from nbviz.model.family import Family
from nbviz.text import escape, numbers, sentences
from nbviz.ui.classifier import Classifier
from nbviz.ui.live import panels
from nbviz.ui.live.scene import Scene

FAMILIES = {
    "gaussian": "Gaussian",
    "kde": "KDE",
    "cut": "Above the mean or not",
    "categories": "Categories",
    "counts": "Word counts",
    "presence": "Word presence",
}
_BY_KIND = {
    "numeric": ("gaussian", "kde", "cut"),
    "categorical": ("categories",),
    "text": ("counts", "presence"),
}


def families_for(column: Column) -> dict[str, str]:
    return {name: FAMILIES[name] for name in _BY_KIND[column.kind]}


def family(data: Dataset, column: Column, name: str) -> Family:
    fixed: dict[str, Family] = {
        "gaussian": Gaussian(),
        "kde": KDE(),
        "categories": Categorical(),
        "counts": Words(),
        "presence": Words(event="bernoulli"),
    }
    return data.cut(column.name) if name == "cut" else fixed[name]


def steps(classifier: Classifier) -> Scene:
    factors = list(classifier.factors.values())
    rows = [panels.verdict("+ ", factors[: i + 1], naming=f) for i, f in enumerate(factors)]
    alt = "The posterior after each feature is added"
    return classifier.scene(panels.verdicts(alt, panels.verdict("The prior", []), *rows))


def steps_conclusion(classifier: Classifier) -> str:
    explanation = classifier.explain()
    verdicts = [sentences.winners(step) for step in explanation.steps()]
    path = [v for v, before in zip(verdicts, [None, *verdicts], strict=False) if v != before]
    if not explanation.terms:
        return classifier.conclusion()
    if len(path) == 1:
        return f"No feature overturns the prior: {sentences.verdict(explanation)}."
    others = sentences.listed(dict.fromkeys(path[1:-1]))
    start = f"The prior alone gives {path[0]}" + (
        f", and the lead passes to {others}" if others else ""
    )
    return f"{start}; with every feature {sentences.verdict(explanation)}."


def pulls(classifier: Classifier, towards: str, against: str) -> Scene:
    return classifier.scene(panels.pulls(classifier.data.classes, towards, against))


def pulls_conclusion(classifier: Classifier, towards: str, against: str) -> str:
    """Which observation moves the odds of two classes most, and which way."""
    explanation = classifier.explain()
    _, found = explanation.log_odds(towards, against)
    names = f"{sentences.bold(towards)} and {sentences.bold(against)}"
    if max(explanation.log_joint[towards], explanation.log_joint[against]) == -math.inf:
        return f"{names} are both ruled out, so there are no odds between them."
    if hopeless := [c for c in (towards, against) if not explanation.prior[c]]:
        return f"{sentences.bold(hopeless[0])} has a prior of 0, which no evidence can raise."
    if not any(found):
        return f"Nothing observed tells {names} apart, and {sentences.verdict(explanation)}."
    pull, term = max(zip(found, explanation.terms, strict=True), key=lambda pair: abs(pair[0]))
    favoured, other = (towards, against) if pull > 0 else (against, towards)
    effect = (
        f"rules out {sentences.bold(other)}"
        if abs(pull) == math.inf
        else f"multiplies the odds of {sentences.bold(favoured)} against {sentences.bold(other)} "
        f"by {escape.markdown(numbers.from_log(abs(pull)))}"
    )
    strongest = escape.markdown(classifier.observation(term))
    return f"The strongest pull is {strongest}, which {effect}; {sentences.verdict(explanation)}."


def conventions(
    data: Dataset, columns: list[Column]
) -> dict[str, tuple[Classifier, dict[str, int]]]:
    """Each way of doing the same sum: its likelihoods, and the counts behind its prior."""
    labelled = data.table[data.target.name].value_counts()
    everyone = {label: int(labelled[label]) for label in data.classes}
    rows = sentences.counted(len(data.rows), data)
    ways = {
        f"Here: {rows}, variance over n − 1": (Gaussian(), data.counts),
        "By hand: means and sds to 3 figures": (Gaussian(digits=3), data.counts),
        f"R’s e1071: {sentences.counted(sum(everyone.values()), data)} in the prior": (
            Gaussian(),
            everyone,
        ),
        f"scikit-learn: {rows}, variance over n": (Gaussian(ddof=0), data.counts),
    }
    return {
        title: (Classifier(data, tuple((c.name, way) for c in columns)), counts)
        for title, (way, counts) in ways.items()
    }


def software(ways: dict[str, tuple[Classifier, dict[str, int]]]) -> Scene:
    here, _ = next(iter(ways.values()))
    mine = here.prior.value == "empirical"
    rows = [
        panels.verdict(title, [*c.factors.values()], _shares(counts) if mine else None)
        for title, (c, counts) in ways.items()
    ]
    picture = panels.verdicts("The posterior under four conventions", *rows, places=5)
    return here.scene(picture, controls=[*here.controls.values()])


def software_conclusion(ways: dict[str, tuple[Classifier, dict[str, int]]]) -> str:
    def explain(classifier: Classifier, counts: dict[str, int]) -> Explanation:
        model = classifier.model()
        return (model.with_prior(counts) if model.prior_counts else model).explain(
            classifier.case()
        )

    found = [explain(*way) for way in ways.values()]
    label = found[0].winners[0]
    chances = [numbers.posteriors(explanation)[label] for explanation in found]
    low, high = (sentences.bold(numbers.probability(pick(chances), 5)) for pick in (min, max))
    span = f"from {low} to {high}" if low != high else f"{low} every time"
    return f"The same rule gives {sentences.bold(label)} {span}; only the estimates differ."


def _shares(counts: dict[str, int]) -> list[float]:
    return [n / sum(counts.values()) for n in counts.values()]
