"""How often the model is right, on which rows, and at what cost."""

from dataclasses import replace

from nbviz.datasets.dataset import Dataset
from nbviz.lessons.confusion_matrix import matrix, overfit, threshold
from nbviz.lessons.confusion_matrix.scoring import Scoring, candidates, choose_seed
from nbviz.lessons.lesson import FigureDownloads, Lesson
from nbviz.stage.options import Options
from nbviz.stage.view import View

VIEWS = {
    "matrix": "Matrix",
    "compare": "Compare",
    "threshold": "Threshold",
    "overfit": "Overfitting",
}
LESSONS = {"matrix": matrix.lesson, "threshold": threshold.lesson, "overfit": overfit.lesson}


def lesson(data: Dataset, view: View) -> Lesson:
    options, columns = Options(view), list(data.columns.values())
    shown = options.tabs("view", "View", VIEWS)
    features, how = options.group("Features"), options.group("Scoring")
    sets = (
        [features.columns("versus", "Left", columns, data.lead[:-1])] if shown == "compare" else []
    )
    sets.append(features.columns("use", "Right" if sets else "Classify with", columns, data.lead))
    scoring = Scoring(seed=choose_seed(how)) if shown == "overfit" else Scoring.choose(data, how)
    rivals = candidates(data, how, *sets)
    if shown == "compare":
        chosen = matrix.compare(options, rivals, scoring)
    else:
        chosen = LESSONS[shown](options, rivals[0], scoring)
    return replace(chosen, more=[*chosen.more, FOLDS, FigureDownloads()])


FOLDS = {
    "What the figures mean": """
Take one class as *positive* and the rest as *negative*. A verdict is then a true or a false
positive (TP, FP), or a false or a true negative (FN, TN).

- **Precision**, TP ÷ (TP + FP): of those called this class, the share that are. It reads down a
  column.
- **Recall**, TP ÷ (TP + FN): of those that are this class, the share found. It reads along a row.
- **F1**, 2TP ÷ (2TP + FP + FN), is their harmonic mean.
- The **false positive rate**, FP ÷ (FP + TN), is the share of the rest that raise a false alarm.

A model tends to score better on the rows that it learnt from than on new ones, and more so when
they are few. A **hold-out** keeps some rows back. **k-fold** holds out each of k parts in turn, so
every row is scored once. Both are stratified: each part keeps the mix of classes as nearly as it
can.
""",
}
