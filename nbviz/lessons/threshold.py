"""One class against the rest, as the threshold moves along its curves."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from nbviz import evaluation
from nbviz.datasets.dataset import Dataset
from nbviz.datasets.grid import Grid
from nbviz.evaluation import OneVsRest, Scored
from nbviz.figures import curves
from nbviz.model.arithmetic import Floats, Ints
from nbviz.stage import panels
from nbviz.stage.controls import Slider
from nbviz.stage.scene import Scene, Table
from nbviz.text import escape, numbers, sentences

DOT_RADIUS = 9
THRESHOLD = Slider(
    key="threshold", label="Threshold", default=0.5, grid=Grid(0, 1, 0.01), limits=(0, 1)
)


def scene(data: Dataset, scored: Scored, label: str, how: str) -> Scene:
    k = data.classes.index(label)

    def frames(pick: Callable[[OneVsRest[Ints]], ArrayLike]) -> Table:
        def compute(cuts: Sequence[float]) -> Floats:
            return np.moveaxis(np.array(pick(evaluation.threshold_counts(scored, k, cuts))), -1, 0)

        return Table((THRESHOLD,), compute)

    def dot(x: Floats, y: Floats) -> ArrayLike:
        return [[x, y, np.full_like(x, DOT_RADIUS)]]

    roc, precise = evaluation.roc(scored, k), evaluation.precision_recall(scored, k)
    picture = [
        panels.plot(
            curves.roc(roc, k),
            f"The ROC curve for {label}",
            panels.trail(frames(lambda n: dot(n.false_positive_rate, n.recall))),
            caption=f"ROC curve, area {numbers.fixed(roc.area, 3)}",
            reveals=True,
        ),
        panels.plot(
            curves.precision_recall(precise, k),
            f"Precision against recall for {label}",
            panels.trail(frames(lambda n: dot(n.recall, n.precision))),
            caption=f"Average precision {numbers.fixed(precise.area, 3)}",
            reveals=True,
        ),
        panels.grid(
            frames(lambda n: [[n.tp, n.fn], [n.fp, n.tn]]),
            [f"Called {label}", "Not called so"],
            f"{label} against the rest",
            rows=[label, "The rest"],
            margins=False,
            caption=how,
            reveals=True,
        ),
    ]
    readout = panels.readout(
        "Precision and recall at this threshold",
        ("Precision, TP ÷ (TP + FP)", frames(lambda n: n.precision), "percent"),
        ("Recall, TP ÷ (TP + FN)", frames(lambda n: n.recall), "percent"),
        ("False positive rate", frames(lambda n: n.false_positive_rate), "percent"),
    )
    return Scene(data.classes, picture, [THRESHOLD], layout="pair", aside=[readout])


def conclusion(data: Dataset, scored: Scored, label: str) -> str:
    counts = evaluation.threshold_counts(scored, data.classes.index(label), THRESHOLD.value)
    tp, fp, fn, _ = (int(count[0]) for count in counts)
    return (
        f"Saying {sentences.bold(label)} whenever its posterior is at least "
        f"{escape.markdown(numbers.value(THRESHOLD.value))} finds **{tp:,} of {tp + fn:,}**, "
        f"with **{fp:,}** false alarm{'s' * (fp != 1)}."
    )
