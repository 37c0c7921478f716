"""The lesson's panels, which `index.js` registers, and what they look up for each α."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self

from nbviz.figures import theme
from nbviz.lessons.digits.reader import held_out, reader
from nbviz.model.arithmetic import Ints
from nbviz.stage import panels
from nbviz.stage.controls import Slider
from nbviz.stage.scene import Lookup, Panel

GALLERY = 105
"""As many as fit: every mistake, at any stop of the slider."""

# The theme's colours run out at eight, and an 8 is easily taken for a 0.
LOOKS = [
    replace(theme.style(k), colour=colour)
    for k, colour in enumerate([*theme.COLOURS, theme.GREY, "#a9714b"])
]

PAD = Panel(type="pad", alt="A pad of 8 by 8 pixels to paint a digit on")


class Chances(Panel, kw_only=True):
    """The model as ten pictures."""

    table: Lookup
    counts: Sequence[Ints]
    alt: str = "The model: for each digit, a picture of each pixel’s chance of ink"
    caption: str = "The model: each pixel’s chance of ink"

    @classmethod
    def of(cls, alpha: Slider) -> Self:
        table = Lookup.frames(alpha, lambda a: reader(a).chances, reader(1).chances.size)
        return cls(table=table, counts=[x.counts for x in reader(1).model.likelihoods.values()])


class PixelPulls(Panel, kw_only=True):
    pair: tuple[str | None, str | None]
    """A class that is not named is the most probable of the others."""
    alt: str = "Each pixel’s pull on the log-odds of two digits"
    reveals: bool = True


class Gallery(Panel):
    frames: Lookup

    @classmethod
    def of(cls, alpha: Slider) -> Self:
        def frame(a: float) -> dict[str, object]:
            count = len(mistakes := reader(a).mistakes)
            which = f"The first {GALLERY} of {count}" if count > GALLERY else f"All {count}"
            caption = f"{which} mistakes, as true digit → verdict. Click on one."
            return {"caption": caption, "mistakes": mistakes[:GALLERY]}

        alt = "The held-out digits that the model gets wrong"
        return cls(Lookup.frames(alpha, frame, 3 * GALLERY), alt=alt, reveals=True)


class Sheet(Panel):
    lines: panels.Value

    @classmethod
    def of(cls, lines: panels.Value, caption: str, reveals: bool = False) -> Self:
        return cls(lines, alt=f"{caption}, from 0 to 9", caption=caption, reveals=reveals)


def accuracy(alpha: Slider) -> Panel:
    right = Lookup.frames(alpha, lambda a: f"{reader(a).right} of {len(held_out())}", 1)
    alt = "The accuracy on the held-out digits"
    return panels.Readout.of(alt, ("Held-out digits right", right, ""))
