"""One feature counted many times, and what that does to the model's confidence."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from nbviz.datasets.dataset import Column, Dataset, Features
from nbviz.datasets.grid import Grid
from nbviz.datasets.memo import remembered
from nbviz.evaluation.experiments import Overcounted, overcount, repeated
from nbviz.figures import curves
from nbviz.lessons.classifier import Classifier
from nbviz.model import Explanation
from nbviz.model.arithmetic import Floats
from nbviz.stage import panels
from nbviz.stage.controls import ChosenPrior, Slider
from nbviz.stage.scene import Scene, Table
from nbviz.text import escape, numbers, sentences

COPIES = Slider(
    key="copies",
    label="Times it is counted",
    default=1.0,
    grid=Grid(1, 20, 1),
    limits=(1, 1000),
    whole=True,
)


@remembered
def _overcounted(
    data: Dataset, features: Features, prior: ChosenPrior, copies: tuple[float, ...]
) -> list[Overcounted]:
    model = data.model(features).with_prior(prior)
    return list(overcount(model, data.rows, data.target.name, map(int, copies)))


def overcounted(classifier: Classifier, *copies: float) -> list[Overcounted]:
    return _overcounted(classifier.data, classifier.features, classifier.prior.value, copies)


def scene(classifier: Classifier) -> Scene:
    data = classifier.data

    def frames(pick: Callable[[Overcounted], object]) -> Table:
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


def explain(classifier: Classifier) -> Explanation:
    return repeated(classifier.explain(), int(COPIES.value))


def calibration(found: Overcounted) -> str:
    sure, right = found.reliability.mean_confidence, found.reliability.overall_accuracy
    said, was = (sentences.bold(numbers.percent(p, 0)) for p in (sure, right))
    return f"the model is {said} sure on average and right {was} of the time"


def conclusion(classifier: Classifier, column: Column) -> str:
    times, name = int(COPIES.value), escape.markdown(column.phrase)
    (found,) = overcounted(classifier, times)
    if times == 1:
        return f"With {name} counted once, {calibration(found)}. Now count it again."
    changed = f"{found.changed:,} verdict{'' if found.changed == 1 else 's'}"
    return f"With {name} counted {times} times, {calibration(found)}; the copies change {changed}."


def tenfold(classifier: Classifier) -> str:
    once, often = overcounted(classifier, 1, 10)
    return f"Counted once, {calibration(once)}; ten times, {calibration(often)}."


def comparison(data: Dataset) -> str:
    """How the running example does, where that is more than the one feature."""
    if len(data.lead) < 2:
        return ""
    (real,) = overcounted(Classifier.of(data, *data.lead), 1)
    names = escape.markdown(sentences.listed(column.phrase for column in data.lead))
    gap = numbers.fixed(100 * real.reliability.calibration_error, 1)
    return (
        f"For comparison, on {names} with no copies, {calibration(real)}; "
        f"its dots would lie {gap} points from the diagonal on average."
    )
