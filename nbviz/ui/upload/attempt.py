"""One attempt to make a data set of a file, with the guesses that the student has overruled."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd

from nbviz.datasets import uploaded
from nbviz.datasets.dataset import Dataset
from nbviz.model import DataError
from nbviz.tables import Limits, Roles, Table, apply_roles, guess_roles, read_table

CLASS, ROLE, KEEP = "class", "role.", "keep"
READING = ("sheet", "delimiter", "decimal", "encoding", "header", "skip", KEEP)

Choices = Mapping[str, list[str]]
"""As text, so that they can go in the address and be applied again to the same file."""


@dataclass(frozen=True, eq=False)
class Attempt:
    """It keeps whatever it got before a problem, so that the page can offer the remedy."""

    name: str
    content: bytes
    choices: Choices = field(default_factory=dict)
    table: Table | None = None
    roles: Roles | None = None
    frame: pd.DataFrame | None = None
    data: Dataset | None = None
    problem: DataError | None = None

    def chosen(self, key: str) -> str | None:
        return next(iter(self.choices.get(key, [])), None)

    def choosing(self, key: str, texts: list[str]) -> "Attempt":
        """The next attempt. Roles belong to columns, which another way of reading may not have."""
        if key in READING:
            kept = {k: v for k, v in self.choices.items() if k in READING}
            if key == KEEP:  # the columns stay as they are
                kept = dict(self.choices)
            return Attempt(self.name, self.content, kept | {key: texts})
        roles = None if key == CLASS else self.roles
        return Attempt(self.name, self.content, {**self.choices, key: texts}, self.table, roles)

    def kinds(self, roles: Roles) -> dict[str, str]:
        return {name: self.chosen(ROLE + name) or kind for name, kind in roles.kinds.items()}

    def run(self, limits: Limits, progress: Callable[[float, str], None]) -> "Attempt":
        done = self
        try:
            table = self.table or read_table(
                self.content,
                limits=limits,
                progress=lambda share, step: progress(0.7 * share, step),
                **self._settings(),
            )
            done = replace(done, table=table)
            progress(0.7, "Guessing the roles")
            roles = self.roles or guess_roles(table.frame, target=self.chosen(CLASS), limits=limits)
            done = replace(done, roles=roles)
            frame, notes = apply_roles(table.frame, roles.target, self.kinds(roles), limits=limits)
            progress(0.85, "Fitting")
            data = uploaded.describe(
                frame, roles.target, self.name, table.units, [*table.notes, *notes]
            )
            return replace(done, frame=frame, data=data)
        except DataError as error:
            # The traceback would keep every half-made table alive.
            return replace(done, problem=DataError(str(error)))

    def _settings(self) -> dict[str, Any]:
        settings: dict[str, Any] = {key: self.chosen(key) for key in READING}
        skip, header = settings["skip"], settings["header"]
        if skip is not None and not (skip.isascii() and skip.isdigit() and len(skip) < 10):
            raise DataError(f"Cannot skip “{skip[:20]}” lines. Give a whole number.")
        return settings | {
            "skip": None if skip is None else int(skip),
            "header": None if header is None else header == "yes",
            KEEP: self.choices.get(KEEP, []),
        }
