"""Two measurements as a map, with decision regions."""

from typing import Any

from nbviz.datasets.dataset import Column, Dataset
from nbviz.datasets.memo import remembered
from nbviz.figures import maps
from nbviz.lessons.classifier import Classifier
from nbviz.model import Explanation
from nbviz.stage import panels
from nbviz.stage.payload import finite
from nbviz.stage.scene import Panel, Scene
from nbviz.text import escape, numbers, sentences


@remembered
def _rows(data: Dataset, across: Column, up: Column) -> list[Any]:
    """Each drawn row with its log-likelihoods, so that the browser can judge it under any prior."""
    rows = data.drawn.dropna(subset=[across.name, up.name])
    logs = data.model(data.features([across, up])).log_likelihood(rows)
    truth = rows[data.target.name].cat.codes
    fields = rows[across.name], rows[up.name], truth, finite(logs.round(6))
    return list(zip(*fields, strict=True))


def point(classifier: Classifier) -> Panel:
    across, up = classifier.controls.values()
    return panels.point(across, up, f"The test {classifier.data.noun}")


def scene(classifier: Classifier, across: Column, up: Column) -> Scene:
    data, factors = classifier.data, classifier.factors
    picture = panels.plot(
        maps.with_marginals(data, across, up),
        f"{across.label} against {up.phrase} for the {data.nouns}, with each class’s contours",
        panels.regions(factors[across.name], factors[up.name], _rows(data, across, up)),
        point(classifier),
    )
    return classifier.scene(picture, open_prior=True)


def in_logs(explanation: Explanation) -> str:
    if not explanation.terms:
        return ""
    logs = [
        f"{numbers.fixed(sum(term.log_likelihood[c] for term in explanation.terms), 4)} for {c}"
        for c in explanation.classes
    ]
    return f"The natural log of the likelihood is {escape.markdown(sentences.listed(logs))}."
