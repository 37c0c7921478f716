"""Accuracy on the training rows and on the rest, as the training set grows."""

import math
from functools import partial

import numpy as np

from nbviz import evaluation
from nbviz.datasets import budget
from nbviz.datasets.cache import cached_per_dataset
from nbviz.datasets.dataset import Dataset, Features
from nbviz.evaluation import LearningCurve
from nbviz.figures import theme
from nbviz.figures.theme import Figure
from nbviz.lessons.confusion_matrix.scoring import notes
from nbviz.lessons.shared.classifier import Classifier
from nbviz.lessons.shared.lesson import Lesson, Question, bold_percent
from nbviz.model.arithmetic import Floats
from nbviz.stage import panels
from nbviz.stage.controls import ChosenPrior
from nbviz.stage.options import Options
from nbviz.stage.scene import Plot, Scene
from nbviz.text import sentences

MOST_DRAWS = 10
DRAW_COST = 32_000
"""Numbers worked out for each feature and class: 8 sizes, each scored on up to 2,000 rows."""


def lesson(options: Options, classifier: Classifier, seed: int) -> Lesson:
    data = classifier.data
    each_draw = DRAW_COST * max(len(classifier.features), 1) * len(data.classes)
    draws = min(max(budget.WORKED // each_draw, 1), MOST_DRAWS)
    curve = _learning(data, classifier.features, classifier.prior.value, draws, seed)
    found = _takeaway(data, curve)
    prompt = f"After learning from very few {data.nouns}, how often is it right on the others?"
    question = Question.of_share(prompt, found, curve.held_out[0])
    scene = partial(_scene, data, curve, draws)
    return Lesson(options, scene, question, found, [[*notes(classifier), *curve.notes]])


@cached_per_dataset
def _learning(
    data: Dataset, features: Features, prior: ChosenPrior, draws: int, seed: int
) -> LearningCurve:
    return evaluation.learning_curve(
        data.rows, data.target.name, dict(features), repeats=draws, seed=seed, prior=prior
    )


def _scene(data: Dataset, curve: LearningCurve, draws: int) -> Scene:
    how = f"averaged over {draws} draws" if draws > 1 else "in one draw, as the model is so large"
    picture = Plot.of(
        _figure(curve, data.nouns),
        "Accuracy on the training rows and on the others, as the training set grows",
        panels.Tips.of(
            np.arange(len(curve.sizes)),
            None,
            ("Accuracy after learning from", curve.sizes, "count"),
            *((name, accuracy, "percent") for name, accuracy, _ in _lines(curve, data.nouns)),
        ),
        caption=(
            f"For each dot the model learns from that many {data.nouns}, drawn at random from "
            f"every {data.target.phrase}. The dot is its share of right verdicts, {how}."
        ),
        reveals=True,
    )
    return Scene(data.classes, [picture])


def _takeaway(data: Dataset, curve: LearningCurve) -> str:
    def at(i: int) -> tuple[str, str, str]:
        seen, unseen = bold_percent(curve.training[i], 0), bold_percent(curve.held_out[i], 0)
        return sentences.counted(int(curve.sizes[i]), data), seen, unseen

    (few, seen, unseen), (many, seen_later, unseen_later) = at(0), at(-1)
    return (
        f"Learning from {few}, the model scores {seen} on them and {unseen} on the others; "
        f"from {many}, {seen_later} and {unseen_later}."
    )


def _lines(curve: LearningCurve, nouns: str) -> list[tuple[str, Floats, str]]:
    return [
        (f"On the {nouns} it learnt from", curve.training, theme.DOTTED),
        (f"On the other {nouns}", curve.held_out, theme.SOLID),
    ]


def _figure(curve: LearningCurve, nouns: str) -> Figure:
    steps, lines = np.arange(len(curve.sizes)), _lines(curve, nouns)
    ticks = {"tickvals": steps.tolist(), "ticktext": [f"{size:,}" for size in curve.sizes]}
    floor = math.floor(10 * min(curve.training.min(), curve.held_out.min()) - 1) / 10
    return theme.figure(
        [theme.line(steps, y, theme.INK, 3, dash, mode="lines+markers") for _, y, dash in lines],
        [theme.key(name, dash=dash) for name, _, dash in lines],
        xaxis=theme.axis(f"Number of {nouns} to learn from", -0.3, len(steps) - 0.7, **ticks),
        yaxis=theme.percent_axis("Accuracy", max(floor, 0)),
    )
