"""Accuracy on the training rows and on the rest, as the training set grows."""

from nbviz import evaluation
from nbviz.datasets.dataset import Dataset, Features
from nbviz.datasets.memo import remembered
from nbviz.evaluation import LearningCurve
from nbviz.figures import curves
from nbviz.lessons.classifier import Classifier
from nbviz.stage import panels
from nbviz.stage.controls import ChosenPrior
from nbviz.stage.scene import Scene
from nbviz.text import numbers, sentences


@remembered
def _learning(data: Dataset, features: Features, prior: ChosenPrior, seed: int) -> LearningCurve:
    return evaluation.learning_curve(
        data.rows, data.target.name, dict(features), seed=seed, prior=prior
    )


def learning(classifier: Classifier, seed: int) -> LearningCurve:
    return _learning(classifier.data, classifier.features, classifier.prior.value, seed)


def scene(data: Dataset, curve: LearningCurve) -> Scene:
    picture = panels.plot(
        curves.learning(curve, data.nouns),
        "Accuracy on the training rows and on the others, as the training set grows",
        caption="Each point is the mean of 10 stratified draws",
        reveals=True,
    )
    return Scene(data.classes, [picture])


def conclusion(data: Dataset, curve: LearningCurve) -> str:
    def at(i: int) -> tuple[str, str, str]:
        seen, unseen = (
            sentences.bold(numbers.percent(a[i], 0)) for a in (curve.training, curve.held_out)
        )
        return sentences.counted(int(curve.sizes[i]), data), seen, unseen

    (few, seen, unseen), (many, seen_later, unseen_later) = at(0), at(-1)
    return (
        f"Learning from {few}, the model scores {seen} on them and {unseen} on the others; "
        f"from {many}, {seen_later} and {unseen_later}."
    )
