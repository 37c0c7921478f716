"""The few phrases that notes and errors share. All of it is plain text."""

from collections.abc import Collection, Iterable
from itertools import islice


def quoted(text: object) -> str:
    """A user's text in quotes, on one line and cut short."""
    line = str(text)[:100].replace("\n", " ")
    return f"“{line if len(line) <= 50 else line[:49] + '…'}”"


def quoted_row(cells: Iterable[str]) -> str:
    return quoted(", ".join(filter(None, cells)))


def some(items: Collection[str], *, most: int = 4) -> str:
    """The first few of `items`, and how many more there are."""
    shown = list(islice(items, most))
    if len(items) > most:
        shown.append(f"{len(items) - most:,} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))


def listed(texts: Iterable[object], *, most: int = 4) -> str:
    return some([quoted(text) for text in texts], most=most)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def on_lines(lines: Collection[int]) -> str:
    return f"line{'' if len(lines) == 1 else 's'} {some([str(line) for line in lines])}"
