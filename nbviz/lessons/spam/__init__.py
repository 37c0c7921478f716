"""A spam filter: from counts, from typed text, its telling words, and why it needs logs."""

from nbviz.datasets.dataset import Dataset
from nbviz.lessons.shared.lesson import Lesson, in_the_tables_words
from nbviz.lessons.spam import inbox, message, telling, underflow
from nbviz.stage.options import Options
from nbviz.stage.view import View

VIEWS = {"counts": "From counts", "text": "From text", "words": "Telling words", "logs": "Why logs"}
OF_TEXT = {"text": message.lesson, "words": telling.lesson, "logs": underflow.lesson}


@in_the_tables_words
def lesson(data: Dataset, view: View) -> Lesson:
    options = Options(view)
    shown = options.tabs("view", "View", VIEWS, "text" if data.of_kind("text") else "counts")
    if shown == "counts":
        return inbox.lesson(options)
    return OF_TEXT[shown](data, options)
