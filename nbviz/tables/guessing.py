"""Guesses about columns: which one is the class, and what kind of feature each other one is."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd

from nbviz.model.notes import counted
from nbviz.tables.cells import label_key, number_label, parse_number, words_in
from nbviz.tables.columns import MOST_CODES, are_codes, holds_numbers, is_prose
from nbviz.tables.wording import quoted

Use = Literal["numeric", "categorical", "text", "left out"]
"""What the lessons do with a column: take it as a feature of some kind, or leave it out."""

MOST_CATEGORIES = 1000

_CLASS_WORDS = frozenset(
    {"class", "classes", "label", "target", "outcome", "klasse", "classe", "clase"}
    | {"species", "variety", "diagnosis", "survived", "churn", "spam", "sentiment", "quality"}
    | {"result", "response", "decision", "play", "played", "approved", "purchased", "default"}
    | {"fraud", "attrition", "exited", "passed", "admitted", "disease"}
)
_POSSIBLE_CLASS_WORDS = frozenset({"category", "type", "group", "status", "grade"})
_ID_WORDS = frozenset({"id", "uuid", "guid", "identifier", "rowid", "rownames"})
_SERIAL_WORDS = frozenset({"number", "no", "nr", "num", "code", "key"})
_DATE_WORDS = frozenset({"date", "datetime", "timestamp", "datum", "fecha"})

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_TIME = r"\d\d?:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[ap]m)? ?(?:z|[a-z]{2,3}t|utc)?(?:[-+][\d:]{1,5})?"
_DATE = re.compile(
    rf"(?i)(?:\d{{4}}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2(?:\d\d){{1,2}}|(?:19|20)\d\d-[01]\d"
    rf"|\d\d?[- ]{_MONTH}[- ,]+\d{{2,4}}|{_MONTH} \d\d?,? \d{{4}})(?:[t ,]+{_TIME})?|{_TIME}"
)


@dataclass(frozen=True)
class Summary:
    """The facts about one column that the guesses rest on."""

    name: str
    column: "pd.Series[Any]"

    @cached_property
    def filled(self) -> int:
        return int(self.column.count())

    @cached_property
    def values(self) -> "pd.Series[Any]":
        """The distinct values."""
        return self.column.dropna().drop_duplicates()

    @cached_property
    def sample(self) -> list[str]:
        values = self.values.iloc[:: max(1, len(self.values) // 200)].tolist()
        return [number_label(value) if isinstance(value, float) else str(value) for value in values]

    @cached_property
    def words(self) -> list[str]:
        return words_in(self.name) or [""]

    @cached_property
    def numeric(self) -> bool:
        return holds_numbers(self.column)

    @cached_property
    def whole(self) -> bool:
        return self.numeric and bool((self.values == self.values.round()).all())

    @cached_property
    def guess(self) -> tuple[Use, str]:
        if not self.filled:
            return "left out", "It is empty."
        if len(self.values) == 1:
            return "left out", f"Every value is {quoted(self.sample[0])}."
        if self._is_date():
            return "left out", "It holds dates or times."
        if self._is_identifier():
            return "left out", "It identifies rows, and says nothing about a new one."
        return self._guess_numbers() if self.numeric else self._guess_labels()

    @property
    def allowed(self) -> tuple[Use, ...]:
        can: dict[Use, bool] = {
            "numeric": self.numeric
            or 2 * sum(bool(parse_number(t)) for t in self.sample) >= len(self.sample),
            "categorical": len(self.values) <= MOST_CATEGORIES,
            "text": not self.numeric,
        }
        return (*(kind for kind, able in can.items() if able and self.filled), "left out")

    def could_be_class(self, most: int) -> bool:
        count = len(self.values)
        measured = self.numeric and not self.whole and count > MOST_CODES
        groups = count < self.filled or count <= (2 if self.numeric else 5)
        return 2 <= count <= most and groups and not measured

    def _is_date(self) -> bool:
        if self.numeric:
            return self.words[-1] in _DATE_WORDS or self.words[0] in _DATE_WORDS
        return sum(bool(_DATE.fullmatch(text)) for text in self.sample) >= 0.8 * len(self.sample)

    def _is_identifier(self) -> bool:
        count = len(self.values)
        if self.numeric and not self.whole:
            return False
        if self.words[-1] in _ID_WORDS or self.words in (["index"], ["row"]):
            return count > MOST_CODES or count == self.filled
        if self.words[-1] in _SERIAL_WORDS and count > max(MOST_CODES, self.filled / 3):
            return True
        counts_rows = self.whole and count == len(self.column) >= 8
        return counts_rows and bool((self.values.diff().iloc[1:] == 1).all())

    def _guess_numbers(self) -> tuple[Use, str]:
        count = len(self.values)
        if self.whole and are_codes(self.values.to_numpy(np.float64), self.filled):
            return "categorical", f"It has only {count} whole numbers, which look like codes."
        return "numeric", f"It holds numbers, with {count:,} different values."

    def _guess_labels(self) -> tuple[Use, str]:
        count, rows = len(self.values), len(self.column)
        if isinstance(self.column.dtype, pd.CategoricalDtype) and count <= MOST_CATEGORIES:
            return "categorical", f"It has {count:,} declared labels."
        if self.filled < rows / 5 and count > 2:
            return "left out", f"It is filled in only {self.filled:,} of {counted(rows, 'row')}."
        varied = 2 * count > self.filled
        if varied and count > 5 and self._holds_names():
            return "left out", "It holds names, which say nothing about a new row."
        if is_prose(self.column.astype("str")) and (count > 5 or count == self.filled):
            return "text", "It holds sentences, so its words are counted."
        if count > MOST_CATEGORIES or (count > 50 and count > self.filled / 5):
            return "left out", f"It has {count:,} different labels, too many to learn from."
        if count == self.filled > 5:
            return "left out", "Every row has a different label."
        return "categorical", f"It has {count:,} labels."

    def _holds_names(self) -> bool:
        words = [
            word for text in self.sample for word in text.split() if word.strip(".,").isalpha()
        ]
        capitalised = sum(word.istitle() for word in words) > 0.9 * len(words)
        return self.words[-1] == "name" or (capitalised and len(words) < 5 * len(self.sample))


def guess_class(candidates: list[Summary], columns: list[Summary]) -> tuple[str, str]:
    """The likeliest class column, and why."""
    useful = [column.name for column in columns if column.guess[0] != "left out"] or [""]
    label_sets = {c.name: frozenset(map(label_key, c.sample)) for c in candidates}

    has_x = any(column.words == ["x"] for column in columns)  # Then y may be a coordinate.

    def clues(column: Summary) -> list[tuple[float, str]]:
        named = "its name suggests a class"
        words, labels = set(column.words), label_sets[column.name]
        # Sixteen columns of y and n are answers; the one column of parties is the class.
        alike = sum(other == labels for other in label_sets.values()) - 1
        found = [
            (bool(words & _CLASS_WORDS), 6 if len(words) == 1 else 3, named),
            (words == {"y"} and not has_x, 6, named),
            (column.words[-1] in _POSSIBLE_CLASS_WORDS, 1, named),
            (column.name == useful[-1], 2.5, "it comes last"),
            (column.name == useful[0], 2, "it comes first"),
            (not column.numeric, 0.4, "it holds labels"),
            (column.guess[0] != "categorical", -3, ""),
            (column.guess[0] in ("left out", "text"), -4, ""),
            (column.filled < 0.95 * len(column.column), -1, ""),
            (alike > 1 and not column.numeric, -1, ""),
        ]
        return [(weight, reason) for holds, weight, reason in found if holds]

    best = max(reversed(candidates), key=lambda c: sum(weight for weight, _ in clues(c)))
    reasons = list(dict.fromkeys(reason for _, reason in clues(best) if reason))[:1]
    reason = " and ".join([*reasons, f"it has {len(best.values)} different values"])
    return best.name, f"{reason[0].upper()}{reason[1:]}."
