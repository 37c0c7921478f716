"""The drawing that a view describes: a ready-made shape, or the points that it has become."""

from nbviz.datasets import drawing
from nbviz.datasets.drawing import POINTS, SHAPE, SHAPES
from nbviz.stage.controls import Control, Pick
from nbviz.stage.view import View


class Points(Control):
    """Empty until the shape is changed."""

    type = "points"

    def parse(self, text: str) -> str:
        drawing.read(text)
        return text


def controls(view: View) -> tuple[Pick, Points]:
    titles = {name: "XOR" if name == "xor" else name.title() for name in SHAPES}
    shape = Pick(key=SHAPE, label="Start from", default="blobs", titles=titles, clears=POINTS)
    return shape.read(view), Points(key=POINTS, label="Points", default="").read(view)


def text(view: View) -> str:
    shape, points = controls(view)
    return str(points.value or SHAPES[shape.value])
