"""Upright ellipses beside the tilted ones that a covariance allows."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from nbviz.datasets.cache import cached_per_dataset
from nbviz.datasets.dataset import Column, Dataset
from nbviz.evaluation import FullGaussian
from nbviz.figures import maps, theme
from nbviz.figures.theme import Figure
from nbviz.lessons.shared import choosing, training_points
from nbviz.lessons.shared.classifier import Classifier
from nbviz.lessons.shared.lesson import Lesson, require, sampled
from nbviz.model.arithmetic import Floats
from nbviz.stage import panels
from nbviz.stage.options import Options
from nbviz.stage.scene import Factor, Lookup, Plot, Scene
from nbviz.text import sentences
from nbviz.text.slots import phrase


def lesson(data: Dataset, options: Options) -> Lesson:
    measurements = require(data, options, 2, "numeric")
    data, across, up = choosing.axes(data, options, measurements)
    classifier = Classifier.gaussian(data, options.view, across, up)
    full = maps.full_gaussian(data, across, up)
    with_prior = replace(full, naive=full.naive.with_prior(classifier.prior.value))
    with_tilt = [*classifier.factors.values(), *_tilt(classifier, full, across, up)]
    tilted = sentences.verdict(with_prior.explain(classifier.case()), factors=with_tilt)
    takeaway = phrase("With upright ellipses {}; with tilted ones {}.", classifier.verdict, tilted)
    conclusion = [_prose(data, full), *classifier.worked(*full.notes, *sampled(data))]
    scene = partial(_scene, classifier, full, across, up, with_tilt)
    return Lesson(options, scene, classifier.question(), takeaway, conclusion)


def _prose(data: Dataset, full: FullGaussian) -> str:
    return (
        "The **parameters** are the numbers that fix the ellipses: two means and two standard "
        f"deviations for each of {len(data.classes)} classes, or {full.naive_parameters}. To tilt, "
        "each class also needs a **covariance**, which says how the two measurements rise "
        f"together. That makes {full.full_parameters}. With $d$ features a class needs $2d$ if it "
        "is naive and $d(d+3)/2$ if not, which soon calls for more rows than there are."
    )


def _scene(
    classifier: Classifier, full: FullGaussian, across: Column, up: Column, with_tilt: list[Factor]
) -> Scene:
    data = classifier.data
    plots = [
        Plot.of(
            figure(data, across, up, tilted),
            f"{across.label} against {up.phrase}, with {shape} ellipses",
            *training_points.layers(classifier, training_points.rows(data, across, up, tilted)),
            caption=f"{name}: {shape}, {parameters} parameters",
        )
        for name, shape, tilted, parameters in [
            ("Naive", "upright", False, full.naive_parameters),
            ("Full covariance", "tilted", True, full.full_parameters),
        ]
    ]
    naive = [*classifier.factors.values()]
    rows = [panels.Verdict("Naive", naive), panels.Verdict("Full covariance", with_tilt)]
    both = panels.Verdicts(alt="The posterior under each model", rows=rows)
    legend = panels.Legend(keys=theme.class_keys(data.classes, dashed=True))
    return classifier.scene(
        *plots, legend, both, layout="pair", heading="Naive posterior", table=False, shows_rows=True
    )


def _tilt(classifier: Classifier, full: FullGaussian, across: Column, up: Column) -> list[Factor]:
    """What a correlation r adds to the two naive log-densities, in terms of the z-scores u and v:

        −½ log(1 − r²) − r² (u² + v²) / 2(1 − r²) + r u v / (1 − r²)

    Each piece is a function of u times a function of v, so small tables cover the whole map.
    """
    r = np.array([matrix[0, 1] for matrix in full.correlation.values()])
    rest = 1 - r**2

    def table(column: Column, function: Callable[[Floats], Floats]) -> Lookup:
        fitted = full.naive.likelihoods[column.name]
        mean, sd = np.array([(c.mean, c.sd) for c in fitted.working.values()]).T

        def compute(nodes: Sequence[float]) -> Floats:
            return np.asarray(function((np.clip(nodes, *fitted.reach)[:, None] - mean) / sd))

        return Lookup((classifier.controls[column.name],), compute)

    pieces: list[tuple[Callable[[Floats], Floats], ...]] = [
        (lambda u: -np.log(rest) / 2 - (r * u) ** 2 / (2 * rest), np.ones_like),
        (np.ones_like, lambda v: -((r * v) ** 2) / (2 * rest)),
        (lambda u: r * u / rest, lambda v: v),
    ]
    return [Factor("Tilt", log=table(across, f), times=table(up, g)) for f, g in pieces]


@cached_per_dataset
def figure(data: Dataset, across: Column, up: Column, tilted: bool) -> Figure:
    traces = [
        *maps.points(data, across, up, size=4),
        *maps.contours(data, maps.full_gaussian(data, across, up), tilted),
    ]
    return maps.figure(data, across, up, traces)
