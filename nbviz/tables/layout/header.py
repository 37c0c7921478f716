"""Where the table starts: below any title, with or without a header and a row of units."""

from collections import Counter
from dataclasses import dataclass
from itertools import dropwhile, pairwise
from statistics import median_high

from nbviz.core.notes import counted
from nbviz.model import DataError, Note
from nbviz.model.tokens import normalized
from nbviz.tables.layout.profile import Profile
from nbviz.tables.layout.subheadings import Subheadings, is_units_row, read_subheadings
from nbviz.tables.values.cells import MARKERS, USUAL_NAMES, Row, label_key, parse_number
from nbviz.tables.wording import quoted_list, quoted_row


@dataclass(frozen=True)
class Layout:
    skip: int  # Lines above the header, or above the first row.
    header: list[str] | None
    subheadings: Subheadings
    width: int
    body: list[Row]  # The rows of the head that hold data.


def find_layout(
    head: list[Row], header: bool | None, skip: int | None, notes: list[Note]
) -> Layout:
    """Lay out a table from its first non-blank rows."""
    typed = head
    head = [(line, [cell.strip() for cell in cells]) for line, cells in head]
    start = _find_start(head) if skip is None else 0
    if start:
        message = (
            f"Skipped {counted(start, 'row')} above the table, from {quoted_row(head[0][1])}. "
            "If that is wrong, set the number of rows to skip."
        )
        notes.append(Note("skipped-rows", message))
    (line, first), *below = head[start:]
    skip = line - 1 if skip is None else skip
    rest = [cells for _, cells in below]
    if _lacks_name_for_row_names(first, rest) and header is not False:
        first = ["", *first]
    profile = Profile.of(rest)
    if header is None:
        header = _is_header(first, rest, profile, notes)
    if not header:
        return Layout(skip, None, Subheadings(), _usual_width([first, *rest]), typed[start:])

    subheadings = read_subheadings(below, profile, notes)
    return Layout(skip, first, subheadings, len(first), typed[start + 1 + subheadings.rows :])


def check_spaced_header(layout: Layout) -> None:
    """Where spaces are the delimiter, a name of two words would shift every name after it."""
    if layout.header and layout.body and all(len(row) < layout.width for _, row in layout.body):
        raise DataError(
            f"The header has {layout.width} words, but the rows have fewer cells. "
            "Put quotes round each name that holds a space, or save the table as CSV."
        )


def column_names(header: list[str], notes: list[Note]) -> list[str]:
    """Unique, non-empty names. Those that the file gives once are never changed."""
    typed = [" ".join(normalized("NFC", cell).split()) for cell in header]
    reserved = set(typed)
    names: dict[str, None] = {}
    for name, default in zip(typed, default_names(len(typed)), strict=True):
        stem = new = name or default
        copy = 1
        while new in names or (new != name and new in reserved):
            copy += 1
            new = f"{stem} ({copy})"
        names[new] = None
    renamed = [new for new, name in zip(names, typed, strict=True) if new != name]
    if renamed and any(typed):
        message = f"Columns with an empty or repeated name are now {quoted_list(renamed)}."
        notes.append(Note("renamed-columns", message))
    return list(names)


def default_names(count: int) -> list[str]:
    return [f"Column {position + 1}" for position in range(count)]


def _filled(cells: list[str]) -> int:
    return sum(map(bool, cells))


def _usual_width(rows: list[list[str]]) -> int:
    widths = Counter(map(len, rows))
    return max(width for width, count in widths.items() if 4 * count >= max(widths.values()))


