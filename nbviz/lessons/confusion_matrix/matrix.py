"""The confusion matrix: alone, class by class, and beside another."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from nbviz.core.progress import track
from nbviz.datasets.dataset import Column, Dataset
from nbviz.evaluation import Confusion
from nbviz.lessons.confusion_matrix.scoring import Scoring, notes
from nbviz.lessons.shared.classifier import Classifier, control_for
from nbviz.lessons.shared.lesson import Block, Lesson, Question, Rows, bold_percent
from nbviz.stage import panels
from nbviz.stage.controls import LONGEST_TEXT, Choice
from nbviz.stage.options import Options
from nbviz.stage.scene import Panel, Scene
from nbviz.text import escape, numbers, sentences
from nbviz.text.slots import Sentence

SHARES = {"counts": "Counts", "row": "Row %", "column": "Column %"}
MOST_ROWS = 500
MOST_COLUMNS = 40


def lesson(options: Options, classifier: Classifier, scoring: Scoring) -> Lesson:
    data, scored = classifier.data, scoring.score(classifier)
    shares, cell = options.tabs("shares", "Show", SHARES), _cell_picker(data).read(options.view)
    found = _takeaway(data, scored.confusion())
    prompt = f"What share of the {data.nouns} does the model get right?"
    question = Question.of_share(prompt, found, scored.confusion().accuracy)
    conclusion: list[Block] = [[*notes(classifier, scored)]]
    if cell.value:
        conclusion.append(_in_cell(classifier, scoring, cell.value))
    scene = partial(_scene, classifier, scoring, shares, cell)
    by_class = partial(_by_class, data, scored.confusion())
    return Lesson(
        options, scene, question, Sentence(found), conclusion, [by_class], fetched_after=[cell]
    )


def compare(options: Options, rivals: Sequence[Classifier], scoring: Scoring) -> Lesson:
    scene = partial(_side_by_side, rivals, scoring, options.tabs("shares", "Show", SHARES))
    found = _comparison(rivals, scoring)
    prompt = f"What share is right with {escape.markdown(_names(rivals[-1]))}?"
    question = Question.of_share(prompt, found, scoring.score(rivals[-1]).confusion().accuracy)
    return Lesson(
        options, scene, question, found, [[*notes(rivals[-1], *map(scoring.score, rivals))]]
    )


def _cell_picker(data: Dataset) -> Choice:
    n = len(data.classes)  # column n is for no verdict
    return Choice(key="cell", options=[f"{i},{j}" for i in range(n) for j in range(n + 1)])


def _matrix(
    data: Dataset, found: Confusion, shares: str, caption: str, pick: Choice | None = None
) -> Panel:
    ruled_out = found.undecided.any()
    return panels.Grid(
        np.column_stack([found.counts, found.undecided]) if ruled_out else found.counts,
        [*data.classes, "No verdict"] if ruled_out else data.classes,
        alt=f"The confusion matrix: each true {data.target.phrase} against each verdict",
        shares=shares,
        margins=True,
        pick=pick,
        corner="True ↓ Said →",
        caption=caption,
        reveals=True,
    )


def _baseline(data: Dataset, found: Confusion) -> float:
    """The guess is the table's commonest class. Picking it from a hold-out would be peeking."""
    return found.always(data.classes.index(data.commonest))


def _scene(classifier: Classifier, scoring: Scoring, shares: str, cell: Choice) -> Scene:
    data, scored = classifier.data, scoring.score(classifier)
    found = scored.confusion()
    caption = f"With {_names(classifier)}. {scoring.describe(data, scored)}. Select a cell."
    readout = panels.Readout.of(
        "Accuracy, beside the baseline",
        (f"Accuracy, {found.correct:,}/{found.total:,}", found.accuracy, "percent"),
        ("Always guess the commonest", _baseline(data, found), "percent"),
    )
    return classifier.scene(
        _matrix(data, found, shares, caption, cell),
        controls=[*classifier.controls.values()],
        aside=[readout],
        layout="short",
        heading=f"The test {data.noun}, learning from all {len(data.rows):,}",
        table=False,
    )


