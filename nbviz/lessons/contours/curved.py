"""Each class with its own variances: the map, and the curves along its edges."""

from functools import partial

import numpy as np

from nbviz.datasets.cache import cached_per_dataset
from nbviz.datasets.dataset import Column, Dataset
from nbviz.datasets.nouns import article
from nbviz.figures import curves, maps
from nbviz.figures.theme import Figure
from nbviz.lessons.shared import choosing, training_points
from nbviz.lessons.shared.classifier import Classifier, log_densities
from nbviz.lessons.shared.lesson import Lesson, require, sampled
from nbviz.model import Explanation, Gaussian
from nbviz.stage import panels
from nbviz.stage.options import Options
from nbviz.stage.scene import Plot, Scene
from nbviz.text import escape, numbers, sentences


def lesson(data: Dataset, options: Options) -> Lesson:
    measurements = require(data, options, 2, "numeric")
    data, across, up = choosing.axes(data, options, measurements)
    options.items.append(f"Drag the point, or pick {article(data.noun)} {data.noun}.")
    classifier = Classifier.gaussian(data, options.view, across, up)
    scene = partial(on_the_map, classifier, across, up)
    conclusion = [_why_multiply(data, across, up), *classifier.worked(*sampled(data))]
    conclusion += [{"The same in logs": partial(_in_logs, classifier.explanation)}]
    return Lesson(options, scene, classifier.question(), classifier.takeaway(), conclusion, [FOLDS])


def _why_multiply(data: Dataset, across: Column, up: Column) -> str:
    x, y, target = (escape.markdown(column.phrase) for column in (across, up, data.target))
    return (
        "The table multiplies the two likelihoods, since a share of a share is a product. That "
        f"supposes that they are **independent**: once you know the {target}, {x} tells you "
        f"nothing about {y}. Bayes’ rule with this assumption is **naive Bayes**."
    )


def on_the_map(classifier: Classifier, across: Column, up: Column) -> Scene:
    data, factors = classifier.data, classifier.factors
    x, y = factors[across.name], factors[up.name]
    rows = training_points.rows(data, across, up, False)
    picture = Plot.of(
        _figure(data, across, up),
        f"{across.label} against {up.phrase}, with contours by {data.target.phrase}",
        training_points.regions(classifier, rows),
        *training_points.layers(classifier, rows),
        panels.Heights.of(x, "likelihood", "x", "y3"),
        panels.Heights.of(y, "likelihood", "y", "x3"),
        caption=(
            f"Ovals: where the model expects 50% and 95% of each {data.target.phrase}. "
            "Deeper shading: a surer verdict."
        ),
    )
    return classifier.scene(picture, open_prior=True, shows_rows=True)


def _in_logs(explanation: Explanation) -> str:
    if not explanation.terms:
        return "Nothing is observed, so there is no likelihood to take the log of."
    logs = [
        f"{numbers.fixed(sum(term.log_likelihood[c] for term in explanation.terms), 4)} for {c}"
        for c in explanation.classes
    ]
    return (
        "Software adds the natural logs of likelihoods, since a long product gets too small to "
        f"store. Here they add up to {escape.markdown(sentences.listed(logs))}."
    )


@cached_per_dataset
def _figure(data: Dataset, across: Column, up: Column) -> Figure:
    x, y = (
        curves.Measure(
            data.axis_title(c.name),
            data.grid(c.name),
            np.exp(log_densities(data, c.name, Gaussian())),
        )
        for c in (across, up)
    )
    contours = maps.contours(data, maps.full_gaussian(data, across, up), tilted=False)
    return curves.round_a_map(data.classes, x, y, [*maps.points(data, across, up), *contours])


FOLDS = {
    "How to read the map": r"""
The curves along the edges are each class’s densities for one measurement. Naive Bayes multiplies
them, as if the two were independent within a class:

$$
f(x, y \mid c) = f(x \mid c) \times f(y \mid c)
$$

That is why the contours are upright ellipses. The thick one holds 50% of the class’s fitted
density, and the thin one 95%. The shading is the class with the largest prior × likelihood, so
dragging the prior moves the borders and leaves the contours where they are.
""",
}
