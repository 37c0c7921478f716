"""Any mix of features and families, added one at a time."""

from functools import partial

from nbviz.datasets.dataset import Dataset
from nbviz.lessons.classify import mix, software
from nbviz.lessons.shared.lesson import Lesson, in_the_tables_words
from nbviz.stage.options import Options
from nbviz.stage.view import View

VIEWS = {"steps": "Step by step", "pulls": "Weight of each clue", "software": "Other software"}


@in_the_tables_words
def lesson(data: Dataset, view: View) -> Lesson:
    options = Options(view)
    shown = options.tabs("view", "View", VIEWS)
    options.also(partial(software.default_features, data))
    if shown == "software":
        return software.lesson(data, options)
    return mix.lesson(data, options, in_logs=shown == "pulls")
