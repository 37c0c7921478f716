"""A zero count, and what adding α to every count does about it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from nbviz.datasets.dataset import Column, Dataset, Features
from nbviz.datasets.memo import remembered
from nbviz.lessons.classifier import Classifier, smoothing_slider
from nbviz.model.arithmetic import Floats
from nbviz.model.cut import Cut
from nbviz.model.working import Count
from nbviz.stage import panels
from nbviz.stage.scene import Scene, Table
from nbviz.text import escape, numbers, sentences

ALPHA = smoothing_slider()


def choices(data: Dataset) -> list[Column]:
    return data.of_kind("categorical") + data.of_kind("numeric")


def _counted(data: Dataset, column: Column) -> Features:
    numeric = column.kind == "numeric"
    return ((column.name, data.cut(column.name)),) if numeric else data.features([column])


@remembered
def first_with_a_zero(data: Dataset) -> str | None:
    """A column whose starting value some class has never had."""
    for column in choices(data)[:20]:
        explanation = data.model(_counted(data, column)).explain(
            {column.name: data.start(column.name)}
        )
        if not all(p for term in explanation.terms for p in term.likelihood.values()):
            return column.name
    return None


def classifier(data: Dataset, column: Column, others: Sequence[Column]) -> Classifier:
    return Classifier(data, _counted(data, column) + data.features(others), ALPHA)


def scene(classifier: Classifier, column: Column) -> Scene:
    raw, family = replace(classifier, alpha=None), classifier.features[0][1]
    likelihood = raw.model().likelihoods[column.name]
    names = sentences.sides(family.at, column) if isinstance(family, Cut) else likelihood.categories

    def smoothed(alphas: Sequence[float]) -> Floats:
        return np.asarray(likelihood.counts + np.array(alphas)[:, None, None])

    lit = classifier.which(column.name)
    tables = [
        panels.grid(cells, names, f"{title} of {column.phrase} by class", lit=lit, caption=title)
        for title, cells in [
            ("Raw counts", likelihood.counts),
            ("Counts + α", Table((ALPHA,), smoothed)),
        ]
    ]
    both = panels.verdicts(
        "The posterior without and with smoothing",
        panels.verdict("Without smoothing", [*raw.factors.values()]),
        panels.verdict("With smoothing α", [*classifier.factors.values()]),
    )
    controls = [ALPHA, *classifier.controls.values(), classifier.prior]
    return classifier.scene(*tables, both, layout="pair", controls=controls)


def conclusion(classifier: Classifier, column: Column) -> str:
    explanation = classifier.explain()
    term = next((term for term in explanation.terms if term.column == column.name), None)
    if term is None or explanation.posterior is None:
        return classifier.conclusion()
    observed, verdict = (
        escape.markdown(classifier.observation(term)),
        sentences.verdict(explanation),
    )
    never = [c for c, n in term.working.items() if isinstance(n, Count) and n.count == 0]
    alpha = escape.markdown(numbers.value(ALPHA.value))
    if not never:
        anywhere = classifier.model().likelihoods[column.name].counts.all()
        look = (
            "For a zero, try the penguins’ islands" if anywhere else "Try a column with a 0 in it"
        )
        seen = f"Every class has been seen with {observed}"
        return f"{seen}, so α has no zero to mend; {verdict}. {look}."
    names = sentences.listed(map(sentences.bold, never), "or")
    zero = f"The data never has {observed} with {names}"
    if ALPHA.value == 0:
        return f"{zero}, and a 0 overrules all other evidence; {verdict}."
    return f"{zero}, but with α = {alpha} no count is 0; {verdict}."
