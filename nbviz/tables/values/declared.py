"""A column whose type its file declares, as ARFF and R's files do."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from nbviz.model import DataError
from nbviz.tables.values.cells import BLANK
from nbviz.tables.values.columns import Column
from nbviz.tables.values.findings import Findings
from nbviz.tables.wording import quoted, quoted_list

# ARFF's bare question mark. No cell holds this text, since decoding removes its first character.
UNKNOWN = "\x1a?"


@dataclass(frozen=True)
class Attribute:
    name: str
    numeric: bool = False
    labels: Sequence[str] = ()

    def convert(
        self, name: str, cells: "pd.Series[str]", keep: Collection[str], findings: Findings
    ) -> "pd.Series[Any]":
        unknown = cells == UNKNOWN
        if self.numeric:
            return Column(name, cells.mask(unknown, "?"), keep, ".").numbers(".", findings)
        # Where the question mark is a label, a missing value has to go by another name.
        taken = "?" in self.labels or (cells == "?").any()
        cells = cells.mask(unknown, "" if taken or BLANK in keep else "?")
        if not self.labels:
            return Column(name, cells, [*keep, "?"] if taken else keep).labels(findings)
        labels = dict.fromkeys(self.labels)
        if len(undeclared := cells[~cells.isin([*labels, "?", ""])].unique()):
            raise DataError(
                f"{quoted(name)} holds {quoted_list(undeclared)}, which its @attribute line does "
                "not declare. Add it there, or correct the rows."
            )
        cells = cells.mask(cells == "", BLANK)
        for marker in ("?", BLANK):
            if marker not in labels and (count := int((cells == marker).sum())):
                findings.count(name, marker, count, kept=marker in keep)
                labels |= {marker: None} if marker in keep else {}
        return cells.where(cells.isin(list(labels))).astype(pd.CategoricalDtype(list(labels)))
