"""Two measurements as a map, with decision regions."""

from nbviz.datasets.dataset import Dataset
from nbviz.lessons.contours import curved, straight
from nbviz.lessons.shared.lesson import Lesson, in_the_tables_words
from nbviz.stage.options import Options
from nbviz.stage.view import View

VIEWS = {"curved": "The map", "straight": "Straight borders"}
LESSONS = {"curved": curved.lesson, "straight": straight.lesson}


@in_the_tables_words
def lesson(data: Dataset, view: View) -> Lesson:
    options = Options(view)
    return LESSONS[options.tabs("view", "View", VIEWS)](data, options)
