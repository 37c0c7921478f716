"""What the views' sliders have in common."""

from nbviz.datasets.grid import Grid

SLIDER_KEYS = ("theta", "mean", "sd", "seen")
"""Their values are for one class and one column, and are reset when either changes."""
MOST_STEPS = 120


def grid(low: float, high: float) -> Grid:
    """Round stops, and few enough for a table of two sliders."""
    return Grid.between(low, high, MOST_STEPS, (1, 2, 5, 10))
