"""A lesson, cut down to what one step needs."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from msgspec import structs

from nbviz.classroom.steps import TOUR, Step
from nbviz.lessons.shared.lesson import Lesson, Working
from nbviz.model import DataError
from nbviz.stage.options import Options
from nbviz.stage.scene import Panel, Scene

EXTRAS = ("answer", "table", "takeaway", "working")
"""The posterior's bars, the Bayes table, the lesson's sentence and the folded arithmetic."""


class Goal(Panel):
    """It shows `answer` once the student has reached the step's goal."""

    goal: Mapping[str, object]
    answer: str


def focused(lesson: Lesson, step: Step | None) -> Lesson:
    if not step or step.shows is None:
        return lesson
    shows = step.shows
    errors = [block for block in lesson.conclusion if isinstance(block, DataError)]
    folds = [block.fold for block in lesson.conclusion if isinstance(block, Working)]
    return Lesson(
        Options(lesson.options.view),
        lambda: _scene(lesson.scene(), step, shows),
        lesson.question,
        lesson.takeaway if "takeaway" in shows else "",
        [*errors, *(folds if "working" in shows else [])],
    )


def asking(scene: Scene, step: Step | None) -> Scene:
    """While a question is open. One of the tour's says all that it needs, so no control shows."""
    scene = scene.concealed()
    if step and step.part.path == TOUR and (step.choices or step.chance):
        return replace(scene, controls=(), aside=(), table=False)
    return scene


def _scene(scene: Scene, step: Step, shows: Sequence[str]) -> Scene:
    def chosen(panels: Sequence[Panel]) -> list[Panel]:
        kept = [panel for panel in panels if panel.type in shows]
        return [structs.replace(panel, reveals=False) for panel in kept] if step.look else kept

    picture = chosen(scene.picture)
    goal = [Goal(step.goal, step.answer, alt="")] if step.goal else []
    return replace(
        scene,
        picture=picture,
        controls=[control for control in scene.controls if control.key in shows],
        aside=[*chosen(scene.aside), *goal],
        layout="pair" if len(picture) == 2 else "stack",
        answer="answer" in shows,
        table="table" in shows,
        odds=False,
        open_prior=True,
    )
