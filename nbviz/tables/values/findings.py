"""The notes on what reading a table's columns changed."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from nbviz.core.notes import counted
from nbviz.model import Note
from nbviz.tables.values.cells import BLANK, MISSING_CODES, number_label
from nbviz.tables.wording import quoted, some

_NOTED_APART = {BLANK, *map(number_label, MISSING_CODES)}


@dataclass
class Findings:
    """What reading the columns turned up, gathered so that each kind makes one note."""

    markers: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    kept: Counter[str] = field(default_factory=Counter)
    units: dict[str, str] = field(default_factory=dict)
    bad_cells: list[str] = field(default_factory=list)
    missing_codes: list[str] = field(default_factory=list)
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
        markers = [
            f"{quoted(m)} ({counted(n, 'cell')})" for m, n in missing if m not in _NOTED_APART
        ]
        units = [f"{unit} in {quoted(name)}" for name, unit in self.units.items()]
        kinds = (
            (
                "missing-markers",
                markers,
                "Read as missing: {}. A marker can be kept as a category.",
            ),
            (
                "missing-codes",
                self.missing_codes,
                "Taken for a code that means missing: {}. If it is a real value, choose it under "
                "“Keep as a category”.",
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
