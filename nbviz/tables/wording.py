"""The few phrases that notes and errors share. All of it is plain text."""

from collections.abc import Collection, Iterable
from itertools import islice

from nbviz.core.notes import listed


def quoted(text: object) -> str:
    """A user's text in quotes, on one line and cut short."""
    line = str(text)[:100].replace("\n", " ")
    return f"“{line if len(line) <= 50 else line[:49] + '…'}”"


def quoted_row(cells: Iterable[str]) -> str:
    return quoted(", ".join(filter(None, cells)))


def some(items: Collection[str], most: int = 4) -> str:
    """Never more than `most` of the items, even where only one is left over."""
    rest = [f"{len(items) - most:,} more"] if len(items) > most else []
    return listed([*islice(items, most), *rest], most=most)


def quoted_list(texts: Iterable[object]) -> str:
    return some([quoted(text) for text in texts])


def on_lines(lines: Collection[int]) -> str:
    return f"line{'' if len(lines) == 1 else 's'} {some([str(line) for line in lines])}"
