"""What the views' sliders have in common."""

import math
from decimal import Decimal

from nbviz.datasets.grid import Grid

SLIDER_KEYS = ("theta", "mean", "sd", "seen")
"""Their values are for one class and one column, and are reset when either changes."""
MOST_STEPS = 120


def grid(low: float, high: float) -> Grid:
    """Round stops, and few enough for a table of two sliders."""
    finest = (high - low) / MOST_STEPS
    power = math.floor(math.log10(finest))
    step = next(s for m in (1, 2, 5, 10) if (s := Decimal(m).scaleb(power)) >= finest)
    first, last = math.floor(Decimal(low) / step), math.ceil(Decimal(high) / step)
    return Grid(float(first * step), float(last * step), float(step))
