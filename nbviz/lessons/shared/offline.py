"""A lesson's view as a page to keep, which says what it holds and what it lacks."""

from nbviz.datasets.bundled import TITLES
from nbviz.datasets.dataset import Dataset
from nbviz.lessons.shared.lesson import Caption, Lesson
from nbviz.stage import offline
from nbviz.stage.options import Sheet
from nbviz.stage.scene import Scene
from nbviz.text import escape

LACKS = "Saved from nbviz. Other views and the step-by-step arithmetic need the app."


def page(lesson: Lesson, data: Dataset, title: str) -> str:
    scene = lesson.scene_with_words()
    while scene.wait_for_picture:
        scene.wait_for_picture()
        scene = lesson.scene_with_words()
    story = [block.text for block in lesson.above if isinstance(block, Caption)]
    story += [line for block in lesson.above if isinstance(block, Sheet) for line in _lines(block)]
    blocks = [block for block in (*lesson.rest, *lesson.more) if isinstance(block, list)]
    notes = dict.fromkeys(note.message for block in blocks for note in block)
    opening = [*map(escape.plain, story), *notes]
    return offline.page(scene, title, lesson.words, opening, [LACKS, *contents(scene, data)])


def _lines(sheet: Sheet) -> list[str]:
    """Markdown: each class's numbers, as they were typed."""
    headings, *rows = sheet.cells
    given = ([f"{h} {x}" for h, x in zip(headings[1:], row[1:], strict=True) if x] for row in rows)
    lines = zip(rows, given, strict=True)
    return [escape.markdown(f"{row[0]}: {'; '.join(each)}.") for row, each in lines if each]


def contents(scene: Scene, data: Dataset) -> list[str]:
    """For someone who is about to pass the file on."""
    if data.name in TITLES:
        return ["It holds no table of yours.", scene.credit or data.credit * scene.shows_rows]
    if scene.shows_rows:
        return [f"It holds rows of {data.title}: the values of each point that is drawn."]
    return [
        f"It does not hold the rows of {data.title}: at most names, counts, what was fitted, and "
        "the test case. A small count or the test case may still give a row away.",
        scene.credit * (scene.credit != data.credit),
    ]
