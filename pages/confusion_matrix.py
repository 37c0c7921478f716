"""How often the model is right, on which rows, and at what cost."""

from contextlib import nullcontext

import streamlit as st

from nbviz.ui import ask, blocks, lesson, options, rows, shell
from nbviz.ui.classifier import Classifier
from nbviz.ui.live import mount
from nbviz.ui.live.scene import Scene
from nbviz.ui.scenes import confusion

VIEWS = {
    "matrix": "Matrix",
    "compare": "Compare",
    "threshold": "Threshold",
    "overfit": "Overfitting",
}
SHARES = {"counts": "Counts", "row": "Row %", "column": "Column %"}
METHODS = {"training": "Training rows", "holdout": "Hold-out", "kfold": "k-fold"}

data = shell.start("confusion_matrix")
features = list(data.columns.values())

with options.row():
    view = options.tabs("view", "View", VIEWS)
    with st.popover("Features") if view == "compare" else nullcontext():
        versus = view == "compare"
        rival = options.columns("versus", "Left", features, data.lead[:-1]) if versus else []
        chosen = options.columns("use", "Right" if versus else "With", features, data.lead)
    with st.popover("Scoring"):
        method = options.tabs("method", "Score on", METHODS) if view != "overfit" else "holdout"
        held_out = (
            options.whole("held_out", "Held out (%)", 10, 1, 99)
            if method == "holdout" and view != "overfit"
            else 10
        )
        folds = options.whole("folds", "Folds", 10, 2, 20) if method == "kfold" else 10
        seed = options.whole("seed", "Seed", 0, 0, 10**6) if method != "training" else 0
        smooth = any(c.kind == "categorical" for c in chosen + rival) and options.switch(
            "smooth", "Smooth the categories (α = 1)"
        )
        unmeasured = len(data.table.dropna(subset=data.target.name)) - len(data.rows)
        every_row = (
            unmeasured > 0
            and view != "overfit"
            and options.switch("all", f"Keep the {unmeasured} unmeasured {data.nouns}")
        )
    if view in ("matrix", "compare"):
        shares = options.tabs("shares", "Show", SHARES)
    elif view == "threshold":
        label = options.focus(data, "Looking for")

exam = confusion.Exam(method, held_out, folds, seed, every_row)
classifier = Classifier(data, data.features(chosen, alpha=int(smooth)))

scene: Scene
with st.container(), st.spinner("Scoring…"):
    scored = exam.sit(classifier)
    notes = [*scored.notes, *confusion.prior_note(classifier)]
    if view == "matrix":
        scene = confusion.matrix(classifier, exam, shares)
        found = confusion.conclusion(data, scored.confusion())
    elif view == "compare":
        rivals = [Classifier(data, data.features(rival, alpha=int(smooth))), classifier]
        scene, found = (
            confusion.compare(rivals, exam, shares),
            confusion.compare_conclusion(rivals, exam),
        )
        notes += exam.sit(rivals[0]).notes
    elif view == "threshold":
        scene, found = confusion.threshold(data, scored, label, exam.describe(data, scored)), ""
    else:
        curve = confusion.learning(classifier, seed)
        scene, found = confusion.overfit(data, curve), confusion.overfit_conclusion(data, curve)
        notes = [*curve.notes, *confusion.prior_note(classifier)]


def conclusion() -> str:
    return found or confusion.threshold_conclusion(data, scored, label)


def conclude() -> None:
    blocks.takeaway(conclusion())
    blocks.notes(notes)
    if view == "matrix" and (cell := confusion.cell_picker(data).value):
        rows.pick(data, *confusion.in_cell(data, exam, scored, cell), first=chosen)


prompts = {
    "threshold": "What share of that class does the model find, at this threshold?",
    "overfit": f"After learning from very few {data.nouns}, how often is it right on the others?",
}
prompt = prompts.get(view, f"What share of the {data.nouns} does the model get right?")
lesson.teach(scene, ask.Question(prompt, lambda _: conclusion(), chance="Guess (%)"), conclude)

if view == "matrix":
    mount.still(confusion.by_class(data, scored.confusion()), "by_class")
blocks.fold(
    "What the figures mean",
    """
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
)
blocks.take_away()
shell.finish()
