"""A worked example, and the same example in the plain text that every script is written from."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from nbviz.core.caching import cached_property
from nbviz.model import Categorical, Explanation, Model, Term, fit
from nbviz.model.columns import as_groups, as_numbers, is_missing
from nbviz.model.family import Family
from nbviz.model.model import labelled_rows
from nbviz.model.prior import Prior
from nbviz.model.tokens import tokenize


@dataclass(frozen=True, eq=False)
class Recipe:
    frame: pd.DataFrame
    target: Any
    features: Mapping[Any, Family]
    prior: Prior
    case: Mapping[Any, Any]
    bundled: str | None = None  # the table's name, if `nbviz.datasets.load` has it
    copies: Mapping[Any, int] = field(default_factory=dict)  # times counted in all, if not 1
    model: Model | None = None  # if it is already fitted, to save fitting it again
    in_sklearn: "Recipe | None" = None  # if that script should use its library's own defaults
    in_r: "Recipe | None" = None


@dataclass(frozen=True, eq=False)
class Feature:
    """A column that counts in this example, with the case's value as a script should give it.

    A script cuts a column at its `threshold` first, so the family is then `Categorical`.
    """

    column: Any
    name: str
    family: Any
    threshold: float | None
    value: float | str
    copies: int
    terms: tuple[Term, ...]

    @property
    def is_text(self) -> bool:
        return self.threshold is None and self.family.observes in ("category", "words")


class Example:
    """In a script, every name, class and category is text. Nothing is worked out until needed."""

    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        model = recipe.model or fit(recipe.frame, recipe.target, recipe.features)
        self.model = model.select(recipe.features).with_prior(recipe.prior)
        self.explanation: Explanation = self.model.explain(recipe.case)
        self._names = spell([recipe.target, *recipe.features])
        self.target = self._names[recipe.target]

    @cached_property
    def features(self) -> list[Feature]:
        """Skipped and unobserved columns make no difference, so the scripts leave them out.

        A count of 0 stays, since its column is part of every other count's total.
        """
        terms: dict[Any, list[Term]] = defaultdict(list)
        for term in self.explanation.terms:
            terms[term.column].append(term)
        return [
            self._feature(column, family, tuple(terms[column]))
            for column, family in self.model.features.items()
            if column in terms or family.observes == "count"
        ]

    @cached_property
    def weights(self) -> dict[str, Any]:
        """The prior of each class that has rows."""
        sizes = self.model.with_prior("empirical").prior
        labels, prior = spell(self.model.classes), self.recipe.prior
        return {
            labels[label]: share if isinstance(prior, str) else prior[label]
            for label, share in self.model.prior.items()
            if sizes[label]
        }

    @cached_property
    def table(self) -> pd.DataFrame:
        """The labelled rows of the columns that count, as floats and text."""
        frame, _, _ = labelled_rows(self.recipe.frame, self.recipe.target)
        columns = {self.target: _labels(frame[self.recipe.target], self.model.classes)}
        for feature in self.features:
            values = frame[feature.column]
            if feature.family.observes == "words":
                columns[feature.name] = [_prose(text) for text in values]
            elif feature.is_text:
                categories = self.model.likelihoods[feature.column].categories
                columns[feature.name] = _labels(values, categories)
            else:
                columns[feature.name] = as_numbers(feature.column, values)
        return pd.DataFrame(columns)

    @property
    def remarks(self) -> list[str]:
        notes = dict.fromkeys([*self.model.notes, *self.explanation.notes])
        return [note.message for note in notes]

    def has_plain_words(self, feature: Feature) -> bool:
        """Whether lower case and [a-z0-9_]+ find the same words as nbviz does."""
        texts = "".join([*map(str, self.recipe.frame[feature.column].tolist()), str(feature.value)])
        return all(c.isascii() or tokenize("a" + c) == ["a"] for c in set(texts))

    def _feature(self, column: Any, family: Family, terms: tuple[Term, ...]) -> Feature:
        likelihood, copies = self.model.likelihoods[column], self.recipe.copies.get(column, 1)
        value: float | str
        match family.observes:
            case "words":
                value = _prose(self.recipe.case[column]) or ""
            case "category":
                value = spell(likelihood.categories)[terms[0].value]
            case "count":  # a copy of the column would change the totals
                value, copies = float(terms[0].value if terms else 0) * copies, 1
            case "measurement":
                value = float(terms[0].value)
        at = family.threshold
        family = family if at is None else Categorical(likelihood.alpha)
        return Feature(column, self._names[column], family, at, value, copies, terms)


def spell(values: Iterable[Any]) -> dict[Any, str]:
    """A distinct, visible text for each value. CSV readers mangle most control characters."""
    spelling: dict[Any, str] = {}
    taken: set[str] = set()
    for value in values:
        text = "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in str(value))
        while text in taken or not text.strip():  # 1 beside "1", or a column with no name
            text += "_"
        taken.add(text)
        spelling[value] = text
    return spelling


def _labels(values: "pd.Series[Any]", labels: tuple[Any, ...]) -> Any:
    codes = as_groups(values.name, values).recode(labels).codes
    return np.array([*spell(labels).values(), None], dtype=object)[codes]


def _prose(text: Any) -> str | None:
    """The same words on one line. An empty text becomes a space, since an empty cell is missing."""
    if not isinstance(text, str) and is_missing(text):
        return None
    return "".join(c if c.isprintable() else " " for c in str(text)) or " "
