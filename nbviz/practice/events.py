"""How a question names a class or an observation, in a formula, a sentence and a table."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from nbviz.datasets.dataset import Column, Dataset
from nbviz.practice.blocks import stated
from nbviz.text.numbers import Number, bare

# Labels like these say nothing without their column: P(yes), P(1).
_TERSE = re.compile(r"yes|no|true|false|.?|[\W\d_]+", re.IGNORECASE)


@dataclass(frozen=True)
class Event:
    name: str
    """Inside P( ): "island = Dream"."""
    that: str
    """After "the probability that": "the island is Dream"."""
    whose: str
    """After a noun: "whose island is Dream"."""
    heading: str
    """In a table: "Dream"."""
    value: str | None = None
    """What a link sets its column to. None for several pooled into one."""


def _described(name: str, clause: str, heading: str, value: str | None) -> Event:
    return Event(name, f"the {clause}", f"whose {clause}", heading, value)


def class_of(data: Dataset, label: str) -> Event:
    if all(map(_TERSE.fullmatch, data.classes)):
        name = f"{data.target.name} = {label}"
        return Event(name, name, f"with {name}", name, label)
    return _described(label, f"{data.target.phrase} is {label}", label, label)


def category(column: Column, label: str) -> Event:
    return _described(f"{column.phrase} = {label}", f"{column.phrase} is {label}", label, label)


def side(column: Column, cut: float, above: bool, typical: float) -> Event:
    limit = amount(column, cut)
    where = f"above {limit}" if above else f"at most {limit}"
    name = f"{column.phrase} {where}"
    return _described(name, f"{column.phrase} is {where}", where, bare(typical))


def measured(column: Column, x: Number) -> Event:
    size = amount(column, x)
    return _described(f"{column.phrase} = {size}", f"{column.phrase} is {size}", size, bare(x))


def word(column: Column, text: str, present: bool) -> Event:
    name, verb = (f"“{text}”", "contains") if present else (f"no “{text}”", "does not contain")
    return _described(name, f"{column.phrase} {verb} “{text}”", name, text if present else "")


def opposite(event: Event) -> Event:
    name = f"not {event.name}"
    return Event(name, f"it is not so that {event.that}", "of the rest", name)


def the_rest(kept: Iterable[Event]) -> Event:
    name, taken = "any other", {event.heading for event in kept}
    while name in taken:
        name += " still"
    return Event(name, "it is any other", "of any other sort", name)


def amount(column: Column, x: Number) -> str:
    return f"{stated(x)} {column.unit}".strip()


def squared(unit: str) -> str:
    return f"{unit}²" if unit else ""


def one(noun: str) -> str:
    return f"{'an' if noun[:1] in 'aeiou' else 'a'} {noun}"


def sentence(text: str) -> str:
    """With a capital letter. The rest keeps its case, since it may hold a label."""
    return text[:1].upper() + text[1:]
