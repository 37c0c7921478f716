"""How a question names a class or an observation, in a formula, a sentence and a table."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace

from nbviz.datasets import nouns
from nbviz.datasets.dataset import Column, Dataset
from nbviz.datasets.uploaded import YOURS
from nbviz.model.arithmetic import Number
from nbviz.practice.blocks import stated
from nbviz.text.numbers import bare

# Labels like these say nothing without their column: P(yes), P(1).
_TERSE = re.compile(r"yes|no|true|false|.?|[\W\d_]+", re.IGNORECASE)
_TEXT = Column("text", "text", "Text", "text")
# By sound: an hour, an MRI scan, an X-ray; a user, a unit, a European, an unknown.
_TAKES_AN = re.compile(
    r"(?i:hour|heir|hon[eo]|(?!eu|ewe|one\b|u[^aeioun][aeiou]|uni[^dmn]|u\b)[aeiou]|[fhlmnrsx]\b)"
    r"|[FHLMNRSX][A-Z]{1,2}\b"
)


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


def mention(column: Column) -> str:
    """In a sentence: bill length; “attended”.

    A user's name for a column may be a verb, a question or "Column 3", so it is only quoted.
    """
    return f"“{column.label}”" if column.is_as_typed else column.phrase


def the(column: Column) -> str:
    """The bill length; “attended”."""
    return mention(column) if column.is_as_typed else f"the {column.phrase}"


def the_of(column: Column) -> str:
    """Before those that were measured: the bill length of; “attended” for."""
    return f"{the(column)} {'for' if column.is_as_typed else 'of'}"


def target(data: Dataset) -> Column:
    """The class column, which a question on an upload calls by its own name."""
    name = data.target.label
    return Column(name, "categorical", name, name) if data.name == YOURS else data.target


def outcomes(data: Dataset) -> str:
    """The table's word for its classes: species."""
    return nouns.plural(data.target.phrase)


def _described(name: str, column: Column, says: str, heading: str, value: str | None) -> Event:
    whose = f"{'where' if column.is_as_typed else 'whose'} {mention(column)} {says}"
    return Event(name, f"{the(column)} {says}", whose, heading, value)


def _is(column: Column, label: str) -> str:
    return f"is “{label}”" if column.is_as_typed else f"is {label}"


def class_of(data: Dataset, label: str) -> Event:
    column, terse = target(data), all(map(_TERSE.fullmatch, data.classes))
    name = f"{column.name} = {label}" if terse else label
    if terse and not column.is_as_typed:
        return Event(name, name, f"with {name}", name, label)
    return _described(name, column, _is(column, label), name, label)


def category(column: Column, label: str) -> Event:
    return _described(f"{column.phrase} = {label}", column, _is(column, label), label, label)


def side(column: Column, cut: float, above: bool, typical: float) -> Event:
    limit = amount(column, cut)
    where = f"above {limit}" if above else f"at most {limit}"
    name = f"{column.phrase} {where}"
    return _described(name, column, f"is {where}", where, bare(typical))


def measured(column: Column, x: Number) -> Event:
    size = amount(column, x)
    return _described(f"{column.phrase} = {size}", column, f"is {size}", size, bare(x))


def word(column: Column, text: str, present: bool) -> Event:
    name, verb = (f"“{text}”", "contains") if present else (f"no “{text}”", "does not contain")
    return _described(name, column, f"{verb} “{text}”", name, text if present else "")


def counted_word(column: Column, present: bool) -> Event:
    """A column of a document-term matrix is asked about as a word of a text is."""
    return replace(word(_TEXT, column.label, present), value=str(int(present)))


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
    plain = unicodedata.normalize("NFD", noun)  # an élève
    return f"{'an' if _TAKES_AN.match(plain) else 'a'} {noun}"


def sentence(text: str) -> str:
    """With a capital letter. The rest keeps its case, since it may hold a label."""
    return text[:1].upper() + text[1:]
