"""The test case, and how its verdict changes as evidence arrives."""

from collections.abc import Iterator
from functools import partial

from nbviz.datasets.dataset import Dataset
from nbviz.lessons.home import portrait
from nbviz.lessons.shared.classifier import Classifier
from nbviz.lessons.shared.lesson import Block, Lesson, Working, in_the_tables_words
from nbviz.model import Note
from nbviz.stage import chosen, panels
from nbviz.stage.options import Options
from nbviz.stage.scene import Lookup, Panel, Scene
from nbviz.stage.view import View
from nbviz.text import sentences, slots
from nbviz.text.slots import either, phrase

MOST_STEPS = 3
BARS = (
    "In each of the long bars, the largest share is the **verdict**. The first bar is the "
    "**prior**, the belief before any clue. An **empirical** prior is each class’s share of the "
    "table."
)


@in_the_tables_words
def lesson(data: Dataset, view: View) -> Lesson:
    *_, main = classifiers = _classifiers(data, view)
    downloads = Working(main.explanation, main.observation, main.recipe, printed=False)
    scene, notes = partial(_scene, classifiers), [*_notes(classifiers)]
    conclusion: list[Block] = [BARS, notes, downloads]
    return Lesson(Options(view), scene, main.question(), _takeaway(classifiers), conclusion)


def _classifiers(data: Dataset, view: View) -> list[Classifier]:
    """Each sees some of the evidence. The last is the course's running example."""
    used = chosen.columns(data, view)
    features = chosen.features(data, view, used or data.lead)
    # A word's count is a share of all the counts, so those come together.
    ends = [] if any(f.observes == "count" for _, f in features) else range(1, len(features))
    growing = [*(features[:n] for n in ends[:MOST_STEPS]), features]
    showing = [name for name, _ in features[: len(growing) - 1]]
    if data.split and not used:
        growing.insert(0, ((data.split, data.cut(data.split, chosen.smoothing(view).value)),))
    return [Classifier(data, view, some, showing=showing) for some in growing]


def _scene(classifiers: list[Classifier]) -> Scene:
    main = classifiers[-1]
    controls = {name: c for each in reversed(classifiers) for name, c in each.controls.items()}
    rows = [panels.Verdict("Before any clue: the prior", []), *map(_row, classifiers)]
    alt = "The posterior with no evidence, and with each set of clues"
    caption = "Each bar starts afresh, with only the clues that it names"
    picture: list[Panel] = [panels.Verdicts(alt=alt, rows=rows, caption=caption)]
    if drawn := all(part in controls for part in portrait.PARTS) and main.data.split:
        parts = {
            part: Lookup.frames(
                controls[part], partial(portrait.stretch, part, grid=main.data.grid(part))
            )
            for part in portrait.PARTS
        }
        picture.insert(0, panels.Drawing(portrait.PENGUIN, parts=parts, alt="The test penguin"))
    return main.scene(
        *picture,
        controls=[*controls.values(), main.prior],
        layout="portrait" if drawn else "stack",
        heading="Probability",
        credited=len(main.features) <= MOST_STEPS,
        fold_table=True,
    )


def _row(classifier: Classifier) -> panels.Verdict:
    factors = [*classifier.factors.values()]
    if len(classifier.features) > MOST_STEPS + 1:
        return panels.Verdict(f"All {len(classifier.features):,} features", factors)
    return panels.Verdict("", factors, naming=factors[0] if _is_cut(classifier) else None)


def _is_cut(classifier: Classifier) -> bool:
    return [family.threshold is not None for _, family in classifier.features] == [True]


def _takeaway(classifiers: list[Classifier]) -> str:
    said = ""
    for before, each in zip([None, *classifiers], classifiers, strict=False):
        winners = sentences.winners(each.explanation, factors=[*each.factors.values()])
        clause = either(each.seen, phrase(" With {}, {}.", _phrases(each), winners))
        if before:  # a clue that is not observed leaves two of them alike
            clause = either(slots.same(_phrases(before), _phrases(each)), "", clause)
        said = phrase("{}{}", said, clause)
    return either(said, phrase("The verdict?{}", said), classifiers[-1].takeaway())


def _notes(classifiers: list[Classifier]) -> Iterator[Note]:
    """From those that see something which the running example does not, and from it."""
    main = classifiers[-1]
    for classifier in classifiers:
        if classifier is main or not classifier.case().keys() <= main.case().keys():
            yield from (
                n for n in classifier.notes() if classifier is main or n.code != "ruled_out"
            )


def _phrases(classifier: Classifier) -> str:
    names = classifier.used()
    if len(classifier.features) > MOST_STEPS + 1:
        return f"all {len(classifier.features):,} features"
    if _is_cut(classifier):
        return phrase("high or low {}", names)
    # With one name, it makes no difference how a list would be joined.
    return either(slots.same(names, classifier.used("or")), phrase("{} alone", names), names)
