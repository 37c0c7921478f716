"""Phrases that many pages share, as Markdown. Each is computed, so it is true for any data.

Those that tell of an explanation have slots, which the stage fills from its own
posterior. For another posterior, `model` names its `factors` and its `prior`, or how many `steps`.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from nbviz.core.notes import listed as listed
from nbviz.datasets.dataset import Column, Dataset
from nbviz.model import Explanation, Note, Term
from nbviz.model.cut import SIDES
from nbviz.model.family import Family
from nbviz.text import numbers, slots
from nbviz.text.slots import either, phrase


def bold(text: object) -> str:
    return phrase("**{}**", slots.escaped(text if isinstance(text, str) else str(text)))


def counted(n: int, data: Dataset) -> str:
    return f"{n:,} {data.noun if n == 1 else data.nouns}"


def measured(x: float | str, column: Column) -> str:
    """Plain text: 50 mm. The number may be written already."""
    number = x if isinstance(x, str) else numbers.value(x)
    return phrase("{} {}", number, column.unit) if column.unit else number


def sides(at: float, column: Column) -> list[str]:
    """Plain text: ≤ 4,200 g, and > 4,200 g."""
    return [f"{sign} {measured(at, column)}" for sign in "≤>"]


def observation(data: Dataset, features: Mapping[str, Family], term: Term) -> str:
    """Plain text: bill length 50 mm; body mass > 4,200 g; island Dream; “win”."""
    column, family = data.columns[term.column], features[term.column]
    if column.kind == "text":
        return "the absent words" if term.value is None else f"“{term.value}”"
    return observed(column, family, value_of(column, family, term))


def value_of(column: Column, family: Family, term: Term) -> str:
    """Plain text: 50; > 4,200 g; Dream."""
    if family.threshold is not None:
        return sides(family.threshold, column)[SIDES.index(term.value)]
    return numbers.value(term.value) if column.kind == "numeric" else str(term.value)


def observed(column: Column, family: Family, value: str) -> str:
    if family.observes == "count":
        times = either(slots.same(value, "1"), "", phrase(" {} times", value))
        return phrase("“{}”{}", column.phrase, times)
    if family.threshold is not None:
        return phrase("{} {}", column.phrase, value)
    return having(column, measured(value, column) if column.kind == "numeric" else value)


def having(column: Column, value: str) -> str:
    """Plain text. A student's own name for a column may not read as words: "Column 4 = 1.3"."""
    return phrase("{} = {}" if column.is_as_typed else "{} {}", column.phrase, value)


def as_a_noun(column: Column) -> str:
    """Plain text, to follow "a typical" or "the mean"."""
    return f"value of “{column.phrase}”" if column.is_as_typed else column.phrase


def names(explanation: Explanation, **model: object) -> str:
    """**Gentoo**; **A** and **B**. Empty if every class is ruled out."""
    return slots.slot("winners", listed(map(bold, explanation.winners)), **model)


def is_tie(explanation: Explanation, **model: object) -> str:
    return slots.slot("tie", len(explanation.winners) > 1, **model)


def winners(explanation: Explanation, **model: object) -> str:
    """**Gentoo**; a tie between **A** and **B**; nothing."""
    best = names(explanation, **model)
    alone = either(best, best, "nothing")
    return either(is_tie(explanation, **model), phrase("a tie between {}", best), alone)


def chance(
    explanation: Explanation, label: Any = None, style: str = "percent", **model: object
) -> str:
    """Plain text: a class's posterior, by default the winner's, as a "percent" or a "fraction"."""
    text, index = "", None if label is None else explanation.classes.index(label)
    if posteriors := numbers.posteriors(explanation):
        p = posteriors[explanation.winners[0] if label is None else label]
        text = numbers.fraction(p) if style == "fraction" else numbers.percent(p)
    return slots.slot("chance", text, index=index, style=style, **model)


def odds(explanation: Explanation, label: Any) -> str:
    """Plain text: 98 to 45."""
    text = numbers.odds(explanation.posterior[label]) if explanation.posterior else ""
    return slots.slot("odds", text, index=explanation.classes.index(label))


def verdict(explanation: Explanation, **model: object) -> str:
    """A clause: the verdict is **Chinstrap**, at 99.49%."""
    best = slots.escaped(chance(explanation, None, "percent", **model))
    each = either(is_tie(explanation, **model), " each")
    found = phrase("the verdict is {}, at {}{}", winners(explanation, **model), best, each)
    return either(best, found, "everything is ruled out, so there is no verdict")


def relabelled(data: Dataset, notes: Iterable[Note]) -> Iterator[Note]:
    """The engine knows a column as “body_mass_g”, and the student as “Body mass”."""
    renamed = [
        column for column in (data.target, *data.columns.values()) if column.label != column.name
    ]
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


def beyond_the_data(data: Dataset, column: Column, x: str) -> str:
    """Plain text. A posterior cannot say that the case is like none of the classes."""
    least, most = data.extent(column.name)
    return phrase(
        "No {} in the data has {}: they run from {} to {}. The posterior only compares the "
        "possible answers, so it can be sure about a case unlike any of them.",
        data.noun,
        having(column, measured(x, column)),
        numbers.value(least),
        measured(most, column),
    )
