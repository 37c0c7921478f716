"""One view of a lesson, with all that its stage needs when there is no Python to ask."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Raw, Struct

from nbviz.datasets.bundled import TITLES
from nbviz.datasets.dataset import Dataset
from nbviz.lessons.shared.lesson import ARITHMETIC, Block, Caption, Lesson, Working
from nbviz.stage.controls import Choice, Slider, Text
from nbviz.stage.options import Sheet
from nbviz.stage.payload import Values, pack
from nbviz.stage.scene import Paragraph, Scene
from nbviz.text import escape, formatting, numbers

WORKING = f"{ARITHMETIC}, for the values that this opens on"


class View(Struct, rename="camel"):
    scene: Raw
    message: Values
    has_plots: bool
    shows_rows: bool
    label: str = ""
    """Of its tab, if its step has several."""
    above: str = ""
    """HTML, as are `below` and the folds' contents."""
    below: str = ""
    outdated_by: Sequence[str] = ()
    """The controls whose move makes `below` untrue."""
    folds: Sequence[tuple[str, str]] = ()


def of_a_scene(scene: Scene, words: Sequence[Paragraph] = (), notes: Sequence[str] = ()) -> View:
    payload = pack(scene, name="offline", main=True)
    below = formatting.html("\n\n".join(map(escape.markdown, notes)))
    facts = scene.has_plots, scene.shows_rows
    return View(Raw(payload.json), payload.values(words), *facts, below=below)


def finished_scene(lesson: Lesson) -> Scene:
    scene = lesson.scene_with_words()
    while scene.wait_for_picture:
        scene.wait_for_picture()
        scene = lesson.scene_with_words()
    return scene


def of_a_lesson(lesson: Lesson, scene: Scene) -> View:
    blocks = [*lesson.rest, *lesson.more]
    notes = dict.fromkeys(note.message for b in blocks if isinstance(b, list) for note in b)
    view = of_a_scene(scene, lesson.words if lesson.takeaway else (), [*notes])
    prose = formatting.html("\n\n".join(block for block in blocks if isinstance(block, str)))
    view.above, view.below = above(lesson), prose + view.below
    view.outdated_by = lesson.outdated_by(view.message["values"])
    view.folds = [*_folds(blocks)]
    return view


def above(lesson: Lesson) -> str:
    """Its opening words, such as a word problem's story, and the numbers of a given one."""
    parts = (
        b.text if isinstance(b, Caption) else _table(b) if isinstance(b, Sheet) else b
        for b in lesson.above
        if isinstance(b, str | Caption | Sheet)
    )
    return formatting.html("\n\n".join(parts))


def _table(sheet: Sheet) -> str:
    rows = (
        [escape.markdown(cell or sheet.filled.get((i, j), "")) for j, cell in enumerate(row)]
        for i, row in enumerate(sheet.cells)
    )
    head, *body = (f"| {' | '.join(row)} |" for row in rows)
    return "\n".join([head, "|---" * len(sheet.cells[0]) + "|", *body])


def _folds(blocks: Sequence[Block]) -> Iterator[tuple[str, str]]:
    """Of those that are worked out, only the arithmetic is kept: others may list a table's rows."""
    for block in blocks:
        folds = block.fold if isinstance(block, Working) else block
        for title, text in folds.items() if isinstance(folds, Mapping) else ():
            if isinstance(text, str) or title == ARITHMETIC:
                found = formatting.html(text if isinstance(text, str) else text())
                yield WORKING if title == ARITHMETIC else title, found


def settings(scene: Scene) -> str:
    """Plain text, for paper: where the controls stand."""
    shown = (c for c in scene.controls if isinstance(c, Slider | Choice | Text) and c.label)
    values = ((c.label, c.value) for c in shown if c.value is not None)
    return "; ".join(
        f"{label}: {x if isinstance(x, str) else numbers.shortest(x)}" for label, x in values
    )


def contents(scene: Scene, data: Dataset) -> list[str]:
    """For someone who is about to pass one view on."""
    if data.name in TITLES:
        return ["It holds no table of yours.", scene.credit or data.credit * scene.shows_rows]
    if scene.shows_rows:
        return [f"It holds rows of {data.title}: each point that is drawn gives one away."]
    return [
        f"It does not hold the rows of {data.title}: at most names, counts, what was fitted, and "
        "the test case. A small count or the test case may still give a row away.",
        scene.credit * (scene.credit != data.credit),
    ]
