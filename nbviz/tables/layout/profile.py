"""What a table's rows look like, so that a title, a header or a stray line stands out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import Self

from nbviz.tables.values.cells import is_value, label_key, parse_number

_MOST_CELLS = 30_000


@dataclass(frozen=True)
class Profile:
    """By position, the columns of numbers, and the columns whose labels repeat."""

    numeric: frozenset[int]
    labels: dict[int, Counter[str]]

    @classmethod
    def of(cls, rows: Sequence[list[str]]) -> Self:
        width = max(map(len, rows), default=0)
        sample = rows[: max(5, _MOST_CELLS // max(width, 1))]
        numeric, labels = set(), {}
        for position, column in enumerate(islice(zip_longest(*sample, fillvalue=""), _MOST_CELLS)):
            cells = [cell for cell in column if is_value(cell)]
            # Titles and headers are at the top, so the lower half tells what the column holds.
            lower = cells[len(cells) // 2 :]
            if lower and sum(parse_number(cell) is not None for cell in lower) >= 0.6 * len(lower):
                numeric.add(position)
                continue
            counts = Counter(label_key(cell) for cell in column if cell.strip())
            if sum(count for count in counts.values() if count > 1) >= max(2, counts.total() / 3):
                labels[position] = counts
        return cls(frozenset(numeric), labels)

    def votes(self, cells: list[str], *, counted: bool = False) -> tuple[int, int]:
        """How many cells are like the rest of their column, and how many are unlike it.

        If the row was `counted` in the profile, its labels must also occur in another row.
        """
        like = []
        for position, cell in enumerate(cells):
            if position in self.numeric and is_value(cell):
                like.append(parse_number(cell) is not None)
            elif position in self.labels and cell.strip():
                like.append(self.labels[position][label_key(cell)] > counted)
        return sum(like), len(like) - sum(like)

    def fits(self, cells: list[str], *, ignoring: int) -> bool:
        """Whether a counted row is like the others in most of the columns that can tell."""
        telling = (self.numeric | self.labels.keys()) - {ignoring}
        others = ["" if position == ignoring else cell for position, cell in enumerate(cells)]
        return 2 * self.votes(others, counted=True)[0] > len(telling)

    def phrases_over_labels(self, cells: list[str]) -> set[int]:
        """Where a cell is a phrase, longer than any label that repeats in its column."""
        return {
            position
            for position, cell in enumerate(cells)
            if position in self.labels
            and (" " in cell.strip() or cell.endswith(("?", "？")) or cell.startswith('{"'))
            and all(
                len(label_key(cell)) > len(label)
                for label, count in self.labels[position].items()
                if count > 1
            )
        }

    def words_over_numbers(self, cells: list[str]) -> int:
        return sum(
            position in self.numeric and is_value(cell) and parse_number(cell) is None
            for position, cell in enumerate(cells)
        )
