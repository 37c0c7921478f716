"""Which column of a file of new rows is which of the training table's: by name, or by position."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pandas as pd

from nbviz.model import Note
from nbviz.model.guessing import TEXT_NAMES, words_in
from nbviz.model.inputs import holds_numbers
from nbviz.tables.layout.header import default_names
from nbviz.tables.new_rows.scales import is_off_scale
from nbviz.tables.provenance import recall
from nbviz.tables.reader import Table
from nbviz.tables.roles.kinds import Summary
from nbviz.tables.values.cells import (
    USUAL_NAMES,
    is_value,
    label_key,
    name_key,
    parse_number,
    value_key,
)
from nbviz.tables.wording import quoted_list

_SAMPLE = 50
# In an order of columns, the place of an ID that the training table did not have.
_ID = ""
_LIKE_AN_ID = re.compile(r"[\w#/-]{0,40}\d[\w/-]{0,40}")

Order = list[str]
"""For each of a file's columns, the training table's that it is taken for."""


class Aliases(NamedTuple):
    """Other names that the training table's columns go by and, by column, its labels."""

    columns: Mapping[str, str] = {}
    labels: Mapping[str, Mapping[str, str]] = {}


class Training:
    """What a frame from `apply_roles` says about a file of new rows."""

    def __init__(
        self, like: pd.DataFrame, used: Collection[str], units: Mapping[str, str], aliases: Aliases
    ) -> None:
        facts, self.aliases = recall(like), aliases
        self.frame, self.units, self.target = like, units, facts["target"]
        self.counts, self.measured = set(facts["word_counts"]), set(facts["measured"])
        self.features = [n for n in like.columns if n != self.target and (not used or n in used)]
        self.columns: list[str] = facts["source_columns"]
        uncounted = [name for name in self.columns if name not in facts["row_count"]]
        # What a file may hold: the training file's columns or the used ones, and perhaps the class.
        orders = [
            order
            for names in (uncounted, self.columns, list(like.columns))
            for order in ([name for name in names if name != self.target], names)
        ] + [self.features]
        orders += [[_ID, *order] for order in orders]
        self.orders = [list(order) for order in dict.fromkeys(map(tuple, orders))]
        categorical = like.select_dtypes("category")
        self.labels = {label for name in categorical for label in like[name].cat.categories}
        self.labels |= {label for renamed in aliases.labels.values() for label in renamed.values()}
        self.is_one_text = [like[name].dtype for name in self.features] == ["str"]

    def knows(self, cells: Sequence[str]) -> bool:
        """Whether these are the table's names. A label may be a name too, as "spam" often is."""
        known = {*map(name_key, cells)} & {
            *map(name_key, [*self.columns, *self.aliases.columns.values()])
        }
        return len(known) > 1 or (bool(known) and not self._could_be_a_case(cells))

    def is_case(self, cells: Sequence[str]) -> bool:
        return not self.knows(cells) and self._could_be_a_case(cells)

    def goes_by_name(self, table: Table) -> bool:
        names = list(table.typed.columns)
        if not table.reading.header or self._text_among(names):
            return table.reading.header
        if self.columns == default_names(len(self.columns)):
            # "Column 1" is also what a column is called whose name was left empty.
            return self.knows(names) and all(n.code != "renamed-columns" for n in table.notes)
        return self.knows(names) or not self.is_one_text

    def _text_among(self, names: list[str]) -> str:
        """For a model of one text, the column whose name says that it holds one."""
        found = [
            name for name in names if _is_usual_name(name) and words_in(name)[-1] in TEXT_NAMES
        ]
        return found[0] if self.is_one_text and len(found) == 1 else ""

    def by_name(self, names: list[str], notes: list[Note]) -> dict[str, str]:
        """For each of the training table's columns that the file has, its name there."""
        sources = {name: name for name in names if name in self.frame.columns}
        spare = by_key((name for name in names if name not in sources), name_key)
        for name in self.frame.columns:
            if name not in sources and name_key(name) in spare:
                sources[name] = spare.pop(name_key(name))
        for name, alias in self.aliases.columns.items():
            if name not in sources and name_key(alias) in spare:
                sources[name] = spare.pop(name_key(alias))
        if text := self._text_among(names):
            sources.setdefault(self.features[0], text)
        if respelled := [source for name, source in sources.items() if source != name]:
            listed = quoted_list(respelled)
            message = f"Matched to columns that are spelled a little differently: {listed}."
            notes.append(Note("matched-columns", message))
        return sources

    def by_position(self, table: Table) -> tuple[dict[str, str], bool]:
        """As `by_name`, and whether it is sure: one order fits, and better than any other."""
        names = list(table.typed.columns)
        cells = [[*filter(is_value, c)] for c in table.typed.head(_SAMPLE).T.to_numpy().tolist()]
        filled = len(names)
        while filled > 1 and table.typed.iloc[:, filled - 1].eq("").all():
            filled -= 1
        counts_rows = [Summary(name, table.frame[name]).is_identifier for name in names[:_SAMPLE]]

        def score(order: Order) -> tuple[bool, float]:
            possible = all(map(self._may_hold, order, cells, counts_rows))
            return possible, self._fit_rate(order, cells, on_scale=True) if possible else 0

        def positions(order: Order) -> list[int]:
            return [order.index(name) if name in order else -1 for name in self.features[:_SAMPLE]]

        ranked = [
            (score(order), order) for order in self.orders if filled <= len(order) <= len(names)
        ]
        if not ranked:
            return {}, False
        best_score, best = max(ranked, key=lambda ranking: ranking[0])
        tied = any(found == best_score and positions(o) != positions(best) for found, o in ranked)
        sources = {name: source for name, source in zip(best, names, strict=False) if name != _ID}
        # An "ID" that would do for the first feature may be that, with a spare column at the end.
        guessed_id = best[0] == _ID and not counts_rows[0] and not self.is_one_text
        doubtful_id = guessed_id and self._fit_rate(best[1:2], cells, on_scale=True) >= 0.5
        return sources, best_score[0] and not (tied or doubtful_id or self._swap_helps(best, cells))

    def could_be(self, name: str, table: Table, source: str) -> bool:
        """Whether a column that no name matched holds what the feature `name` would."""
        cells = [*filter(is_value, table.typed[source].head(_SAMPLE))]
        fits = self.frame[name].dtype != "str" and 2 * sum(self._fits(name, cells)) > len(cells)
        return fits and not Summary(source, table.frame[source]).is_identifier

    def _swap_helps(self, order: Order, cells: list[list[str]]) -> bool:
        """Whether more numbers would be within their training range if two columns swapped."""
        slots = [
            (self.frame[name], np.array([n.with_point for n in map(parse_number, column) if n]))
            for name, column in zip(order[:_SAMPLE], cells, strict=False)
            if name in self.frame.columns and holds_numbers(self.frame[name])
        ]
        ranges = [(trained.min(), trained.max()) for trained, _ in slots]
        inside = [[((low <= x) & (x <= high)).sum() for low, high in ranges] for _, x in slots]
        gains = (
            inside[a][b] + inside[b][a] - inside[a][a] - inside[b][b] - len(slots[a][1]) / 2
            for a, b in combinations(range(len(slots)), 2)
        )
        return any(gain > 0 for gain in gains)

    def _may_hold(self, name: str, cells: list[str], counts_rows: bool) -> bool:
        """Whether a file's column, of which these are some cells, may be the one called `name`."""
        if name not in self.frame.columns:
            if counts_rows:
                return True
            if name == _ID or self.is_one_text:
                return len({*cells}) == len(cells) and all(map(_LIKE_AN_ID.fullmatch, cells))
            numbers = filter(None, map(parse_number, cells))
            return name in self.measured or not any(n.with_point % 1 > 0 for n in numbers)
        fitting = sum(self._fits(name, cells))
        if name == self.target:
            return fitting >= 0.9 * len(cells)
        if counts_rows and self.frame[name].dtype != "category":
            return False
        if 2 * fitting >= len(cells):
            return True
        # Labels may be new. But if another feature knows them, the columns are in another order.
        labelled = self.frame.select_dtypes("category").columns[:_SAMPLE]
        return name in labelled and not any(all(self._fits(other, cells)) for other in labelled)

    def _could_be_a_case(self, cells: Sequence[str]) -> bool:
        columns = [[cell] if is_value(cell) else [] for cell in cells]
        orders = (order for order in self.orders if len(order) == len(cells))
        return any(self._fit_rate(order, columns) >= 0.5 for order in orders)

    def _fit_rate(self, order: Order, columns: list[list[str]], *, on_scale: bool = False) -> float:
        """How many of the cells are in a column where they could be."""
        fits = [
            fit
            for name, cells in zip(order[:_SAMPLE], columns, strict=False)
            if name in self.frame.columns
            for fit in self._fits(name, cells, on_scale=on_scale)
        ]
        return sum(fits) / max(1, len(fits))

    def _fits(self, name: str, cells: list[str], *, on_scale: bool = False) -> list[bool]:
        trained = self.frame[name]
        if isinstance(trained.dtype, pd.CategoricalDtype):
            known = set(map(value_key, trained.cat.categories))
            return [value_key(cell) in known for cell in cells]
        if not holds_numbers(trained):
            return [
                label_key(cell) != label_key(name) and not _is_usual_name(cell) for cell in cells
            ]
        numbers = [*map(parse_number, cells)]
        values = np.array([number.with_point for number in numbers if number])
        far = on_scale and is_off_scale(values, trained.to_numpy(np.float64))
        return [number is not None and not far for number in numbers]


def _is_usual_name(cell: str) -> bool:
    """Such as "label" or "Message text"."""
    return 0 < len(words := words_in(cell[:40])) <= 2 and USUAL_NAMES.issuperset(words)


def by_key(texts: Iterable[str], key: Callable[[str], str]) -> dict[str, str]:
    """Texts by their keys, less those that share a key: matching one of them would be a guess."""
    groups: dict[str, list[str]] = {}
    for text in texts:
        groups.setdefault(key(text), []).append(text)
    return {found: group[0] for found, group in groups.items() if len(group) == 1}
