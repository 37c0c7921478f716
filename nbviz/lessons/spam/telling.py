"""The words that tell two classes apart best. A click puts one into the message."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from nbviz.datasets.cache import cached_per_dataset
from nbviz.datasets.dataset import Dataset, Features
from nbviz.lessons.shared.classifier import Classifier
from nbviz.lessons.shared.lesson import Lesson, Question, looked_up
from nbviz.lessons.spam import message
from nbviz.model.arithmetic import Floats, Ints
from nbviz.model.categorical import log_shares
from nbviz.model.tokens import tokenize
from nbviz.model.working import Count
from nbviz.stage.controls import Control, Ladder
from nbviz.stage.options import Options
from nbviz.stage.scene import Lookup, Panel, Scene
from nbviz.text import escape, numbers, sentences, slots

SHOWN = 8
FLOORS = (1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 100, 200, 500, 1000, 2000, 5000, 10_000)
PLACES = 3


class Telling(Panel):
    words: Lookup
    rivals: list[int]
    scale: Mapping[str, float]
    message: Control
    used: Lookup


class Word(NamedTuple):
    text: str
    pull: float
    ours: int
    theirs: int


@dataclass(frozen=True, eq=False)
class Ranking:
    """Words in the order of their log-likelihood ratio for one class against another."""

    vocabulary: tuple[str, ...]
    counts: Ints
    """A row for each of the two classes."""
    pulls: Floats
    order: Ints
    """Of the words that favour the first class. Equal pulls go by count, then by the alphabet."""

    @property
    def size(self) -> int:
        return self.counts.size + self.pulls.size + self.order.size

    def top(self, floor: float, most: int) -> list[Word]:
        """Among those seen at least `floor` times in the two classes together."""
        kept = self.order[self.counts.sum(axis=0)[self.order] >= floor]
        return [*map(self._word, kept[:most])]

    @property
    def commonest(self) -> Word:
        """In the first class."""
        return self._word(int(self.counts[0].argmax()))

    def _word(self, j: int) -> Word:
        return Word(self.vocabulary[j], float(self.pulls[j]), *self.counts[:, j].tolist())


def lesson(data: Dataset, options: Options) -> Lesson:
    classifier = message.classifier_of(data, options)
    towards, against = options.two_classes(classifier.data)
    options.items.append("Click a word to put it into the message.")
    sides = {
        ours: _ranking(classifier.data, classifier.features, ours, theirs)
        for ours, theirs in [(towards, against), (against, towards)]
    }
    most = max(float(sides[towards].counts.sum(axis=0).max()), 2)
    rungs = [rung for rung in FLOORS if rung <= most]
    floor = Ladder.of_whole("floor", "Times seen, at least", rungs, (1, 10**9)).read(options.view)

    prompt = f"Is the commonest word in {sentences.bold(towards)} also its most telling?"
    truth = "Yes" if sides[towards].top(1, 1) == [sides[towards].commonest] else "No"
    question = Question.of_choice(prompt, _commonest(sides[towards]), ["Yes", "No"], truth)
    prose = looked_up(
        floor, lambda n: _prose(classifier, towards, against, sides[towards].top(n, 1))
    )
    conclusion = [prose, *classifier.worked(*message.about(classifier))]
    scene = partial(_scene, classifier, sides, floor)
    leaders = looked_up(floor, partial(_leaders, sides))
    takeaway = slots.phrase("{} For this message {}.", leaders, classifier.verdict)
    return Lesson(options, scene, question, takeaway, conclusion)


@cached_per_dataset
def _ranking(data: Dataset, features: Features, towards: str, against: str) -> Ranking:
    (words,) = data.model(features).likelihoods.values()
    rows = [words.classes.index(label) for label in (towards, against)]
    counts, totals = words.counts[rows], np.array(words.totals)[rows]
    ours, theirs = log_shares(counts, totals, words.alpha, words.outcomes)
    # Unsmoothed, a word that only one class uses pulls by ∞, and one that neither uses by 0.
    pulls = np.subtract(ours, theirs, out=np.zeros_like(ours), where=ours != theirs).round(12)
    order = np.lexsort((-counts[0], -pulls))
    return Ranking(words.vocabulary, counts, pulls, order[pulls[order] > 0])


def _named(word: Word) -> str:
    return f"{sentences.bold(f'“{word.text}”')} ({numbers.fixed(word.pull, PLACES)})"


def _commonest(ranking: Ranking) -> str:
    best = "".join(map(_named, ranking.top(1, 1))) or "none"
    return f"By its pull, the most telling is {best}. The commonest is {_named(ranking.commonest)}."


def _leaders(sides: dict[str, Ranking], floor: float) -> str:
    found = sentences.listed(
        f"{_named(word)} for {sentences.bold(label)}"
        for label, ranking in sides.items()
        for word in ranking.top(floor, 1)
    )
    none = "No word that is seen so often favours either class."
    return f"The most telling: {found}." if found else none


def _prose(classifier: Classifier, towards: str, against: str, leaders: list[Word]) -> str:
    (words,) = classifier.model().likelihoods.values()
    totals = dict(zip(words.classes, words.totals, strict=True))

    def share(count: int, label: str) -> str:
        found = Count(count, totals[label], words.alpha, words.outcomes)
        return f"{numbers.value(found.numerator)}/{numbers.value(found.denominator)}"

    examples = [
        f"For “{word.text}” that is the log of {share(word.ours, towards)} ÷ "
        f"{share(word.theirs, against)}. "
        for word in leaders
    ]
    return (
        "A word’s likelihood is its share of all the words in a class, with "
        f"{escape.markdown(numbers.value(words.alpha))} added to every count. "
        "Its **pull**, or **log-likelihood ratio**, is the natural log of one class’s "
        f"likelihood ÷ the other’s. {escape.markdown(''.join(examples))} A rare word may owe its "
        "place to luck: raise the floor on its count in the two classes together, and see which "
        "words stay."
    )


def _scene(classifier: Classifier, sides: dict[str, Ranking], floor: Ladder) -> Scene:
    (text,), classes = classifier.controls.values(), classifier.data.classes
    used = Lookup.frames(text, lambda typed: sorted({*tokenize(typed)}))
    longest = (
        max(side.pulls[np.isfinite(side.pulls)].max(initial=0) for side in sides.values()) or 1
    )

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
