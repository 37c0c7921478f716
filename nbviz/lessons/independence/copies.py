"""One feature counted many times, and what that does to the model's confidence."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from nbviz.datasets import budget
from nbviz.datasets.cache import cached_per_dataset
from nbviz.datasets.dataset import Column, Dataset, Features
from nbviz.evaluation.experiments import Overcounted, overcount, repeated
from nbviz.evaluation.splits import at_most, shuffle_within_classes
from nbviz.figures import theme
from nbviz.figures.theme import Figure
from nbviz.lessons.shared import choosing
from nbviz.lessons.shared.classifier import Classifier
from nbviz.lessons.shared.lesson import Block, Lesson, Mark, Question, Working, bold_percent
from nbviz.model import Note
from nbviz.model.arithmetic import Floats, Ints
from nbviz.stage import chosen, panels
from nbviz.stage.controls import ChosenPrior, Slider
from nbviz.stage.options import Options
from nbviz.stage.scene import Lookup, Plot, Scene
from nbviz.stage.view import View
from nbviz.text import escape, numbers, sentences, slots

COPIES = Slider.counting("copies", "Times it is counted", 20, most=1000)
CHANGES = ("It rises", "It stays", "It falls")


def lesson(data: Dataset, options: Options) -> Lesson:
    column = choosing.one(data, options, "Feature")
    classifier, copies = Classifier.of_one(data, options.view, column), COPIES.read(options.view)
    times = int(copies.value)
    question = Question(
        "Count one feature ten times. What happens to the model’s confidence?",
        lambda _: _tenfold(classifier),
        CHANGES,
        marks=partial(_change, classifier),
    )
    conclusion: list[Block] = [
        "A copy tells us nothing new, but naive Bayes multiplies it in as if it did, and the "
        "prior counts for less each time. **Confidence** is the posterior of the verdict, and "
        "**accuracy** is the share of verdicts that are right, here on the very "
        f"{escape.markdown(data.nouns)} that the model was made from. "
        + _comparison(data, options.view),
        [*classifier.notes(), *_sampled(classifier)],
        Working(
            repeated(classifier.explanation, times),
            classifier.observation,
            lambda: replace(classifier.recipe(), copies=dict.fromkeys(classifier.case(), times)),
        ),
    ]
    takeaways = partial(_takeaways, classifier, column)
    takeaway = slots.shown(takeaways([times])[0], Lookup((copies,), takeaways, width=1))
    return Lesson(options, partial(_scene, classifier, copies), question, takeaway, conclusion)


@cached_per_dataset
def _overcount(
    data: Dataset, features: Features, prior: ChosenPrior, copies: tuple[float, ...]
) -> list[Overcounted]:
    model = data.model(features).with_prior(prior)
    rows = data.rows.iloc[_scored(data, features)]
    return list(overcount(model, rows, data.target.name, [*map(int, copies)]))


@cached_per_dataset
def _scored(data: Dataset, features: Features) -> Ints:
    """As many rows as can be scored at every stop of the slider."""
    classes = len(data.classes)
    each_stop = 5 * (classes + 10)  # normalising, and sorting into bins
    most = budget.rows(
        budget.per_row(data.model(features)) + len(COPIES.stops) * each_stop, classes
    )
    truth = data.rows[data.target.name].cat.codes.to_numpy().astype(np.intp)
    return np.sort(at_most(shuffle_within_classes(truth, 0), most))


def _sampled(classifier: Classifier) -> list[Note]:
    data, scored = classifier.data, len(_scored(classifier.data, classifier.features))
    message = f"The scores are for a sample of {scored:,} of the {len(data.rows):,} {data.nouns}."
    return [Note("sampled", message)] if scored < len(data.rows) else []


def _overcounted(classifier: Classifier, *copies: float) -> list[Overcounted]:
    return _overcount(classifier.data, classifier.features, classifier.prior.value, copies)


def _scene(classifier: Classifier, copies: Slider) -> Scene:
    data = classifier.data

    def frames(pick: Callable[[Overcounted], object]) -> Lookup:
        return Lookup((copies,), lambda nodes: [pick(o) for o in _overcounted(classifier, *nodes)])

    def dots(found: Overcounted) -> Floats:
        bins = found.reliability
        radii = 3 + 14 * np.sqrt(bins.count / len(_scored(data, classifier.features)))
        return np.column_stack([bins.confidence, bins.accuracy, radii])

    nouns = data.nouns[0].upper() + data.nouns[1:]
    sure = frames(lambda o: o.reliability.confidence)
    right = frames(lambda o: o.reliability.accuracy)
    picture = Plot.of(
        _figure(len(data.classes)),
        "A reliability diagram: how often the model is right, against how sure it is",
        panels.Trail(points=frames(dots)),
        panels.Tips.of(
            sure,
            right,
            (f"{nouns} in this dot:", frames(lambda o: o.reliability.count), "count"),
            ("Mean confidence", sure, "percent"),
            ("Verdicts right", right, "percent"),
            reveals=True,
        ),
        caption=(
            f"Each dot is a group of {data.nouns} about which the model is similarly sure, and a "
            "larger dot holds more. Below the dashed line it is too sure; above, too modest."
        ),
    )
    readout = panels.Readout.of(
        f"Confidence and accuracy over all {data.nouns}",
        ("Mean confidence", frames(lambda o: o.reliability.mean_confidence), "percent"),
        ("Accuracy", frames(lambda o: o.reliability.overall_accuracy), "percent"),
        ("Verdicts that the copies change", frames(lambda o: o.changed), "count"),
    )
    return classifier.repeated_scene(picture, copies, readout)


def _calibration(found: Overcounted) -> str:
    sure, right = found.reliability.mean_confidence, found.reliability.overall_accuracy
    said, was = bold_percent(sure, 0), bold_percent(right, 0)
    return f"the model is {said} sure on average and right {was} of the time"


def _takeaways(classifier: Classifier, column: Column, copies: Sequence[float]) -> list[str]:
    name = escape.markdown(column.phrase) if len(classifier.features) == 1 else "every word"

    def takeaway(times: float, found: Overcounted) -> str:
        if times == 1:
            return f"With {name} counted once, {_calibration(found)}. Now count it again."
        changed = f"the copies change {found.changed:,} verdict{'s' * (found.changed != 1)}"
        return f"With {name} counted {times:.0f} times, {_calibration(found)}; {changed}."

    return [*map(takeaway, copies, _overcounted(classifier, *copies))]


def _change(classifier: Classifier) -> list[Mark]:
    once, often = (found.reliability.mean_confidence for found in _overcounted(classifier, 1, 10))
    return [Mark(CHANGES[1 if math.isclose(once, often) else 2 * (often < once)])]


def _tenfold(classifier: Classifier) -> str:
    once, often = _overcounted(classifier, 1, 10)
    return f"Counted once, {_calibration(once)}; ten times, {_calibration(often)}."


def _comparison(data: Dataset, view: View) -> str:
    """How the running example does, where that is more than the one feature."""
    if len(columns := chosen.columns(data, view, data.lead)) < 2:
        return ""
    (real,) = _overcounted(Classifier.of(data, view, *columns), 1)
    names = escape.markdown(sentences.listed(column.phrase for column in columns))
    gap = numbers.fixed(100 * real.reliability.calibration_error, 1)
    return (
        f"For comparison, on {names} with no copies, {_calibration(real)}; "
        f"its dots would lie {gap} points from the diagonal on average."
    )


def _figure(classes: int) -> Figure:
    """The diagonal on which a model is right as often as it says."""
    least = math.floor(10 / classes) / 10  # the winner's posterior is never below 1/classes
    return theme.figure(
        [theme.line([0, 1], [0, 1], theme.GREY, dash=theme.DASHED)],
        xaxis=theme.percent_axis("Confidence: the winner’s posterior", least),
        yaxis=theme.percent_axis("Share of verdicts right"),
    )
