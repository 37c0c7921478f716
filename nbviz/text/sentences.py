"""Phrases that many pages share, as Markdown. Each is computed, so it is true for any data."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from nbviz.core.notes import listed as listed
from nbviz.datasets.dataset import Column, Dataset
from nbviz.model import Explanation, Note, Term
from nbviz.model.cut import SIDES
from nbviz.model.family import Family
from nbviz.text import escape, numbers


def bold(text: object) -> str:
    return f"**{escape.markdown(text)}**"


def counted(n: int, data: Dataset) -> str:
    return f"{n:,} {data.noun if n == 1 else data.nouns}"


def measured(x: float, column: Column) -> str:
    """Plain text: 50 mm."""
    return f"{numbers.value(x)} {column.unit}".strip()


def sides(at: float, column: Column) -> list[str]:
    """Plain text: ≤ 4,200 g, and > 4,200 g."""
    return [f"{sign} {measured(at, column)}" for sign in "≤>"]


def observation(data: Dataset, features: Mapping[str, Family], term: Term) -> str:
    """Plain text: bill length 50 mm; body mass > 4,200 g; island Dream; “win”."""
    column, family = data.columns[term.column], features[term.column]
    if column.kind == "text":
        return "the absent words" if term.value is None else f"“{term.value}”"
    if family.observes == "count":
        times = "" if term.value == 1 else f" {numbers.value(term.value)} times"
        return f"“{column.phrase}”{times}"
    if family.threshold is not None:
        return f"{column.phrase} {sides(family.threshold, column)[SIDES.index(term.value)]}"
    value = measured(term.value, column) if column.kind == "numeric" else term.value
    return having(column, value)


def having(column: Column, value: object) -> str:
    """Plain text. A student's own name for a column may not read as words: "Column 4 = 1.3"."""
    return f"{column.phrase} {'= ' * column.is_as_typed}{value}"


def as_a_noun(column: Column) -> str:
    """Plain text, to follow "a typical" or "the mean"."""
    return f"value of “{column.phrase}”" if column.is_as_typed else column.phrase


def winners(explanation: Explanation) -> str:
    """**Gentoo**; a tie between **A** and **B**; nothing."""
    names = listed(map(bold, explanation.winners))
    return f"a tie between {names}" if len(explanation.winners) > 1 else names or "nothing"


def chance(explanation: Explanation, label: Any) -> str:
    return escape.markdown(numbers.percent(numbers.posteriors(explanation)[label]))


def verdict(explanation: Explanation) -> str:
    """A clause: the verdict is **Chinstrap**, at 99.49%."""
    if not explanation.winners:
        return "every class is ruled out, so there is no verdict"
    each = " each" if len(explanation.winners) > 1 else ""
    best = chance(explanation, explanation.winners[0])
    return f"the verdict is {winners(explanation)}, at {best}{each}"


def relabelled(data: Dataset, notes: Iterable[Note]) -> Iterator[Note]:
    """The engine knows a column as “body_mass_g”, and the student as “Body mass”."""
    renamed = [column for column in data.columns.values() if column.label != column.name]
    for note in notes:
        message = note.message
        for column in renamed:
            message = message.replace(f"“{column.name}”", f"“{column.label}”")
        yield Note(note.code, message)


def cut_at_the_mean(data: Dataset, features: Mapping[str, Family]) -> Iterator[Note]:
    """Where a threshold that nobody chose comes from."""
    for name, family in features.items():
        if (at := family.threshold) is not None and at == data.mean(name):
            column = data.columns[name]
            message = (
                f"{measured(at, column)} is the mean {as_a_noun(column)} of the {data.nouns}. "
                "Only which side of it a value lies on is used."
            )
            yield Note("cut_at_the_mean", message)


def beyond_the_data(data: Dataset, case: Mapping[str, Any]) -> list[Note]:
    """A posterior only compares the classes; it cannot say that the case is like none of them."""
    notes = []
    for name, x in case.items():
        column = data.columns[name]
        if column.kind == "numeric" and not column.counted and x is not None:
            least, most = data.extent(name)
            if not least <= x <= most:
                message = (
                    f"No {data.noun} in the data has {having(column, measured(x, column))}: they "
                    f"run from {numbers.value(least)} to {measured(most, column)}. The posterior "
                    "only compares the classes, so it can be sure about a case unlike any of them."
                )
                notes.append(Note("beyond_the_data", message))
    return notes
