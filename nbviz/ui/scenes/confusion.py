"""How often the model is right: the matrix, two feature sets, a threshold, and overfitting."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from nbviz import evaluation
from nbviz.datasets.dataset import Dataset, Features
from nbviz.datasets.grid import Grid
from nbviz.datasets.memo import briefly_remembered, remembered
from nbviz.evaluation import Confusion, LearningCurve, Scored
from nbviz.evaluation.confusion import ratio
from nbviz.figures import curves
from nbviz.model import Note
from nbviz.text import escape, numbers, sentences
from nbviz.ui.classifier import Classifier
from nbviz.ui.live import panels
from nbviz.ui.live.controls import Choice, Slider
from nbviz.ui.live.scene import Panel, Scene, Table

THRESHOLD = Slider(
    key="threshold", label="Threshold", default=0.5, grid=Grid(0, 1, 0.01), limits=(0, 1)
)


@dataclass(frozen=True)
class Exam:
    """Which rows a model learns from, and which it is scored on."""

    method: Any
    held_out: int
    """As a percentage."""
    folds: int
    seed: int
    every_row: bool

    def rows(self, data: Dataset) -> pd.DataFrame:
        return data.table if self.every_row else data.rows

    def sit(self, classifier: Classifier) -> Scored:
        return _score(classifier.data, classifier.features, _prior(classifier), self)

    def describe(self, data: Dataset, scored: Scored) -> str:
        rows = sentences.counted(len(scored.truth), data)
        return {
            "training": f"Scored on the {rows} that it learnt from",
            "holdout": f"Learnt from {scored.trained_on:,}, and scored on {rows} held out "
            f"(seed {self.seed})",
            "kfold": f"{rows}, each scored by a model of the other folds "
            f"({min(self.folds, len(scored.truth))} stratified folds, seed {self.seed})",
        }[self.method]


def _prior(classifier: Classifier) -> Any:
    prior = classifier.prior.value
    return prior if isinstance(prior, str) else tuple(prior.items())


def _thawed(prior: Any) -> Any:
    return prior if isinstance(prior, str) else dict(prior)


@briefly_remembered
def _score(data: Dataset, features: Features, prior: Any, exam: Exam) -> Scored:
    how = {
        "method": exam.method,
        "share": exam.held_out / 100,
        "folds": exam.folds,
        "seed": exam.seed,
    }
    return evaluation.score(
        exam.rows(data), data.target.name, dict(features), prior=_thawed(prior), **how
    )


def prior_note(classifier: Classifier) -> list[Note]:
    message = "These verdicts use the prior that you set, not the empirical one. Reset undoes that."
    return [] if classifier.prior.value == "empirical" else [Note("own_prior", message)]


def cell_picker(data: Dataset) -> Choice:
    places = range(len(data.classes))
    return Choice(key="cell", options=[f"{i},{j}" for i in places for j in places])


def _matrix(
    data: Dataset, found: Confusion, shares: str, caption: str, pick: Choice | None = None
) -> Panel:
    return panels.grid(
        found.counts,
        data.classes,
        "The confusion matrix: a row for each true class and a column for each verdict",
        shares=shares,
        pick=pick,
        corner="True ↓ Said →",
        caption=caption,
        reveals=True,
    )


def matrix(classifier: Classifier, exam: Exam, shares: str) -> Scene:
    data, scored = classifier.data, exam.sit(classifier)
    found = scored.confusion()
    picture = _matrix(
        data, found, shares, f"{exam.describe(data, scored)}. Select a cell.", cell_picker(data)
    )
    readout = panels.readout(
        "Accuracy, beside the baseline",
        (f"Accuracy, {found.correct:,}/{found.total:,}", found.accuracy, "percent"),
        ("Always guess the commonest", found.baseline, "percent"),
    )
    controls = list(classifier.controls.values())
    return classifier.scene(
        picture, controls=controls, aside=[readout], heading=f"The test {data.noun}", table=False
    )


def conclusion(data: Dataset, found: Confusion) -> str:
    k = int(np.nanargmin(found.recall))
    accuracy, baseline = (
        sentences.bold(numbers.percent(p, 0)) for p in (found.accuracy, found.baseline)
    )
    right = f"{found.correct:,}/{found.total:,}"
    start = f"Accuracy is {accuracy} ({right}) against a baseline of {baseline}"
    if found.correct == found.total:
        return f"{start}: every {data.noun} scored is right."
    name, hits = sentences.bold(data.classes[k]), f"{found.counts[k, k]:,} of {found.actual[k]:,}"
    return f"{start}; recall is lowest for {name}, with {hits} found."


def by_class(data: Dataset, found: Confusion) -> Scene:
    """Each class against the rest."""
    counts = [found.one_vs_rest(k) for k in range(len(data.classes))]
    rates = np.column_stack([found.precision, found.recall, found.f1])
    return Scene(
        data.classes,
        [
            panels.grid(
                counts,
                ["TP", "FP", "FN", "TN"],
                "True and false positives and negatives",
                margins=False,
                caption="Each class against the rest",
            ),
            panels.grid(
                rates,
                ["Precision", "Recall", "F1"],
                "Precision, recall and F1",
                shares="rate",
                margins=False,
                caption="A dash stands for 0 ÷ 0",
            ),
        ],
        layout="tiles",
    )


def in_cell(data: Dataset, exam: Exam, scored: Scored, cell: str) -> tuple[str, pd.DataFrame]:
    truth, said = map(int, cell.split(","))
    rows = exam.rows(data).loc[scored.index[(scored.truth == truth) & (scored.predicted == said)]]
    was, called = (sentences.bold(data.classes[k]) for k in (truth, said))
    return f"Truly {was}, and called {called}: {sentences.counted(len(rows), data)}.", rows


def _names(classifier: Classifier) -> str:
    return (
        sentences.listed(classifier.data.columns[n].phrase for n in classifier.controls)
        or "no feature"
    )


def compare(rivals: Sequence[Classifier], exam: Exam, shares: str) -> Scene:
    def side(classifier: Classifier) -> Panel:
        found = exam.sit(classifier).confusion()
        caption = f"With {_names(classifier)}: {found.correct:,}/{found.total:,} right"
        return _matrix(classifier.data, found, shares, caption)

    return Scene(rivals[0].data.classes, [*map(side, rivals)], layout="pair")


def compare_conclusion(rivals: Sequence[Classifier], exam: Exam) -> str:
    def scores(classifier: Classifier) -> str:
        accuracy = numbers.percent(exam.sit(classifier).confusion().accuracy, 1)
        return f"{sentences.bold(accuracy)} with {escape.markdown(_names(classifier))}"

    how = exam.describe(rivals[0].data, exam.sit(rivals[0]))
    return f"Accuracy is {scores(rivals[0])}, and {scores(rivals[1])}. {how}."


def threshold(data: Dataset, scored: Scored, label: str, how: str) -> Scene:
    k = data.classes.index(label)

    def frames(pick: Any) -> Table:
        def compute(cuts: Sequence[float]) -> Any:
            return np.moveaxis(np.array(pick(*evaluation.threshold_counts(scored, k, cuts))), -1, 0)

        return Table((THRESHOLD,), compute)

    def dot(x: Any, y: Any) -> Any:
        return [[x, y, np.full_like(x, 9)]]

    roc, precise = evaluation.roc(scored, k), evaluation.precision_recall(scored, k)
    plots = [
        panels.plot(
            curves.roc(roc, k),
            f"The ROC curve for {label}",
            panels.trail(
                frames(lambda tp, fp, fn, tn: dot(ratio(fp, fp + tn), ratio(tp, tp + fn)))
            ),
            caption=f"ROC curve, area {numbers.fixed(roc.area, 3)}",
            reveals=True,
        ),
        panels.plot(
            curves.precision_recall(precise, k),
            f"Precision against recall for {label}",
            panels.trail(frames(lambda tp, fp, fn, _: dot(ratio(tp, tp + fn), ratio(tp, tp + fp)))),
            caption=f"Average precision {numbers.fixed(precise.area, 3)}",
            reveals=True,
        ),
    ]
    cells = frames(lambda tp, fp, fn, tn: [[tp, fn], [fp, tn]])
    table = panels.grid(
        cells,
        [f"Called {label}", "Not called so"],
        f"{label} against the rest",
        rows=[label, "The rest"],
        margins=False,
        caption=how,
        reveals=True,
    )
    readout = panels.readout(
        "Precision and recall at this threshold",
        ("Precision, TP ÷ (TP + FP)", frames(lambda tp, fp, fn, tn: ratio(tp, tp + fp)), "percent"),
        ("Recall, TP ÷ (TP + FN)", frames(lambda tp, fp, fn, tn: ratio(tp, tp + fn)), "percent"),
    )
    return Scene(data.classes, [*plots, table], [THRESHOLD], layout="pair", aside=[readout])


def threshold_conclusion(data: Dataset, scored: Scored, label: str) -> str:
    counts = evaluation.threshold_counts(scored, data.classes.index(label), THRESHOLD.value)
    tp, fp, fn, _ = (int(count[0]) for count in counts)
    return (
        f"Saying {sentences.bold(label)} whenever its posterior is at least "
        f"{escape.markdown(numbers.value(THRESHOLD.value))} finds **{tp:,} of {tp + fn:,}**, "
        f"with **{fp:,}** false alarm{'s' * (fp != 1)}."
    )


@remembered
def _learning(data: Dataset, features: Features, prior: Any, seed: int) -> LearningCurve:
    return evaluation.learning_curve(
        data.rows, data.target.name, dict(features), seed=seed, prior=_thawed(prior)
    )


def learning(classifier: Classifier, seed: int) -> LearningCurve:
    return _learning(classifier.data, classifier.features, _prior(classifier), seed)


def overfit(data: Dataset, curve: LearningCurve) -> Scene:
    picture = panels.plot(
        curves.learning(curve, data.nouns),
        "Accuracy on the training rows and on the others, as the training set grows",
        caption="Each point is the mean of 10 stratified draws",
        reveals=True,
    )
    return Scene(data.classes, [picture])


def overfit_conclusion(data: Dataset, curve: LearningCurve) -> str:
    def at(i: int) -> tuple[str, str, str]:
        seen, unseen = (
            sentences.bold(numbers.percent(a[i], 0)) for a in (curve.training, curve.held_out)
        )
        return sentences.counted(int(curve.sizes[i]), data), seen, unseen

    (few, seen, unseen), (many, seen_later, unseen_later) = at(0), at(-1)
    return (
        f"Learning from {few}, the model scores {seen} on them and {unseen} on the others; "
        f"from {many}, {seen_later} and {unseen_later}."
    )
