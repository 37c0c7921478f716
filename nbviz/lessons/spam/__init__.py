"""A spam filter: from counts, from typed text, and why it needs logs."""

from nbviz.datasets.dataset import Dataset
from nbviz.lessons.lesson import Lesson
from nbviz.lessons.spam import inbox, message, underflow
from nbviz.stage.options import Options
from nbviz.stage.view import View

VIEWS = {"counts": "From counts", "text": "From text", "logs": "Why logs"}


def lesson(data: Dataset, view: View) -> Lesson:
    options = Options(view)
    shown = options.tabs("view", "View", VIEWS, "text" if data.of_kind("text") else "counts")
    if shown == "counts":
        return inbox.lesson(options)
    return (message.lesson if shown == "text" else underflow.lesson)(data, options)
