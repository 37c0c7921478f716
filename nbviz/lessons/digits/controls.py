"""The lesson's controls: α, the held-out digit, and the painting that takes its place."""

import re
from typing import Any, Self

from nbviz.datasets.grid import Grid
from nbviz.lessons.digits.reader import held_out
from nbviz.model import DataError
from nbviz.stage import chosen
from nbviz.stage.controls import Control, Ladder, Slider
from nbviz.stage.view import View

ALPHAS = (0, 0.01, 0.1, 1, 10, 100, 1000)


def smoothing(view: View) -> Ladder:
    return chosen.smoothing_ladder(view, ALPHAS)


class Row(Slider):
    """Moving it puts the painting away."""

    @classmethod
    def of(cls, view: View) -> Self:
        last = len(held_out())
        span: dict[str, Any] = {"grid": Grid(1, last, 1), "limits": (1, last), "whole": True}
        return cls(key="row", label="Held-out row", default=1, **span).read(view)

    def describe(self) -> dict[str, Any]:
        return super().describe() | {"type": "heldOutRow"}


class Ink(Control):
    """A pattern of pixels, or nothing until the student paints."""

    def parse(self, text: str) -> str | None:
        if text and not re.fullmatch("[0-9a-fA-F]{16}", text):
            raise DataError("A painting is 16 hexadecimal figures, two for each line of pixels.")
        return text.lower() or None

    def describe(self) -> dict[str, Any]:
        return {"type": "ink"}
