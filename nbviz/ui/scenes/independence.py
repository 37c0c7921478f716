"""Three looks at the naive assumption: ellipses, correlations, and one feature counted again."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from nbviz.datasets.dataset import Column, Dataset, Features
from nbviz.datasets.grid import Grid
from nbviz.datasets.memo import remembered
from nbviz.evaluation import Correlations, correlations
from nbviz.evaluation.experiments import Overcounted, overcount, repeated
from nbviz.figures import curves, maps
from nbviz.model import Explanation, Note
from nbviz.model.arithmetic import Floats
from nbviz.text import escape, numbers, sentences
from nbviz.ui.classifier import Classifier
from nbviz.ui.live import panels
from nbviz.ui.live.controls import Slider
from nbviz.ui.live.scene import Factor, Scene, Table
from nbviz.ui.scenes import contours

MOST_CORRELATED = 5
MOST_MATRICES = 7

COPIES = Slider(
    key="copies",
    label="Times it is counted",
    default=1.0,
    grid=Grid(1, 20, 1),
    limits=(1, 1000),
    whole=True,
)


def ellipses(classifier: Classifier, across: Column, up: Column) -> Scene:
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

    def table(column: Column, function: Any) -> Table:
        fitted = full.naive.likelihoods[column.name]
        mean, sd = np.array([(c.mean, c.sd) for c in fitted.working.values()]).T

        def compute(nodes: Sequence[float]) -> Floats:
            return np.asarray(function((np.clip(nodes, *fitted.reach)[:, None] - mean) / sd))

        return Table((classifier.controls[column.name],), compute)

    pieces = [
        (lambda u: -np.log(rest) / 2 - (r * u) ** 2 / (2 * rest), np.ones_like),
        (np.ones_like, lambda v: -((r * v) ** 2) / (2 * rest)),
        (lambda u: r * u / rest, lambda v: v),
    ]
    return [Factor("Tilt", log=table(across, f), times=table(up, g)) for f, g in pieces]


def with_covariance(classifier: Classifier, across: Column, up: Column) -> Explanation:
    full = maps.full_model(classifier.data, across, up)
    chosen = replace(full, naive=full.naive.with_prior(classifier.prior.value))
    return chosen.explain(classifier.case())


@remembered
def _correlations(data: Dataset, names: tuple[str, ...]) -> Correlations:
    return correlations(data.rows, data.target.name, names)


def trends(data: Dataset, across: Column, up: Column) -> Scene:
    pooled, within = _pair(data, across, up)
    picture = panels.plot(
        maps.trends(data, across, up),
        f"{across.label} against {up.phrase}, with a trend line for each class and one for all",
        reveals=True,
    )
    cells = np.array([[r] for r in within.values()])
    table = panels.grid(
        cells,
        ["Correlation"],
        "Correlation within each class",
        shares="rate",
        margins=False,
        reveals=True,
    )
    everyone = panels.readout("Correlation of all rows", ("Pooled (dashed line)", _r(pooled), ""))
    return Scene(data.classes, [picture], aside=[everyone, table])


def matrices(data: Dataset, across: Column, up: Column) -> Scene:
    columns = [*dict.fromkeys([across, up, *data.of_kind("numeric")])][:MOST_CORRELATED]
    found, labels = _correlations(data, tuple(c.name for c in columns)), [c.label for c in columns]
    named = [(f"All {data.nouns} pooled", found.pooled)]
    named += [(f"Within {label}", matrix) for label, matrix in found.by_class.items()]
    shown = named[: MOST_MATRICES + 1]
    grids = [
        panels.grid(
            matrix.to_numpy(),
            labels,
            f"Correlations: {title}",
            shares="rate",
            rows=labels,
            margins=False,
            caption=title,
        )
        for title, matrix in shown
    ]
    return Scene(data.classes, grids, layout="tiles")


def left_out(data: Dataset) -> list[Note]:
    message = (
        f"The matrices show at most {MOST_CORRELATED} measurements and {MOST_MATRICES} classes."
    )
    many = len(data.of_kind("numeric")) > MOST_CORRELATED or len(data.classes) > MOST_MATRICES
    return [Note("some_matrices", message)] if many else []


def _pair(data: Dataset, across: Column, up: Column) -> tuple[float, dict[str, float]]:
    found = _correlations(data, (across.name, up.name))
    within = {label: float(matrix.to_numpy()[0, 1]) for label, matrix in found.by_class.items()}
    return float(found.pooled.to_numpy()[0, 1]), within


def _r(r: float) -> str:
    return numbers.fixed(r, 3)


def correlation_conclusion(data: Dataset, across: Column, up: Column) -> str:
    pooled, within = _pair(data, across, up)
    known = [r for r in within.values() if not math.isnan(r)]
    if not known:
        return "No class has enough varied rows to give a correlation."
    span = sentences.bold(_r(min(known)))
    span = f"from {span} to {sentences.bold(_r(max(known)))}" if len(known) > 1 else span
    return (
        f"The correlation is {sentences.bold(_r(pooled))} pooled, and {span} within a "
        f"{escape.markdown(data.target.phrase)}. The naive assumption is about the latter."
    )


@remembered
def _overcounted(
    data: Dataset, features: Features, prior: tuple[Any, ...], copies: tuple[float, ...]
) -> list[Overcounted]:
    model = data.model(features).with_prior(dict(prior))
    return list(overcount(model, data.rows, data.target.name, map(int, copies)))


def overcounted(classifier: Classifier, *copies: float) -> list[Overcounted]:
    prior = tuple(classifier.model().prior.items())
    return _overcounted(classifier.data, classifier.features, prior, copies)


def copies(classifier: Classifier) -> Scene:
    data = classifier.data

    def frames(pick: Any) -> Table:
        return Table((COPIES,), lambda nodes: [pick(o) for o in overcounted(classifier, *nodes)])

    def dots(found: Overcounted) -> Floats:
        bins = found.reliability
        return np.column_stack(
            [bins.confidence, bins.accuracy, 3 + 14 * np.sqrt(bins.count / len(data.rows))]
        )

    picture = panels.plot(
        curves.reliability(len(data.classes)),
        "A reliability diagram: how often the model is right, against how sure it is",
        panels.trail(frames(dots)),
        caption=f"The {data.nouns}, grouped by confidence. A larger dot holds more of them.",
    )
    readout = panels.readout(
        "Confidence and accuracy over all rows",
        ("Mean confidence", frames(lambda o: o.reliability.mean_confidence), "percent"),
        ("Accuracy", frames(lambda o: o.reliability.overall_accuracy), "percent"),
        ("Verdicts changed", frames(lambda o: o.changed), "count"),
    )
    return classifier.scene(
        picture,
        controls=[COPIES, *classifier.controls.values()],
        factors=[replace(factor, times=COPIES) for factor in classifier.factors.values()],
        aside=[readout],
    )


def copied(classifier: Classifier) -> Explanation:
    return repeated(classifier.explain(), int(COPIES.value))


def calibration(found: Overcounted) -> str:
    sure, right = found.reliability.mean_confidence, found.reliability.overall_accuracy
    said, was = (sentences.bold(numbers.percent(p, 0)) for p in (sure, right))
    return f"the model is {said} sure on average and right {was} of the time"


def copies_conclusion(classifier: Classifier, column: Column) -> str:
    times, name = int(COPIES.value), escape.markdown(column.phrase)
    (found,) = overcounted(classifier, times)
    if times == 1:
        return f"With {name} counted once, {calibration(found)}. Now count it again."
    changed = f"{found.changed:,} verdict{'' if found.changed == 1 else 's'}"
    return f"With {name} counted {times} times, {calibration(found)}; the copies change {changed}."


def tenfold(classifier: Classifier) -> str:
    once, often = overcounted(classifier, 1, 10)
    return f"Counted once, {calibration(once)}; ten times, {calibration(often)}."