def _find_start(head: list[Row]) -> int:
    """The header's place in `head` or, with no header, the first row's."""
    rows = [cells for _, cells in head]
    # However long the notes above a table are, they say nothing about its shape.
    table = list(dropwhile(lambda cells: _filled(cells) == 1, rows))
    table = table if len(table) > 1 else rows
    profile = Profile.of(table)
    usual = median_high(map(_filled, table[len(table) // 2 :]))
    width = _usual_width(table[len(table) // 2 :])

    def is_full(cells: list[str]) -> bool:
        comment = cells[0].startswith("#") and len(cells) != width
        return _filled(cells) >= min(usual, max(2, usual // 2 + 1)) and not comment

    def is_data(cells: list[str]) -> bool:
        like, unlike = profile.votes(cells, counted=True)
        numbers = any(
            parse_number(cell) or cell in MARKERS
            for i, cell in enumerate(cells)
            if i in profile.numeric
        )
        return is_full(cells) and (like > unlike or (numbers and len(cells) == width))

    def names_in(cells: list[str]) -> int:
        # R and pandas leave the first name empty; a title's commas make cells of any number.
        names = len({cell for cell in cells if cell and not parse_number(cell)})
        corner = not cells[0] and all(cells[1:])
        return min(names + corner, width) - (len(cells) > width and bool(cells[-1]))

    full = [i for i, cells in enumerate(rows) if is_full(cells)]
    # Two in a row, since "Rows:, 344" above a table of two columns is like data too.
    data = next((i for i, j in pairwise(full) if is_data(rows[i]) and is_data(rows[j])), None)
    if data is None:
        return max(full[:3], key=lambda i: (_filled(rows[i]) >= usual, -i), default=0)
    above = [i for i in full if i < data and not is_units_row(rows[i], profile)]
    if not above:
        return _start_of_block(head, next(i for i in full if i <= data), profile)
    # A blank line sets export details apart from the header, even when they are as wide.
    block = [0]
    for (line, _), (next_line, _) in pairwise(head):
        block.append(block[-1] + (next_line > line + 1))
    return max(above, key=lambda i: (names_in(rows[i]), 0 if is_data(rows[i]) else block[i], -i))


def _start_of_block(head: list[Row], start: int, profile: Profile) -> int:
    """Include the rows just above `start` that are sparse, yet belong to the table."""
    while start and head[start - 1][0] + 1 == head[start][0]:
        cells = head[start - 1][1]
        if len(cells) != len(head[start][1]):
            break
        if _filled(cells) < 2 and not profile.votes(cells, counted=True)[0]:
            break
        start -= 1
    return start


def _lacks_name_for_row_names(first: list[str], rest: list[list[str]]) -> bool:
    """R's write.table gives its column of row names no cell in the header."""
    return (
        bool(rest)
        and all(len(cells) == len(first) + 1 for cells in rest)
        and any(cells[-1] for cells in rest)
        and len({cells[0] for cells in rest}) == len(rest)
    )


def _is_header(
    first: list[str], rest: list[list[str]], profile: Profile, notes: list[Note]
) -> bool:
    like, unlike = profile.votes(first)
    words = profile.words_over_numbers(first)
    numbers = [cell for cell in first if parse_number(cell)]
    if words > 2 * len(numbers) and words >= like:
        return True
    usual = sum(label_key(cell) in USUAL_NAMES for cell in first)
    if numbers:
        below = [cell for cells in rest[:1] for cell in cells if parse_number(cell)]
        series = _is_series(numbers, bool(unlike)) and not _is_series(below, bool(unlike))
        header = like <= len(numbers) if series or usual else words >= max(like, 1)
        sure = False
    else:
        repeats = _filled(first) - len(set(first) - {""})
        header = unlike + 2 * usual >= like + repeats
        sure = bool(usual) or (unlike > 1 and not like)
    if not header:
        message = (
            f"The first row, {quoted_row(first)}, looks like data, so the columns are numbered. "
            "If it holds their names, set it as the header."
        )
        notes.append(Note("no-header", message))
    elif not sure:
        message = (
            f"The first row, {quoted_row(first)}, was taken for the columns' names. "
            "If it is data, set the table to have no header."
        )
        notes.append(Note("header-guessed", message))
    return header


def _is_series(cells: list[str], beside_a_name: bool) -> bool:
    """Numbers that name columns: 0, 1, 2 from pandas, years, or a long run of wavelengths."""
    if len(cells) < 2 or not all(cell.isdecimal() for cell in cells):
        return False
    values = [int(cell) for cell in cells]
    steps = {b - a for a, b in pairwise(values)}
    even = len(steps) == 1 and min(steps) > 0
    counting = values[:3] == [0, 1, 2] or (beside_a_name and values[:3] == [1, 2, 3])
    return even and (counting or len(values) > 4 or 1900 <= values[0] <= 2100)