def _takeaway(data: Dataset, found: Confusion) -> str:
    k = int(np.nanargmin(found.recall))
    accuracy, baseline = bold_percent(found.accuracy, 0), bold_percent(_baseline(data, found), 0)
    right = f"{found.correct:,}/{found.total:,}"
    start = f"Accuracy is {accuracy} ({right}) against a baseline of {baseline}"
    if found.correct == found.total:
        return f"{start}: every {data.noun} scored is right."
    name, hits = sentences.bold(data.classes[k]), f"{found.counts[k, k]:,} of {found.actual[k]:,}"
    return f"{start}; recall is lowest for {name}, with {hits} found."


def _by_class(data: Dataset, found: Confusion) -> Scene:
    """Each class against the rest."""
    counts = [found.one_vs_rest(k) for k in range(len(data.classes))]
    rates = np.column_stack([found.precision, found.recall, found.f1])
    of_counts = panels.Grid(
        counts,
        ["TP", "FP", "FN", "TN"],
        alt="True and false positives and negatives",
        caption=f"Each {data.target.phrase} against the rest: true and false positives "
        "and negatives",
    )
    of_rates = panels.Grid(
        rates,
        ["Precision", "Recall", "F1"],
        alt="Precision, recall and F1",
        shares="rate",
        caption="Rates from those counts; a dash would be 0 ÷ 0",
    )
    return Scene(data.classes, [of_counts, of_rates], layout="tiles")


def _in_cell(classifier: Classifier, scoring: Scoring, cell: str) -> Rows:
    """A list of its rows, any one of which can become the test case."""
    data, scored = classifier.data, scoring.score(classifier)
    truth, said = map(int, cell.split(","))
    decided = said < len(data.classes)
    chosen = (scored.truth == truth) & (scored.predicted == (said if decided else -1))
    rows = scoring.rows(data).loc[scored.index[chosen]]
    was = sentences.bold(data.classes[truth])
    called = f"called {sentences.bold(data.classes[said])}" if decided else "given no verdict"
    title = f"Truly {was}, and {called}: {sentences.counted(len(rows), data)}."

    first = [data.columns[name] for name, _ in classifier.features]
    every = [*dict.fromkeys([*first, *data.columns.values()])]
    columns, adopted = every[:MOST_COLUMNS], every[: max(MOST_COLUMNS, len(first))]
    title += f" Select one to make it the test {data.noun}." if len(rows) else ""
    texts = (rows[c.name].head(MOST_ROWS) for c in adopted if c.kind == "text")
    if any((text.str.len() > LONGEST_TEXT).any() for text in texts):
        title += f" Of a long text it takes the first {LONGEST_TEXT:,} characters."
    return Rows(
        rows[[column.name for column in columns]],
        "The rows in the selected cell",
        MOST_ROWS,
        {column.name: column.title for column in columns},
        title,
        lambda i: dict(_as_address(data, c, rows[c.name].iloc[i]) for c in adopted),
    )


def _as_address(data: Dataset, column: Column, value: Any) -> tuple[str, str | None]:
    control = control_for(data, column)
    if pd.isna(value):
        return control.key, ""
    text = numbers.bare(value) if column.kind == "numeric" else str(column.spelled(value))
    return control.key, control.accept(text[:LONGEST_TEXT])


def _names(classifier: Classifier) -> str:
    columns, features = classifier.data.columns, classifier.features
    if len(features) == len(columns) > 5:
        return f"all {len(columns):,} features"
    return sentences.listed(columns[name].phrase for name, _ in features) or "no feature"


def _side_by_side(rivals: Sequence[Classifier], scoring: Scoring, shares: str) -> Scene:
    def side(classifier: Classifier) -> Panel:
        found = scoring.score(classifier).confusion()
        caption = f"With {_names(classifier)}: {found.correct:,}/{found.total:,} right"
        return _matrix(classifier.data, found, shares, caption)

    return Scene(
        rivals[0].data.classes, [*map(side, rivals)], layout="tiles" if rivals[2:] else "pair"
    )


def _comparison(rivals: Sequence[Classifier], scoring: Scoring) -> str:
    def scores(classifier: Classifier) -> str:
        accuracy = bold_percent(scoring.score(classifier).confusion().accuracy, 1)
        return f"{accuracy} with {escape.markdown(_names(classifier))}"

    how = scoring.describe(rivals[0].data, scoring.score(rivals[0]))
    *others, last = map(scores, track(rivals, "Scoring the models"))
    between = "; " if others[1:] else ", "
    return f"Accuracy is {between.join(others)}{between}and {last}. {how}."
