"""The words that tell two classes apart best. A click puts one into the message."""

from collections.abc import Mapping
from functools import partial

from nbviz.datasets.cache import cached_per_dataset
from nbviz.datasets.dataset import Dataset, Features
from nbviz.lessons.shared.classifier import Classifier
from nbviz.lessons.shared.lesson import Lesson, Question, right
from nbviz.lessons.spam import message
from nbviz.lessons.spam.ranking import Ranking, Word
from nbviz.model.tokens import tokenize
from nbviz.model.working import Count
from nbviz.stage.controls import Control, Ladder
from nbviz.stage.options import Options
from nbviz.stage.scene import Lookup, Panel, Scene
from nbviz.text import escape, numbers, sentences

SHOWN = 8
FLOORS = (1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 100, 200, 500, 1000, 2000, 5000, 10_000)
PLACES = 3


class Telling(Panel):
    words: Lookup
    rivals: list[int]
    scale: Mapping[str, float]
    message: Control
    used: Lookup


def lesson(data: Dataset, options: Options) -> Lesson:
    column = message.text_of(data, options)
    classifier = message.classifier_of(data, options.view, column, "multinomial")
    towards, against = options.two_classes(classifier.data)
    options.items.append("Click a word to put it into the message.")
    sides = {
        ours: _ranking(classifier.data, classifier.features, ours, theirs)
        for ours, theirs in [(towards, against), (against, towards)]
    }
    most = max(float(sides[towards].counts.sum(axis=0).max()), 2)
    floor = Ladder.of(
        [rung for rung in FLOORS if rung <= most],
        key="floor",
        label="Times seen, at least",
        default=1,
        limits=(1, 10**9),
        whole=True,
    ).read(options.view)

    leaders = {label: ranking.top(floor.value, 1) for label, ranking in sides.items()}
    question = Question(
        f"Is the commonest word in {sentences.bold(towards)} also its most telling?",
        lambda _: _commonest(sides[towards]),
        ["Yes", "No"],
        marks=right("Yes" if sides[towards].top(1, 1) == [sides[towards].commonest] else "No"),
    )
    prose = _prose(classifier, towards, against, leaders[towards])
    conclusion = [prose, *classifier.worked(*message.about(classifier))]
    scene = partial(_scene, classifier, sides, floor)
    return Lesson(options, scene, question, _takeaway(classifier, leaders), conclusion)


@cached_per_dataset
def _ranking(data: Dataset, features: Features, towards: str, against: str) -> Ranking:
    (words,) = data.model(features).likelihoods.values()
    return Ranking.of(words, towards, against)


def _named(word: Word) -> str:
    return f"{sentences.bold(f'“{word.text}”')} ({numbers.fixed(word.pull, PLACES)})"


def _commonest(ranking: Ranking) -> str:
    best = "".join(map(_named, ranking.top(1, 1))) or "none"
    return f"By its pull, the most telling is {best}. The commonest is {_named(ranking.commonest)}."


def _takeaway(classifier: Classifier, leaders: dict[str, list[Word]]) -> str:
    found = [f"{_named(w)} for {sentences.bold(c)}" for c, words in leaders.items() for w in words]
    first = (
        f"The most telling: {sentences.listed(found)}."
        if found
        else "No word that is seen so often favours either class."
    )
    return f"{first} For this message {sentences.verdict(classifier.explanation)}."


def _prose(classifier: Classifier, towards: str, against: str, leaders: list[Word]) -> str:
    (words,) = classifier.model().likelihoods.values()
    totals = dict(zip(words.classes, words.totals, strict=True))

    def share(count: int, label: str) -> str:
        found = Count(count, totals[label], words.alpha, words.outcomes)
        return f"{int(found.numerator):,}/{int(found.denominator):,}"

    examples = [
        f"For “{word.text}” that is the log of {share(word.ours, towards)} ÷ "
        f"{share(word.theirs, against)}. "
        for word in leaders
    ]
    return (
        "A word’s likelihood is its share of all the words in a class, with 1 added to every "
        "count. Its **pull**, or **log-likelihood ratio**, is the natural log of one class’s "
        f"likelihood ÷ the other’s. {escape.markdown(''.join(examples))} A rare word may owe its "
        "place to luck: raise the floor on its count in the two classes together, and see which "
        "words stay."
    )


def _scene(classifier: Classifier, sides: dict[str, Ranking], floor: Ladder) -> Scene:
    (text,), classes = classifier.controls.values(), classifier.data.classes
    used = Lookup.frames(text, lambda typed: sorted({*tokenize(typed)}))
    longest = max((word.pull for side in sides.values() for word in side.top(1, 1)), default=1)

    def panel(ours: str, theirs: str) -> Panel:
        return Telling(
            alt=f"The words that tell most for {ours} against {theirs}, with counts and pulls",
            caption=f"Telling for {ours}, with the times seen",
            words=Lookup.frames(floor, lambda least: sides[ours].top(least, SHOWN)),
            rivals=[classes.index(ours), classes.index(theirs)],
            scale={"rows": SHOWN, "longest": longest, "places": PLACES},
            message=text,
            used=used,
            reveals=True,
        )

    first, second = sides
    picture = panel(first, second), panel(second, first)
    return classifier.scene(*picture, sliders=[floor], layout="pair", table=False)
