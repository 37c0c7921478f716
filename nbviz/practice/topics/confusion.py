"""Precision, recall and their relatives, read from a confusion matrix."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from nbviz.core.notes import listed
from nbviz.datasets.cache import cached_per_dataset
from nbviz.datasets.dataset import Column, Dataset
from nbviz.evaluation import Confusion, OneVsRest, score
from nbviz.practice import events, links
from nbviz.practice.blocks import Formula, Over, Text, equals, table
from nbviz.practice.parameters import draw_classes
from nbviz.practice.problem import Mistake, Question, Slip, SolutionStep
from nbviz.practice.seeded_random import SeededRandom
from nbviz.practice.tallies import MOST_SHOWN, features, should_invent

MOST_COLUMNS = 4  # each choice of features costs a fit
MEANINGS = {
    "precision": "the share of the predictions of a class that are right",
    "recall": "the share of a class's true members that are found",
    "accuracy": "the share of all the predictions that are right",
    "F1 score": "the harmonic mean of precision and recall",
    "specificity": "the share of a class's non-members that are kept out of it",
}


@dataclass(frozen=True)
class Metric:
    formula: tuple[str, str]
    top: int
    bottom: int
    shares: str = "counts"

    @property
    def value(self) -> Fraction:
        return Fraction(self.top, self.bottom)


def draw(data: Dataset, rng: SeededRandom) -> Question | None:
    columns = [*dict.fromkeys(ways[0].column for ways in features(data))][:MOST_COLUMNS]
    chosen = rng.sample(columns, rng.between(1, 2))
    used = tuple(column for column in columns if column in chosen)
    if should_invent(data, rng) or not _worth_fitting(data, used):
        names = [c.name for c in draw_classes(data, rng, 3)]
        matrix = _invented(len(names), rng)
        source = f"A made-up classifier is tested on {matrix.total:,} {data.nouns}."
    else:
        names = [events.class_of(data, label).name for label in data.classes]
        matrix = _fitted(data, used)
        source = (
            f"Naive Bayes is fitted to {listed(map(events.mention, used))}, and "
            f"scored on the {matrix.total:,} {data.nouns} that it was fitted to."
        )
    k = rng.below(len(names))
    name, cells = names[k], matrix.one_vs_rest(k)
    if matrix.undecided.any() or 0 in cells:
        return None

    metrics = _metrics(cells, matrix)
    wanted = rng.pick(("precision", "precision", "recall", "recall", *metrics))
    metric = metrics[wanted]
    about = "" if wanted == "accuracy" else f" for {name}"
    prompt = (
        source,
        table(
            (f"True {data.target.phrase}", *(f"Predicted {each}" for each in names)),
            ((each, *row) for each, row in zip(names, matrix.counts.tolist(), strict=True)),
        ),
        f"What is the {wanted}{about}?",
    )
    counted = (
        f"The diagonal holds {matrix.correct:,} right predictions, out of {matrix.total:,}."
        if wanted == "accuracy"
        else f"Call {name} positive, and any other class negative. Its cell on the diagonal holds "
        f"those that were found, the true positives: TP = {cells.tp:,}. The rest of its column "
        f"were wrongly called so, the false positives: FP = {cells.fp:,}. The rest of its row "
        f"were missed, the false negatives: FN = {cells.fn:,}. All that is left are the true "
        f"negatives: TN = {cells.tn:,}."
    )
    formula = Over(*map(Text, metric.formula))
    steps = (
        SolutionStep(f"The {wanted} is {MEANINGS[wanted]}. Which cells does that need?", counted),
        SolutionStep(
            f"Divide {metric.formula[0]} by {metric.formula[1]}.",
            Formula(
                (Text(wanted), " = ", formula, " = "),
                (Over(metric.top, metric.bottom), equals(metric.value)),
            ),
        ),
    )

    def link(text: str, shares: str) -> links.Link:
        params: links.Params = {"use": [column.name for column in used], "shares": shares}
        return links.link(data, "confusion_matrix", text, params)

    if wanted == "accuracy":
        mistakes = _accuracy_mistakes(matrix, link("See where the accuracy comes from", "counts"))
    else:
        mistakes = tuple(
            _taken_for(wanted, other, each, link(f"See where the {other} comes from", each.shares))
            for other, each in metrics.items()
            if other in ("precision", "recall", "accuracy") and other != wanted
        )
    return Question(prompt, steps, metric.value, mistakes)


def _taken_for(wanted: str, other: str, metric: Metric, link: links.Link) -> Mistake:
    reverse = {wanted, other} == {"precision", "recall"}
    name, relation = (Slip.REVERSED, "the reverse,") if reverse else (Slip.METRIC, "for")
    message = f"That is the {other}: {MEANINGS[other]}. You were asked {relation} the {wanted}."
    return Mistake(name, metric.value, message, link)


def _accuracy_mistakes(matrix: Confusion, link: links.Link) -> tuple[Mistake, ...]:
    recalls = [Fraction(row[k], sum(row)) for k, row in enumerate(matrix.counts.tolist())]
    averaged = "That averages the classes' recalls. Accuracy gives every prediction equal weight."
    errors = "That is the error rate. Accuracy counts the predictions on the diagonal."
    return (
        Mistake(Slip.METRIC, sum(recalls) / len(recalls), averaged, link),
        Mistake(Slip.METRIC, 1 - Fraction(matrix.correct, matrix.total), errors, link),
    )


def _metrics(cells: OneVsRest[int], matrix: Confusion) -> dict[str, Metric]:
    tp, fp, fn, tn = cells
    right, total = matrix.correct, matrix.total
    return {
        "precision": Metric(("TP", "TP + FP"), tp, tp + fp, "column"),
        "recall": Metric(("TP", "TP + FN"), tp, tp + fn, "row"),
        "accuracy": Metric(("right predictions", "all predictions"), right, total),
        "F1 score": Metric(("2 TP", "2 TP + FP + FN"), 2 * tp, 2 * tp + fp + fn),
        "specificity": Metric(("TN", "TN + FP"), tn, tn + fp),
    }


def _worth_fitting(data: Dataset, columns: tuple[Column, ...]) -> bool:
    """Text gives a single matrix, and on its training rows a near-perfect one."""
    has_text = any(column.kind == "text" or column.counted for column in columns)
    return bool(columns) and not has_text and len(data.classes) <= MOST_SHOWN


@cached_per_dataset
def _fitted(data: Dataset, columns: tuple[Column, ...]) -> Confusion:
    return score(data.rows, data.target.name, dict(data.features(columns))).confusion()


def _invented(size: int, rng: SeededRandom) -> Confusion:
    counts = [
        [rng.between(15, 90) if i == j else rng.between(1, 24) for j in range(size)]
        for i in range(size)
    ]
    return Confusion(np.array(counts), np.zeros(size, dtype=np.intp))
