"""Sentences with slots, which follow a drag with no server.

A `Sentence` is a string, so it reads as any other does. It also has a recipe, by which
`stage/static/sentences.js` writes it again for other values of the controls. Each function here has
a namesake there. An f-string drops the recipe, so use `phrase` in its place.

A test is a sentence too: it holds unless it is empty. Both branches of an `either` are worked out,
so a slot must be empty, and not fail, where it has nothing to show.
"""

from collections.abc import Iterable
from itertools import chain
from operator import sub
from typing import Any, Self

from nbviz.core import notes
from nbviz.text import escape, numbers

YES = "yes"


class Sentence(str):
    recipe: object
    """Text, or a slot's `type` and settings."""

    def __new__(cls, text: str, recipe: object = None) -> Self:
        """With no recipe, it is a promise that no control changes this text."""
        sentence = super().__new__(cls, text)
        sentence.recipe = str(text) if recipe is None else recipe
        return sentence


def recipe(part: str) -> object:
    return part.recipe if isinstance(part, Sentence) else part


def slot(type: str, text: str | bool, **settings: object) -> Sentence:
    """`text` is what Python makes of it now, and `settings` are how the browser is to find it."""
    return Sentence(text if isinstance(text, str) else YES * text, {"type": type, **settings})


def _of_parts(type: str, text: str, *parts: str, **settings: object) -> str:
    if not any(isinstance(part, Sentence) for part in parts):
        return text
    return slot(type, text, parts=[*map(recipe, parts)], **settings)


def phrase(template: str, *parts: str) -> str:
    """Each part takes the place of a {}. A user's text must be a part, and not in the template."""
    pieces = [*chain(*zip(template.split("{}"), [*parts, ""], strict=True))]
    return _of_parts("phrase", "".join(pieces), *pieces)


def either(test: str, then: str, otherwise: str = "") -> str:
    chosen = then if test else otherwise
    if not isinstance(test, Sentence):
        return chosen
    return _of_parts("either", chosen, test, then, otherwise)


def same(a: str, b: str) -> str:
    return _of_parts("same", YES * (a == b), a, b)


def close(a: Any, b: Any, of: tuple[object, object]) -> Sentence:
    """Whether two lists of shares differ by no more than a float's noise."""
    alike = a is not None and len(a) == len(b) and max(map(abs, map(sub, a, b))) < 1e-12
    return slot("close", bool(alike), of=of)


def listed(parts: Iterable[str], last: str = "and") -> str:
    """Those that are not empty, and each of them once: a, b and c."""
    parts = [part for part in parts if part or isinstance(part, Sentence)]
    text = notes.listed(dict.fromkeys(filter(None, parts)), last)
    return _of_parts("listed", text, *parts, last=last)


def escaped(part: str) -> str:
    """Plain text as Markdown."""
    return _of_parts("escaped", escape.markdown(part), part)


def shown(text: str, of: object, style: str = "value", **more: int) -> Sentence:
    """What a control, a `Lookup` or a `Live` holds. `style` names the format of a number.

    `places` goes to that format, `index` picks from a list, and `complement` takes it from 1.
    """
    return slot("shown", text, of=of, style=style, **more)


def value(control: Any) -> Sentence:
    """Plain text: where a slider stands, or the option that is chosen. Empty if not observed."""
    x = control.value
    return shown("" if x is None else x if isinstance(x, str) else numbers.value(x), control)


def weighted_sum(*terms: tuple[float, Any]) -> Sentence:
    """Plain text: the total of some sliders, each times its weight, without a float's noise."""
    known = all(slider.value is not None for _, slider in terms)
    total = known and float(f"{sum(weight * slider.value for weight, slider in terms):.12g}")
    return slot("weightedSum", numbers.value(total) if known else "", terms=terms)
