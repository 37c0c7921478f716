"""The topics, and how a seed becomes a fair question."""

import math
from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from types import MappingProxyType

from nbviz.datasets.dataset import Dataset
from nbviz.model import DataError
from nbviz.practice.parameters import measurements
from nbviz.practice.problem import Mistake, Question
from nbviz.practice.seeded_random import SeededRandom
from nbviz.practice.tallies import features
from nbviz.practice.tolerance import Scale, told_apart
from nbviz.practice.topics import (
    beta_prior,
    categorical,
    confusion,
    costs,
    counting,
    frequencies,
    gaussian,
    joint_table,
    logs,
    mle,
    odds,
    smoothing,
    statements,
    total_probability,
    two_features,
    variance,
)
from nbviz.text.wording import rewording

MOST_DRAWS = 2000
# Outside these, "0" or "1" would be as good an answer as any.
LEAST_KEY, GREATEST_KEY = Fraction(1, 200), Fraction(49, 50)


@dataclass(frozen=True)
class Need:
    what: str
    met: Callable[[Dataset], bool]


CLASSES = Need("two classes", lambda data: len(data.classes) > 1)
FEATURE = Need("a feature that varies", lambda data: len(features(data)) > 0)
TWO_FEATURES = Need("two features that vary", lambda data: len(features(data)) > 1)
MEASUREMENT = Need("a measurement that varies", lambda data: len(measurements(data)) > 0)


@dataclass(frozen=True)
class Topic:
    title: str
    draw: Callable[[Dataset, SeededRandom], Question | None]
    need: Need = FEATURE


_TOPICS = {
    "frequencies": Topic("Natural frequencies", frequencies.draw),
    "joint_table": Topic("Reading a joint table", joint_table.draw),
    "total_probability": Topic("Total probability", total_probability.draw),
    "categorical": Topic("A categorical posterior", categorical.draw),
    "variance": Topic("Estimating a variance", variance.draw, MEASUREMENT),
    "gaussian": Topic("A Gaussian likelihood", gaussian.draw, MEASUREMENT),
    "two_features": Topic("Two features by hand", two_features.draw, TWO_FEATURES),
    "smoothing": Topic("Smoothing", smoothing.draw),
    "odds": Topic("Odds", odds.draw),
    "logs": Topic("Logs", logs.draw),
    "confusion": Topic("Confusion-matrix metrics", confusion.draw, CLASSES),
    "statements": Topic("Which statement is right?", statements.draw, CLASSES),
    "mle": Topic("The maximum-likelihood estimate", mle.draw),
    "map": Topic("The MAP estimate", beta_prior.draw),
    "parameters": Topic("Counting parameters", counting.draw, CLASSES),
    "costs": Topic("What a mistake costs", costs.draw),
}
TOPICS: Mapping[str, str] = MappingProxyType({slug: topic.title for slug, topic in _TOPICS.items()})

# A link that names no topic takes it from here by position, so a new topic must stay out.
_UNNAMED = (
    *("frequencies", "joint_table", "total_probability", "categorical", "variance", "gaussian"),
    *("two_features", "smoothing", "odds", "logs", "confusion", "statements"),
)


def topics_for(data: Dataset) -> tuple[str, ...]:
    return tuple(slug for slug, topic in _TOPICS.items() if topic.need.met(data))


def mixed_topic(data: Dataset, number: int) -> str:
    """The topic of question 1, 2, 3… when they are taken each in turn."""
    topics = unnamed_topics(data)
    return topics[(number - 1) % len(topics)]


def default_topics(data: Dataset) -> list[str]:
    """Those of a homework whose link names none."""
    return unnamed_topics(data)[:4]


def first_topics(data: Dataset) -> list[str]:
    """Those that a new homework starts with: from Bayes' rule to naive Bayes, and judging it."""
    wanted = ("frequencies", "categorical", "gaussian", "two_features", "smoothing", "confusion")
    return [slug for slug in wanted if _TOPICS[slug].need.met(data)]


def unnamed_topics(data: Dataset) -> list[str]:
    """Those that a link can ask for without naming them: each in turn, or `topics=*`."""
    return [slug for slug in _UNNAMED if _TOPICS[slug].need.met(data)]


def question(data: Dataset, topic: str, seed: int) -> Question:
    """A practice question. It is variant 0, so it is not drawn as any homework sheet's is."""
    return draw(data, topic, seed, variant=0)


def draw(
    data: Dataset,
    topic: str,
    seed: int,
    variant: int,
    number: int = 0,
    taken: Container[object] = (),
) -> Question:
    """The first fair draw whose answer is not `taken`.

    Every draw has its own random stream, so no question depends on which others were asked for.
    """
    require(data, topic)
    for attempt in range(MOST_DRAWS):
        drawn = _TOPICS[topic].draw(data, SeededRandom(seed, variant, topic, number, attempt))
        drawn = drawn and drawn.reworded(rewording(data))
        if drawn is None or identity(drawn) in taken:
            continue
        drawn = replace(drawn, topic=topic, mistakes=tuple(filter(_can_be_typed, drawn.mistakes)))
        if _is_fair(drawn):
            return drawn
    raise DataError(
        f"This table gave no fair question on “{TOPICS[topic]}”. Choose another topic or seed."
    )


def identity(drawn: Question) -> object:
    """What makes two questions the same one to a student: having the same answer."""
    if isinstance(drawn.answer, str):
        return drawn.choices[drawn.answer]
    return drawn.answer_text


def require(data: Dataset, topic: str) -> None:
    if topic not in _TOPICS:
        raise DataError(f"There is no topic {topic!r}. Choose from {', '.join(TOPICS)}.")
    if not (need := _TOPICS[topic].need).met(data):
        raise DataError(
            f"“{TOPICS[topic]}” needs {need.what}, which this table lacks. "
            "Choose another topic or another table."
        )


def _can_be_typed(mistake: Mistake) -> bool:
    """A student whose calculator overflowed, or fell to zero, knows that something is wrong."""
    x = mistake.value
    if isinstance(x, str) or (isinstance(x, Fraction) and x == 0):
        return True
    return 1e-99 < math.fabs(x) < 1e99


def _is_fair(drawn: Question) -> bool:
    """Whether marking can tell the key from every mistake, and the mistakes from each other."""
    key = drawn.answer
    if isinstance(key, str):
        return True
    if not math.isfinite(key):
        return False
    values = [m.value for m in drawn.mistakes if not isinstance(m.value, str)]
    if drawn.scale is Scale.PROBABILITY and not (
        LEAST_KEY <= key <= GREATEST_KEY and told_apart([key, Fraction(1, 2)], drawn.scale)
    ):
        return False
    return told_apart([key, *values], drawn.scale)
