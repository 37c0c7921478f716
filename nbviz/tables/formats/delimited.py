"""Lines of delimited text to rows of cells."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

from nbviz.model import DataError, Note
from nbviz.tables.formats.aligned import find_cuts, rows_at
from nbviz.tables.formats.splitter import Splitter, line_widths
from nbviz.tables.values.cells import USUAL_NAMES, Row
from nbviz.tables.wording import quoted

# On a tie the earlier one wins: commas also turn up inside numbers and sentences.
_DELIMITERS = "\t;|,"
_SAMPLE_LINES = 300
_SAMPLE_CHARACTERS = 2_000_000
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*\n?', re.IGNORECASE)
_FENCE = re.compile(r"(```|~~~)\w*\s*")
_DECIMAL = re.compile(r"-?\d+(,\d+)?")
_LINED_UP = re.compile(r"\d  +\d")
_NUMBERS = re.compile(r"[-+.,;\deE\s]+")
_GAPS = re.compile(r"[,;\s]+")
_SINGLE_QUOTED = r"'((?:[^'\\\n]|\\.|''|(?<=\w)'(?=\w))*+)'"
# One cell to a line. No line holds this character, since decoding removes it.
_NO_DELIMITER = "\x00"


def split_rows(
    lines: Iterator[str], delimiter: str | None, skip: int, notes: list[Note]
) -> tuple[Iterator[Row], str]:
    """The rows below the first `skip` lines, and their delimiter ("" for a single column)."""
    head = _sample(islice(lines, skip, None))
    if head and (declared := _SEP_LINE.fullmatch(head[0])):
        head[0] = "\n"
        delimiter = declared[1] if delimiter is None else delimiter
    head = ["\n" if _FENCE.fullmatch(line) else line for line in head]
    head = _with_header_uncommented(head)
    if requote := _requoting(head, delimiter):
        notes.append(Note("single-quotes", "The single quotes round cells were taken off."))
        head, lines = list(map(requote, head)), map(requote, lines)
    guessed = delimiter is None
    if delimiter is None:
        delimiter = _guess_delimiter(head)
    if (delimiter == " " or (guessed and not delimiter)) and (cuts := find_cuts(head)):
        return rows_at(chain(head, lines), cuts, skip + 1), " "
    if len(delimiter) > 1 or delimiter in ('"', "\n", "\r"):
        raise DataError(
            f"The delimiter cannot be {quoted(delimiter)}. Choose one character, such as a comma."
        )
    mark = delimiter or _NO_DELIMITER
    return Splitter(chain(head, lines), mark, head).rows(skip + 1, notes), delimiter


def unwrapped(rows: Iterator[Row], notes: list[Note]) -> Iterator[Row]:
    """Split rows that sit whole in one cell, as when a spreadsheet has misread a CSV file."""
    head = list(islice(rows, 20))
    lines = ["".join(cells) + "\n" for _, cells in head]
    if len(head) > 1 and all(len(cells) == 1 for _, cells in head):
        for mark in _DELIMITERS:
            if _regularity(line_widths(lines, mark)) == 1 and f"{mark} " not in lines[0]:
                message = f"Each row was in a single cell, and was split at {quoted(mark)}."
                notes.append(Note("unwrapped", message))
                whole = ("".join(cells) + "\n" for _, cells in chain(head, rows))
                return Splitter(whole, mark, lines).rows(head[0][0], notes)
    return chain(head, rows)


def _requoting(head: list[str], delimiter: str | None) -> Callable[[str], str] | None:
    """A function that turns single quotes into double, if they only ever wrap whole cells."""
    text = "".join(head)
    if "'" not in text:
        return None
    marks = map(re.escape, delimiter or _DELIMITERS)
    patterns = [re.compile(rf"(?<![^{m}\n]) ?{_SINGLE_QUOTED} ?(?![^{m}\n])") for m in marks]
    cell = min(patterns, key=lambda pattern: pattern.sub("", text).count("'"))
    rest, cells = cell.subn("", text)
    if cells < 2 + 5 * rest.count("'") or '"' in rest:
        return None

    def doubled(match: re.Match[str]) -> str:
        return '"' + re.sub(r"['\\]'", "'", match[1]).replace('"', '""') + '"'

    return lambda line: cell.sub(doubled, line)


def _with_header_uncommented(head: list[str]) -> list[str]:
    """numpy saves its header as a comment, just above the numbers."""
    first = next((i for i, line in enumerate(head) if not line.startswith("#")), 0)
    if first and head[first - 1].startswith("# ") and _NUMBERS.fullmatch(head[first]):
        names = head[first - 1][2:]
        if len(_GAPS.split(names.strip())) == len(_GAPS.split(head[first].strip())):
            return [*head[: first - 1], names, *head[first:]]
    return head


def _sample(lines: Iterable[str]) -> list[str]:
    head, size = [], 0
    for line in lines:
        head.append(line)
        size += len(line)
        if len(head) == _SAMPLE_LINES or size > _SAMPLE_CHARACTERS:
            break
    return head


def _guess_delimiter(head: list[str]) -> str:
    """The character that cuts the most lines into the same number of cells."""
    lines = [line for line in head if line.strip() and not line.startswith("# ")] or head
    first, *below = [line.strip() for line in lines] or [""]
    if first.lower() in USUAL_NAMES or (
        first.isidentifier() and all(map(_DECIMAL.fullmatch, below))
    ):
        return ""
    widths = {mark: line_widths(lines, mark) for mark in _DELIMITERS + " "}
    score = {mark: _regularity(found) for mark, found in widths.items()}
    # Long notes above a table can outnumber its rows, so the last lines are scored too.
    for mark in _DELIMITERS:
        if len(last := widths[mark][-6:]) == 6 and len(set(last)) == 1 and last[0] > 1:
            score[mark] = max(score[mark], 0.7)
    best = max(_DELIMITERS, key=score.__getitem__)
    # In "x y" above "1,5 2,5" the commas are regular too, but miss the header. Tabs that only
    # line columns up come in runs, or among spaces.
    padding = best == "\t" and (score[best] < 1 or _LINED_UP.search(first))
    partial = padding or widths[best][:1] == [1]
    spaced = score[" "] > 0.8 and widths[" "][0] > 1
    if spaced and (score[best] < 0.5 or (score[" "] == 1 and partial)):
        return " "
    # A lone name above sentences is one column, however many commas they have.
    if score[best] < 0.4 or (score[best] < 0.7 and widths[best][0] == 1 == widths[" "][0]):
        return ""
    return best


def _regularity(widths: list[int]) -> float:
    cut = Counter(width for width in widths if width > 1)
    return (cut.total() + max(cut.values())) / (2 * len(widths)) if cut else 0
