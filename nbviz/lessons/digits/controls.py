"""The lesson's controls: α, the held-out digit, and the painting that takes its place."""

import re

from nbviz.model import DataError
from nbviz.stage.controls import Control, Slider

ALPHAS = (0, 0.01, 0.1, 1, 10, 100, 1000)


class Row(Slider):
    """Moving it clears the painting."""

    type = "heldOutRow"


class Ink(Control):
    """A pattern of pixels, or nothing until the student paints."""

    type = "ink"

    def parse(self, text: str) -> str | None:
        if text and not re.fullmatch("[0-9a-fA-F]{16}", text):
            raise DataError("A painting is 16 hexadecimal figures, two for each line of pixels.")
        return text.lower() or None
