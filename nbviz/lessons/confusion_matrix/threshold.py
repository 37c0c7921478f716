"""One class against the rest, as the threshold moves along its curves."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from nbviz import evaluation
from nbviz.datasets.dataset import Dataset
from nbviz.datasets.grid import Grid
from nbviz.evaluation import Curve, OneVsRest, Scored
from nbviz.figures import theme
from nbviz.lessons.confusion_matrix import costs
from nbviz.lessons.confusion_matrix.scoring import Scoring, notes
from nbviz.lessons.shared.classifier import Classifier
from nbviz.lessons.shared.lesson import Lesson, Question
from nbviz.model.arithmetic import Floats, Ints
from nbviz.stage import panels
from nbviz.stage.controls import Slider
from nbviz.stage.options import Options
from nbviz.stage.scene import Lookup, Panel, Plot, Scene
from nbviz.text import escape, numbers, sentences, slots

DOT_RADIUS, RING_RADIUS = 9, 14
MOST_POINTS = 600
THRESHOLD = Slider(
    key="threshold", label="Threshold", default=0.5, grid=Grid(0, 1, 0.01), limits=(0, 1)
)


def lesson(options: Options, classifier: Classifier, scoring: Scoring) -> Lesson:
    data, scored = classifier.data, scoring.score(classifier)
    label, threshold = options.one_class(data, "Find"), THRESHOLD.read(options.view)
    k, takeaways = data.classes.index(label), partial(_takeaways, scored, data, label)
    counts = evaluation.threshold_counts(scored, k, threshold.value)
    found: str = slots.shown(
        takeaways([threshold.value])[0], Lookup((threshold,), takeaways, width=1)
    )
    prompt = f"What share of {sentences.bold(label)} is found, at this threshold?"
    question = Question.of_share(prompt, found, counts.recall[0])
    weighed, conclusion = None, [*notes(classifier, scored)]
    if options.switch("costs", "Give errors a cost"):
        weighed = costs.Costs.of(classifier, scoring, k, threshold)
        found = slots.phrase("{} {}", found, weighed.sentence())
    scene = partial(_scene, data, scored, label, scoring.describe(data, scored), threshold, weighed)
    return Lesson(options, scene, question, found, [costs.WORDS if weighed else "", conclusion])


def _scene(
    data: Dataset,
    scored: Scored,
    label: str,
    how: str,
    threshold: Slider,
    weighed: costs.Costs | None,
) -> Scene:
    k = data.classes.index(label)

    def frames(pick: Callable[[OneVsRest[Ints]], ArrayLike]) -> Lookup:
        def compute(cuts: Sequence[float]) -> Floats:
            return np.moveaxis(np.array(pick(evaluation.threshold_counts(scored, k, cuts))), -1, 0)

        return Lookup((threshold,), compute)

    def marks(place: Callable[[OneVsRest[Ints]], tuple[Floats, Floats]]) -> list[panels.Trail]:
        """A dot at the student's threshold, and a ring at the best one."""

        def circle(counts: OneVsRest[Ints], radius: int) -> ArrayLike:
            return [[*place(counts), np.full(len(counts.tp), radius)]]

        found = [panels.Trail(points=frames(lambda counts: circle(counts, DOT_RADIUS)))]
        if weighed:
            counted = partial(evaluation.threshold_counts, scored, k)
            rings = weighed.at_best(lambda best, *_: circle(counted(best), RING_RADIUS))
            found.append(panels.Trail(points=rings, hollow=True))
        return found

    roc, precise = evaluation.roc(scored, k), evaluation.precision_recall(scored, k)
    chance = theme.line([0, 1], [0, 1], theme.GREY, 1, theme.DASHED)
    found = theme.key(label, theme.style(k).colour, dash=theme.SOLID)
    yours = theme.key("This threshold", shape=theme.DISC)
    best: theme.Key = {**yours, "label": "The best", "hollow": True}
    picture = [
        _plot(
            roc,
            ("False positive rate", "Recall"),
            marks(lambda n: (n.false_positive_rate, n.recall)),
            f"ROC curve, area under it {numbers.fixed(roc.area, 3)}",
            [chance, _line(roc, k)],
            [found, theme.key("Guessing", theme.GREY, dash=theme.DASHED)],
        ),
        _plot(
            precise,
            ("Recall", "Precision"),
            marks(lambda n: (n.recall, n.precision)),
            f"Average precision, or area, {numbers.fixed(precise.area, 3)}",
            [_line(precise, k, "vh")],
            [yours, best] if weighed else [found, yours],
        ),
        panels.Grid(
            frames(lambda n: [[n.tp, n.fn], [n.fp, n.tn]]),
            [f"Called {label}", "Not called so"],
            alt=f"{label} against the rest",
            rows=[label, "The rest"],
            caption=how,
            reveals=True,
        ),
    ]
    # The curves have a point for each row's posterior, from which its values can be worked out.
    scene = Scene(data.classes, picture, [threshold], layout="pair", shows_rows=True)
    if weighed:
        sliders = [threshold, weighed.false_alarm, weighed.miss]
        return replace(scene, controls=sliders, aside=[weighed.readout()])
    readout = panels.Readout.of(
        "Precision and recall at this threshold",
        ("Precision, TP ÷ (TP + FP)", frames(lambda n: n.precision), "percent"),
        ("Recall, TP ÷ (TP + FN)", frames(lambda n: n.recall), "percent"),
        ("False positive rate", frames(lambda n: n.false_positive_rate), "percent"),
        caption=f"Precision is the share of those called {label} that are. Recall is the share of "
        f"{label} that is found. The false positive rate is the share of the rest called so.",
    )
    return replace(scene, aside=[readout])


def _takeaways(scored: Scored, data: Dataset, label: str, cuts: Sequence[float]) -> list[str]:
    counts = evaluation.threshold_counts(scored, data.classes.index(label), cuts)
    return [
        f"Saying {sentences.bold(label)} whenever its posterior is at least "
        f"{escape.markdown(numbers.value(cut))} finds **{tp:,} of {tp + fn:,}**, "
        f"with **{fp:,}** false alarm{'s' * int(fp != 1)}."
        for cut, tp, fp, fn, _ in zip(cuts, *counts, strict=True)
    ]


def _plot(
    curve: Curve,
    titles: tuple[str, str],
    marks: Sequence[panels.Trail],
    caption: str,
    traces: Sequence[theme.Trace],
    legend: Sequence[theme.Key],
) -> Panel:
    (across, up), keep = titles, _thinned(curve)
    # The ROC curve starts beyond every threshold, and a rate of 0 ÷ 0 is not drawn.
    keep = keep[np.isfinite(curve.thresholds + curve.x + curve.y)[keep]]
    x, y, cuts = curve.x[keep], curve.y[keep], curve.thresholds[keep]
    return Plot.of(
        theme.figure(
            traces, legend, xaxis=theme.percent_axis(across), yaxis=theme.percent_axis(up)
        ),
        f"{up} against {across.lower()}, as the threshold moves",
        *marks,
        panels.Tips.of(
            x, y, ("At threshold", cuts, "probability"), (across, x, "percent"), (up, y, "percent")
        ),
        caption=caption,
        reveals=True,
    )


def _thinned(curve: Curve) -> Ints:
    return np.unique(np.linspace(0, len(curve.x) - 1, MOST_POINTS).round().astype(int))


def _line(curve: Curve, k: int, shape: str = "linear") -> theme.Trace:
    keep = _thinned(curve)
    trace = theme.line(curve.x[keep], curve.y[keep], theme.style(k).colour, 3)
    return trace | {"line": trace["line"] | {"shape": shape}}
