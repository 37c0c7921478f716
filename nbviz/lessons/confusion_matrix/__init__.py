"""How often the model is right, on which rows, and at what cost."""

from dataclasses import replace

from nbviz.datasets.dataset import Column, Dataset
from nbviz.lessons.confusion_matrix import matrix, overfit, threshold
from nbviz.lessons.confusion_matrix.scoring import Scoring
from nbviz.lessons.shared import choosing
from nbviz.lessons.shared.classifier import MOST_SHOWN, Classifier
from nbviz.lessons.shared.lesson import FigureDownloads, Lesson, in_the_tables_words
from nbviz.stage import chosen
from nbviz.stage.options import Options
from nbviz.stage.view import View

VIEWS = {
    "matrix": "Matrix",
    "compare": "Compare",
    "threshold": "Threshold",
    "overfit": "Overfitting",
}
LESSONS = {"matrix": matrix.lesson, "threshold": threshold.lesson}
MOST_MODELS = 6


@in_the_tables_words
def lesson(data: Dataset, view: View) -> Lesson:
    options = Options(view)
    shown = options.tabs("view", "View", VIEWS)
    features, how = options.group("Features"), options.group("Scoring")
    sets = _others(data, features) if shown == "compare" else []
    label = f"Model {len(sets) + 1}" if sets else "Classify with"
    rivals = _candidates(data, features, *sets, choosing.features(data, features, label, data.lead))
    if shown == "overfit":
        found = overfit.lesson(options, rivals[0], how.seed())
    else:
        scoring = Scoring.choose(data, how).affordable(rivals)
        if shown == "compare":
            found = matrix.compare(options, rivals, scoring)
        else:
            found = LESSONS[shown](options, rivals[0], scoring)
    return replace(found, more=[*found.more, WORDS[shown], FOLDS, FigureDownloads()])


def _others(data: Dataset, options: Options) -> list[list[Column]]:
    """The features of the models that the chosen one is compared with."""
    count = options.whole("models", "Models to compare", 2, 2, MOST_MODELS)
    columns, sets = list(data.columns.values()), []
    alone = [c for c in columns if c not in data.lead[:-1]] or columns
    for n in range(1, count):
        usual = [alone[(n - 2) % len(alone)]] if n > 1 else data.lead[: min(len(data.lead) - 1, 2)]
        sets.append(options.columns(f"versus{n if n > 1 else ''}", f"Model {n}", columns, usual))
    return sets


def _candidates(data: Dataset, options: Options, *sets: list[Column]) -> list[Classifier]:
    """A model for each set of features. They share their families and α."""
    used = [*dict.fromkeys(column for columns in sets for column in columns)]
    varied = [column for column in used if len(chosen.families(column)) > 1]
    choosing.families(options, varied[:MOST_SHOWN])
    choosing.word_smoothing(options, features := chosen.features(data, options.view, used))
    counted = any(family.observes == "category" for _, family in features)
    alpha = _smoothing(options) if counted else 0
    return [
        Classifier(data, options.view, chosen.features(data, options.view, columns, alpha))
        for columns in sets
    ]


def _smoothing(options: Options) -> float:
    """A box for α. Until one is typed, it is 1 if `smooth` is set, and otherwise 0."""
    slider = chosen.smoothing(options.view, usual=options.view.flag("smooth"))
    alpha = options.number(replace(slider, label="Smoothing α for categories"))
    options.resets("smooth")
    return alpha


MATRIX = """
A **confusion matrix** counts the verdicts, with a row for each true class, so its diagonal is
right. **Accuracy** is the share on the diagonal.
"""
ONE_CLASS = """
Call one class *positive*, and the rest *negative*.

- A **true positive** (TP) is one of the class, found; a **false negative** (FN) is one missed.
- A **false positive** (FP) is one of the rest, mistaken for it; a **true negative** (TN) is one
  that is not.
- **Precision**, TP ÷ (TP + FP): of those called this class, the share that are.
- **Recall**, TP ÷ (TP + FN): of those that are this class, the share found.
"""
WORDS = {
    "matrix": f"""{MATRIX}The **baseline** is the accuracy of always guessing the commonest class.
{ONE_CLASS}- **F1**, 2TP ÷ (2TP + FP + FN), is high only if both are.
""",
    "compare": MATRIX,
    "threshold": f"""{ONE_CLASS}\
- The **false positive rate**, FP ÷ (FP + TN), is the share of the rest that raise a false alarm.

Each curve tries every threshold, and the dot is yours. The **ROC curve** sets recall against false
alarms; the area under it is 1 for a perfect model and ½ for guessing. **Average precision** is the
area under the other curve.
""",
    "overfit": """
**Overfitting** is learning the accidents of a few rows, so that a model does better on them than on
new ones. A **stratified** draw picks rows at random, keeping the mix of classes.
""",
}

FOLDS = {
    "Which rows to score on": """
A model tends to score better on its **training rows**, those that it learnt from, than on new ones,
and more so when they are few. A **hold-out** keeps some rows back. **k-fold** holds out each of k
parts in turn, so every row is scored once. Both are stratified: each part keeps the mix of classes
as nearly as it can. The **seed** fixes the shuffle, so that a link gives the same split again.
""",
}
