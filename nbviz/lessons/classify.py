"""Any mix of features: the posterior step by step, each one's pull, and other software's answer."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

from nbviz.datasets.dataset import Column, Dataset
from nbviz.export.code import Recipe
from nbviz.lessons.classifier import Classifier
from nbviz.model import KDE, Categorical, Explanation, Gaussian, Note, Words
from nbviz.model.family import Family
from nbviz.stage import panels
from nbviz.stage.controls import Prior
from nbviz.stage.scene import Scene
from nbviz.text import escape, numbers, sentences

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
    used = escape.markdown(sentences.listed(classifier.used()))
    if len(path) == 1:
        return f"Adding {used} never overturns the prior: {sentences.verdict(explanation)}."
    others = sentences.listed(dict.fromkeys(path[1:-1]))
    start = f"The prior alone gives {path[0]}" + (
        f", and the lead passes to {others}" if others else ""
    )
    return f"{start}; with {used} {sentences.verdict(explanation)}."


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


class _Counted(Prior):
    @property
    def value(self) -> str:
        """Whatever prior was set on another page."""
        return "empirical"


@dataclass(frozen=True)
class Software(Classifier):
    """The same sum done four ways. Each counts its own prior from the table."""

    @cached_property
    def prior(self) -> Prior:
        return _Counted.of(self.data.counts, "prior")

    @cached_property
    def everyone(self) -> dict[str, int]:
        """Every labelled row, measured or not."""
        labelled = self.data.table[self.data.target.name].value_counts()
        return {label: int(labelled[label]) for label in self.data.classes}

    def _with(self, family: Gaussian) -> "Software":
        return Software(self.data, tuple((name, family) for name, _ in self.features))

    @cached_property
    def ways(self) -> dict[str, tuple[Classifier, dict[str, int]]]:
        """Each one's likelihoods, and the counts behind its prior."""
        data, counts = self.data, self.data.counts
        rows = sentences.counted(len(data.rows), data)
        labelled = sentences.counted(sum(self.everyone.values()), data)
        return {
            f"Here: {rows}, variance over n − 1": (self, counts),
            "By hand: means and sds to 3 figures": (self._with(Gaussian(digits=3)), counts),
            f"R’s e1071: {labelled} in the prior": (self, self.everyone),
            f"scikit-learn: {rows}, variance over n": (self._with(Gaussian(ddof=0)), counts),
        }

    def recipe(self) -> Recipe:
        """Each library's script gives that library's row."""
        here = super().recipe()
        whole = replace(here, frame=self.data.table, model=None)
        return replace(
            here,
            in_sklearn=Classifier.recipe(self._with(Gaussian(ddof=0))),
            in_r=None if self.everyone == self.data.counts else whole,
        )

    def notes(self, explanation: Explanation) -> list[Note]:
        message = "The prior that you set is not used here: each row counts its own from the table."
        unused = Classifier(self.data, ()).prior.value != "empirical"
        return [*super().notes(explanation), *([Note("own_prior", message)] if unused else [])]


def software(here: Software) -> Scene:
    rows = [
        panels.verdict(title, [*c.factors.values()], _shares(counts))
        for title, (c, counts) in here.ways.items()
    ]
    picture = panels.verdicts("The posterior under four conventions", *rows, places=5)
    return here.scene(picture, controls=[*here.controls.values()])


def software_conclusion(here: Software) -> str:
    found = [c.model().with_prior(counts).explain(here.case()) for c, counts in here.ways.values()]
    label = found[0].winners[0]
    chances = [numbers.posteriors(explanation)[label] for explanation in found]
    low, high = (sentences.bold(numbers.probability(pick(chances), 5)) for pick in (min, max))
    span = f"from {low} to {high}" if low != high else f"{low} every time"
    return f"The same rule gives {sentences.bold(label)} {span}; only the estimates differ."


def _shares(counts: dict[str, int]) -> list[float]:
    return [n / sum(counts.values()) for n in counts.values()]
