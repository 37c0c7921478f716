"""Any mix of features: the posterior step by step, or each one's pull."""

from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import accumulate

from nbviz.datasets.dataset import Column, Dataset
from nbviz.lessons.shared import choosing, pulls
from nbviz.lessons.shared.classifier import MOST_SHOWN, Classifier
from nbviz.lessons.shared.lesson import Lesson
from nbviz.stage import chosen, panels
from nbviz.stage.options import Options
from nbviz.stage.scene import Scene
from nbviz.text import sentences, slots
from nbviz.text.slots import either, phrase, same

STEPS = (
    "Each posterior is the prior for the next feature, which is right only if the "
    "features are independent given the class. The order changes the journey and "
    "never the end, since it is all one product. A feature’s **family** is the kind of "
    "likelihood that it gets: counts, or a curve."
)


def lesson(data: Dataset, options: Options, *, in_logs: bool) -> Lesson:
    view, cut = options.view, chosen.split(data)
    picker = options.group("Features") if len(data.columns) > MOST_SHOWN else options
    columns = choosing.features(data, picker, "Features", _usual(data), cut)
    asked = []
    if len(columns) > MOST_SHOWN:
        asked = picker.columns("with", "Always show", columns, [], most=MOST_SHOWN)
    folded = options.group("Classes and likelihoods" if in_logs else "Kind of likelihood")
    rivals = folded.two_classes(data) if in_logs else None
    features = chosen.features(data, view, columns, 0, cut)
    counts = any(family.observes == "category" for _, family in features)
    alpha = replace(chosen.smoothing(view), fold="Add to every count") if counts else None
    showing = [column.name for column in asked]
    classifier = Classifier(data, view, features, alpha, showing=showing, rivals=rivals)
    choosing.families(folded, (data.columns[name] for name in classifier.controls), cut)
    choosing.word_smoothing(folded, features)

    if rivals:
        scene = partial(classifier.scene, panels.Pulls.of(data.classes, *rivals))
        takeaway, prose = pulls.strongest(classifier, *rivals), pulls.WORDS
    else:
        scene, takeaway, prose = partial(step_by_step, classifier), _takeaway(classifier), STEPS
    return Lesson(options, scene, classifier.question(), takeaway, [prose, *classifier.worked()])


def _usual(data: Dataset) -> list[Column]:
    few = len(data.columns) <= 3 and not any(map(data.is_unwieldy, data.columns))
    if few or data.case.keys() == data.columns.keys():  # or a textbook's worked example
        return list(data.columns.values())
    return [data.columns[data.split], *data.lead] if data.split else data.lead


def step_by_step(classifier: Classifier) -> Scene:
    return classifier.scene(panels.Verdicts.step_by_step([*classifier.factors.values()]))


def _takeaway(classifier: Classifier) -> str:
    verdict, used = classifier.verdict, classifier.used()
    if len(classifier.features) > MOST_SHOWN:
        return phrase("With all {} features, {}.", f"{len(classifier.features):,}", verdict)
    # A feature may give any number of terms, and the browser has one factor for them all.
    steps, terms = (
        classifier.explanation.steps(),
        Counter(t.column for t in classifier.explanation.terms),
    )
    ends = accumulate((terms[name] for name in classifier.factors), initial=0)
    first, *later = (sentences.winners(steps[end], steps=n) for n, end in enumerate(ends))
    rivals = [either(same(winners, first), "", winners) for winners in later]
    last = later[-1] if later else first
    others = slots.listed(either(same(rival, last), "", rival) for rival in rivals)
    passes = either(others, phrase(", and the lead passes to {}", others))
    found = either(
        slots.listed(rivals),
        phrase("The prior alone gives {}{}; with {} {}.", first, passes, used, verdict),
        phrase("Adding {} never overturns the prior: {}.", used, verdict),
    )
    return either(used, found, classifier.takeaway())
