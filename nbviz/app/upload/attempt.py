"""One attempt to make a data set of a file, with the guesses that the student has overruled."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd

from nbviz.datasets import names, nouns, uploaded
from nbviz.datasets.dataset import Dataset
from nbviz.lessons.given import cells
from nbviz.lessons.given.reader import states_a_prior
from nbviz.model import DataError
from nbviz.tables import Limits, Roles, Table, apply_roles, guess_roles, read_table

CLASS, ROLE, KEEP, WORDS = "class", "role.", "keep", "words"
READING = ("sheet", "delimiter", "decimal", "encoding", "header", "skip", KEEP)
NAMING = NOUN, NOUNS = "noun", "nouns"

Choices = Mapping[str, list[str]]
"""As text, so that they can go in the address and be applied again to the same file."""


def _is_a_name(key: str) -> bool:
    return key in NAMING or key.startswith(names.PREFIXES)


def new_names(former: Sequence[str], table: Table) -> dict[str, str]:
    """By old name. Another encoding or header may rename the columns, which keep their places."""
    now = list(table.frame.columns)
    by_place = dict(zip(former, now, strict=True)) if len(former) == len(now) else {}
    return by_place | {name: name for name in now}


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
    former_columns: tuple[str, ...] = ()
    """As the last way of reading named them."""
    dropped: tuple[str, ...] = ()
    """Choices about columns that this way of reading does not have."""
    given: str = ""
    """If it has a row for each class and not for each case: the table, for a link to /given."""

    def chosen(self, key: str) -> str | None:
        return next(iter(self.choices.get(key, [])), None)

    def _said(self, key: str) -> bool | None:
        return None if (answer := self.chosen(key)) is None else answer == "yes"

    def choosing(self, choices: Choices) -> "Attempt":
        """The next attempt, which repeats only the work that these choices change."""

        def same(*keys: str) -> bool:
            return all(choices.get(key, []) == self.choices.get(key, []) for key in keys)

        if self.data and same(*(key for key in {*choices, *self.choices} if not _is_a_name(key))):
            return replace(self, choices=choices, dropped=())
        table = self.table if same(*READING) else None
        roles = self.roles if table and same(CLASS, WORDS) else None
        former = tuple(self.table.frame.columns) if self.table else self.former_columns
        former = former if same("sheet") else ()
        return Attempt(self.name, self.content, choices, table, roles, former_columns=former)

    def kinds(self, roles: Roles) -> dict[str, str]:
        return {name: self.chosen(ROLE + name) or kind for name, kind in roles.kinds.items()}

    def run(self, limits: Limits, progress: Callable[[float, str], None]) -> "Attempt":
        done = replace(self, data=None)
        try:
            if self.data:
                return replace(self, data=self._named(self.data))
            table = self.table or read_table(
                self.content,
                limits=limits,
                progress=lambda share, step: progress(0.7 * share, step),
                **self._settings(),
            )
            done = self._for_columns_of(table)
            progress(0.7, "Guessing the roles")
            roles = self.roles or guess_roles(
                table.frame, target=done.chosen(CLASS), word_counts=self._said(WORDS), limits=limits
            )
            done = replace(done, roles=roles)
            frame, notes = apply_roles(
                table.frame,
                roles.target,
                done.kinds(roles),
                spellings=table.spellings,
                limits=limits,
            )
            progress(0.85, "Fitting")
            data = uploaded.describe(
                frame, roles.target, self.name, table.units, [*table.notes, *notes]
            )
            done = replace(done, frame=frame, data=self._named(data))
        except DataError as error:
            # The traceback would keep every half-made table alive.
            done = replace(done, problem=DataError(str(error)))
        return done._unless_given()

    def _unless_given(self) -> "Attempt":
        """Fitted to a table of probabilities, each class would have one case and learn nothing."""
        try:
            found = cells.from_table(self.table.raw if self.table else [])
            link = cells.to_link(found)
        except DataError:
            return self
        has_cases = self.data and len(self.data.rows) > len(self.data.classes)
        if not cells.states_numbers(found) or (has_cases and not states_a_prior(found)):
            return self
        problem = DataError(
            "This table has one row of numbers for each class, and not a row for each case, so "
            "there is nothing to learn from. “Given numbers” works with such a table as it stands."
        )
        return replace(self, data=None, problem=problem, given=link)

    def _named(self, data: Dataset) -> Dataset:
        one = nouns.checked(self.chosen(NOUN) or "") or uploaded.usual_noun(data.table)
        many = nouns.checked(self.chosen(NOUNS) or "") or nouns.plural(one)
        data = data.unnamed or data
        if (one, many) != (data.noun, data.nouns):
            data = replace(data, noun=one, nouns=many)
        given = (key for key in self.choices if key.startswith(names.PREFIXES))
        return names.named(data, {key: self.chosen(key) or "" for key in given})

    def _for_columns_of(self, table: Table) -> "Attempt":
        now = new_names(self.former_columns, table)
        choices, dropped = {}, []
        for key, texts in self.choices.items():
            name = self.chosen(CLASS) if key == CLASS else key.removeprefix(ROLE)
            if not name or not (key == CLASS or key.startswith(ROLE)):
                choices[key] = texts
            elif name not in now:
                dropped.append(name)
            elif key == CLASS:
                choices[key] = [now[name]]
            else:
                choices[ROLE + now[name]] = texts
        return replace(self, table=table, choices=choices, dropped=tuple(dropped))

    def _settings(self) -> dict[str, Any]:
        settings: dict[str, Any] = {key: self.chosen(key) for key in READING}
        skip = settings["skip"]
        if skip is not None and not (skip.isascii() and skip.isdigit() and len(skip) < 10):
            raise DataError(f"Cannot skip “{skip[:20]}” lines. Give a whole number.")
        return settings | {
            "skip": None if skip is None else int(skip),
            "header": self._said("header"),
            KEEP: self.choices.get(KEEP, []),
        }
