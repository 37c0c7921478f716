"""Line charts about a model: reliability, ROC, precision and recall, learning, underflow."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from nbviz.evaluation import Curve, LearningCurve
from nbviz.figures import theme
from nbviz.figures.theme import Figure

MOST_POINTS = 600
SMALLEST_FLOAT = math.log(math.ulp(0))


def _share(title: str, low: float = 0) -> dict[str, Any]:
    return theme.axis(title, low - 0.03, 1.07, tickformat=".0%")


def _remark(text: str, x: float, y: float, **more: Any) -> dict[str, Any]:
    return {"text": text, "x": x, "y": y, "showarrow": False} | more


def reliability(classes: int) -> Figure:
    """The diagonal on which a model is right as often as it says."""
    least = math.floor(10 / classes) / 10  # the winner's posterior is never below 1/classes
    return theme.figure(
        [theme.line([0, 1], [0, 1], theme.GREY, dash="dash")],
        xaxis=_share("Confidence: the winner’s posterior", least),
        yaxis=_share("Share of verdicts right"),
        annotations=[
            _remark("Too sure", 1, 0.08, xanchor="right"),
            _remark("Too modest", least, 0.95, xanchor="left"),
        ],
    )


def roc(curve: Curve, k: int) -> Figure:
    chance = theme.line([0, 1], [0, 1], theme.GREY, 1, "dash")
    return theme.figure(
        [chance, _thinned(curve, k, "linear")],
        xaxis=_share("False positive rate"),
        yaxis=_share("Recall (true positive rate)"),
    )


def precision_recall(curve: Curve, k: int) -> Figure:
    return theme.figure(
        [_thinned(curve, k, "vh")], xaxis=_share("Recall"), yaxis=_share("Precision")
    )


def _thinned(curve: Curve, k: int, shape: str) -> theme.Trace:
    keep = np.unique(np.linspace(0, len(curve.x) - 1, MOST_POINTS).round().astype(int))
    trace = theme.line(curve.x[keep], curve.y[keep], theme.style(k).colour, 3)
    return trace | {"line": trace["line"] | {"shape": shape}}


def learning(curve: LearningCurve, nouns: str) -> Figure:
    steps = np.arange(len(curve.sizes))
    lines = [
        theme.line(steps, accuracy, theme.INK, 3, dash, name=name, mode="lines+markers")
        for accuracy, dash, name in [
            (curve.training, "dot", f"On the {nouns} it learnt from"),
            (curve.held_out, "solid", f"On the other {nouns}"),
        ]
    ]
    ticks = {"tickvals": steps.tolist(), "ticktext": [f"{size:,}" for size in curve.sizes]}
    floor = math.floor(10 * min(curve.training.min(), curve.held_out.min()) - 1) / 10
    return theme.figure(
        lines,
        xaxis=theme.axis(f"Number of {nouns} to learn from", -0.3, len(steps) - 0.7, **ticks),
        yaxis=_share("Accuracy", max(floor, 0)),
        **theme.legend(1, 0),
    )


def underflow(
    classes: Sequence[str], first: Sequence[float], last: Sequence[float], most: int
) -> Figure:
    """Each class's log joint from 1 to `most` repeats, and the depth at which a float gives 0."""
    lines = [
        theme.line([1, most], ends, theme.style(k).colour, 3, name=theme.label(classes[k], 20))
        | {
            "mode": "lines+markers",
            "marker": {"symbol": theme.style(k).symbol, "size": 12},
            "cliponaxis": False,
        }
        for k, ends in enumerate(zip(first, last, strict=True))
    ]
    bottom = 1.05 * min([1.2 * SMALLEST_FLOAT, *filter(math.isfinite, last)])
    zone = {"type": "rect", "x0": 0, "x1": most, "y0": bottom, "y1": SMALLEST_FLOAT}
    return theme.figure(
        lines,
        xaxis=theme.axis("Times the message is repeated", 0, most),
        yaxis=theme.axis("Sum of natural logs", bottom, 0),
        shapes=[zone | {"fillcolor": theme.GRID, "line": {"width": 0}}],
        annotations=[
            _remark("Shaded: a float is 0", most / 10, bottom, xanchor="left", yanchor="bottom")
        ],
        **(theme.legend(1, 1) if len(classes) <= 6 else {}),
    )
