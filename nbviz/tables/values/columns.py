"""Columns of text to numbers or labels, with a note for every cell that changes."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from nbviz.core.notes import counted
from nbviz.model.arithmetic import Floats
from nbviz.model.guessing import MOST_CODES, are_codes, is_prose
from nbviz.model.inputs import holds_numbers
from nbviz.tables.values.cells import (
    BLANK,
    MARKERS,
    MISSING_CODES,
    is_missing_marker,
    number_label,
)
from nbviz.tables.values.findings import Findings
from nbviz.tables.values.labels import composed, spellings_of_each, untidiness
from nbviz.tables.values.numerals import Numerals
from nbviz.tables.values.texts import (
    Mask,
    Texts,
    lengths,
    matching,
    texts_where,
    to_arrow,
    to_series,
)
from nbviz.tables.values.units import has_magnitude
from nbviz.tables.wording import quoted, quoted_list

MOST_CATEGORIES = 1000
_MOST_LABELS_TO_MERGE = 20_000
_INFINITY = r"(?i)[-+−]?(?:inf|infinity|∞)"
_LIST = r"[0-9]{1,2}(?:,[0-9]{1,2})*"


class Column:
    """A column held as its distinct texts, so that each is looked at only once."""

    def __init__(
        self, name: str, cells: "pd.Series[str]", keep: Collection[str], decimal: str | None = None
    ) -> None:
        codes, self.typed = _factorized(to_arrow(cells))
        self.name = name
        self.keep = keep
        self.codes = codes.astype(np.min_scalar_type(len(self.typed)))
        self.counts = np.bincount(codes, minlength=len(self.typed)).astype(np.int32)
        self.texts = pc.utf8_trim_whitespace(self.typed)
        self.numerals = Numerals.of(self.texts, self.counts)
        if decimal == ".":
            self.numerals = self.numerals.without_decimal_commas()

        values, sizes = self.numerals.values("."), lengths(self.texts)
        self.blank, self.number = sizes == 0, np.isfinite(values)
        self.marker = ~self.number & ~self.blank & (sizes < 10)
        self.marker[self.marker] = [*map(is_missing_marker, texts_where(self.texts, self.marker))]
        self.bad = ~(self.number | self.blank | self.marker)
        # Unless it is kept, a code such as -999 does not count as a number.
        self.missing_code = _missing_codes(values, self.counts)
        self.number &= ~self.missing_code
        kept_codes = [code for code in MISSING_CODES if number_label(code) in keep]
        self.kept_code = self.missing_code & np.isin(values, kept_codes)
        self.is_numeric = self._is_numeric(values)

    def _is_numeric(self, values: Floats) -> bool:
        good = int(self.counts[self.number].sum())
        if not good or self._are_long_codes(values) or self._are_lists():
            return False
        words = self.counts[self.bad]
        if len(words):
            words = self.counts[self.bad & ~matching(self.texts, _INFINITY) & ~np.isinf(values)]
        distinct, units = np.unique(values[self.number]), self.numerals.all_units
        if len(units) > 1 and len(distinct) <= min(MOST_CODES, good / 3) and not len(words):
            return False  # 1 hour, 1 day and 2 days are the choices of a menu.
        scores = [unit for unit in units if unit.startswith("out of")]
        if len(scores) > 1:
            return False  # 1/2 and 3/4, or 120/80 and 135/85.
        if are_codes(distinct, good):
            if (scores or has_magnitude(self.numerals.unit)) and good > len(distinct):
                return False  # 4K and 8K, or 1/4 and 3/4.
            # Among 0, 1 and 2, a "None", a kept "?" or a recurring "3+" is one more category.
            if {*self.keep, "None", "none"} & {*texts_where(self.texts, self.marker)}:
                return False
            if self.kept_code.any() or (BLANK in self.keep and self.blank.any()):
                return False
            if words.max(initial=0) > max(1, good / 100):
                return False
        return bool(words.sum() <= max(good / 9, min(3, good / 3)))

    def _are_long_codes(self, values: Floats) -> bool:
        """Account numbers and the like, whose last digits a float would lose."""
        return bool(
            (values[self.number] > 2**53).all() and matching(self.texts, r"\d+")[self.number].all()
        )

    def _are_lists(self) -> bool:
        """Answers to "tick all that apply", where a 1,2,3 shows that 1,2 is no decimal."""
        if not self.bad.any():
            return False
        lists = matching(self.texts, _LIST)
        if not (lists[self.bad].any() and lists[self.number].all()):
            return False
        ticks = (text.split(",") for text in texts_where(self.texts, self.number))
        return all(len({*ticked}) == len(ticked) for ticked in ticks)

    def numbers(self, decimal: str, findings: Findings) -> "pd.Series[Any]":
        self._count_markers(self.marker, findings, kept=False)
        self._count_missing_codes(findings)
        if self.numerals.unit:
            findings.units[self.name] = self.numerals.unit
        if self.bad.any():
            where = f"{counted(int(self.counts[self.bad].sum()), 'cell')} of {quoted(self.name)}"
            findings.details["bad-cells"].append(f"{where} ({self._examples()})")
        values = np.where(self.number | self.kept_code, self.numerals.values(decimal), np.nan)
        distinct = np.unique(values[self.number])
        if are_codes(distinct, int(self.counts[self.number].sum())):
            self._count_markers(self.blank, findings, kept=False)
        if len(distinct) < self.number.sum() and len(values) <= MOST_CATEGORIES:
            self._find_spellings(values, findings)
        if (values == np.round(values)).all() and (np.abs(values) < 2**53).all():
            return pd.Series(values.astype(np.int64)[self.codes], copy=False)
        return pd.Series(values[self.codes], copy=False)

    def _find_spellings(self, values: Floats, findings: Findings) -> None:
        """As codes, 1.1 is not 1.10 and 01 is not 1. But 1.0 is only how a program writes 1."""
        codes = pc.replace_substring_regex(self.texts, r"[.,]0+$", "")
        plain = self.number & matching(codes, r"[0-9]+(?:\.[0-9]+)?")
        spellings: defaultdict[float, dict[str, None]] = defaultdict(dict)
        for value, code in zip(values[plain].tolist(), texts_where(codes, plain), strict=True):
            spellings[value][code] = None
        if same := next((group for group in spellings.values() if len(group) > 1), None):
            findings.details["same-number"].append(f"{quoted_list(same)} in {quoted(self.name)}")
            labels = pc.if_else(self.number, codes, None)
            findings.spellings[self.name] = self._for_each_row(labels).astype("category")

    def labels(self, findings: Findings) -> "pd.Series[str]":
        short = ~self.number & (lengths(self.texts) < 10)
        marker, kept = short.copy(), short.copy()
        marker[short] = [text in MARKERS for text in texts_where(self.texts, short)]
        kept[short] = [text in self.keep for text in texts_where(self.texts, short)]
        self._count_markers(kept & (marker | self.marker | self.kept_code), findings, kept=True)
        self._count_markers(marker & ~kept, findings, kept=False)
        mostly_numbers = self.counts[self.number].sum() >= self.counts[self.bad].sum()
        if self.bad.any() and (mostly_numbers or self._has_mixed_units()):
            detail = f"{quoted(self.name)} (it also has {self._examples()})"
            findings.details["not-numeric"].append(detail)
        labels, missing = _composed(self.texts), self.blank | (marker & ~kept)
        labels = pc.if_else(missing, None, labels) if missing.any() else labels
        varied = 2 * len(labels) > min(len(self.codes), 1000) - self.counts[self.blank].sum()
        if len(labels) > _MOST_LABELS_TO_MERGE or (varied and is_prose(self._for_each_row(labels))):
            return self._for_each_row(labels)
        merged = self._merged(labels.to_pylist(), findings)
        if not self.blank.all():
            self._count_markers(self.blank, findings, kept=BLANK in self.keep)
            for position in np.flatnonzero(self.blank) if BLANK in self.keep else ():
                merged[position] = BLANK
        return self._for_each_row(pa.array(merged, pa.large_string()))

    def _for_each_row(self, labels: Texts) -> "pd.Series[str]":
        return to_series(labels if len(labels) == len(self.codes) else labels.take(self.codes))

    def _has_mixed_units(self) -> bool:
        return len(self.numerals.all_units) > 1 and bool(matching(self.texts, r"\d.*|").all())

    def _merged(self, labels: list[Any], findings: Findings) -> list[str | None]:
        """Give each label the commonest of its spellings."""
        for positions in spellings_of_each(labels, self.keep):
            if len(positions) > 1:
                commonest = min(positions, key=lambda p: (-self.counts[p], untidiness(labels[p])))
                label, typed = labels[commonest], self.typed.take(positions).to_pylist()
                for position in positions:
                    labels[position] = label
                others = quoted_list(spelling for spelling in typed if spelling != label)
                detail = f"{others} into {quoted(label)} in {quoted(self.name)}"
                findings.details["merged-labels"].append(detail)
        return labels

    def _examples(self) -> str:
        examples = self.texts.filter(self.bad)[:100].unique()[:3]
        return ", ".join(map(quoted, examples.to_pylist()))

    def _count_markers(self, which: Mask, findings: Findings, *, kept: bool) -> None:
        for marker, cells in zip(texts_where(self.texts, which), self.counts[which], strict=True):
            findings.count(self.name, marker or BLANK, int(cells), kept=kept)

    def _count_missing_codes(self, findings: Findings) -> None:
        if not self.missing_code.any():
            return
        values = self.numerals.values(".")
        for value in np.unique(values[self.missing_code]).tolist():
            code, cells = number_label(value), int(self.counts[values == value].sum())
            findings.count(self.name, code, cells, kept=code in self.keep)
            if code not in self.keep:
                where = f"{counted(cells, 'cell')} of {quoted(self.name)}"
                findings.details["missing-codes"].append(f"{code} in {where}")


def _missing_codes(values: Floats, counts: NDArray[np.int32]) -> Mask:
    """Where the likes of -999 stand for no number.

    That takes two of three signs: they recur, lie far below the rest, and are the only negatives.
    """
    codes = (values[:, None] == MISSING_CODES).any(axis=1)
    rest = np.isfinite(values) & ~codes
    if not (codes.any() and rest.any()):
        return np.zeros(len(values), bool)
    least, (low, high) = values[rest].min(), np.quantile(values[rest], [0.25, 0.75])
    far = values < least - 3 * (high - low)
    signs = far.astype(int) + (counts[codes].sum() > 1) + (least >= 0)
    return np.asarray(codes & (signs >= 2))


def _factorized(cells: Texts) -> tuple[NDArray[np.integer], Texts]:
    """Each cell's place among the distinct texts.

    Where few texts repeat, a hash table of them all would cost much memory and save no work.
    """
    if len(cells[: 2 * _MOST_LABELS_TO_MERGE].unique()) > 1.5 * _MOST_LABELS_TO_MERGE:
        return np.arange(len(cells)), cells
    encoded = cells.dictionary_encode()
    return np.asarray(encoded.indices), encoded.dictionary


def _composed(texts: Texts) -> Texts:
    non_ascii = ~np.asarray(pc.string_is_ascii(texts).to_numpy(zero_copy_only=False))
    if not non_ascii.any():
        return texts
    return pc.replace_with_mask(
        texts, non_ascii, to_arrow([*map(composed, texts_where(texts, non_ascii))])
    )


def as_numbers(values: "pd.Series[Any]") -> "pd.Series[float]":
    """Any column as floats, with NaN for whatever is not a finite number."""
    if holds_numbers(values):
        numbers = np.asarray(values.array, np.float64)
        if (infinite := np.isinf(numbers)).any():
            numbers = np.where(infinite, np.nan, numbers)
        return pd.Series(numbers, values.index, name=values.name, copy=False)
    column = Column("", values.astype("str"), keep=())
    floats = column.numerals.values("," if column.numerals.marks == {","} else ".")
    return pd.Series(np.where(column.number, floats, np.nan)[column.codes], index=values.index)
