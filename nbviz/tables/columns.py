"""Columns of text to numbers or labels, with a note for every cell that changes."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from nbviz.model import Note
from nbviz.model.arithmetic import Floats
from nbviz.model.guessing import are_codes, is_prose
from nbviz.model.notes import counted
from nbviz.tables.cells import BLANK, MARKERS, label_key, stands_for_no_number
from nbviz.tables.numerals import Numerals
from nbviz.tables.wording import quoted, quoted_list, some

MOST_CATEGORIES = 1000
_MOST_LABELS_TO_MERGE = 20_000
_INFINITY = r"(?i)[-+−]?(?:inf|infinity|∞)"
_LIST = r"[0-9]{1,2}(?:,[0-9]{1,2})*"


@dataclass
class Findings:
    """What reading the columns turned up, gathered so that each kind makes one note."""

    markers: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    kept: Counter[str] = field(default_factory=Counter)
    units: dict[str, str] = field(default_factory=dict)
    bad_cells: list[str] = field(default_factory=list)
    not_numeric: list[str] = field(default_factory=list)
    merged: list[str] = field(default_factory=list)
    same_number: list[str] = field(default_factory=list)
    spellings: dict[str, "pd.Series[Any]"] = field(default_factory=dict)

    def missing(self) -> Counter[str]:
        return sum(self.markers.values(), Counter())

    def count(self, name: str, marker: str, cells: int, *, kept: bool) -> None:
        (self.kept if kept else self.markers[name])[marker] += cells

    def notes(self) -> list[Note]:
        missing = self.missing().most_common()
        markers = [f"{quoted(m)} ({counted(n, 'cell')})" for m, n in missing if m != BLANK]
        units = [f"{unit} in {quoted(name)}" for name, unit in self.units.items()]
        kinds = (
            (
                "missing-markers",
                markers,
                "Read as missing: {}. A marker can be kept as a category.",
            ),
            ("units-in-cells", units, "Units were taken off the numbers: {}."),
            ("bad-cells", self.bad_cells, "Not finite numbers, so read as missing: {}."),
            ("not-numeric", self.not_numeric, "Read as labels, though they hold numbers: {}."),
            ("merged-labels", self.merged, "Merged different spellings of a label: {}."),
            (
                "same-number",
                self.same_number,
                "Read as the same number: {}. If they are codes, make the column categorical, "
                "and they stay apart.",
            ),
        )
        return [
            Note(code, text.format(some(found, most=8))) for code, found, text in kinds if found
        ]


class Column:
    """A column held as its distinct texts, so that each is looked at only once."""

    def __init__(
        self, name: str, cells: "pd.Series[str]", keep: Collection[str], decimal: str | None = None
    ) -> None:
        codes, distinct = _factorized(cells.fillna(""))
        self.name = name
        self.keep = keep
        self.codes = codes.astype(np.min_scalar_type(len(distinct)))
        self.counts = np.bincount(codes, minlength=len(distinct)).astype(np.int32)
        self.typed = distinct
        self.texts = self.typed.str.strip()
        self.blank = (self.texts == "").to_numpy(bool)
        self.numerals = Numerals.of(self.texts, self.counts)
        if decimal == ".":
            self.numerals = self.numerals.without_decimal_commas()

        values = self.numerals.values(".")
        self.number = np.isfinite(values)
        self.marker = np.zeros(len(distinct), bool)
        if (odd := ~self.number & ~self.blank).any():
            odd &= (self.texts.str.len() < 10).to_numpy(bool)
            self.marker[odd] = [stands_for_no_number(text) for text in self.texts[odd].tolist()]
        self.bad = ~(self.number | self.blank | self.marker)
        self.is_numeric = self._is_numeric(values)

    def _is_numeric(self, values: Floats) -> bool:
        good = int(self.counts[self.number].sum())
        if not good or self._are_long_codes(values) or self._are_lists():
            return False
        words = self.counts[self.bad]
        if len(words):
            infinite = self.texts[self.bad].str.fullmatch(_INFINITY).to_numpy(bool)
            words = words[~(infinite | np.isinf(values[self.bad]))]
        if are_codes(np.unique(values[self.number]), good):
            # Among 0, 1 and 2, a "None", a kept "?" or a recurring "3+" is one more category.
            if self.texts[self.marker].isin([*self.keep, "None", "none"]).any():
                return False
            if BLANK in self.keep and self.blank.any():
                return False
            if words.max(initial=0) > max(1, good / 100):
                return False
        return bool(words.sum() <= max(good / 9, min(3, good / 3)))

    def _are_long_codes(self, values: Floats) -> bool:
        """Account numbers and the like, whose last digits a float would lose."""
        return bool(
            (values[self.number] > 2**53).all() and self.texts[self.number].str.isdigit().all()
        )

    def _are_lists(self) -> bool:
        """Answers to "tick all that apply", where a 1,2,3 shows that 1,2 is no decimal."""
        if not (self.bad.any() and self.texts[self.bad].str.fullmatch(_LIST).any()):
            return False
        texts = self.texts[self.number]
        lists = (text.split(",") for text in texts)
        return bool(texts.str.fullmatch(_LIST).all()) and all(len({*c}) == len(c) for c in lists)

    def numbers(self, decimal: str, findings: Findings) -> "pd.Series[Any]":
        self._count_markers(self.marker, findings, kept=False)
        if self.numerals.unit:
            findings.units[self.name] = self.numerals.unit
        if self.bad.any():
            count = counted(int(self.counts[self.bad].sum()), "cell")
            findings.bad_cells.append(f"{count} of {quoted(self.name)} ({self._examples()})")
        values = np.where(self.number, self.numerals.values(decimal), np.nan)
        if are_codes(np.unique(values[self.number]), int(self.counts[self.number].sum())):
            self._count_markers(self.blank, findings, kept=False)
        if len(values) <= MOST_CATEGORIES:
            self._find_spellings(values, findings)
        if (values == np.round(values)).all() and (np.abs(values) < 2**53).all():
            return pd.Series(values.astype(np.int64)[self.codes])
        return pd.Series(values[self.codes])

    def _find_spellings(self, values: Floats, findings: Findings) -> None:
        """As codes, 1.1 is not 1.10 and 01 is not 1. But 1.0 is only how a program writes 1."""
        if len(np.unique(values[self.number])) == self.number.sum():
            return
        codes = self.texts.where(self.number).str.replace(r"[.,]0+$", "", regex=True)
        plain = codes[codes.str.fullmatch(r"[0-9]+(?:\.[0-9]+)?")].drop_duplicates()
        groups = (group for _, group in plain.groupby(values[plain.index]) if len(group) > 1)
        if (group := next(groups, None)) is not None:
            findings.same_number.append(f"{quoted_list(group)} in {quoted(self.name)}")
            findings.spellings[self.name] = self._spread(codes).astype("category")

    def labels(self, findings: Findings) -> "pd.Series[str]":
        marker = self.texts.isin(MARKERS).to_numpy(bool)
        kept = self.texts.isin(self.keep).to_numpy(bool)
        self._count_markers(kept & (marker | self.marker), findings, kept=True)
        self._count_markers(marker & ~kept, findings, kept=False)
        mostly_numbers = self.counts[self.number].sum() >= self.counts[self.bad].sum()
        if self.bad.any() and (mostly_numbers or self._has_mixed_units()):
            findings.not_numeric.append(f"{quoted(self.name)} (it also has {self._examples()})")
        labels, missing = _composed(self.texts), self.blank | (marker & ~kept)
        labels = labels.mask(missing) if missing.any() else labels
        cells = self._spread(labels)
        if len(labels) > _MOST_LABELS_TO_MERGE or is_prose(cells):
            return cells
        labels = self._merged(labels, findings)
        if not self.blank.all():
            self._count_markers(self.blank, findings, kept=BLANK in self.keep)
            labels = labels.mask(self.blank, BLANK) if BLANK in self.keep else labels
        return self._spread(labels)

    def _spread(self, labels: "pd.Series[str]") -> "pd.Series[str]":
        if len(labels) == len(self.codes):
            return labels
        return pd.Series(labels.array.take(self.codes.astype(np.intp)), dtype="str")

    def _has_mixed_units(self) -> bool:
        return len(self.numerals.all_units) > 1 and bool(self.texts.str.match(r"\d|$").all())

    def _merged(self, labels: "pd.Series[str]", findings: Findings) -> "pd.Series[str]":
        """Give each label the commonest of its spellings."""
        merged, typed = labels.tolist(), self.typed.tolist()
        spellings: defaultdict[object, list[int]] = defaultdict(list)
        for position, label in enumerate(merged):
            if isinstance(label, str):
                spellings[(label,) if label in self.keep else label_key(label)].append(position)
        for positions in spellings.values():
            label = merged[min(positions, key=lambda p: (-self.counts[p], _untidiness(merged[p])))]
            for position in positions:
                merged[position] = label
            if len(positions) > 1:
                others = quoted_list(typed[p] for p in positions if typed[p] != label)
                findings.merged.append(f"{others} into {quoted(label)} in {quoted(self.name)}")
        return pd.Series(merged, dtype="str")

    def _examples(self) -> str:
        return ", ".join(map(quoted, self.texts[self.bad].iloc[:100].unique()[:3]))

    def _count_markers(self, which: NDArray[np.bool_], findings: Findings, *, kept: bool) -> None:
        for position in np.flatnonzero(which).tolist():
            marker = self.texts.iloc[position] or BLANK
            findings.count(self.name, marker, int(self.counts[position]), kept=kept)


def _factorized(cells: "pd.Series[str]") -> tuple[NDArray[np.intp], "pd.Series[str]"]:
    """Each cell's place among the distinct texts.

    Where few texts repeat, a hash table of them all would cost much memory and save no work.
    """
    if cells.iloc[: 2 * _MOST_LABELS_TO_MERGE].nunique() > 1.5 * _MOST_LABELS_TO_MERGE:
        return np.arange(len(cells)), cells.reset_index(drop=True)
    codes, distinct = pd.factorize(cells)
    return codes, pd.Series(distinct, dtype="str")


def _composed(texts: "pd.Series[str]") -> "pd.Series[str]":
    """Texts with each accent joined to its letter, and no-break spaces as plain ones."""
    foreign = texts.str.contains(r"[^\x00-\x7f]").to_numpy(bool)
    if not foreign.any():
        return texts
    composed = texts.copy()
    joined = [unicodedata.normalize("NFC", text) for text in texts[foreign].tolist()]
    composed[foreign] = pd.Series(joined, dtype="str").str.replace("\u00a0", " ").array
    return composed


def _untidiness(label: str) -> tuple[bool, int, bool]:
    return not unicodedata.is_normalized("NFKC", label), len(label), label.isupper()


def as_numbers(values: "pd.Series[Any]") -> "pd.Series[float]":
    """Any column as floats, with NaN for whatever is not a finite number."""
    if holds_numbers(values):
        numbers = values.astype("float64")
        return numbers.mask(np.isinf(numbers)) if np.isinf(numbers.array).any() else numbers
    column = Column("", values.astype("str"), keep=())
    floats = column.numerals.values("," if column.numerals.marks == {","} else ".")
    return pd.Series(np.where(column.number, floats, np.nan)[column.codes], index=values.index)


def holds_numbers(values: "pd.Series[Any]") -> bool:
    return pd.api.types.is_numeric_dtype(values) and not pd.api.types.is_bool_dtype(values)
