"""The notes on what reading a table's columns changed."""

from collections import Counter, defaultdict
from typing import Any

import pandas as pd

from nbviz.core.notes import counted
from nbviz.model import Note
from nbviz.tables.values.cells import BLANK, MISSING_CODES, number_label
from nbviz.tables.wording import quoted, some

_NOTED_APART = {BLANK, *map(number_label, MISSING_CODES)}
# By the note's code, in the order in which the notes are shown.
_MESSAGES = {
    "missing-markers": "Read as missing: {}. A marker can be kept as a category.",
    "missing-codes": "Taken for a code that means missing: {}. If it is a real value, choose it "
    "under “Keep as a category”.",
    "units-in-cells": "Units were taken off the numbers: {}.",
    "bad-cells": "Not finite numbers, so read as missing: {}.",
    "not-numeric": "Read as labels, though they hold numbers: {}.",
    "merged-labels": "Merged different spellings of a label: {}.",
    "same-number": "Read as the same number: {}. If they are codes, make the column categorical, "
    "and they stay apart.",
}


class Findings:
    """What reading the columns turned up, gathered so that each kind makes one note."""

    def __init__(self) -> None:
        self.markers: dict[str, Counter[str]] = defaultdict(Counter)  # Read as missing, by column.
        self.kept: Counter[str] = Counter()  # Markers that were kept as categories.
        self.units: dict[str, str] = {}
        self.spellings: dict[str, pd.Series[Any]] = {}
        self.details: dict[str, list[str]] = defaultdict(list)  # What each of `_MESSAGES` lists.

    def missing(self) -> Counter[str]:
        return sum(self.markers.values(), Counter())

    def count(self, name: str, marker: str, cells: int, *, kept: bool) -> None:
        (self.kept if kept else self.markers[name])[marker] += cells

    def notes(self) -> list[Note]:
        missing = self.missing().most_common()
        markers = [
            f"{quoted(m)} ({counted(n, 'cell')})" for m, n in missing if m not in _NOTED_APART
        ]
        units = [f"{unit} in {quoted(name)}" for name, unit in self.units.items()]
        details = self.details | {"missing-markers": markers, "units-in-cells": units}
        return [
            Note(code, message.format(some(details[code], most=8)))
            for code, message in _MESSAGES.items()
            if details.get(code)
        ]
