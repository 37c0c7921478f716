"""What kind of feature a column is, judged by itself."""

import re
from dataclasses import dataclass
from string import digits
from typing import Any, Literal

import numpy as np
import pandas as pd

from nbviz.core.caching import cached_property
from nbviz.core.notes import counted
from nbviz.model.guessing import MOST_CODES, TEXT_NAMES, are_codes, is_text, rarely_repeat, words_in
from nbviz.model.inputs import holds_numbers
from nbviz.tables.values.cells import number_label, parse_number
from nbviz.tables.values.columns import MOST_CATEGORIES
from nbviz.tables.wording import quoted

Kind = Literal["numeric", "categorical", "text", "word count", "row count", "left out"]
"""What the lessons do with a column: take it as a feature, repeat each row by it, or nothing."""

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
    marker: str = ""
    """What its missing cells hold, if that could be kept as a category."""

    @cached_property
    def filled(self) -> int:
        return len(self.cells)

    @cached_property
    def cells(self) -> Any:
        """Those that are filled, in an array: each call on a Series costs far more."""
        cells: Any = self.column.to_numpy() if self.numeric else self.column.array
        missing = pd.isna(cells)
        return cells[~missing] if missing.any() else cells

    @cached_property
    def values(self) -> Any:
        """The distinct values, in an array."""
        return pd.unique(self.cells) if self.numeric else self.cells.unique()

    @cached_property
    def sample(self) -> list[str]:
        values = self.values[:: max(1, len(self.values) // 200)].tolist()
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
    def from_zero(self) -> bool:
        return self.numeric and bool(self.filled and self.values.min() >= 0)

    @cached_property
    def guess(self) -> tuple[Kind, str]:
        if not self.filled:
            return "left out", "It is empty."
        if len(self.values) == 1:
            hint = f" or missing. If that is an answer, keep {quoted(self.marker)} as a category"
            return "left out", f"Every value is {quoted(self.sample[0])}{hint * bool(self.marker)}."
        if self._is_date():
            return "left out", "It holds dates or times."
        if self.is_identifier:
            return "left out", "It identifies rows, and says nothing about a new one."
        return self._guess_numbers() if self.numeric else self._guess_labels()

    @property
    def allowed(self) -> tuple[Kind, ...]:
        can: dict[Kind, bool] = {
            "numeric": self.numeric
            or 2 * sum(bool(parse_number(t)) for t in self.sample) >= len(self.sample),
            "categorical": len(self.values) <= MOST_CATEGORIES,
            "text": not self.numeric,
            "word count": self.from_zero,
            "row count": self.from_zero and self.whole and self.filled == len(self.column),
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

    @cached_property
    def is_identifier(self) -> bool:
        count = len(self.values)
        if self.numeric and not self.whole:
            return False
        if self.words[-1] in _ID_WORDS or self.words in (["index"], ["row"]):
            return count > MOST_CODES or count == self.filled
        if self.words[-1] in _SERIAL_WORDS and count > max(MOST_CODES, self.filled / 3):
            return True
        return count == len(self.column) > 2 and self._counts_rows()

    def _counts_rows(self) -> bool:
        """1, 2, 3 or D1, D2, D3. A few sizes may be 6, 7, 8, so a short run must start low."""
        numbers = pd.Series(self.values)
        if not self.numeric:
            if len(numbers) > MOST_CODES or numbers.astype("str").str.rstrip(digits).nunique() > 1:
                return False
            numbers = pd.to_numeric(numbers.astype("str").str.extract(r"([0-9]{1,9})$")[0])
        starts = len(numbers) >= 8 or numbers.iloc[0] in (0, 1)
        return starts and bool((numbers.diff().iloc[1:] == 1).all())

    def _guess_numbers(self) -> tuple[Kind, str]:
        count = len(self.values)
        if self.whole and are_codes(self.values.astype(np.float64), self.filled):
            return "categorical", f"It has only {count} whole numbers, which look like codes."
        return "numeric", f"It holds numbers, with {count:,} different values."

    def _guess_labels(self) -> tuple[Kind, str]:
        count, rows = len(self.values), len(self.column)
        if isinstance(self.column.dtype, pd.CategoricalDtype) and count <= MOST_CATEGORIES:
            return "categorical", f"It has {count:,} declared labels."
        if self.filled < rows / 5 and count > 2:
            return "left out", f"It is filled in only {self.filled:,} of {counted(rows, 'row')}."
        varied = 2 * count > self.filled
        named = varied and self.words[-1] in TEXT_NAMES
        if varied and count > 5 and not named and self._holds_names():
            return "left out", "It holds names, which say nothing about a new row."
        if (varied or count > 5) and is_text(self.name, self.column.astype("str")):
            return "text", "It holds sentences or phrases, so its words are counted."
        if count > MOST_CATEGORIES or rarely_repeat(count, self.filled):
            return "left out", f"It has {count:,} different labels, which rarely repeat."
        return "categorical", f"It has {count:,} labels."

    def _holds_names(self) -> bool:
        words = [
            word for text in self.sample for word in text.split() if word.strip(".,").isalpha()
        ]
        capitalised = sum(word.istitle() for word in words) > 0.9 * len(words)
        return self.words[-1] == "name" or (capitalised and len(words) < 5 * len(self.sample))
