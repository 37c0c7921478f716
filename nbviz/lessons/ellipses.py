"""Upright ellipses beside the tilted ones that a covariance allows."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from nbviz.datasets.dataset import Column
from nbviz.figures import maps
from nbviz.lessons import contours
from nbviz.lessons.classifier import Classifier
from nbviz.model import Explanation
from nbviz.model.arithmetic import Floats
from nbviz.stage import panels
from nbviz.stage.scene import Factor, Scene, Table


def scene(classifier: Classifier, across: Column, up: Column) -> Scene:
    data = classifier.data
    full = maps.full_model(data, across, up)
    plots = [
        panels.plot(
            maps.ellipses(data, across, up, tilted),
            f"{across.label} against {up.phrase}, with {shape} ellipses",
            contours.point(classifier),
            caption=f"{name}: {shape}, {parameters} parameters",
        )
        for name, shape, tilted, parameters in [
            ("Naive", "upright", False, full.naive_parameters),
            ("Full covariance", "tilted", True, full.full_parameters),
        ]
    ]
    naive = [*classifier.factors.values()]
    both = panels.verdicts(
        "The posterior under each model",
        panels.verdict("Naive", naive),
        panels.verdict("Full covariance", naive + _tilt(classifier, across, up)),
    )
    return classifier.scene(*plots, both, layout="pair", heading="Naive posterior", table=False)


def _tilt(classifier: Classifier, across: Column, up: Column) -> list[Factor]:
    """What a correlation r adds to the two naive log-densities, in terms of the z-scores u and v:

        −½ log(1 − r²) − r² (u² + v²) / 2(1 − r²) + r u v / (1 − r²)

    Each piece is a function of u times a function of v, so small tables cover the whole map.
    """
    full = maps.full_model(classifier.data, across, up)
    r = np.array([matrix[0, 1] for matrix in full.correlation.values()])
    rest = 1 - r**2

    def table(column: Column, function: Callable[[Floats], Floats]) -> Table:
        fitted = full.naive.likelihoods[column.name]
        mean, sd = np.array([(c.mean, c.sd) for c in fitted.working.values()]).T

        def compute(nodes: Sequence[float]) -> Floats:
            return np.asarray(function((np.clip(nodes, *fitted.reach)[:, None] - mean) / sd))

        return Table((classifier.controls[column.name],), compute)

    pieces: list[tuple[Callable[[Floats], Floats], ...]] = [
        (lambda u: -np.log(rest) / 2 - (r * u) ** 2 / (2 * rest), np.ones_like),
        (np.ones_like, lambda v: -((r * v) ** 2) / (2 * rest)),
        (lambda u: r * u / rest, lambda v: v),
    ]
    return [Factor("Tilt", log=table(across, f), times=table(up, g)) for f, g in pieces]


def with_covariance(classifier: Classifier, across: Column, up: Column) -> Explanation:
    full = maps.full_model(classifier.data, across, up)
    chosen = replace(full, naive=full.naive.with_prior(classifier.prior.value))
    return chosen.explain(classifier.case())
