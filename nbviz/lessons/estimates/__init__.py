"""Where the model's numbers come from: the best fit, a prior on it, and the choice of α."""

from dataclasses import replace
from functools import partial

from nbviz.datasets.dataset import Dataset
from nbviz.lessons.estimates import bell, beta, share, tuning
from nbviz.lessons.estimates.controls import SLIDER_KEYS
from nbviz.lessons.shared.lesson import FigureDownloads, Lesson, in_the_tables_words
from nbviz.stage.options import Options
from nbviz.stage.view import Changes, View

VIEWS = {"counts": "Counts", "gaussian": "Gaussian", "beta": "Beta prior", "alpha": "Choosing α"}
LESSONS = {
    "counts": share.lesson,
    "gaussian": bell.lesson,
    "beta": beta.lesson,
    "alpha": tuning.lesson,
}


@in_the_tables_words
def lesson(data: Dataset, view: View) -> Lesson:
    options = Options(view)
    shown = options.tabs("view", "View", VIEWS)
    options.also(partial(_only_a_measurement, data))
    found = LESSONS[shown](data, options)
    return replace(found, more=[*found.more, FigureDownloads()])


def _only_a_measurement(data: Dataset, view: View, shown: str) -> Changes:
    """A column of labels or words cannot come along to the Gaussian."""
    column = data.columns.get(view.read("by", str, ""))
    stays = shown != "gaussian" or not column or column.kind == "numeric"
    return {} if stays else dict.fromkeys(["by", "value", *SLIDER_KEYS])
