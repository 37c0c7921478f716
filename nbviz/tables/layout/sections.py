"""What follows a blank line: more of the same table, or another table."""

from collections.abc import Iterator
from functools import cache
from itertools import chain, islice

from nbviz.core.notes import counted
from nbviz.model import DataError, Note
from nbviz.tables.layout.profile import Profile
from nbviz.tables.values.cells import Row, label_key, name_key, parse_number
from nbviz.tables.wording import on_lines, quoted_row

_SAMPLE_ROWS = 50
_FEWEST_ROWS = 3


def first_table(rows: Iterator[Row], header: list[str] | None, notes: list[Note]) -> Iterator[Row]:
    """The rows down to a summary or a codebook, if there is one, and without sections' titles."""
    sample: list[list[str]] = []
    profile = cache(lambda: Profile.of(sample))
    names, titles, count = _keys(header or []), [], 0
    ahead = chain(rows, [None] * 3)
    before, row, after, third = None, next(ahead), next(ahead), next(ahead)
    while row:
        if before and after and count >= _FEWEST_ROWS and _blank_between(before, row):
            titled = len(_keys(row[1])) == 1
            heading = after if titled else row
            unusual = titled or len(row[1]) != len(before[1])
            if _keys(heading[1]) == names:
                if titled:
                    titles.append(row[0])
                    before, row, after, third = row, after, third, next(ahead)
            elif (
                _is_heading(heading[1], profile(), unusual)
                or _is_codebook(row, after, profile(), names)
                or (titled and third and _is_codebook(after, third, profile(), names))
            ):
                left = sum(map(bool, chain([row, after, third], islice(ahead, count))))
                notes.append(_left_out(row, left, count))
                break
        yield row
        if (count := count + 1) <= _SAMPLE_ROWS:
            sample.append(row[1])
        before, row, after, third = row, after, third, next(ahead, None)
    if titles:
        notes.append(Note("section-titles", f"Left out the titles on {on_lines(titles)}."))


def _keys(cells: list[str]) -> list[str]:
    return [name_key(cell) for cell in cells if cell.strip()]


def _blank_between(above: Row, below: Row) -> bool:
    skipped = below[0] - above[0] - 1
    return skipped > 0 and skipped > sum(cell.count("\n") for cell in above[1])


def _is_heading(cells: list[str], profile: Profile, unusual: bool) -> bool:
    """Names where the table has numbers. Just one may be a bad cell, unless more is `unusual`."""
    if profile.words_over_numbers(cells) < 2 - unusual or any(map(parse_number, cells)):
        return False
    keys = _keys(cells)
    return len(set(keys)) == len(keys) > 1 and not profile.votes(cells)[0]


def _is_codebook(first: Row, second: Row, profile: Profile, names: list[str]) -> bool:
    """Whether two rows explain the table's columns or labels, and are not more data."""
    if _blank_between(first, second) or any(map(parse_number, first[1])):
        return False
    if name_key(second[1][0]) in names and not profile.votes(second[1])[0]:
        return True
    if any(a.strip() and a == b for a, b in zip(first[1], second[1], strict=False)):
        return False
    phrases = profile.phrases_over_labels(second[1])
    like, unlike = profile.votes(first[1])
    if not like and unlike > 1:  # A heading, such as "code, meaning".
        is_label = any(label_key(second[1][0]) in labels for labels in profile.labels.values())
        return bool(phrases) or (is_label and bool(profile.votes(second[1])[1]))
    return bool(phrases & profile.phrases_over_labels(first[1]))


def _left_out(first: Row, rows: int, rows_above: int) -> Note:
    line, start = first[0], quoted_row([cell for cell in first[1] if cell.strip()])
    if rows > rows_above:
        raise DataError(
            f"A second table starts on line {line}, with {start}. Keep one table in the file, "
            f"or skip {counted(line - 1, 'row')} to read the second."
        )
    message = (
        f"Left out {counted(rows, 'row')} from line {line} on, which look like a second table: "
        f"{start}. If they are data, remove the blank line above them."
    )
    return Note("second-table", message)
