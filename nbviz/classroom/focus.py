"""A lesson, cut down to what one step needs."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from msgspec import structs

from nbviz.classroom.steps import TOUR, Step
from nbviz.lessons.shared.lesson import Folds, Lesson, Working
from nbviz.model import DataError
from nbviz.stage.options import Options
from nbviz.stage.scene import Panel, Scene

EXTRAS = {
    "answer": "The posterior",
    "controls": "The controls",
    "table": "The Bayes table",
    "takeaway": "The sentence",
    "working": "The arithmetic",
    "menus": "Tabs and menus",
}
"""What a step can show besides panels, which go by their type, and single controls."""


class Goal(Panel):
    """It shows `answer` once the student has reached the step's goal."""

    goal: Mapping[str, object]
    answer: str


def parts(lesson: Lesson) -> dict[str, str]:
    """All that a step could show of it, each with a title."""
    scene = lesson.scene()
    has = {
        "answer": scene.prior and scene.answer,
        "controls": scene.controls,
        "table": scene.prior and scene.table,
        "working": _folds(lesson),
        "menus": lesson.options.items or lesson.above,
    }
    panels = {key: panel.alt for key, panel in _keyed(scene) if panel.type != "legend"}
    return panels | {key: title for key, title in EXTRAS.items() if has.get(key, True)}


def _keyed(scene: Scene) -> Iterator[tuple[str, Panel]]:
    """Panels of one type are numbered, as in plot.1 and plot.2."""
    seen: Counter[str] = Counter()
    for panel in (*scene.picture, *scene.aside):
        seen[panel.type] += 1
        yield f"{panel.type}.{seen[panel.type]}", panel


def _folds(lesson: Lesson) -> list[Folds]:
    return [b.fold for b in lesson.conclusion if isinstance(b, Working) and b.printed]


def focused(lesson: Lesson, step: Step | None) -> Lesson:
    if not step:
        return lesson
    if (shows := step.shows) is None:
        return replace(lesson, scene=lambda: _in_sight(lesson.scene())) if step.look else lesson
    errors = [block for block in lesson.conclusion if isinstance(block, DataError)]
    return Lesson(
        lesson.options if "menus" in shows else Options(lesson.options.view),
        lambda: _scene(lesson.scene(), step, shows),
        lesson.question,
        lesson.takeaway if "takeaway" in shows else "",
        [*errors, *(_folds(lesson) if "working" in shows else [])],
        above=lesson.above if "menus" in shows else (),
    )


def asking(scene: Scene, step: Step | None) -> Scene:
    """While a question is open. One of the tour's says all that it needs, so no control shows."""
    scene = scene.concealed()
    if step and step.part.path == TOUR and (step.choices or step.chance):
        return replace(scene, controls=(), aside=(), table=False)
    return scene


def _in_sight(scene: Scene) -> Scene:
    """Its picture stays while a question is open."""
    return replace(scene, picture=[structs.replace(p, reveals=False) for p in scene.picture])


def _scene(scene: Scene, step: Step, shows: Sequence[str]) -> Scene:
    kept = [id(panel) for key, panel in _keyed(scene) if key in shows or panel.type in shows]
    picture = [panel for panel in scene.picture if id(panel) in kept]
    goal = [Goal(step.goal, step.answer, alt="")] if step.goal else []
    cut = replace(
        scene,
        picture=picture,
        controls=[c for c in scene.controls if c.key in shows or "controls" in shows],
        aside=[*(panel for panel in scene.aside if id(panel) in kept), *goal],
        answer="answer" in shows,
        table="table" in shows,
    )
    if step.in_course or len(picture) < sum(panel.type != "legend" for panel in scene.picture):
        cut = replace(cut, layout="pair" if len(picture) == 2 else "stack")
    if step.in_course:
        cut = replace(cut, odds=False, open_prior=True)
    elif picture:
        cut = replace(cut, picture=[*picture, *(p for p in scene.picture if p.type == "legend")])
    return _in_sight(cut) if step.look else cut
