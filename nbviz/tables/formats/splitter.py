"""Cutting lines into cells at a known delimiter, whatever the state of their quotes."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterator
from itertools import islice

from nbviz.model import DataError, Note
from nbviz.tables.formats.decoding import LONGEST_LINE
from nbviz.tables.layout.profile import Profile
from nbviz.tables.values.cells import Row
from nbviz.tables.wording import on_lines

_WRAPPED = re.compile(r' *"[^"]*" *')


def line_widths(lines: list[str], delimiter: str) -> list[int]:
    # Quoted cells are blanked first, so that what is inside them does not count.
    text = re.sub(r'(?<![^\s,;|])"(?:[^"]|"")*+"(?![^\s,;|])', "x", "".join(lines))
    split = [line for line in text.split("\n") if line.strip()]
    return [len(line.split(None if delimiter == " " else delimiter)) for line in split]


class Splitter:
    """The csv module, with a fallback wherever a quote may be unmatched.

    An unmatched quote swallows every line down to the next quote. Such lines are pushed back,
    and the quote is read as an ordinary character.
    """

    def __init__(self, lines: Iterator[str], delimiter: str, head: list[str]) -> None:
        self.lines = lines
        self.delimiter = delimiter
        self.pushed_back: deque[str] = deque()
        self.taken: list[str] = []
        self.characters_left = LONGEST_LINE
        self.reader = csv.reader(self, delimiter=delimiter, skipinitialspace=True, strict=True)
        # The module's own limit, which is global, is shorter than some documents.
        csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))
        mark = re.escape(delimiter)
        loosely_quoted = rf' *+"((?:[^"]*+"){{0,20}}?[^"]*+)(?<!\\)" *(?:{mark}|$)'
        self.loose_cell = re.compile(rf"{loosely_quoted}|([^{mark}]*){mark}?")
        widths = Counter(width for width in line_widths(head, delimiter) if width > 1)
        self.width = max(widths, key=widths.__getitem__, default=1)
        plain = map(self._split, head)
        self.profile = Profile.of([cells for cells in plain if len(cells) == self.width])

    def __iter__(self) -> Iterator[str]:
        return self

    def __next__(self) -> str:
        """Feed the csv reader, remembering what it takes for the current row."""
        if self.characters_left < 0 or (line := self._next_line()) is None:
            raise StopIteration
        self.taken.append(line)
        self.characters_left -= len(line)
        return line.replace("\t", " ").strip() + "\n" if self.delimiter == " " else line

    def rows(self, number: int, notes: list[Note]) -> Iterator[Row]:
        strays: list[int] = []
        joined: list[int] = []
        reread = 0
        while line := self._next_line():
            if '"' not in line:
                yield number, self._split(line)
            elif (cells := self._quoted_row(line)) is not None:
                yield number, cells
                if len(self.taken) > 1 and self._might_be_rows():
                    joined.append(number)
                number += len(self.taken) - 1
            else:
                self.pushed_back.extendleft(reversed(self.taken[1:]))
                reread += len(self.taken) - 1
                if reread > 2 * number + LONGEST_LINE:  # Or the time would be quadratic.
                    raise DataError(
                        f"The quotes from line {number} on do not pair up. "
                        "Save the file again from a spreadsheet, or remove them."
                    )
                strays.append(number)
                yield number, self._stray_row(line)
            number += 1
        if strays:
            message = f"Stray quotes on {on_lines(strays)} were read as part of the text."
            notes.append(Note("stray-quotes", message))
        if joined:
            message = (
                f"A quote on {on_lines(joined)} takes in the lines below it as one cell. "
                "If they are rows of their own, remove the quote."
            )
            notes.append(Note("joined-lines", message))

    def _next_line(self) -> str | None:
        return self.pushed_back.popleft() if self.pushed_back else next(self.lines, None)

    def _split(self, line: str) -> list[str]:
        return line.split() if self.delimiter == " " else line.rstrip("\n").split(self.delimiter)

    def _quoted_row(self, line: str) -> list[str] | None:
        """The row that starts on `line`, or None if its quotes are not CSV's."""
        self.pushed_back.appendleft(line)
        self.taken, self.characters_left = [], LONGEST_LINE
        try:
            cells = next(self.reader)
        except csv.Error:
            return None
        if len(self.taken) > 1 and self._might_be_rows():
            rows = [self._split(line) for line in self.taken if line.strip()]
            opened = max(i for i, cell in enumerate(rows[0]) if '"' in cell)
            fit = all(self.profile.fits(row, ignoring=opened) for row in rows)
            if (fit and self.width > 1) or len(cells) != self.width:
                return None
        return cells

    def _might_be_rows(self) -> bool:
        """Whether each line of the current row has enough cells to be a row by itself."""
        lines = filter(str.strip, self.taken)
        return all(len(self._split(line)) >= self.width for line in lines)

    def _stray_row(self, line: str) -> list[str]:
        """A row in which a quote is unmatched, or is not doubled inside a quoted cell."""
        literal = self._split(line)
        # In `"Yes," she said, "do"` the outer quotes are text; in `"5\" nail"` they aren't.
        wrapped = '\\"' in line or any(map(_WRAPPED.fullmatch, literal))
        if len(literal) == self.width and not wrapped:
            return literal
        loose = [
            match[2] if match[1] is None else match[1].replace('\\"', '"').replace('""', '"')
            for match in islice(self.loose_cell.finditer(line.rstrip("\n")), self.width + 2)
            if match[0]
        ]
        if len(literal) == self.width:
            return loose if len(loose) == self.width else literal
        return loose if len(loose) <= self.width + 1 else literal
