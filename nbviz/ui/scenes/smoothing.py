"""A zero count, and what adding α to every count does about it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from nbviz.datasets.dataset import Column, Dataset
from nbviz.datasets.memo import remembered
from nbviz.model.arithmetic import Floats
from nbviz.model.cut import Cut
from nbviz.model.working import Count
from nbviz.text import escape, numbers, sentences
from nbviz.ui.classifier import Classifier, smoothing_slider
from nbviz.ui.live import panels
from nbviz.ui.live.scene import Scene, Table

ALPHA = smoothing_slider()


@remembered
def first_with_a_zero(data: Dataset) -> str | None:
    columns = data.of_kind("categorical")[:20]
    fitted = data.model(data.features(columns)).likelihoods
    return next(
        (name for name, table in fitted.items() if not table.counts.all()), next(iter(fitted), None)
    )


def classifier(data: Dataset, column: Column, others: Sequence[Column]) -> Classifier:
    counted = (
        ((column.name, data.cut(column.name)),)
        if column.kind == "numeric"
        else data.features([column])
    )
    return Classifier(data, counted + data.features(others), ALPHA)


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
        panels.verdict("From the raw counts", [*raw.factors.values()]),
        panels.verdict("From the counts + α", [*classifier.factors.values()]),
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
        return f"Every class has been seen with {observed}, so α has no zero to mend; {verdict}."
    zero = f"The data never has {observed} with {sentences.listed(map(sentences.bold, never))}"
    if ALPHA.value == 0:
        return f"{zero}, and that 0 overrules all other evidence; {verdict}."
    return f"{zero}, but with α = {alpha} its likelihood is above 0; {verdict}."
