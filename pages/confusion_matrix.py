"""How often the model is right, on which rows, and at what cost."""

import streamlit as st

from nbviz.app import ask, blocks, exam, lesson, mount, options, rows, shell
from nbviz.app.exam import Exam
from nbviz.lessons import confusion, overfit, threshold

VIEWS = {
    "matrix": "Matrix",
    "compare": "Compare",
    "threshold": "Threshold",
    "overfit": "Overfitting",
}
SHARES = {"counts": "Counts", "row": "Row %", "column": "Column %"}

data = shell.start("confusion_matrix")
features = list(data.columns.values())

bar = options.row()
with bar:
    view = options.tabs("view", "View", VIEWS)
    with st.popover("Features"):
        sets = (
            [options.columns("versus", "Left", features, data.lead[:-1])]
            if view == "compare"
            else []
        )
        sets.append(
            options.columns("use", "Right" if sets else "Classify with", features, data.lead)
        )
    with st.popover("Scoring"):
        test = Exam(seed=exam.choose_seed()) if view == "overfit" else Exam.choose(data)
        *_, classifier = rivals = exam.candidates(data, *sets)

with blocks.waiting("Scoring…"):
    results = [] if view == "overfit" else [test.sit(rival) for rival in rivals]
notes = list(exam.notes(classifier, results))


def matrix() -> None:
    with bar:
        shares = options.tabs("shares", "Show", SHARES)
    (scored,) = results
    found = confusion.conclusion(data, scored.confusion())

    def conclude() -> None:
        blocks.takeaway(found, notes)
        if cell := confusion.cell_picker(data).value:
            rows.pick(data, *confusion.in_cell(data, test, scored, cell), first=sets[0])

    question = ask.share(f"What share of the {data.nouns} does the model get right?", lambda: found)
    lesson.teach(confusion.scene(classifier, test, shares), question, conclude)
    mount.still(confusion.by_class(data, scored.confusion()), "by_class")


def compare() -> None:
    with bar:
        shares = options.tabs("shares", "Show", SHARES)
    found = confusion.compare_conclusion(rivals, test)
    question = ask.share(f"What share is right with {confusion.asked(classifier)}?", lambda: found)
    scene = confusion.compare(rivals, test, shares)
    lesson.teach(scene, question, lambda: blocks.takeaway(found, notes))


def move_the_threshold() -> None:
    with bar:
        label = options.focus(data, "Find")
    (scored,) = results

    def found() -> str:
        return threshold.conclusion(data, scored, label)

    question = ask.share("What share of that class is found, at this threshold?", found)
    scene = threshold.scene(data, scored, label, test.describe(data, scored))
    lesson.teach(scene, question, lambda: blocks.takeaway(found(), notes))


def learn_from_few() -> None:
    with blocks.waiting("Scoring…"):
        curve = overfit.learning(classifier, test.seed)
    found = overfit.conclusion(data, curve)
    prompt = f"After learning from very few {data.nouns}, how often is it right on the others?"
    notes.extend(curve.notes)
    lesson.teach(
        overfit.scene(data, curve),
        ask.share(prompt, lambda: found),
        lambda: blocks.takeaway(found, notes),
    )


dict(zip(VIEWS, [matrix, compare, move_the_threshold, learn_from_few], strict=True))[view]()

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
